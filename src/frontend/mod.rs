//! The only code with a display, a wall clock or a sound device.

pub mod monitor;
pub mod script;
pub mod window;
