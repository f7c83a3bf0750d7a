//! The documented instructions, but for those that deal with interrupts.

use super::addressing::within_page;
use super::poll::Quirk;
use super::{Bus, Core, Cpu, Flag, Mode};

/// Loads, stores and transfers.
impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn lda(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.a = self.cpu.tested(value);
    }

    #[inline(always)]
    pub(super) fn ldx(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.x = self.cpu.tested(value);
    }

    #[inline(always)]
    pub(super) fn ldy(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.y = self.cpu.tested(value);
    }

    #[inline(always)]
    pub(super) fn sta(&mut self, mode: Mode) {
        self.store(mode, self.cpu.a);
    }

    #[inline(always)]
    pub(super) fn stx(&mut self, mode: Mode) {
        self.store(mode, self.cpu.x);
    }

    #[inline(always)]
    pub(super) fn sty(&mut self, mode: Mode) {
        self.store(mode, self.cpu.y);
    }

    #[inline(always)]
    pub(super) fn tax(&mut self) {
        self.idle();
        self.cpu.x = self.cpu.tested(self.cpu.a);
    }

    #[inline(always)]
    pub(super) fn tay(&mut self) {
        self.idle();
        self.cpu.y = self.cpu.tested(self.cpu.a);
    }

    #[inline(always)]
    pub(super) fn txa(&mut self) {
        self.idle();
        self.cpu.a = self.cpu.tested(self.cpu.x);
    }

    #[inline(always)]
    pub(super) fn tya(&mut self) {
        self.idle();
        self.cpu.a = self.cpu.tested(self.cpu.y);
    }

    #[inline(always)]
    pub(super) fn tsx(&mut self) {
        self.idle();
        self.cpu.x = self.cpu.tested(self.cpu.s);
    }

    #[inline(always)]
    pub(super) fn txs(&mut self) {
        self.idle();
        self.cpu.s = self.cpu.x;
    }

    #[inline(always)]
    pub(super) fn pha(&mut self) {
        self.idle();
        self.push(self.cpu.a);
    }

    #[inline(always)]
    pub(super) fn php(&mut self) {
        self.idle();
        self.push(self.cpu.pushed_status());
    }

    #[inline(always)]
    pub(super) fn pla(&mut self) {
        self.begin_pull();
        let value = self.pull();
        self.cpu.load_a(value);
    }
}

/// Arithmetic and logic.
impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn ora(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.load_a(self.cpu.a | value);
    }

    #[inline(always)]
    pub(super) fn and(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.load_a(self.cpu.a & value);
    }

    #[inline(always)]
    pub(super) fn eor(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.load_a(self.cpu.a ^ value);
    }

    #[inline(always)]
    pub(super) fn adc(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.add(value);
    }

    #[inline(always)]
    pub(super) fn sbc(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.subtract(value);
    }

    #[inline(always)]
    pub(super) fn cmp(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.compare(self.cpu.a, value);
    }

    #[inline(always)]
    pub(super) fn cpx(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.compare(self.cpu.x, value);
    }

    #[inline(always)]
    pub(super) fn cpy(&mut self, mode: Mode) {
        let value = self.data(mode);
        self.cpu.compare(self.cpu.y, value);
    }

    #[inline(always)]
    pub(super) fn bit(&mut self, mode: Mode) {
        let value = self.operand(mode);
        self.cpu.negative_source = value;
        self.cpu.zero_source = value & self.cpu.a;
        self.cpu.overflow = value & Flag::Overflow as u8 != 0;
    }

    #[inline(always)]
    pub(super) fn asl(&mut self, mode: Mode) {
        self.modify(mode, Cpu::shift_left);
    }

    #[inline(always)]
    pub(super) fn lsr(&mut self, mode: Mode) {
        self.modify(mode, Cpu::shift_right);
    }

    #[inline(always)]
    pub(super) fn rol(&mut self, mode: Mode) {
        self.modify(mode, Cpu::rotate_left);
    }

    #[inline(always)]
    pub(super) fn ror(&mut self, mode: Mode) {
        self.modify(mode, Cpu::rotate_right);
    }

    #[inline(always)]
    pub(super) fn inc(&mut self, mode: Mode) {
        self.modify(mode, Cpu::increment);
    }

    #[inline(always)]
    pub(super) fn dec(&mut self, mode: Mode) {
        self.modify(mode, Cpu::decrement);
    }

    #[inline(always)]
    pub(super) fn inx(&mut self) {
        self.idle();
        self.cpu.x = self.cpu.increment(self.cpu.x);
    }

    #[inline(always)]
    pub(super) fn iny(&mut self) {
        self.idle();
        self.cpu.y = self.cpu.increment(self.cpu.y);
    }

    #[inline(always)]
    pub(super) fn dex(&mut self) {
        self.idle();
        self.cpu.x = self.cpu.decrement(self.cpu.x);
    }

    #[inline(always)]
    pub(super) fn dey(&mut self) {
        self.idle();
        self.cpu.y = self.cpu.decrement(self.cpu.y);
    }

    #[inline(always)]
    pub(super) fn clc(&mut self) {
        self.idle();
        self.cpu.carry = false;
    }

    #[inline(always)]
    pub(super) fn sec(&mut self) {
        self.idle();
        self.cpu.carry = true;
    }

    #[inline(always)]
    pub(super) fn cld(&mut self) {
        self.idle();
        self.cpu.decimal = false;
    }

    #[inline(always)]
    pub(super) fn sed(&mut self) {
        self.idle();
        self.cpu.decimal = true;
    }

    #[inline(always)]
    pub(super) fn clv(&mut self) {
        self.idle();
        self.cpu.overflow = false;
    }

    #[inline(always)]
    pub(super) fn nop(&mut self, mode: Mode) {
        self.operand(mode);
    }
}

/// Jumps and branches.
impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn jmp(&mut self, mode: Mode) {
        self.jump(mode);
    }

    /// The target's high byte is fetched after the pushes, which may have overwritten it.
    #[inline(always)]
    pub(super) fn jsr(&mut self, _: Mode) {
        let low = self.fetch();
        self.read_stack();
        self.push_word(self.cpu.pc);
        self.cpu.pc = u16::from_le_bytes([low, self.bus.read(self.cpu.pc)]);
    }

    #[inline(always)]
    pub(super) fn rts(&mut self) {
        self.begin_pull();
        let last_byte = self.pull_word();
        self.bus.read(last_byte);
        self.cpu.pc = last_byte.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn bpl(&mut self, mode: Mode) {
        self.branch(mode, !self.cpu.flag(Flag::Negative));
    }

    #[inline(always)]
    pub(super) fn bmi(&mut self, mode: Mode) {
        self.branch(mode, self.cpu.flag(Flag::Negative));
    }

    #[inline(always)]
    pub(super) fn bvc(&mut self, mode: Mode) {
        self.branch(mode, !self.cpu.flag(Flag::Overflow));
    }

    #[inline(always)]
    pub(super) fn bvs(&mut self, mode: Mode) {
        self.branch(mode, self.cpu.flag(Flag::Overflow));
    }

    #[inline(always)]
    pub(super) fn bcc(&mut self, mode: Mode) {
        self.branch(mode, !self.cpu.flag(Flag::Carry));
    }

    #[inline(always)]
    pub(super) fn bcs(&mut self, mode: Mode) {
        self.branch(mode, self.cpu.flag(Flag::Carry));
    }

    #[inline(always)]
    pub(super) fn bne(&mut self, mode: Mode) {
        self.branch(mode, !self.cpu.flag(Flag::Zero));
    }

    #[inline(always)]
    pub(super) fn beq(&mut self, mode: Mode) {
        self.branch(mode, self.cpu.flag(Flag::Zero));
    }

    #[inline(always)]
    fn branch(&mut self, mode: Mode, taken: bool) {
        let offset = self.operand(mode) as i8;
        if !taken {
            return;
        }
        let origin = self.cpu.pc;
        let stalled = self.stalled(Self::idle).1;
        self.cpu.pc = origin.wrapping_add_signed(offset.into());
        let uncarried = within_page(origin, self.cpu.pc);
        if uncarried == self.cpu.pc {
            self.note_poll(Quirk::Branch, stalled);
        } else {
            self.bus.read(uncarried);
        }
    }
}
