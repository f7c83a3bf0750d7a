//! The serial bus as native code and the host reach it.

use super::Board;
use super::chipset::each;
use super::wiring::Wiring;
use crate::serial::{Bus, Lines};

impl Board {
    #[inline]
    pub fn bus(&self) -> &Bus {
        &self.common.bus
    }

    #[inline]
    pub fn bus_mut(&mut self) -> &mut Bus {
        &mut self.common.bus
    }

    /// Makes the chips pull what the KERNAL has told the bus that they do.
    #[inline]
    pub fn show_serial_lines(&mut self) {
        let lines = self.common.bus.computer();
        if lines != self.serial_lines() {
            each!(&mut self.chips, chips => chips.put_serial_lines(&mut self.common, lines));
        }
    }

    /// What the chips pull.
    #[inline]
    pub(super) fn serial_lines(&self) -> Lines {
        each!(&self.chips, chips => chips.serial_lines(&self.common))
    }
}
