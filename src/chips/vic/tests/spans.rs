//! Spans give what single cycles give, with the registers written as thickly as a demo does.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const FRAMES: u64 = 3;
/// The cycle in which a write of 38 columns opens the side border.
const BETWEEN_RIGHT_EDGES: u8 = 56;

#[derive(Clone, Debug)]
enum Action {
    Write(u8, u8),
    Read(u8),
    /// Changes these bits of a register.
    Flip(u8, u8),
    SpriteOnNextLine(u8),
    OpenSideBorder,
}

fn action() -> impl Strategy<Value = Action> {
    let write = |registers: std::ops::RangeInclusive<u8>| {
        (registers, any::<u8>()).prop_map(|(register, value)| Action::Write(register, value))
    };
    let flip = |register, choices: &'static [u8]| {
        prop::sample::select(choices).prop_map(move |bits| Action::Flip(register, bits))
    };
    prop_oneof![
        3 => write(SPRITE_0_X..=SPRITE_X_HIGH),
        3 => write(SPRITE_EXPAND_Y..=SPRITE_EXPAND_X),
        3 => write(BORDER_COLOUR..=SPRITE_7_COLOUR),
        1 => flip(SPRITE_ENABLE, &[0x01, 0x06, 0x38, 0xff]),
        2 => flip(CONTROL_1, &[0x01, 0x02, 0x07, 0x08, 0x20, 0x20, 0x40, 0x60]),
        2 => flip(CONTROL_2, &[0x01, 0x02, 0x07, 0x08, 0x10]),
        3 => (0..8u8).prop_map(Action::SpriteOnNextLine),
        3 => Just(Action::OpenSideBorder),
        3 => (SPRITE_SPRITE_COLLISIONS..=SPRITE_GRAPHICS_COLLISIONS).prop_map(Action::Read),
    ]
}

/// The same chip twice. One is ticked, and the other catches up as it likes.
struct Twins {
    ticked: Bench,
    lazy: Bench,
}

impl Twins {
    fn new(standard: Standard, is_drawing: bool) -> Self {
        let [ticked, mut lazy] = [(); 2].map(|()| {
            let mut bench = Bench::new(standard);
            for (address, byte) in (0u32..).zip(bench.ram.iter_mut()) {
                let noise = address.wrapping_mul(0x9e37_79b9).to_be_bytes();
                *byte = noise[0] & (noise[1] | noise[2]);
            }
            bench.colours = std::array::from_fn(|cell| bench.ram[cell] & 0x0f);
            bench.set(&[(SPRITE_ENABLE, 0xff)]);
            bench
        });
        lazy.with(|vic, now, memory| vic.set_drawing(is_drawing, now, memory));
        Self { ticked, lazy }
    }

    fn go_to(&mut self, time: Cycle) {
        (self.ticked.now, self.lazy.now) = (time, time);
        self.ticked.with(|vic, now, memory| {
            while vic.raster.clock < now {
                vic.tick(memory);
            }
        });
    }

    fn write(&mut self, register: u8, value: u8) {
        self.ticked.set(&[(register, value)]);
        self.lazy.set(&[(register, value)]);
    }

    fn act(&mut self, action: &Action) {
        let (standard, now) = (self.ticked.vic.standard(), self.ticked.now);
        let (line, registers) = (standard.beam_at(now).line, self.ticked.vic.registers);
        match *action {
            Action::Write(register, value) => self.write(register, value),
            Action::Read(register) => {
                assert_eq!(self.lazy.read(register), self.ticked.read(register));
            }
            Action::Flip(register, bits) => self.write(register, registers.read(register) ^ bits),
            Action::SpriteOnNextLine(sprite) => self.write(2 * sprite + 1, (line + 1) as u8),
            Action::OpenSideBorder => {
                let wide = registers.read(CONTROL_2) | 0x08;
                self.write(CONTROL_2, wide);
                let (line, cycle) = (standard.line_after(line), BETWEEN_RIGHT_EDGES);
                self.go_to(standard.next_time_at(Beam { line, cycle }, now) + 1);
                self.write(CONTROL_2, wide & !0x08);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(6567),
        max_shrink_iters: 400,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn spans_give_the_state_and_pixels_of_single_cycles(
        standard in prop_oneof![Just(Standard::Pal), Just(Standard::Ntsc)],
        is_drawing in prop::bool::weighted(0.7),
        script in prop::collection::vec(
            (prop_oneof![20 => 1..12u64, 10 => 1..70u64, 1 => 1..400u64], action()),
            1..200,
        ),
    ) {
        let mut twins = Twins::new(standard, is_drawing);
        let mut frames = 0;
        for (wait, action) in script.iter().cycle() {
            twins.go_to(twins.lazy.now + wait);
            twins.act(action);
            let Twins { ticked, lazy } = &mut twins;
            if lazy.vic.raster.clock == lazy.now {
                prop_assert_eq!(lazy.vic.essence(), ticked.vic.essence());
            }
            if standard.frames_at(lazy.now) > frames {
                frames += 1;
                lazy.with(|vic, now, memory| vic.catch_up(now, memory));
                let [ours, right] = [lazy, ticked].map(|bench| bench.vic.screen().finished());
                let wrong = (ours.pixels().iter().zip(right.pixels())).position(|(a, b)| a != b);
                let wrong = wrong.map(|at| (at % ours.width(), at / ours.width()));
                prop_assert_eq!(wrong.filter(|_| is_drawing), None, "the column and row of a pixel");
            }
            if frames == FRAMES {
                break;
            }
        }
    }
}
