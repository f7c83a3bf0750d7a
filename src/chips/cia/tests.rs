use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::register::*;
use super::*;

const MAINS_PERIOD: u32 = 20;
const OPEN: Pins = Pins { a: 0xFF, b: 0xFF };
const SECONDS: u8 = TENTHS + 1;
const MINUTES: u8 = TENTHS + 2;

/// A chip whose registers were written long ago, but for the last, which is written in cycle 100.
fn set_up(writes: &[(u8, u8)]) -> Cia {
    let mut cia = Cia::new(MAINS_PERIOD);
    for (age, &(register, value)) in writes.iter().enumerate() {
        cia.write(register, value, 100 - 4 * (writes.len() - 1 - age) as u64);
    }
    cia
}

fn timer_a(latch: u16, control: u8) -> Cia {
    let [low, high] = latch.to_le_bytes();
    set_up(&[
        (INTERRUPTS, 0x81),
        (TIMER_A_LOW, low),
        (TIMER_A_HIGH, high),
        (CONTROL_A, control),
    ])
}

fn watch<const N: usize>(cia: &Cia, register: u8) -> [u8; N] {
    std::array::from_fn(|cycle| cia.peek(register, 101 + cycle as u64, OPEN))
}

fn time(cia: &mut Cia, now: Cycle) -> [u8; 4] {
    [HOURS, MINUTES, SECONDS, TENTHS].map(|register| cia.read(register, now, OPEN))
}

fn clock_at([hours, minutes, seconds, tenths]: [u8; 4]) -> Cia {
    set_up(&[
        (CONTROL_A, 0x80),
        (HOURS, hours),
        (MINUTES, minutes),
        (SECONDS, seconds),
        (TENTHS, tenths),
    ])
}

impl Cia {
    /// Reads the interrupt flags, which clears them and releases the line.
    fn acknowledge(&mut self, now: Cycle) -> u8 {
        self.catch_up(now);
        self.interrupts.acknowledge(self.clock)
    }
}

#[test]
fn a_timer_starts_two_cycles_late_and_shows_its_latch_in_place_of_zero() {
    assert_eq!(
        watch(&timer_a(3, 0x01), TIMER_A_LOW),
        [3, 3, 2, 1, 3, 3, 2, 1, 3]
    );
}

#[test]
fn a_one_shot_timer_reloads_and_stops() {
    let cia = timer_a(3, 0x09);
    assert_eq!(watch(&cia, TIMER_A_LOW), [3, 3, 2, 1, 3, 3, 3]);
    assert_eq!(watch(&cia, CONTROL_A), [9, 9, 9, 9, 8, 8]);
}

#[test]
fn the_line_falls_one_cycle_after_the_flag_rises() {
    let mut cia = timer_a(3, 0x01);
    assert_eq!(watch(&cia, INTERRUPTS), [0, 0, 0, 0, 0x01, 0x81]);
    cia.catch_up(102);
    assert_eq!(cia.next_event(), 106);
    cia.catch_up(5000);
    assert_eq!(
        (cia.interrupt_since(), cia.next_event()),
        (Some(106), Cycle::MAX)
    );
}

#[test]
fn a_read_in_the_cycle_of_the_underflow_prevents_the_interrupt() {
    let mut cia = timer_a(3, 0x09);
    assert_eq!(cia.acknowledge(105), 0x01);
    cia.catch_up(200);
    assert_eq!(cia.interrupt_since(), None);
}

#[test]
fn timer_b_loses_its_flag_just_after_a_read() {
    let mut cia = set_up(&[
        (INTERRUPTS, 0x82),
        (TIMER_B_LOW, 3),
        (TIMER_B_HIGH, 0),
        (CONTROL_B, 0x09),
    ]);
    assert_eq!(cia.acknowledge(104), 0);
    assert_eq!(cia.acknowledge(200), 0x80);
}

#[test]
fn timer_b_counts_the_underflows_of_timer_a() {
    let cia = set_up(&[
        (CONTROL_B, 0x41),
        (TIMER_A_LOW, 99),
        (TIMER_A_HIGH, 0),
        (CONTROL_A, 0x01),
    ]);
    let count =
        |now| u16::from_le_bytes([TIMER_B_LOW, TIMER_B_HIGH].map(|r| cia.peek(r, now, OPEN)));
    assert_eq!(count(150 + 100 * 1000), 0xFFFF - 1000);
    assert_eq!(count(150 + 100 * (1000 + (1 << 40))), 0xFFFF - 1000);
}

#[test]
fn timers_pulse_or_toggle_port_b() {
    let pb6 = |cia: Cia| {
        (101..111)
            .map(|now| cia.port_b(now) >> 6 & 1)
            .collect::<Vec<_>>()
    };
    assert_eq!(pb6(timer_a(3, 0x03)), [0, 0, 0, 0, 1, 0, 0, 0, 1, 0]);
    assert_eq!(pb6(timer_a(3, 0x07)), [1, 1, 1, 1, 0, 0, 0, 0, 1, 1]);
}

#[test]
fn ports_drive_their_outputs_and_pull_up_their_inputs() {
    let cia = set_up(&[(DIRECTION_A, 0x0F), (PORT_A, 0x55)]);
    assert_eq!((cia.port_a(), cia.port_b(100)), (0xF5, 0xFF));
}

#[test]
fn jiffies_can_be_batched_only_while_nothing_else_may_interrupt() {
    let mut cia = timer_a(0x4025, 0x11);
    cia.catch_up(110);
    assert_eq!(cia.jiffy_period(), Some(0x4026));
    let first = cia.next_event();
    let later = first + 0x4026 * 1_000_000_000;
    assert_eq!(cia.acknowledge(later + 50), 0x81);
    assert_eq!(cia.next_event(), later + 0x4026);
    cia.write(INTERRUPTS, 0x84, later + 60);
    assert_eq!(cia.jiffy_period(), None);
}

#[test]
fn a_byte_takes_fifteen_underflows_to_flag_that_it_has_gone() {
    let mut cia = timer_a(99, 0x41);
    cia.write(SERIAL_DATA, 0x55, 110);
    assert_eq!(cia.acknowledge(100 + 1490) & source::SERIAL, 0);
    assert_ne!(cia.acknowledge(100 + 1510) & source::SERIAL, 0);
    assert_eq!(cia.acknowledge(100_000) & source::SERIAL, 0);
}

/// Whether the flag rises when sending is switched off in cycle `off`, and later on again.
fn flags_after_cutting_off(latch: u16, off: Cycle) -> bool {
    let mut cia = timer_a(latch, 0x41);
    cia.write(SERIAL_DATA, 0x55, 110);
    cia.write(CONTROL_A, 0x00, off);
    assert_eq!(cia.acknowledge(off + 10) & source::SERIAL, 0);
    cia.write(CONTROL_A, 0x40, off + 20);
    cia.acknowledge(off + 30) & source::SERIAL != 0
}

#[test]
fn sending_that_was_cut_off_in_mid_bit_raises_the_flag_when_switched_on_again() {
    assert_eq!(
        [150, 250, 350, 450].map(|off| flags_after_cutting_off(99, off)),
        [false, true, false, true]
    );
}

#[test]
fn a_timer_that_underflows_in_every_cycle_never_finishes_the_first_bit() {
    assert!((1000..1004).all(|off| flags_after_cutting_off(0, off)));
}

#[test]
fn the_time_of_day_carries_through_to_noon_and_on_to_one() {
    let mut cia = clock_at([0x11, 0x59, 0x59, 0x09]);
    assert_eq!(time(&mut cia, 199), [0x11, 0x59, 0x59, 0x09]);
    assert_eq!(time(&mut cia, 200), [0x92, 0, 0, 0]);
    assert_eq!(time(&mut cia, 200 + 100 * 36_000), [0x81, 0, 0, 0]);
}

#[test]
fn writing_twelve_o_clock_flips_am_and_pm() {
    assert_eq!(time(&mut clock_at([0x12, 0, 0, 0]), 101)[0], 0x92);
}

#[test]
fn a_digit_beyond_nine_wraps_without_a_carry() {
    assert_eq!(time(&mut clock_at([1, 0, 0, 0x0F]), 200), [1, 0, 0, 0]);
}

#[test]
fn reading_the_hours_latches_the_time_and_writing_them_stops_it() {
    let mut cia = clock_at([1, 0, 0, 0]);
    cia.read(HOURS, 200, OPEN);
    assert_eq!(cia.read(TENTHS, 500, OPEN), 1);
    assert_eq!(cia.read(TENTHS, 501, OPEN), 4);
    cia.write(HOURS, 2, 502);
    assert_eq!(time(&mut cia, 9000), [2, 0, 0, 4]);
}

#[test]
fn the_alarm_interrupts() {
    let mut cia = clock_at([1, 0, 0, 0]);
    for (register, value) in [
        (CONTROL_B, 0x80),
        (SECONDS, 2),
        (HOURS, 1),
        (INTERRUPTS, 0x84),
    ] {
        cia.write(register, value, 101);
    }
    cia.catch_up(10_000);
    assert_eq!(cia.interrupt_since(), Some(100 + 20 * 100 + 1));
}

/// A wait, a register, and a value to write or none to read. Small values keep the timers busy.
fn access() -> impl Strategy<Value = (u64, u8, Option<u8>)> {
    let wait = prop_oneof![0..4u64, 0..40u64, 0..600u64];
    let access = prop_oneof![
        (0..16u8, any::<Option<u8>>()),
        (CONTROL_A..=CONTROL_B, any::<u8>().prop_map(Some)),
        (
            CONTROL_A..=CONTROL_B,
            any::<u8>().prop_map(|v| Some(v & 0x56 | 1))
        ),
        (Just(INTERRUPTS), any::<Option<u8>>()),
        (Just(SERIAL_DATA), Just(Some(0))),
        (
            prop_oneof![Just(TIMER_A_LOW), Just(TIMER_B_LOW)],
            (0..6u8).prop_map(Some)
        ),
        (
            prop_oneof![Just(TIMER_A_HIGH), Just(TIMER_B_HIGH)],
            Just(Some(0))
        ),
    ];
    (wait, access).prop_map(|(wait, (register, value))| (wait, register, value))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(6526),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn asleep_equals_ticked_every_cycle(accesses in prop::collection::vec(access(), 1..120)) {
        let mut asleep = Cia::new(MAINS_PERIOD * 5);
        let mut ticked = asleep.clone();
        for (wait, register, value) in accesses {
            let now = ticked.clock + wait;
            let (was_low, promised) = (asleep.interrupt_since().is_some(), asleep.next_event());
            prop_assert!(promised > asleep.clock);
            (0..wait).for_each(|_| ticked.tick());
            asleep.catch_up(now);
            prop_assert_eq!(&asleep, &ticked);
            prop_assert!(was_low || ticked.interrupt_since().is_none_or(|fell| fell >= promised));
            for cia in [&mut asleep, &mut ticked] {
                match value {
                    Some(value) => cia.write(register, value, now),
                    None => _ = cia.read(register, now, OPEN),
                }
            }
        }
    }
}
