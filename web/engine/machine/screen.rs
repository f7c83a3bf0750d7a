//! The picture on its way to a canvas.

use breadbin::internals::player::{Look, Picture, Point, Scaler};
use wasm_bindgen::Clamped;

use crate::host::Host;

pub struct Screen {
    scaler: Scaler,
    /// Of the canvas, in pixels.
    size: (usize, usize),
    rgba: Vec<[u8; 4]>,
    /// The picture's width over its height.
    pub shape: f64,
}

impl Screen {
    pub fn new() -> Self {
        Self {
            scaler: Scaler::new(),
            size: (0, 0),
            rgba: Vec::new(),
            shape: 1.0,
        }
    }

    /// The canvas is blank again, whether or not its size has changed.
    pub fn resize(&mut self, width: usize, height: usize) {
        (self.scaler, self.size) = (Scaler::new(), (width, height));
    }

    pub fn locate(&self, x: usize, y: usize) -> Option<Point> {
        self.scaler.locate(x, y)
    }

    /// Draws the rows that have changed.
    pub fn show(&mut self, picture: Picture, look: Look, host: &Host) {
        self.shape = look.shape(&picture);
        let (width, height) = self.size;
        if width == 0 || height == 0 {
            return;
        }
        let rows = self.scaler.update(picture, self.size, look);
        if rows.is_empty() {
            return;
        }
        let pixels = &self.scaler.pixels()[rows.start * width..rows.end * width];
        let rgba = |pixel: &u32| (pixel << u8::BITS | u32::from(u8::MAX)).to_be_bytes();
        self.rgba.clear();
        self.rgba.extend(pixels.iter().map(rgba));
        host.draw(Clamped(self.rgba.as_flattened()), width, rows.start);
    }
}
