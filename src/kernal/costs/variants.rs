//! The costs that differ from one original to another.

use crate::kernal::Variant;

/// For the C64, the VIC-20, the PET 4032 and the PET 8032.
#[derive(Clone, Copy)]
pub struct Cost([u32; 4]);

impl Cost {
    /// Of what no PET does.
    const fn linked(c64: u32, vic20: u32) -> Self {
        Self([c64, vic20, 0, 0])
    }

    /// Of what only the PETs do.
    pub(super) const fn pets(pet4032: u32, pet8032: u32) -> Self {
        Self([0, 0, pet4032, pet8032])
    }

    #[inline(always)]
    pub fn on(self, variant: Variant) -> u32 {
        self.0[variant as usize]
    }
}

// The interrupt, the clock and the keyboard
/// The processor's entry, the dispatch through the vector, and the handler's calls.
pub const INTERRUPT_ENTRY: Cost = Cost([55, 55, 48, 48]);
pub const TAPE_MOTOR_OFF: Cost = Cost([23, 32, 58, 58]);
pub const BLINK_LIGHT: Cost = Cost([74, 74, 55, 54]);
pub const BLINK_RESTORE: Cost = Cost([45, 45, 48, 47]);
pub const STOP_KEY_CHECK: Cost = Cost([24, 19, 19, 19]);
pub const SCAN_IDLE: Cost = Cost::linked(28, 27);
pub const SCAN_MATRIX: Cost = Cost::linked(1334, 1271);
pub const DECODE: Cost = Cost::linked(35, 103);
pub const DECODE_CASE_SWITCH: Cost = Cost::linked(36, 82);
pub const TAKE_KEY: Cost = Cost([22, 22, 20, 20]);
pub const POLL_EMPTY: Cost = Cost([14, 14, 12, 12]);

// Rows, lines and the cursor
pub const CLEAR_CELL: Cost = Cost::linked(35, 21);
pub const COPY_ROW: Cost = Cost::linked(1130, 644);
pub const SCROLL: Cost = Cost::linked(98, 97);
pub const SCROLL_ROUND: Cost = Cost::linked(1448, 1310);
pub const OPEN_ROW: Cost = Cost::linked(114, 107);
pub const OPEN_ROW_MOVE: Cost = Cost::linked(64, 62);
pub const LINK_ROW: Cost = Cost::linked(39, 45);
pub const PLACE_CURSOR: Cost = Cost::linked(36, 27);
pub const CLEAR_SCREEN: Cost = Cost::linked(490, 452);
pub const WITHIN_ROW: Cost = Cost::linked(35, 63);
pub const LEFT_WITHIN_ROW: Cost = Cost::linked(2, 30);

// Printing
pub const PRINT: Cost = Cost([55, 55, 37, 42]);
pub const PRINT_END: Cost = Cost([32, 32, 30, 35]);
pub const PRINT_UNSHIFTED: Cost = Cost([28, 28, 29, 29]);
pub const PRINT_SHIFTED: Cost = Cost([21, 75, 27, 27]);
pub const PRINT_RETURN: Cost = Cost([5, 5, 35, 36]);
pub const PRINT_SHIFTED_RETURN: Cost = Cost([19, 73, 49, 50]);
pub const SYMBOL_INSERTED: Cost = Cost([17, 17, 23, 23]);
pub const SYMBOL_QUOTED: Cost = Cost([28, 28, 34, 34]);
pub const SHIFTED_SYMBOL_QUOTED: Cost = Cost([30, 30, 36, 35]);
pub const SHIFTED_SYMBOL_INSERTED: Cost = Cost([39, 39, 45, 44]);
pub const PRINT_HOME: Cost = Cost([242, 154, 78, 54]);
pub const PRINT_CLEAR: Cost = Cost([39, 39, 67, 69]);
pub const PRINT_REVERSE_ON: Cost = Cost([239, 151, 43, 92]);
pub const PRINT_REVERSE_OFF: Cost = Cost([247, 159, 59, 102]);
pub const COLOUR_NOT_FOUND: Cost = Cost::linked(183, 95);
pub const PRINT_LOWER_CASE: Cost = Cost::linked(10, 7);
pub const DISPLAY: Cost = Cost([15, 15, 20, 20]);
/// On the way to any shifted control code.
pub const SHIFTED_CONTROL: Cost = Cost([0, 54, 0, 0]);

// Line input
pub const INPUT_BEGIN: Cost = Cost([17, 17, 17, 22]);
pub const INPUT_KEY: Cost = Cost([25, 25, 21, 21]);
pub const INPUT_HIDE_CURSOR: Cost = Cost([17, 17, 13, 13]);
pub const ENTER_LINE: Cost = Cost([45, 45, 41, 58]);
pub const ENTER_LINE_ROW_CHECK: Cost = Cost([20, 22, 5, 5]);
pub const READ_CHARACTER: Cost = Cost([45, 91, 43, 43]);

// Files
/// JSR to the jump table, and its indirect jump.
pub const CALL_THROUGH_VECTOR: Cost = Cost([11, 11, 9, 9]);
pub const FIND_FILE_STEP: Cost = Cost([11, 11, 13, 13]);
pub const OPEN_NEW: Cost = Cost([8, 8, 0, 0]);
pub const OPEN_NUMBERED: Cost = Cost([9, 9, 4, 4]);
pub const CLOSE_SERIAL: Cost = Cost([62, 62, 54, 54]);
pub const CLEAR_CHANNELS: Cost = Cost([28, 28, 32, 32]);
pub const CHOOSE_CHANNEL: Cost = Cost([11, 11, 44, 44]);
pub const SERIAL_UNLISTEN: Cost = Cost([100, 100, 22, 22]);
pub const SERIAL_UNTALK: Cost = Cost([138, 138, 34, 34]);
pub const SERIAL_ADDRESS: Cost = Cost([80, 80, 47, 47]);
pub const SERIAL_ATTENTION_WAIT: Cost = Cost([990, 1368, 0, 0]);
pub const SERIAL_NO_ANSWER: Cost = Cost([80, 80, 0, 0]);
pub const SERIAL_GIVE_UP: Cost = Cost([115, 115, 61, 61]);
pub const MILLISECOND: Cost = Cost::linked(931, 1046);

// Setting up
pub const INIT_CHIPS: Cost = Cost::linked(74, 126);
