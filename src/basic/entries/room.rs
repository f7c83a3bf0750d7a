//! Making room in memory and on the stack, and searching the stack.

use super::{Entry, at};
use crate::basic::address::{
    ARRAYS_END, HEAP_BOTTOM, INDEX, LINE_POINTER, MOVE_DESTINATION_END, MOVE_SOURCE_END, STACK,
    TARGET_POINTER,
};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::page;
use crate::basic::tokens::token;
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::cpu::Flag;

const PAGE_LEN: u16 = 0x100;
/// `FNDFOR` looks past its own return address and its caller's.
const TWO_RETURN_ADDRESSES: u8 = 4;

pub const ENTRIES: &[Entry] = &[
    // BLTU, that with no check, BLTUC and REASON
    (at(0xa3b8), |vm| {
        vm.rt
            .grow_arrays_to(vm.rt.ay().into())
            .and_then(|_| move_block(vm))
    }),
    (at(0xa3bb), |vm| {
        vm.rt.set_word(ARRAYS_END, vm.rt.ay());
        move_block(vm)
    }),
    (at(0xa3bf), move_block),
    (at(0xa408), |vm| {
        let end = vm.rt.make_room(vm.rt.ay().into())?;
        let heap = vm.rt.word(HEAP_BOTTOM);
        match page(end) == page(heap) {
            true => vm.rt.cpu().compare(end as u8, heap as u8),
            false => vm.rt.cpu().compare(page(end), page(heap)),
        };
        vm.rts(costs::SMALL_ROUTINE)
    }),
    // GETSTK, for A pairs of bytes
    (at(0xa3fb), |vm| {
        let cpu = vm.rt.cpu();
        let least = cpu.sum(cpu.a << 1, rom::STACK_RESERVE as u8, cpu.a >> 7 != 0);
        ensure(!cpu.flag(Flag::Carry) && cpu.s >= least, Error::OutOfMemory)?;
        (cpu.a, cpu.x) = (least, cpu.s);
        cpu.compare(cpu.s, least);
        vm.rt.set_byte(INDEX, least);
        vm.rts(2 * costs::SMALL_ROUTINE)
    }),
    (at(0xa38a), find_loop),
];

/// The bytes from `LOWTR` to `HIGHTR`, so that they end at `HIGHDS`. The last byte moves first,
/// and the chips take part, as programs copy the ROMs and the colours this way.
fn move_block(vm: &mut Vm) -> Result {
    let (source_end, end) = (
        vm.rt.word(MOVE_SOURCE_END),
        vm.rt.word(MOVE_DESTINATION_END),
    );
    let length = source_end.wrapping_sub(vm.rt.word(LINE_POINTER));
    let (board, mut byte) = (vm.rt.board_mut(), 0);
    for back in 1..=length {
        byte = board.load_data(source_end.wrapping_sub(back));
        board.poke(end.wrapping_sub(back), byte);
    }
    // Both pointers are left a page below their blocks.
    let below = |end: u16| end.wrapping_sub(length).wrapping_sub(PAGE_LEN);
    vm.rt.set_word(MOVE_SOURCE_END, below(source_end));
    vm.rt.set_word(MOVE_DESTINATION_END, below(end));
    vm.rt.set_byte(INDEX, length as u8);
    let cpu = vm.rt.cpu();
    cpu.sum(end as u8, !(length as u8), true);
    (cpu.a, cpu.y) = (byte, 0);
    vm.rt.host.load_x(0);
    vm.rts(costs::MOVE_BLOCK + u32::from(length) * costs::MOVE_BYTE)
}

/// `FNDFOR`: Z is set if X has reached the loop over `FORPNT`, or with none there the innermost.
fn find_loop(vm: &mut Vm) -> Result {
    let (wanted, from) = (
        vm.rt.word(TARGET_POINTER),
        vm.rt.cpu().s.wrapping_add(TWO_RETURN_ADDRESSES),
    );
    let (frame, found) = vm
        .rt
        .find_frame(from, |variable| page(wanted) == 0 || variable == wanted);
    let top = STACK + 1 + u16::from(frame);
    let (mut last, mut against) = (vm.rt.byte(top), token::FOR);
    if found {
        vm.rt.set_word(TARGET_POINTER, vm.rt.word(top + 1));
        (last, against) = (vm.rt.byte(top + 1), vm.rt.byte(top + 1));
    }
    let cpu = vm.rt.cpu();
    (cpu.a, cpu.x) = (last, frame);
    cpu.compare(last, against);
    vm.rts(costs::MANTISSA)
}
