//! The processor, the memory, and the wires.

use crate::snapshot::ranges::{Bits, Memory, Nibbles, Time};

parts! {
    struct Cpu {
        a: u8,
        x: u8,
        y: u8,
        s: u8,
        pc: u16,
        status: u8,
        /// How the instruction that has just ended polls for interrupts, unless as most do.
        poll: Option<Poll>,
    }

    struct Poll {
        quirk: Quirk,
        stalled: u8,
    }

    enum Quirk {
        Skipped,
        Branch,
        StillMasked,
        StillUnmasked,
    }

    struct Port {
        direction: u8,
        data: u8,
        charge: u8,
        faded_at: [Time; 2],
    }

    struct Ram {
        bytes: Memory<0x1_0000>,
        colours: Nibbles<0x400>,
    }

    struct Lines {
        irq_low_since: Option<Time>,
        /// When IRQ was low last, before that.
        irq_fell: Time,
        irq_rose: Time,
        /// When NMI fell, until the processor takes it.
        nmi_fell: Option<Time>,
        /// Whether the cycle just past has changed when BA is low.
        stalls_just_moved: bool,
    }

    struct Keyboard {
        /// One bit for each key, at eight times its row plus its column.
        held: u64,
        joystick_on_a: Bits<0x1f>,
        joystick_on_b: Bits<0x1f>,
        restore_held: bool,
    }

    /// A PET's keyboard has two rows more than `Keyboard` holds.
    struct LastRows {
        held: u16,
    }

    struct DebugCart {
        /// What has been written to it, and not yet reported.
        exit: Option<u8>,
    }
}

impl super::Chunk for Cpu {}
impl super::Chunk for Port {}
impl super::Chunk for Ram {}
impl super::Chunk for Lines {}
impl super::Chunk for Keyboard {}
impl super::Chunk for LastRows {}
impl super::Chunk for DebugCart {}
