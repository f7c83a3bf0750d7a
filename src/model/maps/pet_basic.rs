//! The PET's BASIC.

use super::Span;

#[rustfmt::skip]
pub const PET_BASIC: &[Span] = &[
];
