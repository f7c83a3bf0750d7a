//! What programs rely on, though no data sheet promises it.

use super::*;

const IDLE_BYTE: usize = 0x3fff;

fn pal() -> Bench {
    Bench::new(Standard::Pal)
}

#[test]
fn the_raster_counter_returns_to_zero_a_cycle_late() {
    let mut bench = pal();
    assert_eq!(bench.at(311, 1).read(RASTER), 0x37);
    assert_eq!(bench.at(0, 1).read(CONTROL_1), 0x80 | TEXT);
    assert_eq!(bench.at(0, 2).read(RASTER), 0);
}

#[test]
fn the_raster_flag_rises_once_when_the_comparison_becomes_true() {
    let mut bench = pal();
    bench.at(50, 1).set(&[
        (RASTER, 100),
        (INTERRUPT_FLAGS, 0x0f),
        (INTERRUPT_ENABLE, 1),
    ]);
    assert_eq!(bench.vic.next_interrupt(), 100 * 63);
    assert_eq!(bench.at(99, 63).read(INTERRUPT_FLAGS), 0x70);
    assert_eq!(bench.at(100, 1).read(INTERRUPT_FLAGS), 0xf1);
    bench.set(&[(INTERRUPT_FLAGS, 1)]);
    assert_eq!(bench.at(100, 40).read(INTERRUPT_FLAGS), 0x70);
    bench.at(120, 30).set(&[(RASTER, 120)]);
    assert_eq!(bench.at(120, 31).read(INTERRUPT_FLAGS), 0xf1);
}

#[test]
fn a_new_colour_misses_the_first_pixel_of_the_next_cycle() {
    let mut bench = pal();
    bench.at(30, 27).set(&[(BORDER_COLOUR, 2)]);
    let frame = bench.frame();
    assert_eq!([104, 105].map(|x| pixel(frame, x, 30)), [BORDER, 2]);
}

#[test]
fn a_mode_bit_falls_later_than_it_rises_and_two_fall_sooner_than_one() {
    const BITMAP: u8 = TEXT | 0x20;
    const EXTENDED: u8 = TEXT | 0x40;
    const INVALID: u8 = BITMAP | EXTENDED;
    for (from, to, first_new_pixel) in [
        (TEXT, BITMAP, 4),
        (TEXT, INVALID, 4),
        (BITMAP, TEXT, 6),
        (INVALID, BITMAP, 6),
        (INVALID, EXTENDED, 6),
        (INVALID, TEXT, 5),
    ] {
        // All is foreground: white as text, red as a bitmap, and black in the invalid mode.
        let mut bench = pal();
        bench.ram[CHARACTERS..].fill(0xff);
        bench.ram[MATRIX..][..1000].fill(0x20);
        bench.set(&[(CONTROL_1, from)]);
        bench.at(100, 27).set(&[(CONTROL_1, to)]);
        let frame = bench.frame();
        let change = (0..8).find(|index| pixel(frame, 104 + index, 100) != pixel(frame, 103, 100));
        assert_eq!(change, Some(first_new_pixel), "{from:#x} to {to:#x}");
    }
}

#[test]
fn missing_the_bottom_edge_opens_the_border_onto_the_idle_byte() {
    let mut bench = pal();
    bench.ram[IDLE_BYTE] = 0x0f;
    bench.at(249, 1).set(&[(CONTROL_1, TEXT & !0x08)]);
    let frame = bench.frame();
    assert_eq!(
        [23, 24, 28].map(|x| pixel(frame, x, 270)),
        [BORDER, BACKGROUND, 0]
    );
}

#[test]
fn missing_the_right_edge_opens_the_side_borders() {
    let mut bench = pal();
    bench.at(100, 56).set(&[(CONTROL_2, 0x00)]);
    bench.at(100, 62).set(&[(CONTROL_2, 0x08)]);
    let frame = bench.frame();
    assert_eq!(
        [99, 100, 101].map(|y| pixel(frame, 360, y)),
        [BORDER, BACKGROUND, BORDER]
    );
    assert_eq!(
        [100, 101, 102].map(|y| pixel(frame, 5, y)),
        [BORDER, BACKGROUND, BORDER]
    );
}

#[test]
fn a_late_bad_line_reads_three_codes_of_255_in_the_colour_of_the_next_opcode() {
    let mut bench = pal();
    bench.ram[CHARACTERS + 255 * 8..][..8].fill(0xff);
    bench.at(52, 14).set(&[(CONTROL_1, TEXT + 1)]);
    bench.vic.set_cpu_data(0xa9);
    let frame = bench.frame();
    assert_eq!(
        [24, 47, 48].map(|x| pixel(frame, x, 52)),
        [9, 9, BACKGROUND]
    );
}

#[test]
fn a_late_bad_line_first_reads_38ff_for_the_idle_byte() {
    let mut bench = pal();
    bench.ram[0x38ff] = 0x5a;
    bench.at(49, 30).set(&[(CONTROL_1, TEXT - 2)]);
    assert_eq!(
        bench
            .at(49, 31)
            .with(|vic, now, memory| vic.open_bus(now, memory)),
        0x5a
    );
}

#[test]
fn the_display_enable_bit_counts_only_on_line_48() {
    let mut bench = pal();
    bench.ram[CHARACTERS..][..8].fill(0xff);
    bench.at(47, 1).set(&[(CONTROL_1, TEXT & !0x10)]);
    bench.at(49, 2).set(&[(CONTROL_1, TEXT)]);
    assert_eq!(pixel(bench.frame(), 100, 100), BACKGROUND);
    assert_eq!(pixel(bench.frame(), 100, 100), 1);
}

#[test]
fn a_crunched_sprite_misses_its_end_and_goes_round_again() {
    let height = |crunch_cycle| {
        let mut bench = pal();
        bench.show_sprite(0, 100, 100);
        bench.at(101, 20).set(&[(SPRITE_EXPAND_Y, 1)]);
        bench.at(102, crunch_cycle).set(&[(SPRITE_EXPAND_Y, 0)]);
        let frame = bench.frame();
        (51..251)
            .filter(|&line| pixel(frame, 112, line) == 1)
            .count()
    };
    assert_eq!(height(14), 21);
    assert!(height(15) > 35);
}

#[test]
fn a_sprite_behind_the_graphics_hides_the_sprites_behind_it() {
    let mut bench = pal();
    bench.ram[CHARACTERS..][..8].fill(0xf0);
    bench.colours.fill(7);
    bench.show_sprite(0, 24, 100);
    bench.show_sprite(1, 40, 100);
    bench.set(&[(SPRITE_BEHIND, 1)]);
    let frame = bench.frame();
    assert_eq!([40, 44, 48].map(|x| pixel(frame, x, 110)), [7, 1, 2]);
}

#[test]
fn reading_collisions_loses_those_of_the_next_twelve_pixels() {
    for (x, seen) in [(115 - 23, 0), (116 - 23, 3)] {
        let mut bench = pal();
        bench.show_sprite(0, x, 100);
        bench.show_sprite(1, x, 100);
        assert_eq!(bench.at(110, 27).read(SPRITE_SPRITE_COLLISIONS), 3);
        assert_eq!(bench.at(110, 50).read(SPRITE_SPRITE_COLLISIONS), seen);
    }
}

#[test]
fn the_light_pen_latches_once_in_a_frame() {
    let mut bench = pal();
    for line in [100, 200] {
        for (cycle, held) in [(30, true), (40, false)] {
            (bench.at(line, cycle)).with(|vic, now, memory| vic.set_light_pen(held, now, memory));
        }
    }
    assert_eq!(
        [LIGHT_PEN_X, LIGHT_PEN_Y].map(|at| bench.read(at)),
        [70, 100]
    );
}

#[test]
fn a_frozen_frame_is_new_above_the_beam_and_old_below() {
    let mut bench = pal();
    bench.frame();
    bench.at(0, 1).set(&[(BORDER_COLOUR, 2)]);
    bench
        .at(100, 5)
        .with(|vic, now, memory| vic.freeze_frame(now, memory));
    assert_eq!(
        [99, 100].map(|y| pixel(bench.vic.screen().finished(), 0, y)),
        [2, BORDER]
    );
}
