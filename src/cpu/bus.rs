//! What the processor sees of the machine around it.

/// A point in time: the number of cycles since power-on.
pub type Cycle = u64;

/// The processor's pins. The interrupt lines are asked about the past, between instructions, so
/// that a board need only remember when they changed.
pub trait Bus {
    /// Waits for as long as RDY is low, then reads for one cycle.
    fn read(&mut self, address: u16) -> u8;

    /// The same for an operand that may lie anywhere in memory. No pin tells of that.
    #[inline(always)]
    fn read_data(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// The same for one of the three bytes from the instruction's opcode on, before its first write.
    #[inline(always)]
    fn read_code(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// Writes for one cycle. RDY does not hold up a write.
    fn write(&mut self, address: u16, value: u8);

    /// The number of the next cycle. Those spent waiting for RDY count.
    fn now(&self) -> Cycle;

    /// Whether the IRQ line was low during `cycle`, even if it has been released since. That is two
    /// or three cycles ago, or just before the wait for RDY that held up the last read.
    fn irq_was_low(&mut self, _cycle: Cycle) -> bool {
        false
    }

    /// Whether the NMI line fell in `cycle` or earlier, and that edge is not yet acknowledged.
    fn nmi_fell_by(&mut self, _cycle: Cycle) -> bool {
        false
    }

    /// The instruction may clear the I flag. No pin tells of that either.
    #[inline(always)]
    fn may_unmask(&mut self) {}

    /// Forgets the NMI edge: the processor is fetching the NMI vector.
    fn acknowledge_nmi(&mut self) {}
}
