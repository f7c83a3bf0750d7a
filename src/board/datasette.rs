//! The datasette: a tape that moves while PLAY is down and the computer powers the motor. It never records.

use super::chipset::each;
use super::wiring::Wiring;
use super::{Board, Cycle};
use crate::media::Tap;
use crate::snapshot::chunks::cartridge as chunk;
use crate::snapshot::ranges::Bytes;
use crate::snapshot::{Error, Mirror};

/// A program that lets so many pulses in a row go by is not reading the tape, ...
const MOST_UNHEARD: u8 = 8;
/// ... and counts as not doing so for this long.
const IGNORING_CYCLES: Cycle = 200_000;

#[derive(Clone, Debug)]
pub struct Datasette {
    tape: Option<Tap>,
    /// Of the pulse after the present one.
    place: usize,
    is_playing: bool,
    has_power: bool,
    /// The length of the present pulse; 0 at the end of the tape.
    pulse: u32,
    /// When that ends, if the tape moves; or else how much of it is left.
    next_edge: Cycle,
    left: u32,
    last_pulse: u32,
    unheard: u8,
    ignored_at: Option<Cycle>,
}

impl Default for Datasette {
    fn default() -> Self {
        Self {
            tape: None,
            place: 0,
            is_playing: false,
            has_power: false,
            pulse: 0,
            next_edge: Cycle::MAX,
            left: 0,
            last_pulse: 0,
            unheard: 0,
            ignored_at: None,
        }
    }
}

/// What a person can do to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeKey {
    Play,
    Stop,
    /// To the start, at once. PLAY comes up.
    Rewind,
}

impl Datasette {
    pub fn tape(&self) -> Option<&Tap> {
        self.tape.as_ref()
    }

    /// Whether PLAY is down.
    #[inline]
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn has_ended(&self) -> bool {
        self.pulse == 0
    }

    /// How much of the tape has passed.
    #[cfg(feature = "player")]
    pub fn percent(&self) -> Option<usize> {
        self.tape
            .as_ref()
            .map(|tape| 100 * self.place.min(tape.end()) / tape.end())
    }

    /// The cycles between the last two edges.
    pub fn last_pulse(&self) -> u32 {
        self.last_pulse
    }

    /// Whether the tape moves, and a program follows it.
    pub fn is_being_read(&self, now: Cycle) -> bool {
        self.is_moving()
            && self
                .ignored_at
                .is_none_or(|time| now > time + IGNORING_CYCLES)
    }

    #[inline]
    pub(super) fn is_moving(&self) -> bool {
        self.next_edge != Cycle::MAX
    }

    #[inline]
    pub(super) fn next_edge(&self) -> Cycle {
        self.next_edge
    }

    /// Goes on to the next pulse. `was_heard` if the program has acknowledged the edge before this one.
    pub(super) fn pass_edge(&mut self, was_heard: bool) {
        self.unheard = if was_heard {
            0
        } else {
            self.unheard.saturating_add(1)
        };
        if self.unheard > MOST_UNHEARD {
            self.ignored_at = Some(self.next_edge);
        }
        self.last_pulse = self.pulse;
        self.begin_pulse();
        self.next_edge = match self.pulse {
            0 => Cycle::MAX,
            pulse => self.next_edge + Cycle::from(pulse),
        };
    }

    fn begin_pulse(&mut self) {
        let next = self.tape.as_ref().and_then(|tape| tape.pulse(self.place));
        (self.pulse, self.place) = next.unwrap_or((0, self.place));
        self.left = self.pulse;
    }

    /// Makes a `change` that may start or stop the tape. All edges before `now` have passed.
    fn change(&mut self, now: Cycle, change: impl FnOnce(&mut Self)) {
        self.left = self.left_at(now);
        change(self);
        self.next_edge = match self.is_playing && self.has_power && !self.has_ended() {
            true => now + Cycle::from(self.left),
            false => Cycle::MAX,
        };
    }

    fn left_at(&self, now: Cycle) -> u32 {
        if self.is_moving() {
            self.next_edge.saturating_sub(now) as u32
        } else {
            self.left
        }
    }

    pub(super) fn power(&mut self, has_power: bool, now: Cycle) {
        self.change(now, |datasette| datasette.has_power = has_power);
    }

    fn rewind(&mut self) {
        self.place = 0;
        self.begin_pulse();
    }

    pub(super) fn stored(&self, now: Cycle) -> Option<chunk::Datasette> {
        self.tape.as_ref().map(|tape| chunk::Datasette {
            tape: Bytes(tape.as_bytes().into()),
            place: self.place.stored(),
            is_playing: self.is_playing,
            pulse: self.pulse.stored(),
            left: self.left_at(now).stored(),
            last_pulse: self.last_pulse.stored(),
            unheard: self.unheard,
            ignored_at: self.ignored_at.stored(),
        })
    }

    /// It stands still until it is given power.
    pub(super) fn restored(stored: chunk::Datasette) -> Result<Self, Error> {
        let tape = Tap::parse(&stored.tape.0).map(Some);
        Ok(Self {
            tape: tape.map_err(|cause| Error::at("datasette.tape", cause))?,
            place: Mirror::restored(stored.place),
            is_playing: stored.is_playing,
            pulse: Mirror::restored(stored.pulse),
            left: Mirror::restored(stored.left),
            last_pulse: Mirror::restored(stored.last_pulse),
            unheard: stored.unheard,
            ignored_at: Mirror::restored(stored.ignored_at),
            ..Self::default()
        })
    }
}

impl Board {
    #[inline]
    pub fn datasette(&self) -> &Datasette {
        &self.common.datasette
    }

    /// It is rewound. PLAY stays as it is, for a loader that waits for the other side.
    pub fn insert_tape(&mut self, tape: Option<Tap>) {
        self.change_datasette(|datasette| {
            datasette.is_playing &= tape.is_some();
            datasette.tape = tape;
            datasette.rewind();
        });
    }

    pub fn press_tape_key(&mut self, key: TapeKey) {
        self.change_datasette(|datasette| {
            datasette.is_playing = key == TapeKey::Play && datasette.tape.is_some();
            if key == TapeKey::Rewind {
                datasette.rewind();
            }
        });
    }

    fn change_datasette(&mut self, change: impl FnOnce(&mut Datasette)) {
        self.poll_chips();
        self.common.datasette.change(self.common.now, change);
        each!(&mut self.chips, chips => chips.follow_datasette(&mut self.common));
    }
}
