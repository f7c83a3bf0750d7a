//! The sixteen registers.

pub mod register {
    pub const MASK: u8 = 0x0f;
    pub const LEFT: u8 = 0;
    pub const TOP: u8 = 1;
    pub const COLUMNS: u8 = 2;
    pub const ROWS: u8 = 3;
    pub const RASTER: u8 = 4;
    pub const ADDRESSES: u8 = 5;
    pub const LIGHT_PEN_X: u8 = 6;
    pub const LIGHT_PEN_Y: u8 = 7;
    pub const PADDLE_X: u8 = 8;
    pub const PADDLE_Y: u8 = 9;
    /// Alto, soprano and noise follow.
    pub const BASS: u8 = 10;
    pub const VOLUME: u8 = 14;
    pub const COLOURS: u8 = 15;
}

pub(super) const ADDRESS_MASK: u16 = 0x3fff;

#[derive(Clone, Copy, Debug, Default)]
pub struct Registers(pub(super) [u8; 16]);

impl Registers {
    pub fn of(values: [u8; 16]) -> Self {
        Self(values)
    }

    /// All that bears on the picture.
    pub fn picture_settings(&self) -> [u8; 7] {
        use register::{ADDRESSES, COLOURS, COLUMNS, ROWS, TOP};
        let [top, columns, rows, addresses, colours] =
            [TOP, COLUMNS, ROWS, ADDRESSES, COLOURS].map(|register| self.get(register));
        [
            self.left(),
            top,
            columns,
            rows & 0x7f,
            addresses,
            self.auxiliary(),
            colours,
        ]
    }

    fn get(&self, register: u8) -> u8 {
        self.0[usize::from(register)]
    }

    /// The cycle of a line in which the text begins.
    pub fn left(&self) -> u8 {
        self.get(register::LEFT) & 0x7f
    }

    /// The line on which the text begins.
    pub fn top(&self) -> u16 {
        u16::from(self.get(register::TOP)) * 2
    }

    pub fn columns(&self) -> u8 {
        self.get(register::COLUMNS) & 0x7f
    }

    pub fn rows(&self) -> u8 {
        self.get(register::ROWS) >> 1 & 0x3f
    }

    pub fn character_height(&self) -> u8 {
        8 << (self.get(register::ROWS) & 1)
    }

    /// The address of a cell of the screen.
    pub fn cell_address(&self, cell: u16) -> u16 {
        let (high, low) = (
            self.get(register::ADDRESSES) >> 4,
            self.get(register::COLUMNS) >> 7,
        );
        (u16::from(high) << 10 | u16::from(low) << 9).wrapping_add(cell) & ADDRESS_MASK
    }

    /// The address of a line of a character.
    pub fn pattern_address(&self, code: u8, line: u8) -> u16 {
        let base = u16::from(self.get(register::ADDRESSES) & 0x0f) << 10;
        let height = self.character_height();
        (base + u16::from(code) * u16::from(height) + u16::from(line & (height - 1))) & ADDRESS_MASK
    }

    pub(super) fn reaches(&self, address: u16) -> bool {
        const MOST_CELLS: u16 = 32 * 63;
        let past = |start: u16| address.wrapping_sub(start) & ADDRESS_MASK;
        past(self.cell_address(0)) < MOST_CELLS
            || past(self.pattern_address(0, 0)) < 256 * u16::from(self.character_height())
    }

    pub fn background(&self) -> u8 {
        self.get(register::COLOURS) >> 4
    }

    pub fn border(&self) -> u8 {
        self.get(register::COLOURS) & 0x07
    }

    pub fn auxiliary(&self) -> u8 {
        self.get(register::VOLUME) >> 4
    }

    pub fn is_reversed(&self) -> bool {
        self.get(register::COLOURS) & 0x08 == 0
    }

    pub(super) fn voice(&self, voice: u8) -> u8 {
        self.get(register::BASS + voice)
    }

    pub(super) fn volume(&self) -> u8 {
        self.get(register::VOLUME) & 0x0f
    }
}
