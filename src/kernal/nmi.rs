//! The stock NMI: from the RESTORE key, or from the C64's CIA 2 for RS-232.

use super::address::*;
use super::io::rs232::{self, BIT_RECEIVED, BIT_SENT, START_BIT};
use super::{Host, costs};
use crate::model::Family;

pub fn save_registers(host: &mut Host) {
    host.owe(costs::NMI_SAVE);
    for register in [host.system.cpu.a, host.system.cpu.x, host.system.cpu.y] {
        host.push(register);
    }
    match host.family() {
        Family::Vic20 => find_via_source(host),
        _ => mask_sources(host),
    }
}

pub fn mask_sources(host: &mut Host) {
    host.owe(costs::NMI_MASK);
    host.poke(CIA2_INTERRUPTS, !CIA_INTERRUPT);
    host.load_a(!CIA_INTERRUPT);
    find_source(host);
}

pub fn find_source(host: &mut Host) {
    host.owe(costs::NMI_SOURCE);
    let sources = host.system.board.load(CIA2_INTERRUPTS);
    host.load_y(sources);
    if sources & CIA_INTERRUPT != 0 {
        host.jump(NMI_EXIT);
    } else {
        host.jump(NMI_FROM_KEY);
    }
}

/// Serves those of CIA 2's sources, which are in Y, that RS-232 has asked for.
pub fn serve_port(host: &mut Host) {
    let enabled = host.byte(RS232_INTERRUPTS);
    let due = host.system.cpu.y & enabled;
    host.load_x(due);
    let is_sending = due & BIT_SENT != 0;
    if is_sending {
        host.owe(costs::NMI_SENDING);
        rs232::transmit::put_bit_on_line(host);
        host.poke(CIA2_INTERRUPTS, enabled);
    } else {
        host.owe(costs::NMI_NOT_SENDING);
    }
    let next = match is_sending {
        true => NMI_NEXT_BIT,
        false => RESTORE_NMI_SOURCES,
    };
    if due & BIT_RECEIVED != 0 {
        host.owe(costs::NMI_RECEIVING);
        host.jsr(SAMPLE_BIT, next);
    } else if due & START_BIT != 0 {
        host.owe(costs::NMI_STARTING);
        host.jsr(TIME_START_BIT, next);
    } else {
        host.owe(u32::from(!is_sending) * costs::NMI_FOREIGN);
        host.jump(next);
    }
}

pub fn prepare_next_bit(host: &mut Host) {
    host.owe(costs::NMI_NEXT_BIT);
    rs232::transmit::next_bit(host);
    host.jump(RESTORE_NMI_SOURCES);
}

/// The KERNAL's NMI leaves every source in CIA 2 off but those that RS-232 uses.
pub fn restore_sources(host: &mut Host) {
    host.owe(costs::NMI_EXIT);
    host.poke(CIA2_INTERRUPTS, host.byte(RS232_INTERRUPTS));
    host.jump(LEAVE_NMI);
}

/// The VIC-20 heeds only the RESTORE key. Its RS-232 makes no interrupts here.
pub fn find_via_source(host: &mut Host) {
    const RESTORE_KEY: u8 = 0x02;
    host.owe(costs::VIA_NMI_SOURCE);
    let due = host.peek(vic20::VIA1_FLAGS) & host.peek(vic20::VIA1_INTERRUPTS);
    if due & RESTORE_KEY != 0 {
        host.system.cpu.x = due;
        return host.jump(NMI_FROM_KEY);
    }
    host.jump(LEAVE_NMI);
}
