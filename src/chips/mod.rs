//! The custom chips, each blind to the others.

pub mod cia;
pub mod sid;
pub mod vic;
