//! Leaping over a loop that only waits for an interrupt.
//!
//! Now and then a few instructions are run one at a time. If they come back to where they began,
//! with the same registers and no effect, every further turn is the same, and only takes time.

use super::{Board, Cycle};
use crate::cpu::Cpu;

/// The cycles between two looks. They double each time that nothing is found.
const SHORTEST_PAUSE: Cycle = 64;
const LONGEST_PAUSE: Cycle = 4096;
/// Enough for two turns, since the first may still change a register.
const MOST_INSTRUCTIONS: u8 = 12;
/// An interrupt that returns this near to the last loop has most likely returned into it.
const LOOP_BYTES: u16 = 16;

#[derive(Clone, Default)]
pub(super) struct Waiting {
    next_look: Cycle,
    pause: Cycle,
    turn: Option<Turn>,
    last_loop: u16,
}

/// How the turn that is being watched began.
#[derive(Clone, Copy)]
struct Turn {
    pc: u16,
    registers: [u8; 5],
    time: Cycle,
    /// Its time is its own only until the first stolen cycle.
    next_stall: Cycle,
    instructions_left: u8,
}

impl Turn {
    fn begin(cpu: &Cpu, board: &Board, instructions_left: u8) -> Self {
        Self {
            pc: cpu.pc,
            registers: [cpu.a, cpu.x, cpu.y, cpu.s, cpu.status()],
            time: board.now(),
            next_stall: board.common.next_stall,
            instructions_left,
        }
    }
}

impl Waiting {
    /// When a sprint must end for the next look.
    #[inline]
    pub fn next_look(&self) -> Cycle {
        self.next_look
    }

    /// Something else than the program has run.
    #[inline]
    pub fn disturb(&mut self) {
        self.turn = None;
    }

    /// The program has just let interrupts in again.
    #[inline]
    pub fn note_return(&mut self, cpu: &Cpu) {
        if cpu.pc.abs_diff(self.last_loop) < LOOP_BYTES {
            self.next_look = 0;
        }
    }

    /// Looks at the end of a sprint. If a turn has ended there that will repeat, gives its cycles.
    pub fn look(&mut self, cpu: &Cpu, board: &Board, has_effects: bool) -> Option<u64> {
        let Some(mut turn) = self.turn.take() else {
            self.turn = Some(Turn::begin(cpu, board, MOST_INSTRUCTIONS));
            return None;
        };
        if has_effects || turn.instructions_left == 0 {
            self.pause = (2 * self.pause).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            self.next_look = board.now() + self.pause;
            return None;
        }
        turn.instructions_left -= 1;
        if cpu.pc == turn.pc {
            let next = Turn::begin(cpu, board, turn.instructions_left);
            if next.registers == turn.registers && next.time <= turn.next_stall {
                (self.last_loop, self.pause) = (cpu.pc, 0);
                return Some(next.time - turn.time);
            }
            turn = next;
        }
        self.turn = Some(turn);
        None
    }

    /// Lets whole turns of `cycles` pass, but leaves one before `limit` to be run.
    pub fn leap(&mut self, board: &mut Board, cycles: u64, limit: Cycle) {
        let free = board.free_cycles_until(limit);
        let turns = (free / cycles).saturating_sub(1);
        board.pass_cycles(turns * cycles);
        self.next_look = board.now() + SHORTEST_PAUSE;
    }
}
