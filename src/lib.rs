//! A Commodore 64 that needs no ROMs.

#[doc(hidden)]
pub mod basic;
#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod chips;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub mod firmware;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod frontend;
#[doc(hidden)]
pub mod kernal;
#[doc(hidden)]
pub mod listing;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod media;
#[doc(hidden)]
pub mod petscii;
#[doc(hidden)]
pub mod programs;

pub use machine::{
    BasicError, ControlPort, Cost, Error, Frame, Joystick, Key, Machine, PALETTE, Profile, Program,
    Registers, Roms, Standard, Stop, Value, Watchpoint,
};

/// For this package's own tests and benchmarks. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internals {
    pub mod firmware {
        pub use crate::firmware::provides;
    }
}
