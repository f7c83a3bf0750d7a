//! The VIC-20: its memory with the expansions, the VIC, and two VIAs.

mod ports;
#[cfg(test)]
mod tests;
mod video;

use super::pages::Source;
use super::wiring::{Output, Wiring};
use super::{Cartridge, Common, Standard};
use crate::chips::via::Via;
use crate::chips::vic_i::VicI;
use crate::model::Model;
use crate::serial::Lines;
use crate::snapshot::{Mirror, Snapshot};

/// Test benches write their verdict here.
const DEBUG_CARTRIDGE: u16 = 0x910f;

const VIC_PAGE: u16 = 0x90;
/// Throughout $9000-$93FF each of these address lines selects a VIA.
const SELECTS_VIA1: u16 = 0x10;
const SELECTS_VIA2: u16 = 0x20;

#[derive(Clone)]
pub(super) struct Chips {
    model: Model,
    pub(super) vic: VicI,
    /// Its line is NMI.
    via1: Via,
    /// Its line is IRQ.
    via2: Via,
    /// A bit for each 4 KB that a cartridge fills.
    cartridge_blocks: u16,
}

enum Device {
    Registers,
    Colours,
    /// Nothing, on the VIC's side of the buffers.
    Open,
}

impl Device {
    #[inline]
    fn at(address: u16) -> Self {
        match address {
            0x9000..0x9400 => Self::Registers,
            0x9400..0x9800 => Self::Colours,
            _ => Self::Open,
        }
    }
}

impl Chips {
    pub fn new(model: Model, standard: Standard) -> Self {
        Self {
            model,
            vic: video::vic_for(standard),
            via1: Via::default(),
            via2: Via::default(),
            cartridge_blocks: 0,
        }
    }

    /// Lets `access` at the VIAs, and follows what that does to their lines.
    #[inline]
    fn with_vias<T>(
        &mut self,
        common: &mut Common,
        access: impl FnOnce(&mut Self, &Common) -> T,
    ) -> T {
        self.poll(common);
        let result = access(self, common);
        self.join_lines(common);
        result
    }

    #[inline]
    fn join_lines(&self, common: &mut Common) {
        (common.lines).drive_nmi(self.via1.interrupt_since(), self.via1.next_event());
        let due = self.via2.next_event().min(common.datasette.next_edge());
        common.drive_irq([self.via2.interrupt_since()], due);
    }

    /// Where several chips answer at once, low wins.
    #[inline]
    fn with_vic_answer(&self, common: &Common, address: u16, vias: [Option<u8>; 2]) -> u8 {
        let vic = (address >> 8 == VIC_PAGE).then(|| self.vic.peek(address as u8, common.now));
        let answers = vias.into_iter().chain([vic]).flatten();
        (answers.reduce(|all, answer| all & answer))
            .unwrap_or_else(|| self.video_bus(common, address))
    }
}

impl Wiring for Chips {
    #[inline]
    fn source(&self, address: u16) -> Source {
        match address {
            _ if self.cartridge_blocks >> (address >> 12) & 1 != 0 => Source::Cartridge,
            0x0000..0x0400 | 0x1000..0x2000 => Source::Ram,
            0x0400..0x1000 if self.model == Model::Vic20Plus3k => Source::Ram,
            0x2000..0x8000 if address < self.model.memory_end() => Source::Ram,
            0x2000..0x8000 | 0xa000..0xc000 => Source::Open,
            0x0400..0x1000 | 0x9000..0xa000 => Source::Io,
            0x8000..0x9000 => Source::Characters,
            0xc000.. => Source::Rom,
        }
    }

    #[inline]
    fn peek_io(&self, common: &Common, address: u16) -> u8 {
        let (register, cycle) = (address as u8, common.last_cycle());
        match Device::at(address) {
            Device::Registers => {
                let via1 = || self.via1.peek(register, cycle, self.via1_pins(common));
                let via2 = || self.via2.peek(register, cycle, self.via2_pins(common));
                let vias = [
                    (address & SELECTS_VIA1 != 0).then(via1),
                    (address & SELECTS_VIA2 != 0).then(via2),
                ];
                self.with_vic_answer(common, address, vias)
            }
            Device::Colours => common.memory.colour(address.into()),
            Device::Open => self.video_bus(common, address),
        }
    }

    fn read_io(&mut self, common: &mut Common, address: u16) -> u8 {
        let (register, cycle) = (address as u8, common.last_cycle());
        match Device::at(address) {
            Device::Registers if address & (SELECTS_VIA1 | SELECTS_VIA2) != 0 => {
                if address & SELECTS_VIA1 != 0 {
                    common.bus.sense_lines(common.now);
                }
                let vias = self.with_vias(common, |chips, common| {
                    let via1 = (address & SELECTS_VIA1 != 0).then(|| chips.via1_pins(common));
                    let via2 = (address & SELECTS_VIA2 != 0).then(|| chips.via2_pins(common));
                    [
                        via1.map(|pins| chips.via1.read(register, cycle, pins)),
                        via2.map(|pins| chips.via2.read(register, cycle, pins)),
                    ]
                });
                self.with_vic_answer(common, address, vias)
            }
            Device::Colours => {
                self.video_bus(common, address) & 0xf0 | common.memory.colour(address.into())
            }
            Device::Registers | Device::Open => self.peek_io(common, address),
        }
    }

    fn write_io(&mut self, common: &mut Common, address: u16, value: u8) {
        let (register, cycle) = (address as u8, common.last_cycle());
        match Device::at(address) {
            Device::Registers => {
                if address >> 8 == VIC_PAGE {
                    self.vic.write(register, value, common.now, &common.memory);
                }
                if address & SELECTS_VIA1 != 0 {
                    self.with_vias(common, |chips, _| chips.via1.write(register, value, cycle));
                }
                if address & SELECTS_VIA2 != 0 {
                    self.with_vias(common, |chips, _| chips.via2.write(register, value, cycle));
                }
                common
                    .bus
                    .drive_lines(self.serial_outputs(common), common.now);
                if common.datasette.is_playing() {
                    self.follow_datasette(common);
                }
                if address == DEBUG_CARTRIDGE {
                    self.write_debug_cart(common, value);
                }
            }
            Device::Colours => self.store_colour(common, address.into(), value),
            Device::Open => {}
        }
    }

    #[inline(never)]
    fn wake_due(&mut self, common: &mut Common) {
        let cycle = common.last_cycle();
        if common.lines.nmi_due() <= cycle {
            self.via1.catch_up(cycle);
        }
        self.pass_tape_edges(common);
        self.via2.catch_up(cycle);
        self.join_lines(common);
    }

    fn wake_all(&mut self, common: &mut Common) {
        (common.lines).presume_nmi(self.via1.interrupt_since().is_some());
        self.via1.catch_up(common.last_cycle());
        self.wake_due(common);
        self.wake_video(common);
    }

    /// VIA 2's timer 1 makes them.
    #[inline]
    fn jiffy_period(&self) -> Option<u64> {
        self.via2.jiffy_period()
    }

    fn reset(&mut self, common: &mut Common) {
        self.with_vias(common, |chips, common| {
            chips.via1.reset(common.last_cycle());
            chips.via2.reset(common.last_cycle());
        });
    }

    /// It holds VIA 1's CA1 low.
    fn restore_changed(&mut self, common: &mut Common) {
        self.with_vias(common, |chips, common| {
            let pins = chips.via1_pins(common).a;
            (chips.via1).set_ca1(!common.restore_held, pins, common.last_cycle());
        });
    }

    fn follow_cartridge(&mut self, common: &mut Common) {
        self.cartridge_blocks = common
            .memory
            .cartridge
            .as_deref()
            .map_or(0, Cartridge::vic20_blocks);
    }

    /// VIA 1's CA2 is low for the motor to run.
    fn follow_datasette(&mut self, common: &mut Common) {
        self.poll(common);
        common.datasette.power(!self.via1.ca2(), common.now);
        self.join_lines(common);
    }

    fn serial_lines(&self, common: &Common) -> Lines {
        self.serial_outputs(common)
    }

    fn put_serial_lines(&mut self, common: &mut Common, lines: Lines) {
        self.with_vias(common, |chips, common| {
            chips.put_serial_outputs(common, lines)
        });
    }

    fn store(&self, _: &Common, snapshot: &mut Snapshot) {
        snapshot.vic_i = Some(self.vic.stored());
        snapshot.via1 = Some(self.via1.stored());
        snapshot.via2 = Some(self.via2.stored());
    }

    fn restore(&mut self, _: &mut Common, snapshot: &mut Snapshot) {
        if let Some(vic) = snapshot.vic_i.take() {
            self.vic.restore(vic);
        }
        [self.via1, self.via2] = [&mut snapshot.via1, &mut snapshot.via2]
            .map(|via| via.take().map(Via::restored).unwrap_or_default());
    }
}
