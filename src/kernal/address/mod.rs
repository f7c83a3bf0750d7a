//! Every address that the KERNAL gives a meaning to. Doc comments give the classic labels.

mod chips;
mod entries;
mod exits;
mod steps;
mod variables;

pub use crate::model::Place;
pub use chips::*;
pub use entries::*;
pub use exits::*;
pub use steps::*;
pub use variables::*;
