//! The module that plays.

mod files;
mod host;
mod keys;
mod screen;
mod stage;
mod storage;
mod tab;

fn main() {}
