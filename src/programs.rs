//! The programs built into the binary.
