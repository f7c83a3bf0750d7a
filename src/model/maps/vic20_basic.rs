//! The VIC-20's BASIC.

use super::Span;

#[rustfmt::skip]
pub const VIC20_BASIC: &[Span] = &[
];
