//! LIST, a character at a time. `LOWTR` points at the line, and Y into it.

use super::reading::LINE_NUMBER_TEXT;
use super::{Entry, at};
use crate::basic::address::{
    CHRGET, INDEX, LINE_NUMBER, LINE_POINTER, LIST_INDEX, LIST_QUOTE, PROGRAM_START,
};
use crate::basic::error::{Error, Result};
use crate::basic::lines::Line;
use crate::basic::memory::Memory;
use crate::basic::text::is_end;
use crate::basic::tokens::token;
use crate::basic::vm::Vm;
use crate::basic::{costs, pet_costs, rom};
use crate::cpu::Flag;
use crate::model::Place;
use crate::petscii::{QUOTE, SHIFT};
use crate::program_text::HEADER_LEN;

const AFTER_FIRST_NUMBER: Place = at(0xa6a7);
const AFTER_DASH: Place = at(0xa6b6);
const AFTER_RANGE: Place = at(0xa6b9);
const LIST_LINE: Place = at(0xa6c9);
const BEGIN_LINE: Place = at(0xa6d4);
const PRINT_NUMBER: Place = at(0xa6d7);
const AFTER_NUMBER: Place = at(0xa6ed);
const END_WORD: Place = at(0xa6ef);
const PRINT_PLAINLY: Place = at(0xa6f3);
const AFTER_CHARACTER: Place = at(0xa6f6);
const AFTER_LETTER: Place = at(0xa740);

pub const ENTRIES: &[Entry] = &[
    (at(0xa69c), read_range),
    (AFTER_FIRST_NUMBER, after_first_number),
    (AFTER_DASH, |vm| vm.jsr(LINE_NUMBER_TEXT, AFTER_RANGE)),
    (AFTER_RANGE, after_range),
    (at(0xa6bd), list_range),
    (LIST_LINE, list_line),
    (BEGIN_LINE, |vm| vm.jsr(rom::NEW_LINE, PRINT_NUMBER)),
    (PRINT_NUMBER, print_number),
    // The number in A and X, with the line going on after Y.
    (at(0xa6e8), |vm| {
        vm.rt.set_byte(LIST_INDEX, vm.rt.cpu_ref().y);
        vm.jsr(rom::PRINT_LINE_NUMBER, AFTER_NUMBER)
    }),
    (AFTER_NUMBER, |vm| {
        vm.rt.host.load_a(b' ');
        end_word(vm)
    }),
    (END_WORD, end_word),
    (PRINT_PLAINLY, print_plainly),
    (AFTER_CHARACTER, |vm| {
        if vm.rt.cpu().a == QUOTE {
            vm.rt.set_byte(LIST_QUOTE, !vm.rt.byte(LIST_QUOTE));
        }
        next_character(vm)
    }),
    (at(0xa700), next_character),
    (at(0xa714), |vm| vm.jump(rom::READY_THROUGH_VECTOR)),
    (rom::STOCK_LIST, |vm| {
        let (character, quoted) = (vm.rt.cpu().a, vm.rt.byte(LIST_QUOTE) & SHIFT != 0);
        match vm.rt.flag(Flag::Negative) && character != token::PI && !quoted {
            true => spell_keyword(vm),
            false => print_plainly(vm),
        }
    }),
    (at(0xa724), spell_keyword),
    (AFTER_LETTER, |vm| match vm.rt.cpu().a {
        // The token after the last one spells the zero byte that ends the table.
        0 => Err(Error::Syntax),
        _ => next_letter(vm),
    }),
];

fn read_range(vm: &mut Vm) -> Result {
    let first = vm.rt.read_program(|text| text.current());
    if !(is_end(first) || first.is_ascii_digit() || first == token::MINUS) {
        return vm.rts(costs::SMALL_ROUTINE);
    }
    vm.rt.cpu().a = first;
    vm.rt.cpu().set_flag(Flag::Carry, !first.is_ascii_digit());
    vm.jsr(LINE_NUMBER_TEXT, AFTER_FIRST_NUMBER)
}

fn after_first_number(vm: &mut Vm) -> Result {
    vm.rt
        .find_line(vm.rt.word(PROGRAM_START), vm.rt.word(LINE_NUMBER));
    match vm.rt.read_program(|text| text.reread()) {
        token::MINUS => vm.jsr(CHRGET, AFTER_DASH),
        _ => after_range(vm),
    }
}

fn after_range(vm: &mut Vm) -> Result {
    vm.rts(costs::LIST)?;
    // With text left over, it has returned for the syntax error.
    match vm.rt.read_program(|text| text.at_end()) {
        true => list_range(vm),
        false => Ok(()),
    }
}

/// From the line at `LOWTR` to the number in `LINNUM`, or with 0 there to the end.
fn list_range(vm: &mut Vm) -> Result {
    if vm.rt.word(LINE_NUMBER) == 0 {
        vm.rt.set_word(LINE_NUMBER, u16::MAX);
    }
    list_line(vm)
}

fn current_line(vm: &Vm) -> Option<Line> {
    Line::at(vm.rt.board(), vm.rt.word(LINE_POINTER))
}

fn list_line(vm: &mut Vm) -> Result {
    vm.rt.set_byte(LIST_QUOTE, 1);
    match current_line(vm) {
        Some(_) => vm.jsr(rom::CHECK_STOP_KEY, BEGIN_LINE),
        None => vm.jump(rom::READY_THROUGH_VECTOR),
    }
}

fn print_number(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::LIST_LINE);
    let Some(line) = current_line(vm).filter(|line| line.number <= vm.rt.word(LINE_NUMBER)) else {
        return vm.jump(rom::READY_THROUGH_VECTOR);
    };
    vm.rt.set_byte(LIST_INDEX, HEADER_LEN as u8 - 1);
    [vm.rt.cpu().x, vm.rt.cpu().a] = line.number.to_le_bytes();
    vm.jsr(rom::PRINT_LINE_NUMBER, AFTER_NUMBER)
}

/// Prints a word's last letter, and goes back to the line.
fn end_word(vm: &mut Vm) -> Result {
    vm.rt.cpu().y = vm.rt.byte(LIST_INDEX);
    vm.rt.cpu().a &= !SHIFT;
    print_plainly(vm)
}

fn print_plainly(vm: &mut Vm) -> Result {
    vm.jsr(rom::PRINT_CHARACTER, AFTER_CHARACTER)
}

fn next_character(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::LIST_CHARACTER);
    let line = vm.rt.word(LINE_POINTER);
    let Some(index) = vm.rt.cpu().y.checked_add(1) else {
        return vm.jump(rom::READY_THROUGH_VECTOR);
    };
    vm.rt.cpu().y = index;
    match vm.rt.board().seen_byte(line.wrapping_add(index.into())) {
        0 => {
            vm.rt.set_word(LINE_POINTER, vm.rt.board().seen_word(line));
            vm.jump(LIST_LINE)
        }
        character => {
            vm.rt.host.load_a(character);
            vm.jump(rom::LIST_THROUGH_VECTOR)
        }
    }
}

/// BASIC 4 follows its longer table with `INDEX`.
fn keyword_letter(vm: &Vm, index: u8) -> u8 {
    let table = match vm.rt.is_pet() {
        true => vm.rt.word(INDEX),
        false => vm.rt.at(rom::KEYWORD_TABLE),
    };
    vm.rt.board().seen_byte(table.wrapping_add(index.into()))
}

/// In V2 the index wraps around, so that tokens beyond the last spell the first keywords again.
fn spell_keyword(vm: &mut Vm) -> Result {
    vm.rt.set_byte(LIST_INDEX, vm.rt.cpu_ref().y);
    let (mut index, mut cycles) = (u8::MAX, costs::LIST_KEYWORD);
    if vm.rt.is_pet() {
        vm.rt.set_word(INDEX, vm.rt.at(rom::KEYWORD_TABLE));
    }
    for _ in 0..vm.rt.cpu().a.wrapping_sub(token::END) {
        let ends_word = |&letters: &u8| keyword_letter(vm, index.wrapping_add(letters)) >= SHIFT;
        let letters = (1..=u8::MAX).find(ends_word).ok_or(Error::Syntax)?;
        cycles += costs::LIST_PASS_KEYWORD + u32::from(letters) * costs::LIST_PASS_LETTER;
        if vm.rt.is_pet() {
            let next = vm.rt.word(INDEX).wrapping_add(letters.into());
            vm.rt.set_word(INDEX, next);
            cycles += u32::from(letters) * pet_costs::LIST_PASS_LETTER;
        } else {
            index = index.wrapping_add(letters);
        }
    }
    vm.rt.charge(cycles);
    (vm.rt.cpu().x, vm.rt.cpu().y) = (0, index);
    next_letter(vm)
}

fn next_letter(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::LIST_LETTER);
    let index = vm.rt.cpu().y.wrapping_add(1);
    vm.rt.cpu().y = index;
    vm.rt.host.load_a(keyword_letter(vm, index));
    match vm.rt.cpu().a {
        SHIFT.. => vm.jump(END_WORD),
        _ => vm.jsr(rom::PRINT_CHARACTER, AFTER_LETTER),
    }
}
