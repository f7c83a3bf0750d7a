//! Follows BASIC and the screen editor from breakpoints, in the same way on either firmware.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::run::Until;
use super::{Machine, Software, Stop, address};
use crate::cpu::Cycle;
use crate::kernal;
use crate::model::{Address, Family, NOWHERE, Place};
use crate::petscii::{self, Charset};

/// What the firmware does at a place that is observed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Event {
    EditorWaits,
    ProgramPolls,
    EditorPrints,
    AwaitsLine,
    LineIsEntered,
    Error,
    /// A PET's KERNAL reports it by itself.
    FileError,
}

#[rustfmt::skip]
const EVENTS: [(Place, Event); 6] = [
    (address::WAIT_FOR_KEY, Event::EditorWaits),
    (address::POLL_KEYBOARD, Event::ProgramPolls),
    (address::PRINT_TO_SCREEN, Event::EditorPrints),
    (address::AWAITING_LINE, Event::AwaitsLine),
    (address::LINE_ENTERED, Event::LineIsEntered),
    (address::ERROR, Event::Error),
];
/// Marks the last character of a message in the ROM.
const LAST_CHARACTER: u8 = 0x80;
const LONGEST_MESSAGE: u16 = 40;

/// An error that BASIC has reported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BasicError {
    /// The words between the question mark and `ERROR`, such as `SYNTAX`.
    pub message: String,
    /// The line it happened in, or `None` in direct mode.
    pub line: Option<u16>,
}

impl fmt::Display for BasicError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "?{} ERROR", self.message)?;
        match self.line {
            Some(line) => write!(formatter, " IN {line}"),
            None => Ok(()),
        }
    }
}

/// What has been seen of the run so far.
#[derive(Clone, Debug, Default)]
pub struct Observer {
    /// The moment from which cycles are counted.
    pub origin: Cycle,
    pub error: Option<BasicError>,
    /// Whether the line that the editor reads is for BASIC's prompt, not for a program.
    pub at_prompt: bool,
    /// Whether the last run ended on the editor's breakpoint, with no key to give.
    pub stopped_in_editor: bool,
    /// Whether the processor has met a JAM.
    pub halted: bool,
    pub printed_is_cut: bool,
    /// The keys that will start the program that is being loaded.
    pub after_loading: Option<Vec<u8>>,
}

impl Machine {
    /// The error that BASIC has reported since a line was last entered at the prompt.
    pub fn error(&self) -> Option<&BasicError> {
        self.observer.error.as_ref()
    }

    /// The number of the BASIC line that is running, or `None` in direct mode.
    pub fn current_line(&self) -> Option<u16> {
        Some(self.host.word(address::CURRENT_LINE))
            .filter(|&line| line < address::DIRECT_MODE && !self.observer.at_prompt)
    }

    /// Sets and clears every breakpoint in the firmware whose need depends on the machine's state.
    pub(super) fn refresh_observation_points(&mut self) {
        let events = EVENTS.map(|(place, _)| place);
        let hooks = kernal::ROM_HOOKS.iter().map(|&(place, _)| place);
        for place in events
            .into_iter()
            .chain([address::STATEMENT, address::READY])
            .chain(hooks)
        {
            self.refresh_breakpoint(place);
        }
        self.refresh_breakpoint(address::pet::ABORT);
    }

    pub(super) fn refresh_breakpoint(&mut self, place: impl Address) {
        let (pc, family) = (self.at(place), self.family());
        let wanted = self.observes(pc)
            || self.debugger.wants(pc, family)
            || (self.profiler.as_ref()).is_some_and(|profiler| profiler.wants(pc, family));
        self.host.system.set_breakpoint(pc, wanted);
    }

    pub(super) fn observes(&self, pc: u16) -> bool {
        self.has_known_roms() && (self.event_at(pc).is_some() || self.rom_hook(pc).is_some())
    }

    fn event_at(&self, pc: u16) -> Option<Event> {
        if pc == address::pet::ABORT && self.family() == Family::Pet {
            return Some(Event::FileError);
        }
        let &(_, event) = EVENTS.iter().find(|&&(place, _)| self.at(place) == pc)?;
        // The built-in editor keeps what it prints.
        let is_needed = event != Event::EditorPrints || matches!(self.software, Software::Original);
        is_needed.then_some(event)
    }

    /// What stands in for the serial bus at `pc` in the original KERNAL.
    fn rom_hook(&self, pc: u16) -> Option<kernal::Routine> {
        let host = &self.host;
        let has_tape = host.tape.is_some() || self.board().datasette().tape().is_some();
        let attached = !self.board().bus().is_empty() || has_tape || host.printer.is_some();
        // A PET lacks some of the hooked routines.
        let needed = attached && matches!(self.software, Software::Original) && pc != NOWHERE;
        let hook = (kernal::ROM_HOOKS.iter()).find(|hook| needed && self.at(hook.0) == pc);
        hook.map(|&(_, routine)| routine)
    }

    pub(super) fn at_breakpoint(&mut self, until: Until) -> Option<Stop> {
        let pc = self.host.system.cpu.pc;
        let in_firmware = self.has_known_roms() && self.is_firmware(pc);
        if self.profiler.is_some() {
            self.update_profile(pc, in_firmware);
        }
        let asked_for = self.debugging_stop(pc, in_firmware);
        let end = in_firmware.then(|| self.observe(pc, until)).flatten();
        asked_for.or(end)
    }

    fn observe(&mut self, pc: u16, until: Until) -> Option<Stop> {
        let cpu = &self.host.system.cpu;
        match self.event_at(pc) {
            Some(Event::EditorWaits) => return self.editor_waits(until),
            Some(Event::ProgramPolls) => self.program_polls(),
            Some(Event::EditorPrints) => self.host.printed.push(cpu.a),
            Some(Event::AwaitsLine) => {
                self.finish_loading();
                self.observer.at_prompt = true;
                self.prompt_is_back();
            }
            Some(Event::LineIsEntered) => {
                self.observer.at_prompt = false;
                self.observer.error = None;
                self.line_is_entered();
            }
            Some(Event::Error) => self.note_error(self.error_text(cpu.x)),
            Some(Event::FileError) => self.note_error(address::pet::MESSAGES + u16::from(cpu.y)),
            None => {
                if let Some(hook) = self.rom_hook(pc) {
                    hook(&mut self.host);
                }
            }
        }
        None
    }

    pub(super) fn editor_waits(&mut self, until: Until) -> Option<Stop> {
        let buffer_is_empty = self.key_buffer_is_empty();
        self.typing.editor_is_idle = buffer_is_empty && self.feeder.is_empty();
        if until == Until::Done && self.typing.editor_is_idle {
            self.observer.stopped_in_editor = true;
            return Some(match self.observer.at_prompt {
                true => Stop::Ready,
                false => Stop::Waiting,
            });
        }
        let action = self.feeder.editor_waits(buffer_is_empty, self.now());
        self.feed(action);
        None
    }

    fn program_polls(&mut self) {
        let now = self.now();
        let action = self.feeder.program_polls(self.key_buffer_is_empty(), now);
        self.feed(action);
        self.idle.program_polls(now);
    }

    /// Whether the code at `pc` is the firmware's or a copy of it, not a program's own.
    pub(super) fn is_firmware(&self, pc: u16) -> bool {
        const LONGEST_INSTRUCTION: usize = 3;
        if !address::is_in_rom(self.family(), pc) {
            return false;
        }
        let code = self.board().roms().from(pc);
        let code = &code[..code.len().min(LONGEST_INSTRUCTION)];
        self.board().is_rom(pc)
            || self.board().is_ram(pc) && self.ram()[usize::from(pc)..].starts_with(code)
    }

    /// Looks the text up as BASIC does, so that a changed copy of the ROM is believed.
    fn error_text(&self, x: u8) -> u16 {
        match self.family() {
            Family::C64 | Family::Vic20 => {
                self.peek_word(self.at(address::ERROR_MESSAGES) - 2 + u16::from(x.wrapping_mul(2)))
            }
            Family::Pet => address::PET_ERROR_MESSAGES + u16::from(x),
        }
    }

    fn note_error(&mut self, text: u16) {
        let mut message = String::new();
        for code in (0..LONGEST_MESSAGE).map(|offset| self.peek(text.wrapping_add(offset))) {
            message.extend(petscii::to_char(code & !LAST_CHARACTER, Charset::Upper));
            if code & LAST_CHARACTER != 0 {
                break;
            }
        }
        let line = self.current_line();
        self.observer.error = Some(BasicError { message, line });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Standard;
    use crate::media::Drive;
    use crate::model::Model;

    /// A script's `call` returns there.
    #[test]
    fn no_hook_stands_in_for_a_routine_that_the_machine_lacks() {
        let mut machine = Machine::of(Model::Pet4032, Standard::Pal);
        machine.software = Software::Original;
        machine.attach_drive(Drive::empty());
        assert!(machine.observes(machine.at(kernal::address::SEND_LISTEN)));
        assert!(!machine.observes(NOWHERE));
    }
}
