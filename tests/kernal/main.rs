//! The KERNAL, called as machine code calls it.

mod calls;
mod oracle;
mod pair;
mod rig;
