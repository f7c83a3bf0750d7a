//! Leaping over a loop that only waits: for an interrupt, a key or a raster line.
//!
//! Now and then a few instructions are run one at a time. If they come back to where they began,
//! with the same registers and no effect, every further turn is the same, and only takes time.

use std::ops::RangeInclusive;

use super::c64::IO_START;
use super::common::Touch;
use super::{Board, Cycle};
use crate::chips::vic::register;
use crate::cpu::{Cpu, Instruction, Mode};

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
#[derive(Clone)]
struct Turn {
    pc: u16,
    registers: [u8; 5],
    time: Cycle,
    /// Its time is its own only until the first stolen cycle.
    next_stall: Cycle,
    instructions_left: u8,
    touch: Touch,
    /// The least and the greatest address of its instructions.
    code: RangeInclusive<u16>,
}

impl Turn {
    fn begin(cpu: &Cpu, board: &Board, instructions_left: u8) -> Self {
        Self {
            pc: cpu.pc,
            registers: [cpu.a, cpu.x, cpu.y, cpu.s, cpu.status()],
            time: board.now(),
            next_stall: board.common.next_stall,
            instructions_left,
            touch: Touch::Steady,
            code: cpu.pc..=cpu.pc,
        }
    }

    /// Until when a turn that has just ended as it began is sure to repeat.
    fn repeats_until(&self, cpu: &Cpu, board: &Board) -> Option<Cycle> {
        let standard = board.standard();
        match self.touch {
            Touch::Steady => Some(Cycle::MAX),
            Touch::RasterHigh => Some(standard.raster_high_holds_until(self.time)),
            Touch::RasterLow => {
                let line = awaited_line(&self.code, cpu, board)?;
                Some(standard.raster_low_differs_until(line, self.time))
            }
            Touch::More => None,
        }
    }
}

impl Waiting {
    /// When a sprint must end for the next look.
    #[inline]
    pub fn next_look(&self) -> Cycle {
        self.next_look
    }

    /// Something other than the program has run.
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

    /// Looks at the end of a sprint, and leaps towards `limit` if a turn has ended that will repeat.
    pub fn look(&mut self, cpu: &Cpu, board: &mut Board, touch: Touch, limit: Cycle) {
        let Some(mut turn) = self.turn.take() else {
            self.turn = Some(Turn::begin(cpu, board, MOST_INSTRUCTIONS));
            return;
        };
        if touch == Touch::More || turn.instructions_left == 0 {
            return self.give_up(board);
        }
        turn.instructions_left -= 1;
        turn.touch = turn.touch.max(touch);
        turn.code = cpu.pc.min(*turn.code.start())..=cpu.pc.max(*turn.code.end());
        if cpu.pc == turn.pc {
            let next = Turn::begin(cpu, board, turn.instructions_left);
            if next.registers == turn.registers && next.time <= turn.next_stall {
                let until = turn.repeats_until(cpu, board).unwrap_or(0);
                return self.leap(cpu, board, next.time - turn.time, until.min(limit));
            }
            turn = next;
        }
        self.turn = Some(turn);
    }

    /// Lets whole turns of `cycles` pass. The last two are left to be run, and set the registers anew.
    fn leap(&mut self, cpu: &Cpu, board: &mut Board, cycles: u64, limit: Cycle) {
        let turns = (board.free_cycles_until(limit) / cycles).saturating_sub(2);
        board.pass_cycles(turns * cycles);
        self.last_loop = cpu.pc;
        if turns * cycles >= SHORTEST_PAUSE {
            self.pause = 0;
        }
        self.give_up(board);
    }

    fn give_up(&mut self, board: &Board) {
        self.pause = (2 * self.pause).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        self.next_look = board.now() + self.pause;
    }
}

/// The raster line for which the loop in `code` waits, if it does nothing but to load one register,
/// compare it, and branch back while the two differ. Any other loop might end on any line.
fn awaited_line(code: &RangeInclusive<u16>, cpu: &Cpu, board: &Board) -> Option<u8> {
    const RASTER: u16 = IO_START + register::RASTER as u16;
    let decode = |address| Instruction::decode(address, |at| board.peek(at));
    let reads_raster = |it: Instruction| it.opcode.mode == Mode::Absolute && it.operand() == RASTER;
    let constant = |it: Instruction| match it.opcode.mode {
        Mode::Immediate => Some(it.operand() as u8),
        Mode::ZeroPage | Mode::Absolute if board.is_plain_ram(it.operand()) => {
            Some(board.peek(it.operand()))
        }
        _ => None,
    };

    let first = decode(*code.start());
    let load = first.opcode.mnemonic.starts_with("ld").then_some(first);
    let comparison = load.map_or(first, |load| decode(load.next_address()));
    let branch = decode(comparison.next_address());
    let (loaded_by, value) = match comparison.opcode.mnemonic {
        "cmp" => ("lda", cpu.a),
        "cpx" => ("ldx", cpu.x),
        "cpy" => ("ldy", cpu.y),
        _ => return None,
    };
    if branch.address != *code.end()
        || branch.opcode.mnemonic != "bne"
        || branch.operand() != first.address
    {
        return None;
    }
    match load {
        Some(load) if reads_raster(load) => {
            constant(comparison).filter(|_| load.opcode.mnemonic == loaded_by)
        }
        Some(load) if constant(load).is_none() => None,
        _ => reads_raster(comparison).then_some(value),
    }
}
