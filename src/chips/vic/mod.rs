//! The VIC-II.
