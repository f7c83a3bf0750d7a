//! Letting time pass.

use super::{Machine, Software, address};
use crate::board;
use crate::cpu::Cycle;

/// The most bytes that [`Machine::printed`] holds.
pub const MAX_PRINTED: usize = 4 << 20;
/// The firmware hands back control at least this often, so that what it prints stays within bounds.
const LONGEST_SLICE: Cycle = 1 << 27;

/// Why the machine has stopped running. It can always be run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// No key is left, and BASIC waits at its prompt.
    Ready,
    /// No key is left, and the program waits for a line of input.
    Waiting,
    /// No key is left, and the program has only polled the keyboard for a while. See
    /// [`Machine::set_idle`].
    Idle,
    /// The given cycles have passed.
    Limit,
    /// The processor has halted. [`Machine::take_notices`] tells where and why.
    Jam,
    /// The program has written this byte to the debug cartridge.
    DebugExit(u8),
    /// The instruction at this address is about to run.
    Breakpoint(u16),
    /// A BASIC statement is about to run.
    Statement {
        /// The number of its line.
        line: u16,
    },
    /// The last instruction has touched a watched address.
    Watchpoint {
        /// The address.
        address: u16,
        /// Whether it was written, not read.
        write: bool,
    },
}

/// Whether a run ends when the machine has nothing left to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    TimeIsUp,
    Done,
}

impl Machine {
    /// Runs until the machine has nothing left to do but wait for a key, or else for `max_cycles`.
    pub fn run(&mut self, max_cycles: u64) -> Stop {
        if self.observer.halted {
            return Stop::Jam;
        }
        self.advance(max_cycles, Until::Done)
    }

    /// Runs for `cycles`, and then to the end of the instruction, whether the machine waits or not.
    ///
    /// Only the debug cartridge, a breakpoint or the moment of a halt stop it earlier.
    pub fn run_for(&mut self, cycles: u64) -> Stop {
        self.advance(cycles, Until::TimeIsUp)
    }

    /// Sets for how many seconds a program may poll the keyboard, with no key left and no change on
    /// the screen, before [`run`](Self::run) ends as [`Stop::Idle`]. It starts as 10; 0 is for ever.
    pub fn set_idle(&mut self, seconds: f64) {
        self.idle.set_patience(seconds);
    }

    fn advance(&mut self, cycles: u64, until: Until) -> Stop {
        let limit = self.now().saturating_add(cycles);
        let stop = self.run_until(limit, until);
        self.trim_printed();
        self.keep_saves(false);
        stop
    }

    fn run_until(&mut self, limit: Cycle, until: Until) -> Stop {
        // Keys typed since the last run arrive on the cycle on which they would have if typed before.
        if std::mem::take(&mut self.observer.stopped_in_editor)
            && let Some(stop) = self.editor_waits(until)
        {
            return stop;
        }
        loop {
            let now = self.now();
            if now >= self.feeder.alarm() || self.feeder.is_listening() && self.host.keyboard_peeked
            {
                self.wake_feeder();
            }
            let may_idle = until == Until::Done && self.feeder.is_empty() && self.has_known_roms();
            if may_idle && now >= self.idle.alarm() && self.wake_idle_watch() {
                return Stop::Idle;
            }
            if now >= limit {
                return Stop::Limit;
            }
            let (alarm, listening) = match may_idle {
                true => (self.idle.alarm(), self.idle.is_listening()),
                false => (self.feeder.alarm(), self.feeder.is_listening()),
            };
            self.listen_to_keyboard(listening && !self.host.keyboard_peeked);
            let stop = self.execute(limit.min(alarm).min(now + LONGEST_SLICE));
            let now = self.now();
            self.board_mut().bus_mut().settle(now);
            let stop = match stop {
                board::Stop::Deadline => None,
                board::Stop::Breakpoint => self.at_breakpoint(until),
                board::Stop::Watchpoint { address, write } => self.at_watchpoint(address, write),
                board::Stop::DebugExit(status) => Some(Stop::DebugExit(status)),
                board::Stop::Jam => Some(self.halt()),
            };
            if let Some(stop) = stop {
                return stop;
            }
            self.trim_printed();
        }
    }

    fn execute(&mut self, deadline: Cycle) -> board::Stop {
        if self.observer.halted {
            self.board_mut().idle_until(deadline);
            return board::Stop::Deadline;
        }
        match &mut self.software {
            Software::BuiltIn(firmware) => firmware.run_until(&mut self.host, deadline),
            Software::Original | Software::Unrecognised => self.host.system.run_until(deadline),
        }
    }

    fn halt(&mut self) -> Stop {
        let message = match &self.software {
            Software::BuiltIn(firmware) => firmware.explain_jam(&self.host),
            Software::Original | Software::Unrecognised => self.host.system.explain_jam(),
        };
        self.host.notice(message);
        self.observer.halted = true;
        Stop::Jam
    }

    fn wake_feeder(&mut self) {
        let keyboard_read = std::mem::take(&mut self.host.keyboard_peeked);
        let action = (self.feeder).wake(keyboard_read, self.key_buffer_is_empty(), self.now());
        self.feed(action);
    }

    fn wake_idle_watch(&mut self) -> bool {
        let keyboard_read = std::mem::take(&mut self.host.keyboard_peeked);
        // A loader that looks for a key meanwhile is not waiting for one.
        if self.is_loading() {
            self.idle.restart(self.now());
            return false;
        }
        let host = &self.host;
        let screen = || super::fingerprint::fingerprint(host);
        self.idle.wake(keyboard_read, screen, self.now())
    }

    pub(super) fn key_buffer_is_empty(&self) -> bool {
        self.host.byte(address::KEY_BUFFER_LEN) == 0
    }

    fn trim_printed(&mut self) {
        if !self.keeps_printed {
            self.host.printed.clear();
        } else if self.host.printed.len() > MAX_PRINTED {
            self.host.printed.truncate(MAX_PRINTED);
            if !std::mem::replace(&mut self.observer.printed_is_cut, true) {
                let megabytes = MAX_PRINTED >> 20;
                let message = format!("only the first {megabytes} MB of what is printed are kept");
                self.host.notice(message);
            }
        }
    }
}
