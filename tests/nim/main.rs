//! The Nims in `programs/`, played by keystrokes and judged by a brute-force solver.

mod ace;
mod androids;
mod candles;
mod listings;
mod matches;
mod player;
mod solver;
