//! What is wired to the VIAs' ports: the keyboard, the joystick, the serial bus and the datasette.

use super::Chips;
use crate::board::Common;
use crate::board::keyboard::switch;
use crate::chips::Pins;
use crate::chips::via::register;
use crate::serial::Lines;

// VIA 1's port A.
const SERIAL_CLOCK_IN: u8 = 0x01;
const SERIAL_DATA_IN: u8 = 0x02;
const FIRE: u8 = 0x20;
const TAPE_SENSE: u8 = 0x40;
const SERIAL_ATN_OUT: u8 = 0x80;
const JOYSTICK: [(u8, u8); 4] = [
    (switch::UP, 0x04),
    (switch::DOWN, 0x08),
    (switch::LEFT, 0x10),
    (switch::FIRE, FIRE),
];
/// VIA 2's port B: the joystick shares this line with the keyboard.
const RIGHT: u8 = 0x80;

/// VIA 2's peripheral control: CA2 and CB2 as low outputs, and as high ones.
const SERIAL_CONTROL: u8 = 0xcc;
const SERIAL_CLOCK_OUT: u8 = 0x02;
const SERIAL_DATA_OUT: u8 = 0x20;

fn line_if(is_low: bool, line: u8) -> u8 {
    if is_low { line } else { 0 }
}

impl Chips {
    /// All three go through inverters.
    pub(super) fn serial_outputs(&self, common: &Common) -> Lines {
        let (clock, data) = self.via2.c2_levels(common.last_cycle());
        Lines::ATN.when(self.via1.port_a() & SERIAL_ATN_OUT != 0)
            | Lines::CLOCK.when(clock)
            | Lines::DATA.when(data)
    }

    pub(super) fn put_serial_outputs(&mut self, common: &Common, lines: Lines) {
        let (cycle, pins) = (common.last_cycle(), self.via1_pins(common));
        let port = self.via1.port_a() & !SERIAL_ATN_OUT | lines.bit(Lines::ATN, SERIAL_ATN_OUT);
        self.via1.write(register::PORT_A_QUIETLY, port, cycle);
        let control = self.via2.peek(register::PERIPHERAL_CONTROL, cycle, pins)
            & !(SERIAL_CLOCK_OUT | SERIAL_DATA_OUT);
        let outputs =
            lines.bit(Lines::CLOCK, SERIAL_CLOCK_OUT) | lines.bit(Lines::DATA, SERIAL_DATA_OUT);
        self.via2.write(
            register::PERIPHERAL_CONTROL,
            control | SERIAL_CONTROL | outputs,
            cycle,
        );
    }

    /// The read line is VIA 2's CA1. Either of its edges may be the active one.
    pub(super) fn pass_tape_edges(&mut self, common: &mut Common) {
        while let edge = common.datasette.next_edge()
            && edge <= common.last_cycle()
        {
            common.datasette.pass_edge(self.via2.is_ca1_acknowledged());
            for level in [false, true] {
                self.via2.set_ca1(level, self.via2.port_a(), edge);
            }
        }
    }

    pub(super) fn via1_pins(&self, common: &Common) -> Pins {
        let (closed, cycle) = (common.keyboard.either_joystick(), common.last_cycle());
        let lines = common.bus.peek_lines(common.now);
        let serial = lines.bit(Lines::CLOCK, SERIAL_CLOCK_IN)
            | lines.bit(Lines::DATA, SERIAL_DATA_IN)
            | line_if(common.datasette.is_playing(), TAPE_SENSE);
        let low = (JOYSTICK.iter()).fold(serial, |low, &(switch, line)| {
            low | line_if(closed & switch != 0, line)
        });
        Pins {
            a: self.via1.port_a() & !low,
            b: self.via1.port_b(cycle),
        }
    }

    #[inline]
    pub(super) fn via2_pins(&self, common: &Common) -> Pins {
        let right = common.keyboard.either_joystick() & switch::RIGHT != 0;
        let rows = !self.via2.port_b(common.last_cycle()) | line_if(right, RIGHT);
        let (rows, columns) = common.keyboard.spread(rows, !self.via2.port_a());
        Pins {
            a: !columns,
            b: !rows,
        }
    }
}
