//! Setting up the VIC-20's chips and memory. Where the screen goes depends on how much there is.

use crate::board::Standard;
use crate::kernal::address::vic20::{SERIAL_PORT, *};
use crate::kernal::address::*;
use crate::kernal::io::lines::{Line, pull_line};
use crate::kernal::{Host, costs, keyboard};

pub const VIC_REGISTERS: u8 = 16;

/// Written to a VIA's interrupt register: it switches the other bits' sources on, and not off.
const ENABLE: u8 = 0x80;
const RESTORE_KEY: u8 = 0x02;
const TIMER_1: u8 = 0x40;
const TIMER_1_RUNS_FREELY: u8 = 0x40;
/// Timer latches for 60 interrupts a second.
const PAL_JIFFY: u16 = 0x4826;
const NTSC_JIFFY: u16 = 0x4289;

const PAGE_LEN: usize = 0x100;
const FIRST_FREE_PAGE: u8 = 0x04;
/// The VIC sees only the machine's own RAM, which ends here.
const OWN_RAM_END: u8 = 0x20;
/// With no more, the screen is its last two pages. Otherwise it is the first two, so that BASIC's is in one piece.
const HIGH_SCREEN: u8 = 0x1E;
const LOW_SCREEN: u8 = 0x10;
const SCREEN_PAGES: u8 = 2;

pub fn init_chips(host: &mut Host) {
    for (register, value) in [
        (VIA1_INTERRUPTS, !ENABLE),
        (VIA2_INTERRUPTS, !ENABLE),
        (VIA2_AUXILIARY, TIMER_1_RUNS_FREELY),
        (VIA1_AUXILIARY, TIMER_1_RUNS_FREELY),
        (VIA1_CONTROL, 0xFE),
        (VIA2_CONTROL, 0xDE),
        (VIA1_DIRECTION_B, 0x00),
        (VIA2_DIRECTION_B, 0xFF),
        (VIA2_DIRECTION_A, 0x00),
        (VIA1_DIRECTION_A, 0x80),
        (SERIAL_PORT, 0x00),
        (VIA1_INTERRUPTS, ENABLE | RESTORE_KEY),
    ] {
        host.poke(register, value);
    }
    pull_line(host, Line::Clock);
    host.system.cpu.x = 0;
    set_jiffy_timer(host);
}

pub fn set_jiffy_timer(host: &mut Host) {
    let [low, high] = match host.system.board.standard() {
        Standard::Pal => PAL_JIFFY,
        _ => NTSC_JIFFY,
    }
    .to_le_bytes();
    host.owe(costs::START_VIA_TIMER);
    host.poke(VIA2_INTERRUPTS, ENABLE | TIMER_1);
    host.poke(VIA2_TIMER_1, low);
    host.poke(VIA2_TIMER_1 + 1, high);
    host.load_a(high);
}

/// After the tape has had VIA 2.
pub fn take_back_via(host: &mut Host) {
    host.poke(VIA2_INTERRUPTS, !ENABLE);
    host.poke(KEYBOARD_COLUMNS, keyboard::stop_column(host));
    host.poke(VIA2_AUXILIARY, TIMER_1_RUNS_FREELY);
}

pub fn init_memory(host: &mut Host) {
    let board = &mut host.system.board;
    board.fill(0x0000, PAGE_LEN, 0);
    board.fill(0x0200, 2 * PAGE_LEN, 0);
    let is_ram = |&page: &u8| board.is_ram(u16::from(page) << 8);
    let mut pages = FIRST_FREE_PAGE..=u8::MAX;
    let first = pages.find(is_ram).unwrap_or(LOW_SCREEN);
    let end = pages.find(|page| !is_ram(page)).unwrap_or(OWN_RAM_END);
    let (bottom, screen, top) = match end {
        ..=OWN_RAM_END => (first, HIGH_SCREEN, HIGH_SCREEN),
        _ => (LOW_SCREEN + SCREEN_PAGES, LOW_SCREEN, end),
    };
    host.set_word(TAPE_BUFFER_POINTER, host.at(TAPE_BUFFER));
    for (variable, page) in [
        (KEPT_REGISTER, first),
        (START_POINTER + 1, end),
        (MEMORY_BOTTOM + 1, bottom),
        (MEMORY_TOP + 1, top),
        (SCREEN_PAGE, screen),
    ] {
        host.set_byte(variable, page);
    }
    host.load_xy(host.word(MEMORY_TOP));
    host.rts();
}

/// Sets carry if there is RAM where [`START_POINTER`] and Y point.
pub fn test_ram(host: &mut Host) {
    let address = host.indexed(START_POINTER, host.system.cpu.y);
    host.owe(costs::TEST_RAM);
    host.load_x(host.peek(address));
    host.load_a(host.system.cpu.x);
    host.set_carry(host.system.board.is_ram(address));
}

/// Shows the editor's screen, and sets the editor up.
pub fn place_screen(host: &mut Host) {
    /// In the VIC's own addresses, this bit chooses the machine's RAM. In another register it is bit 9.
    const HIGH_BIT: u8 = 0x80;
    let page = host.byte(SCREEN_PAGE);
    host.owe(costs::PLACE_SCREEN);
    host.poke(VIC_MEMORY, (page & !SCREEN_PAGES) << 2 | HIGH_BIT);
    if page & SCREEN_PAGES != 0 {
        host.owe(costs::PLACE_SCREEN_HIGH);
        host.modify(VIC_COLUMNS, |columns| columns | HIGH_BIT);
    }
    super::init_editor_variables(host);
}
