//! The calls that are on the stack. Nothing marks them, so they are told from data by their looks.

use super::{Machine, address};
use crate::basic::address::ARRAYS_START;
use crate::basic::tokens::token;
use crate::cpu::{Opcode, STACK_PAGE};

const FOR_FRAME_LEN: usize = 18;
/// The token, the line, the text pointer, and the way back to BASIC's loop.
const GOSUB_FRAME_LEN: usize = 7;
const JSR_LEN: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    /// The address of the JSR.
    Jsr(u16),
    /// The line of the GOSUB.
    Gosub(u16),
}

impl Machine {
    /// The innermost first.
    pub(crate) fn callers(&self) -> Vec<Caller> {
        let page = &self.ram()[usize::from(STACK_PAGE)..][..0x100];
        let mut stack = &page[usize::from(self.host.system.cpu.s) + 1..];
        let word = |low, high| u16::from_le_bytes([low, high]);
        let between = |start, end| self.host.word(start)..self.host.word(end);
        let program = between(address::PROGRAM_START, address::PROGRAM_END);
        let variables = between(address::PROGRAM_END, ARRAYS_START);
        let typed_line = self.at(address::INPUT_BUFFER).to_be_bytes()[0];
        let mut callers = Vec::new();
        loop {
            let len = match *stack {
                [token::FOR, low, high, ..] if variables.contains(&word(low, high)) => {
                    FOR_FRAME_LEN
                }
                [token::GOSUB, line_low, line_high, low, high, ..]
                    if program.contains(&word(low, high)) || high == typed_line =>
                {
                    callers.push(Caller::Gosub(word(line_low, line_high)));
                    GOSUB_FRAME_LEN
                }
                [low, high, ..]
                    if let jsr = word(low, high).wrapping_sub(JSR_LEN - 1)
                        && self.peek(jsr) == Opcode::JSR =>
                {
                    callers.push(Caller::Jsr(jsr));
                    2
                }
                [_, ..] => 1,
                [] => return callers,
            };
            stack = stack.get(len..).unwrap_or_default();
        }
    }

    /// Whether BASIC is running a line, with none of the program's machine code under way.
    #[cfg(feature = "cli")]
    pub(crate) fn is_interpreting(&self) -> bool {
        let is_own = |pc| !self.is_firmware(pc) && !address::is_firmware_in_ram(pc, self.family());
        let mut callers = self.callers().into_iter();
        self.current_line().is_some()
            && !is_own(self.registers().pc)
            && !callers.any(|caller| matches!(caller, Caller::Jsr(jsr) if is_own(jsr)))
    }
}
