//! Letting the machine go on, and deciding which of its stops to stay at.

use super::checkpoints::{Reaction, Stops};
use super::console::say;
use super::{Goal, Monitor, State, program};
use crate::cpu::{BREAK_BIT, IRQ_VECTOR, Opcode, STACK_PAGE};
use crate::machine::{Machine, Stop, Watchpoint};

impl Monitor {
    /// Decides whether `stop` is one to stay at. [`Stop::Limit`] stands for Ctrl-C.
    pub fn stopped(&mut self, machine: &mut Machine, stop: Stop) {
        let goal = match self.state {
            State::Running(goal) => goal,
            State::Returning { .. } => Goal::None,
            _ => return,
        };
        let is_where_it_was = self.resumed_at == Some(moment(machine));
        if is_where_it_was && matches!(stop, Stop::Breakpoint(_) | Stop::Statement { .. }) {
            return;
        }
        let reaction = self.checkpoints.announce(machine, &self.symbols, stop);
        self.playback
            .insert_lines(std::mem::take(&mut self.checkpoints.due));
        let is_brk = self.stops_at_brk
            && matches!(stop, Stop::Watchpoint { .. })
            && has_taken_brk(machine)
            && !std::mem::take(&mut self.passes_brk);
        match (stop, goal) {
            (Stop::Statement { line }, _) => self.before_statement(machine, line, goal, reaction),
            (Stop::Breakpoint(_) | Stop::Watchpoint { .. }, _) if reaction == Reaction::Hold => {
                self.hold(machine)
            }
            _ if is_brk => self.hold_at_brk(machine),
            (
                Stop::Breakpoint(pc),
                Goal::Address {
                    address,
                    stack,
                    then_next,
                },
            ) if address == pc && machine.registers().s >= stack => {
                self.hold(machine);
                self.step_over(machine, then_next);
            }
            (Stop::Breakpoint(_) | Stop::Watchpoint { .. }, _) if reaction == Reaction::Report => {
                self.show_place(machine);
            }
            (Stop::Breakpoint(_) | Stop::Watchpoint { .. }, _) => {}
            _ => {
                say(ending(machine, stop));
                self.hold(machine);
            }
        }
    }

    fn before_statement(
        &mut self,
        machine: &mut Machine,
        line: u16,
        goal: Goal,
        reaction: Reaction,
    ) {
        let is_stepping = matches!(goal, Goal::Statements { .. });
        if reaction != Reaction::None || is_stepping || self.is_tracing {
            say(program::statement(machine, line));
        }
        match goal {
            _ if reaction == Reaction::Hold => self.pause(machine),
            Goal::Statements { left: 1 } => self.pause(machine),
            Goal::Statements { left } => {
                self.state = State::Running(Goal::Statements { left: left - 1 })
            }
            _ => {}
        }
    }

    /// A BRK shows only when it has fetched its vector, so it is taken back.
    fn hold_at_brk(&mut self, machine: &mut Machine) {
        self.pause(machine);
        match self.retrace_steps(machine, 1) {
            Ok(()) => say(format_args!("BRK at ${:04x}", machine.registers().pc)),
            Err(_) => say("a BRK has led here"),
        }
        self.show_place(machine);
    }

    pub(super) fn resume(&mut self, machine: &mut Machine, goal: Goal) {
        self.timeline.keep_up(machine);
        (self.state, self.opening, self.is_caught_up) = (State::Running(goal), None, false);
        self.resumed_at = Some(moment(machine));
        self.passes_brk = machine.peek(machine.registers().pc) == Opcode::BRK;
        self.install(machine, true);
    }

    fn pause(&mut self, machine: &mut Machine) {
        self.install(machine, false);
        (self.state, self.still) = (State::Held, None);
    }

    pub(super) fn hold(&mut self, machine: &mut Machine) {
        self.pause(machine);
        self.show_statement_or_place(machine);
    }

    /// Gives a machine that runs all the places to stop at, or takes them away.
    pub(super) fn install(&self, machine: &mut Machine, is_on: bool) {
        if let State::Running(goal) = self.state {
            self.stops(goal).install(machine, is_on);
        }
    }

    fn stops(&self, goal: Goal) -> Stops {
        let mut stops = self.checkpoints.stops();
        stops.statements |= self.is_tracing || matches!(goal, Goal::Statements { .. });
        if let Goal::Address { address, .. } = goal {
            stops.breakpoints.push(address..=address);
        }
        if self.stops_at_brk {
            let range = IRQ_VECTOR..=IRQ_VECTOR;
            stops.watchpoints.push(Watchpoint {
                range,
                load: true,
                store: false,
            });
        }
        stops
    }
}

fn moment(machine: &Machine) -> (u64, u16) {
    (machine.cycles(), machine.registers().pc)
}

/// Whether the processor has just entered the interrupt's handler by a BRK.
fn has_taken_brk(machine: &Machine) -> bool {
    let registers = machine.registers();
    let pushed_status = machine.peek(STACK_PAGE + u16::from(registers.s.wrapping_add(1)));
    registers.pc == machine.peek_word(IRQ_VECTOR) && pushed_status & BREAK_BIT != 0
}

fn ending(machine: &Machine, stop: Stop) -> String {
    match (stop, machine.error()) {
        (Stop::Ready, Some(error)) => format!("the program has ended: {error}"),
        (Stop::Ready, None) => "BASIC is at its prompt".into(),
        (Stop::Waiting | Stop::Idle, _) => {
            "the program waits for a key; `keybuf` types some".into()
        }
        (Stop::Jam, _) => "the CPU has halted".into(),
        (Stop::DebugExit(status), _) => {
            format!("the program has written {status} to the debug cartridge")
        }
        _ => "stopped".into(),
    }
}
