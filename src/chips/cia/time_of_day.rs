//! The time-of-day clock, which counts the mains in BCD, and its alarm.

use super::register::{HOURS, TENTHS};
use crate::cpu::Cycle;
use crate::snapshot::Mirror;
use crate::snapshot::chunks::cia as chunk;

/// Tenths, seconds, minutes and hours, as in their registers.
type Time = [u8; 4];

const USED_BITS: Time = [0x0F, 0x7F, 0x7F, 0x9F];
const PM: u8 = 0x80;
/// The divider's ring counter has this many states.
const DIVIDER_STATES: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeOfDay {
    time: Time,
    alarm: Time,
    /// What reads give between a read of the hours and one of the tenths.
    latched: Option<Time>,
    divider: u8,
    mains_period: u32,
    /// The next pulse from the mains, unless the clock is stopped.
    next_pulse: Option<Cycle>,
}

impl TimeOfDay {
    /// Stopped at one o'clock.
    pub(super) fn new(mains_period: u32) -> Self {
        Self {
            time: [0, 0, 0, 1],
            alarm: [0; 4],
            latched: None,
            divider: 0,
            mains_period,
            next_pulse: None,
        }
    }

    pub(super) fn mains_period(&self) -> u32 {
        self.mains_period
    }

    #[inline]
    pub(super) fn cycles_to_pulse(&self, now: Cycle) -> u64 {
        self.next_pulse
            .map_or(u64::MAX, |pulse| pulse.saturating_sub(now))
    }

    pub(super) fn read(&mut self, register: u8) -> u8 {
        let shown = self.latched.unwrap_or(self.time);
        match register {
            HOURS => self.latched = Some(shown),
            TENTHS => self.latched = None,
            _ => {}
        }
        shown[usize::from(register - TENTHS)]
    }

    /// Sets a field of the time or of the alarm, and says whether that sets the alarm off.
    pub(super) fn write(&mut self, register: u8, value: u8, to_alarm: bool, now: Cycle) -> bool {
        let field = usize::from(register - TENTHS);
        let mut value = value & USED_BITS[field];
        let matched = self.time == self.alarm;
        if to_alarm {
            self.alarm[field] = value;
        } else {
            if register == HOURS {
                self.next_pulse = None;
                value = flip_at_twelve(value);
            } else if register == TENTHS && self.next_pulse.is_none() {
                self.divider = 0;
                self.await_pulse(now);
            }
            self.time[field] = value;
        }
        !matched && self.time == self.alarm
    }

    fn await_pulse(&mut self, now: Cycle) {
        self.next_pulse = Some((now + 1).next_multiple_of(self.mains_period.max(1).into()));
    }

    /// One cycle. Says whether the alarm goes off.
    pub(super) fn tick(&mut self, now: Cycle, mains_50_hz: bool) -> bool {
        if self.cycles_to_pulse(now) > 0 {
            return false;
        }
        self.await_pulse(now);
        // A divider that is past its mark when the rate changes goes all the way round.
        let pulses_per_tenth = if mains_50_hz { 5 } else { 6 };
        self.divider = self.divider % DIVIDER_STATES + 1;
        if self.divider != pulses_per_tenth {
            return false;
        }
        self.divider = 0;
        self.count_tenth();
        self.time == self.alarm
    }

    fn count_tenth(&mut self) {
        let [tenths, seconds, minutes, hours] = &mut self.time;
        if count_digit(tenths, 0x0F, 0x09) && count_sixty(seconds) && count_sixty(minutes) {
            *hours = match *hours & !PM {
                0x09 => *hours & PM | 0x10,
                0x12 => *hours & PM | 0x01,
                _ => flip_at_twelve(*hours & 0xF0 | hours.wrapping_add(1) & 0x0F),
            };
        }
    }
}

/// AM and PM change places whenever the hour becomes 12, even by a write.
fn flip_at_twelve(hours: u8) -> u8 {
    if hours & !PM == 0x12 {
        hours ^ PM
    } else {
        hours
    }
}

fn count_sixty(field: &mut u8) -> bool {
    count_digit(field, 0x0F, 0x09) && count_digit(field, 0x70, 0x50)
}

/// Counts the digit in `bits`, and says whether it carries. It is a binary counter that is cleared
/// after `last`, so one that was set beyond that wraps round without a carry.
fn count_digit(field: &mut u8, bits: u8, last: u8) -> bool {
    let digit = *field & bits;
    let next = if digit == last {
        0
    } else {
        digit + (1 << bits.trailing_zeros())
    };
    *field = *field & !bits | next & bits;
    digit == last
}

impl TimeOfDay {
    pub(super) fn stored(&self) -> chunk::TimeOfDay {
        chunk::TimeOfDay {
            time: self.time.stored(),
            alarm: self.alarm.stored(),
            latched: self.latched.stored(),
            divider: self.divider.stored(),
            next_pulse: self.next_pulse.stored(),
        }
    }

    pub(super) fn restored(stored: chunk::TimeOfDay, mains_period: u32) -> Self {
        Self {
            time: Mirror::restored(stored.time),
            alarm: Mirror::restored(stored.alarm),
            latched: Mirror::restored(stored.latched),
            divider: Mirror::restored(stored.divider),
            mains_period,
            next_pulse: Mirror::restored(stored.next_pulse),
        }
    }
}

impl Mirror<chunk::Reading> for Time {
    fn stored(&self) -> chunk::Reading {
        let [tenths, seconds, minutes, hours] = self;
        chunk::Reading {
            tenths: tenths.stored(),
            seconds: seconds.stored(),
            minutes: minutes.stored(),
            hours: hours.stored(),
        }
    }

    fn restored(stored: chunk::Reading) -> Self {
        [
            stored.tenths.0,
            stored.seconds.0,
            stored.minutes.0,
            stored.hours.0,
        ]
        .map(|field| field as u8)
    }
}
