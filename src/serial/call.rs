//! The computer's side of the protocol, for a KERNAL that is native code.
//!
//! A drive that sleeps is simply called. For one that is awake the lines are worked bit by bit, and
//! its processor runs ahead of the computer, which owes the time afterwards.

use super::command::{is_primary, is_release};
use super::conversation::Role;
use super::{Bus, Lines, SAFE_LAG};
use crate::cpu::Cycle;
use crate::media::Sent;

/// One round of a loop that watches a line.
const POLL: Cycle = 8;
/// The original waits for ever, but the host must not. Formatting takes a third of this.
const PATIENCE: Cycle = 250_000_000;
/// After so long, a loop looks less often: the drive is busy with the disk.
const EAGER: Cycle = 50_000;
const LAZY_POLL: Cycle = 40;
/// For a device to answer ATN, or to accept a byte.
const ANSWER: Cycle = 1000;
/// For a processor that has finished a command to get back to its sleep.
const GRACE: Cycle = 1500;
/// From one step of a handshake to the next.
const STEP: Cycle = 25;
/// How long a bit takes to settle, and is held.
const BIT_SET_UP: Cycle = 68;
const BIT_VALID: Cycle = 26;
/// A talker that hesitates for so long has its last byte.
const HESITATION: Cycle = 512;
const ACKNOWLEDGEMENT: Cycle = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No device answers.
    Absent,
    /// One has, and then stopped.
    TimedOut,
}

pub struct Call<'a> {
    bus: &'a mut Bus,
    pub now: Cycle,
    gives_up_at: Cycle,
}

impl Bus {
    /// For the KERNAL, whose next step is at `now` and which has begun at `began`.
    pub fn call(&mut self, began: Cycle, now: Cycle) -> Call<'_> {
        self.catch_up(now.saturating_sub(SAFE_LAG));
        Call {
            bus: self,
            now,
            gives_up_at: began + PATIENCE,
        }
    }
}

impl Call<'_> {
    /// Whether bytes go over the lines.
    fn is_slow(&self) -> bool {
        self.bus.is_awake()
    }

    /// Pulls these lines, and no other.
    pub fn set(&mut self, lines: Lines) {
        if lines != self.bus.computer {
            self.pause(STEP);
            self.bus.set_computer(lines, self.now);
        }
    }

    pub fn release(&mut self, line: Lines) {
        self.set(self.bus.computer - line);
    }

    /// Releases the clock and the data line, when a device has had time to see ATN go.
    pub fn let_go(&mut self) {
        self.pause(ACKNOWLEDGEMENT);
        self.release(Lines::CLOCK | Lines::DATA);
    }

    /// Sends a command, and leaves ATN low. It fails unless some drive takes it.
    pub fn command(&mut self, byte: u8) -> Result<(), Failure> {
        if is_primary(byte) {
            self.hand_over_code();
        }
        let needs_attention = !self.bus.computer.has(Lines::ATN);
        if needs_attention && !self.bus.stays_awake() {
            self.wait(GRACE, |bus, _| !bus.is_awake());
        }
        self.set(Lines::ATN | Lines::CLOCK);
        self.pause(ANSWER);
        let mut outcome = self.send_on_lines(byte, false);
        for index in 0..self.bus.units.len() {
            let Bus {
                units,
                pace,
                original,
                computer,
                ..
            } = &mut *self.bus;
            let unit = &mut units[index];
            if unit.is_awake() {
                continue;
            }
            let is_addressed = unit.hear_command(byte, original.as_deref(), *pace, self.now);
            if is_addressed || is_release(byte) {
                outcome = Ok(());
            }
            if unit.has_work() {
                unit.wake(*computer, *pace, self.now);
            }
        }
        outcome
    }

    /// An original ROM must take over before the command that needs it is carried out.
    fn hand_over_code(&mut self) {
        for index in 0..self.bus.units.len() {
            let unit = &self.bus.units[index];
            if self.bus.original.is_some()
                && unit.conversation.is_listener()
                && unit.dos.needs_processor(unit.message_to_dos())
                && self.bus.original_for(index).is_some()
            {
                self.bus.wake(index, self.now, true);
            }
        }
    }

    pub fn send(&mut self, byte: u8, is_last: bool) -> Result<(), Failure> {
        let mut asleep = self.bus.units.iter_mut().filter(|unit| !unit.is_awake());
        match asleep.any(|unit| unit.hear(byte)) {
            true => Ok(()),
            false => self.send_on_lines(byte, is_last),
        }
    }

    /// Ends ATN, and lets the device that is to talk take the clock line over.
    pub fn turn_around(&mut self) {
        self.set(self.bus.computer | Lines::DATA);
        self.release(Lines::ATN);
        self.set(Lines::DATA);
        if self.sleeping_talker().is_none() {
            // Where no device does, the original waits for ever.
            self.await_low(Lines::CLOCK, ANSWER);
        }
    }

    /// `None` if the talker stays silent.
    pub fn receive(&mut self) -> Option<Sent> {
        let sent = match self.sleeping_talker() {
            Some(index) => self.bus.units[index].say(),
            None => self.is_slow().then(|| self.receive_on_lines()).flatten(),
        };
        self.set(Lines::DATA.when(sent.is_some()));
        if sent.is_some_and(|sent| sent.last) {
            self.let_go();
        }
        sent
    }

    fn sleeping_talker(&self) -> Option<usize> {
        (self.bus.units.iter())
            .position(|unit| !unit.is_awake() && unit.conversation.role == Some(Role::Talker))
    }

    fn send_on_lines(&mut self, byte: u8, is_last: bool) -> Result<(), Failure> {
        if !self.is_slow() {
            return Err(Failure::Absent);
        }
        let idle = self.bus.computer - Lines::CLOCK - Lines::DATA;
        self.release(Lines::DATA);
        self.pause(2 * STEP);
        self.await_low(Lines::DATA, 0).ok_or(Failure::Absent)?;
        self.set(idle);
        let mut handshake = || {
            if is_last {
                self.await_high(Lines::DATA)?;
                self.await_low(Lines::DATA, PATIENCE)?;
            }
            self.await_high(Lines::DATA)?;
            self.set(idle | Lines::CLOCK);
            for bit in 0..u8::BITS {
                let data = Lines::DATA.when(byte >> bit & 1 == 0);
                self.set_after(BIT_SET_UP - STEP, idle | Lines::CLOCK | data);
                self.set_after(STEP, idle | data);
                self.set_after(BIT_VALID, idle | Lines::CLOCK);
            }
            self.pause(STEP);
            self.await_low(Lines::DATA, ANSWER)
        };
        handshake().ok_or(Failure::TimedOut)
    }

    fn receive_on_lines(&mut self) -> Option<Sent> {
        self.release(Lines::CLOCK);
        self.await_high(Lines::CLOCK)?;
        self.set(Lines::NONE);
        let last = self.await_low(Lines::CLOCK, HESITATION).is_none();
        if last {
            self.set(Lines::DATA);
            self.set_after(ACKNOWLEDGEMENT, Lines::NONE);
            self.await_low(Lines::CLOCK, HESITATION)?;
        }
        let mut byte = 0;
        for bit in 0..u8::BITS {
            self.await_high(Lines::CLOCK)?;
            byte |= u8::from(!self.bus.lines_of_the_awake(self.now).has(Lines::DATA)) << bit;
            self.await_low(Lines::CLOCK, PATIENCE)?;
        }
        Some(Sent { byte, last })
    }

    fn set_after(&mut self, cycles: Cycle, lines: Lines) {
        self.pause(cycles);
        self.bus.set_computer(lines, self.now);
    }

    /// No time passes while all drives sleep.
    pub fn pause(&mut self, cycles: Cycle) {
        if self.is_slow() {
            self.now += cycles;
            self.bus.catch_up(self.now.saturating_sub(SAFE_LAG));
        }
    }

    fn await_high(&mut self, line: Lines) -> Option<()> {
        self.wait(PATIENCE, |bus, now| !bus.lines_of_the_awake(now).has(line))
    }

    fn await_low(&mut self, line: Lines, cycles: Cycle) -> Option<()> {
        self.wait(cycles, |bus, now| bus.lines_of_the_awake(now).has(line))
    }

    fn wait(&mut self, cycles: Cycle, has_come: impl Fn(&Bus, Cycle) -> bool) -> Option<()> {
        let (start, end) = (self.now, self.gives_up_at.min(self.now + cycles));
        loop {
            self.bus.catch_up(self.now);
            if has_come(self.bus, self.now) {
                return Some(());
            }
            if self.now >= end || !self.is_slow() {
                return None;
            }
            self.now += if self.now - start < EAGER {
                POLL
            } else {
                LAZY_POLL
            };
        }
    }
}
