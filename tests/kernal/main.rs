//! The KERNAL, called as machine code calls it.

mod differential;
mod rig;
