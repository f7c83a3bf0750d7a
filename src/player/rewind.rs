//! The last minutes of play, as snapshots.
//!
//! Going back is looked at on copies, which have no disk. The real machine is replaced once, at the
//! end, so that no file is written on the way.

use std::collections::VecDeque;
use std::time::Duration;

use super::picture::Picture;
use crate::machine::Machine;

const INTERVAL: Duration = Duration::from_millis(200);
const SHORTEST_SPAN: Duration = Duration::from_secs(65);
const LONGEST_SPAN: Duration = Duration::from_secs(120);
const MOST_BYTES: usize = 40_000_000;

struct Moment {
    /// In time played.
    at: Duration,
    snapshot: Box<[u8]>,
}

#[derive(Default)]
pub struct History {
    /// The oldest first.
    moments: VecDeque<Moment>,
    played: Duration,
}

impl History {
    /// Notes that `machine` has been played for another `period`.
    pub fn keep_up(&mut self, machine: &Machine, period: Duration) {
        self.played += period;
        if (self.moments.back()).is_none_or(|last| self.played >= last.at + INTERVAL) {
            self.add(machine.snapshot_without_disks().into());
        }
    }

    fn add(&mut self, snapshot: Box<[u8]>) {
        let at = self.played;
        self.moments.push_back(Moment { at, snapshot });
        while self.span() > LONGEST_SPAN || self.bytes() > MOST_BYTES {
            self.moments.remove(self.least_missed());
        }
    }

    /// The oldest, unless that would leave too short a span. Then the moments get sparser.
    fn least_missed(&self) -> usize {
        let is_spare = |next: &Moment| self.played - next.at >= SHORTEST_SPAN;
        let gap = |&index: &usize| self.moments[index + 1].at - self.moments[index - 1].at;
        match self.moments.get(1).is_some_and(is_spare) {
            true => 0,
            false => (1..self.moments.len() - 1).min_by_key(gap).unwrap_or(0),
        }
    }

    fn bytes(&self) -> usize {
        self.moments
            .iter()
            .map(|moment| moment.snapshot.len())
            .sum()
    }

    /// How far back it reaches.
    pub fn span(&self) -> Duration {
        (self.moments.front()).map_or(Duration::ZERO, |first| self.played - first.at)
    }

    /// The latest moment that is at least `age` old, or else the oldest.
    fn index(&self, age: Duration) -> usize {
        let later = self
            .moments
            .partition_point(|moment| moment.at + age <= self.played);
        later.saturating_sub(1)
    }

    pub fn snapshot(&self, age: Duration) -> Option<&[u8]> {
        Some(&self.moments.get(self.index(age))?.snapshot)
    }

    /// Forgets what came after the snapshot of that age.
    pub fn go_back(&mut self, age: Duration) {
        self.moments.truncate(self.index(age) + 1);
        self.played = self.moments.back().map_or(Duration::ZERO, |last| last.at);
    }
}

/// The past that shows while the key is held.
#[derive(Default)]
pub struct Rewinding {
    pub age: Duration,
    pub picture: Option<Picture>,
}

/// What a snapshot shows.
pub fn picture_of(snapshot: &[u8]) -> Option<Picture> {
    Some(Machine::from_snapshot(snapshot).ok()?.next_frame().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn a_minute_fits_in_the_limit_however_large_the_snapshots_are() {
        for len in [1000, 110_000, 300_000, 5_000_000] {
            let mut history = History::default();
            for _ in 0..1000 {
                history.played += INTERVAL;
                history.add(vec![0; len].into());
                assert!(history.bytes() <= MOST_BYTES && history.span() <= LONGEST_SPAN);
            }
            assert!(history.span() >= MINUTE, "{len}");
        }
    }

    #[test]
    fn a_disk_takes_no_room() {
        let (mut machine, mut history) = (Machine::new(), History::default());
        let image = crate::media::Drive::blank_image(&Default::default(), *b"64", "".as_ref());
        machine.insert_disk(&image).unwrap();
        history.keep_up(&machine, INTERVAL);
        assert!(history.bytes() < image.len());
    }

    #[test]
    fn going_back_forgets_what_came_after() {
        let mut history = History::default();
        for number in 0..10 {
            history.played += INTERVAL;
            history.add([number].into());
        }
        assert_eq!(history.snapshot(MINUTE), Some(&[0][..]));
        history.go_back(3 * INTERVAL);
        assert_eq!(history.snapshot(Duration::ZERO), Some(&[6][..]));
        assert_eq!(history.span(), 6 * INTERVAL);
    }
}
