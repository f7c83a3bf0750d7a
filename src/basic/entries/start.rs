//! The cold and the warm start.

use super::{Entry, at};
use crate::basic::address::{
    CHANNEL, CHRGET, DESCRIPTOR_SIZE, ERROR_VECTOR, FAC_FILL, FROM_INTEGER_VECTOR, FUNCTION_JUMP,
    HEAP_BOTTOM, LAST_TEMPORARY, MEMORY_END, NEW_LINE_HEADER, NEXT_TEMPORARY, PROGRAM_START,
    RANDOM_SEED, SYS_REGISTERS, TEMPORARIES, TO_INTEGER_VECTOR, USR_JUMP,
};
use crate::basic::error::Result;
use crate::basic::float::Packed;
use crate::basic::memory::Memory;
use crate::basic::runtime::{Descriptor, EMPTY_STACK};
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::board::Board;
use crate::kernal::address::{CLRCHN, MEMORY_BOTTOM, MEMORY_TOP};
use crate::model::Place;

/// What the PET's test leaves in its memory.
const TESTED_RAM: u8 = 0xaa;
/// The stack pointer at the first prompt, below the link and number of a new line.
const FIRST_STACK: u8 = 0xfb;

const WARM_START_RESETS: Place = at(0xe37e);
/// A CLI, before READY.
const WARM_START_ENDS: Place = at(0xe385);
const COLD_START_FILLS_RAM: Place = at(0xe397);
const COLD_START_GREETS: Place = at(0xe39a);
const COLD_START_ENDS: Place = at(0xe39d);
/// `INITCZ`
const FILL_RAM: Place = at(0xe3bf);
/// `INITMS`
const GREET: Place = at(0xe422);
const AFTER_BANNER: Place = at(0xe430);
const AFTER_FREE_BYTES: Place = at(0xe43d);
/// `INITV`
const FILL_VECTORS: Place = at(0xe453);

pub const ENTRIES: &[Entry] = &[
    (at(0xe37b), |vm| vm.jsr(CLRCHN, WARM_START_RESETS)),
    (WARM_START_RESETS, |vm| {
        vm.rt.set_byte(CHANNEL, 0);
        vm.jsr(rom::RESET_STACK, WARM_START_ENDS)
    }),
    (at(0xe394), |vm| vm.jsr(FILL_VECTORS, COLD_START_FILLS_RAM)),
    (COLD_START_FILLS_RAM, |vm| {
        vm.jsr(FILL_RAM, COLD_START_GREETS)
    }),
    (COLD_START_GREETS, |vm| vm.jsr(GREET, COLD_START_ENDS)),
    (COLD_START_ENDS, |vm| {
        vm.rt.cpu().s = if vm.rt.is_pet() {
            EMPTY_STACK
        } else {
            FIRST_STACK
        };
        vm.jump(rom::READY_THROUGH_VECTOR)
    }),
    (FILL_RAM, fill_ram),
    (GREET, greet),
    (at(0xe429), greet),
    // The same with a program's own banner.
    (at(0xe42d), |vm| vm.jsr(rom::PRINT_MESSAGE, AFTER_BANNER)),
    (AFTER_BANNER, |vm| {
        let free = vm
            .rt
            .word(MEMORY_END)
            .wrapping_sub(vm.rt.word(PROGRAM_START));
        [vm.rt.cpu().x, vm.rt.cpu().a] = free.to_le_bytes();
        vm.jsr(rom::PRINT_LINE_NUMBER, AFTER_FREE_BYTES)
    }),
    (AFTER_FREE_BYTES, |vm| {
        vm.rt.load_ay(rom::BYTES_FREE_TEXT);
        vm.jsr(rom::PRINT_MESSAGE, rom::NEW)
    }),
    (FILL_VECTORS, |vm| {
        let length = SYS_REGISTERS.c64() - ERROR_VECTOR.c64();
        let (table, vectors) = (vm.rt.at(rom::STOCK_VECTORS), vm.rt.at(ERROR_VECTOR));
        vm.rt.board_mut().copy(table, length, vectors);
        vm.rt.cpu().a = vm.rt.byte(ERROR_VECTOR);
        vm.rt.host.load_x(u8::MAX);
        vm.rts(u32::from(length) * costs::MOVE_BYTE)
    }),
];

fn greet(vm: &mut Vm) -> Result {
    vm.rt.load_ay(rom::BANNER_TEXT);
    vm.jsr(rom::PRINT_MESSAGE, AFTER_BANNER)
}

fn fill_ram(vm: &mut Vm) -> Result {
    let is_pet = vm.rt.is_pet();
    let board = vm.rt.board_mut();
    // The PET leaves out the seed's last byte.
    let seed_len = size_of::<Packed>() as u16 - u16::from(is_pet);
    let chrget_and_seed = RANDOM_SEED.c64() - CHRGET.c64() + seed_len;
    board.copy(
        board.at(rom::CHRGET_IMAGE),
        chrget_and_seed,
        board.at(CHRGET),
    );
    let (bottom, top) = match is_pet {
        true => test_memory(board),
        false => (board.word(MEMORY_BOTTOM), board.word(MEMORY_TOP)),
    };
    let bytes = [
        (FUNCTION_JUMP, rom::JMP),
        (USR_JUMP, rom::JMP),
        (DESCRIPTOR_SIZE, Descriptor::SIZE),
        (NEXT_TEMPORARY, board.at(TEMPORARIES) as u8),
        (LAST_TEMPORARY + 1, 0),
        (FAC_FILL, 0),
        (CHANNEL, 0),
    ];
    let words = [
        (USR_JUMP + 1, board.at(rom::ILLEGAL_QUANTITY)),
        (TO_INTEGER_VECTOR, board.at(rom::FAC_TO_WORD)),
        (FROM_INTEGER_VECTOR, board.at(rom::WORD_TO_FAC)),
        (PROGRAM_START, bottom.wrapping_add(1)),
        (MEMORY_END, top),
        (HEAP_BOTTOM, top),
    ];
    for (variable, value) in bytes {
        board.store(board.at(variable), value);
    }
    // Any link but zero keeps a new line in the chain until the links are mended.
    board.store_slice(NEW_LINE_HEADER, &[1, 1]);
    // A program follows the zero byte that would end a line before it.
    board.store(bottom, 0);
    for (variable, value) in words {
        board.set_word(variable, value);
    }
    vm.rts(u32::from(chrget_and_seed) * costs::MOVE_BYTE)
}

/// The PET's BASIC finds the memory by itself. This takes none of the original's time.
fn test_memory(board: &mut Board) -> (u16, u16) {
    let (start, end) = (board.model().program_start(), board.model().memory_end());
    board.fill(start, (end - start).into(), TESTED_RAM);
    (start - 1, end)
}
