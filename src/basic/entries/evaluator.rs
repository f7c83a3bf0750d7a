//! What machine code calls to evaluate its parameters in the program.

use super::moves::to_byte;
use super::reading::{EXPECT_CLOSING, EXPECT_COMMA};
use super::strings::{LITERAL, TAKE_LITERAL_END};
use super::types::check_type;
use super::{Entry, at};
use crate::basic::address::{CHRGET, CHRGOT, TEXT_POINTER, VALUE_TYPE};
use crate::basic::code::Rule;
use crate::basic::error::Result;
use crate::basic::memory::Memory;
use crate::basic::name::Type;
use crate::basic::tokens::token;
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::model::Place;

/// `FRMEVL`
pub(super) const EXPRESSION: Place = at(0xad9e);
/// Where `CHRGET` returns to with an operand's first character. Wedges know it.
const OPERAND_BEGUN: Place = at(0xae8d);
/// `GETBYT`
const BYTE: Place = at(0xb79e);
/// `COMBYT`
pub(super) const COMMA_AND_BYTE: Place = at(0xb7f1);

pub const ENTRIES: &[Entry] = &[
    // FRMNUM, CHKNUM, CHKSTR and CHKVAL
    (at(0xad8a), |vm| evaluate(vm, Rule::Number)),
    (rom::REQUIRE_NUMBER, |vm| check_and_return(vm, false)),
    (at(0xad8f), |vm| check_and_return(vm, true)),
    (at(0xad90), |vm| {
        check_and_return(vm, vm.rt.flag(Flag::Carry))
    }),
    (EXPRESSION, |vm| evaluate(vm, Rule::Expression)),
    (rom::STOCK_OPERAND, |vm| {
        vm.rt.set_byte(VALUE_TYPE, Type::Number.flag());
        operand(vm)
    }),
    (at(0xae8a), operand),
    // The same with the first character in A; if that is no digit; nor a letter; for a function;
    // ISVAR and FNDOER, which read it again.
    (OPERAND_BEGUN, operand_from_a),
    (at(0xae92), |vm| operand_unless(vm, u8::is_ascii_digit)),
    (at(0xae9a), |vm| {
        operand_unless(vm, u8::is_ascii_alphanumeric)
    }),
    (at(0xafa7), |vm| {
        vm.interpret_from(vm.rt.cpu_ref().a | token::END, Rule::Operand)
    }),
    (at(0xaf28), |vm| reread(vm, Rule::Operand)),
    (at(0xb3f4), |vm| reread(vm, Rule::Operand)),
    // STRTXT, from the next character if C is set
    (at(0xaebd), |vm| {
        let start = vm
            .rt
            .word(TEXT_POINTER)
            .wrapping_add(vm.rt.flag(Flag::Carry).into());
        vm.rt.load_ay(start);
        vm.rt.charge(2 * costs::SMALL_ROUTINE);
        vm.jsr(LITERAL, TAKE_LITERAL_END)
    }),
    // PARCHK, and its second half
    (at(0xaef1), |vm| vm.interpret(Rule::Parenthesised)),
    (at(0xaef4), |vm| vm.jsr(EXPRESSION, EXPECT_CLOSING)),
    // INTIDX, and that from the current character
    (at(0xb1b2), |vm| vm.interpret(Rule::Subscript)),
    (at(0xb1b5), |vm| reread(vm, Rule::Subscript)),
    // GTBYTC, GETBYT, CONINT, GETNUM and COMBYT
    (at(0xb79b), |vm| vm.jsr(CHRGET, BYTE)),
    (BYTE, |vm| vm.interpret(Rule::Byte)),
    (at(0xb7a1), |vm| {
        vm.rt.cpu().x = to_byte(vm)?;
        vm.jump(CHRGOT)
    }),
    (at(0xb7eb), |vm| vm.interpret(Rule::AddressAndByte)),
    (COMMA_AND_BYTE, |vm| vm.jsr(EXPECT_COMMA, BYTE)),
    (at(0xe200), |vm| vm.jsr(EXPECT_COMMA, BYTE)),
];

/// X is left at the relations that follow the expression: none.
fn evaluate(vm: &mut Vm, rule: Rule) -> Result {
    vm.rt.cpu().x = 0;
    vm.interpret(rule)
}

fn check_and_return(vm: &mut Vm, wants_string: bool) -> Result {
    check_type(
        vm,
        if wants_string {
            Type::String
        } else {
            Type::Number
        },
    )?;
    vm.rts(costs::SMALL_ROUTINE)
}

fn operand(vm: &mut Vm) -> Result {
    match vm.is_wedged() {
        true => vm.jsr(CHRGET, OPERAND_BEGUN),
        false => vm.interpret(Rule::Operand),
    }
}

fn operand_from_a(vm: &mut Vm) -> Result {
    vm.interpret_from(vm.rt.cpu_ref().a, Rule::Operand)
}

/// For the places after some of the tests. Whatever passes all of them is taken for a parenthesis.
fn operand_unless(vm: &mut Vm, is_ruled_out: fn(&u8) -> bool) -> Result {
    let first = Some(vm.rt.cpu().a).filter(|first| !is_ruled_out(first));
    vm.interpret_from(first.unwrap_or(b'('), Rule::Operand)
}

/// For a rule that begins after the current character, when that one is to be read too.
fn reread(vm: &mut Vm, rule: Rule) -> Result {
    vm.interpret_from(vm.rt.board().seen_byte(vm.rt.word(TEXT_POINTER)), rule)
}
