//! A picture.

/// Red, green and blue for each colour number.
pub type Palette = [[u8; 3]];

/// What all the frames of one video chip have in common.
#[derive(Debug, PartialEq, Eq)]
pub struct Format {
    pub width: usize,
    pub height: usize,
    pub palette: &'static Palette,
    /// The pixels that the beam draws in a second.
    pub pixel_hz: u32,
    /// How many it would have to draw for them to be square.
    pub square_pixel_hz: u32,
}

impl Format {
    pub const PAL_SQUARE_PIXEL_HZ: u32 = 7_375_000;
    pub const NTSC_SQUARE_PIXEL_HZ: u32 = 6_136_364;
}

/// A picture in colour numbers.
///
/// | Machine | PAL | NTSC |
/// |---|---|---|
/// | C64 | 384×272 | 384×247 |
/// | VIC-20, with two pixels for each dot | 464×284 | 416×233 |
/// | PET 4032 | 384×272 | |
/// | PET 8032 | 704×272 | |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    format: &'static Format,
    pub(super) pixels: Vec<u8>,
}

impl Frame {
    pub(super) fn black(format: &'static Format) -> Self {
        Self {
            format,
            pixels: vec![0; format.width * format.height],
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.format.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.format.height
    }

    /// The colour numbers, row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Red, green and blue for each colour number. A PET has two, and the others sixteen.
    pub fn palette(&self) -> &'static [[u8; 3]] {
        self.format.palette
    }

    /// The width of a pixel over its height, on the machine's own screen.
    pub fn pixel_aspect(&self) -> f64 {
        f64::from(self.format.square_pixel_hz) / f64::from(self.format.pixel_hz)
    }
}
