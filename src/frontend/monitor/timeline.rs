//! The past of a run: a few copies of the machine, from which every point since can be reached again.
//!
//! The machine is deterministic, so a copy that runs on does what the real one did, up to the next
//! change from outside. A search replays the stretches between the copies, the latest first.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::frontend::interrupt;
use crate::machine::{Machine, Point, Stop};

/// A copy is kept after so many cycles, ...
const INTERVAL: u64 = 1 << 22;
/// ... but no more often than this, since BASIC would spend longer on the copies than on its work.
const HOST_INTERVAL: Duration = Duration::from_millis(20);
/// Beyond this many the older ones get sparser.
const MOST_COPIES: usize = 96;
/// Of those, so many may follow a change from outside. Then the oldest is forgotten.
const MOST_EDITS: usize = 64;
/// A longer stretch is halved before it is walked in steps.
const LONGEST_WALK: u64 = 1 << 15;
/// The cycles between two looks for Ctrl-C.
const SLICE: u64 = 1 << 24;

struct Keyframe {
    machine: Machine,
    /// Where a change from outside has ended its stretch.
    edited_at: Option<Point>,
}

/// What a search looks for.
pub(super) trait Probe {
    /// Whether it looks at each step, and means the point before it. If not, it looks at each stop.
    const WALKS: bool;

    /// Readies a copy that is about to be replayed. Statements stop it in any case.
    fn begin(&mut self, _copy: &mut Machine) {}

    fn is_hit(&mut self, copy: &Machine, stop: Stop) -> bool;

    /// Whether a walk from `copy` to `end` is worth its time.
    fn may_hit(&mut self, _copy: &Machine, _end: Point) -> Result<bool> {
        Ok(true)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub point: Point,
    /// Where the step from there has led.
    pub after: Point,
    /// How many hits lie from here to where the search began.
    pub count: usize,
    keyframe: usize,
    end: Point,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// The oldest first.
    keyframes: Vec<Keyframe>,
    kept_at: Option<Instant>,
}

impl Timeline {
    /// To be called before time passes.
    pub fn keep_up(&mut self, machine: &Machine) {
        let is_fresh = |last: &Keyframe| {
            let is_near = machine.point().cycle < last.machine.point().cycle + INTERVAL;
            let is_recent = || {
                self.kept_at
                    .is_some_and(|time| time.elapsed() < HOST_INTERVAL)
            };
            last.edited_at.is_none() && (is_near || is_recent())
        };
        if !self.keyframes.last().is_some_and(is_fresh) {
            self.keyframes.push(Keyframe {
                machine: machine.rehearsal(),
                edited_at: None,
            });
            self.thin_out(machine.point());
            self.kept_at = Some(Instant::now());
        }
    }

    /// To be called before anything but time changes the machine.
    pub fn before_edit(&mut self, machine: &Machine) {
        if let Some(last) = self.keyframes.last_mut() {
            last.edited_at.get_or_insert(machine.point());
        }
    }

    fn thin_out(&mut self, present: Point) {
        let edits = |all: &[Keyframe]| {
            all.iter()
                .filter(|keyframe| keyframe.edited_at.is_some())
                .count()
        };
        while edits(&self.keyframes) > MOST_EDITS {
            self.keyframes.remove(0);
        }
        while self.keyframes.len() > MOST_COPIES {
            let cycle = |index: usize| self.keyframes[index].machine.point().cycle;
            // The gap that it would leave, for its age.
            let loss = |index: usize| {
                (cycle(index + 1) - cycle(index - 1)) as f64
                    / (present.cycle + 1 - cycle(index)) as f64
            };
            let spare = (1..self.keyframes.len() - 1)
                .filter(|index| self.keyframes[index - 1].edited_at.is_none());
            let Some(index) = spare.min_by(|&a, &b| loss(a).total_cmp(&loss(b))) else {
                return;
            };
            self.keyframes[index - 1].edited_at = self.keyframes.remove(index).edited_at;
        }
    }

    /// The `count`th hit before `limit`, or else the earliest.
    pub fn find<P: Probe>(
        &mut self,
        present: Point,
        mut limit: Point,
        count: usize,
        probe: &mut P,
    ) -> Result<Option<Found>> {
        self.thin_out(present);
        let mut left = self
            .keyframes
            .partition_point(|keyframe| keyframe.machine.point() < limit);
        let mut found: Option<Found> = None;
        while let Some(index) = left.checked_sub(1)
            && let wanted @ 1.. = count - found.map_or(0, |found| found.count)
        {
            let Keyframe { machine, edited_at } = &self.keyframes[index];
            let next = self
                .keyframes
                .get(index + 1)
                .map(|next| next.machine.point());
            let end = edited_at.or(next).unwrap_or(present).min(limit);
            let (start, may_hit) = (machine.point().cycle, probe.may_hit(machine, end)?);
            if may_hit
                && P::WALKS
                && end.cycle - start > LONGEST_WALK
                && self.split(index, start.midpoint(end.cycle), end)?
            {
                left += 1;
                found.iter_mut().for_each(|found| found.keyframe += 1);
                continue;
            }
            if may_hit {
                let hits = self.hits(index, end, limit, wanted, probe)?;
                if let Some(&(point, after)) = hits.front() {
                    let count = count - wanted + hits.len();
                    found = Some(Found {
                        point,
                        after,
                        count,
                        keyframe: index,
                        end,
                    });
                    limit = point;
                }
            }
            left = index;
        }
        Ok(found)
    }

    /// Adds a keyframe at `cycle`, unless the machine cannot stop between there and `end`.
    fn split(&mut self, index: usize, cycle: u64, end: Point) -> Result<bool> {
        let mut machine = self.keyframes[index].machine.rehearsal();
        run_to(&mut machine, cycle, |_| {})?;
        let is_inside = machine.point() < end;
        if is_inside {
            let edited_at = self.keyframes[index].edited_at.take();
            self.keyframes
                .insert(index + 1, Keyframe { machine, edited_at });
        }
        Ok(is_inside)
    }

    /// The last `wanted` in one stretch, each with the point after it.
    fn hits<P: Probe>(
        &self,
        index: usize,
        end: Point,
        limit: Point,
        wanted: usize,
        probe: &mut P,
    ) -> Result<VecDeque<(Point, Point)>> {
        let (mut copy, mut hits) = (self.replay(index, probe), VecDeque::new());
        while let before = copy.point()
            && before < end
        {
            let stop = advance::<P>(&mut copy, end)?;
            let (after, is_hit) = (copy.point(), probe.is_hit(&copy, stop));
            let point = if P::WALKS { before } else { after };
            if is_hit
                && point < limit
                && point <= end
                && hits.back().is_none_or(|&(last, _)| last < point)
            {
                hits.push_back((point, after));
                if hits.len() > wanted {
                    hits.pop_front();
                }
            }
        }
        Ok(hits)
    }

    fn replay(&self, index: usize, probe: &mut impl Probe) -> Machine {
        let mut copy = self.keyframes[index].machine.rehearsal();
        probe.begin(&mut copy);
        copy.set_statement_stops(true);
        copy
    }

    /// A copy of the machine as it was there. No other search may have come between.
    pub fn reach<P: Probe>(&self, found: Found, probe: &mut P) -> Result<Machine> {
        let mut copy = self.replay(found.keyframe, probe);
        while copy.point() < found.point {
            let stop = advance::<P>(&mut copy, found.end)?;
            probe.is_hit(&copy, stop);
        }
        Ok(copy)
    }

    /// Forgets what came later.
    pub fn end_at(&mut self, found: Found) {
        self.keyframes.truncate(found.keyframe + 1);
        self.keyframes[found.keyframe].edited_at = None;
    }
}

fn advance<P: Probe>(copy: &mut Machine, end: Point) -> Result<Stop> {
    ensure!(!interrupt::take(), "the search was interrupted");
    if P::WALKS {
        return Ok(copy.step_until(end));
    }
    let cycles = end.cycle.saturating_sub(copy.point().cycle);
    Ok(match copy.run_for(cycles.clamp(1, SLICE)) {
        // A stretch may end just before a stop, and the next one begin just after it.
        Stop::Limit if copy.point().owed == 0 => copy.arrival(),
        stop => stop,
    })
}

/// Runs at full speed, and lets `see` each stop on the way.
pub(super) fn run_to(copy: &mut Machine, cycle: u64, mut see: impl FnMut(Stop)) -> Result<()> {
    while let left @ 1.. = cycle.saturating_sub(copy.point().cycle) {
        ensure!(!interrupt::take(), "the search was interrupted");
        see(copy.run_for(left.min(SLICE)));
    }
    Ok(())
}
