//! The monitor: a debugger on the terminal, with VICE's commands and a few for BASIC.
//!
//! The session asks [`Monitor::poll`] before each slice of time, and reports every stop. The
//! machine has the monitor's breakpoints only while it runs, so there is never one to keep in step.

mod basic;
mod checkpoints;
mod commands;
mod console;
mod execution;
mod memory;
mod registers;
mod words;

use self::checkpoints::Checkpoints;
use self::console::{Console, Heard, say};
use crate::machine::{Machine, Stop};

/// What the session should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Run,
    /// Let no time pass, and ask again.
    Hold,
    Quit,
}

#[derive(Clone, Copy)]
enum State {
    Starting,
    Held,
    /// Each line is an instruction for this address.
    Assembling(u16),
    Running(Goal),
    /// Stepping until a subroutine returns.
    Returning {
        stack: u8,
        deadline: u64,
    },
    Quit,
}

/// Where to stop, besides at a checkpoint.
#[derive(Clone, Copy)]
enum Goal {
    None,
    /// At an address, with the stack pointer no lower than `stack`, so that recursion is stepped
    /// over. `next` then goes on for `then_next` more instructions.
    Address {
        address: u16,
        stack: u8,
        then_next: u16,
    },
    Statements {
        left: u16,
    },
}

pub struct Monitor {
    console: Console,
    state: State,
    checkpoints: Checkpoints,
    /// Where `m` and `d` go on from.
    cursor: u16,
    stopwatch_start: u64,
    is_tracing: bool,
    /// The cycle and address at which the machine last went on, so as not to stop there again.
    resumed_at: (u64, u16),
    /// Whether a line that comes now was typed while the machine ran, and so should stop it.
    is_caught_up: bool,
    /// A line that came while the machine ran.
    typed_ahead: Option<String>,
}

impl Monitor {
    /// A monitor on standard input and output, which holds the machine to begin with.
    pub fn on_stdin() -> Self {
        Self {
            console: Console::on_stdin(),
            state: State::Starting,
            checkpoints: Checkpoints::default(),
            cursor: 0,
            stopwatch_start: 0,
            is_tracing: false,
            resumed_at: (0, 0),
            is_caught_up: false,
            typed_ahead: None,
        }
    }

    /// Carries out the commands that have come. With no window, it waits a moment for one.
    pub fn poll(&mut self, machine: &mut Machine, is_headless: bool) -> Verdict {
        loop {
            match self.state {
                State::Starting => self.hold(machine),
                State::Quit => return Verdict::Quit,
                State::Running(_) => {
                    if is_headless || !self.is_interrupted() {
                        return Verdict::Run;
                    }
                    self.hold(machine);
                }
                State::Returning { stack, deadline } => {
                    self.step_towards_return(machine, stack, deadline);
                    return Verdict::Hold;
                }
                State::Held | State::Assembling(_) => match self.next_line(machine, is_headless) {
                    Heard::Line(line) => self.obey(machine, &line),
                    Heard::Nothing => return Verdict::Hold,
                    Heard::End if is_headless => self.state = State::Quit,
                    Heard::End => {
                        self.checkpoints = Checkpoints::default();
                        self.resume(machine, Goal::None);
                    }
                },
            }
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running(_) | State::Returning { .. })
    }

    /// Decides whether `stop` is one to stay at. [`Stop::Limit`] stands for Ctrl-C.
    pub fn stopped(&mut self, machine: &mut Machine, stop: Stop) {
        let goal = match self.state {
            State::Running(goal) => goal,
            State::Returning { .. } => Goal::None,
            _ => return,
        };
        match stop {
            Stop::Breakpoint(_) | Stop::Statement { .. } if self.resumed_at == moment(machine) => {}
            Stop::Statement { line } => self.before_statement(machine, line, goal),
            Stop::Breakpoint(_) | Stop::Watchpoint { .. }
                if self.checkpoints.announce(machine, stop) =>
            {
                self.hold(machine);
            }
            Stop::Breakpoint(pc) => {
                if let Goal::Address {
                    address,
                    stack,
                    then_next,
                } = goal
                    && address == pc
                    && machine.registers().s >= stack
                {
                    self.hold(machine);
                    self.step_over(machine, then_next);
                }
            }
            Stop::Watchpoint { .. } => {}
            _ => {
                say(ending(machine, stop));
                self.hold(machine);
            }
        }
    }

    fn before_statement(&mut self, machine: &mut Machine, line: u16, goal: Goal) {
        let is_hit = self.checkpoints.announce(machine, Stop::Statement { line });
        let is_stepping = matches!(goal, Goal::Statements { .. });
        if is_hit || is_stepping || self.is_tracing {
            say(basic::statement(machine, line));
        }
        match goal {
            _ if is_hit => self.pause(machine),
            Goal::Statements { left: 1 } => self.pause(machine),
            Goal::Statements { left } => {
                self.state = State::Running(Goal::Statements { left: left - 1 })
            }
            _ => {}
        }
    }

    /// Lines that were there before the machine went on wait their turn, as a piped script's do.
    fn is_interrupted(&mut self) -> bool {
        if self.typed_ahead.is_none() {
            match self.console.listen(false) {
                Heard::Line(line) => self.typed_ahead = Some(line),
                Heard::Nothing | Heard::End => self.is_caught_up = true,
            }
        }
        self.is_caught_up && self.typed_ahead.is_some()
    }

    fn next_line(&mut self, machine: &Machine, is_patient: bool) -> Heard {
        let prompt = match self.state {
            State::Assembling(address) => format!(".{address:04x}  "),
            _ => format!("(C:${:04x}) ", machine.registers().pc),
        };
        match self.typed_ahead.take() {
            Some(line) => Heard::Line(line),
            None => self.console.ask(&prompt, is_patient),
        }
    }

    fn obey(&mut self, machine: &mut Machine, line: &str) {
        let outcome = match self.state {
            State::Assembling(_) if line.is_empty() => {
                self.state = State::Held;
                Ok(())
            }
            State::Assembling(address) => self.assemble_at(machine, address, line),
            _ => commands::execute(self, machine, line),
        };
        if let Err(error) = outcome {
            say(format_args!("error: {error:#}"));
        }
    }

    fn resume(&mut self, machine: &mut Machine, goal: Goal) {
        self.state = State::Running(goal);
        self.resumed_at = moment(machine);
        self.is_caught_up = false;
        self.install(machine, true);
    }

    fn pause(&mut self, machine: &mut Machine) {
        self.install(machine, false);
        self.state = State::Held;
    }

    fn hold(&mut self, machine: &mut Machine) {
        self.pause(machine);
        self.show_place(machine);
    }

    /// Gives a machine that runs all the places to stop at, or takes them away. The session calls
    /// this too, when it puts another machine in the place of the first.
    pub fn install(&self, machine: &mut Machine, is_on: bool) {
        let State::Running(goal) = self.state else {
            return;
        };
        self.checkpoints.install(machine, is_on);
        machine.set_statement_stops(
            is_on && (self.is_tracing || matches!(goal, Goal::Statements { .. })),
        );
        if let Goal::Address { address, .. } = goal {
            machine.set_breakpoint(address, is_on);
        }
    }

    fn show_place(&mut self, machine: &Machine) {
        let registers = machine.registers();
        let (_, row) = memory::instruction_at(machine, registers.pc);
        say(format_args!(
            "{row:36} {} {:9}",
            registers::summary(registers),
            self.elapsed(machine)
        ));
        self.cursor = registers.pc;
    }
}

fn moment(machine: &Machine) -> (u64, u16) {
    (machine.cycles(), machine.registers().pc)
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
