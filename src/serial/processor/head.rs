//! The turning disk, the stepper, and the shift registers between the head and VIA 2.
//!
//! Bits pass as fast as they were recorded: a track takes one turn, however long it is.

use crate::cpu::Cycle;
use crate::media::gcr::{SYNC_BITS, Track};
use crate::media::{Drive, HALF_TRACKS};
use crate::snapshot::chunks::processor as chunk;
use crate::snapshot::mirror;

/// At 300 turns a minute.
pub const TURN_CYCLES: u64 = 200_000;
/// The stepper has four coils, one for each half track.
const COILS: u8 = 4;
const SYNC: u16 = (1 << SYNC_BITS) - 1;
/// After so many bits with no flux, the amplifier begins to take noise for it.
const QUIET_BITS: u16 = 0b111;

/// What the head is told to do.
#[derive(Clone, Copy)]
pub enum Mode {
    /// The motor is off.
    Still,
    Reading,
    /// The disk is on its way in or out.
    Empty,
    /// This byte comes next, at the rate of this zone.
    Writing(u8, u8),
}

#[derive(Clone, Debug)]
pub struct Head {
    pub half_track: u8,
    /// The time to which the disk has turned, and how far into a turn it is then.
    pub clock: Cycle,
    angle: u64,
    /// The last bits, and how many of a byte have passed.
    recent: u16,
    count: u8,
    /// The last whole byte that was read.
    pub byte: u8,
    /// What is left to write of a byte.
    outgoing: u8,
    noise: u32,
}

impl Head {
    pub fn new(half_track: u8, clock: Cycle) -> Self {
        Self {
            half_track,
            clock,
            angle: 0,
            recent: 0,
            count: 0,
            byte: 0,
            outgoing: 0,
            noise: 1,
        }
    }

    /// The coil that holds it where it is.
    pub fn coil(&self) -> u8 {
        self.half_track % COILS
    }

    /// The next coil on either side pulls it there. From the opposite one it slips outward.
    pub fn follow_coil(&mut self, coil: u8) {
        self.half_track = match coil.wrapping_sub(self.coil()) % COILS {
            1 => (self.half_track + 1).min(HALF_TRACKS - 1),
            2 => self.half_track.checked_sub(2).unwrap_or(self.half_track),
            3 => self.half_track.saturating_sub(1),
            _ => self.half_track,
        };
    }

    #[inline]
    pub fn is_on_sync(&self) -> bool {
        self.recent & SYNC == SYNC
    }

    /// The place of the next bit.
    #[inline]
    pub fn place(&self, track: &Track) -> usize {
        (self.angle * track.bits() as u64 / TURN_CYCLES) as usize
    }

    /// When all the bits before `place` have passed, if the motor runs.
    #[inline]
    pub fn time_at(&self, place: usize, track: &Track) -> Cycle {
        let angle = (place as u64 * TURN_CYCLES).div_ceil(track.bits() as u64);
        self.clock + angle.saturating_sub(self.angle)
    }

    /// No byte is whole before then.
    #[inline]
    pub fn next_byte_at(&self, track: &Track) -> Cycle {
        self.time_at(self.place(track) + usize::from(8 - self.count), track)
    }

    /// Turns the disk until `now`. Returns whether a byte has become whole.
    #[inline]
    pub fn turn(&mut self, now: Cycle, mode: Mode, dos: &mut Drive) -> bool {
        let cycles = now.saturating_sub(self.clock);
        self.clock += cycles;
        if cycles == 0 || matches!(mode, Mode::Still) {
            return false;
        }
        // What has passed before the last whole turn has left no trace.
        let cycles = if cycles > 2 * TURN_CYCLES {
            TURN_CYCLES + cycles % TURN_CYCLES
        } else {
            cycles
        };
        let (from, to) = (self.angle, self.angle + cycles);
        self.angle = to % TURN_CYCLES;
        let span = |track: &Track| {
            let [from, to] =
                [from, to].map(|angle| (angle * track.bits() as u64 / TURN_CYCLES) as usize);
            (from, to - from)
        };
        match mode {
            Mode::Writing(next, zone) => {
                let (place, bits) = match dos.track_to_write(self.half_track, zone) {
                    Some(track) => return self.write(span(track), next, Some(track)),
                    None => span(dos.track(self.half_track)),
                };
                self.write((place, bits), next, None)
            }
            _ => {
                let track = dos.track(self.half_track);
                self.read(span(track), track, matches!(mode, Mode::Reading))
            }
        }
    }

    #[inline]
    fn read(&mut self, (mut place, bits): (usize, usize), track: &Track, is_there: bool) -> bool {
        let mut is_whole = false;
        for _ in 0..bits {
            let has_flux =
                is_there && track.bit(place) || self.recent & QUIET_BITS == 0 && self.hisses();
            self.recent = self.recent << 1 | u16::from(has_flux);
            self.count = if self.is_on_sync() { 0 } else { self.count + 1 };
            if self.count == 8 {
                (self.byte, self.count, is_whole) = (self.recent as u8, 0, true);
            }
            place = if place + 1 == track.bits() {
                0
            } else {
                place + 1
            };
        }
        is_whole
    }

    fn write(
        &mut self,
        (place, bits): (usize, usize),
        next: u8,
        mut track: Option<&mut Track>,
    ) -> bool {
        let mut is_whole = false;
        for place in place..place + bits {
            if let Some(track) = &mut track {
                track.set_bit(place % track.bits(), self.outgoing & 0x80 != 0);
            }
            (self.outgoing, self.count, self.recent) = (self.outgoing << 1, self.count + 1, 1);
            if self.count == 8 {
                (self.outgoing, self.count, is_whole) = (next, 0, true);
            }
        }
        is_whole
    }

    /// Marsaglia's xorshift.
    fn hisses(&mut self) -> bool {
        self.noise ^= self.noise << 13;
        self.noise ^= self.noise >> 17;
        self.noise ^= self.noise << 5;
        self.noise & 1 != 0
    }
}

mirror! { Head as chunk::Head { half_track, clock, angle, recent, count, byte, outgoing, noise } }
