//! Follows BASIC and the screen editor from breakpoints, in the same way on either firmware.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::run::Until;
use super::{Machine, Software, Stop, address};
use crate::cpu::Cycle;
use crate::kernal;
use crate::petscii::{self, Charset};

/// The breakpoints that every run needs.
const OBSERVED: [u16; 5] = [
    address::AWAITING_LINE,
    address::LINE_ENTERED,
    address::ERROR,
    address::WAIT_FOR_KEY,
    address::POLL_KEYBOARD,
];
/// Marks the last character of a message in the ROM.
const LAST_CHARACTER: u8 = 0x80;
const LONGEST_MESSAGE: u16 = 40;
const DIRECT_MODE: u16 = 0xFF00;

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
}

impl Machine {
    /// The error that BASIC has reported since a line was last entered at the prompt.
    pub fn error(&self) -> Option<&BasicError> {
        self.observer.error.as_ref()
    }

    /// The number of the BASIC line that is running, or `None` in direct mode.
    pub fn current_line(&self) -> Option<u16> {
        Some(self.host.word(address::CURRENT_LINE))
            .filter(|&line| line < DIRECT_MODE && !self.observer.at_prompt)
    }

    /// Sets and clears every breakpoint in the firmware whose need depends on the machine's state.
    pub(super) fn refresh_observation_points(&mut self) {
        let others = [address::PRINT_TO_SCREEN, address::STATEMENT, address::READY];
        let hooks = kernal::ROM_HOOKS.iter().map(|&(pc, _)| pc.c64());
        for pc in OBSERVED.into_iter().chain(others).chain(hooks) {
            self.refresh_breakpoint(pc);
        }
    }

    pub(super) fn refresh_breakpoint(&mut self, pc: u16) {
        let wanted = self.observes(pc)
            || self.debugger.wants(pc)
            || (self.profiler.as_ref()).is_some_and(|profiler| profiler.wants(pc));
        self.host.system.set_breakpoint(pc, wanted);
    }

    pub(super) fn observes(&self, pc: u16) -> bool {
        match self.software {
            Software::BuiltIn(_) => OBSERVED.contains(&pc),
            Software::Original => {
                OBSERVED.contains(&pc)
                    || pc == address::PRINT_TO_SCREEN
                    || self.rom_hook(pc).is_some()
            }
            Software::Unrecognised => false,
        }
    }

    /// What stands in for the serial bus at `pc` in the original KERNAL.
    fn rom_hook(&self, pc: u16) -> Option<fn(&mut kernal::Host)> {
        let host = &self.host;
        let attached = host.drive.is_some() || host.tape.is_some() || host.printer.is_some();
        let needed = attached && matches!(self.software, Software::Original);
        let hook = kernal::ROM_HOOKS
            .iter()
            .find(|hook| needed && hook.0.c64() == pc);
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
        match pc {
            address::WAIT_FOR_KEY => return self.editor_waits(until),
            address::POLL_KEYBOARD => self.program_polls(),
            address::PRINT_TO_SCREEN if matches!(self.software, Software::Original) => {
                self.host.printed.push(self.host.system.cpu.a);
            }
            address::AWAITING_LINE => {
                self.observer.at_prompt = true;
                self.prompt_is_back();
            }
            address::LINE_ENTERED => {
                self.observer.at_prompt = false;
                self.observer.error = None;
                self.line_is_entered();
            }
            address::ERROR => {
                self.observer.error = Some(BasicError {
                    message: self.error_message(self.host.system.cpu.x),
                    line: self.current_line(),
                });
            }
            _ => {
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
        let (image, start) = match pc >= address::KERNAL_ROM {
            true => (
                self.board().roms().from(address::KERNAL_ROM),
                address::KERNAL_ROM,
            ),
            false => (
                &self.board().roms().from(address::BASIC_ROM)[..0x2000],
                address::BASIC_ROM,
            ),
        };
        let code = image.get(usize::from(pc.wrapping_sub(start))..);
        let Some(code) = code.filter(|code| !code.is_empty()) else {
            return false;
        };
        let code = &code[..code.len().min(LONGEST_INSTRUCTION)];
        !self.board().is_ram(pc) || self.ram()[usize::from(pc)..].starts_with(code)
    }

    /// Looks the text up as BASIC does, so that a changed copy of the ROM is believed.
    fn error_message(&self, number: u8) -> String {
        let pointer = address::ERROR_MESSAGES - 2 + u16::from(number.wrapping_mul(2));
        let text = self.peek_word(pointer);
        let mut message = String::new();
        for code in (0..LONGEST_MESSAGE).map(|offset| self.peek(text.wrapping_add(offset))) {
            message.extend(petscii::to_char(code & !LAST_CHARACTER, Charset::Upper));
            if code & LAST_CHARACTER != 0 {
                break;
            }
        }
        message
    }
}
