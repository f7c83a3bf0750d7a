//! Commands that let the machine run, a little or for good.

use anyhow::Result;

use super::checkpoints::{Reaction, Stops};
use super::console::say;
use super::words::Words;
use super::{Goal, Monitor, State};
use crate::cpu::{Instruction, Opcode};
use crate::machine::{Machine, Registers, Stop};

const RTI: u8 = 0x40;
const RTS: u8 = 0x60;
/// How many instructions `return` runs before the window gets a turn: about a frame's worth.
const STEPS_PER_TURN: usize = 6000;
/// How long `return` waits for a subroutine that may never return.
const RETURN_PATIENCE_SECONDS: u64 = 30;

impl Monitor {
    pub(super) fn goto(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let address = words.optional_number(self.scope(machine))?;
        words.end()?;
        if let Some(pc) = address {
            let registers = Registers {
                pc,
                ..machine.registers()
            };
            self.edit(machine).set_registers(registers);
        }
        self.resume(machine, Goal::None);
        Ok(())
    }

    pub(super) fn until(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let address = words.number(self.scope(machine))?;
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
        for _ in 0..words.count(self.scope(machine), 1)? {
            let goes_on = self.step_once(machine);
            self.show_place(machine);
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn next(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let count = words.count(self.scope(machine), 1)?;
        self.step_over(machine, count);
        Ok(())
    }

    pub(super) fn step_over(&mut self, machine: &mut Machine, count: u16) {
        for then_next in (0..count).rev() {
            let Registers { pc, s: stack, .. } = machine.registers();
            let instruction = Instruction::decode(pc, |at| machine.peek(at));
            if instruction.opcode.byte == Opcode::JSR {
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
        // A step passes over the breakpoint that it starts on, and ends before the next.
        let stops = Stops {
            breakpoints: Vec::new(),
            ..self.checkpoints.stops()
        };
        self.timeline.keep_up(machine);
        stops.install(machine, true);
        let stop = machine.step();
        stops.install(machine, false);
        if stop == Stop::Jam {
            say("the CPU has halted");
            return false;
        }
        let arrival = Some(machine.arrival()).filter(|&arrival| arrival != stop);
        let met = [stop].into_iter().chain(arrival);
        let reactions = met.map(|stop| self.checkpoints.announce(machine, &self.symbols, stop));
        reactions.max() != Some(Reaction::Hold)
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
        Ok(self.edit(machine).type_keys(words.rest())?)
    }

    pub(super) fn reset(&mut self, machine: &mut Machine, _: &mut Words) -> Result<()> {
        self.edit(machine).reset();
        self.show_place(machine);
        Ok(())
    }

    pub(super) fn quit(&mut self, _: &mut Machine, _: &mut Words) -> Result<()> {
        self.state = State::Quit;
        Ok(())
    }
}
