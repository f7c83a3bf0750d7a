//! Where the debt waits while a program's own interrupt handler runs.

use std::mem;

use super::Host;
use super::address::RESUME_DEBT;
use crate::cpu::Flag;

/// A number on the stack takes seven bits a byte; this bit says that more follow.
const MORE: u8 = 0x80;
/// Room for 49 days, far more than the slowest garbage collection takes.
const MAX_NUMBER_BYTES: u32 = 6;

impl Host {
    /// Enters the interrupt that is due on the 6510. The debt waits on the stack, where the
    /// original's return addresses would be: so it nests, and is gone if the handler never returns.
    pub(super) fn park(&mut self) {
        let debt = mem::take(&mut self.debt);
        let [low, high] = self.system.cpu.pc.to_le_bytes();
        self.push(high);
        self.push(low);
        self.push(self.system.cpu.flag(Flag::InterruptDisable).into());
        for cycles in [debt.open, debt.masked, debt.service] {
            self.push_number(cycles);
        }
        if debt.is_masked() {
            self.disable_interrupts();
        }
        self.jump(self.own(RESUME_DEBT));
        self.system.cpu.enter_interrupt(&mut self.system.board);
    }

    /// Takes up what [`park`](Self::park) left.
    pub(super) fn resume(&mut self) {
        self.debt.service = self.pull_number();
        self.debt.masked = self.pull_number();
        self.debt.open = self.pull_number();
        let disabled = self.pull() != 0;
        self.system.cpu.set_flag(Flag::InterruptDisable, disabled);
        self.system.cpu.pc = u16::from_le_bytes([self.pull(), self.pull()]);
    }

    fn push_number(&mut self, mut number: u64) {
        let mut more = 0;
        for _ in 0..MAX_NUMBER_BYTES {
            self.push(number as u8 & !MORE | more);
            number >>= MORE.ilog2();
            more = MORE;
            if number == 0 {
                break;
            }
        }
    }

    fn pull_number(&mut self) -> u64 {
        let mut number = 0;
        for _ in 0..MAX_NUMBER_BYTES {
            let byte = self.pull();
            number = number << MORE.ilog2() | u64::from(byte & !MORE);
            if byte & MORE == 0 {
                break;
            }
        }
        number
    }
}
