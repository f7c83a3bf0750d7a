//! The screen as a picture.

use super::{Frame, Machine, Stop};

impl Frame {
    /// The contents of a PNG file, indexed by colour number.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width() as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette().as_flattened());
        (encoder.write_header())
            .and_then(|mut writer| writer.write_image_data(self.pixels()))
            .expect("a frame has as many pixels as its size says");
        file
    }
}

impl Machine {
    /// Runs until a frame that begins after now has been drawn, and returns it.
    pub fn next_frame(&mut self) -> &Frame {
        let was_drawing = self.board().is_drawing();
        self.set_drawing(true);
        let end = self.now() + self.cycles_left_in_frame() + self.board().cycles_per_frame();
        self.undisturbed(|machine| {
            while machine.run_for(end.saturating_sub(machine.now())) != Stop::Limit {}
            // A PET's frame may turn out longer than it was meant to be.
            if !machine.board().has_drawn_a_frame() {
                machine.run_for(machine.cycles_left_in_frame());
            }
        });
        self.set_drawing(was_drawing);
        self.frame()
    }

    /// Starts or stops drawing every frame. It starts off, as drawing takes far longer than the rest.
    pub fn set_drawing(&mut self, drawing: bool) {
        if drawing != self.board().is_drawing() {
            self.board_mut().set_drawing(drawing);
        }
    }

    /// The last frame that was drawn whole; black if there is none.
    pub fn frame(&self) -> &Frame {
        self.board().frame()
    }

    /// The cycles until the beam has finished the present frame.
    pub fn cycles_left_in_frame(&self) -> u64 {
        self.board().next_frame_at() - self.now()
    }
}
