//! What holds on the VIC-20 and the PET alike, and what the tests of each machine share.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::cpu::Bus;
use crate::snapshot::Snapshot;

pub const ROM_BYTE: u8 = 0x4c;
pub const CHARACTER_BYTE: u8 = 0xc5;

/// A board whose ROMs each hold one byte throughout.
pub fn board(model: Model) -> Board {
    let roms = Roms::new(
        &[(Roms::START, &[ROM_BYTE; Roms::LEN])],
        &[CHARACTER_BYTE; 0x1000],
    );
    let mut board = Board::new(model, Standard::Pal, Arc::new(roms));
    board.idle_until(10);
    board
}

pub fn pokes(board: &mut Board, writes: &[(u16, u8)]) {
    for &(address, value) in writes {
        board.poke(address, value);
    }
}

pub fn through_snapshot(board: &Board) -> Board {
    let mut snapshot = Snapshot::from_bytes(&board.stored().to_bytes()).unwrap();
    Board::restored(&mut snapshot, Arc::clone(board.roms())).unwrap()
}

/// Waits for the interrupt that `jiffy_timer` foretells, twice, and returns its period.
pub fn jiffy_period(board: &mut Board, acknowledge: u16) -> u64 {
    let (first, period) = board.jiffy_timer().unwrap();
    for due in [first, first + period] {
        board.spend(u64::MAX, Cycle::MAX, false);
        assert_eq!((board.now(), board.jiffy_timer()), (due, None));
        board.load(acknowledge);
    }
    period
}

#[test]
fn the_debug_cartridge_has_its_place_on_each_machine() {
    for (model, address) in [
        (Model::Vic20, 0x910f),
        (Model::Pet4032, 0x8bff),
        (Model::Pet8032, 0x8bff),
    ] {
        let mut board = board(model);
        board.poke(address, 1);
        board.set_debug_cart(true);
        pokes(&mut board, &[(0xd7ff, 2), (address - 1, 3), (address, 4)]);
        assert_eq!(board.take_stop(), Some(Stop::DebugExit(4)));
    }
}

#[test]
fn the_first_two_bytes_are_plain_ram() {
    for model in [Model::Vic20, Model::Pet4032] {
        let mut board = board(model);
        pokes(&mut board, &[(0, 0x4c), (1, 0)]);
        assert_eq!(
            [board.load(0), board.peek(1), board.ram()[0]],
            [0x4c, 0, 0x4c]
        );
        assert!(board.is_ram(0) && board.io_visible());
    }
}

#[test]
fn ram_wakes_up_in_each_machine_s_pattern() {
    let bytes = |model| [0x0288, 0x028b, 0x008c, 0x408c].map(|at| board(model).peek(at));
    assert_eq!(bytes(Model::Vic20Plus24k), [0xff, 0x00, 0xff, 0xff]);
    assert_eq!(bytes(Model::Pet4032), [0x00, 0xff, 0xff, 0x00]);
}

#[test]
fn a_chunk_of_another_machine_is_refused() {
    let snapshot = Snapshot {
        model: Model::Pet8032,
        ..board(Model::Vic20).stored()
    };
    let error = Snapshot::from_bytes(&snapshot.to_bytes()).unwrap_err();
    assert!(
        error.to_string().contains("a pet8032 has no such part"),
        "{error}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// One board is woken in every cycle; the other sleeps, and goes through snapshots.
    #[test]
    fn sleep_and_snapshots_change_nothing(
        model in prop::sample::select(&[Model::Vic20, Model::Pet4032, Model::Pet8032][..]),
        steps in vec((
            prop_oneof![4 => 0..8_u64, 2 => 0..300_u64, 1 => 0..9_000_u64],
            0..0x48_u16,
            prop::option::weighted(0.7, prop_oneof![0..8_u8, any::<u8>()]),
        ), 1..120),
    ) {
        let starts = match model.family() {
            Family::Pet => [0xe810, 0xe820, 0xe840, 0xe880],
            _ => [0x9110, 0x9120, 0x9130, 0x9000],
        };
        let (mut sleeping, mut awake) = (board(model), board(model));
        for (gap, target, value) in steps {
            sleeping.idle_until(sleeping.now() + gap);
            while awake.now() < sleeping.now() {
                awake.idle_until(awake.now() + 1);
                each!(&mut awake.chips, chips => chips.wake_all(&mut awake.common));
            }
            if target % 8 == 0 {
                sleeping = through_snapshot(&sleeping);
            }
            let address = starts.get(usize::from(target / 16)).map(|start| start + target % 16);
            let [seen, expected] = [&mut sleeping, &mut awake].map(|board| {
                let mut read = None;
                match (address, value) {
                    (Some(address), Some(value)) => board.write(address, value),
                    (Some(address), None) => read = Some(board.read(address)),
                    (None, Some(key)) => board.set_key(Position::numbered(key), target % 2 == 0),
                    (None, None) => board.restore(target % 2 == 0),
                }
                let past = board.now() - 2;
                let lines = (board.irq_was_low(past), board.nmi_fell_by(past));
                if lines.1 {
                    board.acknowledge_nmi();
                }
                (read, lines, starts.map(|start| [1, 2, 3, 13].map(|at| board.peek(start + at))))
            });
            prop_assert_eq!(seen, expected);
        }
        prop_assert!(sleeping.stored() == awake.stored());
    }
}
