//! How the disk controller works the motor and the stepper.

use super::address::*;
use crate::chips::via::register;
use crate::cpu::Bus;
use crate::media::{HALF_TRACKS, half_track_of, sectors_on, track_at, zone_of};
use crate::serial::processor::{Core, VIA2, control};

pub const PERIPHERAL_CONTROL: u16 = VIA2 + register::PERIPHERAL_CONTROL as u16;
/// In that register: CA2 lets bytes through, and CB2 is high for reading.
pub const BYTES_ANNOUNCED: u8 = 0x0e;
const READING: u8 = 0xec;
const TIMER_PERIOD: u16 = 0x3a00;
/// In interrupts.
const SPIN_UP: u8 = 60;
const RUN_ON: u8 = 255;
const NO_DRIVE: u8 = 0xff;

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

pub fn choose_zone(core: &mut Core, track: u8) {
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

pub fn begin_steps(core: &mut Core, steps: i8) {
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
