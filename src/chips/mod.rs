//! The custom chips, each blind to the others.

pub mod cia;
pub mod crtc;
pub mod output;
pub mod sid;
pub mod vic;
pub mod vic_i;
