//! What the traps have to work with. A routine does its work at once, and then lets its time pass.

use crate::cpu::{Bus, Cpu, Cycle, Flag, STACK_PAGE};
use crate::media::RAM_LEN;
use crate::serial::processor::Core;

const RTS_CYCLES: Cycle = 6;

impl Core<'_> {
    pub(super) fn cpu(&self) -> &Cpu {
        &self.processor.cpu
    }

    pub(super) fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.processor.cpu
    }

    /// From RAM, in no time.
    pub(super) fn byte(&self, address: u16) -> u8 {
        self.dos.ram()[usize::from(address) % RAM_LEN]
    }

    pub(super) fn set_byte(&mut self, address: u16, value: u8) {
        self.dos.ram_mut()[usize::from(address) % RAM_LEN] = value;
    }

    pub(super) fn bytes<const LEN: usize>(&self, start: u16) -> [u8; LEN] {
        std::array::from_fn(|index| self.byte(start.wrapping_add(index as u16)))
    }

    pub(super) fn set_bytes(&mut self, start: u16, bytes: &[u8]) {
        for (index, &byte) in (0..).zip(bytes) {
            self.set_byte(start.wrapping_add(index), byte);
        }
    }

    pub(super) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.bytes(address))
    }

    /// Changes a variable, and returns its new value.
    pub(super) fn update(&mut self, address: u16, change: impl FnOnce(u8) -> u8) -> u8 {
        let value = change(self.byte(address));
        self.set_byte(address, value);
        value
    }

    /// Changes a VIA's register, which takes two cycles. A is left with the value.
    pub(super) fn modify(&mut self, address: u16, change: impl FnOnce(u8) -> u8) {
        let value = change(self.read(address));
        self.write(address, value);
        self.load_a(value);
    }

    pub(super) fn spend(&mut self, cycles: Cycle) {
        self.processor.board.now += cycles;
    }

    pub(super) fn load_a(&mut self, value: u8) {
        self.cpu_mut().a = value;
        self.cpu_mut().set_nz(value);
    }

    pub(super) fn load_y(&mut self, value: u8) {
        self.cpu_mut().y = value;
        self.cpu_mut().set_nz(value);
    }

    pub(super) fn set_flag(&mut self, flag: Flag, is_set: bool) {
        self.cpu_mut().set_flag(flag, is_set);
    }

    pub(super) fn push(&mut self, value: u8) {
        self.set_byte(STACK_PAGE + u16::from(self.cpu().s), value);
        self.cpu_mut().s = self.cpu().s.wrapping_sub(1);
    }

    fn pull(&mut self) -> u8 {
        self.cpu_mut().s = self.cpu().s.wrapping_add(1);
        self.byte(STACK_PAGE + u16::from(self.cpu().s))
    }

    pub(super) fn jump(&mut self, target: u16) {
        self.cpu_mut().pc = target;
    }

    /// Calls `target`, so that its RTS leads to `return_to`.
    pub(super) fn jsr(&mut self, target: u16, return_to: u16) {
        let [low, high] = return_to.wrapping_sub(1).to_le_bytes();
        self.push(high);
        self.push(low);
        self.jump(target);
    }

    pub(super) fn rts(&mut self) {
        let last = u16::from_le_bytes([self.pull(), self.pull()]);
        self.jump(last.wrapping_add(1));
        self.spend(RTS_CYCLES);
    }
}
