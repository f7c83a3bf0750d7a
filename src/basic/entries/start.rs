//! The cold and the warm start.

use super::Entry;
use crate::basic::address::{
    CHANNEL, CHRGET, DESCRIPTOR_SIZE, ERROR_VECTOR, FAC_FILL, FROM_INTEGER_VECTOR, FUNCTION_JUMP,
    HEAP_BOTTOM, LAST_TEMPORARY, MEMORY_END, NEW_LINE_HEADER, NEXT_TEMPORARY, PROGRAM_START,
    RANDOM_SEED, SYS_REGISTERS, TEMPORARIES, TO_INTEGER_VECTOR, USR_JUMP,
};
use crate::basic::error::Result;
use crate::basic::float::Packed;
use crate::basic::memory::Memory;
use crate::basic::runtime::Descriptor;
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::kernal::address::{CLRCHN, MEMORY_BOTTOM, MEMORY_TOP};

const JMP: u8 = 0x4c;
/// The stack pointer at the first prompt, below the link and number of a new line.
const FIRST_STACK: u8 = 0xfb;

const WARM_START_RESETS: u16 = 0xe37e;
/// A CLI, before READY.
const WARM_START_ENDS: u16 = 0xe385;
const COLD_START_FILLS_RAM: u16 = 0xe397;
const COLD_START_GREETS: u16 = 0xe39a;
const COLD_START_ENDS: u16 = 0xe39d;
/// `INITCZ`
const FILL_RAM: u16 = 0xe3bf;
/// `INITMS`
const GREET: u16 = 0xe422;
const AFTER_BANNER: u16 = 0xe430;
const AFTER_FREE_BYTES: u16 = 0xe43d;
/// `INITV`
const FILL_VECTORS: u16 = 0xe453;

pub const ENTRIES: &[Entry] = &[
    (0xe37b, |vm| vm.jsr(CLRCHN.c64(), WARM_START_RESETS)),
    (WARM_START_RESETS, |vm| {
        vm.rt.set_byte(CHANNEL, 0);
        vm.jsr(rom::RESET_STACK, WARM_START_ENDS)
    }),
    (0xe394, |vm| vm.jsr(FILL_VECTORS, COLD_START_FILLS_RAM)),
    (COLD_START_FILLS_RAM, |vm| {
        vm.jsr(FILL_RAM, COLD_START_GREETS)
    }),
    (COLD_START_GREETS, |vm| vm.jsr(GREET, COLD_START_ENDS)),
    (COLD_START_ENDS, |vm| {
        vm.rt.cpu().s = FIRST_STACK;
        vm.jump(rom::READY_THROUGH_VECTOR)
    }),
    (FILL_RAM, fill_ram),
    (GREET, greet),
    (0xe429, greet),
    // The same with a program's own banner.
    (0xe42d, |vm| vm.jsr(rom::PRINT_MESSAGE, AFTER_BANNER)),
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
        let length = SYS_REGISTERS - ERROR_VECTOR;
        vm.rt
            .board_mut()
            .copy(rom::STOCK_VECTORS, length, ERROR_VECTOR);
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
    let board = vm.rt.board_mut();
    let chrget_and_seed = RANDOM_SEED + size_of::<Packed>() as u16 - CHRGET;
    board.copy(rom::CHRGET_IMAGE, chrget_and_seed, CHRGET);
    let (bottom, top) = (
        board.word(MEMORY_BOTTOM.c64()),
        board.word(MEMORY_TOP.c64()),
    );
    let bytes = [
        (FUNCTION_JUMP, JMP),
        (USR_JUMP, JMP),
        (DESCRIPTOR_SIZE, Descriptor::SIZE),
        (NEXT_TEMPORARY, TEMPORARIES as u8),
        (LAST_TEMPORARY + 1, 0),
        (FAC_FILL, 0),
        (CHANNEL, 0),
        // Any link but zero keeps a new line in the chain until the links are mended.
        (NEW_LINE_HEADER, 1),
        (NEW_LINE_HEADER + 1, 1),
        // A program follows the zero byte that would end a line before it.
        (bottom, 0),
    ];
    let words = [
        (USR_JUMP + 1, rom::ILLEGAL_QUANTITY),
        (TO_INTEGER_VECTOR, rom::FAC_TO_WORD),
        (FROM_INTEGER_VECTOR, rom::WORD_TO_FAC),
        (PROGRAM_START, bottom.wrapping_add(1)),
        (MEMORY_END, top),
        (HEAP_BOTTOM, top),
    ];
    bytes
        .into_iter()
        .for_each(|(address, value)| board.store(address, value));
    words
        .into_iter()
        .for_each(|(address, value)| board.set_word(address, value));
    vm.rts(u32::from(chrget_and_seed) * costs::MOVE_BYTE)
}
