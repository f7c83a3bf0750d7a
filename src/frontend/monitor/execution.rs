//! Commands that let the machine run, a little or for good.

use anyhow::{Result, ensure};

use super::console::say;
use super::words::Words;
use super::{Goal, Monitor, State};
use crate::cpu::{Instruction, Opcode};
use crate::machine::{Machine, Registers, Stop};

const JSR: u8 = 0x20;
const RTI: u8 = 0x40;
const RTS: u8 = 0x60;
/// How many instructions `return` runs before the window gets a turn: about a frame's worth.
const STEPS_PER_TURN: usize = 6000;
/// How long `return` waits for a subroutine that may never return.
const RETURN_PATIENCE_SECONDS: u64 = 30;

/// The last argument of a command that repeats.
pub(super) fn count(words: &mut Words) -> Result<u16> {
    let count = words.optional(Words::number)?.unwrap_or(1);
    ensure!(count > 0, "the count must be at least 1");
    words.end().map(|()| count)
}

impl Monitor {
    pub(super) fn goto(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let address = words.optional(Words::number)?;
        words.end()?;
        if let Some(pc) = address {
            machine.set_registers(Registers {
                pc,
                ..machine.registers()
            });
        }
        self.resume(machine, Goal::None);
        Ok(())
    }

    pub(super) fn until(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let address = words.number()?;
        words.end()?;
        self.resume(
            machine,
            Goal::Address {
                address,
                stack: 0,
                then_next: 0,
            },
        );
        Ok(())
    }

    pub(super) fn step(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        for _ in 0..count(words)? {
            let goes_on = self.step_once(machine);
            self.show_place(machine);
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn next(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        self.step_over(machine, count(words)?);
        Ok(())
    }

    pub(super) fn step_over(&mut self, machine: &mut Machine, count: u16) {
        for then_next in (0..count).rev() {
            let Registers { pc, s: stack, .. } = machine.registers();
            let instruction = Instruction::decode(pc, |at| machine.peek(at));
            if instruction.opcode.byte == JSR {
                let address = instruction.next_address();
                return self.resume(
                    machine,
                    Goal::Address {
                        address,
                        stack,
                        then_next,
                    },
                );
            }
            let goes_on = self.step_once(machine);
            self.show_place(machine);
            if !goes_on {
                break;
            }
        }
    }

    pub(super) fn finish_subroutine(&mut self, machine: &mut Machine, _: &mut Words) -> Result<()> {
        let patience = RETURN_PATIENCE_SECONDS * u64::from(machine.clock_hz());
        self.state = State::Returning {
            stack: machine.registers().s,
            deadline: machine.cycles() + patience,
        };
        Ok(())
    }

    /// Steps until a return takes the stack above `stack`. The built-in firmware's routines, which
    /// are a JAM, return too.
    pub(super) fn step_towards_return(&mut self, machine: &mut Machine, stack: u8, deadline: u64) {
        for _ in 0..STEPS_PER_TURN {
            let may_return =
                [RTS, RTI, Opcode::JAM].contains(&machine.peek(machine.registers().pc));
            if !self.step_once(machine) || (may_return && machine.registers().s > stack) {
                return self.hold(machine);
            }
        }
        if machine.cycles() > deadline {
            say(format_args!(
                "it has not returned in {RETURN_PATIENCE_SECONDS} seconds"
            ));
            self.hold(machine);
        }
    }

    /// Runs one instruction. False if that has met a checkpoint, or halted the CPU.
    fn step_once(&mut self, machine: &mut Machine) -> bool {
        self.checkpoints.install(machine, true);
        let stop = machine.step();
        self.checkpoints.install(machine, false);
        if stop == Stop::Jam {
            say("the CPU has halted");
            return false;
        }
        let arrival = Stop::Breakpoint(machine.registers().pc);
        !(self.checkpoints.announce(machine, stop) || self.checkpoints.announce(machine, arrival))
    }

    pub(super) fn stopwatch(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let is_reset = words.take("reset");
        words.end()?;
        if is_reset {
            self.stopwatch_start = machine.cycles();
        }
        let cycles = self.elapsed(machine);
        let seconds = cycles as f64 / f64::from(machine.clock_hz());
        say(format_args!("{cycles} cycles, {seconds:.6} s"));
        Ok(())
    }

    pub(super) fn elapsed(&self, machine: &Machine) -> u64 {
        machine.cycles().saturating_sub(self.stopwatch_start)
    }

    pub(super) fn type_keys(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        Ok(machine.type_keys(words.rest())?)
    }

    pub(super) fn reset(&mut self, machine: &mut Machine, _: &mut Words) -> Result<()> {
        machine.reset();
        self.show_place(machine);
        Ok(())
    }

    pub(super) fn quit(&mut self, _: &mut Machine, _: &mut Words) -> Result<()> {
        self.state = State::Quit;
        Ok(())
    }
}
