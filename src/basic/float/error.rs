//! What arithmetic can raise.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// As wide as a `Fac`, so that a `Result` of the two travels in a pair of registers.
#[repr(u64)]
pub enum FloatError {
    Overflow,
    DivisionByZero,
    IllegalQuantity,
}

pub type Result<T> = std::result::Result<T, FloatError>;
