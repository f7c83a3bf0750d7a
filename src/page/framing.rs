//! Turning a page and marking a part of it, and the way back from there to the page.

use hayro::kurbo::Affine;
use image::imageops;

use super::decode::Picture;
use super::error::Cause;

/// What is to be read of a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// Left, top, right and bottom, as shares of the page as its file has it.
    pub region: [f64; 4],
    /// By how many right angles to turn that clockwise.
    pub quarters: u8,
}

impl Framing {
    pub const WHOLE: Self = Self {
        region: [0.0, 0.0, 1.0, 1.0],
        quarters: 0,
    };

    pub(super) fn apply(self, picture: &Picture) -> Result<Picture, Cause> {
        let pixel = |share: f64, size: u32| (share.clamp(0.0, 1.0) * f64::from(size)) as u32;
        let [left, right] = [0, 2].map(|side| pixel(self.region[side], picture.grey.width()));
        let [top, bottom] = [1, 3].map(|side| pixel(self.region[side], picture.grey.height()));
        if right <= left || bottom <= top {
            return Err(Cause::Blank);
        }
        let (width, height) = (right - left, bottom - top);
        let part = imageops::crop_imm(&picture.grey, left, top, width, height);
        let quarters = self.quarters % 4;
        // Real text is known only along level rows.
        let letters = picture.letters.iter().filter(|_| quarters == 0);
        Ok(Picture {
            grey: match quarters {
                0 => part.to_image(),
                1 => imageops::rotate90(&*part),
                2 => imageops::rotate180(&*part),
                _ => imageops::rotate270(&*part),
            },
            letters: letters
                .map(|letter| letter.seen_from(left as f32, top as f32))
                .collect(),
            to_page: picture.to_page
                * Affine::translate((f64::from(left), f64::from(top)))
                * turning_back(quarters, width.into(), height.into()),
        })
    }
}

/// From a picture that has been turned clockwise, to that picture of this size before.
pub fn turning_back(quarters: u8, width: f64, height: f64) -> Affine {
    Affine::new(match quarters % 4 {
        0 => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        1 => [0.0, -1.0, 1.0, 0.0, 0.0, height],
        2 => [-1.0, 0.0, 0.0, -1.0, width, height],
        _ => [0.0, 1.0, -1.0, 0.0, width, 0.0],
    })
}
