//! The PETSCII codes that do something in place of drawing a character.

/// RUN/STOP.
pub const STOP: u8 = 3;
pub const WHITE: u8 = 5;
/// Stops SHIFT with the Commodore key from switching character sets.
pub const LOCK_CASE: u8 = 8;
/// Lets SHIFT with the Commodore key switch character sets.
pub const UNLOCK_CASE: u8 = 9;
pub const RETURN: u8 = 13;
/// Selects the lower and upper case set.
pub const LOWER_CASE: u8 = 14;
pub const DOWN: u8 = 17;
pub const REVERSE_ON: u8 = 18;
pub const HOME: u8 = 19;
pub const DELETE: u8 = 20;
pub const ESCAPE: u8 = 27;
pub const RED: u8 = 28;
pub const RIGHT: u8 = 29;
pub const GREEN: u8 = 30;
pub const BLUE: u8 = 31;
pub const ORANGE: u8 = 129;
/// SHIFT with RUN/STOP.
pub const RUN: u8 = 131;
pub const F1: u8 = 133;
pub const F3: u8 = 134;
pub const F5: u8 = 135;
pub const F7: u8 = 136;
pub const F2: u8 = 137;
pub const F4: u8 = 138;
pub const F6: u8 = 139;
pub const F8: u8 = 140;
pub const SHIFTED_RETURN: u8 = 141;
/// Selects the upper case and graphics set.
pub const UPPER_CASE: u8 = 142;
pub const BLACK: u8 = 144;
pub const UP: u8 = 145;
pub const REVERSE_OFF: u8 = 146;
pub const CLEAR: u8 = 147;
pub const INSERT: u8 = 148;
pub const BROWN: u8 = 149;
pub const LIGHT_RED: u8 = 150;
pub const DARK_GREY: u8 = 151;
pub const GREY: u8 = 152;
pub const LIGHT_GREEN: u8 = 153;
pub const LIGHT_BLUE: u8 = 154;
pub const LIGHT_GREY: u8 = 155;
pub const PURPLE: u8 = 156;
pub const LEFT: u8 = 157;
pub const YELLOW: u8 = 158;
pub const CYAN: u8 = 159;

/// The code that selects each colour, by colour number.
pub const COLOUR_CODES: [u8; 16] = [
    BLACK,
    WHITE,
    RED,
    CYAN,
    PURPLE,
    GREEN,
    BLUE,
    YELLOW,
    ORANGE,
    BROWN,
    LIGHT_RED,
    DARK_GREY,
    GREY,
    LIGHT_GREEN,
    LIGHT_BLUE,
    LIGHT_GREY,
];
