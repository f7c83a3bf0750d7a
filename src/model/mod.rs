//! Which machine is meant, and where each keeps what they all have.

mod family;
mod maps;
mod place;

use std::fmt;

pub use family::Family;
pub use place::{Address, NOWHERE, Place};

/// A machine, with its memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// The Commodore 64.
    #[default]
    C64,
    /// The VIC-20 with its own 5 KB.
    Vic20,
    /// With 3 KB more, at $0400.
    Vic20Plus3k,
    /// With 8 KB more, at $2000.
    Vic20Plus8k,
    /// With 16 KB more, at $2000.
    Vic20Plus16k,
    /// With 24 KB more, at $2000.
    Vic20Plus24k,
    /// The PET with BASIC 4, 32 KB, 40 columns and the graphics keyboard.
    Pet4032,
    /// The PET with BASIC 4, 32 KB, 80 columns and the business keyboard.
    Pet8032,
}

impl Model {
    /// Every model.
    pub const ALL: &[Self] = &[
        Self::C64,
        Self::Vic20,
        Self::Vic20Plus3k,
        Self::Vic20Plus8k,
        Self::Vic20Plus16k,
        Self::Vic20Plus24k,
        Self::Pet4032,
        Self::Pet8032,
    ];

    /// Its name for `--machine`, such as `vic20+8k`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::C64 => "c64",
            Self::Vic20 => "vic20",
            Self::Vic20Plus3k => "vic20+3k",
            Self::Vic20Plus8k => "vic20+8k",
            Self::Vic20Plus16k => "vic20+16k",
            Self::Vic20Plus24k => "vic20+24k",
            Self::Pet4032 => "pet4032",
            Self::Pet8032 => "pet8032",
        }
    }

    /// The model with this [`name`](Self::name), in either case. `pet` is the 4032.
    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("pet") {
            return Some(Self::Pet4032);
        }
        (Self::ALL.iter().copied()).find(|model| model.name().eq_ignore_ascii_case(name))
    }

    /// The characters in a row of the editor's screen.
    #[inline]
    pub const fn columns(self) -> u8 {
        match (self.family(), self) {
            (Family::Vic20, _) => 22,
            (_, Self::Pet8032) => 80,
            _ => 40,
        }
    }

    /// The rows of the editor's screen.
    #[inline]
    pub const fn rows(self) -> u8 {
        match self.family() {
            Family::Vic20 => 23,
            Family::C64 | Family::Pet => 25,
        }
    }

    /// Where a BASIC program is loaded.
    pub const fn program_start(self) -> u16 {
        match self {
            Self::C64 => 0x0801,
            Self::Vic20 => 0x1001,
            Self::Vic20Plus3k | Self::Pet4032 | Self::Pet8032 => 0x0401,
            Self::Vic20Plus8k | Self::Vic20Plus16k | Self::Vic20Plus24k => 0x1201,
        }
    }

    /// The first address that BASIC may not use.
    pub const fn memory_end(self) -> u16 {
        match self {
            Self::C64 => 0xa000,
            Self::Vic20 | Self::Vic20Plus3k => 0x1e00,
            Self::Vic20Plus8k => 0x4000,
            Self::Vic20Plus16k => 0x6000,
            Self::Vic20Plus24k | Self::Pet4032 | Self::Pet8032 => 0x8000,
        }
    }

    #[inline]
    pub(crate) const fn family(self) -> Family {
        match self {
            Self::C64 => Family::C64,
            Self::Vic20
            | Self::Vic20Plus3k
            | Self::Vic20Plus8k
            | Self::Vic20Plus16k
            | Self::Vic20Plus24k => Family::Vic20,
            Self::Pet4032 | Self::Pet8032 => Family::Pet,
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
