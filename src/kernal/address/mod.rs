//! Every address that the KERNAL gives a meaning to. Doc comments give the classic labels.

mod chips;
mod entries;
mod exits;
pub mod pet;
mod steps;
mod variables;
pub mod vic20;

pub use crate::model::Place;
pub use chips::*;
pub use entries::*;
pub use exits::*;
pub use steps::*;
pub use variables::*;
