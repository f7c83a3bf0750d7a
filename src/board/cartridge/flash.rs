//! An Am29F040 of 512 KB. It is programmed and erased at once, so a program never finds it busy.

use crate::media::cartridge::{BANK_LEN, ERASED, HALF_LEN};
use crate::snapshot::chunks::cartridge as chunk;
use crate::snapshot::mirror;

/// Each command comes after these two writes. The chip looks at eleven address lines.
const UNLOCK: [(u16, u8); 2] = [(0x555, 0xaa), (0x2aa, 0x55)];
const COMMAND_LINES: u16 = 0x7ff;
const IDENTIFY: u8 = 0x90;
const PROGRAM: u8 = 0xa0;
const ERASE: u8 = 0x80;
const WHOLE_CHIP: u8 = 0x10;
const ONE_SECTOR: u8 = 0x30;
const RESET: u8 = 0xf0;
/// Its maker's number and its own, and that no sector is protected.
const IDENTITY: [u8; 4] = [0x01, 0xa4, 0x00, 0x00];
const BANKS_PER_SECTOR: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Reading,
    Identifying,
    Programming,
    Erasing,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flash {
    state: State,
    /// How many of the unlocking writes have come.
    unlocked: u8,
}

pub(super) enum Change {
    Program(u8),
    EraseSector,
    EraseChip,
}

impl Flash {
    /// What it gives in the place of its contents.
    #[inline]
    pub fn answer(self, address: u16) -> Option<u8> {
        (self.state == State::Identifying).then(|| IDENTITY[usize::from(address) % IDENTITY.len()])
    }

    pub fn write(&mut self, address: u16, value: u8) -> Option<Change> {
        let awaited = UNLOCK.get(usize::from(std::mem::take(&mut self.unlocked)));
        let is_command = awaited.is_none() && address & COMMAND_LINES == UNLOCK[0].0;
        let (state, change) = match (self.state, value) {
            (State::Programming, _) => (State::Reading, Some(Change::Program(value))),
            (state, _) if awaited == Some(&(address & COMMAND_LINES, value)) => {
                self.unlocked = 1 + u8::from(awaited == UNLOCK.last());
                (state, None)
            }
            (State::Erasing, WHOLE_CHIP) if is_command => (State::Reading, Some(Change::EraseChip)),
            (State::Erasing, ONE_SECTOR) if awaited.is_none() => {
                (State::Reading, Some(Change::EraseSector))
            }
            (_, IDENTIFY) if is_command => (State::Identifying, None),
            (_, PROGRAM) if is_command => (State::Programming, None),
            (_, ERASE) if is_command => (State::Erasing, None),
            (State::Identifying, value) if value != RESET => (State::Identifying, None),
            _ => (State::Reading, None),
        };
        self.state = state;
        change
    }
}

impl Change {
    /// To the chip that has `place` of a cartridge's `rom`, in which two take turns.
    pub fn apply(self, rom: &mut [u8], place: usize) {
        let sector = place / BANK_LEN / BANKS_PER_SECTOR;
        let is_erased =
            |bank: usize| matches!(self, Self::EraseChip) || bank / BANKS_PER_SECTOR == sector;
        match self {
            // Programming can only clear bits.
            Self::Program(value) => rom[place] &= value,
            Self::EraseSector | Self::EraseChip => {
                for (_, bank) in rom
                    .chunks_mut(BANK_LEN)
                    .enumerate()
                    .filter(|&(bank, _)| is_erased(bank))
                {
                    bank[place & HALF_LEN..][..HALF_LEN].fill(ERASED);
                }
            }
        }
    }
}

mirror! { State as chunk::FlashState: Reading | Identifying | Programming | Erasing }
mirror! { Flash as chunk::Flash { state, unlocked } }
