//! The processor in a snapshot, as far as it has got.

use std::sync::Arc;

use super::{Board, Processor, State};
use crate::cpu::Cpu;
use crate::serial::Rom;
use crate::snapshot::chunks::processor as chunk;
use crate::snapshot::{Mirror, mirror};

mirror! { State as chunk::State: Asleep | Running | Halted }

impl Mirror<chunk::Processor> for Processor {
    fn stored(&self) -> chunk::Processor {
        let board = &self.board;
        chunk::Processor {
            cpu: self.cpu.stored(board.now),
            rom: self.rom.stored(),
            state: self.state.stored(),
            may_sleep: self.may_sleep,
            lead: self.lead.stored(),
            call: self.call,
            open_bus: self.open_bus,
            has_read_hollow: self.has_read_hollow,
            now: board.now.stored(),
            via1: board.via1.stored(),
            via2: board.via2.stored(),
            wires: board.wires.stored(),
            head: board.head.stored(),
            byte_ready: board.byte_ready,
            next_byte_at: (board.next_byte_at != u64::MAX).then(|| board.next_byte_at.stored()),
            irq_was_low: board.irq_was_low.stored(),
            steps_at: board.steps_at.stored(),
            swapped_at: board.swapped_at.stored(),
            unstored: board.unstored.stored(),
            worked_at: board.worked_at.stored(),
        }
    }

    fn restored(stored: chunk::Processor) -> Self {
        let now = Mirror::restored(stored.now);
        Self {
            cpu: Cpu::restored(stored.cpu, now),
            board: Board {
                via1: Mirror::restored(stored.via1),
                via2: Mirror::restored(stored.via2),
                wires: Mirror::restored(stored.wires),
                head: Mirror::restored(stored.head),
                byte_ready: stored.byte_ready,
                next_byte_at: stored.next_byte_at.map_or(u64::MAX, Mirror::restored),
                irq_was_low: Mirror::restored(stored.irq_was_low),
                steps_at: Mirror::restored(stored.steps_at),
                swapped_at: Mirror::restored(stored.swapped_at),
                unstored: Mirror::restored(stored.unstored),
                worked_at: Mirror::restored(stored.worked_at),
                ..Board::new(now)
            },
            rom: Arc::new(Rom::restored(stored.rom)),
            state: Mirror::restored(stored.state),
            may_sleep: stored.may_sleep,
            lead: Mirror::restored(stored.lead),
            call: stored.call,
            open_bus: stored.open_bus,
            has_read_hollow: stored.has_read_hollow,
        }
    }
}
