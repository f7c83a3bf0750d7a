//! The chips at $D000, and what is wired to their ports.

use super::{Chips, video};
use crate::board::Common;
use crate::board::common::Touch;
use crate::board::wiring::Output;
use crate::chips::vic::{self, Vic};
use crate::chips::{Pins, cia};
use crate::serial::Lines;

/// Test benches write their verdict here.
const DEBUG_CARTRIDGE: u16 = 0xd7ff;

/// CIA 1's port B shares this line with the fire button of port 1 and the VIC's light pen input.
const LIGHT_PEN: u8 = 0x10;

/// CIA 2's port A: the top of the VIC's address, inverted.
const VIDEO_BANK: u8 = 0x03;
/// CIA 2's port A: these pull the serial bus's lines low, through inverters, ...
const SERIAL_OUTPUTS: [(Lines, u8); 3] = [
    (Lines::ATN, 0x08),
    (Lines::CLOCK, 0x10),
    (Lines::DATA, 0x20),
];
/// ... and these are two of them as they are.
const CLOCK_IN: u8 = 0x40;
const DATA_IN: u8 = 0x80;

enum Device {
    Vic,
    Sid,
    Colours,
    Cia1,
    Cia2,
    /// IO1 and IO2, and in Ultimax mode all that has no memory.
    Expansion,
}

impl Device {
    #[inline]
    fn at(address: u16) -> Self {
        match address >> 8 {
            0xd0..=0xd3 => Self::Vic,
            0xd4..=0xd7 => Self::Sid,
            0xd8..=0xdb => Self::Colours,
            0xdc => Self::Cia1,
            0xdd => Self::Cia2,
            _ => Self::Expansion,
        }
    }
}

impl Chips {
    /// What a chip would answer, whether it is banked in or not.
    pub(super) fn peek_device(&self, common: &Common, address: u16) -> u8 {
        let (register, cycle) = (address as u8, common.last_cycle());
        match Device::at(address) {
            Device::Vic => self.vic.peek(
                register,
                common.now,
                &video::view(&common.memory, self.video_bank),
            ),
            Device::Sid => self.sid.peek(register, cycle),
            Device::Colours => common.memory.colour(address.into()),
            Device::Cia1 if cia_register(address) == cia::register::PORT_B => {
                self.cia1_pins(common).b
            }
            Device::Cia1 => self.cia1.peek(register, cycle, self.cia1_pins(common)),
            Device::Cia2 => {
                let pins = self.cia2_pins(common, common.bus.peek_lines(common.now));
                self.cia2.peek(register, cycle, pins)
            }
            Device::Expansion => self.peek_expansion(common, address, 0),
        }
    }

    /// What a read of `address` is to a loop that waits.
    #[inline(always)]
    pub(in crate::board) fn touch_of(&self, address: u16) -> Touch {
        let is_port = cia_register(address) <= cia::register::PORT_B;
        match (Device::at(address), address as u8 % vic::register::COUNT) {
            (Device::Vic, _) if self.vic.may_listen() => Touch::More,
            (Device::Vic, vic::register::CONTROL_1) => Touch::RasterHigh,
            (Device::Vic, vic::register::RASTER) => Touch::RasterLow,
            (Device::Cia1, _) if is_port && !self.cia1.has_timer_output() => Touch::Steady,
            _ => Touch::More,
        }
    }

    pub(super) fn read_device(&mut self, common: &mut Common, address: u16) -> u8 {
        let (register, cycle) = (address as u8, common.last_cycle());
        match Device::at(address) {
            Device::Vic => (self.vic.read_asleep(register, common.now)).unwrap_or_else(|| {
                self.with_vic_aside(common, |vic, now, memory| vic.read(register, now, memory))
            }),
            Device::Sid => self.sid.read(register, cycle),
            Device::Colours => self.open_bus(common) & 0xf0 | common.memory.colour(address.into()),
            // Reading a port changes nothing in the chip.
            Device::Cia1 if cia_register(address) == cia::register::PORT_A => {
                self.cia1_pins(common).a
            }
            Device::Cia1 if cia_register(address) == cia::register::PORT_B => {
                self.cia1_pins(common).b
            }
            Device::Cia1 => {
                let pins = self.cia1_pins(common);
                self.with_cia1(common, |cia| cia.read(register, cycle, pins))
            }
            Device::Cia2 if cia_register(address) == cia::register::PORT_A => {
                let lines = common.bus.sense_lines(common.now);
                self.cia2_pins(common, lines).a
            }
            Device::Cia2 => {
                let pins = self.cia2_pins(common, Lines::NONE);
                self.with_cia2(common, |cia| cia.read(register, cycle, pins))
            }
            Device::Expansion => self.read_expansion(common, address),
        }
    }

    pub(super) fn write_device(&mut self, common: &mut Common, address: u16, value: u8) {
        let (register, cycle) = (address as u8, common.last_cycle());
        match Device::at(address) {
            Device::Vic => self.write_vic(common, register, value),
            Device::Sid => {
                self.sid.write(register, value, cycle);
                if address == DEBUG_CARTRIDGE {
                    self.write_debug_cart(common, value);
                }
            }
            Device::Colours => self.store_colour(common, address.into(), value),
            Device::Cia1 => {
                self.with_cia1(common, |cia| cia.write(register, value, cycle));
                self.drive_light_pen(common);
            }
            Device::Cia2 => {
                self.with_cia2(common, |cia| cia.write(register, value, cycle));
                self.drive_video_bank(common);
                common.bus.drive_lines(self.serial_outputs(), common.now);
            }
            Device::Expansion => self.write_expansion(common, address, value),
        }
    }

    pub(super) fn drive_light_pen(&mut self, common: &mut Common) {
        let held = self.cia1_pins(common).b & LIGHT_PEN == 0;
        if held != self.vic.is_light_pen_held() {
            self.with_vic(common, |vic, now, memory| {
                vic.set_light_pen(held, now, memory)
            });
        }
    }

    pub(super) fn driven_video_bank(&self) -> u8 {
        !self.cia2.port_a() & VIDEO_BANK
    }

    pub(super) fn drive_video_bank(&mut self, common: &mut Common) {
        let bank = self.driven_video_bank();
        if bank != self.video_bank {
            self.wake_video(common);
            self.video_bank = bank;
            self.list_video_pages(common);
        }
    }

    pub(super) fn write_vic(&mut self, common: &mut Common, register: u8, value: u8) {
        let write =
            |vic: &mut Vic, now, memory: &vic::Memory| vic.write(register, value, now, memory);
        let effects = match vic::concerns_interrupts(register) {
            true => self.with_vic(common, write),
            false => self.with_vic_aside(common, write),
        };
        if effects.moves_fetches {
            self.list_video_pages(common);
        }
        if effects.moves_stalls {
            self.stalls_moved(common);
        }
    }

    pub(super) fn open_bus(&mut self, common: &mut Common) -> u8 {
        self.with_vic_aside(common, |vic, now, memory| vic.open_bus(now, memory))
    }

    #[inline(always)]
    fn cia1_pins(&self, common: &Common) -> Pins {
        let keyboard = &common.keyboard;
        let (a, b) = keyboard.spread(
            !self.cia1.port_a() | keyboard.joystick_on_a,
            !self.cia1.port_b(common.last_cycle()) | keyboard.joystick_on_b,
        );
        Pins { a: !a, b: !b }
    }

    #[inline]
    pub(super) fn serial_outputs(&self) -> Lines {
        let pulled = SERIAL_OUTPUTS.map(|(line, bit)| line.when(self.cia2.port_a() & bit != 0));
        pulled[0] | pulled[1] | pulled[2]
    }

    pub(super) fn put_serial_outputs(&mut self, common: &mut Common, lines: Lines) {
        let put = |port: u8, (line, bit): (Lines, u8)| port & !bit | lines.bit(line, bit);
        let (port, cycle) = (
            SERIAL_OUTPUTS.into_iter().fold(self.cia2.port_a(), put),
            common.last_cycle(),
        );
        self.with_cia2(common, |cia| cia.write(cia::register::PORT_A, port, cycle));
    }

    /// While these `lines` of the serial bus are low.
    #[inline]
    fn cia2_pins(&self, common: &Common, lines: Lines) -> Pins {
        Pins {
            a: self.cia2.port_a()
                & !(lines.bit(Lines::CLOCK, CLOCK_IN) | lines.bit(Lines::DATA, DATA_IN)),
            b: self.cia2.port_b(common.last_cycle()),
        }
    }
}

fn cia_register(address: u16) -> u8 {
    address as u8 & 0x0f
}
