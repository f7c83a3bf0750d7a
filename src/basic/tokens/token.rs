//! The byte that stands for each keyword in a stored line.

pub const END: u8 = 0x80;
pub const FOR: u8 = 0x81;
pub const NEXT: u8 = 0x82;
pub const DATA: u8 = 0x83;
/// `INPUT#`
pub const INPUT_FILE: u8 = 0x84;
pub const INPUT: u8 = 0x85;
pub const DIM: u8 = 0x86;
pub const READ: u8 = 0x87;
pub const LET: u8 = 0x88;
pub const GOTO: u8 = 0x89;
pub const RUN: u8 = 0x8a;
pub const IF: u8 = 0x8b;
pub const RESTORE: u8 = 0x8c;
pub const GOSUB: u8 = 0x8d;
pub const RETURN: u8 = 0x8e;
pub const REM: u8 = 0x8f;
pub const STOP: u8 = 0x90;
pub const ON: u8 = 0x91;
pub const WAIT: u8 = 0x92;
pub const LOAD: u8 = 0x93;
pub const SAVE: u8 = 0x94;
pub const VERIFY: u8 = 0x95;
pub const DEF: u8 = 0x96;
pub const POKE: u8 = 0x97;
/// `PRINT#`
pub const PRINT_FILE: u8 = 0x98;
pub const PRINT: u8 = 0x99;
pub const CONT: u8 = 0x9a;
pub const LIST: u8 = 0x9b;
pub const CLR: u8 = 0x9c;
pub const CMD: u8 = 0x9d;
pub const SYS: u8 = 0x9e;
pub const OPEN: u8 = 0x9f;
pub const CLOSE: u8 = 0xa0;
pub const GET: u8 = 0xa1;
pub const NEW: u8 = 0xa2;
/// `TAB(`
pub const TAB: u8 = 0xa3;
pub const TO: u8 = 0xa4;
pub const FN: u8 = 0xa5;
/// `SPC(`
pub const SPC: u8 = 0xa6;
pub const THEN: u8 = 0xa7;
pub const NOT: u8 = 0xa8;
pub const STEP: u8 = 0xa9;
/// `+`
pub const PLUS: u8 = 0xaa;
/// `-`
pub const MINUS: u8 = 0xab;
/// `*`
pub const TIMES: u8 = 0xac;
/// `/`
pub const DIVIDE: u8 = 0xad;
/// `↑`
pub const POWER: u8 = 0xae;
pub const AND: u8 = 0xaf;
pub const OR: u8 = 0xb0;
/// `>`
pub const GREATER: u8 = 0xb1;
/// `=`
pub const EQUAL: u8 = 0xb2;
/// `<`
pub const LESS: u8 = 0xb3;
pub const SGN: u8 = 0xb4;
pub const INT: u8 = 0xb5;
pub const ABS: u8 = 0xb6;
pub const USR: u8 = 0xb7;
pub const FRE: u8 = 0xb8;
pub const POS: u8 = 0xb9;
pub const SQR: u8 = 0xba;
pub const RND: u8 = 0xbb;
pub const LOG: u8 = 0xbc;
pub const EXP: u8 = 0xbd;
pub const COS: u8 = 0xbe;
pub const SIN: u8 = 0xbf;
pub const TAN: u8 = 0xc0;
pub const ATN: u8 = 0xc1;
pub const PEEK: u8 = 0xc2;
pub const LEN: u8 = 0xc3;
/// `STR$`
pub const STR: u8 = 0xc4;
pub const VAL: u8 = 0xc5;
pub const ASC: u8 = 0xc6;
/// `CHR$`
pub const CHR: u8 = 0xc7;
/// `LEFT$`
pub const LEFT: u8 = 0xc8;
/// `RIGHT$`
pub const RIGHT: u8 = 0xc9;
/// `MID$`
pub const MID: u8 = 0xca;
pub const GO: u8 = 0xcb;
// BASIC 4
pub const CONCAT: u8 = 0xcc;
pub const DOPEN: u8 = 0xcd;
pub const DCLOSE: u8 = 0xce;
pub const RECORD: u8 = 0xcf;
pub const HEADER: u8 = 0xd0;
pub const COLLECT: u8 = 0xd1;
pub const BACKUP: u8 = 0xd2;
pub const COPY: u8 = 0xd3;
pub const APPEND: u8 = 0xd4;
pub const DSAVE: u8 = 0xd5;
pub const DLOAD: u8 = 0xd6;
pub const CATALOG: u8 = 0xd7;
pub const RENAME: u8 = 0xd8;
pub const SCRATCH: u8 = 0xd9;
pub const DIRECTORY: u8 = 0xda;
/// `π`, which is its own token.
pub const PI: u8 = crate::petscii::PI;

/// The first token that is not V2's. What it and the later ones stand for depends on the dialect.
pub const FIRST_ADDED: u8 = 0xcc;
/// In BASIC 7.0, the first of a function's two bytes.
pub const FUNCTION_PREFIX: u8 = 0xce;
/// In BASIC 7.0, the first of a statement's two bytes.
pub const STATEMENT_PREFIX: u8 = 0xfe;

// Some that BASIC 3.5 and 7.0 share.
pub const RGR: u8 = 0xcc;
pub const RDOT: u8 = 0xd0;
pub const DEC: u8 = 0xd1;
/// `HEX$`
pub const HEX: u8 = 0xd2;
/// `ERR$`
pub const ERR: u8 = 0xd3;
pub const INSTR: u8 = 0xd4;
pub const ELSE: u8 = 0xd5;
pub const RESUME: u8 = 0xd6;
pub const KEY: u8 = 0xf9;
pub const MONITOR: u8 = 0xfa;
pub const USING: u8 = 0xfb;
pub const UNTIL: u8 = 0xfc;
pub const WHILE: u8 = 0xfd;

pub const LAST_OF_BASIC_4: u8 = DIRECTORY;
