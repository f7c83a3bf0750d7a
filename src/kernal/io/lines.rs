//! The lines of the bus, as each machine's chips drive them.

use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::model::Family;

#[derive(Clone, Copy)]
pub enum Line {
    Attention,
    Clock,
    Data,
}

/// The register and the bit that drive a line, and the bit's value that pulls it low.
/// Of the PET's IEEE-488, only ATN is ever left low between two calls.
fn driver(host: &Host, line: Line) -> (u16, u8, u8) {
    let (register, bit) = match (host.family(), line) {
        (Family::C64, Line::Attention) => (SERIAL_PORT, 0x08),
        (Family::C64, Line::Clock) => (SERIAL_PORT, 0x10),
        (Family::C64, Line::Data) => (SERIAL_PORT, 0x20),
        (Family::Vic20, Line::Attention) => (vic20::SERIAL_PORT, 0x80),
        (Family::Vic20, Line::Clock) => (vic20::VIA2_CONTROL, 0x02),
        (Family::Vic20, Line::Data) => (vic20::VIA2_CONTROL, 0x20),
        (Family::Pet, Line::Attention) => return (pet::VIA_PORT_B, 0x04, 0),
        (Family::Pet, _) => (pet::VIA_PORT_B, 0),
    };
    (register, bit, bit)
}

pub fn pull_line(host: &mut Host, line: Line) {
    let (register, bit, pulling) = driver(host, line);
    let port = host.modify(register, |port| port & !bit | pulling);
    host.load_a(port);
}

pub fn release_line(host: &mut Host, line: Line) {
    let (register, bit, pulling) = driver(host, line);
    let port = host.modify(register, |port| port & !bit | pulling ^ bit);
    host.load_a(port);
}

pub fn is_pulled(host: &Host, line: Line) -> bool {
    let (register, bit, pulling) = driver(host, line);
    host.peek(register) & bit == pulling
}

/// The C64 reads the data line into carry, and the clock line into N. The VIC-20 reads the clock
/// line into carry, and the data line into bit 0.
pub fn sense_lines(host: &mut Host) {
    host.owe(costs::SERIAL_SENSE);
    let port = host
        .system
        .board
        .load_unwatched(driver(host, Line::Attention).0);
    let (carry, shifted) = match host.family() {
        Family::Vic20 => (port & 0x01, port >> 1),
        _ => (port & 0x80, port << 1),
    };
    host.set_carry(carry != 0);
    host.load_a(shifted);
}

/// The VIC-20 waits for a timer, whose flag is left in A.
pub fn wait_a_millisecond(host: &mut Host) {
    const TIMER_2: u8 = 0x20;
    host.charge(costs::MILLISECOND);
    host.load_a(match host.family() {
        Family::Vic20 => TIMER_2,
        _ => host.system.cpu.x,
    });
}
