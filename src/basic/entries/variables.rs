//! Finding, reading and assigning variables, for machine code.

use super::clock::{CLOCK, CLOCK_TEXT, SET_CLOCK};
use super::evaluator::EXPRESSION;
use super::moves::{load, store_in_target, then_float, to_integer};
use super::types::require;
use super::{Entry, at};
use crate::basic::address::{
    DESCRIPTOR_POINTER, DIM_FLAG, FUNCTION_POINTER, INTEGER_FLAG, LINE_POINTER, PLAIN_FLAG,
    TARGET_POINTER, VALUE_TYPE, VARIABLE_NAME, VARIABLE_POINTER,
};
use crate::basic::code::Rule;
use crate::basic::error::Result;
use crate::basic::float::{self, Packed};
use crate::basic::memory::{Memory, page};
use crate::basic::name::{MARK, Name, Type};
use crate::basic::runtime::Descriptor;
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::model::Place;

const AFTER_VALUE: Place = at(0xa9ba);

pub const ENTRIES: &[Entry] = &[
    // PTRGET; for DIM unless X is 0; and with DIMFLG as it is, for a function if A has bit 7 set.
    (at(0xb08b), |vm| look_up(vm, 0)),
    (at(0xb090), |vm| look_up(vm, vm.rt.cpu_ref().x)),
    (at(0xb092), |vm| match vm.rt.cpu().a & MARK {
        0 => look_up(vm, vm.rt.byte(DIM_FLAG)),
        _ => {
            vm.rt.set_byte(PLAIN_FLAG, 0);
            vm.interpret(Rule::FunctionName)
        }
    }),
    // GETFNM
    (at(0xb3e1), |vm| vm.interpret(Rule::DefinedFunction)),
    // ORDVAR, NOTFNS and FINPTR: the variable named in VARNAM, a new one, and the one at LOWTR.
    (at(0xb0e7), |vm| {
        vm.refresh();
        let address = vm.rt.locate(&name(vm).into())?;
        found(vm, address)
    }),
    (at(0xb11d), |vm| {
        vm.refresh();
        let address = vm.rt.create(name(vm))?;
        found(vm, address)
    }),
    (at(0xb185), |vm| {
        found(
            vm,
            vm.rt
                .word(LINE_POINTER)
                .wrapping_add(size_of::<Name>() as u16),
        )
    }),
    // ISVRET: the value at A and Y. TSTROM: C is set if the accumulator points into the ROM.
    (at(0xaf2b), load_value),
    (at(0xaf14), |vm| {
        let is_constant = is_in_rom(vm, vm.rt.string());
        vm.rt.cpu().set_flag(Flag::Carry, is_constant);
        vm.rts(2 * costs::SMALL_ROUTINE)
    }),
    // LET after its equals sign, for the variable at FORPNT.
    (at(0xa9b1), |vm| {
        vm.rt.host.push(vm.rt.byte(INTEGER_FLAG));
        vm.rt.host.push(vm.rt.byte(VALUE_TYPE));
        vm.jsr(EXPRESSION, AFTER_VALUE)
    }),
    (AFTER_VALUE, |vm| {
        let (value_type, integer_flag) = (Type::from_flag(vm.rt.host.pull()), vm.rt.host.pull());
        require(vm, value_type)?;
        vm.rt.charge(costs::MANTISSA);
        assign(vm, value_type, integer_flag)
    }),
    // Assignment: of a number, to an integer if N is set; of an integer; of a float; of a string.
    (at(0xa9c2), |vm| {
        assign(vm, Type::Number, vm.rt.cpu_ref().status())
    }),
    (at(0xa9c4), store_integer),
    (at(0xa9d6), store_in_target),
    (at(0xa9da), |vm| assign(vm, Type::String, 0)),
    (at(0xaa2c), store_string),
    // COPYC: the descriptor at A and Y, as it is.
    (at(0xaa68), |vm| {
        let source = vm.rt.ay();
        vm.rt.set_word(DESCRIPTOR_POINTER, source);
        vm.rt
            .assign(source, Descriptor::read(vm.rt.board(), source));
        after_string(vm, costs::MANTISSA)
    }),
    // DEFFIN: five bytes from the stack, to DEFPNT.
    (at(0xb44f), |vm| {
        let bytes: Packed = std::array::from_fn(|_| vm.rt.host.pull());
        let (definition, last) = (vm.rt.word(FUNCTION_POINTER), bytes.len() - 1);
        vm.rt.board_mut().store_slice(definition, &bytes);
        vm.rt.cpu().a = bytes[last];
        vm.rt.host.load_y(last as u8);
        vm.rts(2 * bytes.len() as u32 * costs::STACK_BYTE)
    }),
];

/// Among BASIC's code and constants.
fn is_in_rom(vm: &Vm, address: u16) -> bool {
    (vm.rt.at(rom::START)..=vm.rt.at(rom::CHRGET_IMAGE)).contains(&address)
}

pub(super) fn name(vm: &Vm) -> Name {
    Name(vm.rt.board().bytes(VARIABLE_NAME))
}

fn look_up(vm: &mut Vm, dim_flag: u8) -> Result {
    let plain_flag = vm.rt.byte(PLAIN_FLAG);
    vm.rt.set_byte(DIM_FLAG, dim_flag);
    vm.rt.set_byte(PLAIN_FLAG, 0);
    vm.interpret(match (plain_flag, dim_flag) {
        (0, 0) => Rule::Variable,
        (0, _) => Rule::Declaration,
        _ => Rule::PlainVariable,
    })
}

/// TI$ has no place of its own.
fn found(vm: &mut Vm, address: u16) -> Result {
    vm.rt.set_byte(PLAIN_FLAG, 0);
    if address != vm.rt.at(rom::ZERO) {
        vm.rt.set_word(VARIABLE_POINTER, address);
        vm.rt
            .set_word(LINE_POINTER, address.wrapping_sub(size_of::<Name>() as u16));
    }
    vm.rt.load_ay(address);
    vm.rt.host.load_y(page(address));
    vm.rt.cpu().set_flag(Flag::Carry, false);
    vm.rts(costs::SMALL_ROUTINE)
}

fn load_value(vm: &mut Vm) -> Result {
    let address = vm.rt.ay();
    let special = is_in_rom(vm, address).then(|| name(vm));
    vm.rt.charge(costs::MANTISSA);
    vm.rt.cpu().set_flag(Flag::Carry, true);
    match (special, Type::from_flag(vm.rt.byte(VALUE_TYPE))) {
        (Some(Name::CLOCK_TEXT), _) => return vm.jump(CLOCK_TEXT),
        (Some(Name::CLOCK), _) => return vm.jump(CLOCK),
        (Some(Name::STATUS), _) => vm.rt.load_status(),
        (Some(Name::DISK_STATUS), _) if vm.rt.is_pet() => vm.rt.load_disk_status()?,
        (Some(Name::DISK_STATUS_TEXT), _) if vm.rt.is_pet() => vm.rt.load_disk_status_text()?,
        (_, Type::String) => vm.rt.set_string(address),
        _ if vm.rt.byte(INTEGER_FLAG) & MARK != 0 => {
            return then_float(vm, i16::from_be_bytes(vm.rt.board().seen(address)), 0);
        }
        _ => load(vm),
    }
    vm.rts(0)
}

/// Of the accumulator to the variable at `FORPNT`, which is TI$ if that points into the ROM.
pub(super) fn assign(vm: &mut Vm, value_type: Type, integer_flag: u8) -> Result {
    match value_type {
        Type::String if vm.rt.byte(TARGET_POINTER + 1) == page(vm.rt.at(rom::ZERO)) => {
            vm.jump(SET_CLOCK)
        }
        Type::String => store_string(vm),
        Type::Number if integer_flag & MARK != 0 => store_integer(vm),
        Type::Number => store_in_target(vm),
    }
}

fn store_integer(vm: &mut Vm) -> Result {
    vm.rt.fac = vm.rt.leaving(float::round)?;
    let (value, target) = (to_integer(vm)?, vm.rt.word(TARGET_POINTER));
    vm.rt.board_mut().store_slice(target, &value.to_be_bytes());
    vm.rt.cpu().y = 1;
    vm.rt.host.load_a(value as u8);
    vm.rts(costs::STORE_INTEGER)
}

fn store_string(vm: &mut Vm) -> Result {
    vm.rt.store_string()?;
    after_string(vm, 0)
}

/// The descriptor's last byte is the last to be copied.
fn after_string(vm: &mut Vm, cycles: u32) -> Result {
    let start = Descriptor::read(vm.rt.board(), vm.rt.word(TARGET_POINTER)).start;
    vm.rt.cpu().y = Descriptor::SIZE - 1;
    vm.rt.host.load_a(page(start));
    vm.rts(cycles)
}
