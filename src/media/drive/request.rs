//! What DOS asks of the drive's processor.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// These two reach beyond the RAM.
    Read {
        address: u16,
        count: u16,
    },
    Write {
        address: u16,
        bytes: Vec<u8>,
    },
    Call(u16),
    /// The queue has been written to.
    Jobs,
}
