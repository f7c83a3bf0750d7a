//! Golden frames: one for each graphics mode, and one of sprites. The characters are made here, so
//! that they do not depend on a font.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::*;

/// A bitmap of rings. Read as a character set, it gives 256 different scraps of them.
fn rings() -> Bench {
    let mut bench = Bench::new(Standard::Pal);
    for (x, y) in (0..320usize).flat_map(|x| (0..200usize).map(move |y| (x, y))) {
        let radius = (x.abs_diff(160).pow(2) + y.abs_diff(100).pow(2)).isqrt();
        let address = CHARACTERS + y / 8 * 320 + x / 8 * 8 + y % 8;
        bench.ram[address] |= u8::from(radius % 14 < 5) << (7 - x % 8);
    }
    for cell in 0..1000 {
        bench.ram[MATRIX + cell] = (cell % 240) as u8;
        bench.colours[cell] = (cell / 80 + 1) as u8;
    }
    bench.set(&[(0x22, 2), (0x23, 5), (0x24, 7), (0x25, 10), (0x26, 13)]);
    bench
}

fn assert_golden(frame: &Frame, name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/frames/{name}.png"));
    let decoder = png::Decoder::new(BufReader::new(File::open(&path).unwrap()));
    let mut golden = vec![0; frame.pixels().len()];
    let info = decoder
        .read_info()
        .unwrap()
        .next_frame(&mut golden)
        .unwrap();
    assert_eq!(info.buffer_size(), golden.len());
    let wrong = (golden.iter().zip(frame.pixels())).position(|(golden, drawn)| golden != drawn);
    let place = wrong.map(|at| (at % frame.width(), at / frame.width()));
    assert_eq!(place, None, "the frame differs from {}", path.display());
}

#[test]
fn each_graphics_mode_matches_its_golden_frame() {
    for (name, control_1, control_2) in [
        ("text", 0x1b, 0x08),
        ("multicolour-text", 0x1b, 0x18),
        ("extended-colour", 0x5b, 0x08),
        ("bitmap", 0x3b, 0x08),
        ("multicolour-bitmap", 0x3b, 0x18),
        ("scrolled", 0x36, 0x05),
    ] {
        let mut bench = rings();
        bench.set(&[(CONTROL_1, control_1), (CONTROL_2, control_2)]);
        assert_golden(bench.frame(), name);
    }
}

#[test]
fn sprites_match_their_golden_frame() {
    let mut bench = rings();
    bench.ram[MATRIX..][..1000].fill(0xb0);
    for (row, bytes) in bench.ram[SHAPE..][..63].chunks_mut(3).enumerate() {
        let wedge = (!0u32 << (20 - row) << 8 & 0xff55_aa00).to_be_bytes();
        bytes.copy_from_slice(&wedge[..3]);
    }
    for sprite in 0..8 {
        bench.show_sprite(sprite, 14 + 33 * sprite, 44 + 18 * sprite);
    }
    bench.set(&[(CONTROL_1, 0x3b), (SPRITE_X_HIGH, 0x80), (14, 70)]);
    bench.set(&[(SPRITE_EXPAND_X, 0xaa), (SPRITE_EXPAND_Y, 0x6c)]);
    bench.set(&[(SPRITE_MULTICOLOUR, 0xf0), (SPRITE_BEHIND, 0x28)]);
    assert_golden(bench.frame(), "sprites");
}

#[test]
fn invalid_modes_are_black_but_still_collide() {
    for (control_1, control_2) in [(0x5b, 0x18), (0x7b, 0x08), (0x7b, 0x18)] {
        let mut bench = rings();
        bench.show_sprite(0, 100, 100);
        bench.set(&[(CONTROL_1, control_1), (CONTROL_2, control_2)]);
        let frame = bench.frame();
        let count = |colour| frame.pixels().iter().filter(|&&at| at == colour).count();
        assert_eq!((count(0), count(1)), (320 * 200 - 24 * 21, 24 * 21));
        assert_eq!(bench.read(SPRITE_GRAPHICS_COLLISIONS), 1);
    }
}

#[test]
fn an_ntsc_frame_has_the_same_display_window_in_less_border() {
    let mut bench = Bench::new(Standard::Ntsc);
    let frame = bench.frame();
    assert_eq!((frame.width(), frame.height()), (384, 247));
    let is_display = |&colour: &u8| colour == BACKGROUND;
    assert_eq!(
        frame.pixels().iter().position(is_display),
        Some(23 * 384 + 32)
    );
    assert_eq!(
        frame.pixels().iter().rposition(is_display),
        Some(222 * 384 + 351)
    );
}
