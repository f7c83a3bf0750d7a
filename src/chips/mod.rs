//! The custom chips, each blind to the others.

pub mod cia;
pub mod crtc;
pub mod output;
pub mod pia;
mod port;
pub mod sid;
pub mod via;
pub mod vic;
pub mod vic_i;

pub use port::Pins;
