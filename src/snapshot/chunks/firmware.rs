//! What is in the ROMs, and what the built-in KERNAL keeps outside the machine's memory.

use crate::snapshot::ranges::{Data, List, Memory, UpTo};

const ROM_SIZE: usize = 0x2000;
const FONT_SIZE: usize = 0x1000;
/// As many as the two ROMs have bytes.
const PLACES: usize = 2 * ROM_SIZE;
/// Nine years' worth.
type Owed = UpTo<{ 1 << 48 }>;

parts! {
    struct Roms {
        basic: Memory<ROM_SIZE>,
        kernal: Memory<ROM_SIZE>,
        chargen: Memory<FONT_SIZE>,
        /// Whether they boot through the same entry points as Commodore's.
        is_observable: bool,
    }

    /// The first third of a PET's BASIC. `Roms` has the rest, and the editor before the KERNAL.
    struct PetRom {
        basic: Memory<{ ROM_SIZE / 2 }>,
    }

    /// The user's, in place of the built-in firmware's own.
    struct Font {
        chargen: Memory<FONT_SIZE>,
    }

    /// The built-in firmware as it lay, since the machine's memory holds addresses in it.
    struct Image {
        code: List<Code, PLACES>,
        /// The traps that stand in for whatever the original has at their addresses.
        entries: List<u16, PLACES>,
        /// The other traps, and the code of our own that native code leads to.
        labels: List<Label, PLACES>,
    }

    /// 6502 code or data.
    struct Code {
        address: u16,
        bytes: Data<ROM_SIZE>,
    }

    struct Label {
        address: u16,
        name: String,
    }

    struct Kernal {
        debt: Debt,
    }

    struct Debt {
        service: Owed,
        masked: Owed,
        open: Owed,
        napping: bool,
    }
}

impl super::Chunk for Roms {}
impl super::Chunk for PetRom {}
impl super::Chunk for Font {}
impl super::Chunk for Image {}
impl super::Chunk for Kernal {}
