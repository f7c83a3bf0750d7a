//! The monitor: a debugger on the terminal, with VICE's commands, a few for BASIC, and a way back.
//!
//! The session asks [`Monitor::poll`] before each slice of time, and reports every stop. The
//! machine has the monitor's breakpoints only while it runs, so there is never one to keep in step.

mod basic;
mod breaking;
mod checkpoints;
mod chips;
mod code;
mod commands;
mod console;
mod execution;
mod expression;
mod labels;
mod memory;
mod past;
mod playback;
mod program;
mod registers;
mod stopping;
mod syntax;
mod terminal;
mod timeline;
mod words;

use std::path::PathBuf;

use self::checkpoints::Checkpoints;
use self::console::{Console, Heard, say};
use self::playback::Playback;
use self::syntax::Scope;
use self::terminal::Vocabulary;
use self::timeline::Timeline;
use super::symbols::Symbols;
use crate::machine::{Bank, Frame, Machine};

/// How a monitor begins.
#[derive(Clone, Default)]
pub struct Opening {
    /// A file of commands to carry out first.
    pub commands: Option<PathBuf>,
    /// Whether the machine then runs, or waits for the user.
    pub goes_on: bool,
}

/// What the session should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Run,
    /// Let no time pass, and ask again.
    Hold,
    /// Go on without the monitor, whose input has ended.
    Leave,
    Quit,
}

#[derive(Clone, Copy)]
enum State {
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
    pub symbols: Symbols,
    console: Console,
    playback: Playback,
    state: State,
    /// Until the machine has run, or the user has been asked.
    opening: Option<Opening>,
    checkpoints: Checkpoints,
    stops_at_brk: bool,
    timeline: Timeline,
    has_gone_back: bool,
    /// The memory that commands work on, and where `m` and `d` go on from.
    bank: Bank,
    cursor: u16,
    /// The line of source that was shown last.
    shown_line: Option<(PathBuf, usize)>,
    still: Option<Frame>,
    stopwatch_start: u64,
    is_tracing: bool,
    /// The cycle and address at which the machine last went on, so as not to stop there again.
    resumed_at: Option<(u64, u16)>,
    /// Whether it went on from a BRK that has yet to run.
    passes_brk: bool,
    /// What an empty line stands for.
    repetition: String,
    /// Whether a line that comes now was sent while the machine ran, and so should stop it.
    is_caught_up: bool,
    /// A line that came while the machine ran.
    typed_ahead: Option<String>,
}

impl Monitor {
    /// A monitor on standard input and output.
    pub fn on_stdin(opening: &Opening) -> anyhow::Result<Self> {
        let mut playback = Playback::default();
        opening
            .commands
            .iter()
            .try_for_each(|path| playback.insert(path))?;
        Ok(Self {
            symbols: Symbols::default(),
            console: Console::on_stdin(),
            playback,
            state: State::Held,
            opening: Some(opening.clone()),
            checkpoints: Checkpoints::default(),
            stops_at_brk: true,
            timeline: Timeline::default(),
            has_gone_back: false,
            bank: Bank::default(),
            cursor: 0,
            shown_line: None,
            still: None,
            stopwatch_start: 0,
            is_tracing: false,
            resumed_at: None,
            passes_brk: false,
            repetition: String::new(),
            is_caught_up: false,
            typed_ahead: None,
        })
    }

    /// Carries out the commands that have come. With no window, it waits a moment for one.
    pub fn poll(&mut self, machine: &mut Machine, is_headless: bool) -> Verdict {
        loop {
            match self.state {
                State::Quit => return Verdict::Quit,
                State::Running(_) => {
                    if is_headless || !self.is_interrupted() {
                        self.timeline.keep_up(machine);
                        return Verdict::Run;
                    }
                    self.hold(machine);
                }
                State::Returning { stack, deadline } => {
                    self.step_towards_return(machine, stack, deadline);
                    return Verdict::Hold;
                }
                State::Held | State::Assembling(_) => {
                    if let Some(verdict) = self.take_a_line(machine, is_headless) {
                        return verdict;
                    }
                }
            }
        }
    }

    /// Gives a verdict if there is none to take.
    fn take_a_line(&mut self, machine: &mut Machine, is_headless: bool) -> Option<Verdict> {
        if let Some((place, line)) = self.playback.next() {
            if let Err(error) = self.obey(machine, &line) {
                say(format_args!("error: {place}: {error:#}"));
            }
        } else if let Some(opening) = self.opening.take() {
            self.open(machine, &opening);
        } else {
            match self.next_line(machine, is_headless) {
                Heard::Line(line) => self.obey_user(machine, line),
                Heard::Nothing => return Some(Verdict::Hold),
                Heard::End if is_headless => self.state = State::Quit,
                Heard::End => return Some(Verdict::Leave),
            }
        }
        None
    }

    fn open(&mut self, machine: &mut Machine, opening: &Opening) {
        if opening.goes_on {
            self.resume(machine, Goal::None);
            // Nobody has seen this place yet.
            (self.resumed_at, self.passes_brk) = (None, false);
        } else {
            self.show_place(machine);
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running(_) | State::Returning { .. })
    }

    /// Takes on a machine that has another past, or other disks, than the last.
    pub fn adopt(&mut self, machine: &mut Machine) {
        (self.timeline, self.still) = Default::default();
        self.checkpoints.look_at_variables(machine);
        self.install(machine, true);
    }

    /// To be called before anything but time changes the machine.
    pub fn before_edit(&mut self, machine: &Machine) {
        self.timeline.before_edit(machine);
    }

    /// Whether the machine has gone back in time since the last call, and so makes no sound.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_gone_back)
    }

    /// The screen of a machine that is held.
    pub fn still(&mut self, machine: &Machine) -> Option<&Frame> {
        let is_held = !self.is_running();
        is_held.then(|| &*self.still.get_or_insert_with(|| machine.still()))
    }

    fn edit<'m>(&mut self, machine: &'m mut Machine) -> &'m mut Machine {
        self.before_edit(machine);
        machine
    }

    fn scope<'a>(&'a self, machine: &'a Machine) -> Scope<'a> {
        Scope {
            machine,
            symbols: &self.symbols,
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
        let vocabulary = || Vocabulary {
            commands: commands::names(),
            names: self.symbols.all_names().map(str::to_owned).collect(),
        };
        match self.typed_ahead.take() {
            Some(line) => Heard::Line(line),
            None => self.console.ask(&prompt, vocabulary, is_patient),
        }
    }

    fn obey_user(&mut self, machine: &mut Machine, line: String) {
        let repetition = std::mem::take(&mut self.repetition);
        match self.obey(machine, if line.is_empty() { &repetition } else { &line }) {
            Ok(repetition) => self.repetition = repetition,
            Err(error) => say(format_args!("error: {error:#}")),
        }
    }

    /// Gives the line that an empty one stands for next.
    fn obey(&mut self, machine: &mut Machine, line: &str) -> anyhow::Result<String> {
        self.still = None;
        match self.state {
            State::Assembling(_) if line.is_empty() => self.state = State::Held,
            State::Assembling(address) => self.assemble_at(machine, address, line)?,
            _ => return commands::execute(self, machine, line),
        }
        Ok(String::new())
    }
}
