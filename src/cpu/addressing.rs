//! The bus cycles of the addressing modes and of the stack.
//!
//! Every caller passes a constant [`Mode`], so that inlining leaves no `match` behind.

use super::{Bus, Core, Cpu, Mode, STACK_PAGE};

#[derive(Clone, Copy, PartialEq)]
enum Access {
    /// Skips the cycle that carries an index into the high byte, when there is no carry.
    Read,
    /// Cannot be taken back, so it always waits for that cycle.
    Write,
}

/// The low byte of `address` in the page of `base`: what is on the bus before a carry is added.
#[inline(always)]
pub(super) fn within_page(base: u16, address: u16) -> u16 {
    base & 0xFF00 | address & 0x00FF
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn fetch(&mut self) -> u8 {
        let byte = self.bus.read_code(self.cpu.pc);
        self.cpu.pc = self.cpu.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    /// A cycle with no use for the bus still reads the next byte of the program.
    #[inline(always)]
    pub(super) fn idle(&mut self) {
        self.bus.read_code(self.cpu.pc);
    }

    /// Makes a read, and also gives the number of cycles for which RDY held it up.
    #[inline(always)]
    pub(super) fn stalled<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, u8) {
        let unhindered = self.bus.now().wrapping_add(1);
        let value = read(self);
        // The VIC never keeps the bus for more than a line.
        (value, self.bus.now().wrapping_sub(unhindered) as u8)
    }

    /// A pointer's second byte comes from the same page as its first, even in `JMP ($xxFF)`.
    #[inline(always)]
    pub(super) fn read_pointer(&mut self, address: u16) -> u16 {
        let next = within_page(address, address.wrapping_add(1));
        u16::from_le_bytes([self.bus.read(address), self.bus.read(next)])
    }

    #[inline(always)]
    pub(super) fn fetch_pointer(&mut self) -> u16 {
        let address = self.fetch();
        self.read_pointer(address.into())
    }

    #[inline(always)]
    fn zero_page_indexed(&mut self, index: u8) -> u16 {
        let base = self.fetch();
        self.bus.read(base.into());
        base.wrapping_add(index).into()
    }

    #[inline(always)]
    fn indexed(&mut self, base: u16, index: u8, access: Access) -> u16 {
        let address = base.wrapping_add(index.into());
        let uncarried = within_page(base, address);
        if access == Access::Write || uncarried != address {
            self.bus.read(uncarried);
        }
        address
    }

    #[inline(always)]
    fn address(&mut self, mode: Mode, access: Access) -> u16 {
        match mode {
            Mode::Implied | Mode::Accumulator => self.cpu.pc,
            Mode::Immediate | Mode::Relative => {
                let address = self.cpu.pc;
                self.cpu.pc = address.wrapping_add(1);
                address
            }
            Mode::ZeroPage => self.fetch().into(),
            Mode::ZeroPageX => self.zero_page_indexed(self.cpu.x),
            Mode::ZeroPageY => self.zero_page_indexed(self.cpu.y),
            Mode::Absolute => self.fetch_word(),
            Mode::AbsoluteX => {
                let base = self.fetch_word();
                self.indexed(base, self.cpu.x, access)
            }
            Mode::AbsoluteY => {
                let base = self.fetch_word();
                self.indexed(base, self.cpu.y, access)
            }
            Mode::Indirect => {
                let pointer = self.fetch_word();
                self.read_pointer(pointer)
            }
            Mode::IndirectX => {
                let pointer = self.zero_page_indexed(self.cpu.x);
                self.read_pointer(pointer)
            }
            Mode::IndirectY => {
                let base = self.fetch_pointer();
                self.indexed(base, self.cpu.y, access)
            }
        }
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, mode: Mode) {
        self.cpu.pc = self.address(mode, Access::Read);
    }

    #[inline(always)]
    pub(super) fn operand(&mut self, mode: Mode) -> u8 {
        let address = self.address(mode, Access::Read);
        match mode {
            Mode::Implied | Mode::Immediate | Mode::Relative => self.bus.read_code(address),
            _ => self.bus.read(address),
        }
    }

    /// An operand that the program will use, as that of a BIT or a NOP often is not.
    #[inline(always)]
    pub(super) fn data(&mut self, mode: Mode) -> u8 {
        match mode {
            Mode::Immediate | Mode::ZeroPage | Mode::ZeroPageX | Mode::ZeroPageY => {
                self.operand(mode)
            }
            _ => {
                let address = self.address(mode, Access::Read);
                self.bus.read_data(address)
            }
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, mode: Mode, value: u8) {
        let address = self.address(mode, Access::Write);
        self.bus.write(address, value);
    }

    /// Read, modify, write: the old value is written back while the new one is worked out.
    #[inline(always)]
    pub(super) fn modify(&mut self, mode: Mode, change: impl FnOnce(&mut Cpu, u8) -> u8) -> u8 {
        if mode == Mode::Accumulator {
            self.idle();
            let old = self.cpu.a;
            self.cpu.a = change(self.cpu, old);
            return self.cpu.a;
        }
        let address = self.address(mode, Access::Write);
        let old = self.bus.read(address);
        self.bus.write(address, old);
        let new = change(self.cpu, old);
        self.bus.write(address, new);
        new
    }

    #[inline(always)]
    pub(super) fn read_stack(&mut self) -> u8 {
        self.bus.read(STACK_PAGE | u16::from(self.cpu.s))
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u8) {
        self.bus.write(STACK_PAGE | u16::from(self.cpu.s), value);
        self.cpu.s = self.cpu.s.wrapping_sub(1);
    }

    #[inline(always)]
    pub(super) fn push_word(&mut self, word: u16) {
        let [low, high] = word.to_le_bytes();
        self.push(high);
        self.push(low);
    }

    /// The two cycles that come before an instruction's first pull.
    #[inline(always)]
    pub(super) fn begin_pull(&mut self) {
        self.idle();
        self.read_stack();
    }

    #[inline(always)]
    pub(super) fn pull(&mut self) -> u8 {
        self.cpu.s = self.cpu.s.wrapping_add(1);
        self.read_stack()
    }

    #[inline(always)]
    pub(super) fn pull_word(&mut self) -> u16 {
        u16::from_le_bytes([self.pull(), self.pull()])
    }
}
