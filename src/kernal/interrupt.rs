//! The stock interrupt: a timer's 60 a second, or a PET's at each retrace.

use super::address::*;
use super::editor::cell::{blink, flip};
use super::io::motor;
use super::{Host, clock, costs, keyboard};
use crate::cpu::IRQ_VECTOR;

/// Whether an IRQ would run nothing but the KERNAL's own code, with nobody watching.
#[inline]
pub fn is_stock(host: &Host) -> bool {
    host.word(INTERRUPT_VECTOR) == host.at(STOCK_INTERRUPT)
        && (host.is_pet() || host.word(KEY_DECODE_VECTOR) == host.at(STOCK_KEY_DECODE))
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
        && (!host.is_pet() || keyboard::pet::has_settled(host))
}

/// Does the work of `jiffies` stock interrupts, and owes each up to its acknowledgement. More
/// than one must be quiet, and end before midnight.
pub fn serve(host: &mut Host, jiffies: u32) {
    let cpu = host.system.cpu.clone();
    clock::count_interrupts(host, jiffies);
    let each = host.cost_of(|host| {
        host.charge(costs::INTERRUPT_ENTRY);
        keyboard::check_stop_key(host);
        blink(host);
        motor::follow_keys(host);
        keyboard::scan_and_decode(host);
    });
    host.owe_long(each * u64::from(jiffies));
    host.system.cpu = cpu;
}

/// The handler as the 6510 reaches it. The keyboard scan and the exit are 6502 code.
pub fn from_clock(host: &mut Host) {
    if host.is_pet() {
        host.owe(costs::pet::BEFORE_CLOCK);
        clock::count_interrupts(host, 1);
        keyboard::check_stop_key(host);
    } else {
        host.owe(costs::INTERRUPT_CLOCK_CALL);
        clock::update(host);
    }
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
    motor::follow_keys(host);
    if host.is_pet() {
        host.owe(costs::pet::LEAVE_INTERRUPT);
        host.acknowledge_jiffy();
        keyboard::pet::scan(host);
        return host.jump(LEAVE_INTERRUPT);
    }
    host.jump(INTERRUPT_SCAN);
}

/// Enters the interrupt's handler as if the processor had, for a caller that has pushed an address.
pub fn simulate(host: &mut Host) {
    host.owe(costs::SIMULATE_INTERRUPT);
    let status = host.system.cpu.status();
    host.push(status);
    host.load_a(status);
    host.jump(ENTER_INTERRUPT);
}
