//! The serial bus, and the drives on it.
//!
//! A drive is DOS, which the KERNAL calls directly and which answers at once, and a 1541's processor,
//! which sleeps. That wakes when code or a job arrives for it, or when a program works the lines
//! itself. Then everything goes over the lines, bit by bit, until it is back in its idle loop.
//!
//! A processor lags behind the computer, and catches up whenever that looks at the lines.

mod call;
mod conversation;
mod image;
mod lines;
mod pace;
mod processor;
mod replay;
mod rom;
mod stored;
mod unit;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use call::{Call, Failure};
pub use conversation::{Conversation, command};
pub use image::{ROM_LEN, Rom};
pub use lines::Lines;
pub use unit::Unit;

use crate::cpu::Cycle;
use crate::media::Drive;
use pace::Pace;

/// The numbers that a drive's jumpers can give it.
pub const DRIVES: RangeInclusive<u8> = 8..=11;
pub const FIRST_DRIVE: u8 = *DRIVES.start();

/// Drives that are awake together take turns of so many cycles.
const TURN: Cycle = 16;
/// An instruction that began this long ago has ended, so nothing from now on can matter to it.
const SAFE_LAG: Cycle = 8;

#[derive(Clone, Debug)]
pub struct Bus {
    /// In the order of their numbers.
    units: Vec<Unit>,
    /// What the computer pulls.
    computer: Lines,
    pace: Pace,
    /// The user's image of the drive's ROM.
    original: Option<Arc<Rom>>,
    /// Whether drive 8's processor never sleeps.
    has_true_drive: bool,
    /// How far the drives have got when they take turns.
    turns_until: Cycle,
}

impl Bus {
    /// For a computer with this clock.
    pub fn new(clock_hz: u32) -> Self {
        Self {
            units: Vec::new(),
            computer: Lines::NONE,
            pace: Pace::new(clock_hz),
            original: None,
            has_true_drive: false,
            turns_until: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    pub fn unit(&self, number: u8) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.number() == number)
    }

    pub fn drive(&self, number: u8) -> Option<&Drive> {
        self.unit(number).map(|unit| &unit.dos)
    }

    pub fn drive_mut(&mut self, number: u8) -> Option<&mut Drive> {
        self.drives().find(|dos| dos.jumpers() == number)
    }

    pub fn drives(&mut self) -> impl Iterator<Item = &mut Drive> {
        self.units.iter_mut().map(|unit| &mut unit.dos)
    }

    /// Plugs `dos` in, or moves its disk into the drive that has this number.
    pub fn attach(&mut self, number: u8, mut dos: Drive, now: Cycle) {
        self.settle(now);
        match self.units.binary_search_by_key(&number, Unit::number) {
            Ok(index) => self.units[index].change_disk(dos),
            Err(index) => {
                dos.set_jumpers(number);
                self.units.insert(index, Unit::new(dos));
            }
        }
        self.wake_true_drive(now);
    }

    pub fn detach(&mut self, number: u8) -> Option<Drive> {
        let index = self.units.iter().position(|unit| unit.number() == number)?;
        Some(self.units.remove(index).dos)
    }

    /// Processors that start from now on get this ROM.
    pub fn set_original(&mut self, rom: Option<Arc<Rom>>) {
        self.original = rom;
    }

    #[cfg(feature = "cli")]
    pub fn has_original(&self) -> bool {
        self.original.is_some()
    }

    pub fn has_true_drive(&self) -> bool {
        self.has_true_drive
    }

    /// Keeps drive 8 on its processor from now on, and plugs one in if there is none.
    pub fn make_true_drive(&mut self, now: Cycle) {
        self.has_true_drive = true;
        match self.unit(FIRST_DRIVE) {
            Some(_) => self.wake_true_drive(now),
            None => self.attach(FIRST_DRIVE, Drive::empty(), now),
        }
    }

    fn wake_true_drive(&mut self, now: Cycle) {
        if self.has_true_drive && self.unit(FIRST_DRIVE).is_some() {
            self.wake(0, now, false);
            self.units[0].keep_awake();
        }
    }

    /// The reset line stops the processors. Files stay open, so that nothing is lost. The `computer`
    /// pulls these lines from now on.
    pub fn reset(&mut self, computer: Lines, now: Cycle) {
        self.computer = computer;
        self.units.iter_mut().for_each(Unit::reset);
        self.wake_true_drive(now);
    }

    /// Whether any processor was awake when it last ran.
    #[inline]
    pub fn is_awake(&self) -> bool {
        self.units.iter().any(Unit::is_awake)
    }

    /// Whether one is that will not go back to sleep.
    pub fn stays_awake(&self) -> bool {
        self.units.iter().any(Unit::stays_awake)
    }

    /// What the computer pulls.
    pub fn computer(&self) -> Lines {
        self.computer
    }

    /// A program has set the computer's outputs, in the cycle that ends at `now`.
    #[inline]
    pub fn drive_lines(&mut self, lines: Lines, now: Cycle) {
        if lines == self.computer {
            return;
        }
        self.catch_up(now.saturating_sub(SAFE_LAG));
        // ATN alone wakes nobody: programs pull it by mistake, and the answer needs no processor.
        let offers_command = lines.has(Lines::ATN) && (self.computer - lines).has(Lines::CLOCK);
        for index in 0..self.units.len() {
            let unit = &self.units[index];
            if !unit.is_awake() && (offers_command || unit.conversation.role.is_some()) {
                self.wake(index, now, false);
            }
        }
        self.set_computer(lines, now);
    }

    /// A program reads the lines, in the cycle that ends at `now`.
    #[inline]
    pub fn sense_lines(&mut self, now: Cycle) -> Lines {
        self.catch_up(now);
        self.peek_lines(now)
    }

    /// The lines, as far as the processors have got.
    #[inline]
    pub fn peek_lines(&self, now: Cycle) -> Lines {
        let pulled = |unit: &Unit| unit.pulled(self.computer, self.pace, now);
        (self.units.iter().map(pulled)).fold(self.computer, |all, lines| all | lines)
    }

    /// The same for a [`Call`], which deals with the drives that sleep in another way.
    fn lines_of_the_awake(&self, now: Cycle) -> Lines {
        let awake = self.units.iter().filter(|unit| unit.is_awake());
        awake.fold(self.computer, |all, unit| {
            all | unit.pulled(self.computer, self.pace, now)
        })
    }

    /// Lets the processors come as near to `now` as is sure to change no result.
    #[inline]
    pub fn settle(&mut self, now: Cycle) {
        if self.is_awake() {
            self.catch_up(now.saturating_sub(SAFE_LAG + TURN));
        }
    }

    /// Whether a processor has read or written its disk, or moved a byte, just before `now`.
    pub fn is_working(&self, now: Cycle) -> bool {
        self.units
            .iter()
            .any(|unit| unit.is_working(self.pace, now))
    }

    /// `message_ends` if the last byte that the drive has heard came with EOI.
    #[cold]
    fn wake(&mut self, index: usize, now: Cycle, message_ends: bool) {
        if self.units[index].is_awake() {
            return;
        }
        match self.original_for(index) {
            Some(rom) => self.hand_over(index, rom, now, message_ends),
            None => self.units[index].wake(self.computer, self.pace, now),
        }
    }

    /// The original DOS could not write to a folder, nor read another drive's disk.
    fn original_for(&self, index: usize) -> Option<Arc<Rom>> {
        let is_suited = self.units[index].dos.suits_a_1541();
        self.original.clone().filter(|_| is_suited)
    }

    #[inline]
    fn set_computer(&mut self, lines: Lines, now: Cycle) {
        self.computer = lines;
        for unit in &mut self.units {
            unit.expect(lines, self.pace, now);
        }
    }

    /// Runs all that can show on the lines by `now`.
    #[inline]
    fn catch_up(&mut self, now: Cycle) {
        let mut awake = self.units.iter_mut().filter(|unit| unit.is_awake());
        match (awake.next(), awake.next()) {
            (None, _) => self.turns_until = now,
            (Some(unit), None) => {
                unit.run(Lines::NONE, self.pace, now);
                self.turns_until = now;
            }
            _ => self.take_turns(now),
        }
    }

    /// Each sees what the others pulled when the turn began.
    #[cold]
    fn take_turns(&mut self, now: Cycle) {
        while self.turns_until < now {
            let start = self.turns_until - self.turns_until % TURN;
            self.turns_until = now.min(start + TURN);
            for index in 0..self.units.len() {
                let others = (0..self.units.len())
                    .filter(|&other| other != index && self.units[other].is_awake());
                let pulled = others.map(|other| self.units[other].driven(self.pace, start));
                let others = pulled.fold(Lines::NONE, |all, lines| all | lines);
                self.units[index].run(others, self.pace, self.turns_until);
            }
        }
    }
}
