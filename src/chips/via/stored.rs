//! The chip in a snapshot.

use super::{Shifter, Side, Timer1, Timer2, Via};
use crate::snapshot::chunks::via as chunk;
use crate::snapshot::{Mirror, mirror};

mirror! { Side as chunk::Side { port, latch, control, c1, c2, strobed } }
mirror! { Timer1 as chunk::Timer1 { counter, latch, loading, armed, pb7 } }
mirror! { Timer2 as chunk::Timer2 { counter, latch, loading, armed, counts_cycles } }
mirror! { Shifter as chunk::Shifter { data, edges_left, output, coming } }

impl Mirror<chunk::Via> for Via {
    fn stored(&self) -> chunk::Via {
        chunk::Via {
            clock: self.clock.stored(),
            a: self.a.stored(),
            b: self.b.stored(),
            timer_1: self.timer_1.stored(),
            timer_2: self.timer_2.stored(),
            shifter: self.shifter.stored(),
            auxiliary: self.auxiliary,
            flags: self.flags.stored(),
            enabled: self.enabled.stored(),
            low_since: self.low_since.stored(),
        }
    }

    fn restored(stored: chunk::Via) -> Self {
        Self {
            clock: Mirror::restored(stored.clock),
            a: Mirror::restored(stored.a),
            b: Mirror::restored(stored.b),
            timer_1: Mirror::restored(stored.timer_1),
            timer_2: Mirror::restored(stored.timer_2),
            shifter: Mirror::restored(stored.shifter),
            auxiliary: stored.auxiliary,
            flags: Mirror::restored(stored.flags),
            enabled: Mirror::restored(stored.enabled),
            low_since: Mirror::restored(stored.low_since),
            cb2_changes: None,
        }
    }
}
