//! BASIC's errors.

use super::float::FloatError;

/// An error, with the number that machine code passes in X. The messages lie in the ROM image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// As wide as an address, so that a `Result` of the two travels in a pair of registers.
#[repr(u16)]
pub enum Error {
    NextWithoutFor = 10,
    Syntax = 11,
    ReturnWithoutGosub = 12,
    OutOfData = 13,
    IllegalQuantity = 14,
    Overflow = 15,
    OutOfMemory = 16,
    UndefinedStatement = 17,
    BadSubscript = 18,
    RedimensionedArray = 19,
    DivisionByZero = 20,
    IllegalDirect = 21,
    TypeMismatch = 22,
    StringTooLong = 23,
    FileData = 24,
    FormulaTooComplex = 25,
    CannotContinue = 26,
    UndefinedFunction = 27,
    Verify = 28,
    Load = 29,
    Break = 30,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

impl From<FloatError> for Error {
    #[inline]
    fn from(error: FloatError) -> Self {
        match error {
            FloatError::Overflow => Self::Overflow,
            FloatError::DivisionByZero => Self::DivisionByZero,
            FloatError::IllegalQuantity => Self::IllegalQuantity,
        }
    }
}

/// Fails with `error` unless `condition` holds.
#[inline]
pub fn ensure(condition: bool, error: Error) -> Result {
    if condition { Ok(()) } else { Err(error) }
}
