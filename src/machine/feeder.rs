//! Decides when each typed key reaches the machine.
//!
//! Keys are handed over one at a time, when the machine wants one, so that a script needs no
//! delays and a program that empties the keyboard buffer before it asks loses nothing.

use std::collections::VecDeque;

use super::pace::Pace;
use crate::cpu::Cycle;
use crate::petscii::control::STOP;
use crate::snapshot::chunks::run as chunk;
use crate::snapshot::{self, Mirror, mirror};

/// How long a key stays down on the matrix.
const HOLD_FRAMES: u64 = 3;
/// The keyboard scan must see a key up before the next one counts, or STOP would strike twice.
const RELEASE_FRAMES: u64 = 2;

/// One step of what is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Key(u8),
    /// So many frames.
    Wait(u32),
}

/// What the machine is to do with a key, given as PETSCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Buffer(u8),
    Press(u8),
    Release(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// No key is left.
    Empty,
    /// The next key goes to whoever asks for it.
    Offering,
    /// Nobody has asked for a second, so reading the keyboard counts as asking too.
    Listening,
    /// This key is down on the matrix.
    Holding(u8),
    /// The key has been let go.
    Releasing,
    /// `{WAIT}`.
    Waiting,
}

#[derive(Clone, Debug)]
pub struct Feeder {
    pace: Pace,
    strokes: VecDeque<Stroke>,
    phase: Phase,
    /// When the phase is over.
    alarm: Cycle,
    /// Whether the last poll came back empty, so that the next one gets a key.
    polled_in_vain: bool,
    /// Whether asking cannot be seen, so that a key is due whenever the buffer is empty.
    blind: bool,
}

impl Feeder {
    pub fn new(pace: Pace) -> Self {
        Self {
            pace,
            strokes: VecDeque::new(),
            phase: Phase::Empty,
            alarm: Cycle::MAX,
            polled_in_vain: false,
            blind: false,
        }
    }

    pub fn go_blind(&mut self) {
        self.blind = true;
    }

    pub fn add(&mut self, strokes: impl IntoIterator<Item = Stroke>, now: Cycle) {
        self.strokes.extend(strokes);
        if self.is_empty() {
            self.take_up_next(now);
        }
    }

    /// Drops the keys that are still to come. One that is down goes up in its own time.
    pub fn cancel(&mut self, now: Cycle) {
        self.strokes.clear();
        if !matches!(self.phase, Phase::Holding(_)) {
            self.take_up_next(now);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.phase == Phase::Empty
    }

    /// How many keys and waits are not over yet.
    pub fn strokes_left(&self) -> usize {
        let under_way = matches!(
            self.phase,
            Phase::Holding(_) | Phase::Releasing | Phase::Waiting
        );
        self.strokes.len() + usize::from(under_way)
    }

    /// Whether it matters now if the program reads the keyboard for itself.
    pub fn is_listening(&self) -> bool {
        self.phase == Phase::Listening
    }

    /// When [`Self::wake`] is next due.
    pub fn alarm(&self) -> Cycle {
        self.alarm
    }

    /// The screen editor waits for a key.
    pub fn editor_waits(&mut self, buffer_is_empty: bool, now: Cycle) -> Option<Action> {
        self.polled_in_vain = false;
        self.asked(buffer_is_empty, now)
    }

    /// `GETIN` begins to poll.
    pub fn program_polls(&mut self, buffer_is_empty: bool, now: Cycle) -> Option<Action> {
        let action = self.asked(buffer_is_empty && self.polled_in_vain, now);
        self.polled_in_vain = buffer_is_empty && action.is_none();
        action
    }

    /// The alarm has come, or the keyboard was read while that mattered. `keyboard_read` tells of
    /// the time since the last call.
    pub fn wake(
        &mut self,
        keyboard_read: bool,
        buffer_is_empty: bool,
        now: Cycle,
    ) -> Option<Action> {
        let stop_is_next = self.strokes.front() == Some(&Stroke::Key(STOP));
        match self.phase {
            Phase::Holding(key) => {
                self.enter(Phase::Releasing, RELEASE_FRAMES, now);
                return Some(Action::Release(key));
            }
            Phase::Offering if self.blind => return self.asked(buffer_is_empty, now),
            Phase::Offering | Phase::Waiting if stop_is_next => return self.press(now),
            Phase::Listening if keyboard_read => return self.press(now),
            Phase::Offering | Phase::Listening => {
                (self.phase, self.alarm) = (Phase::Listening, Cycle::MAX)
            }
            Phase::Empty | Phase::Releasing | Phase::Waiting => self.take_up_next(now),
        }
        None
    }

    fn asked(&mut self, wants_key: bool, now: Cycle) -> Option<Action> {
        let (Phase::Offering | Phase::Listening, Some(&Stroke::Key(key))) =
            (self.phase, self.strokes.front())
        else {
            return None;
        };
        if wants_key && key == STOP {
            return self.press(now);
        }
        if wants_key {
            self.strokes.pop_front();
        }
        self.take_up_next(now);
        wants_key.then_some(Action::Buffer(key))
    }

    fn press(&mut self, now: Cycle) -> Option<Action> {
        let Some(Stroke::Key(key)) = self.strokes.pop_front() else {
            self.take_up_next(now);
            return None;
        };
        self.enter(Phase::Holding(key), HOLD_FRAMES, now);
        Some(Action::Press(key))
    }

    fn take_up_next(&mut self, now: Cycle) {
        match self.strokes.front() {
            None => (self.phase, self.alarm) = (Phase::Empty, Cycle::MAX),
            Some(Stroke::Key(_)) if self.blind => self.enter(Phase::Offering, 1, now),
            Some(Stroke::Key(_)) => {
                self.phase = Phase::Offering;
                self.alarm = now + self.pace.second;
            }
            Some(&Stroke::Wait(frames)) => {
                self.strokes.pop_front();
                self.enter(Phase::Waiting, frames.into(), now);
            }
        }
    }

    fn enter(&mut self, phase: Phase, frames: u64, now: Cycle) {
        self.phase = phase;
        self.alarm = now + frames * self.pace.frame;
    }
}

mirror! { Stroke as chunk::Stroke: Key(code) | Wait(frames) }
mirror! { Phase as chunk::KeyPhase: Empty | Offering | Listening | Holding(code) | Releasing | Waiting }

impl Feeder {
    pub fn stored(&self) -> chunk::Keys {
        chunk::Keys {
            strokes: self.strokes.stored(),
            phase: self.phase.stored(),
            alarm: (self.alarm != Cycle::MAX).then(|| self.alarm.stored()),
            polled_in_vain: self.polled_in_vain,
        }
    }

    pub fn restore(&mut self, stored: chunk::Keys) -> Result<(), snapshot::Error> {
        self.strokes = Mirror::restored(stored.strokes);
        self.phase = Mirror::restored(stored.phase);
        self.alarm = stored.alarm.map_or(Cycle::MAX, Mirror::restored);
        self.polled_in_vain = stored.polled_in_vain;
        match (self.phase, self.strokes.front()) {
            (Phase::Offering | Phase::Listening, None | Some(Stroke::Wait(_))) => Err(
                snapshot::Error::at("keys.phase", "there is no key to offer"),
            ),
            _ => Ok(()),
        }
    }
}
