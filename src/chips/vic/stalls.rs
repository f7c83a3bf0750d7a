//! A forecast of the cycles that the chip steals from the CPU, good until a register changes.

use std::ops::Range;

use super::Cycle;
use super::raster::Raster;
use super::registers::Registers;
use super::standard::Beam;

/// This many frames after a write, bad lines and sprite fetches repeat in every frame.
pub(super) const SETTLING_FRAMES: u64 = 2;

/// How many lines a search for the next stall covers at most: enough to reach the next bad line.
const LOOKAHEAD_LINES: usize = 8;
/// Few enough free cycles that a search from the last one indexed ends within a line or two.
const INDEX_STEP: usize = 16;

/// A copy of the raster unit runs ahead, as far as it is asked, and notes a frame of lines. Once
/// they repeat it stops, and any span of time is a matter of arithmetic.
#[derive(Clone)]
pub struct Stalls {
    ahead: Raster,
    registers: Registers,
    /// When `ahead` gets here, the lines noted are those of every later frame.
    complete_at: Cycle,
    /// How many lines the last search covered. After a write they are few, as another may follow.
    lookahead: usize,
    /// For each line, the cycles in which BA is low: bit 0 is cycle 1.
    lines: Vec<u128>,
    /// Once complete: the free cycles of a frame before each line, and lastly all of them.
    free_before_line: Vec<u16>,
    /// Once complete: the line of every [`INDEX_STEP`]th free cycle of a frame.
    line_of_free: Vec<u16>,
}

impl Stalls {
    /// How far a question may go back in time. The lines of a frame are kept, and this is about half.
    pub const HINDSIGHT: Cycle = 8192;

    pub(super) fn new(raster: &Raster, registers: &Registers) -> Self {
        let mut stalls = Self {
            ahead: *raster,
            registers: *registers,
            complete_at: 0,
            lookahead: 0,
            lines: vec![0; raster.standard.lines().into()],
            free_before_line: Vec::new(),
            line_of_free: Vec::new(),
        };
        stalls.restart(raster, registers);
        stalls
    }

    pub(super) fn restart(&mut self, raster: &Raster, registers: &Registers) {
        self.ahead = *raster;
        self.registers = *registers;
        self.complete_at =
            raster.clock + (SETTLING_FRAMES + 1) * raster.standard.cycles_per_frame();
        self.lookahead = 0;
        self.free_before_line.clear();
        self.note_line();
    }

    /// The first free cycle from `time` on, and a time until which all after it are free too.
    pub fn next_free_span(&mut self, mut time: Cycle) -> (Cycle, Cycle) {
        let standard = self.ahead.standard;
        let mut beam = standard.beam_at(time);
        let (mut stalls, mut left) = self.rest_of_line(beam, time);
        // No line is stolen whole, so a stall ends in the next line at the latest.
        loop {
            let stolen = Cycle::from(stalls.trailing_ones());
            time += stolen;
            if stolen < left {
                (stalls, left) = (stalls >> stolen, left - stolen);
                break;
            }
            beam = Beam::start_of(standard.line_after(beam.line));
            (stalls, left) = self.rest_of_line(beam, time);
        }

        let mut end = time;
        self.lookahead = (2 * self.lookahead + 1).min(LOOKAHEAD_LINES);
        for _ in 0..self.lookahead {
            if stalls != 0 {
                break;
            }
            end += left;
            beam = Beam::start_of(standard.line_after(beam.line));
            (stalls, left) = self.rest_of_line(beam, end);
        }
        (time, end + Cycle::from(stalls.trailing_zeros()).min(left))
    }

    /// Gives the CPU up to `cycles` between `time` and `limit`. Returns when the last of them ends,
    /// or `limit` if not all fit, and how many did.
    pub fn pass(&mut self, mut time: Cycle, cycles: u64, limit: Cycle) -> (Cycle, u64) {
        let standard = self.ahead.standard;
        let mut beam = standard.beam_at(time);
        let mut given = 0;
        while given < cycles && time < limit {
            if self.is_complete() {
                let (end, rest) = self.pass_by_arithmetic(time, cycles - given, limit);
                return (end, given + rest);
            }
            let (stalls, left) = self.rest_of_line(beam, time);
            let span = left.min(limit - time);
            let free = free_among(stalls, span);
            if free >= cycles - given {
                return (time + span_holding(stalls, cycles - given), cycles);
            }
            given += free;
            time += span;
            beam = Beam::start_of(standard.line_after(beam.line));
        }
        (time, given)
    }

    /// The free cycles in a `time` of any length, once the frames repeat.
    #[inline]
    pub fn free_in(&self, time: Range<Cycle>) -> Option<u64> {
        (self.is_complete()).then(|| {
            self.free_before(time.end)
                .saturating_sub(self.free_before(time.start))
        })
    }

    fn pass_by_arithmetic(&self, time: Cycle, cycles: u64, limit: Cycle) -> (Cycle, u64) {
        let standard = self.ahead.standard;
        let before = self.free_before(time);
        let last = before + cycles.min(limit - time) - 1;
        let (frame, in_frame) = (last / self.free_per_frame(), last % self.free_per_frame());
        let starts = &self.free_before_line;
        let mut line = usize::from(self.line_of_free[in_frame as usize / INDEX_STEP]);
        while u64::from(starts[line + 1]) <= in_frame {
            line += 1;
        }
        let end = frame * standard.cycles_per_frame()
            + line as Cycle * standard.line_length()
            + span_holding(self.lines[line], in_frame - u64::from(starts[line]) + 1);
        if end <= limit {
            (end, last + 1 - before)
        } else {
            (limit, self.free_before(limit) - before)
        }
    }

    /// The free cycles before `time`, had every frame been like those noted.
    fn free_before(&self, time: Cycle) -> u64 {
        let standard = self.ahead.standard;
        let beam = standard.beam_at(time);
        let line = usize::from(beam.line);
        time / standard.cycles_per_frame() * self.free_per_frame()
            + u64::from(self.free_before_line[line])
            + free_among(self.lines[line], Cycle::from(beam.cycle - 1))
    }

    fn free_per_frame(&self) -> u64 {
        self.free_before_line[self.lines.len()].into()
    }

    fn is_complete(&self) -> bool {
        !self.free_before_line.is_empty()
    }

    /// The stalls from `time`, at `beam`, to the end of the line, and how many cycles that is.
    #[inline]
    fn rest_of_line(&mut self, beam: Beam, time: Cycle) -> (u128, Cycle) {
        while self.ahead.clock <= time && !self.is_complete() {
            self.note_line();
        }
        let gone = beam.cycle - 1;
        let left = self.ahead.standard.last_cycle() - gone;
        (self.lines[usize::from(beam.line)] >> gone, left.into())
    }

    fn note_line(&mut self) {
        let line = usize::from(self.ahead.beam.line);
        self.lines[line] = self.ahead.finish_line(&self.registers);
        if self.ahead.clock >= self.complete_at {
            let length = self.ahead.standard.line_length();
            let totals = self.lines.iter().scan(0, |total, &stalls| {
                *total += free_among(stalls, length) as u16;
                Some(*total)
            });
            self.free_before_line.push(0);
            self.free_before_line.extend(totals);
            self.line_of_free.clear();
            for (line, &free) in (0..).zip(&self.free_before_line[1..]) {
                self.line_of_free
                    .resize(usize::from(free).div_ceil(INDEX_STEP), line);
            }
        }
    }
}

/// How many of the first `span` cycles are free.
#[inline]
fn free_among(stalls: u128, span: Cycle) -> u64 {
    if stalls == 0 {
        return span;
    }
    span - u64::from((stalls & ((1 << span) - 1)).count_ones())
}

/// How long it takes for `free` free cycles to pass.
#[inline]
fn span_holding(mut stalls: u128, free: u64) -> Cycle {
    let mut span = free;
    while stalls != 0 && Cycle::from(stalls.trailing_zeros()) < span {
        let start = stalls.trailing_zeros();
        span += Cycle::from((stalls >> start).trailing_ones());
        // The carry clears the lowest run of ones.
        stalls &= stalls + (1 << start);
    }
    span
}
