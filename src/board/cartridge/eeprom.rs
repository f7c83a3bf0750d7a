//! An M93C86: 1,024 words on a serial line. A command is a start bit, two bits of code and ten of
//! address, and perhaps a word. Writing takes no time.

use crate::media::cartridge::ERASED;
use crate::snapshot::chunks::cartridge as chunk;
use crate::snapshot::mirror;

const ADDRESS_BITS: u8 = 10;
const COMMAND_BITS: u8 = 3 + ADDRESS_BITS;
const WORD_BITS: u8 = 16;
const ADDRESS_MASK: u32 = (1 << ADDRESS_BITS) - 1;

const READ: u32 = 0b10;
const WRITE: u32 = 0b01;
const ERASE: u32 = 0b11;
/// With this code, the top of the address says what is meant.
const SPECIAL: u32 = 0b00;
const FORBID: u32 = 0b00;
const WRITE_ALL: u32 = 0b01;
const ERASE_ALL: u32 = 0b10;
const ALLOW: u32 = 0b11;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Eeprom {
    /// The bits since the start bit, and how many they are with it.
    input: u32,
    count: u8,
    /// While it is being read: the number of the next bit.
    next_bit: Option<u16>,
    /// The line is high when it is not sending, which also says that it is ready.
    sends_zero: bool,
    is_writable: bool,
}

impl Eeprom {
    pub fn output(self) -> bool {
        !self.sends_zero
    }

    pub fn deselect(&mut self) {
        *self = Self {
            is_writable: self.is_writable,
            ..Self::default()
        };
    }

    /// The clock rises. Returns whether the `contents` have been written.
    pub fn clock(&mut self, bit: bool, contents: &mut [u8]) -> bool {
        if let Some(next) = &mut self.next_bit {
            let place = usize::from(*next) % (8 * contents.len());
            self.sends_zero = contents[place / 8] << (place % 8) & 0x80 == 0;
            *next = next.wrapping_add(1);
            return false;
        }
        if self.count == 0 && !bit || self.count >= COMMAND_BITS + WORD_BITS {
            return false;
        }
        (self.input, self.count) = (self.input << 1 | u32::from(bit), self.count + 1);
        let Some(word_bits @ (0 | WORD_BITS)) = self.count.checked_sub(COMMAND_BITS) else {
            return false;
        };
        let command = self.input >> word_bits;
        let (code, address) = (command >> ADDRESS_BITS & 0b11, command & ADDRESS_MASK);
        let (one, all) = (
            address as usize..address as usize + 1,
            0..contents.len() / 2,
        );
        let (words, value) = match (word_bits, code, address >> (ADDRESS_BITS - 2)) {
            (0, READ, _) => {
                (self.next_bit, self.sends_zero) =
                    (Some(address as u16 * u16::from(WORD_BITS)), true);
                return false;
            }
            (0, SPECIAL, what @ (ALLOW | FORBID)) => {
                self.is_writable = what == ALLOW;
                return false;
            }
            (0, ERASE, _) => (one, [ERASED; 2]),
            (0, SPECIAL, ERASE_ALL) => (all, [ERASED; 2]),
            (WORD_BITS, WRITE, _) => (one, (self.input as u16).to_be_bytes()),
            (WORD_BITS, SPECIAL, WRITE_ALL) => (all, (self.input as u16).to_be_bytes()),
            _ => return false,
        };
        if self.is_writable {
            contents.as_chunks_mut().0[words].fill(value);
        }
        self.is_writable
    }
}

mirror! { Eeprom as chunk::Eeprom { input, count, next_bit, sends_zero, is_writable } }
