//! Where BASIC 4 takes other times than V2, in CPU cycles, fitted to runs of its ROMs.
//!
//! A signed figure is what it takes more for a step in [`costs`](super::costs).

// It has no vectors, and reads the KERNAL's variables without calling it.

pub const STATEMENT: i32 = 1;
pub const OPERAND: i32 = -6;
pub const VARIABLE: i32 = 5;
pub const LOAD_FLOAT: i32 = -24;
pub const LOAD_STRING: i32 = -20;
pub const GOTO: i32 = -8;
pub const COLUMN: i32 = -22;
pub const PRINT_SPACING: i32 = -26;
pub const PRINT_CHARACTER: i32 = -14;
pub const SYS: u32 = 5;
pub const OPERATOR: i32 = 9;
pub const COMPARE_STRINGS: i32 = 20;
pub const GOSUB: i32 = 5;
pub const CLOCK: i32 = 15;
pub const STATUS: i32 = -44;
pub const GET: i32 = 10;
pub const ITEM: i32 = 5;
pub const FILE_PARAMETERS: i32 = -95;
pub const CLEAR: i32 = 5;
pub const READY: i32 = -20;
/// READ's look at a statement, in place of `CHRGOT`.
pub const PASS_STATEMENT: u32 = 12;

// More for each keyword and letter, as their table is followed with a pointer.

pub const CRUNCH_KEYWORD: u32 = 1;
pub const CRUNCH_LETTER: u32 = 13;
pub const LIST_PASS_LETTER: u32 = 7;

// Strings.

pub const ALLOCATE: u32 = 113;
pub const ALLOCATE_NOTHING: u32 = 23;
pub const RELEASE: i32 = -15;
pub const RELEASE_TEMPORARY: u32 = 31;
pub const RECLAIM: u32 = 23;
pub const ASSIGN: u32 = 102;
pub const ASSIGN_COPY: u32 = 19;
/// Seeing whether a string that is not empty lies on the heap.
pub const TEST_STRING: u32 = 25;
pub const FIND_LINK: u32 = 66;

// Mending links when a new variable has moved the arrays.

pub const FOLLOW_ARRAYS: u32 = 18;
pub const FOLLOW_ARRAY: u32 = 101;
pub const FOLLOW_ELEMENT: u32 = 35;
pub const FOLLOW_STRING: u32 = 35;
pub const FOLLOW_LINK: u32 = 31;

// Garbage collection.

pub const COLLECT: u32 = 82;
pub const COLLECT_GARBAGE: u32 = 113;
pub const COLLECT_KEPT: u32 = 224;
pub const COLLECT_MOVED: u32 = 290;
pub const COLLECT_CHARACTER: u32 = 18;

// The disk commands.

pub const DISK_PARAMETER: u32 = 66;
pub const DISK_COMMAND: u32 = 147;
pub const DISK_COMMAND_CHARACTER: u32 = 25;
pub const DISK_STATUS: u32 = 60;
