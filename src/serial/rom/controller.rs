//! The disk controller, which runs in a timer's interrupt, and takes jobs from the queue.

use super::address::*;
use super::mechanism::{self, BYTES_ANNOUNCED, PERIPHERAL_CONTROL};
use super::{coding, job, reading};
use crate::chips::via::register;
use crate::cpu::Bus;
use crate::media::gcr::Fault;
use crate::serial::processor::{Core, VIA2};

/// From anywhere, so many steps outward end at the stop.
const BUMP_STEPS: i8 = -92;

pub fn enter(core: &mut Core) {
    core.set_byte(CONTROLLER_STACK, core.cpu().s);
    core.spend(7);
    core.read(VIA2 + u16::from(register::TIMER_1_LOW));
    core.modify(PERIPHERAL_CONTROL, |lines| lines | BYTES_ANNOUNCED);
    core.spend(8);
    core.jump(FIND_JOB);
}

/// Points at the buffer and the block of the current job, and leaves its kind in A.
pub fn point_at_job(core: &mut Core) {
    let number = core.byte(JOB_NUMBER);
    let kind = core.byte(JOBS + u16::from(number)) & job::KIND & !job::WAITING;
    core.set_byte(JOB_KIND, kind);
    core.set_bytes(
        BLOCK_POINTER,
        &[number.wrapping_mul(2).wrapping_add(JOB_BLOCKS as u8), 0],
    );
    core.set_bytes(
        BUFFER_POINTER,
        &[0, number.wrapping_add((FIRST_BUFFER >> 8) as u8)],
    );
    core.load_a(kind);
    core.spend(50);
}

pub fn find(core: &mut Core) {
    const CYCLES_PER_SLOT: u64 = 14;
    let is_waiting = |&number: &u8| core.byte(JOBS + u16::from(number)) & job::WAITING != 0;
    let waiting = Vec::from_iter((0..JOB_COUNT).rev().filter(is_waiting));
    let is_at_hand = |&&number: &&u8| {
        core.byte(JOBS + u16::from(number)) == job::JUMP
            || job::block_of(core, number).track == core.byte(TRACK_UNDER_HEAD)
    };
    let chosen = waiting.iter().find(is_at_hand).or(waiting.last()).copied();
    core.spend(CYCLES_PER_SLOT * u64::from(JOB_COUNT - chosen.unwrap_or(0)));
    let Some(number) = chosen else {
        return core.jump(MOVE_MECHANISM);
    };
    let code = core.byte(JOBS + u16::from(number));
    core.set_byte(JOB_NUMBER, number);
    point_at_job(core);
    if code == job::JUMP {
        return run_buffer(core);
    }
    if code & job::DRIVE != 0 {
        return job::end_with(core, Fault::NotReady as u8);
    }
    if core.byte(ACTIVE_DRIVE) != 0 {
        mechanism::start_motor(core);
    }
    core.processor.board.note_work();
    let state = core.update(DRIVE_STATE, |state| state & !state::STOPPING);
    let track = job::block_of(core, number).track;
    if state & (state::STARTING | state::STEPPING) != 0 || mechanism::head_for(core, track) {
        return core.jump(MOVE_MECHANISM);
    }
    mechanism::choose_zone(core, track);
    match code & job::KIND {
        job::BUMP => {
            core.set_byte(TRACK_UNDER_HEAD, 1);
            mechanism::begin_steps(core, BUMP_STEPS);
            job::end_with(core, job::DONE);
        }
        job::EXECUTE => run_buffer(core),
        _ => reading::seek(core),
    }
}

fn run_buffer(core: &mut Core) {
    core.load_a(0);
    core.cpu_mut().y = core.byte(JOB_NUMBER);
    core.jump(core.word(BUFFER_POINTER));
}

/// Its result is in A.
pub fn end(core: &mut Core) {
    core.set_byte(JOBS + u16::from(core.byte(JOB_NUMBER)), core.cpu().a);
    tidy_up(core);
}

pub fn end_formatting(core: &mut Core) {
    core.set_byte(FORMATTED_TRACK, u8::MAX);
    core.set_byte(IS_CODED, 0);
    job::end_with(core, job::DONE);
}

pub fn tidy_up(core: &mut Core) {
    if core.byte(IS_CODED) != 0 {
        coding::decode_written(core);
    }
    leave_with_motor_stopping(core);
}

pub fn leave_with_motor_stopping(core: &mut Core) {
    mechanism::let_motor_stop(core);
    leave(core);
}

pub fn leave(core: &mut Core) {
    core.cpu_mut().s = core.byte(CONTROLLER_STACK);
    core.spend(50);
    core.jump(FIND_JOB);
}
