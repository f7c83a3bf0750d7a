//! Printing texts and numbers, and INPUT's prompts and complaints.

use super::Entry;
use crate::basic::address::{
    CHANNEL, CONTINUE_POINTER, CURRENT_LINE, INDEX, NUMBER_BUFFER, STRING_BUFFER, TEXT_POINTER,
    VARIABLE_POINTER,
};
use crate::basic::error::Result;
use crate::basic::runtime::{Descriptor, POWERS_OF_TEN_LEN, Pending};
use crate::basic::vm::Vm;
use crate::basic::{costs, float, rom};
use crate::petscii::{QUOTE, control};

const LINE_FEED: u8 = 10;

const AFTER_RETURN: u16 = 0xaadc;
const AFTER_NEW_LINE: u16 = 0xaae5;
const AFTER_QUESTION_MARK: u16 = 0xac00;
const PRINT_CURRENT_LINE: u16 = 0xbdc9;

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
    (0xab21, print_string),
    (0xab24, |vm| print_from_index(vm, vm.rt.cpu_ref().a)),
    (0xab25, |vm| print_from_index(vm, vm.rt.cpu_ref().x)),
    (rom::PRINT_GAP, |vm| print(vm, vm.rt.gap())),
    (0xab3f, |vm| print(vm, b' ')),
    (0xab42, |vm| print(vm, control::RIGHT)),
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
    (0xbdd1, |vm| {
        print_unsigned(vm, (vm.rt.fac.mantissa() >> u16::BITS) as u16)
    }),
    // The accumulator, formatted as by FOUTC and printed.
    (0xbdd7, |vm| {
        format(vm, vm.rt.cpu_ref().y)?;
        print_message(vm, NUMBER_BUFFER)
    }),
    (0xbdda, |vm| print_message(vm, vm.rt.ay())),
    // FOUT and FOUTC
    (0xbddd, |vm| format(vm, 1).and_then(|()| vm.rts(0))),
    (0xbddf, |vm| {
        format(vm, vm.rt.cpu_ref().y).and_then(|()| vm.rts(0))
    }),
    // What PRINT does with a number.
    (0xaabc, |vm| {
        format(vm, 1)?;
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
    (rom::SAY_REDO, |vm| {
        vm.rt.set_word(TEXT_POINTER, vm.rt.word(CONTINUE_POINTER));
        print_message(vm, rom::REDO_TEXT)
    }),
    (rom::SAY_EXTRA_IGNORED, |vm| {
        print_message(vm, rom::EXTRA_IGNORED_TEXT)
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
fn prompt(vm: &mut Vm, after: u16, without: u16) -> Result {
    match vm.rt.byte(CHANNEL) {
        0 => vm.jsr(rom::PRINT_QUESTION_MARK, after),
        _ => vm.jump(without),
    }
}

fn print_message(vm: &mut Vm, text: u16) -> Result {
    vm.rt.charge(costs::PRINT_MESSAGE);
    vm.rt.literal_until(text, [QUOTE; 2])?;
    print_string(vm)
}

fn print_string(vm: &mut Vm) -> Result {
    let pending = vm.rt.print_string();
    finish_printing(vm, pending)
}

fn print_from_index(vm: &mut Vm, length: u8) -> Result {
    let pending = vm.rt.print_text(Descriptor {
        length,
        start: vm.rt.word(INDEX),
    });
    finish_printing(vm, pending)
}

fn finish_printing(vm: &mut Vm, pending: Pending) -> Result {
    let Some(routine) = pending else {
        vm.rt.host.load_x(0);
        return vm.rts(0);
    };
    vm.jump(routine)
}

fn print_unsigned(vm: &mut Vm, number: u16) -> Result {
    vm.rt.charge(costs::PRINT_LINE_NUMBER);
    let digits = float::format_line_number(number, &mut vm.rt.cycles);
    vm.rt.set_byte(VARIABLE_POINTER, POWERS_OF_TEN_LEN);
    vm.rt.fill_buffer(NUMBER_BUFFER, &digits);
    print_message(vm, NUMBER_BUFFER)
}

/// Writes the accumulator's digits from `offset` bytes into `LOFBUF`.
fn format(vm: &mut Vm, offset: u8) -> Result {
    let digits = vm.rt.format()?;
    vm.rt
        .fill_buffer(STRING_BUFFER + u16::from(offset), &digits);
    vm.rt.load_ay(NUMBER_BUFFER);
    Ok(())
}
