//! The PET: 32 KB and the screen's memory, the CRTC, two PIAs and a VIA.

mod picture;
mod ports;
mod sound;
#[cfg(test)]
mod tests;
mod video;

use super::pages::{Source, open_bus};
use super::wiring::{Output, Wiring};
use super::{Common, Cycle};
use crate::chips::pia::Pia;
use crate::chips::via::Via;
use crate::model::Model;
use crate::serial::Lines;
use crate::snapshot::chunks::board::LastRows;
use crate::snapshot::{Mirror, Snapshot};
use picture::{SCREEN, Video};
use sound::Sound;

/// Test benches write their verdict here.
const DEBUG_CARTRIDGE: u16 = 0x8bff;

/// Throughout this page each of these address lines selects a chip.
const CHIPS_PAGE: u16 = 0xe8;
const SELECTS_PIA1: u16 = 0x10;
const SELECTS_PIA2: u16 = 0x20;
const SELECTS_VIA: u16 = 0x40;
const SELECTS_CRTC: u16 = 0x80;

#[derive(Clone)]
pub(super) struct Chips {
    /// How many bytes of screen memory there are.
    screen_size: u16,
    video: Video,
    /// While someone listens.
    sound: Option<Box<Sound>>,
    /// The keyboard, and the retrace.
    pia1: Pia,
    /// The IEEE-488 bus.
    pia2: Pia,
    via: Via,
    /// The next edge of the retrace that will set PIA 1's flag.
    retrace_due: Cycle,
}

impl Chips {
    pub fn new(model: Model) -> Self {
        let cells = u16::from(model.columns()) * u16::from(model.rows());
        let mut chips = Self {
            screen_size: cells.next_power_of_two(),
            video: Video::new(model),
            sound: None,
            pia1: Pia::default(),
            pia2: Pia::default(),
            via: Via::default(),
            retrace_due: Cycle::MAX,
        };
        chips.await_retrace(0);
        chips
    }

    /// The byte of screen memory that appears again at `address`.
    pub fn mirrored(&self, address: u16) -> u16 {
        SCREEN + address % self.screen_size
    }

    /// Lets `access` at the chips, and follows what that does to the retrace and to IRQ.
    #[inline]
    fn with_chips<T>(
        &mut self,
        common: &mut Common,
        access: impl FnOnce(&mut Self, &mut Common) -> T,
    ) -> T {
        self.poll(common);
        let cycle = common.last_cycle();
        self.pass_retrace(cycle);
        let result = access(self, common);
        self.await_retrace(cycle);
        self.join_lines(common);
        result
    }

    /// Tells PIA 1 of the edge that it waits for, if that has come by `cycle`.
    #[inline]
    fn pass_retrace(&mut self, cycle: Cycle) {
        if self.retrace_due <= cycle {
            pass_edge(&mut self.pia1, self.retrace_due);
            self.retrace_due = Cycle::MAX;
        }
    }

    #[inline]
    fn await_retrace(&mut self, cycle: Cycle) {
        let awaited = self.pia1.b.awaited_level();
        self.retrace_due =
            awaited.map_or(Cycle::MAX, |level| self.video.next_drive_edge(cycle, level));
    }

    /// All three chips share IRQ, and nothing pulls NMI.
    #[inline]
    fn join_lines(&self, common: &mut Common) {
        let retrace = match self.pia1.b.c1_interrupts() {
            true => self.retrace_due,
            false => Cycle::MAX,
        };
        let sources = [
            self.pia1.interrupt_since(),
            self.pia2.interrupt_since(),
            self.via.interrupt_since(),
        ];
        common.lines.drive_nmi(None, Cycle::MAX);
        common.drive_irq(sources, retrace.min(self.via.next_event()));
    }
}

#[inline]
fn selects(address: u16, lines: u16) -> bool {
    address >> 8 == CHIPS_PAGE && address & lines != 0
}

fn pass_edge(pia1: &mut Pia, cycle: Cycle) {
    if let Some(level) = pia1.b.awaited_level() {
        pia1.b.c1_changed(level, cycle);
    }
}

impl Wiring for Chips {
    #[inline]
    fn source(&self, address: u16) -> Source {
        match address {
            ..0x8800 if address < SCREEN + self.screen_size => Source::Ram,
            ..0x8800 => Source::Mirror,
            0x8b00..0x8c00 | 0xe800..0xe900 => Source::Io,
            0x8800..0xb000 | 0xe900..0xf000 => Source::Open,
            0xb000..0xe800 | 0xf000.. => Source::Rom,
        }
    }

    /// Where several chips answer at once, low wins.
    #[inline]
    fn peek_io(&self, common: &Common, address: u16) -> u8 {
        let (register, cycle) = (address as u8, common.last_cycle());
        let pia1 = || {
            let mut pia1 = self.pia1.clone();
            if self.retrace_due <= cycle {
                pass_edge(&mut pia1, self.retrace_due);
            }
            pia1.peek(register, self.pia1_pins(common))
        };
        let answers = [
            selects(address, SELECTS_PIA1).then(pia1),
            selects(address, SELECTS_PIA2).then(|| self.pia2.peek(register, self.pia2_pins())),
            selects(address, SELECTS_VIA)
                .then(|| self.via.peek(register, cycle, self.via_pins(cycle))),
            selects(address, SELECTS_CRTC).then(|| self.peek_crtc(common, address)),
        ];
        let answers = answers.into_iter().flatten();
        (answers.reduce(|all, answer| all & answer)).unwrap_or(open_bus(address))
    }

    fn read_io(&mut self, common: &mut Common, address: u16) -> u8 {
        let (register, cycle) = (address as u8, common.last_cycle());
        self.with_chips(common, |chips, common| {
            if selects(address, SELECTS_VIA) {
                chips.via.catch_up(cycle);
            }
            let value = chips.peek_io(common, address);
            if selects(address, SELECTS_PIA1) {
                chips.pia1.acknowledge_read(register);
            }
            if selects(address, SELECTS_PIA2) {
                chips.pia2.acknowledge_read(register);
            }
            if selects(address, SELECTS_VIA) {
                chips.via.read(register, cycle, chips.via_pins(cycle));
            }
            value
        })
    }

    fn write_io(&mut self, common: &mut Common, address: u16, value: u8) {
        let (register, cycle) = (address as u8, common.last_cycle());
        self.with_chips(common, |chips, common| {
            if selects(address, SELECTS_PIA1) {
                chips.pia1.write(register, value, cycle);
            }
            if selects(address, SELECTS_PIA2) {
                chips.pia2.write(register, value, cycle);
            }
            if selects(address, SELECTS_VIA) {
                chips.drive_bus(cycle, |via| via.write(register, value, cycle));
            }
            if selects(address, SELECTS_CRTC) {
                chips.write_crtc(common, address, value);
            }
            if selects(address, SELECTS_PIA1 | SELECTS_VIA) {
                chips.follow_ports(common);
            }
        });
        if address == DEBUG_CARTRIDGE {
            self.write_debug_cart(common, value);
        }
    }

    #[inline(never)]
    fn wake_due(&mut self, common: &mut Common) {
        let cycle = common.last_cycle();
        self.pass_retrace(cycle);
        if self.via.next_event() <= cycle {
            self.via.catch_up(cycle);
        }
        self.join_lines(common);
    }

    fn wake_all(&mut self, common: &mut Common) {
        self.via.catch_up(common.last_cycle());
        self.wake_due(common);
        self.wake_video(common);
    }

    /// The retrace makes them.
    #[inline]
    fn jiffy_period(&self) -> Option<u64> {
        let is_alone = self.pia1.b.c1_interrupts()
            && self.retrace_due != Cycle::MAX
            && self.via.next_event() == Cycle::MAX;
        is_alone.then(|| self.video.retrace_period(self.retrace_due))?
    }

    fn reset(&mut self, common: &mut Common) {
        self.with_chips(common, |chips, common| {
            chips.via.reset(common.last_cycle());
            (chips.pia1, chips.pia2) = Default::default();
            chips.follow_ports(common);
        });
    }

    fn serial_lines(&self, common: &Common) -> Lines {
        self.attention(common)
    }

    fn put_serial_lines(&mut self, common: &mut Common, lines: Lines) {
        if lines.has(Lines::ATN) != self.attention(common).has(Lines::ATN) {
            self.with_chips(common, |chips, common| chips.put_attention(common, lines));
        }
    }

    fn store(&self, common: &Common, snapshot: &mut Snapshot) {
        let held = (common.keyboard.held >> u64::BITS) as u16;
        snapshot.last_rows = Some(LastRows { held });
        snapshot.pia1 = Some(self.pia1.stored());
        snapshot.pia2 = Some(self.pia2.stored());
        snapshot.via = Some(self.via.stored());
        self.store_video_chip(common, snapshot);
    }

    fn restore(&mut self, common: &mut Common, snapshot: &mut Snapshot) {
        if let Some(LastRows { held }) = snapshot.last_rows.take() {
            common.keyboard.held |= u128::from(held) << u64::BITS;
        }
        self.pia1 = snapshot.pia1.take().map(Pia::restored).unwrap_or_default();
        self.pia2 = snapshot.pia2.take().map(Pia::restored).unwrap_or_default();
        self.via = snapshot.via.take().map(Via::restored).unwrap_or_default();
        self.restore_video_chip(common, snapshot);
        self.await_retrace(common.last_cycle());
    }
}
