//! The C64: the 6510's port and the PLA, the VIC-II, the SID and two CIAs.

mod expansion;
mod interrupts;
mod io;
mod pla;
mod port;
#[cfg(test)]
mod tests;
mod video;

pub(super) use pla::IO_START;
pub(super) use port::PORT_DATA;

use super::cartridge::{Cartridge, Mode};
use super::pages::Source;
use super::wiring::{Output, Wiring};
use super::{Common, Cycle, Standard};
use crate::chips::cia::Cia;
use crate::chips::sid::Sid;
use crate::chips::vic::{self, Vic};
use crate::serial::Lines;
use crate::snapshot::{Mirror, Snapshot};
use port::Port;

#[derive(Clone)]
pub(super) struct Chips {
    port: Port,
    /// What the cartridge asks of the PLA.
    mode: Mode,
    vic: Vic,
    pub sid: Sid,
    cia1: Cia,
    cia2: Cia,
    /// Which 16 KB the VIC sees, from 0 to 3.
    video_bank: u8,
    /// When a write last changed which cycles are stolen.
    stalls_moved_at: Cycle,
    /// The first cycle in which each may pull IRQ, if it is left alone.
    vic_due: Cycle,
    cia1_due: Cycle,
    vic_low_since: Option<Cycle>,
}

impl Chips {
    pub fn new(standard: Standard) -> Self {
        let mains_hz = match standard {
            Standard::Pal => 50,
            Standard::Ntsc => 60,
        };
        let cia = Cia::new(standard.clock_hz() / mains_hz);
        Self {
            port: Port::default(),
            mode: Mode::Off,
            vic: Vic::new(standard),
            sid: Sid::new(standard.clock_hz()),
            cia1: cia.clone(),
            cia2: cia,
            video_bank: 0,
            stalls_moved_at: 0,
            vic_due: 0,
            cia1_due: 0,
            vic_low_since: None,
        }
    }
}

impl Wiring for Chips {
    #[inline]
    fn source(&self, address: u16) -> Source {
        pla::select(address, self.port.levels(), self.mode)
    }

    fn peek_io(&self, common: &Common, address: u16) -> u8 {
        self.peek_device(common, address)
    }

    #[inline]
    fn read_io(&mut self, common: &mut Common, address: u16) -> u8 {
        self.read_device(common, address)
    }

    #[inline]
    fn write_io(&mut self, common: &mut Common, address: u16, value: u8) {
        self.write_device(common, address, value);
    }

    #[inline(never)]
    fn wake_due(&mut self, common: &mut Common) {
        let cycle = common.last_cycle();
        while self.vic_due <= cycle {
            let due = self.vic_due;
            (self.vic).catch_up(due + 1, &video::view(&common.memory, self.video_bank));
            self.follow_vic(due);
        }
        while common.datasette.next_edge() <= cycle {
            let was_heard = self.cia1.pulse_flag(common.datasette.next_edge());
            common.datasette.pass_edge(was_heard);
            self.cia1_due = 0;
        }
        if self.cia1_due <= cycle {
            self.cia1.catch_up(cycle);
            self.cia1_due = self.cia1.next_event();
        }
        if common.lines.nmi_due() <= cycle {
            self.cia2.catch_up(cycle);
            self.follow_cia2(common);
        }
        self.join_lines(common);
    }

    fn wake_all(&mut self, common: &mut Common) {
        let cycle = common.last_cycle();
        (common.lines).presume_nmi(self.cia2.interrupt_since().is_some());
        if common.datasette.is_moving() {
            self.poll(common);
        }
        self.cia1.wake(cycle);
        self.cia2.wake(cycle);
        self.cia1_due = self.cia1.next_event();
        self.follow_cia2(common);
        self.follow_vic(cycle);
        self.wake_due(common);
        self.wake_video(common);
    }

    /// CIA 1's timer A makes them.
    #[inline]
    fn jiffy_period(&self) -> Option<u64> {
        let period = self.cia1.jiffy_period()?;
        (self.vic_due == Cycle::MAX).then_some(period.into())
    }

    /// The VIC has no reset pin, but its interrupts are turned off, as one left pending would hang
    /// the start-up.
    fn reset(&mut self, common: &mut Common) {
        let cycle = common.last_cycle();
        self.write_vic(common, vic::register::INTERRUPT_ENABLE, 0);
        self.with_cia1(common, |cia| cia.reset(cycle));
        self.with_cia2(common, |cia| cia.reset(cycle));
        self.sid.reset(cycle);
        self.port = Port::default();
        self.drive_light_pen(common);
        self.drive_video_bank(common);
    }

    fn input_changed(&mut self, common: &mut Common) {
        self.drive_light_pen(common);
    }

    /// Pressing it sends one short pulse to NMI.
    fn restore_changed(&mut self, common: &mut Common) {
        if common.restore_held {
            self.poll(common);
            common.lines.pull_nmi(common.now);
            common.plan();
        }
    }

    fn follow_cartridge(&mut self, common: &mut Common) {
        let cartridge = common.memory.cartridge.as_deref();
        self.mode = cartridge.map_or(Mode::Off, Cartridge::mode);
        common.memory.ultimax = cartridge.and_then(Cartridge::seen_by_vic).map(Box::new);
    }

    fn follow_datasette(&mut self, common: &mut Common) {
        self.poll(common);
        common.datasette.power(self.port.powers_motor(), common.now);
        self.join_lines(common);
    }

    #[inline]
    fn serial_lines(&self, _: &Common) -> Lines {
        self.serial_outputs()
    }

    fn put_serial_lines(&mut self, common: &mut Common, lines: Lines) {
        self.put_serial_outputs(common, lines);
    }

    fn store(&self, common: &Common, snapshot: &mut Snapshot) {
        if let Some(lines) = &mut snapshot.lines {
            lines.stalls_just_moved = self.stalls_moved_at == common.now;
        }
        snapshot.port = Some(self.port.stored());
        snapshot.vic = Some(self.vic.stored());
        snapshot.sid = Some(self.sid.stored(common.last_cycle()));
        snapshot.cia1 = Some(self.cia1.stored());
        snapshot.cia2 = Some(self.cia2.stored());
    }

    fn restore(&mut self, common: &mut Common, snapshot: &mut Snapshot) {
        if (snapshot.lines.as_ref()).is_some_and(|lines| lines.stalls_just_moved) {
            self.stalls_moved(common);
        }
        if let Some(port) = snapshot.port.take() {
            self.port = Mirror::restored(port);
        }
        if let Some(vic) = snapshot.vic.take() {
            self.vic.restore(vic);
        }
        if let Some(sid) = snapshot.sid.take() {
            self.sid.restore(sid, common.last_cycle());
        }
        for (cia, stored) in [
            (&mut self.cia1, &mut snapshot.cia1),
            (&mut self.cia2, &mut snapshot.cia2),
        ] {
            if let Some(stored) = stored.take() {
                cia.restore(stored);
            }
        }
        self.video_bank = self.driven_video_bank();
    }
}
