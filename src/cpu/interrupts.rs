//! IRQ, NMI, BRK and reset.
//!
//! An instruction polls for interrupts in its last cycle, and sees the lines as they were in the
//! cycle before. So nothing is sampled while instructions run: the bus is asked afterwards. The few
//! instructions that poll differently leave a [`Poll`] behind to say how.

use super::poll::{Poll, Quirk};
use super::registers::BREAK_BIT;
use super::{Bus, Core, Cpu, Cycle};

pub const NMI_VECTOR: u16 = 0xFFFA;
pub const RESET_VECTOR: u16 = 0xFFFC;
/// Serves BRK too.
pub const IRQ_VECTOR: u16 = 0xFFFE;

/// The lines that count after an instruction are those of this many cycles ago.
const POLL_LAG: Cycle = 2;

impl Cpu {
    /// Whether an interrupt comes before the instruction at `pc`.
    pub fn interrupt_due(&self, bus: &mut impl Bus) -> bool {
        let usual = bus.now().saturating_sub(POLL_LAG);
        let before_stall = usual.saturating_sub(self.poll.stalled.into());
        let unmasked = !self.interrupt_disable;
        let (nmi, irq) = match (self.poll.ended == bus.now()).then_some(self.poll.quirk) {
            None => (usual, unmasked.then_some(usual)),
            Some(Quirk::Skipped) => return false,
            Some(Quirk::Branch) => {
                let early = before_stall.saturating_sub(1);
                (early, unmasked.then_some(early))
            }
            Some(Quirk::StillMasked) => (usual, None),
            Some(Quirk::StillUnmasked) => (usual, Some(before_stall)),
        };
        bus.nmi_fell_by(nmi) || irq.is_some_and(|cycle| bus.irq_was_low(cycle))
    }

    /// The seven cycles that lead into a handler: the NMI's if that line has fallen in time, and
    /// otherwise the IRQ's.
    pub fn enter_interrupt(&mut self, bus: &mut impl Bus) {
        let mut core = Core { cpu: self, bus };
        core.idle();
        core.idle();
        core.call_handler(0);
    }

    /// The seven cycles of a reset: an interrupt whose pushes are turned into reads.
    pub fn reset(&mut self, bus: &mut impl Bus) {
        let mut core = Core { cpu: self, bus };
        core.idle();
        core.idle();
        for _ in 0..3 {
            core.read_stack();
            core.cpu.s = core.cpu.s.wrapping_sub(1);
        }
        core.jump_through(RESET_VECTOR);
    }
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn brk(&mut self) {
        self.fetch();
        self.call_handler(BREAK_BIT);
    }

    #[inline(always)]
    pub(super) fn rti(&mut self) {
        self.begin_pull();
        let status = self.pull();
        self.cpu.set_status(status);
        self.bus.may_unmask();
        self.cpu.pc = self.pull_word();
    }

    /// The flag changes as the last cycle begins, so a poll that RDY repeats sees it clear.
    #[inline(always)]
    pub(super) fn cli(&mut self) {
        let stalled = self.stalled(Self::idle).1;
        if self.cpu.interrupt_disable && stalled == 0 {
            self.note_poll(Quirk::StillMasked, 0);
        }
        self.cpu.interrupt_disable = false;
        self.bus.may_unmask();
    }

    #[inline(always)]
    pub(super) fn sei(&mut self) {
        let stalled = self.stalled(Self::idle).1;
        if !self.cpu.interrupt_disable {
            self.note_poll(Quirk::StillUnmasked, stalled);
        }
        self.cpu.interrupt_disable = true;
    }

    #[inline(always)]
    pub(super) fn plp(&mut self) {
        self.begin_pull();
        let status = self.pull();
        let quirk = if self.cpu.interrupt_disable {
            Quirk::StillMasked
        } else {
            Quirk::StillUnmasked
        };
        self.note_poll(quirk, 0);
        self.cpu.set_status(status);
        self.bus.may_unmask();
    }

    #[inline(always)]
    pub(super) fn note_poll(&mut self, quirk: Quirk, stalled: u8) {
        self.cpu.poll = Poll {
            ended: self.bus.now(),
            stalled,
            quirk,
        };
    }

    /// The vector is chosen late, so an NMI can take over an IRQ or a BRK that has begun.
    #[inline(always)]
    fn call_handler(&mut self, break_bit: u8) {
        self.push_word(self.cpu.pc);
        self.push(self.cpu.status() | break_bit);
        let polled = self.bus.now().saturating_sub(POLL_LAG);
        let vector = if self.bus.nmi_fell_by(polled) {
            self.bus.acknowledge_nmi();
            NMI_VECTOR
        } else {
            IRQ_VECTOR
        };
        self.jump_through(vector);
    }

    #[inline(always)]
    fn jump_through(&mut self, vector: u16) {
        self.cpu.interrupt_disable = true;
        self.cpu.pc = self.read_pointer(vector);
        self.note_poll(Quirk::Skipped, 0);
    }
}
