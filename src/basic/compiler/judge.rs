//! What the compiler makes of a whole line, for tests that hold other readers of BASIC to it.

use std::sync::Arc;

use super::compile;
use crate::basic::code::{Hooks, Op, Origin, Rule};
use crate::basic::error::Error;
use crate::basic::rom;
use crate::basic::text::{Text, is_end};
use crate::basic::tokens::token;
use crate::board::{Board, Roms, Standard};
use crate::model::Model;

/// Where the line is put, after a byte that stands for the colon before it.
const BEFORE_LINE: u16 = 0x0800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Sound,
    /// It has a syntax error or a type mismatch.
    Faulty,
    /// Another error, such as an overflow, comes first and hides the rest.
    Undecided,
}

pub struct Judge(Board);

impl Judge {
    /// For a C64 with these `roms`.
    pub fn new(roms: Arc<Roms>) -> Self {
        Self(Board::new(Model::C64, Standard::Pal, roms))
    }

    /// Compiles each statement of a stored line, reachable or not, and each function's body.
    pub fn verdict(&mut self, stored: &[u8]) -> Verdict {
        let line = stored.iter().take(u8::MAX.into()).chain(&[0]);
        for (&byte, address) in line.zip(BEFORE_LINE + 1..) {
            self.0.poke(address, byte);
        }
        let mut start = BEFORE_LINE;
        loop {
            start = match self.end_of(Rule::Statement, start) {
                Ok(end) if self.0.peek(end) == 0 => return Verdict::Sound,
                Ok(end) => end,
                Err(verdict) => return verdict,
            };
        }
    }

    /// The address of the colon or the zero byte after what `rule` takes from `start` on.
    fn end_of(&self, rule: Rule, start: u16) -> Result<u16, Verdict> {
        let origin = Origin::new(rule, start, None, Hooks::default());
        let unit = compile(&self.0, &origin);
        let mut text = Text::new(&self.0, start);
        let mut ignores_rest = false;
        for (instruction, site) in unit.instructions.iter().zip(&unit.sites) {
            text.position = site.text_pointer;
            ignores_rest = match instruction.op {
                Op::Raise(Error::Syntax | Error::TypeMismatch) => return Err(Verdict::Faulty),
                Op::Raise(_) => return Err(Verdict::Undecided),
                Op::Define { body } => self.end_of(Rule::FunctionBody, body).map(|_| false)?,
                Op::FindAndGoto(_) => true,
                Op::Leave(routine) => self.reads_on(routine),
                _ => false,
            };
        }
        if !ignores_rest && !is_end(text.reread()) {
            return Err(Verdict::Faulty);
        }
        text.skip_statement();
        Ok(text.position)
    }

    /// Whether this routine of the ROM reads the rest of the statement by itself.
    fn reads_on(&self, routine: u16) -> bool {
        let of = |keyword| rom::statement_routine(&self.0, keyword);
        [
            self.0.at(rom::CALL_MACHINE_CODE),
            of(token::RUN),
            of(token::LIST),
        ]
        .contains(&routine)
    }
}
