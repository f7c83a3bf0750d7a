//! Resuming a snapshot equals never having stopped, and no snapshot does harm.

mod contents;
mod fuzz;
mod kept;
#[path = "../devices/made.rs"]
mod made;

use breadbin::{Machine, Model, Program, Standard, Stop};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each has sound, interrupts of its own, INPUT, DEF FN and a garbage collection.
const BUSY: [(Model, &str); 4] = [
    (Model::C64, include_str!("busy.bas")),
    (Model::Vic20, include_str!("busy-vic20.bas")),
    (Model::Pet4032, include_str!("busy-pet.bas")),
    (Model::Pet8032, include_str!("busy-pet.bas")),
];
const KEYS: &str = "{WAIT 3}ADA,12\n{WAIT 2}X";

fn started((model, listing): (Model, &str)) -> Machine {
    let mut machine = Machine::of(model, Standard::Pal);
    machine.start(&Program::from_listing_for(model, listing).unwrap());
    machine.type_keys(KEYS).unwrap();
    machine
}

fn outcome(mut machine: Machine) -> impl PartialEq {
    assert_eq!(machine.run(u64::MAX), Stop::Ready);
    let (cycles, printed) = (machine.cycles(), machine.printed().to_vec());
    let memory: Vec<u8> = (0x200..0xe900)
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
        for busy in BUSY {
            let mut machine = started(busy);
            for &span in &spans {
                machine.run(span);
                machine = Machine::from_snapshot(&machine.snapshot()).unwrap();
            }
            prop_assert!(outcome(machine) == outcome(started(busy)), "on the {}", busy.0);
        }
    }
}
