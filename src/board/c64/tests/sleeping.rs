//! Sleeping chips give the same results as chips woken in every cycle.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Clone, Debug)]
enum Action {
    Poke(u16, u8),
    Load(u16),
    /// Writes this far from the byte of the screen that the beam is at.
    PokeNearBeam {
        base: u16,
        offset: u16,
        value: u8,
    },
    /// Puts a sprite this many lines below the beam.
    SpriteNearBeam {
        sprite: u16,
        lines: u8,
    },
    Fill(u16, usize, u8),
    Draw(bool),
    Snapshot,
}

fn action() -> impl Strategy<Value = Action> {
    let poke = |addresses: std::ops::RangeInclusive<u16>| {
        (addresses, any::<u8>()).prop_map(|(address, value)| Action::Poke(address, value))
    };
    let choice = |address: u16, values: &'static [u8]| {
        prop::sample::select(values).prop_map(move |value| Action::Poke(address, value))
    };
    let near_beam = (
        prop::sample::select(&[SCREEN, COLOURS][..]),
        0..120u16,
        any::<u8>(),
    );
    let loads = &[
        0xd011, 0xd012, 0xd013, 0xd019, 0xd01e, 0xd01f, 0xd800, 0xde00, 0xdc0d,
    ];
    prop_oneof![
        6 => poke(0xd000..=0xd02e),
        3 => poke(0xd015..=0xd01d),
        3 => choice(0xd011, &[0x1b, 0x1b, 0x17, 0x18, 0x3b, 0x5c, 0x0b, 0x9f]),
        3 => choice(0xd015, &[0, 0, 0, 0x01, 0x0c, 0xff]),
        2 => choice(0xd018, &[0x14, 0x18]),
        2 => choice(0xd019, &[0x0f]),
        1 => choice(0xdd00, &[3, 3, 3, 2]),
        1 => choice(0xdc03, &[0x00, 0x10]),
        1 => poke(0x07f8..=0x07ff),
        1 => poke(0x3fff..=0x3fff),
        2 => poke(0x0340..=0x037f),
        2 => poke(0x2000..=0x27ff),
        5 => near_beam.prop_map(|(base, offset, value)| Action::PokeNearBeam { base, offset, value }),
        3 => (0..8u16, 0..3u8).prop_map(|(sprite, lines)| Action::SpriteNearBeam { sprite, lines }),
        1 => (0x0300..0x2800u16, 0..0x800usize, any::<u8>())
            .prop_map(|(address, length, value)| Action::Fill(address, length, value)),
        6 => prop::sample::select(&loads[..]).prop_map(Action::Load),
        2 => any::<bool>().prop_map(Action::Draw),
        1 => Just(Action::Snapshot),
    ]
}

fn wait() -> impl Strategy<Value = u64> {
    prop_oneof![14 => 1..70u64, 10 => 1..700u64, 5 => 1..20_000u64, 1 => 80_000..140_000u64]
}

fn busy_board(standard: Standard, sprites: u8) -> Board {
    let mut board = board(standard);
    for (address, byte) in board.ram_mut().iter_mut().enumerate() {
        let noise = (address as u32).wrapping_mul(0x9e37_79b9).to_be_bytes();
        *byte = noise[0] & noise[1];
    }
    board.fill(0x07f8, 8, 13);
    for sprite in 0..8 {
        board.poke(0xd000 + 2 * sprite, 20 + 30 * sprite as u8);
        board.poke(0xd001 + 2 * sprite, 40 + 25 * sprite as u8);
    }
    pokes(
        &mut board,
        &[(0xdd00, 3), (0xdd02, 3), (0xd018, 0x18), (0xd015, sprites)],
    );
    pokes(
        &mut board,
        &[(0xd016, 0x08), (0xd020, 14), (0xd021, 6), (0xd022, 2)],
    );
    board
}

fn act(board: &mut Board, action: &Action) -> Option<u8> {
    let line = u16::from(board.peek(0xd012));
    match *action {
        Action::Load(address) => return Some(board.load(address)),
        Action::Poke(address, value) => board.poke(address, value),
        Action::PokeNearBeam {
            base,
            offset,
            value,
        } => {
            board.poke(
                base + (line.saturating_sub(59) / 8 * 40 + offset) % 1000,
                value,
            );
        }
        Action::SpriteNearBeam { sprite, lines } => {
            board.poke(0xd001 + 2 * sprite, (line as u8).wrapping_add(lines));
        }
        Action::Fill(address, length, value) => board.fill(address, length, value),
        Action::Draw(_) | Action::Snapshot => {}
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(64),
        max_shrink_iters: 400,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sleeping_chips_give_the_state_and_pixels_of_chips_woken_every_cycle(
        standard in prop_oneof![Just(Standard::Pal), Just(Standard::Ntsc)],
        sprites in prop_oneof![Just(0), any::<u8>()],
        script in prop::collection::vec((wait(), action()), 1..100),
    ) {
        let mut asleep = busy_board(standard, sprites);
        let mut awake = asleep.clone();
        awake.set_drawing(true);
        let mut first_whole_frame = u64::MAX;
        for (wait, action) in script {
            let end = asleep.now() + wait;
            let mut free = 0;
            while awake.now() < end {
                free += awake.spend(1, awake.now() + 1, true);
                awake.wake_video();
            }
            prop_assert_eq!(asleep.spend(u64::MAX, end, true), free);
            prop_assert_eq!(asleep.irq_low_since(), awake.irq_low_since());
            if asleep.frame_count() >= first_whole_frame {
                prop_assert!(asleep.frame() == awake.frame(), "the frames differ");
            }
            let mut woken = asleep.clone();
            woken.wake_video();
            prop_assert_eq!(woken.vic().essence(), awake.vic().essence());

            prop_assert_eq!(act(&mut asleep, &action), act(&mut awake, &action));
            match action {
                Action::Draw(drawing) => asleep.set_drawing(drawing),
                Action::Snapshot => asleep = through_snapshot(&asleep),
                _ => {}
            }
            first_whole_frame = match asleep.is_drawing() {
                true => first_whole_frame.min(asleep.frame_count() + 2),
                false => u64::MAX,
            };
        }
    }

    #[test]
    fn spending_in_parts_is_spending_the_sum(
        sprites in any::<u8>(),
        parts in prop::collection::vec(prop_oneof![0..9u64, 0..900u64, 0..90_000u64], 200),
    ) {
        let mut in_parts = busy_board(Standard::Pal, sprites);
        let mut at_once = in_parts.clone();
        for &cycles in &parts {
            prop_assert_eq!(in_parts.spend(cycles, Cycle::MAX, false), cycles);
        }
        at_once.spend(parts.iter().sum(), Cycle::MAX, false);
        prop_assert_eq!(in_parts.now(), at_once.now());
    }
}

#[test]
fn a_century_passes_at_once_with_sprites_colliding() {
    const FRAMES: u64 = 100 * 365 * 24 * 3600 * 50;
    for drawing in [false, true] {
        let mut board = busy_board(Standard::Pal, 0x02);
        board.set_drawing(drawing);
        let free = FRAMES * (312 * 63 - 25 * 43 - 21 * 5);
        board.spend(free, Cycle::MAX, false);
        assert_eq!(board.now(), FRAMES * 312 * 63);
        assert_eq!(board.load(0xd01f), 0x02);
    }
}
