//! What the original's routines take, in processor cycles, fitted to measurements of them.
//!
//! Only the sums along each path through a routine mean anything: how a sum is split between its
//! constants does not. A routine's cost runs from its entry to the end of its RTS.

pub mod pet;
mod ports;
mod variants;

pub use ports::*;
pub use variants::*;

/// JSR
pub const CALL: u32 = 6;
pub const BRANCH: u32 = 3;
/// One round of a loop that waits.
pub const POLL: u32 = 9;

// The stock interrupt, from the end of the interrupted instruction
/// From the timer's acknowledgement to the end of RTI.
pub const INTERRUPT_EXIT: u32 = 22;
pub const INTERRUPT_CLOCK_CALL: u32 = 9;
pub const TAPE_MOTOR_ON: u32 = 21;
pub const TAPE_MOTOR_LEFT: u32 = 14;
pub const BLINK_OFF: u32 = 6;
pub const BLINK_WAIT: u32 = 13;
pub const SIMULATE_INTERRUPT: u32 = 12;

// The NMI
pub const NMI_SAVE: u32 = 13;
pub const NMI_MASK: u32 = 6;
pub const NMI_SOURCE: u32 = 6;
pub const NMI_SENDING: u32 = 38;
pub const NMI_NOT_SENDING: u32 = 16;
pub const NMI_RECEIVING: u32 = 15;
pub const NMI_STARTING: u32 = 17;
pub const NMI_FOREIGN: u32 = 10;
pub const NMI_NEXT_BIT: u32 = 9;
pub const NMI_EXIT: u32 = 8;

// The clock and the STOP key
pub const CLOCK_TICK: u32 = 30;
pub const CLOCK_CARRY: u32 = 7;
pub const CLOCK_SECOND_CARRY: u32 = 4;
pub const CLOCK_MIDNIGHT: u32 = 8;
pub const CLOCK_READ: u32 = 11;
pub const CLOCK_SET: u32 = 19;
pub const CLOCK_READ_MISALIGNED: u32 = 6;
pub const CLOCK_SET_MISALIGNED: u32 = 8;
pub const STOP_KEY_DOWN: u32 = 23;
pub const STOP_KEY_SHIFTED: u32 = 21;
pub const STOP_NOT_PRESSED: u32 = 11;
pub const STOP_PRESSED: u32 = 8;

// The keyboard
pub const SCAN_KEY: u32 = 19;
pub const SCAN_STOP: u32 = 4;
pub const SCAN_MODIFIER: u32 = 30;
pub const SCAN_END: u32 = 12;
pub const DECODE_CONTROL: u32 = 1;
pub const DECODE_CASE_HELD: u32 = 14;
pub const DECODE_CASE_LOCKED: u32 = 24;
pub const KEY_NEW: u32 = 24;
pub const KEY_HELD_ALL_REPEAT: u32 = 25;
pub const KEY_HELD_NONE_REPEAT: u32 = 27;
pub const KEY_HELD_SILENT: u32 = 31;
pub const KEY_HELD_REPEATING: u32 = 33;
pub const KEY_HELD_COMPARISON: u32 = 4;
pub const KEY_HELD_EARLY_MATCH: u32 = 1;
pub const KEY_HELD_ONCE: u32 = 46;
pub const REPEAT_DELAYING: u32 = 15;
pub const REPEAT_DELAY_OVER: u32 = 8;
pub const REPEAT_COUNTING: u32 = 16;
pub const REPEAT_DUE: u32 = 12;
pub const REPEAT_BLOCKED: u32 = 1;
pub const KEY_ACCEPT: u32 = 19;
pub const KEY_BUFFER_CHECK: u32 = 11;
pub const KEY_BUFFER_STORE: u32 = 9;
pub const TAKE_KEY_MOVE: u32 = 17;
pub const POLL_KEY: u32 = 10;

// Rows and lines
pub const POINT_AT_ROW: u32 = 26;
pub const POINT_AT_COLOURS: u32 = 22;
pub const POINT_AT_SOURCE_COLOURS: u32 = 28;
pub const CLEAR_ROW: u32 = 2;
pub const CLEAR_CELLS: u32 = 17;
/// For each source cell that lies in the next page.
pub const COPY_ROW_PAST_PAGE: u32 = 2;
pub const COPY_LINE_START: u32 = 1;
pub const SCROLL_SLOWLY: u32 = 458_155;
pub const OPEN_ROW_SEARCH: u32 = 11;
pub const OPEN_ROW_BY_SCROLLING: u32 = 30;
pub const OPEN_ROW_ABOVE_LAST: u32 = 2;
pub const RESTORE_POINTERS: u32 = 34;
pub const LINE_START_SEARCH: u32 = 10;
pub const LINE_START_FURTHER: u32 = 1;
pub const LINE_START_FOUND: u32 = 7;

// The cursor
pub const PLACE_CURSOR_ROW_ABOVE: u32 = 18;
pub const PLACE_CURSOR_ROW_BELOW: u32 = 15;
pub const HOME: u32 = 8;
pub const CLEAR_SCREEN_ROW: u32 = 11;
pub const PLOT_READ: u32 = 3;
pub const PLOT_WRITE: u32 = 2;
pub const MOVE_CURSOR: u32 = 6;
pub const PLACE_AND_REPORT: u32 = 6;
pub const REPORT_CURSOR: u32 = 12;
pub const NEXT_LINE: u32 = 13;
pub const NEXT_LINE_ROW: u32 = 14;
pub const NEXT_LINE_SCROLL: u32 = 5;
pub const ROW_START: u32 = 16;
pub const ROW_END: u32 = 26;
pub const SECOND_ROW_END: u32 = 14;
pub const ADVANCE: u32 = 29;
pub const WRAP_LONG_LINE: u32 = 19;
pub const WRAP_OPENING: u32 = 2;
pub const WRAP_LINKING: u32 = 11;
pub const WRAP_SCROLLING: u32 = 13;
pub const RIGHT: u32 = 40;
pub const RIGHT_TO_NEXT_LINE: u32 = 15;
pub const DOWN_WITHIN_LINE: u32 = 46;
pub const DOWN_TO_LINE_END: u32 = 2;
pub const DOWN_TO_NEXT_LINE: u32 = 54;
pub const DOWN_PER_ROW: u32 = 10;
pub const DOWN_PAST_FIRST_COLUMN: u32 = 6;
pub const UP_AT_TOP: u32 = 24;
pub const UP_WITHIN_LINE: u32 = 43;
pub const UP_TO_PREVIOUS_LINE: u32 = 47;
pub const LEFT: u32 = 78;
pub const LEFT_TO_PREVIOUS_LINE: u32 = 56;
pub const PREVIOUS_LINE: u32 = 12;
pub const STORE_CELL: u32 = 23;

// Printing
pub const PRINT_END_INSERTING: u32 = 4;
pub const PRINT_GRAPHIC: u32 = 2;
pub const PRINT_PI: u32 = 1;
pub const PRINT_REVERSED: u32 = 1;
pub const QUOTE_CHECK: u32 = 11;
pub const QUOTE_TOGGLE: u32 = 9;

pub const PUT_INSERTED: u32 = 4;
pub const UNSHIFTED_SETTING: u32 = 41;
pub const SHIFTED_SETTING: u32 = 47;
pub const COLOUR_FOUND: u32 = 8;
pub const COLOUR_TRIED: u32 = 11;
pub const PRINT_UPPER_CASE: u32 = 12;
pub const PRINT_LOCK_CASE: u32 = 20;
pub const PRINT_UNLOCK_CASE: u32 = 22;
pub const PRINT_NO_SWITCH: u32 = 13;
pub const DELETE: u32 = 75;
pub const DELETE_MOVE: u32 = 38;
pub const DELETE_AT_LINE_START: u32 = 25;
pub const DELETE_IN_PREVIOUS_LINE: u32 = 24;
pub const INSERT: u32 = 56;
pub const INSERT_MOVE: u32 = 38;
pub const INSERT_AT_LINE_END: u32 = 4;
pub const INSERT_GROWING: u32 = 4;
pub const INSERT_REFUSED: u32 = 24;

// Line input
pub const INPUT_ECHO: u32 = 12;
pub const INPUT_RUN_KEY: u32 = 140;
pub const ENTER_LINE_BLANK: u32 = 14;
pub const ENTER_LINE_TEXT: u32 = 11;
pub const ENTER_LINE_AFTER_PROMPT: u32 = 12;
pub const ENTER_LINE_EMPTY: u32 = 3;
pub const READ_GRAPHIC: u32 = 1;
pub const READ_REVERSED: u32 = 4;
pub const READ_SYMBOL: u32 = 2;
pub const READ_LETTER: u32 = 3;
pub const READ_MORE: u32 = 29;
pub const READ_END: u32 = 52;
pub const READ_END_OF_SCREEN_LINE: u32 = 51;
pub const READ_END_REDIRECTED: u32 = 57;
pub const READ_PI: u32 = 1;

// Files and channels
pub const SET_FILE: u32 = 15;
pub const READ_STATUS: u32 = 23;
pub const READ_RS232_STATUS: u32 = 30;
pub const CLEAR_STATUS: u32 = 7;
pub const FIND_FILE: u32 = 8;
pub const FILE_NOT_LISTED: u32 = 6;
pub const SELECT_FILE: u32 = 27;
pub const FILE_ERROR_STEP: u32 = 4;
pub const OPEN: u32 = 8;
pub const OPEN_KEYBOARD: u32 = 43;
pub const OPEN_SCREEN: u32 = 47;
pub const OPEN_PORT: u32 = 52;
pub const OPEN_SERIAL: u32 = 68;
pub const NAME_WITHOUT_CHANNEL: u32 = 3;
pub const NAME_EMPTY: u32 = 8;
pub const SEND_NAME: u32 = 47;
pub const SEND_NAME_BYTE: u32 = 19;
pub const SEND_CLOSE: u32 = 45;
pub const CLOSE: u32 = 16;
pub const CLOSE_KEYBOARD: u32 = 36;
pub const CLOSE_SCREEN: u32 = 40;
pub const CLOSE_MOVE: u32 = 28;
pub const CHOOSE_KEYBOARD: u32 = 21;
pub const CHOOSE_KEYBOARD_OUTPUT: u32 = 12;
pub const CHOOSE_SCREEN_INPUT: u32 = 25;
pub const CHOOSE_SCREEN_OUTPUT: u32 = 26;
pub const CHOOSE_PORT: u32 = 22;
pub const CHOOSE_TAPE: u32 = 37;
pub const KEEP_A: u32 = 9;
pub const RESTORE_A: u32 = 15;
pub const CHOOSE_SERIAL: u32 = 65;
pub const CLEAR_SERIAL_CHANNEL: u32 = 5;
pub const FORGET_FILES: u32 = 5;
pub const GET_FROM_DEVICE: u32 = 5;
pub const READ_KEYBOARD: u32 = 20;
pub const READ_FROM_DEVICE: u32 = 6;
pub const READ_SCREEN: u32 = 16;
pub const READ_AFTER_END: u32 = 23;
pub const WRITE_SCREEN: u32 = 17;
pub const WRITE_PORT: u32 = 20;
pub const BEGIN_PORT_OUTPUT: u32 = 15;
pub const END_PORT_OUTPUT: u32 = 25;
pub const READ_PORT: u32 = 12;
pub const WRITE_SERIAL: u32 = 20;
pub const LOAD_CHECK: u32 = 13;
pub const LOAD_OPEN: u32 = 24;
pub const SAVE_RANGE: u32 = 25;
pub const SAVE_CHECK: u32 = 10;
pub const SAVE_OPEN: u32 = 26;
pub const STORAGE_NAME_CHECK: u32 = 12;
pub const CLOSE_LOAD: u32 = 20;
pub const ANNOUNCE_ERROR: u32 = 8;
pub const PRINT_ERROR_NUMBER: u32 = 14;
pub const CHECK_MESSAGE_MODE: u32 = 6;
pub const MESSAGE_CHARACTER: u32 = 15;
pub const MESSAGE_GOES_ON: u32 = 9;
pub const END_MESSAGE: u32 = 7;
pub const SAY: u32 = 12;
pub const SAY_NAME: u32 = 10;
pub const SAY_NAME_BYTE: u32 = 9;

// The serial bus, with nobody on it
pub const SERIAL_LISTEN: u32 = 2;
pub const SERIAL_TALK: u32 = 4;
pub const SERIAL_SECONDARY: u32 = 6;
pub const SERIAL_LAST_BYTE: u32 = 28;
pub const SERIAL_SEND: u32 = 36;
pub const SERIAL_SEND_FIRST: u32 = 26;
pub const SERIAL_SENSE: u32 = 18;

// Setting up
pub const RESET: u32 = 8;
pub const START_CARTRIDGE: u32 = 9;
pub const ENTER_CARTRIDGE: u32 = 4;
pub const NOTE_MEMORY_TOP: u32 = 7;
pub const CARTRIDGE_CHECK: u32 = 19;
pub const CARTRIDGE_MATCH: u32 = 15;
pub const CARTRIDGE_FOUND: u32 = 3;
pub const SET_JIFFY_TIMER: u32 = 15;
pub const FINISH_JIFFY_TIMER: u32 = 7;
pub const SET_JIFFY_TIMER_PAL: u32 = 2;
pub const START_JIFFY_TIMER: u32 = 37;
pub const RESTORE_VECTORS: u32 = 6;
pub const COPY_VECTORS: u32 = 749;
pub const COPY_VECTORS_IN: u32 = 128;
pub const INIT_DEVICES: u32 = 10;
pub const INIT_VIC: u32 = 2;
pub const INIT_VIC_REGISTERS: u32 = 5;
pub const INIT_VIC_REGISTER: u32 = 14;
pub const INIT_EDITOR: u32 = 33;
pub const CLEAR_IN_COLOUR: u32 = 18;
pub const MEMORY_LIMIT: u32 = 2;
pub const MEMORY_LIMIT_SETTING: u32 = 1;
pub const READ_MEMORY_LIMIT: u32 = 8;
pub const SET_MEMORY_LIMIT: u32 = 14;

// The VIC-20's own
pub const PLACE_SCREEN: u32 = 25;
pub const PLACE_SCREEN_HIGH: u32 = 9;
pub const TEST_RAM: u32 = 49;
pub const START_VIA_TIMER: u32 = 24;
pub const VIA_NMI_SOURCE: u32 = 16;
pub const MISALIGNED_ERROR: u32 = 6;

// Not the original's: these are quick on purpose, or stand for a wait
/// A 1541 takes about 2,500.
pub const SERIAL_BYTE: u32 = 20;
pub const TAPE_FILE: u32 = 1000;
/// These two are estimates: the tape sets the pace.
pub const TAPE_STEP: u32 = 20;
pub const READ_PULSE: u32 = 100;
pub const MOTOR_START_UP: u32 = 326_000;
/// The original's RAM test takes two seconds.
pub const INIT_MEMORY: u32 = 5000;
/// Less than a raster line, so that none is missed.
pub const RASTER_POLL: u32 = 56;
