//! A byte that the drive puts on the bus.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sent {
    pub byte: u8,
    /// EOI: this byte ends the file, the record or the message.
    pub last: bool,
}
