//! Resets, and the idle loop, in which the processor falls asleep and wakes.

use super::address::*;
use super::dos::switch_light;
use super::{bus, job, mechanism};
use crate::chips::via::register;
use crate::cpu::{Bus, Cycle, Flag};
use crate::media::Drive;
use crate::serial::Lines;
use crate::serial::conversation::Role;
use crate::serial::processor::{Core, Processor, State, VIA1, port};

/// From the end of a command to the code that it calls.
const COMMAND_CYCLES: Cycle = 600;

/// Sets the chips up as a reset leaves them.
pub fn switch_on(core: &mut Core) {
    const CA1_ON_RISE: u8 = 0x01;
    const ENABLE_CA1: u8 = 0x82;
    for (register, value) in [
        (register::PORT_B, 0),
        (register::DIRECTION_B, port::OUTPUTS),
        (register::DIRECTION_A, u8::MAX),
        (register::PERIPHERAL_CONTROL, CA1_ON_RISE),
        (register::ENABLE, !0x80),
        (register::FLAGS, u8::MAX),
        (register::ENABLE, ENABLE_CA1),
    ] {
        core.write(VIA1 + u16::from(register), value);
    }
    // A snapshot of a release with no processor has none of them.
    if core.byte(HEADER_MARK) == 0 {
        core.dos.set_constants();
    }
    mechanism::set_up(core);
    if core.byte(TRACK_UNDER_HEAD) != 0 {
        mechanism::place_head(core);
    }
    core.cpu_mut().s = STACK_TOP;
    core.jump(IDLE);
}

pub fn reset(core: &mut Core) {
    core.dos.ram_mut().fill(0);
    restart(core);
}

pub fn restart(core: &mut Core) {
    (*core.conversation, core.processor.call) = Default::default();
    core.dos.reset();
    core.dos.clear_variables();
    switch_on(core);
}

/// Goes on from where it would be if it had not slept, while the computer pulls these `lines`.
pub fn wake(core: &mut Core, lines: Lines) {
    core.processor.state = State::Running;
    core.processor.board.presume(lines);
    core.set_flag(Flag::InterruptDisable, true);
    let is_released = core.conversation.role.is_none() && core.processor.call.is_some();
    if lines.has(Lines::ATN) && !is_released {
        core.write(VIA1, port::DATA_OUT | port::ATN_ACKNOWLEDGE);
        core.jump(SERVE_ATTENTION);
    } else if core.conversation.role == Some(Role::Talker) {
        // The computer has seen the clock line high, which says that a byte is ready.
        core.jump(TALK);
    } else {
        bus::forget_attention(core);
        bus::take_role(core);
    }
    core.processor.board.wires.backdate();
}

pub fn has_work(processor: &Processor, dos: &Drive) -> bool {
    processor.call.is_some() || job::is_any_waiting(dos)
}

pub fn idle(core: &mut Core) {
    core.set_flag(Flag::InterruptDisable, false);
    match core.processor.call.take() {
        Some(address) => {
            core.spend(COMMAND_CYCLES);
            core.set_bytes(CALL_POINTER, &address.to_le_bytes());
            core.jsr(address, IDLE);
        }
        None => {
            switch_light(core, core.dos.has_open_file());
            core.jump(IDLE_LOOP);
        }
    }
}

/// Waits for an interrupt until `end`, or falls asleep.
pub fn rest(core: &mut Core, end: Cycle) {
    // The fetch counts as the first cycle of waiting.
    core.processor.board.now -= 1;
    core.set_flag(Flag::InterruptDisable, false);
    let Processor {
        board, may_sleep, ..
    } = &*core.processor;
    let is_quiet = board.wires.coming.is_empty()
        && board.wires.pulled(board.wires.computer, Cycle::MAX) == Lines::NONE;
    if core.byte(ATTENTION_PENDING) != 0 {
        core.spend(1);
        core.jump(SERVE_ATTENTION);
    } else if *may_sleep
        && is_quiet
        && core.conversation.role.is_none()
        && !has_work(core.processor, core.dos)
    {
        core.processor.state = State::Asleep;
        core.dos.store_tracks();
    } else {
        core.wait_for_event(end);
    }
}
