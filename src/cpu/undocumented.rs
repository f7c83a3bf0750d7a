//! The undocumented instructions, named as in "No More Secrets".

use super::addressing::within_page;
use super::{Bus, Core, Cpu, Mode};

/// The bits of A that ANE reads as 1 whatever they hold. They vary from chip to chip: these are the
/// commonest, and the ones that known programs need.
const ANE_STUCK_BITS: u8 = 0xEF;
/// The same for LXA, and for an ANE that RDY has held up.
const LXA_STUCK_BITS: u8 = 0xEE;

impl<B: Bus> Core<'_, B> {
    /// ASL, then ORA.
    #[inline(always)]
    pub(super) fn slo(&mut self, mode: Mode) {
        let value = self.modify(mode, Cpu::shift_left);
        self.cpu.load_a(self.cpu.a | value);
    }

    /// ROL, then AND.
    #[inline(always)]
    pub(super) fn rla(&mut self, mode: Mode) {
        let value = self.modify(mode, Cpu::rotate_left);
        self.cpu.load_a(self.cpu.a & value);
    }

    /// LSR, then EOR.
    #[inline(always)]
    pub(super) fn sre(&mut self, mode: Mode) {
        let value = self.modify(mode, Cpu::shift_right);
        self.cpu.load_a(self.cpu.a ^ value);
    }

    /// ROR, then ADC.
    #[inline(always)]
    pub(super) fn rra(&mut self, mode: Mode) {
        let value = self.modify(mode, Cpu::rotate_right);
        self.cpu.add(value);
    }

    /// DEC, then CMP.
    #[inline(always)]
    pub(super) fn dcp(&mut self, mode: Mode) {
        let value = self.modify(mode, Cpu::decrement);
        self.cpu.compare(self.cpu.a, value);
    }

    /// INC, then SBC.
    #[inline(always)]
    pub(super) fn isc(&mut self, mode: Mode) {
        let value = self.modify(mode, Cpu::increment);
        self.cpu.subtract(value);
    }

    #[inline(always)]
    pub(super) fn sax(&mut self, mode: Mode) {
        self.store(mode, self.cpu.a & self.cpu.x);
    }

    #[inline(always)]
    pub(super) fn lax(&mut self, mode: Mode) {
        self.lda(mode);
        self.cpu.x = self.cpu.a;
    }

    #[inline(always)]
    pub(super) fn las(&mut self, mode: Mode) {
        self.cpu.s &= self.operand(mode);
        self.cpu.load_a(self.cpu.s);
        self.cpu.x = self.cpu.s;
    }

    /// AND, with N copied to C.
    #[inline(always)]
    pub(super) fn anc(&mut self, mode: Mode) {
        self.and(mode);
        self.cpu.carry = self.cpu.a & 0x80 != 0;
    }

    /// AND, then LSR.
    #[inline(always)]
    pub(super) fn alr(&mut self, mode: Mode) {
        let value = self.operand(mode);
        self.cpu.a = self.cpu.shift_right(self.cpu.a & value);
    }

    /// AND, then ROR, with the flags and decimal adjustment of adding the operand to itself.
    #[inline(always)]
    pub(super) fn arr(&mut self, mode: Mode) {
        let value = self.operand(mode) & self.cpu.a;
        let mut result = self.cpu.rotate_right(value);
        self.cpu.overflow = (value ^ result) & 0x40 != 0;
        self.cpu.carry = value & 0x80 != 0;
        if self.cpu.decimal {
            if value & 0x0F >= 0x05 {
                result = result & 0xF0 | result.wrapping_add(6) & 0x0F;
            }
            self.cpu.carry = value >= 0x50;
            if self.cpu.carry {
                result = result.wrapping_add(0x60);
            }
        }
        self.cpu.a = result;
    }

    /// Subtracts from A AND X as CMP does, and keeps the result in X.
    #[inline(always)]
    pub(super) fn sbx(&mut self, mode: Mode) {
        let value = self.operand(mode);
        self.cpu.x = self.cpu.compare(self.cpu.a & self.cpu.x, value);
    }

    #[inline(always)]
    pub(super) fn ane(&mut self, _: Mode) {
        let (value, stalled) = self.stalled(Self::fetch);
        let stuck = if stalled == 0 {
            ANE_STUCK_BITS
        } else {
            LXA_STUCK_BITS
        };
        self.cpu.load_a((self.cpu.a | stuck) & self.cpu.x & value);
    }

    #[inline(always)]
    pub(super) fn lxa(&mut self, mode: Mode) {
        self.cpu.a |= LXA_STUCK_BITS;
        self.and(mode);
        self.cpu.x = self.cpu.a;
    }

    #[inline(always)]
    pub(super) fn sha(&mut self, mode: Mode) {
        self.store_unstable(mode, self.cpu.a & self.cpu.x);
    }

    #[inline(always)]
    pub(super) fn shx(&mut self, mode: Mode) {
        self.store_unstable(mode, self.cpu.x);
    }

    #[inline(always)]
    pub(super) fn shy(&mut self, mode: Mode) {
        self.store_unstable(mode, self.cpu.y);
    }

    #[inline(always)]
    pub(super) fn tas(&mut self, mode: Mode) {
        self.cpu.s = self.cpu.a & self.cpu.x;
        self.sha(mode);
    }

    /// The value shares an internal bus with the next page's number, so the two are ANDed, and an
    /// index that carries goes to the page of that name. A wait for RDY parts them in the value.
    #[inline(always)]
    fn store_unstable(&mut self, mode: Mode, value: u8) {
        let (base, index) = match mode {
            Mode::IndirectY => (self.fetch_pointer(), self.cpu.y),
            Mode::AbsoluteX => (self.fetch_word(), self.cpu.x),
            _ => (self.fetch_word(), self.cpu.y),
        };
        let [low, mut page] = base.wrapping_add(index.into()).to_le_bytes();
        let base_page = (base >> 8) as u8;
        let stalled = self
            .stalled(|core| core.bus.read(within_page(base, low.into())))
            .1;
        let mixed = value & base_page.wrapping_add(1);
        if page != base_page {
            page = mixed;
        }
        let value = if stalled == 0 { mixed } else { value };
        self.bus.write(u16::from_le_bytes([low, page]), value);
    }
}
