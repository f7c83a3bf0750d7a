//! What is wired to the VIAs' ports: the keyboard, the joystick and the serial bus.

use super::Chips;
use crate::board::Common;
use crate::board::keyboard::switch;
use crate::chips::Pins;

// VIA 1's port A.
const SERIAL_CLOCK_IN: u8 = 0x01;
const SERIAL_DATA_IN: u8 = 0x02;
const FIRE: u8 = 0x20;
const JOYSTICK: [(u8, u8); 4] = [
    (switch::UP, 0x04),
    (switch::DOWN, 0x08),
    (switch::LEFT, 0x10),
    (switch::FIRE, FIRE),
];
/// VIA 2's port B: the joystick shares this line with the keyboard.
const RIGHT: u8 = 0x80;

fn line_if(is_low: bool, line: u8) -> u8 {
    if is_low { line } else { 0 }
}

impl Chips {
    /// With no drive on the serial bus, its lines are as VIA 2 leaves them, through inverters.
    pub(super) fn via1_pins(&self, common: &Common) -> Pins {
        let (closed, cycle) = (common.keyboard.either_joystick(), common.last_cycle());
        let (clock, data) = self.via2.c2_levels(cycle);
        let serial = line_if(clock, SERIAL_CLOCK_IN) | line_if(data, SERIAL_DATA_IN);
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
