//! Resuming a snapshot equals never having stopped, and no snapshot does harm.

mod contents;
mod fuzz;
mod kept;

use breadbin::{Machine, Program, Stop};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Sprites, sound, a raster interrupt of its own, INPUT, DEF FN and a garbage collection.
const LISTING: &str = include_str!("busy.bas");
const KEYS: &str = "{WAIT 3}ADA,12\n{WAIT 2}X";

fn started() -> Machine {
    let mut machine = Machine::new();
    machine.start(&Program::from_listing(LISTING).unwrap());
    machine.type_keys(KEYS).unwrap();
    machine
}

fn outcome(mut machine: Machine) -> impl PartialEq {
    assert_eq!(machine.run(u64::MAX), Stop::Ready);
    let (cycles, printed) = (machine.cycles(), machine.printed().to_vec());
    let memory: Vec<u8> = (0x200..0xe000)
        .map(|address| machine.peek(address))
        .collect();
    (
        cycles,
        printed,
        memory,
        machine.jiffies(),
        machine.next_frame().to_png(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn snapshots_at_any_cycles_change_nothing(spans in vec(prop_oneof![1..200_u64, 1..150_000_u64], 1..16)) {
        let mut machine = started();
        for span in spans {
            machine.run(span);
            machine = Machine::from_snapshot(&machine.snapshot()).unwrap();
        }
        prop_assert!(outcome(machine) == outcome(started()));
    }
}
