//! What joins the processor to DOS, and DOS's routines that loaders call.

use super::address::*;
use super::{job, mechanism};
use crate::cpu::{Bus, Cycle, Flag};
use crate::media::{BUFFERS, Block, COMMAND_CHANNEL, Code, Request};
use crate::petscii::control::RETURN;
use crate::serial::Rom;
use crate::serial::command::OPEN_CHANNEL;
use crate::serial::processor::{Core, ROM_START, VIA2, control};

/// What a 1541 takes to get to a file or a block.
const SEEK_CYCLES: Cycle = 700_000;
/// A job's result is this much lower than its error's number.
const FIRST_ERROR: u8 = 18;

/// Does what DOS cannot do alone. It reads from an `original` ROM if the user has given one.
pub fn follow_dos(core: &mut Core, original: Option<&Rom>) {
    let request = core.dos.take_request();
    if core.dos.take_seek() {
        mechanism::place_head(core);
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
    let Block { track, sector } = job::block_of(core, core.cpu().x);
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
