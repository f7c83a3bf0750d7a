//! Stolen cycles.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn stolen_in_a_frame(bench: &mut Bench) -> u64 {
    let frame = bench.vic.standard().cycles_per_frame();
    frame - bench.vic.stalls().pass(frame, u64::MAX, 2 * frame).1
}

#[test]
fn bad_lines_steal_43_cycles_and_sprites_2_each_after_a_warning_of_3() {
    for standard in [Standard::Pal, Standard::Ntsc] {
        let mut bench = Bench::new(standard);
        assert_eq!(stolen_in_a_frame(&mut bench), 25 * 43);
        bench.set(&[(CONTROL_1, 0)]);
        assert_eq!(stolen_in_a_frame(&mut bench), 0);
        for sprite in 0..8 {
            bench.show_sprite(sprite, 100, 100);
            assert_eq!(
                stolen_in_a_frame(&mut bench),
                21 * (5 + 2 * u64::from(sprite))
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(6569),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_forecast_is_what_the_raster_unit_goes_on_to_do(
        standard in prop_oneof![Just(Standard::Pal), Just(Standard::Ntsc)],
        writes in prop::collection::vec((0..9_000u64, 0..=SPRITE_EXPAND_Y, any::<u8>()), 60),
        payments in prop::collection::vec(prop_oneof![1..70u64, 1..9_000u64], 50),
    ) {
        let mut bench = Bench::new(standard);
        bench.with(|vic, now, memory| vic.set_drawing(false, now, memory));
        bench.vic.stalls();
        for (wait, register, value) in writes {
            bench.now += wait / 16;
            bench.set(&[(register, value)]);
        }
        bench.with(|vic, now, memory| vic.catch_up(now, memory));

        let (mut raster, registers) = (bench.vic.raster, bench.vic.registers);
        for cycles in payments {
            let start = raster.clock;
            let (free, stall) = bench.vic.stalls().next_free_span(start);
            let mut left = cycles;
            while left > 0 {
                let time = raster.clock;
                raster.tick(&registers);
                let is_stolen = raster.stalls_cpu();
                prop_assert!(time >= stall || is_stolen == (time < free));
                left -= u64::from(!is_stolen);
            }
            let mut short = bench.vic.stalls().clone();
            let end = raster.clock;
            prop_assert_eq!(short.pass(start, cycles, end - 1), (end - 1, cycles - 1));
            prop_assert_eq!(bench.vic.stalls().pass(start, cycles, end + 99), (end, cycles));
        }
    }
}
