//! 40-bit floats.
