use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::register::*;
use super::*;
use crate::snapshot::Mirror;

const HIGH: Pins = Pins { a: 0xff, b: 0xff };
/// The shift register's modes, as they lie in the auxiliary control register.
const IN_EVERY_CYCLE: u8 = 0x08;
const IN_BY_CB1: u8 = 0x0c;
const OUT_FOR_EVER: u8 = 0x10;
const OUT_BY_TIMER: u8 = 0x14;
const OUT_EVERY_CYCLE: u8 = 0x18;

/// A chip that has had all these writes in cycle 0.
fn written(writes: &[(u8, u8)]) -> Via {
    let mut via = Via::default();
    for &(register, value) in writes {
        via.write(register, value, 0);
    }
    via
}

fn trace<const CYCLES: usize>(via: &Via, register: u8) -> [u8; CYCLES] {
    std::array::from_fn(|cycle| via.peek(register, cycle as Cycle + 1, HIGH))
}

#[test]
fn timer_1_shows_all_ones_before_it_is_loaded_and_interrupts_once() {
    let mut via = written(&[(ENABLE, 0xc0), (TIMER_1_LOW, 2), (TIMER_1_HIGH, 0)]);
    assert_eq!(trace(&via, TIMER_1_LOW), [2, 1, 0, 0xff, 2, 1, 0, 0xff, 2]);
    assert_eq!(trace(&via, FLAGS), [0, 0, 0, 0xc0]);
    assert_eq!(via.next_event(), 4);
    via.catch_up(50);
    assert_eq!(via.interrupt_since(), Some(4));
    via.write(LATCH_1_HIGH, 0, 51);
    assert_eq!(
        (via.interrupt_since(), via.next_event()),
        (None, Cycle::MAX)
    );
}

#[test]
fn pb7_gives_one_pulse_or_a_square_wave() {
    let pb7 = |auxiliary| {
        let via = written(&[
            (AUXILIARY_CONTROL, auxiliary),
            (TIMER_1_LOW, 1),
            (TIMER_1_HIGH, 0),
        ]);
        trace(&via, PORT_B).map(|levels| levels >> 7)
    };
    assert_eq!(pb7(DRIVES_PB7), [0, 0, 1, 1, 1, 1, 1, 1, 1]);
    assert_eq!(pb7(DRIVES_PB7 | RUNS_FREELY), [0, 0, 1, 1, 1, 0, 0, 0, 1]);
}

#[test]
fn timer_2_runs_on_past_zero_or_counts_pulses() {
    let mut via = written(&[(TIMER_2_LOW, 2), (TIMER_2_HIGH, 0)]);
    assert_eq!(trace(&via, TIMER_2_LOW), [2, 1, 0, 0xff, 0xfe]);
    assert_eq!(trace(&via, FLAGS), [0, 0, 0, flag::TIMER_2]);
    via.write(AUXILIARY_CONTROL, COUNTS_PULSES, 10);
    via.write(TIMER_2_HIGH, 0, 20);
    let flags = [100, 200, 300].map(|cycle| {
        via.pulse_pb6(cycle);
        via.peek(FLAGS, cycle, HIGH)
    });
    assert_eq!(flags, [0, 0, flag::TIMER_2]);
}

#[test]
fn the_system_clock_shifts_a_bit_in_two_cycles() {
    let shifted = |mode| {
        let via = written(&[(AUXILIARY_CONTROL, mode), (SHIFT, 1)]);
        [7, 14, 30].map(|cycle| via.peek(SHIFT, cycle, HIGH))
    };
    assert_eq!(shifted(IN_EVERY_CYCLE), [0x0f, 0x7f, 0xff]);
    assert_eq!(shifted(OUT_EVERY_CYCLE), [0x08, 0x80, 0x01]);
}

#[test]
fn a_byte_goes_out_once_or_round_for_ever() {
    let changes = |mode| {
        let mut via = written(&[
            (AUXILIARY_CONTROL, mode),
            (TIMER_2_LOW, 8),
            (TIMER_2_HIGH, 0),
            (SHIFT, 0x0f),
        ]);
        via.record_cb2(true, 0);
        (
            via.take_cb2_changes(300),
            via.peek(FLAGS, 300, HIGH) & flag::SHIFT,
        )
    };
    let round = [(12, false), (92, true), (172, false), (252, true)];
    assert_eq!(changes(OUT_BY_TIMER), (round[..2].to_vec(), flag::SHIFT));
    assert_eq!(changes(OUT_FOR_EVER), (round.to_vec(), 0));
}

#[test]
fn a_tone_that_nobody_hears_takes_no_time() {
    let mut via = written(&[
        (AUXILIARY_CONTROL, OUT_FOR_EVER),
        (TIMER_2_LOW, 0),
        (SHIFT, 0x55),
    ]);
    assert!([0x55, 0xaa].contains(&via.read(SHIFT, 1 << 60, HIGH)));
}

#[test]
fn another_s_clock_shifts_a_byte_in() {
    let mut via = written(&[(AUXILIARY_CONTROL, IN_BY_CB1), (SHIFT, 0)]);
    for bit in 0..8 {
        assert_eq!(via.peek(FLAGS, bit * 2, HIGH) & flag::SHIFT, 0);
        via.set_cb1(false, 0, bit * 2 + 1);
        via.set_cb2(0xc5 << bit & 0x80 != 0, bit * 2 + 1);
        via.set_cb1(true, 0, bit * 2 + 2);
    }
    assert_eq!(via.peek(FLAGS, 20, HIGH) & flag::SHIFT, flag::SHIFT);
    assert_eq!(via.read(SHIFT, 20, HIGH), 0xc5);
}

#[test]
fn ca1_latches_port_a_and_ends_a_handshake() {
    let mut via = written(&[
        (AUXILIARY_CONTROL, LATCHES_A),
        (PERIPHERAL_CONTROL, 0x08),
        (PORT_A, 0),
    ]);
    assert!(!via.ca2());
    via.set_ca1(false, 0x42, 5);
    assert!(via.ca2());
    let reads =
        [PORT_A_QUIETLY, FLAGS, PORT_A, FLAGS, PORT_A].map(|register| via.read(register, 9, HIGH));
    assert_eq!(reads, [0x42, flag::CA1, 0x42, 0, 0xff]);
}

#[test]
fn ca2_pulses_for_a_cycle_or_interrupts_on_its_own() {
    let via = written(&[(PERIPHERAL_CONTROL, 0x0a), (PORT_A, 0)]);
    assert_eq!(
        [0, 1, 2].map(|cycle| via.c2_levels(cycle).0),
        [true, false, true]
    );
    for (control, left) in [(0x00, 0), (0x02, flag::CA2)] {
        let mut via = written(&[(PERIPHERAL_CONTROL, control)]);
        via.set_ca2(false, 1);
        assert_eq!(via.peek(FLAGS, 1, HIGH), flag::CA2);
        via.read(PORT_A, 2, HIGH);
        assert_eq!(via.peek(FLAGS, 2, HIGH), left);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(6522),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// It also wakes in time for its interrupts, and survives a snapshot.
    #[test]
    fn a_sleeping_chip_equals_one_that_is_ticked(
        accesses in vec((
            prop_oneof![1..6_u64, 1..60_u64, 1..900_u64],
            prop_oneof![0..19_u8, TIMER_1_LOW..PERIPHERAL_CONTROL],
            prop::option::weighted(0.75, prop_oneof![0..4_u8, 0..32_u8, any::<u8>()]),
        ), 1..80),
    ) {
        let (mut sleeping, mut ticked, mut cycle) = (Via::default(), Via::default(), 0);
        for (gap, register, value) in accesses {
            let (due, was_low) = (sleeping.next_event(), sleeping.interrupt_since().is_some());
            for _ in 0..gap {
                cycle += 1;
                ticked.catch_up(cycle);
                prop_assert!(was_low || cycle >= due || ticked.interrupt_since().is_none());
            }
            let peeked = sleeping.peek(register, cycle, HIGH);
            let [read, ticked_read] = [&mut sleeping, &mut ticked].map(|via| {
                match (register, value) {
                    (16, _) => via.set_ca1(value.is_some(), 0, cycle),
                    (17, _) => via.set_cb1(value.is_some(), 0, cycle),
                    (18, _) => via.pulse_pb6(cycle),
                    (_, Some(value)) => via.write(register, value, cycle),
                    (_, None) => return via.read(register, cycle, HIGH),
                }
                peeked
            });
            prop_assert_eq!([read, ticked_read], [peeked; 2]);
            sleeping = Via::restored(sleeping.stored());
            prop_assert_eq!(&sleeping, &ticked);
        }
    }
}
