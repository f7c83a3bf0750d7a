//! What is in the expansion port, and in the datasette. `board` says what the fields mean.

use crate::snapshot::ranges::{Bytes, Data, Memory, Time, UpTo};

const BANK_LEN: usize = 0x4000;
const FILE_LEN: usize = 16 << 20;
type Pulse = UpTo<0xff_ffff>;

parts! {
    struct Cartridge {
        kind: Kind,
        fingerprint: u32,
        rom: Bytes<BANK_LEN, { 128 * BANK_LEN }, { u8::MAX }>,
        eeprom_contents: Data<0x800>,
        register: u8,
        control: u8,
        ram: Memory<256>,
        flash: [Flash; 2],
        eeprom: Eeprom,
        changed_at: Option<Time>,
    }

    enum Kind {
        Plain8k,
        Plain16k,
        Ultimax,
        SimonsBasic,
        Ocean,
        SuperGames,
        MagicDesk,
        EasyFlash,
        GMod2,
        Vic20(u16),
    }

    struct Flash {
        state: FlashState,
        unlocked: UpTo<2>,
    }

    enum FlashState {
        Reading,
        Identifying,
        Programming,
        Erasing,
    }

    struct Eeprom {
        input: u32,
        count: UpTo<29>,
        next_bit: Option<u16>,
        sends_zero: bool,
        is_writable: bool,
    }

    struct Datasette {
        /// A `.tap`.
        tape: Data<FILE_LEN>,
        place: UpTo<{ FILE_LEN as u64 }>,
        is_playing: bool,
        pulse: Pulse,
        /// How much of that is still to pass.
        left: Pulse,
        last_pulse: Pulse,
        unheard: u8,
        ignored_at: Option<Time>,
    }
}

impl super::Chunk for Cartridge {}
impl super::Chunk for Datasette {}
