//! The VIC-20's KERNAL.

use super::Span;

#[rustfmt::skip]
pub const VIC20_KERNAL: &[Span] = &[
];
