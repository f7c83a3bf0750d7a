//! The KERNAL.
