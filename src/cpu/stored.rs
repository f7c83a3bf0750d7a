//! The processor in a snapshot.

use super::poll::{Poll, Quirk};
use super::{Cpu, Cycle};
use crate::snapshot::chunks::board as chunk;
use crate::snapshot::{Mirror, mirror};

mirror! { Quirk as chunk::Quirk: Skipped | Branch | StillMasked | StillUnmasked }

impl Cpu {
    pub fn stored(&self, now: Cycle) -> chunk::Cpu {
        chunk::Cpu {
            a: self.a,
            x: self.x,
            y: self.y,
            s: self.s,
            pc: self.pc,
            status: self.status(),
            poll: (self.poll.ended == now).then(|| chunk::Poll {
                quirk: self.poll.quirk.stored(),
                stalled: self.poll.stalled,
            }),
        }
    }

    pub fn restored(stored: chunk::Cpu, now: Cycle) -> Self {
        let mut cpu = Self {
            a: stored.a,
            x: stored.x,
            y: stored.y,
            s: stored.s,
            pc: stored.pc,
            poll: stored.poll.map_or(Poll::NONE, |poll| Poll {
                ended: now,
                stalled: poll.stalled,
                quirk: Mirror::restored(poll.quirk),
            }),
            ..Self::new()
        };
        cpu.set_status(stored.status);
        cpu
    }
}
