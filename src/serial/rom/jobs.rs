//! The disk controller, which runs in a timer's interrupt: the queue of jobs, the motor and the stepper.

use super::address::*;
use super::{coding, reading};
use crate::chips::via::register;
use crate::cpu::Bus;
use crate::media::gcr::Fault;
use crate::media::{Block, Drive, HALF_TRACKS, half_track_of, sectors_on, track_at, zone_of};
use crate::serial::processor::{Core, VIA2, control};

/// A job's code, until its result takes its place.
pub mod job {
    pub const WAITING: u8 = 0x80;
    pub const READ: u8 = 0x80;
    pub const WRITE: u8 = 0x90;
    pub const VERIFY: u8 = 0xa0;
    pub const SEEK: u8 = 0xb0;
    pub const BUMP: u8 = 0xc0;
    /// These two run the buffer: at once, or when the head is on the track.
    pub const JUMP: u8 = 0xd0;
    pub const EXECUTE: u8 = 0xe0;
    pub const KIND: u8 = 0xf8;
    /// Of a dual drive's two.
    pub const DRIVE: u8 = 0x01;

    pub const DONE: u8 = 1;
    pub const MISMATCH: u8 = 7;
    pub const PROTECTED: u8 = 8;
}

pub const PERIPHERAL_CONTROL: u16 = VIA2 + register::PERIPHERAL_CONTROL as u16;
/// In that register: CA2 lets bytes through, and CB2 is high for reading.
const BYTES_ANNOUNCED: u8 = 0x0e;
const READING: u8 = 0xec;
const TIMER_PERIOD: u16 = 0x3a00;
/// In interrupts.
const SPIN_UP: u8 = 60;
const RUN_ON: u8 = 255;
const NO_DRIVE: u8 = 0xff;
/// From anywhere, so many steps outward end at the stop.
const BUMP_STEPS: i8 = -92;

pub fn set_up(core: &mut Core) {
    const LATCH_AND_RUN_FREELY: u8 = 0x41;
    const ENABLE_TIMER_1: u8 = 0xc0;
    let [low, high] = TIMER_PERIOD.to_le_bytes();
    for (register, value) in [
        (
            register::PORT_B,
            control::ZONE | core.processor.board.head.coil(),
        ),
        (register::DIRECTION_B, !(control::NOTCH | control::NO_SYNC)),
        (register::DIRECTION_A, 0),
        (register::PERIPHERAL_CONTROL, READING),
        (register::AUXILIARY_CONTROL, LATCH_AND_RUN_FREELY),
        (register::TIMER_1_LOW, low),
        (register::TIMER_1_HIGH, high),
        (register::ENABLE, !0x80),
        (register::ENABLE, ENABLE_TIMER_1),
    ] {
        core.write(VIA2 + u16::from(register), value);
    }
    core.set_byte(DRIVE_STATE, 0);
    core.set_byte(ACTIVE_DRIVE, NO_DRIVE);
    core.set_byte(FORMATTED_TRACK, u8::MAX);
}

/// Leaves the mechanism as it is just after DOS has been at the track in its variable.
pub fn place_head(core: &mut Core) {
    let track = core.byte(TRACK_UNDER_HEAD).clamp(1, HALF_TRACKS / 2);
    core.processor.board.turn(core.dos);
    core.processor.board.head.half_track = half_track_of(track);
    let coil = core.processor.board.head.coil();
    core.modify(VIA2, |levels| {
        levels & !control::COIL | coil | control::MOTOR
    });
    choose_zone(core, track);
    core.set_byte(DRIVE_STATE, state::MOTOR_ON);
    core.set_byte(ACTIVE_DRIVE, 0);
    let_motor_stop(core);
}

fn choose_zone(core: &mut Core, track: u8) {
    core.set_byte(SECTORS_ON_TRACK, sectors_on(track));
    core.modify(VIA2, |levels| {
        levels & !control::ZONE | zone_of(track) << control::ZONE_SHIFT
    });
}

/// For the track in A. Its zone goes in X.
pub fn count_sectors(core: &mut Core) {
    let track = core.cpu().a;
    core.cpu_mut().x = zone_of(track);
    core.load_a(sectors_on(track));
    core.spend(14 + 9 * u64::from(zone_of(track)));
}

pub fn is_any_waiting(dos: &Drive) -> bool {
    dos.ram()[..JOB_COUNT.into()]
        .iter()
        .any(|code| code & job::WAITING != 0)
}

pub fn block_of(core: &Core, number: u8) -> Block {
    let [track, sector] = core.bytes(JOB_BLOCKS + 2 * u16::from(number));
    Block { track, sector }
}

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
            || block_of(core, number).track == core.byte(TRACK_UNDER_HEAD)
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
        return end_with(core, Fault::NotReady as u8);
    }
    if core.byte(ACTIVE_DRIVE) != 0 {
        start_motor(core);
    }
    core.processor.board.note_work();
    let state = core.update(DRIVE_STATE, |state| state & !state::STOPPING);
    let track = block_of(core, number).track;
    if state & (state::STARTING | state::STEPPING) != 0 || head_for(core, track) {
        return core.jump(MOVE_MECHANISM);
    }
    choose_zone(core, track);
    match code & job::KIND {
        job::BUMP => {
            core.set_byte(TRACK_UNDER_HEAD, 1);
            begin_steps(core, BUMP_STEPS);
            end_with(core, job::DONE);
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

/// Begins the steps to `track`, unless the head is believed to be there. Returns whether it has.
pub fn head_for(core: &mut Core, track: u8) -> bool {
    let track = track.clamp(1, HALF_TRACKS / 2);
    let from = match core.byte(TRACK_UNDER_HEAD) {
        0 => track_at(core.processor.board.head.half_track),
        known => known,
    };
    core.set_byte(TRACK_UNDER_HEAD, track);
    if from != track {
        begin_steps(core, track.wrapping_sub(from).wrapping_mul(2).cast_signed());
    }
    from != track
}

fn begin_steps(core: &mut Core, steps: i8) {
    core.set_byte(STEPS, steps.cast_unsigned());
    core.update(DRIVE_STATE, |state| state | state::STEPPING);
}

pub fn start_motor(core: &mut Core) {
    core.set_byte(DRIVE_STATE, state::MOTOR_ON | state::STARTING);
    core.set_byte(ACTIVE_DRIVE, 0);
    power_motor(core);
}

pub fn power_motor(core: &mut Core) {
    core.modify(VIA2, |levels| levels | control::MOTOR);
    core.set_byte(MOTOR_COUNTDOWN, SPIN_UP);
}

pub fn let_motor_stop(core: &mut Core) {
    core.update(DRIVE_STATE, |state| state | state::STOPPING);
    core.set_byte(MOTOR_COUNTDOWN, RUN_ON);
}

pub fn stop_motor(core: &mut Core) {
    core.modify(VIA2, |levels| levels & !control::MOTOR);
    core.set_byte(DRIVE_STATE, 0);
    core.set_byte(ACTIVE_DRIVE, NO_DRIVE);
    stop_announcing(core);
}

pub fn end_with(core: &mut Core, result: u8) {
    core.cpu_mut().a = result;
    core.jump(END_JOB);
}

/// Its result is in A.
pub fn end(core: &mut Core) {
    core.set_byte(JOBS + u16::from(core.byte(JOB_NUMBER)), core.cpu().a);
    tidy_up(core);
}

pub fn end_formatting(core: &mut Core) {
    core.set_byte(FORMATTED_TRACK, u8::MAX);
    core.set_byte(IS_CODED, 0);
    end_with(core, job::DONE);
}

pub fn tidy_up(core: &mut Core) {
    if core.byte(IS_CODED) != 0 {
        coding::decode_written(core);
    }
    leave_with_motor_stopping(core);
}

pub fn leave_with_motor_stopping(core: &mut Core) {
    let_motor_stop(core);
    leave(core);
}

pub fn leave(core: &mut Core) {
    core.cpu_mut().s = core.byte(CONTROLLER_STACK);
    core.spend(50);
    core.jump(FIND_JOB);
}

/// The end of each interrupt: the motor's countdown, and one step.
pub fn move_mechanism(core: &mut Core) {
    let period = core.read(VIA2 + u16::from(register::LATCH_1_HIGH));
    core.write(VIA2 + u16::from(register::TIMER_1_HIGH), period);
    core.spend(40);
    if core.byte(DRIVE_STATE) & (state::STARTING | state::STOPPING) != 0
        && core.update(MOTOR_COUNTDOWN, |left| left.saturating_sub(1)) == 0
        && core.update(DRIVE_STATE, |state| state & !state::STARTING) & state::STOPPING != 0
    {
        stop_motor(core);
    }
    match core.byte(DRIVE_STATE) & state::STEPPING {
        0 => stop_announcing(core),
        _ => take_step(core),
    }
    core.rts();
}

/// One of those that are left. With none, the head has settled.
pub fn take_step(core: &mut Core) {
    let direction = core.byte(STEPS).cast_signed().signum();
    if direction == 0 {
        core.update(DRIVE_STATE, |state| state & !state::STEPPING);
    }
    step(core, direction);
}

/// Half a track, inward if `direction` is positive.
pub fn step(core: &mut Core, direction: i8) {
    core.spend(40);
    core.update(STEPS, |steps| steps.wrapping_add_signed(-direction));
    core.modify(VIA2, |levels| {
        levels & !control::COIL | levels.wrapping_add_signed(direction) & control::COIL
    });
    stop_announcing(core);
}

pub fn stop_announcing(core: &mut Core) {
    core.modify(PERIPHERAL_CONTROL, |lines| {
        lines & !BYTES_ANNOUNCED | READING & BYTES_ANNOUNCED
    });
}
