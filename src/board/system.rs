//! The CPU on the board, with the means to stop it.

use super::address_set::AddressSet;
use super::common::Touch;
use super::sprint::sprint;
use super::waiting::Waiting;
use super::{Board, Cycle, Stop, Watchpoint};
use crate::cpu::{Cpu, Flag, Step};

#[derive(Clone)]
pub struct System {
    pub cpu: Cpu,
    pub board: Board,
    breakpoints: AddressSet,
    /// The address and time of the last stop at a breakpoint, which must not stop there again.
    last_break: Option<(u16, Cycle)>,
    waiting: Waiting,
}

impl System {
    /// Switches `board` on: the CPU is at the address in the reset vector.
    pub fn new(mut board: Board) -> Self {
        let mut cpu = Cpu::new();
        cpu.reset(&mut board);
        Self::join(cpu, board)
    }

    pub fn join(cpu: Cpu, board: Board) -> Self {
        Self {
            cpu,
            board,
            breakpoints: AddressSet::default(),
            last_break: None,
            waiting: Waiting::default(),
        }
    }

    /// Pulls the reset line.
    pub fn reset(&mut self) {
        self.board.reset();
        self.cpu.reset(&mut self.board);
    }

    pub fn set_breakpoint(&mut self, address: u16, set: bool) {
        self.breakpoints.set(address, set);
    }

    #[inline]
    pub fn has_breakpoint(&self, address: u16) -> bool {
        self.breakpoints.contains(address)
    }

    /// Whether the instruction that is about to run has had its stop at a breakpoint.
    pub fn has_stopped_here(&self) -> bool {
        self.last_break == Some((self.cpu.pc, self.board.common.now))
    }

    pub fn note_stop_here(&mut self) {
        self.last_break = Some((self.cpu.pc, self.board.common.now));
    }

    /// The stop that is due now, for native code that stands in for the next instruction.
    pub fn take_stop(&mut self) -> Option<Stop> {
        let asked_for = self.board.take_stop();
        asked_for.or_else(|| self.meets_breakpoint().then_some(Stop::Breakpoint))
    }

    #[inline]
    fn meets_breakpoint(&mut self) -> bool {
        let is_met = self.has_breakpoint(self.cpu.pc) && !self.has_stopped_here();
        if is_met {
            self.note_stop_here();
        }
        is_met
    }

    /// What to tell the user after [`Stop::Jam`].
    pub fn explain_jam(&self) -> String {
        let (pc, opcode) = (self.cpu.pc, self.board.peek(self.cpu.pc));
        format!("the processor has halted on a JAM opcode (${opcode:02X}) at ${pc:04X}")
    }

    /// Replaces the watchpoints.
    pub fn set_watchpoints(&mut self, watchpoints: &[Watchpoint]) {
        self.board.replace_watchpoints(watchpoints.to_vec());
    }

    /// Runs whole instructions, and enters interrupts, until `deadline` has come.
    pub fn run_until(&mut self, deadline: Cycle) -> Stop {
        let stop = self.run(deadline);
        self.board.attend();
        stop
    }

    #[inline(always)]
    fn run(&mut self, deadline: Cycle) -> Stop {
        self.waiting.disturb();
        loop {
            let Self { cpu, board, .. } = self;
            if board.common.now >= board.common.calm_until(false).min(deadline) {
                board.attend();
                if let Some(stop) = board.take_stop() {
                    return stop;
                }
                if board.common.now >= deadline {
                    return Stop::Deadline;
                }
                if cpu.interrupt_due(board) {
                    cpu.enter_interrupt(board);
                    self.waiting.disturb();
                    continue;
                }
                board.common.plan();
            }
            if self.meets_breakpoint() {
                return Stop::Breakpoint;
            }
            if self.sprint(deadline) == Step::Jam {
                return Stop::Jam;
            }
        }
    }

    /// Runs at least one instruction, and leaps if the program turns out to be waiting.
    #[inline(always)]
    fn sprint(&mut self, deadline: Cycle) -> Step {
        let Self {
            cpu,
            board,
            waiting,
            ..
        } = self;
        let was_masked = cpu.flag(Flag::InterruptDisable);
        let lap = sprint(
            cpu,
            board,
            &self.breakpoints,
            deadline.min(waiting.next_look()),
        );
        let is_masked = cpu.flag(Flag::InterruptDisable);
        if was_masked && !is_masked {
            waiting.note_return(cpu);
        }
        if board.now() >= waiting.next_look() && lap.step == Step::Done {
            // A loop that lets interrupts in for a moment does not merely wait.
            let touch = if was_masked == is_masked {
                lap.touch
            } else {
                Touch::More
            };
            let limit = board.common.calm_until(is_masked).min(deadline);
            waiting.look(cpu, board, touch, limit);
        }
        lap.step
    }
}
