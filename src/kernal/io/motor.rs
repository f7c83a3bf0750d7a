//! The datasette's keys and motor.

use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::model::Family;

/// The C64's processor port.
const C64_SENSE: u8 = 0x10;
const C64_MOTOR_OFF: u8 = 0x20;
const VIC20_SENSE: u8 = 0x40;
/// In VIA 1's control register: CA2 as a level, and as a high one.
const VIC20_MOTOR_DRIVEN: u8 = 0x0C;
const VIC20_MOTOR_OFF: u8 = 0x02;
/// While RS-232 sends, it has that register to itself.
const VIC20_SENDING: u8 = 0x40;
/// For each of the PET's two: its interlock, and the register and the bit that stop its motor.
const PET_MOTORS: [(u16, u16, u8); 2] = [
    (pet::MOTOR_INTERLOCKS, pet::PIA1_CONTROL_B, 0x08),
    (pet::MOTOR_INTERLOCKS + 1, pet::VIA_PORT_B, 0x10),
];

/// The port and the bit that is low while a key is down.
#[inline]
pub fn sense(host: &Host) -> (u8, u8) {
    match host.family() {
        Family::Vic20 => (host.peek(vic20::SERIAL_PORT), VIC20_SENSE),
        _ => (host.peek(PORT), C64_SENSE),
    }
}

/// And keeps the interrupt from stopping it.
pub fn start(host: &mut Host) {
    let register = match host.family() {
        Family::Vic20 => host.modify(vic20::VIA1_CONTROL, |control| {
            control & !VIC20_MOTOR_OFF | VIC20_MOTOR_DRIVEN
        }),
        _ => host.modify(PORT, |port| port & (C64_MOTOR_OFF - 1)),
    };
    host.set_byte(MOTOR_INTERLOCK, register);
}

pub fn stop(host: &mut Host) {
    host.owe(costs::STOP_MOTOR);
    let register = match host.family() {
        Family::Vic20 => host.modify(vic20::VIA1_CONTROL, |control| {
            control | VIC20_MOTOR_DRIVEN | VIC20_MOTOR_OFF
        }),
        _ => host.modify(PORT, |port| port | C64_MOTOR_OFF),
    };
    host.load_a(register);
}

/// The motor runs while a key is down, unless a program has taken charge of it.
#[inline]
pub fn follow_keys(host: &mut Host) {
    if host.is_pet() {
        host.charge(costs::TAPE_MOTOR_OFF);
        for (interlock, register, off) in PET_MOTORS {
            host.set_byte(interlock, 0);
            change(host, register, |value| value | off);
        }
        return;
    }
    let (port, keys) = sense(host);
    let is_off = port & keys != 0;
    if is_off {
        host.charge(costs::TAPE_MOTOR_OFF);
        host.set_byte(MOTOR_INTERLOCK, 0);
    } else if host.byte(MOTOR_INTERLOCK) == 0 {
        host.owe(costs::TAPE_MOTOR_ON);
    } else {
        return host.owe(costs::TAPE_MOTOR_LEFT);
    }
    match (host.family(), is_off) {
        (Family::C64, true) => host.poke(PORT, port | C64_MOTOR_OFF),
        (Family::C64, false) => host.poke(PORT, port & (C64_MOTOR_OFF - 1)),
        _ if host.peek(vic20::VIA1_INTERRUPTS) & VIC20_SENDING != 0 => {}
        (_, true) => change(host, vic20::VIA1_CONTROL, |control| {
            control | VIC20_MOTOR_OFF
        }),
        (_, false) => change(host, vic20::VIA1_CONTROL, |control| {
            control & !VIC20_MOTOR_OFF
        }),
    }
}

/// Wakes the chip only if there is something new to write.
#[inline]
fn change(host: &mut Host, register: u16, change: impl FnOnce(u8) -> u8) {
    let old = host.peek(register);
    let new = change(old);
    if new != old {
        host.poke(register, new);
    }
}
