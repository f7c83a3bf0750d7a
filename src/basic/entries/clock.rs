//! TI and TI$, for machine code.

use super::arithmetic::add_signed_byte;
use super::moves::FLOAT_MANTISSA;
use super::strings::STRING_FROM_BUFFER;
use super::{Entry, at};
use crate::basic::address::{DIGIT_INDEX, DIGITS_BEFORE_POINT, INDEX, POWER_OF_TEN};
use crate::basic::costs;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::LONG_EXPONENT;
use crate::basic::memory::Memory;
use crate::basic::runtime::{POWERS_OF_TEN_LEN, TIME_DIGITS};
use crate::basic::vm::Vm;
use crate::cpu::Flag;
use crate::kernal::address::SETTIM;
use crate::model::Place;

pub(super) const SET_CLOCK: Place = at(0xa9e0);
pub(super) const CLOCK_TEXT: Place = at(0xaf48);
pub(super) const CLOCK: Place = at(0xaf7b);
/// `FOUTIM`
const WRITE_DIGITS: Place = at(0xbe68);

pub const ENTRIES: &[Entry] = &[
    // TI$ from the accumulator's string, from the six digits at INDEX, and digit Y of those.
    (SET_CLOCK, |vm| {
        let length = vm.rt.release_string().length;
        ensure(usize::from(length) == TIME_DIGITS, Error::IllegalQuantity)?;
        set_clock(vm)
    }),
    (at(0xa9e7), set_clock),
    (at(0xaa1d), |vm| {
        let character = vm
            .rt
            .board()
            .seen_byte(vm.rt.word(INDEX).wrapping_add(vm.rt.cpu_ref().y.into()));
        let digit = character.checked_sub(b'0').ok_or(Error::IllegalQuantity)?;
        vm.rt.charge(costs::MANTISSA);
        add_signed_byte(vm, digit.cast_signed())
    }),
    (CLOCK_TEXT, |vm| {
        read_clock(vm);
        vm.rt.set_byte(POWER_OF_TEN, 0);
        vm.rt.set_byte(DIGIT_INDEX, u8::MAX);
        vm.rt.set_byte(DIGITS_BEFORE_POINT, TIME_DIGITS as u8);
        vm.rt.cpu().y = POWERS_OF_TEN_LEN;
        vm.jsr(WRITE_DIGITS, STRING_FROM_BUFFER)
    }),
    (CLOCK, |vm| {
        read_clock(vm);
        float_clock(vm)
    }),
    (at(0xaf7e), float_clock),
    // GETTIM: the clock as an integer in the mantissa, and the same from the KERNAL's registers.
    (at(0xaf84), |vm| {
        read_clock(vm);
        vm.rts(0)
    }),
    (at(0xaf87), |vm| {
        take_registers(vm);
        vm.rts(0)
    }),
];

fn set_clock(vm: &mut Vm) -> Result {
    vm.rt.parse_time(vm.rt.word(INDEX))?;
    let ([_, high, middle, low], cpu) = (vm.rt.fac.mantissa().to_be_bytes(), vm.rt.cpu());
    (cpu.x, cpu.y) = (middle, high);
    cpu.set_flag(Flag::Carry, false);
    vm.rt.host.load_a(low);
    vm.jump(SETTIM)
}

fn read_clock(vm: &mut Vm) {
    let ([_, high, middle, low], cpu) = (vm.rt.jiffies().to_be_bytes(), vm.rt.cpu());
    (cpu.a, cpu.x, cpu.y) = (low, middle, high);
    vm.rt.charge(costs::MANTISSA);
    take_registers(vm);
}

fn take_registers(vm: &mut Vm) {
    let cpu = vm.rt.cpu_ref();
    vm.rt
        .set_integer(i32::from_be_bytes([0, cpu.y, cpu.x, cpu.a]));
    vm.rt.host.load_y(0);
    vm.rt.charge(2 * costs::SMALL_ROUTINE);
}

/// C says that it is positive, as the test for the name TI has left it.
fn float_clock(vm: &mut Vm) -> Result {
    let cpu = vm.rt.cpu();
    (cpu.a, cpu.x) = (cpu.y, LONG_EXPONENT);
    vm.jump(FLOAT_MANTISSA)
}
