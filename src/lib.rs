//! A Commodore 64, a VIC-20 and a PET that need no ROMs.
//!
//! A [`Program`] is read from a magazine listing, a `.prg`, a disk or assembly source. A
//! [`Machine`] runs it, takes keys, and shows its screen, memory, variables and cycles.
//!
//! ```
//! use breadbin::{Machine, Program, Stop};
//!
//! let mut machine = Machine::new();
//! machine.start(&Program::from_listing(r#"10 PRINT "{CLR}";6*7"#)?);
//! assert_eq!(machine.run(1_000_000), Stop::Ready);
//! assert_eq!(machine.screen_rows()[0], " 42");
//! assert!(machine.cycles() < 100_000);
//! # Ok::<(), breadbin::Error>(())
//! ```
//!
//! With `default-features = false` the crate pulls in no window, sound device, command line or
//! reader of pictures.

mod basic;
mod board;
mod chips;
#[cfg(feature = "cli")]
mod cli;
mod cpu;
mod firmware;
#[cfg(feature = "cli")]
mod frontend;
mod kernal;
#[cfg(feature = "player")]
mod limit;
mod listing;
mod machine;
mod media;
mod model;
#[cfg(feature = "pictures")]
mod page;
mod petscii;
#[cfg(feature = "player")]
mod player;
mod program_text;
#[cfg(feature = "player")]
mod programs;
mod serial;
mod snapshot;

pub use machine::{
    BasicError, ControlPort, Cost, Error, ErrorKind, Frame, Joystick, Key, Machine, PALETTE,
    Profile, Program, Registers, Roms, SidModel, Standard, Stop, Value, Watchpoint,
};
pub use model::Model;

/// For this package's own binary, tests, benchmarks and web site. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internals {
    pub use crate::basic::exits;
    pub use crate::basic::float;
    pub use crate::basic::judge::{Judge, Verdict};
    pub use crate::basic::tokens::{Dialect, crunch, token};
    pub use crate::chips::sid::Sid;
    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    pub use crate::cpu::{Bus, Cpu, Cycle, Flag, asm};
    pub use crate::firmware::{Firmware, basic_entries, placed, provides};
    pub use crate::media::Prg;
    pub use crate::model::{Address, Family, Place};
    pub use crate::snapshot::Snapshot;

    pub mod board {
        pub use crate::board::{Board, Roms, Stop, System};
    }
    pub mod kernal {
        pub use crate::kernal::{Host, ROM_HOOKS, Routine, TRAPS, address, source, tables};
    }
    pub mod listing {
        pub use crate::listing::*;
    }
    #[cfg(feature = "pictures")]
    pub mod page {
        pub use crate::page::*;
    }
    pub mod petscii {
        pub use crate::petscii::{COLOUR_CODES, Matrix, Modifier, Position, QUOTE, control};
    }
    #[cfg(feature = "player")]
    pub mod player {
        pub use crate::limit::size_limit;
        pub use crate::machine::{File, FileKind, Input, Moment};
        pub use crate::media::{Scan, archive};
        pub use crate::player::*;
        pub use crate::programs::{BuiltIn, PROGRAMS};
        pub use crate::serial::FIRST_DRIVE;
    }
}

/// Runs the manual's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
