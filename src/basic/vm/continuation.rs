//! What the VM keeps of the operations that wait.

use crate::basic::code::Origin;
use crate::basic::float::Fac;

/// Each operand takes two bytes of the 6510's stack at least, so half of this is never reached.
pub const OPERANDS: usize = 256;

pub type Operands = [Fac; OPERANDS];

#[derive(Clone)]
pub struct Paused {
    pub origin: Origin,
    pub pauses_before: u16,
    /// The stack pointer, `depth` bytes lower than while the operation runs.
    pub stack_pointer: u8,
    pub depth: u8,
    pub return_to: u16,
    pub top: u8,
    /// The instruction that paused, for as long as the cache is of this generation.
    pub shortcut: Option<(u64, usize)>,
}

/// What a snapshot needs of the VM.
#[derive(Clone)]
pub struct Continuation {
    /// The innermost is last.
    pub paused: Vec<Paused>,
    pub operands: Operands,
    /// The place between two statements at which a stop has held the VM up.
    pub passing: Option<u16>,
}

impl Default for Continuation {
    fn default() -> Self {
        Self {
            paused: Vec::new(),
            operands: [Fac::ZERO; OPERANDS],
            passing: None,
        }
    }
}

impl Continuation {
    /// Drops the operations whose part of the stack is gone. Gives the top of the others' operands.
    #[inline]
    pub fn unwind_to(&mut self, stack_pointer: u8) -> u8 {
        while self
            .paused
            .pop_if(|paused| paused.stack_pointer < stack_pointer)
            .is_some()
        {}
        self.paused.last().map_or(0, |paused| paused.top)
    }
}
