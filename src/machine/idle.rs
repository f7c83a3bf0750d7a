//! Notices a program that only waits for a key: it keeps polling, and the screen stands still.

use super::pace::Pace;
use crate::cpu::Cycle;
use crate::snapshot::chunks::run as chunk;
use crate::snapshot::{Mirror, mirror};

pub const DEFAULT_IDLE_SECONDS: f64 = 10.0;

/// Frames between looks at a program that polls. No common rate of blinking is a multiple of it.
const LOOK_FRAMES: u64 = 7;
/// Catching machine code that reads the keyboard slows it down, so a program that has not been
/// seen polling is only sampled: for this long ...
const SAMPLE_FRAMES: u64 = 2;
/// ... after each rest of this length, ...
const REST_FRAMES: u64 = 47;
/// ... or of this fraction of the time since the last poll, so that a long run is hardly slowed.
const REST_DIVISOR: u64 = 32;
/// A program that lets more than this pass between polls is busy with something else.
const LONGEST_GAP_SECONDS: u64 = 4;

#[derive(Clone, Copy, Debug)]
enum Phase {
    Resting,
    Sampling,
    Watching(Stillness),
}

/// The screen has had this fingerprint since then.
#[derive(Clone, Copy, Debug)]
struct Stillness {
    fingerprint: u32,
    since: Cycle,
    last_poll: Cycle,
}

#[derive(Clone, Debug)]
pub struct IdleWatch {
    pace: Pace,
    /// How long the screen must stand still, or `None` for a run that never ends this way.
    patience: Option<Cycle>,
    phase: Phase,
    alarm: Cycle,
    polled: bool,
    busy_since: Cycle,
}

impl IdleWatch {
    pub fn new(pace: Pace) -> Self {
        let mut watch = Self {
            pace,
            patience: None,
            phase: Phase::Resting,
            alarm: 0,
            polled: false,
            busy_since: 0,
        };
        watch.set_patience(DEFAULT_IDLE_SECONDS);
        watch
    }

    pub fn set_patience(&mut self, seconds: f64) {
        let cycles = seconds * self.pace.second as f64;
        self.patience = (cycles > 0.0).then_some(cycles as Cycle);
    }

    /// Starts afresh, as when the last key has just been taken.
    pub fn restart(&mut self, now: Cycle) {
        (self.polled, self.busy_since) = (false, now);
        self.enter(Phase::Resting, REST_FRAMES, now);
    }

    /// When [`Self::wake`] is next due.
    pub fn alarm(&self) -> Cycle {
        self.patience.map_or(Cycle::MAX, |_| self.alarm)
    }

    /// Whether it matters now if the program reads the keyboard for itself.
    pub fn is_listening(&self) -> bool {
        self.patience.is_some() && !self.polled && !matches!(self.phase, Phase::Resting)
    }

    /// `GETIN` polls the keyboard.
    pub fn program_polls(&mut self, now: Cycle) {
        self.polled = true;
        if !matches!(self.phase, Phase::Watching(_)) {
            self.alarm = now;
        }
    }

    /// The alarm has come. Returns whether the program is idle.
    pub fn wake(&mut self, keyboard_read: bool, screen: impl Fn() -> u32, now: Cycle) -> bool {
        let patience = self.patience.unwrap_or(Cycle::MAX);
        let longest_gap = patience.min(LONGEST_GAP_SECONDS * self.pace.second);
        let polled = std::mem::take(&mut self.polled) || keyboard_read;
        let (fingerprint, since, last_poll) = match self.phase {
            Phase::Watching(Stillness {
                fingerprint: before,
                since,
                last_poll,
            }) if polled || now.saturating_sub(last_poll) <= longest_gap => {
                let fingerprint = screen();
                let since = if fingerprint == before { since } else { now };
                (fingerprint, since, if polled { now } else { last_poll })
            }
            _ if polled => (screen(), now, now),
            Phase::Resting => {
                self.enter(Phase::Sampling, SAMPLE_FRAMES, now);
                return false;
            }
            Phase::Sampling => {
                let busy_frames = now.saturating_sub(self.busy_since) / self.pace.frame;
                self.enter(
                    Phase::Resting,
                    REST_FRAMES.max(busy_frames / REST_DIVISOR),
                    now,
                );
                return false;
            }
            Phase::Watching(_) => {
                self.restart(now);
                return false;
            }
        };
        let watching = Phase::Watching(Stillness {
            fingerprint,
            since,
            last_poll,
        });
        self.enter(watching, LOOK_FRAMES, now);
        polled && now.saturating_sub(since) >= patience
    }

    fn enter(&mut self, phase: Phase, frames: u64, now: Cycle) {
        self.phase = phase;
        self.alarm = now + frames * self.pace.frame;
    }
}

mirror! { Phase as chunk::IdlePhase: Resting | Sampling | Watching(stillness) }
mirror! { Stillness as chunk::Stillness { fingerprint, since, last_poll } }

impl IdleWatch {
    pub fn stored(&self) -> chunk::Idle {
        chunk::Idle {
            patience: self.patience,
            phase: self.phase.stored(),
            alarm: self.alarm.stored(),
            polled: self.polled,
            busy_since: self.busy_since.stored(),
        }
    }

    pub fn restore(&mut self, stored: chunk::Idle) {
        self.patience = stored.patience;
        self.phase = Mirror::restored(stored.phase);
        self.alarm = Mirror::restored(stored.alarm);
        self.polled = stored.polled;
        self.busy_since = Mirror::restored(stored.busy_since);
    }
}
