//! Calling a routine from outside, as a unit test does.

use super::{Machine, Registers, Stop};
use crate::model::NOWHERE;

/// Where the routine returns to. No firmware has code here.
const RETURN_ADDRESS: u16 = NOWHERE;

/// What a routine has returned with.
#[derive(Clone, Copy, Debug)]
pub struct Returned {
    pub registers: Registers,
    /// From its first instruction to the end of its RTS.
    pub cycles: u64,
}

impl Machine {
    /// Runs the routine at `entry.pc`, after which the program can go on with its own registers.
    /// The call begins with a frame, so that the video chip takes the same cycles from it every time.
    ///
    /// `run` lets time pass up to the next stop, or gives up.
    pub(crate) fn call<E>(
        &mut self,
        entry: Registers,
        mut run: impl FnMut(&mut Self) -> Result<Stop, E>,
    ) -> Result<Returned, E> {
        let (own, debt) = (self.registers(), std::mem::take(&mut self.host.debt));
        let start = self.board().next_frame_at();
        self.board_mut().idle_until(start);
        self.set_registers(entry);
        self.observer.stopped_in_editor = false;
        self.host.jsr(entry.pc, RETURN_ADDRESS);
        self.set_breakpoint(RETURN_ADDRESS, true);
        while run(self)? != Stop::Breakpoint(RETURN_ADDRESS) {}
        self.set_breakpoint(RETURN_ADDRESS, false);
        let returned = Returned {
            registers: self.registers(),
            cycles: self.now() - start,
        };
        self.set_registers(own);
        self.host.debt = debt;
        Ok(returned)
    }
}
