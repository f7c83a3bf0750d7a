//! How long a second and a frame are.

use crate::board::Board;
use crate::cpu::Cycle;
use crate::model::Family;

const PET_FRAMES_PER_SECOND: Cycle = 50;

/// In cycles. It stays the same whatever a program does to the picture.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub second: Cycle,
    pub frame: Cycle,
}

impl Pace {
    pub fn of(board: &Board) -> Self {
        let second = board.clock_hz().into();
        let frame = match board.family() {
            Family::C64 | Family::Vic20 => board.cycles_per_frame(),
            Family::Pet => second / PET_FRAMES_PER_SECOND,
        };
        Self { second, frame }
    }
}
