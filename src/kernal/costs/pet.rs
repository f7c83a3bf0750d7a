//! The costs of what only the PETs do.

use super::Cost;

// The interrupt and the clock
pub const RETRACE: Cost = Cost::pets(21, 19);
pub const SECOND_TICK: Cost = Cost::pets(8, 7);
pub const CLOCK_TICK: u32 = 37;
pub const CLOCK_TICK_LEFT_OUT: u32 = 31;
pub const CORRECTION_CARRY: u32 = 4;
pub const CORRECTION_CHECK: u32 = 6;
pub const MIDNIGHT_CHECK: u32 = 17;
pub const MIDNIGHT: u32 = 19;
pub const BEFORE_CLOCK: u32 = 3;
pub const LEAVE_INTERRUPT: u32 = 9;

// The keyboard
pub const SCAN: Cost = Cost::pets(394, 1338);
pub const SCAN_ROW_WITH_KEYS: Cost = Cost::pets(114, 0);
pub const SCAN_MODIFIER: u32 = 20;
pub const SCAN_KEY: u32 = 25;
pub const KEY_NEW: Cost = Cost::pets(17, 16);
pub const KEY_HELD: Cost = Cost::pets(19, 18);
pub const KEY_HELD_COMPARISON: u32 = 4;
pub const KEY_IGNORED: u32 = 9;
pub const REPEAT_STEP: Cost = Cost::pets(8, 7);
pub const REPEAT_DUE: Cost = Cost::pets(11, 12);
pub const KEY_ACCEPT: u32 = 5;
pub const KEY_DECODE: Cost = Cost::pets(24, 23);
pub const KEY_SHIFTED: Cost = Cost::pets(35, 8);
pub const KEY_BUFFER_CHECK: Cost = Cost::pets(16, 15);
pub const KEY_BUFFER_STORE: u32 = 9;

// The editors
pub const ADVANCE: u32 = 26;
pub const NEXT_LINE: Cost = Cost::pets(15, 22);
pub const ESCAPE: u32 = 13;
pub const RIGHT: u32 = 60;
pub const RIGHT_TO_NEXT_LINE: Cost = Cost::pets(10, 11);
pub const DOWN_TO_NEXT_LINE: Cost = Cost::pets(73, 58);
pub const UP_AT_TOP: Cost = Cost::pets(60, 54);
pub const UP_TO_PREVIOUS_LINE: Cost = Cost::pets(79, 67);
pub const LEFT: Cost = Cost::pets(64, 72);
pub const LEFT_TO_PREVIOUS_LINE: Cost = Cost::pets(69, 72);
pub const LEFT_AT_TOP: Cost = Cost::pets(87, 94);
pub const PREVIOUS_LINE: Cost = Cost::pets(42, 23);
pub const HOME: Cost = Cost::pets(8, 12);
pub const PLACE_CURSOR: Cost = Cost::pets(49, 26);
pub const DELETE: Cost = Cost::pets(44, 53);
pub const DELETE_IN_PREVIOUS_LINE: Cost = Cost::pets(53, 54);
pub const DELETE_AT_TOP: Cost = Cost::pets(57, 65);
pub const MOVE_CELL: u32 = 23;
pub const INSERT: Cost = Cost::pets(71, 84);
pub const INSERT_REFUSED: Cost = Cost::pets(54, 50);
pub const ERASE_TO_END: Cost = Cost::pets(63, 68);
pub const ERASE_TO_START: Cost = Cost::pets(76, 82);
pub const FILL_CELL: u32 = 14;
pub const ERASE_CELL: u32 = 16;
pub const TEXT_MODE: Cost = Cost::pets(71, 93);
pub const GRAPHICS_MODE: Cost = Cost::pets(80, 101);
pub const CHOOSE_MODE: u32 = 6;
pub const SET_CRTC: u32 = 355;
pub const IGNORED: Cost = Cost::pets(73, 90);
pub const SHIFTED_IGNORED: Cost = Cost::pets(82, 98);
pub const TOGGLE_TAB: Cost = Cost::pets(134, 123);
pub const TAB: Cost = Cost::pets(77, 132);
pub const TAB_COLUMN: Cost = Cost::pets(55, 36);
pub const TAB_TO_STOP: Cost = Cost::pets(0, 6);
pub const CHECK_MARGIN: u32 = 21;

// The bell
pub const BELL: Cost = Cost::pets(73, 95);
pub const SHIFTED_BELL: Cost = Cost::pets(82, 103);
pub const CHIME: Cost = Cost::pets(20, 19);
pub const CHIME_OFF: Cost = Cost::pets(13, 12);
pub const NOTE: Cost = Cost::pets(16, 15);
pub const END_CHIME: u32 = 13;
/// A note takes so many cycles for each unit of its length.
pub const NOTE_UNIT: u32 = 1286;
pub const NOTE_LOOP: u32 = 5;

// The 4032's linked rows
pub const PLACE_ON_LAST_ROW_SAVES: u32 = 6;
pub const SECOND_ROW: u32 = 4;
pub const PREVIOUS_LINE_OF_TWO_ROWS: u32 = 7;
pub const NEXT_LINE_ROW: u32 = 14;
pub const NEXT_LINE_SCROLL: u32 = 5;
pub const DOWN_WITHIN_LINE: u32 = 69;
pub const UP_WITHIN_LINE: u32 = 61;
pub const UP_TO_SECOND_ROW: u32 = 13;
pub const WRAP_LONG_LINE: u32 = 26;
pub const WRAP_LINKING: u32 = 21;
pub const WRAP_AT_BOTTOM: u32 = 17;
pub const SCROLL_AND_LINK: u32 = 19;
pub const LINK_ROW: u32 = 43;
pub const END_LINE: u32 = 11;
pub const END_LINE_ABOVE_LAST: u32 = 9;
pub const CLEAR_SCREEN: u32 = 6821;
pub const SCROLL: u32 = 23;
pub const SCROLL_ROUND: u32 = 18027;
pub const OPEN_ROW: u32 = 481;
pub const OPEN_ROW_MOVE: u32 = 691;
pub const OPEN_ROW_BY_SCROLLING: u32 = 14;
pub const INSERT_GROWING: u32 = 5;

// The 8032's window
pub const WRAP: u32 = 14;
pub const CLEAR_WINDOW: u32 = 4;
pub const CLEAR_WINDOW_ROW: u32 = 52;
pub const SCROLL_WINDOW: u32 = 78;
pub const SCROLL_WINDOW_ROW: u32 = 54;
pub const COPY_CELL_UP: u32 = 20;
pub const COPY_CELL_DOWN: u32 = 19;
pub const DELETE_LINE: u32 = 111;
pub const INSERT_LINE: u32 = 117;
pub const SCROLL_UP: u32 = 92;
pub const SCROLL_DOWN: u32 = 97;
pub const SET_TOP: u32 = 79;
pub const SET_BOTTOM: u32 = 87;
pub const SET_CORNER: u32 = 12;
pub const RESET_WINDOW: u32 = 14;
pub const SECOND_HOME: u32 = 7;
pub const TAB_BIT: u32 = 21;
pub const TAB_BYTE: u32 = 11;

// Files and setting up
pub const ABORT: u32 = 68;
pub const TEST_DIRECT_MODE: u32 = 11;
pub const FORGET_DISK_STATUS: u32 = 38;
pub const INIT_EDITOR: u32 = 1260;
pub const INIT_VECTORS: u32 = 36;
