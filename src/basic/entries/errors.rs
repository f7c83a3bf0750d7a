//! Raising and reporting errors, and the way to READY.

use super::{Entry, at};
use crate::basic::address::{ERROR_VECTOR, INDEX};
use crate::basic::error::{Error, Result};
use crate::basic::memory::Memory;
use crate::basic::vm::Vm;
use crate::basic::{costs, pet_costs, rom};
use crate::kernal::address::MESSAGE_MODE;
use crate::model::{Family, Place};

/// In X, in place of an error's number, this asks for READY alone.
const NO_ERROR: u8 = 0x80;
/// The KERNAL says SEARCHING, LOADING and the like.
const DIRECT_MESSAGES: u8 = 0x80;

const AFTER_REPORT: Place = at(0xa46c);
const AFTER_READY: Place = at(0xa47b);

pub const ENTRIES: &[Entry] = &[
    (at(0xa435), |_| Err(Error::OutOfMemory)),
    (at(0xa571), |_| Err(Error::StringTooLong)),
    (at(0xa8e0), |_| Err(Error::ReturnWithoutGosub)),
    (at(0xa8e3), |_| Err(Error::UndefinedStatement)),
    (at(0xad30), |_| Err(Error::NextWithoutFor)),
    (at(0xad99), |_| Err(Error::TypeMismatch)),
    (at(0xaf08), |_| Err(Error::Syntax)),
    (at(0xb245), |_| Err(Error::BadSubscript)),
    (rom::ILLEGAL_QUANTITY, |_| Err(Error::IllegalQuantity)),
    (at(0xb3ab), |_| Err(Error::IllegalDirect)),
    (at(0xb3ae), |_| Err(Error::UndefinedFunction)),
    (at(0xb4d0), |_| Err(Error::FormulaTooComplex)),
    (at(0xb658), |_| Err(Error::StringTooLong)),
    (at(0xb798), |_| Err(Error::IllegalQuantity)),
    (at(0xb97e), |_| Err(Error::Overflow)),
    (at(0xbb8a), |_| Err(Error::DivisionByZero)),
    (at(0xe107), |_| Err(Error::Break)),
    (at(0xe19c), |_| Err(Error::Load)),
    (rom::READY_THROUGH_VECTOR, |vm| {
        if vm.rt.family() != Family::C64 {
            return vm.jump(rom::READY);
        }
        vm.rt.host.load_x(NO_ERROR);
        vm.jump(vm.rt.word(ERROR_VECTOR))
    }),
    (rom::ERROR_OR_READY, |vm| {
        let number = vm.rt.cpu().x;
        vm.rt.host.load_a(number);
        vm.jump(if number & NO_ERROR == 0 {
            rom::STOCK_ERROR
        } else {
            rom::READY
        })
    }),
    (rom::STOCK_ERROR, report_by_number),
    // A program's own message, with the high byte of its address still in A, or already in place.
    (at(0xa445), |vm| {
        vm.rt.set_byte(INDEX + 1, vm.rt.cpu_ref().a);
        vm.jump(vm.rt.host.own(rom::REPORT_ERROR))
    }),
    (at(0xa447), |vm| vm.jump(vm.rt.host.own(rom::REPORT_ERROR))),
    (at(0xa465), |vm| {
        vm.rt.load_ay(rom::ERROR_TEXT);
        vm.jump(rom::END_REPORT)
    }),
    (rom::END_REPORT, |vm| {
        vm.jsr(rom::PRINT_MESSAGE, AFTER_REPORT)
    }),
    (AFTER_REPORT, |vm| match vm.rt.in_direct_mode() {
        true => vm.jump(rom::READY),
        false => vm.jsr(rom::PRINT_IN_LINE, rom::READY),
    }),
    (rom::READY, |vm| {
        vm.rt.load_ay(rom::READY_TEXT);
        say_ready(vm)
    }),
    // The same with a program's own text.
    (at(0xa478), say_ready),
    (AFTER_READY, |vm| {
        vm.rt.set_byte(MESSAGE_MODE, DIRECT_MESSAGES);
        vm.jump(rom::PROMPT)
    }),
];

fn say_ready(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::READY);
    vm.rt.charge_on_pet(pet_costs::READY);
    vm.jsr(rom::PRINT_MESSAGE, AFTER_READY)
}

fn report_by_number(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::REPORT_ERROR);
    let pointer = rom::ERROR_TABLE - 2 + u16::from(vm.rt.cpu().x.wrapping_mul(2));
    vm.rt.set_word(INDEX, vm.rt.board().seen_word(pointer));
    vm.jump(vm.rt.host.own(rom::REPORT_ERROR))
}
