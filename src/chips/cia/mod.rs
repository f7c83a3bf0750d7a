//! The 6526 Complex Interface Adapter, in the early revision of the first C64s.
//!
//! | Register | Use |
//! |---|---|
//! | 0-1, 2-3 | Ports A and B, and their directions |
//! | 4-5, 6-7 | Timers A and B: reads give the counter, writes set the latch |
//! | 8-11 | Time of day: tenths, seconds, minutes, hours |
//! | 12 | Serial data |
//! | 13 | Interrupt flags when read, their mask when written |
//! | 14, 15 | Control of timers A and B |
//!
//! Within a cycle the chip moves first and the processor's access comes second. The chip sleeps
//! between accesses: see [`Cia::catch_up`]. Nothing is wired to its CNT and SP pins.

mod clock;
mod interrupts;
pub mod register;
mod serial;
mod stored;
#[cfg(test)]
mod tests;
mod time_of_day;
mod timer;

use super::Pins;
use super::port::Port;
use crate::cpu::Cycle;
use interrupts::{Interrupts, source};
use serial::Serial;
use time_of_day::TimeOfDay;
use timer::Timer;

const REGISTER_MASK: u8 = 0x0F;

/// In control register A: the serial port sends.
const SERIAL_OUTPUT: u8 = 0x40;
/// In control register A: the mains is 50 Hz, not 60.
const MAINS_50_HZ: u8 = 0x80;
/// In control register B: writes to the time of day set the alarm.
const SET_ALARM: u8 = 0x80;

const PB6: u8 = 0x40;
const PB7: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cia {
    /// The last cycle that the chip has been through.
    clock: Cycle,
    port_a: Port,
    port_b: Port,
    timer_a: Timer,
    timer_b: Timer,
    time_of_day: TimeOfDay,
    serial: Serial,
    interrupts: Interrupts,
}

impl Cia {
    /// A chip at power-on, whose TOD pin gets a pulse from the mains every so many cycles.
    pub fn new(tod_period_cycles: u32) -> Self {
        Self {
            clock: 0,
            port_a: Port::default(),
            port_b: Port::default(),
            timer_a: Timer::new(),
            timer_b: Timer::new(),
            time_of_day: TimeOfDay::new(tod_period_cycles),
            serial: Serial::default(),
            interrupts: Interrupts::default(),
        }
    }

    pub fn reset(&mut self, now: Cycle) {
        *self = Self::new(self.time_of_day.mains_period());
        self.clock = now;
    }

    /// Reads a register in cycle `now`. `pins` matters only to the two ports.
    pub fn read(&mut self, register: u8, now: Cycle, pins: Pins) -> u8 {
        self.catch_up(now);
        match register & REGISTER_MASK {
            register::PORT_A => pins.a,
            register::PORT_B => pins.b,
            register::DIRECTION_A => self.port_a.direction,
            register::DIRECTION_B => self.port_b.direction,
            register::TIMER_A_LOW => self.timer_a.counter()[0],
            register::TIMER_A_HIGH => self.timer_a.counter()[1],
            register::TIMER_B_LOW => self.timer_b.counter()[0],
            register::TIMER_B_HIGH => self.timer_b.counter()[1],
            register::SERIAL_DATA => self.serial.data(),
            register::INTERRUPTS => self.interrupts.acknowledge(self.clock),
            register::CONTROL_A => self.timer_a.control(),
            register::CONTROL_B => self.timer_b.control(),
            field => self.time_of_day.read(field),
        }
    }

    /// What [`read`](Self::read) would give, with none of its effects.
    pub fn peek(&self, register: u8, now: Cycle, pins: Pins) -> u8 {
        self.clone().read(register, now, pins)
    }

    pub fn write(&mut self, register: u8, value: u8, now: Cycle) {
        self.catch_up(now);
        match register & REGISTER_MASK {
            register::PORT_A => self.port_a.data = value,
            register::PORT_B => self.port_b.data = value,
            register::DIRECTION_A => self.port_a.direction = value,
            register::DIRECTION_B => self.port_b.direction = value,
            register::TIMER_A_LOW => self.timer_a.write_latch_low(value),
            register::TIMER_A_HIGH => self.timer_a.write_latch_high(value),
            register::TIMER_B_LOW => self.timer_b.write_latch_low(value),
            register::TIMER_B_HIGH => self.timer_b.write_latch_high(value),
            register::SERIAL_DATA => self.serial.write(value),
            register::INTERRUPTS => self.interrupts.write_mask(value, self.clock),
            register::CONTROL_A => {
                self.serial.set_sending(value & SERIAL_OUTPUT != 0);
                self.timer_a.write_control(value, timer::Input::of_a(value));
            }
            register::CONTROL_B => self.timer_b.write_control(value, timer::Input::of_b(value)),
            field => {
                let alarm = self.timer_b.control() & SET_ALARM != 0;
                if self.time_of_day.write(field, value, alarm, self.clock) {
                    self.interrupts.flag(source::ALARM);
                }
            }
        }
    }

    /// The FLAG pin falls in cycle `now`. Returns whether its last fall had been acknowledged.
    pub fn pulse_flag(&mut self, now: Cycle) -> bool {
        self.catch_up(now);
        let was_acknowledged = !self.interrupts.is_flagged(source::FLAG);
        self.interrupts.flag(source::FLAG);
        self.interrupts.end_cycle();
        was_acknowledged
    }

    /// The cycle since which the interrupt line has been low, as of the last catching up. Only a
    /// read of the flags or a reset releases it.
    #[inline]
    pub fn interrupt_since(&self) -> Option<Cycle> {
        self.interrupts.low_since()
    }

    /// The time between interrupts, when timer A runs freely and nothing else may interrupt.
    #[inline]
    pub fn jiffy_period(&self) -> Option<u32> {
        self.timer_a
            .free_running_period()
            .filter(|_| self.interrupts.mask() == source::TIMER_A)
    }

    /// The levels that the chip gives port A's lines.
    pub fn port_a(&self) -> u8 {
        self.port_a.levels()
    }

    /// Whether port B can change by itself.
    #[inline]
    pub fn has_timer_output(&self) -> bool {
        self.timer_a.output().is_some() || self.timer_b.output().is_some()
    }

    /// The levels that the chip gives port B's lines. The timers can take over the top two.
    pub fn port_b(&self, now: Cycle) -> u8 {
        let levels = self.port_b.levels();
        if !self.has_timer_output() {
            return levels;
        }
        let mut awake = self.clone();
        awake.catch_up(now);
        [(PB6, awake.timer_a), (PB7, awake.timer_b)]
            .into_iter()
            .fold(levels, |levels, (line, timer)| match timer.output() {
                Some(true) => levels | line,
                Some(false) => levels & !line,
                None => levels,
            })
    }
}
