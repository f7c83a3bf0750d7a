//! What the original interpreter takes, in CPU cycles. The arithmetic has costs of its own.
//!
//! The figures are fitted together to runs of the original ROMs (see `docs/compatibility.md`), so
//! steps that always come together share their sum in no particular way. Each stands for one
//! step's own work, without the characters that it fetches or the routines that it calls.

// Reading text.

/// What `CHRGET` takes more than `CHRGOT`.
pub const CHRGET_STEP: u32 = 8;
/// Fetching a colon, or any character above it.
pub const CHRGOT_HIGH: u32 = 21;
pub const CHRGOT_LOW: u32 = 32;
pub const CHRGET_SPACE: u32 = 21;
pub const EXPECT: u32 = 17;
pub const LINE_NUMBER: u32 = 22;
pub const LINE_NUMBER_DIGIT: u32 = 78;
/// Looking for the end of a statement or line.
pub const SCAN: u32 = 42;
pub const SCAN_CHARACTER: u32 = 19;
pub const SCAN_QUOTE: u32 = 15;

// From statement to statement.

pub const STOP_CHECK: u32 = 46;
pub const THROUGH_VECTOR: u32 = 5;
pub const AFTER_COLON: u32 = 35;
pub const AFTER_LINE: u32 = 70;
pub const AFTER_PROGRAM: u32 = 50;
pub const STATEMENT: u32 = 12;
pub const EMPTY_STATEMENT: u32 = 3;
pub const KEYWORD: u32 = 25;
pub const IMPLIED_LET: u32 = 10;
pub const GO_TO: u32 = 20;

// Conditions, jumps and loops.

pub const IF: u32 = 15;
pub const IF_TRUE: u32 = 8;
pub const REM: u32 = 16;
pub const DATA: u32 = 14;
pub const GOTO: u32 = 50;
pub const GOTO_FORWARDS: u32 = 8;
pub const SEARCH: u32 = 55;
pub const SEARCH_LINE: u32 = 41;
/// More for a line whose number has the same high byte.
pub const SEARCH_NEAR_LINE: u32 = 15;
pub const GOSUB: u32 = 70;
pub const RETURN: u32 = 95;
pub const ON: u32 = 18;
pub const ON_PASS: u32 = 12;
pub const FOR: u32 = 270;
pub const PASS_LOOP: u32 = 36;
pub const REOPEN_LOOP: u32 = 16;
pub const NEXT_NAME: u32 = 8;
pub const NEXT_LOOPS: u32 = 165;
pub const NEXT_ENDS: u32 = 150;

// Expressions.

pub const EXPRESSION: u32 = 50;
pub const NUMBER_EXPRESSION: u32 = 20;
pub const OPERAND: u32 = 20;
pub const OPERAND_RETURN: u32 = 55;
pub const PLUS_SIGN: u32 = 35;
pub const LEADING_POINT: u32 = 25;
pub const PI: u32 = 40;
pub const PARENTHESES: u32 = 55;
pub const NEGATE: u32 = 230;
pub const NOT: u32 = 260;
pub const OPERATOR: u32 = 250;
/// More for an operator that is weighed against a pending one.
pub const INNER_OPERATOR: u32 = 2;
pub const OPERATOR_ENDS_OPERATOR: u32 = 30;
pub const RELATION_SIGN: u32 = 28;
pub const COMPARE: u32 = 320;
pub const BITWISE: u32 = 160;
pub const TO_BYTE: u32 = 25;
pub const TO_ADDRESS: u32 = 42;
pub const SUBSCRIPT: u32 = 100;

// Variables.

pub const NAME: u32 = 110;
pub const NAME_DIGIT: u32 = 6;
pub const NAME_LETTER: u32 = 28;
pub const NAME_BEFORE_TOKEN: u32 = 0;
pub const NAME_DOLLAR: u32 = 8;
pub const NAME_PERCENT: u32 = 26;
pub const FIND_VARIABLE: u32 = 55;
pub const MISS_VARIABLE: u32 = 50;
pub const PASS_VARIABLE: u32 = 35;
pub const PASS_SAME_INITIAL: u32 = 12;
pub const CREATE_VARIABLE: u32 = 190;
pub const LOAD_FLOAT: u32 = 80;
pub const LOAD_INTEGER: u32 = 80;
pub const LOAD_STRING: u32 = 70;
pub const LET: u32 = 60;
pub const STORE_INTEGER: u32 = 40;
pub const CLOCK: u32 = 70;
pub const CLOCK_TEXT: u32 = 90;
pub const SET_CLOCK: u32 = 450;
pub const STATUS: u32 = 40;
pub const MOVE_BLOCK: u32 = 50;
pub const MOVE_BYTE: u32 = 16;

// Arrays.

pub const DIM: u32 = 10;
pub const ELEMENT: u32 = 170;
pub const ELEMENT_DIMENSION: u32 = 70;
pub const FIND_ARRAY: u32 = 40;
pub const PASS_ARRAY: u32 = 50;
pub const MULTIPLY_OFFSET: u32 = 600;
pub const MULTIPLY_OFFSET_BIT: u32 = 17;
pub const CREATE_ARRAY: u32 = 60;
pub const CREATE_DIMENSION: u32 = 60;
pub const CLEAR_BYTE: u32 = 11;

// Functions.

pub const FUNCTION: u32 = 120;
pub const DEF: u32 = 150;
pub const CALL_FUNCTION: u32 = 260;
pub const RETURN_TO_PAUSED: u32 = 6;
pub const END_FUNCTION: u32 = 90;
pub const USR: u32 = 0;
pub const PEEK: u32 = 75;
pub const FRE: u32 = 35;
pub const POS: u32 = 35;
pub const LEN: u32 = 40;
pub const ASC: u32 = 50;
pub const VAL: u32 = 35;
pub const VAL_TEXT: u32 = 130;
pub const STR: u32 = 20;
pub const CHR: u32 = 50;
pub const SLICE: u32 = 210;
pub const RIGHT: u32 = 12;
pub const MID: u32 = 50;

// Strings.

pub const LITERAL: u32 = 50;
pub const STRING_LITERAL: u32 = 130;
pub const LITERAL_CHARACTER: u32 = 20;
pub const ALLOCATE: u32 = 75;
pub const COPY_STRING: u32 = 40;
pub const COPY_CHARACTER: u32 = 18;
pub const RELEASE: u32 = 75;
pub const POP_TEMPORARY: u32 = 14;
pub const RECLAIM: u32 = 25;
pub const CONCATENATE: u32 = 220;
pub const COMPARE_STRINGS: u32 = 370;
pub const COMPARE_CHARACTER: u32 = 20;
pub const COMPARE_DIFFERENCE: u32 = 12;
pub const STORE_STRING: u32 = 100;
pub const STORE_HEAP_STRING: u32 = 10;
pub const STORE_COPY: u32 = 60;

// Garbage collection. Each string moved takes one scan of all descriptors.

pub const COLLECT_SCAN: u32 = 100;
pub const COLLECT_VARIABLE: u32 = 50;
pub const COLLECT_STRING_VARIABLE: u32 = 65;
pub const COLLECT_ARRAY: u32 = 65;
pub const COLLECT_STRING_ARRAY: u32 = 40;
pub const COLLECT_ELEMENT: u32 = 45;
/// More for a string that is not empty, and more again until it has been moved.
pub const COLLECT_MOVED: u32 = 24;
pub const COLLECT_UNMOVED: u32 = 4;
/// More for the highest string met so far.
pub const COLLECT_LEADER: u32 = 26;
pub const COLLECT_MOVE: u32 = 140;

// Memory and machine code.

pub const POKE: u32 = 17;
pub const AFTER_POKE: u32 = 6;
/// One look.
pub const WAIT: u32 = 14;
pub const SYS: u32 = 40;
pub const AFTER_SYS: u32 = 29;

// Output.

pub const PRINT_VALUE: u32 = 30;
pub const PRINT_NUMBER: u32 = 25;
pub const PRINT_STRING: u32 = 25;
pub const PRINT_CHARACTER: u32 = 28;
pub const PRINT_TEXT_CHARACTER: u32 = 16;
pub const PRINT_GAP_CHARACTER: u32 = 22;
pub const PRINT_SEMICOLON: u32 = 22;
pub const PRINT_ZONE: u32 = 55;
pub const PASS_ZONE: u32 = 5;
pub const PRINT_SPACING: u32 = 65;
pub const PRINT_NEW_LINE: u32 = 3;
pub const NEW_LINE: u32 = 16;
pub const PRINT_SIGN: u32 = 6;
pub const PRINT_MESSAGE: u32 = 6;
pub const PRINT_LINE_NUMBER: u32 = 6;

// Input.

pub const RESTORE: u32 = 22;
pub const GET: u32 = 45;
pub const INPUT: u32 = 45;
pub const CHECK_FILE_STATUS: u32 = 30;
pub const ITEMS: u32 = 35;
pub const ITEM: u32 = 100;
pub const STRING_ITEM: u32 = 50;
pub const PASS_STATEMENT: u32 = 30;
pub const PASS_LINE: u32 = 30;
pub const READ_LINE_CHARACTER: u32 = 16;
pub const READ_LINE_END: u32 = 22;

// Files.

pub const SELECT_CHANNEL: u32 = 20;
pub const FILE_PARAMETERS: u32 = 70;
pub const FILE_PARAMETER: u32 = 45;
pub const FILE_COMMAND: u32 = 10;

// The prompt and its commands.

pub const REPORT_ERROR: u32 = 30;
pub const READY: u32 = 40;
pub const TAKE_LINE: u32 = 20;
pub const CRUNCH: u32 = 45;
pub const CRUNCH_CHARACTER: u32 = 55;
/// Passing a keyword that does not match, and each of its letters.
pub const CRUNCH_KEYWORD: u32 = 30;
pub const CRUNCH_LETTER: u32 = 9;
pub const DELETE_LINE: u32 = 90;
pub const INSERT_LINE: u32 = 100;
pub const RELINK: u32 = 30;
pub const RELINK_LINE: u32 = 55;
pub const RELINK_CHARACTER: u32 = 10;
pub const NEW: u32 = 40;
pub const REWIND: u32 = 28;
pub const CLEAR: u32 = 36;
pub const RESET_STACK: u32 = 40;
pub const RUN: u32 = 40;
pub const CONT: u32 = 35;
pub const STOP: u32 = 45;
pub const LIST: u32 = 70;
pub const LIST_LINE: u32 = 85;
pub const LIST_CHARACTER: u32 = 24;
pub const LIST_KEYWORD: u32 = 25;
/// Passing a keyword in search of a token's, and each of its letters.
pub const LIST_PASS_KEYWORD: u32 = 6;
pub const LIST_PASS_LETTER: u32 = 9;

// Entry points that only machine code uses.

/// A check, or a move of a few bytes, with its RTS.
pub const SMALL_ROUTINE: u32 = 14;
pub const PUSH_TEMPORARY: u32 = 55;
pub const LOAD_ARG: u32 = 70;
pub const COPY_FROM_ARG: u32 = 82;
