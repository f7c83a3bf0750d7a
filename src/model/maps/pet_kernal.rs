//! The PET's KERNAL.

use super::Span;

#[rustfmt::skip]
pub const PET_KERNAL: &[Span] = &[
];
