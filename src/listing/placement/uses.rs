//! What a program does with an address.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Poke,
    Peek,
    Wait,
    Sys,
    /// It is given to a variable.
    Assign,
    /// An instruction has it for its operand.
    Code,
}

/// A number that may be an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub verb: Verb,
    pub address: u16,
    /// What a POKE stores.
    pub value: Option<u8>,
}
