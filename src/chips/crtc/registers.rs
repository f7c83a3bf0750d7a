//! The registers, each as wide as the chip has it.

const COUNT: usize = 16;
const MASKS: [u8; COUNT] = [
    0xff, 0xff, 0xff, 0xff, 0x7f, 0x1f, 0x7f, 0x7f, 0xff, 0x1f, 0x7f, 0x1f, 0x3f, 0xff, 0x3f, 0xff,
];
/// Only the cursor's address can be read back.
const FIRST_READABLE: u8 = 14;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Registers(pub [u8; COUNT]);

impl Registers {
    /// Those that decide when the vertical sync pulse comes.
    pub fn timing(&self) -> [u8; 6] {
        [
            self.last_column(),
            self.sync_lines(),
            self.last_row(),
            self.adjustment(),
            self.sync_row(),
            self.last_line_of_row(),
        ]
    }

    pub fn write(&mut self, register: u8, value: u8) {
        if let Some(mask) = MASKS.get(usize::from(register)) {
            self.0[usize::from(register)] = value & mask;
        }
    }

    pub fn read(&self, register: u8) -> u8 {
        let value = self.0.get(usize::from(register));
        *value.filter(|_| register >= FIRST_READABLE).unwrap_or(&0)
    }

    pub fn last_column(&self) -> u8 {
        self.0[0]
    }

    pub fn columns_shown(&self) -> u8 {
        self.0[1]
    }

    pub fn sync_column(&self) -> u8 {
        self.0[2]
    }

    /// The length of the vertical sync pulse.
    pub fn sync_lines(&self) -> u8 {
        match self.0[3] >> 4 {
            0 => 16,
            lines => lines,
        }
    }

    pub fn last_row(&self) -> u8 {
        self.0[4]
    }

    /// The lines after the last row.
    pub fn adjustment(&self) -> u8 {
        self.0[5]
    }

    pub fn rows_shown(&self) -> u8 {
        self.0[6]
    }

    pub fn sync_row(&self) -> u8 {
        self.0[7]
    }

    pub fn last_line_of_row(&self) -> u8 {
        self.0[9]
    }

    pub fn start_address(&self) -> u16 {
        u16::from_be_bytes([self.0[12], self.0[13]])
    }

    pub fn line_cycles(&self) -> u64 {
        u64::from(self.last_column()) + 1
    }

    pub fn frame_lines(&self) -> u16 {
        (u16::from(self.last_row()) + 1) * (u16::from(self.last_line_of_row()) + 1)
            + u16::from(self.adjustment())
    }

    pub fn frame_cycles(&self) -> u64 {
        self.line_cycles() * u64::from(self.frame_lines())
    }
}
