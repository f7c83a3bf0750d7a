//! Mixing the colours of two neighbouring pixels.

/// A colour as `0x00RRGGBB`.
pub type Rgb = u32;

/// The weight of a whole pixel in a mix.
pub const WHOLE: u32 = 256;

/// What one window pixel covers along an axis: a picture pixel, and some of the next.
#[derive(Clone, Copy, PartialEq)]
pub struct Cover {
    pub first: usize,
    pub share_of_next: u32,
}

#[inline(always)]
pub fn mix(first: Rgb, next: Rgb, share_of_next: u32) -> Rgb {
    const RED_AND_BLUE: Rgb = 0xFF_00FF;
    const GREEN: Rgb = 0x00_FF00;
    mix_channels(RED_AND_BLUE, first, next, share_of_next)
        | mix_channels(GREEN, first, next, share_of_next)
}

#[inline(always)]
fn mix_channels(mask: Rgb, first: Rgb, next: Rgb, share_of_next: u32) -> Rgb {
    (((first & mask) * (WHOLE - share_of_next) + (next & mask) * share_of_next) / WHOLE) & mask
}
