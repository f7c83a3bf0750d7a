//! What is inside a drive besides its DOS. `serial` says what the fields mean.

use super::board::Cpu;
use super::drive::Name;
use super::via::Via;
use crate::snapshot::ranges::{Bits, Bytes, List, Memory, Span, Time, UpTo};

pub type Lines = Bits<0b111>;
type HalfTrack = UpTo<83>;

parts! {
    struct Wiring {
        computer: Lines,
        has_true_drive: bool,
        turns_until: Time,
        /// The user's image.
        original: Option<Rom>,
    }

    struct Inside {
        processor: Processor,
        conversation: Conversation,
        /// Those that the head has written.
        tracks: List<WrittenTrack, 84>,
    }

    struct Processor {
        cpu: Cpu,
        rom: Rom,
        state: State,
        may_sleep: bool,
        lead: UpTo<{ 1 << 32 }>,
        call: Option<u16>,
        open_bus: u8,
        has_read_hollow: bool,
        now: Time,
        via1: Via,
        via2: Via,
        wires: Wires,
        head: Head,
        byte_ready: bool,
        next_byte_at: Option<Time>,
        irq_was_low: Span,
        steps_at: Option<Time>,
        swapped_at: Option<Time>,
        unstored: Option<Span>,
        worked_at: Option<Time>,
    }

    /// The built-in one is stored too, since the processor may be anywhere in it.
    struct Rom {
        bytes: Memory<0x4000>,
        is_original: bool,
    }

    enum State {
        Asleep,
        Running,
        Halted,
    }

    struct Conversation {
        role: Option<Role>,
        channel: UpTo<15>,
        name: Option<Name>,
    }

    enum Role {
        Listener,
        Talker,
    }

    struct Wires {
        computer: Lines,
        coming: List<Change, { 1 << 24 }>,
        others: Lines,
        outputs: Bits<0x1a>,
        outputs_before: Bits<0x1a>,
        changed_at: Time,
    }

    struct Change {
        time: Time,
        lines: Lines,
    }

    struct Head {
        half_track: HalfTrack,
        clock: Time,
        angle: UpTo<199_999>,
        recent: u16,
        count: UpTo<7>,
        byte: u8,
        outgoing: u8,
        noise: u32,
    }

    struct WrittenTrack {
        half_track: HalfTrack,
        bits: Track,
        /// What the image has there.
        in_image: Track,
        is_stored: bool,
    }

    struct Track {
        bytes: Bytes<1, 0x4000, { u8::MAX }>,
    }
}

impl Processor {
    /// Those of its parts, which are never ahead of its own.
    pub fn clocks(&self) -> [Time; 3] {
        [self.via1.clock, self.via2.clock, self.head.clock]
    }
}

impl super::Chunk for Wiring {}
impl super::Chunk for Inside {}
