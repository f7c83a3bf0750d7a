//! From a program, or a listing that has been read, back to text.

mod layout;
mod listing;
mod program;

pub use layout::Layout;
pub use program::print;
