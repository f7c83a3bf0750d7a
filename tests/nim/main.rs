//! The three Nims in `programs/`, played by keystrokes and judged by a brute-force solver.

mod ace;
mod androids;
mod candles;
mod listings;
mod player;
mod solver;
