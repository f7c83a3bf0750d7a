//! The addresses that tell Commodore's machines apart.

use std::fmt;
use std::ops::RangeInclusive;

use crate::model::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Computer {
    C64,
    Vic20,
    Pet,
    Plus4,
    C128,
    /// It shows nothing but keywords that both have.
    C128OrPlus4,
}

/// What lies at a place. One use of a chip or a routine names a machine, and so do two of the others,
/// which are plain memory on a C64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Chip,
    Routine,
    Screen,
    Variable,
}

pub const VIC20_CHARACTER_SET: u16 = 36869;
/// With up to 3 KB more.
pub const VIC20_SCREEN: RangeInclusive<u16> = 7680..=8185;
pub const VIC20_COLOURS: RangeInclusive<u16> = 38400..=38905;
/// With 8 KB more.
pub const VIC20_EXPANDED_COLOURS: RangeInclusive<u16> = 37888..=38393;
/// The half that a PET with 40 columns lacks.
pub const PET_WIDE_SCREEN: RangeInclusive<u16> = 33792..=34767;
pub const PET_SCREEN: RangeInclusive<u16> = 32768..=34767;
pub const C64_SCREEN: RangeInclusive<u16> = 1024..=2047;
pub const C64_COLOURS: RangeInclusive<u16> = 55296..=56295;
/// The others have ROM there.
pub const C64_SPARE_RAM: RangeInclusive<u16> = 49152..=53247;
pub const C64_RESET: u16 = 64738;
/// The page of the top of BASIC's memory, on a C64 and a VIC-20.
pub const MEMORY_END_PAGE: u16 = 56;

#[rustfmt::skip]
pub const PLACES: [(Computer, Kind, RangeInclusive<u16>); 28] = {
    use {Computer::*, Kind::*};
    [
        (C64, Chip, 53248..=53294),       // VIC-II, which the C128 has too
        (C64, Chip, 54272..=54300),       // SID
        (C64, Chip, 56320..=56335),       // CIAs
        (C64, Chip, 56576..=56591),
        (Vic20, Chip, 36874..=36879),     // sound and screen colour
        (Vic20, Chip, VIC20_CHARACTER_SET..=VIC20_CHARACTER_SET),
        (Vic20, Chip, 37137..=37166),     // joystick, keyboard and timers
        (Vic20, Routine, 64802..=64802),  // reset
        (Vic20, Variable, 36864..=36873), // the picture's place and size, and the paddles
        (Vic20, Screen, VIC20_SCREEN),
        (Vic20, Screen, VIC20_COLOURS),
        (Vic20, Screen, VIC20_EXPANDED_COLOURS),
        (Vic20, Screen, 7168..=7679),     // a program's own characters
        (Pet, Chip, 59408..=59471),       // keyboard, sound and character set
        (Pet, Chip, 59520..=59521),       // CRTC
        (Pet, Routine, 64790..=64790),    // reset
        (Pet, Screen, PET_SCREEN),
        (Pet, Variable, 151..=152),       // key held, and SHIFT
        (Pet, Variable, 158..=158),       // keys waiting
        (Pet, Variable, 623..=624),       // keyboard buffer
        (Plus4, Chip, 65286..=65311),     // TED
        (Plus4, Screen, 3072..=4071),
        (Plus4, Variable, 239..=239),     // keys waiting
        (Plus4, Variable, 1319..=1320),   // keyboard buffer
        (C128, Chip, 54784..=54785),      // the 80-column chip
        (C128, Variable, 208..=208),      // keys waiting
        (C128, Variable, 842..=843),      // keyboard buffer
        (C128, Variable, 2604..=2604),    // character set
    ]
};

pub fn is_register(computer: Computer, address: u16) -> bool {
    let mut chips = PLACES
        .iter()
        .filter(|place| (place.0, place.1) == (computer, Kind::Chip));
    chips.any(|(_, _, registers)| registers.contains(&address))
}

impl Computer {
    /// If we have it.
    pub fn family(self) -> Option<Family> {
        match self {
            Self::C64 => Some(Family::C64),
            Self::Vic20 => Some(Family::Vic20),
            Self::Pet => Some(Family::Pet),
            Self::Plus4 | Self::C128 | Self::C128OrPlus4 => None,
        }
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::C64 => "C64",
            Self::Vic20 => "VIC-20",
            Self::Pet => "PET",
            Self::Plus4 => "Plus/4 or C16",
            Self::C128 => "C128",
            Self::C128OrPlus4 => "C128 or Plus/4",
        })
    }
}
