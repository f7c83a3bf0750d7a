//! The 6526 CIA.
