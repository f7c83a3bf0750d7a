//! Reading the program's text piece by piece, for machine code. Where the original fetches a
//! character, so do these, through `CHRGET` and any wedge in it.

use super::{Entry, at};
use crate::basic::address::{
    CHRGET, CHRGOT, END_CHARACTER, INDEX, LINE_NUMBER, SEARCH_CHARACTER, TEXT_POINTER,
};
use crate::basic::code::Rule;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::Memory;
use crate::basic::text::REACH;
use crate::basic::vm::Vm;
use crate::basic::{costs, float, lines};
use crate::cpu::Flag;
use crate::model::Place;

/// `CHKCLS`
pub(super) const EXPECT_CLOSING: Place = at(0xaef7);
/// `CHKCOM`
pub(super) const EXPECT_COMMA: Place = at(0xaefd);
/// `LINGET`
pub(super) const LINE_NUMBER_TEXT: Place = at(0xa96b);
const NEXT_DIGIT: Place = at(0xa971);
/// `FIN`
pub(super) const NUMBER_TEXT: Place = at(0xbcf3);

pub const ENTRIES: &[Entry] = &[
    (EXPECT_CLOSING, |vm| expect(vm, b')')),
    (at(0xaefa), |vm| expect(vm, b'(')),
    (EXPECT_COMMA, |vm| expect(vm, b',')),
    // SYNCHR and ISLETC
    (at(0xaeff), |vm| expect(vm, vm.rt.cpu_ref().a)),
    (at(0xb113), |vm| {
        const BEYOND: u8 = b'Z' + 1;
        let cpu = vm.rt.cpu();
        cpu.compare(cpu.a, b'A');
        if cpu.a >= b'A' {
            cpu.sum(cpu.a.wrapping_sub(BEYOND), BEYOND - 1, true);
        }
        vm.rts(costs::SMALL_ROUTINE)
    }),
    // These three take their first character from A, with C clear if it is a digit.
    (LINE_NUMBER_TEXT, |vm| {
        vm.rt.set_word(LINE_NUMBER, 0);
        vm.rt.host.load_x(0);
        next_digit(vm)
    }),
    (NEXT_DIGIT, next_digit),
    (NUMBER_TEXT, read_number),
    // ADDON, DATAN, REMN, and the same for the separator in X
    (at(0xa8fb), |vm| {
        vm.rt.advance_pointer(TEXT_POINTER, vm.rt.cpu_ref().y);
        vm.rts(costs::DATA)
    }),
    (at(0xa906), |vm| measure(vm, b':')),
    (at(0xa909), |vm| measure(vm, 0)),
    (at(0xa90b), |vm| measure(vm, vm.rt.cpu_ref().x)),
    // DEFLT: at the statement's end, it returns to its caller's caller.
    (at(0xe206), |vm| vm.jsr(CHRGOT, END_IF_EMPTY)),
    (END_IF_EMPTY, |vm| {
        if vm.rt.flag(Flag::Zero) {
            vm.rts(2 * costs::STACK_BYTE)?;
            let page = vm.rt.cpu().pc.wrapping_sub(1) >> u8::BITS;
            vm.rt.host.load_a(page as u8);
        }
        vm.rts(costs::SMALL_ROUTINE)
    }),
    // CMMERR: a comma, and something after it.
    (at(0xe20e), |vm| vm.jsr(EXPECT_COMMA, REQUIRE_MORE)),
    (REQUIRE_MORE, |vm| vm.jsr(CHRGOT, FAIL_IF_EMPTY)),
    (FAIL_IF_EMPTY, |vm| {
        ensure(!vm.rt.flag(Flag::Zero), Error::Syntax)?;
        vm.rts(costs::SMALL_ROUTINE)
    }),
];

const END_IF_EMPTY: Place = at(0xe209);
const REQUIRE_MORE: Place = at(0xe211);
const FAIL_IF_EMPTY: Place = at(0xe214);

fn expect(vm: &mut Vm, wanted: u8) -> Result {
    ensure(
        vm.rt.read_program(|text| text.current()) == wanted,
        Error::Syntax,
    )?;
    vm.rt.charge(costs::SMALL_ROUTINE);
    vm.rt.cpu().y = 0;
    vm.jump(CHRGET)
}

fn next_digit(vm: &mut Vm) -> Result {
    if vm.rt.flag(Flag::Carry) {
        return vm.rts(costs::LINE_NUMBER);
    }
    let (number, digit) = (vm.rt.word(LINE_NUMBER), vm.rt.cpu().a.wrapping_sub(b'0'));
    vm.rt.set_byte(SEARCH_CHARACTER, digit);
    vm.rt.set_byte(INDEX, (number >> (u8::BITS - 2)) as u8);
    vm.rt
        .set_word(LINE_NUMBER, lines::append_digit(number, digit)?);
    vm.rt.charge(costs::LINE_NUMBER_DIGIT + costs::CALL_CHRGET);
    vm.jsr(CHRGET, NEXT_DIGIT)
}

fn read_number(vm: &mut Vm) -> Result {
    let first = match vm.rt.cpu_ref().a {
        b'0'..=b'9' | b' ' if vm.rt.flag(Flag::Carry) => 0,
        first => first,
    };
    if vm.is_wedged() {
        return vm.interpret_from(first, Rule::Constant);
    }
    let start = vm.rt.word(TEXT_POINTER);
    let mut text = vm.rt.board().view(start, REACH).into_owned();
    text[0] = first;
    let (number, length) = vm.rt.leaving(|_, left| float::parse(&text, left));
    vm.rt
        .set_word(TEXT_POINTER, start.wrapping_add(length as u16));
    vm.rt.fac = number?;
    vm.rts(0)
}

/// Leaves in Y how far off `separator` or the line's end is, and in A which of them comes first.
fn measure(vm: &mut Vm, separator: u8) -> Result {
    let start = vm.rt.word(TEXT_POINTER);
    let ((), end) = vm.rt.read_text(start, |text| text.skip_to(separator));
    vm.rt.note_search(separator);
    let (last, wanted) = (vm.rt.board().seen_byte(end), vm.rt.byte(END_CHARACTER));
    let cpu = vm.rt.cpu();
    (cpu.a, cpu.x, cpu.y) = (last, wanted, end.wrapping_sub(start) as u8);
    cpu.set_nz(0);
    if last != 0 {
        cpu.set_flag(Flag::Carry, true);
    } else if end != start {
        let before = vm.rt.board().seen_byte(end.wrapping_sub(1));
        vm.rt.cpu().set_flag(Flag::Carry, before >= b'"');
    }
    vm.rts(0)
}
