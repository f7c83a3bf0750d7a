//! The 6510, its assembler and its disassembler, all made from one opcode table.
//!
//! The processor knows no clock of its own. Every cycle is one access to its [`Bus`], dummy
//! accesses included, so timing follows from the accesses. The I/O port belongs to the board.

mod addressing;
mod arithmetic;
pub mod asm;
mod bus;
mod disassembler;
mod instructions;
mod interrupts;
mod opcodes;
mod poll;
mod registers;
mod stored;
#[cfg(test)]
mod tests;
mod undocumented;

pub use bus::{Bus, Cycle};
pub use disassembler::Instruction;
pub use interrupts::IRQ_VECTOR;
pub use opcodes::{Mode, Opcode};
#[cfg(feature = "cli")]
pub use registers::BREAK_BIT;
pub use registers::{Cpu, Flag};

/// The address of the page that holds the stack.
pub const STACK_PAGE: u16 = 0x0100;

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// An instruction ran, or an interrupt was entered.
    Done,
    /// A JAM opcode was fetched, which took one cycle. The program counter is still on it.
    Jam,
}

/// The processor, joined to its bus for the length of an instruction.
struct Core<'a, B> {
    cpu: &'a mut Cpu,
    bus: &'a mut B,
}

impl Cpu {
    /// Enters the interrupt that is due, or else runs one instruction.
    pub fn step(&mut self, bus: &mut impl Bus) -> Step {
        if self.interrupt_due(bus) {
            self.enter_interrupt(bus);
            Step::Done
        } else {
            self.execute(bus)
        }
    }

    /// Runs one instruction without looking for interrupts: the inner loop of a caller that knows
    /// that none can be due. The whole processor is inlined here, so call it from few places.
    #[inline(always)]
    pub fn execute(&mut self, bus: &mut impl Bus) -> Step {
        let mut core = Core { cpu: self, bus };
        let opcode = core.fetch();
        core.dispatch(opcode)
    }
}
