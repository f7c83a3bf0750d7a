//! The stock 60 Hz interrupt.

use super::address::*;
use super::editor::cursor::{blink, flip};
use super::io::datasette::{TAPE_MOTOR_OFF, TAPE_SENSE};
use super::{Host, clock, costs, keyboard};
use crate::cpu::IRQ_VECTOR;

/// In the status on the stack.
const BREAK_FLAG: u8 = 0x10;
const UNUSED_FLAG: u8 = 0x20;
/// In a CIA's interrupt register: read, that it has asked for one; written, enable the other bits.
pub const CIA_INTERRUPT: u8 = 0x80;

/// Whether an IRQ would run nothing but the KERNAL's own code, with nobody watching.
#[inline]
pub fn is_stock(host: &Host) -> bool {
    host.word(INTERRUPT_VECTOR) == host.at(STOCK_INTERRUPT)
        && host.word(KEY_DECODE_VECTOR) == host.at(STOCK_KEY_DECODE)
        && !host.system.board.is_ram(IRQ_VECTOR)
        && !host.system.has_breakpoint(host.at(STOCK_INTERRUPT))
}

/// Whether a stock interrupt changes nothing but the clock when it is repeated.
#[inline]
pub fn is_quiet(host: &Host) -> bool {
    host.byte(CURSOR_OFF) != 0
        && host.byte(STOP_KEY_ROW) == keyboard::NO_ROW_LOW
        && is_stock(host)
        && keyboard::is_idle(host)
}

/// Does the work of `jiffies` stock interrupts, and owes each up to its acknowledgement. More
/// than one must be quiet, and end before midnight.
pub fn serve(host: &mut Host, jiffies: u32) {
    let cpu = host.system.cpu.clone();
    clock::count(host, jiffies);
    let each = host.cost_of(|host| {
        host.owe(costs::INTERRUPT_ENTRY);
        keyboard::check_stop_key(host);
        blink(host);
        switch_tape_motor(host);
        if keyboard::scan_matrix(host) {
            keyboard::decode(host);
        }
    });
    host.owe_long(each * u64::from(jiffies));
    host.system.cpu = cpu;
}

/// The handler as the 6510 reaches it. The keyboard scan and the exit are 6502 code.
pub fn from_clock(host: &mut Host) {
    host.owe(costs::INTERRUPT_CLOCK_CALL);
    clock::update(host);
    from_cursor(host);
}

pub fn from_cursor(host: &mut Host) {
    blink(host);
    from_tape_motor(host);
}

pub fn from_blink(host: &mut Host) {
    flip(host);
    from_tape_motor(host);
}

pub fn from_tape_motor(host: &mut Host) {
    switch_tape_motor(host);
    host.jump(INTERRUPT_SCAN);
}

/// The motor runs while a key of the datasette is down, unless a program has taken charge of it.
fn switch_tape_motor(host: &mut Host) {
    let port = host.peek(PORT);
    if port & TAPE_SENSE != 0 {
        host.owe(costs::TAPE_MOTOR_OFF);
        host.set_byte(MOTOR_INTERLOCK, 0);
        host.poke(PORT, port | TAPE_MOTOR_OFF);
    } else if host.byte(MOTOR_INTERLOCK) == 0 {
        host.owe(costs::TAPE_MOTOR_ON);
        host.poke(PORT, port & (TAPE_MOTOR_OFF - 1));
    } else {
        host.owe(costs::TAPE_MOTOR_LEFT);
    }
}

/// Enters the interrupt's handler as if the processor had, for a caller that has pushed an address.
pub fn simulate(host: &mut Host) {
    host.owe(costs::SIMULATE_INTERRUPT);
    let status = host.system.cpu.status() & !BREAK_FLAG | UNUSED_FLAG;
    host.push(status);
    host.load_a(status);
    host.jump(ENTER_INTERRUPT);
}
