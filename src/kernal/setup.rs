//! Reset, and the routines that set up chips, memory and vectors.

use super::address::*;
use super::editor::cursor;
use super::interrupt::CIA_INTERRUPT;
use super::io::{KEYBOARD, SCREEN, serial};
use super::keyboard::REPEAT_JIFFIES;
use super::{Host, costs};
use crate::board::Standard;
use crate::cpu::Flag;

const SIGNATURE_LEN: u16 = 5;
const VECTORS_LEN: u16 = 32;
const VIC_REGISTERS: u8 = 47;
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

/// Sets Z if a cartridge has announced itself.
pub fn check_cartridge(host: &mut Host) {
    host.owe(costs::CARTRIDGE_CHECK);
    for offset in (0..SIGNATURE_LEN).rev() {
        let expected = host.peek(CARTRIDGE_TEXT + offset);
        let found = host.peek(CARTRIDGE_SIGNATURE + offset);
        host.system.cpu.a = expected;
        host.system.cpu.x = offset as u8 + 1;
        host.compare(expected, found);
        if expected != found {
            return;
        }
        host.owe(if offset > 0 {
            costs::CARTRIDGE_MATCH
        } else {
            costs::CARTRIDGE_FOUND
        });
    }
    host.load_x(0);
}

pub fn reset(host: &mut Host) {
    host.owe(costs::RESET);
    host.system.cpu.x = u8::MAX;
    reset_stack(host);
}

pub fn reset_stack(host: &mut Host) {
    host.disable_interrupts();
    host.system.cpu.s = host.system.cpu.x;
    reset_arithmetic(host);
}

pub fn reset_arithmetic(host: &mut Host) {
    host.system.cpu.set_flag(Flag::Decimal, false);
    start_cartridge(host);
}

/// Without one, the reset goes on, and X is left for the VIC's second control register.
pub fn start_cartridge(host: &mut Host) {
    host.owe(costs::START_CARTRIDGE);
    host.serial = Default::default();
    check_cartridge(host);
    if host.zero() {
        host.owe(costs::ENTER_CARTRIDGE);
        host.jump(host.peek_word(CARTRIDGE_START));
    } else {
        host.jump(RESET_CHIPS);
    }
}

/// IOINIT
pub fn init_chips(host: &mut Host) {
    host.owe(costs::INIT_CHIPS);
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
    serial::pull_line(host, serial::CLOCK_LINE);
}

/// RAMTAS. It finds the top of RAM without the original's two seconds of testing.
pub fn init_memory(host: &mut Host) {
    host.owe(costs::INIT_MEMORY);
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

/// RESTOR
pub fn restore_vectors(host: &mut Host) {
    host.owe(costs::RESTORE_VECTORS);
    host.load_xy(host.at(STOCK_KERNAL_VECTORS));
    host.set_carry(false);
    copy_vectors(host);
}

/// VECTOR: with carry set, copies the vectors to the table at X and Y; otherwise from it. Both
/// are written either way, which is why RESTOR spoils 32 bytes of a bitmap under the ROM.
pub fn copy_vectors(host: &mut Host) {
    let reading = host.system.cpu.flag(Flag::Carry);
    host.owe(costs::COPY_VECTORS + u32::from(!reading) * costs::COPY_VECTORS_IN);
    let table = host.xy();
    host.set_word(LOAD_POINTER, table);
    for offset in (0..VECTORS_LEN).rev() {
        let (entry, vector) = (
            table.wrapping_add(offset),
            host.at(INTERRUPT_VECTOR + offset),
        );
        let byte = host.peek(if reading { vector } else { entry });
        host.poke(entry, byte);
        host.poke(vector, byte);
        host.system.cpu.a = byte;
    }
    host.load_y(u8::MAX);
}

/// Makes keyboard and screen the channels, and resets the VIC.
pub fn init_devices(host: &mut Host) {
    host.owe(costs::INIT_DEVICES);
    host.set_byte(OUTPUT_DEVICE, SCREEN);
    host.set_byte(INPUT_DEVICE, KEYBOARD);
    init_vic(host);
}

pub fn init_vic(host: &mut Host) {
    host.owe(costs::INIT_VIC);
    init_vic_registers(host, VIC_REGISTERS);
}

/// Resets the first `count` registers. A count of 0 stands for 256.
pub fn init_vic_registers(host: &mut Host, count: u8) {
    host.owe(costs::INIT_VIC_REGISTERS);
    for number in (0..=count.wrapping_sub(1)).rev() {
        host.owe(costs::INIT_VIC_REGISTER);
        let index = number.wrapping_add(1);
        let value = host.read_indexed(VIC_DEFAULTS - 1, index);
        host.poke(VIC - 1 + u16::from(index), value);
    }
    host.load_a(host.peek(VIC_DEFAULTS));
    host.load_x(0);
}

pub fn init_editor(host: &mut Host) {
    host.owe(costs::CALL);
    init_devices(host);
    init_editor_variables(host);
}

pub fn init_editor_variables(host: &mut Host) {
    host.owe(costs::INIT_EDITOR);
    host.set_word(KEY_DECODE_VECTOR, host.at(STOCK_KEY_DECODE));
    for (variable, value) in [
        (host.at(CASE_LOCK), 0),
        (host.at(CURSOR_LIT), 0),
        (host.setting(KEY_BUFFER_LIMIT), 10),
        (host.setting(REPEAT_DELAY), 10),
    ] {
        host.set_byte(variable, value);
    }
    host.system.cpu.a = host.peek(TEXT_COLOUR_DEFAULT);
    clear_in_colour(host);
}

/// The end of [`init_editor`], with the text colour in A.
pub fn clear_in_colour(host: &mut Host) {
    host.owe(costs::CLEAR_IN_COLOUR);
    host.set_byte(TEXT_COLOUR, host.system.cpu.a);
    host.set_byte(host.setting(REPEAT_COUNTDOWN), REPEAT_JIFFIES);
    clear_with_cursor_off(host);
}

pub fn clear_with_cursor_off(host: &mut Host) {
    host.set_byte(BLINK_COUNTDOWN, 12);
    host.set_byte(CURSOR_OFF, 12);
    cursor::clear_screen(host);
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

/// MEMTOP and MEMBOT: with carry set, reads `limit` into X and Y; otherwise sets it.
pub fn memory_limit(host: &mut Host, limit: Place) {
    host.owe(costs::MEMORY_LIMIT);
    if host.system.cpu.flag(Flag::Carry) {
        read_memory_limit(host, limit);
    } else {
        host.owe(costs::MEMORY_LIMIT_SETTING);
        set_memory_limit(host, limit);
    }
}

pub fn read_memory_limit(host: &mut Host, limit: Place) {
    host.owe(costs::READ_MEMORY_LIMIT);
    host.load_xy(host.word(limit));
    set_memory_limit(host, limit);
}

pub fn set_memory_limit(host: &mut Host, limit: Place) {
    host.owe(costs::SET_MEMORY_LIMIT);
    host.set_word(limit, host.xy());
}
