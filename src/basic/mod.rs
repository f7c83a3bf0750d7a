//! BASIC V2.

pub mod float;
pub mod tokens;
