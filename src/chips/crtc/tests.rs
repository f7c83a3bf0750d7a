use super::*;

/// What the editors of the two PETs set.
const GRAPHICS_40: [u8; 14] = [49, 40, 41, 15, 49, 0, 25, 37, 0, 7, 0, 0, 0x10, 0];
const TEXT_80: [u8; 14] = [63, 40, 50, 8, 32, 16, 25, 29, 0, 8, 0, 0, 0x10, 0];

/// Each line of a character shows the low byte of its address.
struct Addresses;

impl Characters for Addresses {
    fn pixels(&self, address: u16, _: u8) -> u16 {
        address << 8
    }
}

fn set(crtc: &mut Crtc, register: u8, value: u8) {
    crtc.write(0, register);
    crtc.write(1, value);
}

fn crtc(registers: [u8; 14]) -> Crtc {
    let mut crtc = Crtc::new(Columns::Forty);
    (0..)
        .zip(registers)
        .for_each(|(register, value)| set(&mut crtc, register, value));
    crtc
}

fn shown(crtc: &Crtc, column: usize, y: usize) -> u8 {
    let pixels = &crtc.screen().finished().pixels()
        [y * crtc.screen().finished().width() + 32 + column * 8..][..8];
    pixels.iter().fold(0, |byte, pixel| byte << 1 | pixel)
}

#[test]
fn the_sync_pulse_comes_as_the_registers_say() {
    for (registers, first, period, length) in [
        (GRAPHICS_40, 14_800, 20_000, 800),
        (TEXT_80, 16_704, 20_032, 1024),
    ] {
        let crtc = crtc(registers);
        let late = first + 1_000_000_000 * period;
        assert_eq!(crtc.frame_cycles(), Some(period));
        assert_eq!(crtc.next_edge(0, true), Some(first));
        assert_eq!(crtc.next_edge(late - 1, true), Some(late));
        assert_eq!(crtc.next_edge(late, true), Some(late + period));
        assert_eq!(crtc.next_edge(late, false), Some(late + length));
    }
}

#[test]
fn a_row_past_the_last_ends_the_frame_at_once() {
    let mut crtc = crtc(GRAPHICS_40);
    crtc.catch_up(338 * 50 + 20, &Addresses);
    for (register, value) in [(9, 9), (7, 32), (4, 39)] {
        set(&mut crtc, register, value);
    }
    assert_eq!(crtc.next_edge(crtc.clock, true), Some((339 + 320) * 50));
}

#[test]
fn a_sync_row_that_is_never_reached_gives_no_pulse_but_frames_still_come() {
    let mut crtc = crtc(GRAPHICS_40);
    set(&mut crtc, 7, 60);
    assert_eq!(crtc.next_edge(0, true), None);
    crtc.set_drawing(true);
    for _ in 0..2 {
        crtc.catch_up(crtc.next_frame_at(crtc.clock), &Addresses);
    }
    assert!(crtc.screen().is_fresh());
}

#[test]
fn rows_follow_each_other_in_memory_and_the_picture_is_centred() {
    let mut crtc = crtc(GRAPHICS_40);
    crtc.set_drawing(true);
    crtc.catch_up(60_000, &Addresses);
    assert_eq!(
        [39, 40, 47, 48, 239, 240].map(|y| shown(&crtc, 3, y)),
        [0, 3, 3, 43, (963 % 256) as u8, 0]
    );
}

#[test]
fn a_row_whose_end_is_missed_on_its_last_line_comes_again() {
    let mut crtc = crtc(GRAPHICS_40);
    crtc.set_drawing(true);
    let line = 20_000 + 15 * 50;
    for (time, columns) in [(line + 20, 10), (line + 45, 40), (35_000, 40)] {
        crtc.catch_up(time, &Addresses);
        set(&mut crtc, 1, columns);
    }
    assert_eq!([48, 56, 64].map(|y| shown(&crtc, 3, y)), [43, 43, 83]);
}

#[test]
fn sleeping_and_snapshots_change_nothing_whatever_is_written() {
    let mut seed = 1_u64;
    let mut random = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % below
    };
    let (mut asleep, mut awake) = (crtc(TEXT_80), crtc(TEXT_80));
    awake.set_drawing(true);
    let mut now = 0;
    for _ in 0..1500 {
        let longest = [10, 300, 30_000][random(3) as usize];
        let (end, edge) = (now + random(longest), asleep.next_edge(now, true));
        let mut first_rise = None;
        while now < end {
            let was_in_sync = awake.counters.is_in_vertical_sync();
            now += 1;
            awake.catch_up(now, &Addresses);
            if awake.counters.is_in_vertical_sync() && !was_in_sync {
                first_rise.get_or_insert(now);
            }
        }
        assert_eq!(
            asleep.is_in_vertical_sync(now),
            awake.counters.is_in_vertical_sync()
        );
        assert_eq!(edge.filter(|&edge| edge <= now), first_rise);
        let stored = asleep.stored(now);
        assert_eq!(stored, awake.stored(now));
        asleep = Crtc::new(Columns::Forty);
        asleep.restore(stored, now);
        let highest = [4, 12, 256][random(3) as usize];
        let (register, value) = (random(18) as u8, random(highest) as u8);
        set(&mut asleep, register, value);
        set(&mut awake, register, value);
    }
}
