//! Tokenizing the typed line, by the keyword table in memory, which a copy of the ROM may change.

use super::{Entry, at};
use crate::basic::address::{
    END_CHARACTER, INPUT_BUFFER, LINE_SIZE, NEW_LINE_HEADER, TEXT_POINTER,
};
use crate::basic::error::Result;
use crate::basic::memory::Memory;
use crate::basic::text::REACH;
use crate::basic::tokens::{crunch_by, token};
use crate::basic::vm::Vm;
use crate::basic::{costs, pet_costs, rom};
use crate::petscii::SHIFT;
use crate::program_text::HEADER_LEN;

pub const ENTRIES: &[Entry] = &[
    (rom::STOCK_CRUNCH, crunch_line),
    // CRDONE, where extensions end their own: A is the link's high byte, and Y the line's size.
    (at(0xa609), |vm| {
        let (link, cpu) = (NEW_LINE_HEADER + 1, vm.rt.cpu_ref());
        let (address, byte) = (link + u16::from(cpu.y), cpu.a);
        vm.rt.board_mut().store(address, byte);
        rewind(vm, 2 * costs::SMALL_ROUTINE)
    }),
];

/// From the text pointer to the start of the buffer. Y is left at the size of the stored line.
fn crunch_line(vm: &mut Vm) -> Result {
    let board = vm.rt.board();
    let start = vm.rt.byte(TEXT_POINTER);
    let typed = board.view(INPUT_BUFFER + u16::from(start), REACH - usize::from(start));
    // BASIC 4 follows its longer table with a pointer.
    let reach = if vm.rt.is_pet() { 2 * REACH } else { REACH };
    let table = board.view(board.at(rom::KEYWORD_TABLE), reach);
    let (mut stored, mut passed) = (Vec::new(), Passed::default());
    crunch_by(&typed, &mut stored, |rest| {
        search(&table, rest, &mut passed)
    });
    stored.push(0);
    let length = stored.len() as u16;
    vm.rt.board_mut().store_slice(INPUT_BUFFER, &stored);
    // A link of zero follows a direct statement, so that it ends as a program does.
    vm.rt.board_mut().store(INPUT_BUFFER + length + 1, 0);
    // Even the closing zero is looked for among the keywords.
    vm.rt
        .set_byte(LINE_SIZE, rom::keywords(vm.rt.family()).count() as u8);
    // `SYS 4` counts on this zero, a BRK, to reach a PET's monitor.
    vm.rt.set_byte(END_CHARACTER, 0);
    vm.rt.cpu().y = (length + HEADER_LEN) as u8;
    let Passed { keywords, letters } = passed;
    vm.rt
        .charge(costs::CRUNCH + u32::from(length) * costs::CRUNCH_CHARACTER);
    vm.rt
        .charge(keywords * costs::CRUNCH_KEYWORD + letters * costs::CRUNCH_LETTER);
    if vm.rt.is_pet() {
        vm.rt
            .charge(keywords * pet_costs::CRUNCH_KEYWORD + letters * pet_costs::CRUNCH_LETTER);
    }
    rewind(vm, 0)
}

fn rewind(vm: &mut Vm, cycles: u32) -> Result {
    vm.rt.set_word(TEXT_POINTER, INPUT_BUFFER - 1);
    vm.rt.host.load_a(u8::MAX);
    vm.rts(cycles)
}

/// How much of the table the searches have gone past.
#[derive(Default)]
struct Passed {
    keywords: u32,
    letters: u32,
}

/// The token for the keyword of `table` that `typed` starts with, and its length.
fn search(table: &[u8], typed: &[u8], passed: &mut Passed) -> Option<(u8, usize)> {
    if matches!(*typed.first()?, b' ' | b'0'..=b';' | token::PI) {
        return None;
    }
    let mut rest = table;
    for token in token::END..=u8::MAX {
        let alike = typed
            .iter()
            .zip(rest)
            .take_while(|(typed, stored)| typed == stored)
            .count();
        rest = &rest[alike..];
        if typed.get(alike).unwrap_or(&0) ^ rest.first()? == SHIFT {
            return Some((token, typed.len().min(alike + 1)));
        }
        let letters = rest.iter().position(|letter| letter & SHIFT != 0)? + 1;
        passed.keywords += 1;
        passed.letters += letters as u32;
        rest = Some(&rest[letters..]).filter(|rest| rest.first().is_some_and(|&next| next != 0))?;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::tokens::{KEYWORDS, match_keyword};
    use crate::model::Family;

    #[test]
    fn the_table_in_memory_gives_the_tokens_that_listings_get() {
        let table = rom::keyword_table(Family::C64);
        for (first, second) in KEYWORDS.into_iter().zip(KEYWORDS.into_iter().skip(1)) {
            for shifted in 1..=first.len() {
                let mut typed = [first, second].concat().into_bytes();
                typed[shifted] |= SHIFT;
                assert_eq!(
                    search(&table, &typed, &mut Passed::default()),
                    match_keyword(&typed),
                    "{typed:?}"
                );
            }
        }
    }
}
