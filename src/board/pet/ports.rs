//! What is wired to the ports: the keyboard, the retrace, and an IEEE-488 bus with nobody on it,
//! whose lines come back as the PET itself drives them.

use super::Chips;
use crate::board::{Common, Cycle};
use crate::chips::Pins;
use crate::chips::via::{Via, register};
use crate::serial::Lines;

// PIA 1's port A.
const KEYBOARD_ROW: u8 = 0x0f;
const EOI_IN: u8 = 0x40;

// The VIA's port B.
const NDAC_IN: u8 = 0x01;
const NRFD_OUT: u8 = 0x02;
const ATN_OUT: u8 = 0x04;
const RETRACE_IN: u8 = 0x20;
const NRFD_IN: u8 = 0x40;
const DAV_IN: u8 = 0x80;

/// All lines high, but this one at `level`.
fn only(line: u8, level: bool) -> u8 {
    if level { u8::MAX } else { !line }
}

impl Chips {
    /// Of the serial bus's lines, it has only ATN.
    pub(super) fn attention(&self, common: &Common) -> Lines {
        Lines::ATN.when(self.via.port_b(common.last_cycle()) & ATN_OUT == 0)
    }

    pub(super) fn put_attention(&mut self, common: &Common, lines: Lines) {
        let cycle = common.last_cycle();
        let port = (self.via.port_b(cycle) | ATN_OUT) & only(ATN_OUT, !lines.has(Lines::ATN));
        self.via.write(register::PORT_B, port, cycle);
    }

    /// A decoder pulls one row of the keyboard low, and port B reads its columns.
    #[inline]
    pub(super) fn pia1_pins(&self, common: &Common) -> Pins {
        let a = self.pia1.a.levels();
        Pins {
            a: a & only(EOI_IN, self.pia1.a.c2()),
            b: self.pia1.b.levels() & !common.keyboard.row(a & KEYBOARD_ROW),
        }
    }

    /// Port B drives the data lines, and port A reads them.
    pub(super) fn pia2_pins(&self) -> Pins {
        let b = self.pia2.b.levels();
        Pins {
            a: self.pia2.a.levels() & b,
            b,
        }
    }

    pub(super) fn via_pins(&self, cycle: Cycle) -> Pins {
        let b = self.via.port_b(cycle);
        Pins {
            a: self.via.port_a(),
            b: b & only(NDAC_IN, self.pia2.a.c2())
                & only(RETRACE_IN, self.video.drive(cycle))
                & only(NRFD_IN, b & NRFD_OUT != 0)
                & only(DAV_IN, self.pia2.b.c2()),
        }
    }

    /// Lets `write` at the VIA. ATN comes back to PIA 2's CA1, and NRFD to PB6.
    pub(super) fn drive_bus(&mut self, cycle: Cycle, write: impl FnOnce(&mut Via)) {
        let before = self.via.port_b(cycle);
        write(&mut self.via);
        let after = self.via.port_b(cycle);
        if (before ^ after) & ATN_OUT != 0 {
            self.pia2.a.c1_changed(after & ATN_OUT != 0, cycle);
        }
        let pb6 = |levels: u8| !levels & (NRFD_OUT | NRFD_IN) == 0;
        if pb6(before) && !pb6(after) {
            self.via.pulse_pb6(cycle);
        }
    }
}
