//! The 1541's two VIAs, and what is wired to them: the bus to the first, and the mechanism to the second.

use std::ops::Range;

use super::head::{Head, Mode};
use super::wires::{Change, Wires, port};
use crate::chips::Pins;
use crate::chips::via::{Via, register};
use crate::cpu::Cycle;
use crate::media::Drive;
use crate::serial::pace::DRIVE_HZ;
use crate::serial::{FIRST_DRIVE, Lines};

/// VIA 2's port B.
pub mod control {
    pub const COIL: u8 = 0x03;
    pub const MOTOR: u8 = 0x04;
    pub const LIGHT: u8 = 0x08;
    /// Light falls through the disk's notch, so that it may be written.
    pub const NOTCH: u8 = 0x10;
    pub const ZONE_SHIFT: u32 = 5;
    pub const ZONE: u8 = 3 << ZONE_SHIFT;
    pub const NO_SYNC: u8 = 0x80;
}

/// What is written reaches the image once the head has been quiet for so long, as it is between two
/// files, or else after the longer time.
const QUIET_CYCLES: Cycle = DRIVE_HZ;
const LONGEST_UNSTORED: Cycle = 60 * DRIVE_HZ;
/// A change of disks has three stages of this length: the old one covers the notch's light on its way
/// out, the drive is empty, and the new one covers it on its way in.
const SWAP_STAGE: Cycle = 400_000;
/// A coil that has power for less than this does not move the head.
const STEP_CYCLES: Cycle = 700;
/// A drive counts as working for so long after it has moved a byte.
const WORK_CYCLES: Cycle = 500_000;

#[derive(Clone, Debug)]
pub struct Board {
    pub now: Cycle,
    /// Nothing needs attention before this time.
    pub(super) due: Cycle,
    pub(super) via1: Via,
    pub(super) via2: Via,
    pub wires: Wires,
    pub head: Head,
    /// A byte has become whole, and the processor's overflow flag has yet to follow.
    pub(super) byte_ready: bool,
    /// When IRQ was low last, before a VIA let go of it.
    pub(super) irq_was_low: Range<Cycle>,
    /// When the head gives in to the coil that has power.
    pub(super) steps_at: Option<Cycle>,
    pub(super) swapped_at: Option<Cycle>,
    /// The first and the last write that the image lacks.
    pub(super) unstored: Option<Range<Cycle>>,
    pub(super) worked_at: Option<Cycle>,
    /// These follow from the rest.
    pub(super) next_byte_at: Cycle,
    pub(super) is_irq_near: bool,
}

impl Board {
    pub(super) fn new(now: Cycle) -> Self {
        const DIRECTORY_HALF_TRACK: u8 = 34;
        let mut board = Self {
            now,
            due: 0,
            via1: Via::default(),
            via2: Via::default(),
            wires: Wires::default(),
            head: Head::new(DIRECTORY_HALF_TRACK, now),
            byte_ready: false,
            irq_was_low: 0..0,
            steps_at: None,
            swapped_at: None,
            unstored: None,
            worked_at: None,
            next_byte_at: 0,
            is_irq_near: false,
        };
        board.presume(Lines::NONE);
        board.wires.drive(board.via1.port_b(now), now);
        board
    }

    /// Takes the computer's lines for what they have long been.
    pub fn presume(&mut self, computer: Lines) {
        (self.wires.computer, self.due) = (computer, 0);
        self.wires.coming.clear();
        self.via1
            .set_ca1(computer.has(Lines::ATN), u8::MAX, self.cycle());
        self.via1
            .read(register::PORT_A, self.cycle(), Pins { a: 0, b: 0 });
    }

    #[inline]
    pub fn expect(&mut self, lines: Lines, time: Cycle) {
        self.wires.coming.push_back(Change { time, lines });
        self.due = self.due.min(time);
    }

    pub fn swap_disk(&mut self) {
        (self.swapped_at, self.unstored, self.due) = (Some(self.now), None, 0);
        self.next_byte_at = 0;
    }

    pub fn note_work(&mut self) {
        self.worked_at = Some(self.now);
    }

    pub fn is_working(&self, now: Cycle) -> bool {
        self.worked_at.is_some_and(|time| now < time + WORK_CYCLES)
    }

    /// The levels of VIA 2's port B.
    #[inline]
    pub fn control(&self) -> u8 {
        self.via2.port_b(self.cycle())
    }

    #[cfg(feature = "player")]
    pub fn is_lit(&self) -> bool {
        self.control() & control::LIGHT != 0
    }

    /// The stepper has power only while the motor has.
    fn powered_coil(&self) -> Option<u8> {
        (self.control() & control::MOTOR != 0).then(|| self.control() & control::COIL)
    }

    /// The number of the cycle just past.
    #[inline]
    fn cycle(&self) -> Cycle {
        self.now.saturating_sub(1)
    }

    #[inline]
    fn irq_since(&self) -> Option<Cycle> {
        [&self.via1, &self.via2]
            .into_iter()
            .filter_map(Via::interrupt_since)
            .min()
    }

    pub(super) fn was_irq_low(&self, cycle: Cycle) -> bool {
        self.irq_since().is_some_and(|since| since <= cycle) || self.irq_was_low.contains(&cycle)
    }

    #[inline(always)]
    fn catch_up_vias(&mut self) {
        for via in [&mut self.via1, &mut self.via2] {
            if via.next_event() < self.now {
                via.catch_up(self.now - 1);
            }
        }
    }

    /// Does all that has come due.
    pub(super) fn attend(&mut self, dos: &mut Drive) {
        self.follow_computer();
        self.catch_up_vias();
        if self.now >= self.next_byte_at {
            self.turn(dos);
        }
        if self.now >= self.store_at() {
            self.turn(dos);
            if self.now >= self.store_at() {
                self.unstored = None;
                dos.store_tracks();
            }
        }
        self.plan();
    }

    #[inline]
    pub(super) fn plan(&mut self) {
        const LAG: Cycle = 3;
        let interrupt = self.via1.next_event().min(self.via2.next_event());
        self.due = (interrupt.saturating_add(1).min(self.wires.due()))
            .min(self.next_byte_at)
            .min(self.store_at());
        self.is_irq_near = self.irq_since().is_some() || self.now < self.irq_was_low.end + LAG;
        if self.byte_ready {
            self.due = 0;
        }
    }

    fn store_at(&self) -> Cycle {
        (self.unstored.as_ref()).map_or(Cycle::MAX, |writes| {
            (writes.end + QUIET_CYCLES).min(writes.start + LONGEST_UNSTORED)
        })
    }

    pub fn note_write(&mut self) {
        let first = self
            .unstored
            .as_ref()
            .map_or(self.now, |writes| writes.start);
        (self.unstored, self.due) = (Some(first..self.now), 0);
        self.note_work();
    }

    #[inline]
    fn follow_computer(&mut self) {
        while let Some(Change { time, lines }) =
            (self.wires.coming).pop_front_if(|change| change.time <= self.now)
        {
            if lines.has(Lines::ATN) != self.wires.computer.has(Lines::ATN) {
                self.via1.set_ca1(
                    lines.has(Lines::ATN),
                    self.via1.port_a(),
                    time.saturating_sub(1),
                );
            }
            self.wires.computer = lines;
        }
    }

    #[inline]
    fn swap_stage(&self) -> Option<u64> {
        let stage = self.now.saturating_sub(self.swapped_at?) / SWAP_STAGE;
        (stage < 3).then_some(stage)
    }

    pub fn has_disk_in_place(&self) -> bool {
        self.swap_stage().is_none()
    }

    /// Brings the disk up to date. CA2 lets each byte through to CA1 and to the overflow flag, and
    /// CB2 is low for writing.
    #[inline]
    pub fn turn(&mut self, dos: &mut Drive) {
        let levels = self.control();
        if self.steps_at.take_if(|time| *time <= self.now).is_some()
            && let Some(coil) = self.powered_coil()
        {
            self.head.follow_coil(coil);
        }
        let mode = match self.swap_stage() {
            _ if levels & control::MOTOR == 0 => Mode::Still,
            Some(_) => Mode::Empty,
            None if self.via2.cb2() => Mode::Reading,
            None => {
                self.note_write();
                Mode::Writing(
                    self.via2.port_a(),
                    (levels & control::ZONE) >> control::ZONE_SHIFT,
                )
            }
        };
        let is_whole = self.head.turn(self.now, mode, dos);
        let is_announced = self.via2.ca2() && !matches!(mode, Mode::Still);
        if is_whole && is_announced {
            self.byte_ready = true;
            for level in [false, true] {
                self.via2.set_ca1(level, self.head.byte, self.cycle());
            }
        }
        self.next_byte_at = match is_announced {
            true => self.head.next_byte_at(dos.track(self.head.half_track)),
            false => Cycle::MAX,
        };
    }

    /// Lets `access` at a VIA, and follows what that does to IRQ.
    #[inline]
    fn with_interrupts<T>(&mut self, access: impl FnOnce(&mut Self) -> T) -> T {
        self.catch_up_vias();
        let before = self.irq_since();
        let result = access(self);
        if let (Some(since), None) = (before, self.irq_since()) {
            self.irq_was_low = since..self.now;
        }
        self.plan();
        result
    }

    #[inline]
    pub(super) fn read_via1(&mut self, register: u8, dos: &Drive) -> u8 {
        self.follow_computer();
        let b = self.wires.pins() | (dos.jumpers() - FIRST_DRIVE) << port::JUMPERS_SHIFT;
        if let Some(value) = self.via1.plain_port_b(register, b) {
            return value;
        }
        let pins = Pins {
            a: self.via1.port_a(),
            b,
        };
        self.with_interrupts(|board| board.via1.read(register, board.cycle(), pins))
    }

    #[inline]
    pub(super) fn write_via1(&mut self, register: u8, value: u8) {
        self.follow_computer();
        self.with_interrupts(|board| board.via1.write(register, value, board.cycle()));
        self.wires.drive(self.via1.port_b(self.cycle()), self.now);
    }

    pub(super) fn read_via2(&mut self, register: u8, dos: &mut Drive) -> u8 {
        self.turn(dos);
        let is_lit = self
            .swap_stage()
            .map_or_else(|| !dos.is_protected(), |stage| stage == 1);
        let is_on_sync = self.head.is_on_sync() && self.via2.cb2();
        let outputs = self.control();
        let b = outputs & !(control::NOTCH | control::NO_SYNC)
            | (control::NOTCH * u8::from(is_lit))
            | (control::NO_SYNC * u8::from(!is_on_sync));
        let a = if self.via2.cb2() {
            self.head.byte
        } else {
            u8::MAX
        };
        if register & register::MASK == register::PORT_A && outputs & control::MOTOR != 0 {
            self.note_work();
        }
        let pins = Pins {
            a: a & self.via2.port_a(),
            b,
        };
        self.with_interrupts(|board| board.via2.read(register, board.cycle(), pins))
    }

    pub(super) fn write_via2(&mut self, register: u8, value: u8, dos: &mut Drive) {
        self.turn(dos);
        self.with_interrupts(|board| {
            let coil = board.powered_coil();
            board.via2.write(register, value, board.cycle());
            if board.powered_coil() != coil {
                board.steps_at = Some(board.now + STEP_CYCLES);
            }
            board.turn(dos);
        });
    }
}
