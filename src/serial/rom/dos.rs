//! The idle loop, and what joins the processor to DOS.

use super::address::*;
use super::jobs::{self, job};
use super::{Rom, bus};
use crate::chips::via::register;
use crate::cpu::{Bus, Cycle, Flag};
use crate::media::{BUFFERS, Block, COMMAND_CHANNEL, Code, Drive, Request};
use crate::petscii::control::RETURN;
use crate::serial::Lines;
use crate::serial::command::OPEN_CHANNEL;
use crate::serial::conversation::Role;
use crate::serial::processor::{Core, Processor, ROM_START, State, VIA1, VIA2, control, port};

pub const STACK_TOP: u8 = 0x45;
/// From the end of a command to the code that it calls.
const COMMAND_CYCLES: Cycle = 600;
/// What a 1541 takes to get to a file or a block.
const SEEK_CYCLES: Cycle = 700_000;
/// A job's result is this much lower than its error's number.
const FIRST_ERROR: u8 = 18;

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
    jobs::set_up(core);
    if core.byte(TRACK_UNDER_HEAD) != 0 {
        jobs::place_head(core);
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
    processor.call.is_some() || jobs::is_any_waiting(dos)
}

/// Does what DOS cannot do alone. It reads from an `original` ROM if the user has given one.
pub fn follow_dos(core: &mut Core, original: Option<&Rom>) {
    let request = core.dos.take_request();
    if core.dos.take_seek() {
        jobs::place_head(core);
        // The next command would overtake code that waited so long.
        if !core.processor.may_sleep && request.is_none() {
            core.spend(SEEK_CYCLES);
        }
        core.processor.board.note_work();
    }
    match request {
        Some(Request::Read { address, count }) => {
            let read = |offset| match (address.wrapping_add(offset), original) {
                (address @ ROM_START.., Some(rom)) => rom.byte(address),
                (address, _) => core.read(address),
            };
            let bytes = Vec::from_iter((0..count).map(read));
            core.dos.answer(bytes);
        }
        Some(Request::Write { address, bytes }) => {
            for (offset, byte) in (0..).zip(bytes) {
                core.write(address.wrapping_add(offset), byte);
            }
        }
        Some(Request::Call(address)) => core.processor.call = Some(address),
        Some(Request::Jobs) | None => {}
    }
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

pub fn switch_light(core: &mut Core, is_on: bool) {
    core.modify(VIA2, |levels| {
        levels & !control::LIGHT | (control::LIGHT * u8::from(is_on))
    });
}

pub fn clear_error(core: &mut Core) {
    core.dos.report(Code::Ok.into());
    core.load_a(0);
}

pub fn clear_command(core: &mut Core) {
    core.set_bytes(COMMAND_BUFFER, &[0; COMMAND_BUFFER_LEN]);
}

fn command_text(core: &Core) -> Vec<u8> {
    let text: [u8; COMMAND_BUFFER_LEN] = core.bytes(COMMAND_BUFFER);
    text[..usize::from(core.byte(COMMAND_POINTER)).min(text.len())].into()
}

/// Leaves a file's first block in the highest buffer that is free, with the controller pointing there.
pub fn open_file(core: &mut Core) {
    let (channel, name) = (core.byte(CHANNEL), command_text(core));
    let is_free = |buffer: &u8| core.byte(BUFFERS_IN_USE) >> buffer & 1 == 0;
    let buffer = (0..BUFFERS).rev().find(is_free).unwrap_or(0);
    if !core.dos.open_for_code(channel, &name, buffer) {
        return abandon(core);
    }
    let address = FIRST_BUFFER + (u16::from(buffer) << 8);
    core.set_bytes(BUFFER_POINTER, &address.to_le_bytes());
    follow_dos(core, None);
    core.rts();
}

pub fn execute_command(core: &mut Core) {
    if (OPEN_CHANNEL..OPEN_CHANNEL | COMMAND_CHANNEL).contains(&core.byte(SECONDARY)) {
        return open_file(core);
    }
    core.dos.execute(&command_text(core));
    follow_dos(core, None);
    match core.processor.call.take() {
        Some(address) => core.jump(address),
        None => core.rts(),
    }
}

pub fn initialize(core: &mut Core) {
    core.dos.initialize_for_code();
    follow_dos(core, None);
    core.load_a(0);
}

/// An error's number comes in BCD.
fn code_in_a(core: &Core) -> Code {
    let number = core.cpu().a;
    Code::of_number(number / 16 * 10 + number % 16).unwrap_or(Code::UnknownCommand)
}

pub fn report(core: &mut Core) {
    core.dos.report(code_in_a(core).into());
}

pub fn report_at_block(core: &mut Core) {
    let [track, sector] = core.bytes(CURRENT_BLOCK);
    core.dos.report(code_in_a(core).at(track, sector));
}

fn abandon(core: &mut Core) {
    core.cpu_mut().s = STACK_TOP;
    core.jump(IDLE);
}

pub fn fail(core: &mut Core) {
    report(core);
    abandon(core);
}

pub fn fail_at_block(core: &mut Core) {
    report_at_block(core);
    abandon(core);
}

/// Code may have changed the text in RAM.
pub fn fail_with_message(core: &mut Core) {
    let message: [u8; MESSAGE_LEN] = core.bytes(MESSAGE);
    let line = message.split(|&byte| byte == RETURN).next();
    core.dos.answer(line.unwrap_or_default().into());
    abandon(core);
}

/// The job's number is in X, and its result in A.
pub fn fail_job(core: &mut Core) {
    let Block { track, sector } = jobs::block_of(core, core.cpu().x);
    let code = match core.cpu().a & 0x0f {
        0 => Code::Decoding,
        result => Code::of_number(FIRST_ERROR + result).unwrap_or(Code::NotReady),
    };
    core.dos.report(code.at(track, sector));
    abandon(core);
}

/// Gives the job in A the current track and sector.
pub fn set_block(core: &mut Core) {
    let block: [u8; 2] = core.bytes(CURRENT_BLOCK);
    core.set_bytes(JOB_BLOCKS + 2 * u16::from(core.cpu().a), &block);
}

pub fn set_own_block(core: &mut Core) {
    core.cpu_mut().a = core.byte(DOS_JOB);
    set_block(core);
}

pub fn close_channel(core: &mut Core) {
    core.dos.close(core.byte(CHANNEL));
    follow_dos(core, None);
}

/// Sets carry while the job in X is under way.
pub fn test_job(core: &mut Core) {
    core.load_a(core.byte(JOBS + u16::from(core.cpu().x)));
    if core.cpu().a & job::WAITING == 0 {
        return judge_job(core);
    }
    core.set_flag(Flag::Carry, true);
    core.rts();
}

pub fn queue_job(core: &mut Core) {
    core.set_byte(JOBS + u16::from(core.cpu().x), core.cpu().a);
}

pub fn do_job(core: &mut Core, code: u8) {
    (core.cpu_mut().a, core.cpu_mut().x) = (code, core.byte(DOS_JOB));
    do_job_in_x(core);
}

pub fn do_job_in_x(core: &mut Core) {
    queue_job(core);
    core.jump(AWAIT_JOB);
}

pub fn judge_job(core: &mut Core) {
    core.set_flag(Flag::Carry, false);
    match core.cpu().a {
        ..=job::DONE => core.rts(),
        _ => fail_job(core),
    }
}
