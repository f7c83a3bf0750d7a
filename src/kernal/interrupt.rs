//! The stock 60 Hz interrupt, and the NMI.

use super::address::*;
use super::editor::blink;
use super::{Host, clock, costs, keyboard};
use crate::cpu::IRQ_VECTOR;

/// The processor port's input that is low while a key of the datasette is down.
const TAPE_SENSE: u8 = 0x10;
const TAPE_MOTOR_OFF: u8 = 0x20;
/// In a CIA's interrupt register: read, that it has asked for one; written, enable the other bits.
pub const CIA_INTERRUPT: u8 = 0x80;

/// Whether an IRQ would run nothing but the KERNAL's own code, with nobody watching.
#[inline]
pub fn is_stock(host: &Host) -> bool {
    host.word(INTERRUPT_VECTOR) == STOCK_INTERRUPT
        && host.word(KEY_DECODE_VECTOR) == STOCK_KEY_DECODE
        && !host.system.board.is_ram(IRQ_VECTOR)
        && !host.system.has_breakpoint(STOCK_INTERRUPT)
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

/// Saves the registers, and leaves at once unless the NMI came from the RESTORE key.
pub fn nmi(host: &mut Host) {
    host.owe(costs::NMI_SAVE);
    for register in [host.system.cpu.a, host.system.cpu.x, host.system.cpu.y] {
        host.push(register);
    }
    find_nmi_source(host);
}

pub fn find_nmi_source(host: &mut Host) {
    host.owe(costs::NMI);
    host.poke(CIA2_INTERRUPTS, !CIA_INTERRUPT);
    let sources = host.system.board.load(CIA2_INTERRUPTS);
    host.load_a(!CIA_INTERRUPT);
    host.load_y(sources);
    if sources & CIA_INTERRUPT != 0 {
        host.jump(NMI_EXIT);
    } else {
        host.jump(NMI_FROM_KEY);
    }
}

/// The KERNAL's NMI switches off every source in CIA 2 but those that RS-232 uses.
pub fn restore_nmi_sources(host: &mut Host) {
    host.owe(costs::NMI_EXIT);
    host.poke(CIA2_INTERRUPTS, host.byte(RS232_INTERRUPTS));
    host.proceed();
}
