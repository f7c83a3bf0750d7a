use super::*;

const PAL: Model = Model::Mos6561;
const SCREEN: usize = 0x1e00;
const BORDER: u8 = 3;
const BACKGROUND: u8 = 1;
const AUXILIARY: u8 = 9;
const RATE: u32 = 44_100;

struct Ram {
    bytes: Vec<u8>,
    colours: Vec<u8>,
}

impl Memory for Ram {
    fn byte(&self, address: u16) -> Option<u8> {
        self.bytes.get(usize::from(address)).copied()
    }

    fn colour(&self, address: u16) -> u8 {
        self.colours[usize::from(address) % 1024]
    }
}

/// The usual PAL screen. Each byte of the characters is the low byte of its address.
struct Bench {
    vic: VicI,
    ram: Ram,
    now: Cycle,
}

impl Bench {
    fn new(model: Model) -> Self {
        let ram = Ram {
            bytes: (0..0x4000).map(|address| address as u8).collect(),
            colours: vec![6; 1024],
        };
        let mut bench = Self {
            vic: VicI::new(model),
            ram,
            now: 0,
        };
        bench.vic.set_drawing(true, 0);
        bench.set(&[
            (0, 12),
            (1, 38),
            (2, 0x96),
            (3, 46),
            (5, 0x70),
            (14, 0x90),
            (15, 0x1b),
        ]);
        bench
    }

    fn set(&mut self, settings: &[(u8, u8)]) {
        for &(register, value) in settings {
            self.vic.write(register, value, self.now, &self.ram);
        }
    }

    fn finish_frame(&mut self) {
        self.now = self.vic.model.next_frame_at(self.now);
        self.vic.catch_up(self.now, &self.ram);
    }

    /// Counted from the usual screen's top left.
    fn dots(&self, x: isize, y: isize) -> [u8; 8] {
        let frame = self.vic.screen.finished();
        let at = (48 + y) as usize * frame.width() + 2 * (28 + x) as usize;
        std::array::from_fn(|dot| frame.pixels()[at + 2 * dot])
    }

    fn second_of_sound(&mut self) -> Vec<i16> {
        let mut samples = Vec::new();
        self.vic.set_sample_rate(Some(RATE), self.now);
        self.now += u64::from(self.vic.model.clock_hz());
        self.vic.take_samples(self.now, &mut samples);
        samples
    }
}

fn hires(pattern: u8, ink: u8, paper: u8) -> [u8; 8] {
    std::array::from_fn(|dot| {
        if pattern << dot & 0x80 == 0 {
            paper
        } else {
            ink
        }
    })
}

#[test]
fn text_lies_where_the_registers_put_it() {
    let mut bench = Bench::new(PAL);
    bench.finish_frame();
    assert_eq!(bench.dots(8, 10), hires(23 * 8 + 2, 6, BACKGROUND));
    for (x, y) in [(-8, 0), (0, -1), (176, 0), (0, 184)] {
        assert_eq!(bench.dots(x, y), [BORDER; 8]);
    }
    bench.set(&[(0, 13), (1, 40), (2, 0x85), (3, 4)]);
    bench.finish_frame();
    assert_eq!(bench.dots(4 + 8, 4 + 10), hires(6 * 8 + 2, 6, BACKGROUND));
    for (x, y) in [(-4, 4), (4, 3), (44, 4), (4, 20)] {
        assert_eq!(bench.dots(x, y), [BORDER; 8]);
    }
}

#[test]
fn tall_characters_have_sixteen_bytes() {
    let mut bench = Bench::new(PAL);
    bench.set(&[(3, 21)]);
    bench.finish_frame();
    assert_eq!(bench.dots(24, 13), hires(3 * 16 + 13, 6, BACKGROUND));
    assert_eq!(bench.dots(0, 160), [BORDER; 8]);
}

#[test]
fn the_next_row_begins_where_the_last_line_stopped_being_the_last() {
    for (tall_until, cell) in [(71, 22), (71 + 4, 2)] {
        let mut bench = Bench::new(PAL);
        for (cycle, rows) in [(21, 47), (tall_until, 46)] {
            bench.now = (76 + 7) * 71 + cycle;
            bench.set(&[(3, rows)]);
        }
        bench.finish_frame();
        assert_eq!(bench.dots(0, 9), hires(cell * 8 + 1, 6, BACKGROUND));
    }
}

#[test]
fn reverse_leaves_multicolour_alone() {
    let mut bench = Bench::new(PAL);
    bench.ram.colours[SCREEN % 1024 + 3] = 0x0d;
    bench.set(&[(15, 0x13)]);
    bench.finish_frame();
    assert_eq!(bench.dots(16, 3), hires(19, BACKGROUND, 6));
    let pairs = [BACKGROUND, BORDER, 5, AUXILIARY];
    assert_eq!(bench.dots(24, 3), std::array::from_fn(|dot| pairs[dot / 2]));
}

#[test]
fn a_colour_changes_in_the_middle_of_a_line() {
    let mut bench = Bench::new(PAL);
    bench.now = 70 * 71 + 30;
    bench.set(&[(15, 0x1a)]);
    bench.finish_frame();
    assert_eq!(bench.dots(44, -6), [3, 2, 2, 2, 2, 2, 2, 2]);
}

#[test]
fn the_raster_counts_every_line_of_a_frame() {
    let ntsc = [&[32][..], &[65; 260], &[33]].concat();
    for (model, expected) in [(PAL, vec![71; 312]), (Model::Mos6560, ntsc)] {
        let vic = VicI::new(model);
        let mut counts = vec![0; expected.len()];
        for now in 1..=model.cycles_per_frame() {
            counts[usize::from(vic.peek(4, now)) * 2 + usize::from(vic.peek(3, now) >> 7)] += 1;
        }
        assert_eq!(counts, expected);
    }
}

#[test]
fn codes_and_patterns_take_turns_on_the_bus() {
    let bench = Bench::new(PAL);
    let line = (76 + 9) * 71;
    let fetched = [16, 17, 18, 19].map(|cycle| bench.vic.fetched(line + cycle, &bench.ram));
    assert_eq!(fetched, [None, Some(22), Some(22 * 8 + 1), Some(23)]);
}

#[test]
fn any_writes_at_any_time_draw_the_same_in_steps_as_in_leaps() {
    let mut seed = 1_u64;
    let mut random = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % below
    };
    for model in [PAL, Model::Mos6560] {
        let (mut leaping, mut stepping) = (Bench::new(model), Bench::new(model));
        for _ in 0..600 {
            leaping.now += random(2000);
            while stepping.now < leaping.now {
                stepping.now += 1;
                stepping.vic.catch_up(stepping.now, &stepping.ram);
            }
            let highest = [40, 256][random(2) as usize];
            let write = [(random(16) as u8, random(highest) as u8)];
            leaping.set(&write);
            stepping.set(&write);
            assert!(leaping.vic.screen.finished() == stepping.vic.screen.finished());
        }
    }
}

fn rises(samples: &[i16]) -> usize {
    let signs: Vec<_> = samples
        .iter()
        .filter(|sample| sample.abs() > 500)
        .map(|&sample| sample > 0)
        .collect();
    signs
        .windows(2)
        .filter(|pair| pair == &[false, true])
        .count()
}

#[test]
fn each_voice_is_an_octave_above_the_last() {
    for (model, voice, setting, hz) in [
        (PAL, 10, 240, 289),
        (PAL, 11, 240, 577),
        (PAL, 12, 240, 1155),
        (PAL, 12, 255, 135),
        (Model::Mos6560, 12, 219, 444),
    ] {
        let mut bench = Bench::new(model);
        bench.set(&[(14, 15), (voice, setting)]);
        bench.second_of_sound();
        let samples = bench.second_of_sound();
        assert!(samples.len().abs_diff(RATE as usize) <= 1);
        assert!(
            rises(&samples).abs_diff(hz) <= 1,
            "{voice}, {setting}: {}",
            rises(&samples)
        );
    }
}

#[test]
fn the_volume_scales_the_voices_and_the_top_bit_silences_one() {
    let peak = |volume, setting| {
        let mut bench = Bench::new(PAL);
        bench.set(&[(14, volume), (11, setting)]);
        bench.second_of_sound();
        f32::from(bench.second_of_sound().into_iter().max().unwrap())
    };
    assert!((peak(15, 240) / peak(5, 240) - 3.0).abs() < 0.01);
    assert_eq!([peak(0, 240), peak(15, 112)], [0.0; 2]);
}

#[test]
fn noise_is_irregular_and_rises_with_its_setting() {
    let counts = |setting| {
        let mut bench = Bench::new(PAL);
        bench.set(&[(14, 15), (13, setting)]);
        Vec::from_iter(bench.second_of_sound().chunks(2205).skip(1).map(rises))
    };
    let (low, high) = (counts(200), counts(245));
    assert!(
        high.iter().max().unwrap() - high.iter().min().unwrap() > 2,
        "{high:?}"
    );
    assert!(low.iter().max() < high.iter().min() && low[0] > 0);
}
