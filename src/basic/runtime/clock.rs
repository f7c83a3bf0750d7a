//! The variables that belong to the KERNAL: TI, TI$ and ST.

use super::Runtime;
use crate::basic::address::STRING_BUFFER;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac};
use crate::basic::memory::Memory;
use crate::basic::name::Name;
use crate::basic::{costs, pet_costs};
use crate::kernal::address::{CLOCK, STATUS};

/// HHMMSS
pub const TIME_DIGITS: usize = 6;

impl Runtime<'_> {
    /// Like the KERNAL's routine, it leaves interrupts enabled.
    pub fn jiffies(&mut self) -> u32 {
        self.host.enable_interrupts();
        let [high, middle, low] = self.board().bytes(CLOCK);
        u32::from_be_bytes([0, high, middle, low])
    }

    pub fn load_clock(&mut self) {
        self.charge(costs::CLOCK);
        self.charge_on_pet(pet_costs::CLOCK);
        self.find(&Name::CLOCK.into());
        let jiffies = self.jiffies();
        self.fac = float::float_bits(float::LONG_EXPONENT, jiffies, false, &mut self.cycles);
    }

    pub fn load_clock_text(&mut self) -> Result {
        self.charge(costs::CLOCK_TEXT);
        self.find(&Name::CLOCK_TEXT.into());
        let text = float::format_jiffies(self.jiffies(), &mut self.cycles);
        self.buffered_literal(STRING_BUFFER, &text)
    }

    pub fn load_status(&mut self) {
        self.charge(costs::STATUS);
        self.charge_on_pet(pet_costs::STATUS);
        self.find(&Name::STATUS.into());
        self.fac = float::from_i8(self.byte(STATUS) as i8, &mut self.cycles);
    }

    /// The jiffies that the accumulator's string stands for. Any character from `0` up is a digit.
    pub fn convert_to_jiffies(&mut self) -> Result {
        let string = self.release_string();
        ensure(
            usize::from(string.length) == TIME_DIGITS,
            Error::IllegalQuantity,
        )?;
        self.parse_time(string.start)
    }

    /// The same for the six digits at `start`.
    pub fn parse_time(&mut self, start: u16) -> Result {
        let characters: [u8; TIME_DIGITS] = self.board().seen(start);
        self.charge(costs::SET_CLOCK);
        self.fac = Fac::ZERO;
        for (place, character) in characters.into_iter().enumerate() {
            let digit = character.checked_sub(b'0').ok_or(Error::IllegalQuantity)?;
            self.map(|sum, cycles| float::add_signed_byte(sum, digit as i8, cycles))?;
            self.map(if place % 2 == 0 {
                float::times_ten
            } else {
                times_six
            })?;
        }
        self.map(float::times_ten)?;
        let jiffies = float::to_i32(self.fac, &mut self.cycles);
        self.set_integer(jiffies);
        Ok(())
    }

    pub fn set_clock(&mut self) {
        let [_, jiffies @ ..] = self.fac.mantissa().to_be_bytes();
        self.set_bytes(CLOCK, jiffies);
        self.host.enable_interrupts();
    }
}

/// Twice the sum of a number and its double. Six digits cannot overflow it.
fn times_six(fac: Fac, cycles: &mut u32) -> std::result::Result<Fac, float::FloatError> {
    let double = |fac: Fac| {
        if fac.is_zero() {
            fac
        } else {
            fac.with_exponent(fac.exponent().saturating_add(1))
        }
    };
    let fac = float::copy_to_arg(fac, cycles)?;
    if fac.is_zero() {
        Ok(fac)
    } else {
        float::add(double(fac), fac, cycles).map(double)
    }
}
