//! How the keywords are spelled.

use super::token;

/// The keywords in PETSCII, in the order of their tokens, from [`token::END`] on.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 76] = [
    "END", "FOR", "NEXT", "DATA", "INPUT#", "INPUT", "DIM", "READ",
    "LET", "GOTO", "RUN", "IF", "RESTORE", "GOSUB", "RETURN", "REM",
    "STOP", "ON", "WAIT", "LOAD", "SAVE", "VERIFY", "DEF", "POKE",
    "PRINT#", "PRINT", "CONT", "LIST", "CLR", "CMD", "SYS", "OPEN",
    "CLOSE", "GET", "NEW", "TAB(", "TO", "FN", "SPC(", "THEN",
    "NOT", "STEP", "+", "-", "*", "/", "^", "AND",
    "OR", ">", "=", "<", "SGN", "INT", "ABS", "USR",
    "FRE", "POS", "SQR", "RND", "LOG", "EXP", "COS", "SIN",
    "TAN", "ATN", "PEEK", "LEN", "STR$", "VAL", "ASC", "CHR$",
    "LEFT$", "RIGHT$", "MID$", "GO",
];

/// Those that BASIC 4 adds, from [`token::CONCAT`] on.
#[rustfmt::skip]
pub const DISK_KEYWORDS: [&str; 15] = [
    "CONCAT", "DOPEN", "DCLOSE", "RECORD", "HEADER", "COLLECT", "BACKUP", "COPY",
    "APPEND", "DSAVE", "DLOAD", "CATALOG", "RENAME", "SCRATCH", "DIRECTORY",
];

pub const LONGEST_KEYWORD: usize = "RESTORE".len();

/// How `token` is spelled, if it is a keyword's.
pub fn keyword(token: u8) -> Option<&'static str> {
    KEYWORDS
        .get(usize::from(token.checked_sub(token::END)?))
        .copied()
}
