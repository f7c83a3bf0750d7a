//! Small tricks on sets of sprites and rows of pixels.

use wide::u8x16;

/// The numbers of the sprites in `set`, lowest first.
#[inline]
pub(super) fn members(set: u8) -> impl Iterator<Item = usize> {
    Members(set)
}

struct Members(u8);

impl Iterator for Members {
    type Item = usize;

    // Even in the web site's module, which is built to be small.
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let set = self.0;
        self.0 &= set.wrapping_sub(1);
        (set != 0).then_some(set.trailing_zeros() as usize % 8)
    }
}

#[inline]
pub(super) fn contains(set: u8, sprite: usize) -> bool {
    set >> sprite & 1 != 0
}

/// The set of the sprites whose byte is `value`.
#[inline(always)]
pub(super) fn bytes_equal_to(bytes: [u8; 8], value: u8) -> u8 {
    let mut lanes = [0; 16];
    lanes[..8].copy_from_slice(&bytes);
    u8x16::from_array(lanes).simd_eq(value).to_bitmask() as u8
}

/// Every bit twice: `0b101` becomes `0b110011`.
#[inline]
pub(super) fn doubled(bits: u32) -> u64 {
    let mut spread = u64::from(bits);
    spread = (spread | spread << 16) & 0x0000_ffff_0000_ffff;
    spread = (spread | spread << 8) & 0x00ff_00ff_00ff_00ff;
    spread = (spread | spread << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    spread = (spread | spread << 2) & 0x3333_3333_3333_3333;
    spread = (spread | spread << 1) & 0x5555_5555_5555_5555;
    spread | spread << 1
}

/// Splits multicolour data into the high and the low bit of each double-wide pixel.
#[inline]
pub(super) fn planes(pairs: u32) -> (u32, u32) {
    let (high, low) = (pairs & 0xaaaa_aaaa, pairs & 0x5555_5555);
    (high | high >> 1, low | low << 1)
}

/// Eight bytes of all ones or all zeros. That of the top bit, the leftmost pixel, is the lowest.
#[inline(always)]
pub fn byte_per_bit(bits: u8) -> u64 {
    static TABLE: [u64; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < table.len() {
            let last_pixel = if bits & 1 == 0 { 0 } else { 0xff << 56 };
            table[bits] = table[bits >> 1] >> 8 | last_pixel;
            bits += 1;
        }
        table
    };
    TABLE[usize::from(bits)]
}
