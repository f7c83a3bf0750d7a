//! The 6522 Versatile Interface Adapter.
//!
//! | Register | Use |
//! |---|---|
//! | 0-1, 2-3 | Ports B and A, and their directions |
//! | 4-5, 6-7 | Timer 1's counter, and its latch |
//! | 8-9 | Timer 2 |
//! | 10 | The shift register |
//! | 11, 12 | Auxiliary control (timers, shifting, latching), and that of the CA and CB lines |
//! | 13, 14 | Interrupt flags, and which are enabled |
//! | 15 | Port A with no handshake |
//!
//! Within a cycle the chip moves first and the processor's access comes second. The chip sleeps
//! between accesses: see [`Via::catch_up`].

mod clock;
mod handshake;
mod shifter;
mod side;
mod stored;
#[cfg(test)]
mod tests;
mod timer;

use super::Pins;
use super::port::Port;
use crate::cpu::Cycle;
use shifter::{Pace, Shifter};
use side::Side;
use timer::{Timer1, Timer2};

/// The registers' numbers. They repeat every 16 bytes.
pub mod register {
    pub const PORT_B: u8 = 0;
    pub const PORT_A: u8 = 1;
    pub const DIRECTION_B: u8 = 2;
    pub const DIRECTION_A: u8 = 3;
    pub const TIMER_1_LOW: u8 = 4;
    pub const TIMER_1_HIGH: u8 = 5;
    pub const LATCH_1_LOW: u8 = 6;
    pub const LATCH_1_HIGH: u8 = 7;
    pub const TIMER_2_LOW: u8 = 8;
    pub const TIMER_2_HIGH: u8 = 9;
    pub const SHIFT: u8 = 10;
    pub const AUXILIARY_CONTROL: u8 = 11;
    pub const PERIPHERAL_CONTROL: u8 = 12;
    pub const FLAGS: u8 = 13;
    pub const ENABLE: u8 = 14;
    pub const PORT_A_QUIETLY: u8 = 15;
    pub const MASK: u8 = 0x0f;
}

/// The bits of both interrupt registers.
mod flag {
    pub const CA2: u8 = 0x01;
    pub const CA1: u8 = 0x02;
    pub const SHIFT: u8 = 0x04;
    pub const CB2: u8 = 0x08;
    pub const CB1: u8 = 0x10;
    pub const TIMER_2: u8 = 0x20;
    pub const TIMER_1: u8 = 0x40;
    /// Among the flags: IRQ is low. Written to the other register: enable, not disable.
    pub const ANY: u8 = 0x80;
}

// The auxiliary control register.
const LATCHES_A: u8 = 0x01;
const LATCHES_B: u8 = 0x02;
const COUNTS_PULSES: u8 = 0x20;
const RUNS_FREELY: u8 = 0x40;
const DRIVES_PB7: u8 = 0x80;

const PB7: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Via {
    /// The last cycle that the chip has been through.
    clock: Cycle,
    a: Side,
    b: Side,
    timer_1: Timer1,
    timer_2: Timer2,
    shifter: Shifter,
    auxiliary: u8,
    flags: u8,
    enabled: u8,
    low_since: Option<Cycle>,
    /// While someone listens: CB2's last level, and its changes.
    cb2_changes: Option<(bool, Vec<(Cycle, bool)>)>,
}

impl Default for Via {
    fn default() -> Self {
        Self {
            clock: 0,
            a: Side::AT_POWER_ON,
            b: Side::AT_POWER_ON,
            timer_1: Timer1::AT_POWER_ON,
            timer_2: Timer2::AT_POWER_ON,
            shifter: Shifter::AT_POWER_ON,
            auxiliary: 0,
            flags: 0,
            enabled: 0,
            low_since: None,
            cb2_changes: None,
        }
    }
}

impl Via {
    /// Clears all registers but the timers and the shift register.
    pub fn reset(&mut self, cycle: Cycle) {
        self.catch_up(cycle);
        for side in [&mut self.a, &mut self.b] {
            side.port = Port::default();
            side.set_control(0);
        }
        (self.timer_1.armed, self.timer_2.armed) = (false, false);
        (self.shifter.edges_left, self.auxiliary) = (0, 0);
        (self.flags, self.enabled, self.low_since) = (0, 0, None);
        self.note_cb2();
    }

    /// Since when IRQ has been low.
    #[inline]
    pub fn interrupt_since(&self) -> Option<Cycle> {
        self.low_since
    }

    /// The levels that the chip gives port A's lines.
    #[inline]
    pub fn port_a(&self) -> u8 {
        self.a.port.levels()
    }

    /// The levels that it gives port B's, where timer 1 may drive the top one.
    #[inline]
    pub fn port_b(&self, cycle: Cycle) -> u8 {
        match self.auxiliary & DRIVES_PB7 {
            0 => self.b.port.levels(),
            _ => self.at(cycle).with_pb7(self.b.port.levels()),
        }
    }

    /// What a read in `cycle` would give, with no side effects.
    #[inline]
    pub fn peek(&self, register: u8, cycle: Cycle, pins: Pins) -> u8 {
        match register & register::MASK {
            register::PORT_A | register::PORT_A_QUIETLY => self.value(register, pins),
            _ => self.at(cycle).value(register, pins),
        }
    }

    /// A read of port B that has no side effect and needs no catching up, if this is one.
    #[inline]
    pub fn plain_port_b(&self, register: u8, pins: u8) -> Option<u8> {
        let is_plain = register & register::MASK == register::PORT_B
            && self.auxiliary == self.auxiliary & (LATCHES_A | RUNS_FREELY)
            && self.flags & (flag::CB1 | flag::CB2) == 0;
        is_plain.then(|| self.b.port.buffered(pins))
    }

    /// Whether CA1's last edge has been acknowledged.
    pub fn is_ca1_acknowledged(&self) -> bool {
        self.flags & flag::CA1 == 0
    }

    pub fn read(&mut self, register: u8, cycle: Cycle, pins: Pins) -> u8 {
        self.catch_up(cycle);
        let value = self.value(register, pins);
        match register & register::MASK {
            register::PORT_B => self.clear(self.b.acknowledged(flag::CB1, flag::CB2)),
            register::PORT_A => self.use_port_a(),
            register::TIMER_1_LOW => self.clear(flag::TIMER_1),
            register::TIMER_2_LOW => self.clear(flag::TIMER_2),
            register::SHIFT => self.use_shifter(),
            _ => {}
        }
        value
    }

    pub fn write(&mut self, register: u8, value: u8, cycle: Cycle) {
        self.catch_up(cycle);
        let [latch_low, latch_high] = self.timer_1.latch.to_le_bytes();
        match register & register::MASK {
            register::PORT_B => {
                (self.b.port.data, self.b.strobed) = (value, Some(cycle));
                self.clear(self.b.acknowledged(flag::CB1, flag::CB2));
            }
            register::PORT_A => {
                self.a.port.data = value;
                self.use_port_a();
            }
            register::DIRECTION_B => self.b.port.direction = value,
            register::DIRECTION_A => self.a.port.direction = value,
            register::TIMER_1_LOW | register::LATCH_1_LOW => {
                self.timer_1.latch = u16::from_le_bytes([value, latch_high]);
            }
            register @ (register::TIMER_1_HIGH | register::LATCH_1_HIGH) => {
                self.timer_1.latch = u16::from_le_bytes([latch_low, value]);
                self.clear(flag::TIMER_1);
                if register == register::TIMER_1_HIGH {
                    self.timer_1.start();
                }
            }
            register::TIMER_2_LOW => self.timer_2.latch = value,
            register::TIMER_2_HIGH => {
                self.timer_2.start(value);
                self.clear(flag::TIMER_2);
            }
            register::SHIFT => {
                self.shifter.data = value;
                self.use_shifter();
            }
            register::AUXILIARY_CONTROL => self.set_auxiliary(value),
            register::PERIPHERAL_CONTROL => {
                self.a.set_control(value & 0x0f);
                self.b.set_control(value >> 4);
            }
            register::FLAGS => self.clear(value),
            register::ENABLE => {
                self.enabled = match value & flag::ANY {
                    0 => self.enabled & !value,
                    _ => self.enabled | value & !flag::ANY,
                };
                self.drive_line();
            }
            _ => self.a.port.data = value,
        }
        self.note_cb2();
    }

    /// A copy that has caught up.
    fn at(&self, cycle: Cycle) -> Self {
        let mut copy = Self {
            a: self.a.clone(),
            b: self.b.clone(),
            timer_1: self.timer_1.clone(),
            timer_2: self.timer_2.clone(),
            shifter: self.shifter.clone(),
            cb2_changes: None,
            ..*self
        };
        copy.catch_up(cycle);
        copy
    }

    #[inline]
    fn value(&self, register: u8, pins: Pins) -> u8 {
        // A latch holds from the edge until the flag is cleared.
        let input = |side: &Side, latches: u8, flag: u8, pins: u8| {
            let is_held = self.auxiliary & latches != 0 && self.flags & flag != 0;
            if is_held { side.latch } else { pins }
        };
        match register & register::MASK {
            register::PORT_B => {
                let input = input(&self.b, LATCHES_B, flag::CB1, pins.b);
                self.with_pb7(self.b.port.buffered(input))
            }
            register::DIRECTION_B => self.b.port.direction,
            register::DIRECTION_A => self.a.port.direction,
            register::TIMER_1_LOW => self.timer_1.counter as u8,
            register::TIMER_1_HIGH => (self.timer_1.counter >> 8) as u8,
            register::LATCH_1_LOW => self.timer_1.latch as u8,
            register::LATCH_1_HIGH => (self.timer_1.latch >> 8) as u8,
            register::TIMER_2_LOW => self.timer_2.counter as u8,
            register::TIMER_2_HIGH => (self.timer_2.counter >> 8) as u8,
            register::SHIFT => self.shifter.data,
            register::AUXILIARY_CONTROL => self.auxiliary,
            register::PERIPHERAL_CONTROL => self.b.control << 4 | self.a.control,
            register::FLAGS => self.flags | self.low_since.map_or(0, |_| flag::ANY),
            register::ENABLE => self.enabled | flag::ANY,
            _ => input(&self.a, LATCHES_A, flag::CA1, pins.a),
        }
    }

    fn with_pb7(&self, levels: u8) -> u8 {
        match self.auxiliary & DRIVES_PB7 {
            0 => levels,
            _ if self.timer_1.pb7 => levels | PB7,
            _ => levels & !PB7,
        }
    }

    fn set_auxiliary(&mut self, value: u8) {
        if value & !self.auxiliary & DRIVES_PB7 != 0 {
            self.timer_1.pb7 = true;
        }
        self.auxiliary = value;
        if self.shift_mode().pace() == Pace::Off {
            self.clear(flag::SHIFT);
        }
    }

    fn use_port_a(&mut self) {
        self.a.strobed = Some(self.clock);
        self.clear(self.a.acknowledged(flag::CA1, flag::CA2));
    }

    fn use_shifter(&mut self) {
        self.clear(flag::SHIFT);
        match self.shift_mode().pace() {
            Pace::Off => {}
            Pace::EveryCycle if self.shifter.edges_left == 0 => {
                self.shifter.start();
                self.shifter.coming = clock::JUST_SENT;
            }
            _ => self.shifter.start(),
        }
    }

    #[inline]
    fn raise(&mut self, flag: u8, cycle: Cycle) {
        self.flags |= flag;
        if self.enabled & flag != 0 {
            self.low_since = Some(self.low_since.map_or(cycle, |since| since.min(cycle)));
        }
    }

    #[inline]
    fn clear(&mut self, flags: u8) {
        self.flags &= !flags;
        self.drive_line();
    }

    #[inline]
    fn drive_line(&mut self) {
        let is_low = self.flags & self.enabled != 0;
        self.low_since = is_low.then(|| self.low_since.unwrap_or(self.clock));
    }
}
