//! The chips of whichever machine it is.

use super::{c64, pet, vic20};

#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "a box would slow the largest down"
)]
pub(super) enum Chips {
    C64(c64::Chips),
    Vic20(vic20::Chips),
    Pet(pet::Chips),
}

/// Evaluates an expression for whichever machine's chips these are.
macro_rules! each {
    ($chips:expr, $own:ident => $expression:expr) => {
        match $chips {
            $crate::board::Chips::C64($own) => $expression,
            $crate::board::Chips::Vic20($own) => $expression,
            $crate::board::Chips::Pet($own) => $expression,
        }
    };
}
pub(super) use each;
