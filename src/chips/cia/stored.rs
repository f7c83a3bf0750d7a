//! The chip in a snapshot.

use super::Cia;
use super::time_of_day::TimeOfDay;
use crate::snapshot::Mirror;
use crate::snapshot::chunks::cia as chunk;

impl Cia {
    pub fn stored(&self) -> chunk::Cia {
        chunk::Cia {
            clock: self.clock.stored(),
            port_a: self.port_a.stored(),
            port_b: self.port_b.stored(),
            timer_a: self.timer_a.stored(),
            timer_b: self.timer_b.stored(),
            time_of_day: self.time_of_day.stored(),
            serial: self.serial.stored(),
            interrupts: self.interrupts.stored(),
        }
    }

    pub fn restore(&mut self, stored: chunk::Cia) {
        *self = Self {
            clock: Mirror::restored(stored.clock),
            port_a: Mirror::restored(stored.port_a),
            port_b: Mirror::restored(stored.port_b),
            timer_a: Mirror::restored(stored.timer_a),
            timer_b: Mirror::restored(stored.timer_b),
            time_of_day: TimeOfDay::restored(stored.time_of_day, self.time_of_day.mains_period()),
            serial: Mirror::restored(stored.serial),
            interrupts: Mirror::restored(stored.interrupts),
        };
    }
}
