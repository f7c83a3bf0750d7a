//! Setting up the C64's chips and memory.

use crate::board::Standard;
use crate::kernal::address::*;
use crate::kernal::io::lines::{Line, pull_line};
use crate::kernal::{Host, costs};

const SCREEN_START: u16 = 0x0400;
/// The RAM test's first pattern, which stays behind under the ROM that ends the test.
const TEST_PATTERN: u8 = 0x55;

const CIA_TIMER_A: u8 = 0x01;
const CIA_ONE_SHOT: u8 = 0x08;
const CIA_LOAD_AND_START: u8 = 0x11;
const CIA_50_HZ_CLOCK: u8 = 0x80;
/// Timer latches for 60 interrupts a second.
const PAL_JIFFY: u16 = 0x4025;
const NTSC_JIFFY: u16 = 0x4295;

pub fn init_chips(host: &mut Host) {
    for (register, value) in [
        (CIA1_INTERRUPTS, !CIA_INTERRUPT),
        (CIA2_INTERRUPTS, !CIA_INTERRUPT),
        (KEYBOARD_COLUMNS.c64(), 0x7F),
        (CIA1_CONTROL_A, CIA_ONE_SHOT),
        (CIA2_CONTROL_A, CIA_ONE_SHOT),
        (CIA1_CONTROL_B, CIA_ONE_SHOT),
        (CIA2_CONTROL_B, CIA_ONE_SHOT),
        (CIA1_DIRECTION_B, 0x00),
        (CIA2_DIRECTION_B, 0x00),
        (SID_VOLUME, 0),
        (CIA1_DIRECTION_A, 0xFF),
        (SERIAL_PORT, 0x07),
        (CIA2_DIRECTION_A, 0x3F),
        (PORT, host.peek(PORT_DEFAULT)),
        (PORT_DIRECTION, 0x2F),
    ] {
        host.poke(register, value);
    }
    host.system.cpu.x = u8::MAX;
    set_jiffy_timer(host);
}

pub fn set_jiffy_timer(host: &mut Host) {
    let is_pal = host.byte(IS_PAL) != 0;
    let [low, high] = if is_pal { PAL_JIFFY } else { NTSC_JIFFY }.to_le_bytes();
    host.owe(costs::SET_JIFFY_TIMER + u32::from(is_pal) * costs::SET_JIFFY_TIMER_PAL);
    host.poke(CIA1_TIMER_A_LOW, low);
    finish_jiffy_timer(host, high);
}

pub fn finish_jiffy_timer(host: &mut Host, high: u8) {
    host.owe(costs::FINISH_JIFFY_TIMER);
    host.poke(CIA1_TIMER_A_HIGH, high);
    start_jiffy_timer(host);
}

pub fn start_jiffy_timer(host: &mut Host) {
    host.owe(costs::START_JIFFY_TIMER);
    host.poke(CIA1_INTERRUPTS, CIA_INTERRUPT | CIA_TIMER_A);
    host.modify(CIA1_CONTROL_A, |control| {
        control & CIA_50_HZ_CLOCK | CIA_LOAD_AND_START
    });
    pull_line(host, Line::Clock);
}

pub fn init_memory(host: &mut Host) {
    let board = &mut host.system.board;
    board.fill(0x0002, 0x100, 0);
    board.fill(0x0200, 0x200, 0);
    let mut pages = (SCREEN_START..=u16::MAX).step_by(0x100);
    let top = pages.find(|&page| !board.is_ram(page)).unwrap_or(0);
    board.store(top, TEST_PATTERN);
    host.set_word(TAPE_BUFFER_POINTER, host.at(TAPE_BUFFER));
    host.set_word(START_POINTER, top);
    note_memory_top(host, top.to_le_bytes()[0]);
}

/// The end of RAMTAS. The page that failed the test is in [`START_POINTER`]'s high byte.
pub fn note_memory_top(host: &mut Host, low: u8) {
    host.owe(costs::NOTE_MEMORY_TOP);
    host.load_xy(u16::from_le_bytes([low, host.byte(START_POINTER + 1)]));
    host.jump(SET_MEMORY_PAGES);
}

/// The end of CINT. The original waits for the raster to see how many lines a frame has.
pub fn detect_standard(host: &mut Host) {
    if host.peek(VIC_RASTER) != 0 {
        return host.owe(costs::RASTER_POLL);
    }
    let is_pal = host.system.board.standard() == Standard::Pal;
    host.set_byte(IS_PAL, is_pal.into());
    set_jiffy_timer(host);
    host.rts();
}
