//! The steps of the bus's protocol. `roms-free/dos1541.s` has the loops that join them.

use super::address::*;
use super::dos;
use crate::chips::via::register;
use crate::cpu::{Bus, Cycle, Flag};
use crate::media::BLOCK_DATA_LEN;
use crate::serial::command::is_release;
use crate::serial::conversation::Role;
use crate::serial::processor::{Core, VIA1, VIA2, port};

const BUS: u16 = VIA1 + register::PORT_B as u16;
/// Among a VIA's flags.
const CA1: u8 = 0x02;
const TIMER_1: u8 = 0x40;
const MORE: u8 = 0x80;

/// A 1541 gets to the bus so long after it has noticed ATN. The computer counts on some of that.
const ATTENTION_CYCLES: Cycle = 120;
/// How long a bit settles and is held, besides the calls. A C64's bad lines need 60 of the second.
const BIT_SET_UP: Cycle = 90;
const BIT_VALID: Cycle = 60;
/// What DOS takes for each byte, and at a 1541's pace for each block.
const BYTE_CYCLES: Cycle = 250;
const BLOCK_CYCLES: Cycle = 100_000;

/// The same accesses in the same cycles as a load, a mask and a store.
fn change_port(core: &mut Core, change: impl FnOnce(u8) -> u8) {
    core.spend(2);
    let value = change(core.read(BUS));
    core.spend(5);
    core.write(BUS, value);
    core.load_a(value);
}

pub fn pull(core: &mut Core, line: u8) {
    change_port(core, |port| port | line);
}

pub fn release(core: &mut Core, line: u8) {
    change_port(core, |port| port & !line);
}

pub fn pull_clock_alone(core: &mut Core) {
    core.spend(6);
    change_port(core, |port| port & !port::DATA_OUT | port::CLOCK_OUT);
    core.spend(19);
}

pub fn read_steadily(core: &mut Core) {
    core.spend(6);
    let port = core.read(BUS);
    core.spend(2);
    core.load_a(port);
    core.cpu_mut().set_nz(0);
    core.set_flag(Flag::Carry, true);
}

pub fn pause(core: &mut Core) {
    core.spend(29);
}

pub fn enter_interrupt(core: &mut Core) {
    for register in [core.cpu().a, core.cpu().x, core.cpu().y] {
        core.push(register);
    }
    core.spend(15);
    if core.read(VIA1 + u16::from(register::FLAGS)) & CA1 != 0 {
        note_attention(core);
    }
    core.spend(8);
    match core.read(VIA2 + u16::from(register::FLAGS)) & TIMER_1 {
        0 => core.jump(LEAVE_INTERRUPT),
        _ => core.jsr(CONTROLLER, LEAVE_INTERRUPT),
    }
    core.spend(10);
}

pub fn note_attention(core: &mut Core) {
    core.read(VIA1 + u16::from(register::PORT_A));
    core.set_byte(ATTENTION_PENDING, 1);
    core.load_a(1);
    core.spend(7);
}

/// Keeps carry, and leaves the port in A.
pub fn sense(core: &mut Core) {
    core.spend(2);
    let port = core.read(BUS);
    core.load_a(port);
    match (port & port::ATN_IN != 0, port & port::ATN_ACKNOWLEDGE != 0) {
        (true, false) => core.jump(SERVE_ATTENTION),
        (false, true) => core.jump(END_ATTENTION),
        _ => core.rts(),
    }
}

/// Whatever was under way is abandoned.
pub fn begin_attention(core: &mut Core) {
    core.rts();
    core.set_flag(Flag::InterruptDisable, true);
    core.cpu_mut().s = STACK_TOP;
    core.set_byte(MORE_FOLLOWS, MORE);
    core.write(BUS, port::DATA_OUT | port::ATN_ACKNOWLEDGE);
    core.spend(ATTENTION_CYCLES);
}

/// Sets carry unless what follows is for another device.
pub fn hear_command(core: &mut Core) {
    let (byte, was_listener) = (core.cpu().a, core.conversation.is_listener());
    let is_addressed = core.conversation.hear_command(byte, core.dos);
    if was_listener {
        dos::follow_dos(core, None);
    }
    core.set_flag(Flag::Carry, is_addressed || is_release(byte));
    // The computer must see that the byte was taken, before the line goes up again.
    core.spend(BYTE_CYCLES / 2);
}

/// ATN may be low again already, and its edge would be forgotten with the last.
pub fn end_attention(core: &mut Core) {
    forget_attention(core);
    match core.read(BUS) & port::ATN_IN {
        0 => take_role(core),
        _ => core.jump(SERVE_ATTENTION),
    }
}

pub fn forget_attention(core: &mut Core) {
    core.read(VIA1 + u16::from(register::PORT_A));
    core.set_byte(ATTENTION_PENDING, 0);
}

pub fn take_role(core: &mut Core) {
    const TURNAROUND_CYCLES: Cycle = 100;
    core.cpu_mut().s = STACK_TOP;
    match core.conversation.role {
        Some(Role::Talker) => {
            core.write(BUS, port::CLOCK_OUT);
            core.spend(TURNAROUND_CYCLES + BYTE_CYCLES);
            core.jump(TALK);
        }
        _ if core.conversation.listens(core.dos) => {
            core.write(BUS, port::DATA_OUT);
            core.jump(LISTEN);
        }
        _ => leave(core),
    }
}

pub fn leave(core: &mut Core) {
    core.write(BUS, 0);
    core.jump(IDLE);
}

/// Sets carry unless it will take no more.
pub fn hear_byte(core: &mut Core) {
    core.conversation.hear(core.cpu().a, core.dos);
    core.set_flag(Flag::Carry, core.conversation.listens(core.dos));
    end_byte(core);
}

/// Sets carry unless there is none.
pub fn fetch_byte(core: &mut Core) {
    let sent = core.conversation.say(core.dos);
    core.set_flag(Flag::Carry, sent.is_some());
    if let Some(sent) = sent {
        core.set_byte(BUS_BYTE, sent.byte);
        core.set_byte(MORE_FOLLOWS, if sent.last { 0 } else { MORE });
        core.set_byte(BITS_LEFT, u8::BITS as u8);
    }
}

pub fn put_bit(core: &mut Core) {
    let byte = core.byte(BUS_BYTE);
    core.set_byte(BUS_BYTE, byte.rotate_right(1));
    core.write(
        BUS,
        port::CLOCK_OUT | if byte & 1 == 0 { port::DATA_OUT } else { 0 },
    );
    core.spend(BIT_SET_UP);
}

/// Sets Z after the last.
pub fn hold_bit(core: &mut Core) {
    core.modify(BUS, |port| port & port::DATA_OUT);
    core.spend(BIT_VALID);
    let left = core.update(BITS_LEFT, |left| left.saturating_sub(1));
    core.load_a(left);
}

pub fn end_byte(core: &mut Core) {
    core.spend(BYTE_CYCLES);
    let position = core
        .dos
        .position(core.conversation.channel)
        .filter(|_| core.conversation.name.is_none());
    if !core.processor.may_sleep
        && position.is_some_and(|bytes| bytes.is_multiple_of(BLOCK_DATA_LEN))
    {
        core.spend(BLOCK_CYCLES);
    }
    if position.is_some() {
        core.processor.board.note_work();
    }
}
