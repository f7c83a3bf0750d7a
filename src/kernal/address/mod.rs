//! Every address that the KERNAL gives a meaning to. Doc comments give the classic labels.

mod chips;
mod entries;
mod variables;

pub use chips::*;
pub use entries::*;
pub use variables::*;
