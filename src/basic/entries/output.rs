//! Printing texts and numbers, and INPUT's prompts and complaints.

use super::statements::GO_ON_PRINTING;
use super::{Entry, at};
use crate::basic::address::{
    CHANNEL, CURRENT_LINE, DIGIT_INDEX, DIGITS_BEFORE_POINT, INDEX, NUMBER_BUFFER, POWER_OF_TEN,
    STRING_BUFFER, VARIABLE_POINTER,
};
use crate::basic::error::Result;
use crate::basic::memory::{Memory, page};
use crate::basic::runtime::{Descriptor, POWERS_OF_TEN_LEN};
use crate::basic::vm::Vm;
use crate::basic::{costs, float, rom};
use crate::model::{Address, Place};
use crate::petscii::{QUOTE, control};

const LINE_FEED: u8 = 10;

const AFTER_RETURN: Place = at(0xaadc);
const AFTER_NEW_LINE: Place = at(0xaae5);
const AFTER_QUESTION_MARK: Place = at(0xac00);
const PRINT_CURRENT_LINE: Place = at(0xbdc9);

pub const ENTRIES: &[Entry] = &[
    (rom::NEW_LINE, |vm| {
        vm.rt.host.load_a(control::RETURN);
        vm.jsr(rom::PRINT_CHARACTER, AFTER_RETURN)
    }),
    (AFTER_RETURN, |vm| {
        if !vm.rt.wants_line_feed() {
            return end_new_line(vm);
        }
        vm.rt.host.load_a(LINE_FEED);
        vm.jsr(rom::PRINT_CHARACTER, AFTER_NEW_LINE)
    }),
    (AFTER_NEW_LINE, end_new_line),
    (rom::PRINT_MESSAGE, |vm| print_message(vm, vm.rt.ay())),
    // STRPRT, and its part that takes a length in A and an address in INDEX.
    (at(0xab21), print_string),
    (at(0xab24), |vm| print_part(vm, 0, vm.rt.cpu_ref().a)),
    (at(0xab25), |vm| print_part(vm, 0, vm.rt.cpu_ref().x)),
    // Its loop, which goes on from Y with one less than X.
    (at(0xab28), |vm| {
        let (length, offset) = (vm.rt.cpu().x.wrapping_sub(1), vm.rt.cpu().y);
        print_part(vm, offset, length)
    }),
    (rom::PRINT_GAP, |vm| print(vm, vm.rt.gap())),
    (at(0xab3f), |vm| print(vm, b' ')),
    (at(0xab42), |vm| print(vm, control::RIGHT)),
    (rom::PRINT_QUESTION_MARK, |vm| print(vm, b'?')),
    (rom::PRINT_IN_LINE, |vm| {
        vm.rt.load_ay(rom::IN_TEXT);
        vm.jsr(rom::PRINT_MESSAGE, PRINT_CURRENT_LINE)
    }),
    (PRINT_CURRENT_LINE, |vm| {
        print_unsigned(vm, vm.rt.word(CURRENT_LINE))
    }),
    (rom::PRINT_LINE_NUMBER, |vm| {
        print_unsigned(
            vm,
            u16::from_le_bytes([vm.rt.cpu_ref().x, vm.rt.cpu_ref().a]),
        )
    }),
    (at(0xbdd1), |vm| {
        print_unsigned(vm, (vm.rt.fac.mantissa() >> u16::BITS) as u16)
    }),
    // The accumulator, formatted as by FOUTC and printed.
    (at(0xbdd7), |vm| {
        format(vm, if vm.rt.is_pet() { 1 } else { vm.rt.cpu_ref().y })?;
        print_message(vm, NUMBER_BUFFER)
    }),
    (at(0xbdda), |vm| print_message(vm, vm.rt.ay())),
    // FOUT and FOUTC
    (at(0xbddd), |vm| format(vm, 1).and_then(|()| vm.rts(0))),
    (at(0xbddf), |vm| {
        format(vm, vm.rt.cpu_ref().y).and_then(|()| vm.rts(0))
    }),
    (at(0xbe68), format_integer),
    // FOUT19: A is the last character, Y bytes into LOFBUF.
    (at(0xbf04), |vm| {
        let (last, offset) = (vm.rt.cpu().a, vm.rt.cpu().y);
        end_digits(vm, offset, &[last]);
        vm.rts(2 * costs::SMALL_ROUTINE)
    }),
    // PRINT, from a number in the accumulator on.
    (at(0xaabc), |vm| {
        format(vm, 1)?;
        vm.rt.host.jsr(rom::PRINT_GAP, GO_ON_PRINTING);
        vm.jsr(rom::PRINT_MESSAGE, rom::PRINT_GAP)
    }),
    (rom::ASK_FOR_ANSWER, |vm| {
        prompt(vm, AFTER_QUESTION_MARK, rom::READ_LINE)
    }),
    (AFTER_QUESTION_MARK, |vm| {
        vm.jsr(rom::PRINT_GAP, rom::READ_LINE)
    }),
    (rom::ASK_FOR_MORE, |vm| {
        prompt(vm, rom::ASK_FOR_ANSWER, rom::ASK_FOR_ANSWER)
    }),
];

fn print(vm: &mut Vm, character: u8) -> Result {
    vm.rt.charge(costs::PRINT_SIGN);
    vm.rt.host.load_a(character);
    vm.jump(rom::PRINT_CHARACTER)
}

fn end_new_line(vm: &mut Vm) -> Result {
    vm.rt.host.load_a(!vm.rt.cpu_ref().a);
    vm.rts(costs::NEW_LINE)
}

/// A question mark, unless a file stands in for the keyboard.
fn prompt(vm: &mut Vm, after: Place, without: Place) -> Result {
    match vm.rt.byte(CHANNEL) {
        0 => vm.jsr(rom::PRINT_QUESTION_MARK, after),
        _ => vm.jump(without),
    }
}

pub(super) fn print_message(vm: &mut Vm, text: impl Address) -> Result {
    let text = vm.rt.at(text);
    vm.rt.charge(costs::PRINT_MESSAGE);
    vm.rt.literal_until(text, [QUOTE; 2])?;
    print_string(vm)
}

fn print_string(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::PRINT_STRING);
    let length = vm.rt.release_string().length;
    vm.rt.cpu().a = length;
    print_part(vm, 0, length)
}

/// Prints `length` characters from `offset` in the text at `INDEX`.
fn print_part(vm: &mut Vm, offset: u8, length: u8) -> Result {
    let start = vm.rt.word(INDEX).wrapping_add(offset.into());
    if let Some(routine) = vm.rt.print_text(Descriptor { length, start }) {
        return vm.jump(routine);
    }
    vm.rt.cpu().y = offset.wrapping_add(length);
    if length > 0 {
        let last = vm
            .rt
            .board()
            .seen_byte(start.wrapping_add(u16::from(length) - 1));
        // A return is followed by the end of the routine for new lines, which inverts A.
        vm.rt.cpu().a = if last == control::RETURN { !last } else { last };
        vm.rt.cpu().compare(last, control::RETURN);
    }
    vm.rt.host.load_x(0);
    vm.rts(0)
}

/// The sign's place is written too, just before the digits. Only the PET prints it.
fn print_unsigned(vm: &mut Vm, number: u16) -> Result {
    vm.rt.charge(costs::PRINT_LINE_NUMBER);
    let digits = vm
        .rt
        .leaving(|_, left| float::format_line_number(number, left));
    vm.rt.set_byte(VARIABLE_POINTER, POWERS_OF_TEN_LEN);
    vm.rt.set_byte(STRING_BUFFER, b' ');
    vm.rt.fill_buffer(NUMBER_BUFFER, &digits);
    if vm.rt.is_pet() {
        vm.rt
            .fill_buffer(NUMBER_BUFFER, &[b" ", &digits[..]].concat());
    }
    print_message(vm, NUMBER_BUFFER)
}

/// Writes the accumulator's digits from `offset` bytes into `LOFBUF`.
pub(super) fn format(vm: &mut Vm, offset: u8) -> Result {
    if !vm.rt.fac.is_zero() {
        vm.rt.set_byte(VARIABLE_POINTER, POWERS_OF_TEN_LEN);
    }
    let digits = vm.rt.leaving(float::format)?;
    end_digits(vm, offset, &digits);
    Ok(())
}

/// `FOUTIM`: the integer in the mantissa, from the place value at Y in their table.
fn format_integer(vm: &mut Vm) -> Result {
    let place = usize::from(vm.rt.cpu().y) / size_of::<i32>();
    let layout =
        [DIGITS_BEFORE_POINT, POWER_OF_TEN].map(|at| i32::from(vm.rt.byte(at).cast_signed()));
    let digits = vm
        .rt
        .leaving(|fac, left| float::format_integer(fac.mantissa(), place, layout.into(), left));
    end_digits(vm, vm.rt.byte(DIGIT_INDEX).wrapping_add(1), &digits);
    vm.rts(0)
}

fn end_digits(vm: &mut Vm, offset: u8, digits: &[u8]) {
    vm.rt.fill_buffer(STRING_BUFFER + u16::from(offset), digits);
    vm.rt.load_ay(NUMBER_BUFFER);
    vm.rt.host.load_y(page(NUMBER_BUFFER));
}
