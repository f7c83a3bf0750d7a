//! BASIC V2.
//!
//! The [`compiler`] turns one statement at a time into [`code`] for the [`vm`]. What the code does
//! to emulated memory is the [`runtime`]'s work, which the ROM's [`entries`] share.

pub mod address;
mod cache;
mod code;
mod compiler;
mod costs;
mod entries;
mod error;
pub mod exits;
pub mod float;
mod lines;
mod memory;
pub mod name;
mod pet_costs;
pub mod rom;
mod runtime;
mod status;
mod text;
pub mod tokens;
mod vm;

pub use compiler::judge;
pub use entries::{CONTINUATIONS, traps};
#[cfg(feature = "cli")]
pub use runtime::links::{GARBAGE, LINK_SIZE};
pub use vm::{Basic, Routine};
