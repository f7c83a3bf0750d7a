//! BASIC's part of the ROM image: its places, and what lies there.

mod image;
pub mod pet;
mod places;

pub use image::*;
pub use places::*;
