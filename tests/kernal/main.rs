//! The KERNAL, called as machine code calls it.

mod c64;
mod calls;
mod entries;
mod images;
mod machines;
mod oracle;
mod pair;
mod ports;
mod rig;
mod scenes;
