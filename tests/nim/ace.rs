//! `programs/ace-nim.s`.

use breadbin::{Program, Stop};

use crate::player::Player;
use crate::solver::{Rules, Solver, is_over};

const RULES: Rules = Rules {
    last_wins: true,
    cap: None,
};
const BALL: u8 = 0x51;
const LAMP_ROW: usize = 4;
const LEVER_DOWN_ROW: usize = 12;
const INPUT: &str = "1 0-25";

fn start() -> Player {
    Player::new(&Program::from_assembly(include_str!("../../programs/ace-nim.s")).unwrap())
}

/// A row of 32 lamps or switches, with P1 as the lowest bit.
fn word(player: &Player, row: usize) -> u32 {
    player.row(row)[4..36]
        .iter()
        .rev()
        .fold(0, |word, &cell| word << 1 | u32::from(cell == BALL))
}

fn piles(player: &Player, count: usize) -> Vec<u8> {
    (0..count)
        .map(|pile| (word(player, LAMP_ROW) >> (1 + 5 * pile) & 31) as u8)
        .collect()
}

/// Works the switches, gives a one shot, and expects the machine to come to this stop.
#[track_caller]
fn shoot(player: &mut Player, switches: impl ToString, stop: &str) {
    player.press(&(switches.to_string() + "{RETURN}"));
    player.expect(&format!("STOP: {stop}\n"));
}

/// Enters the piles, and goes on to where they are shown.
fn enter(player: &mut Player, sizes: &[u8]) {
    let ending = (sizes.len() < 6).then_some(32);
    let entries: Vec<u8> = sizes.iter().copied().chain(ending).collect();
    for (index, entry) in entries.iter().enumerate() {
        shoot(
            player,
            entry,
            if index + 1 < entries.len() {
                INPUT
            } else {
                "3 3-3"
            },
        );
    }
    assert_eq!(piles(player, sizes.len()), sizes);
}

/// Steps through the computer's three stops, and gives the piles that it leaves.
fn computer_moves(player: &mut Player, before: &[u8]) -> Vec<u8> {
    shoot(player, "", "2 15-16");
    let old_size = word(player, LAMP_ROW);
    shoot(player, "", "6 4-4");
    let new_size = word(player, LAMP_ROW);
    shoot(player, "", "6 14-14");
    let after = piles(player, before.len());
    let row = RULES.move_between(before, &after).row;
    assert_eq!(
        (old_size, new_size),
        (before[row].into(), after[row].into())
    );
    after
}

fn operator_moves(player: &mut Player, size: u8, take: u8, count: usize) -> Vec<u8> {
    shoot(player, "C", INPUT);
    shoot(player, size, INPUT);
    shoot(player, take, "3 6-6");
    piles(player, count)
}

#[test]
fn it_replays_the_historic_game() {
    let mut player = start();
    let mut game = vec![vec![3, 4, 5]];
    enter(&mut player, &game[0]);
    shoot(&mut player, "32", INPUT);
    game.push(computer_moves(&mut player, &game[0]));
    for (size, take) in [(5, 2), (3, 1), (2, 1), (1, 1)] {
        let left = operator_moves(&mut player, size, take, 3);
        let reply = computer_moves(&mut player, &left);
        game.extend([left, reply]);
    }
    #[rustfmt::skip]
    assert_eq!(game, [
        [3, 4, 5], [1, 4, 5], [1, 4, 3], [1, 2, 3], [1, 2, 2],
        [0, 2, 2], [0, 1, 2], [0, 1, 1], [0, 0, 1], [0, 0, 0],
    ]);
    shoot(&mut player, "", "3 15-15");
    player.expect("THE ACE HAS WON");
    shoot(&mut player, "", INPUT);
    enter(&mut player, &[31, 30, 29, 16, 2, 1]);
}

/// One to six piles, few enough or small enough to be solved by brute force.
fn random_piles(player: &mut Player) -> Vec<u8> {
    let count = 1 + player.below(6);
    let most = [31, 31, 31, 15, 9, 7][count - 1];
    (0..count).map(|_| 1 + player.below(most) as u8).collect()
}

#[test]
fn nim_3_never_misses_a_win() {
    let (mut player, mut solver) = (start(), Solver::default());
    for _ in 0..12 {
        let mut sizes = random_piles(&mut player);
        enter(&mut player, &sizes);
        shoot(&mut player, "32", INPUT);
        loop {
            let after = computer_moves(&mut player, &sizes);
            solver.expect_best(RULES, &sizes, &after);
            if is_over(&after) {
                shoot(&mut player, "", "3 15-15");
                break;
            }
            let step = player.pick(&RULES.moves(&after));
            sizes = operator_moves(&mut player, after[step.row], step.take, after.len());
            assert_eq!(RULES.move_between(&after, &sizes).take, step.take);
            if is_over(&sizes) {
                break;
            }
        }
        shoot(&mut player, "", INPUT);
    }
}

#[test]
fn nim_2_shows_a_winning_move_or_that_there_is_none() {
    let (mut player, mut solver) = (start(), Solver::default());
    player.press("M");
    player.expect("NIM 2");
    let mut cases = vec![vec![1, 2, 3], vec![31, 31], vec![1, 3, 5, 7], vec![1; 6]];
    cases.extend((0..20).map(|_| random_piles(&mut player)));
    for sizes in cases {
        enter(&mut player, &sizes);
        if solver.is_lost(RULES, &sizes) {
            shoot(&mut player, "", "2 15-16");
            player.expect("THERE IS NO WINNING MOVE");
            assert_eq!(word(&player, LAMP_ROW), 0);
        } else {
            let after = computer_moves(&mut player, &sizes);
            solver.expect_best(RULES, &sizes, &after);
        }
        shoot(&mut player, "", INPUT);
    }
}

#[test]
fn impossible_entries_and_moves_are_asked_for_again() {
    let mut player = start();
    for no_pile in ["C", "32", "3{RIGHT} "] {
        shoot(&mut player, no_pile, INPUT);
        player.expect("THAT IS NO PILE");
    }
    enter(&mut player, &[4]);
    shoot(&mut player, "", INPUT);
    shoot(&mut player, "C", INPUT);
    player.expect("YOUR MOVE");
    for impossible in ["3", "C", "4{RETURN}5", "4{RETURN}C"] {
        shoot(&mut player, impossible, INPUT);
        player.expect("THAT MOVE IS IMPOSSIBLE");
        assert_eq!(piles(&player, 1), [4]);
    }
    shoot(&mut player, "4{RETURN}4", "3 6-6");
    player.expect("YOU HAVE WON");
}

#[test]
fn the_keys_work_the_panel() {
    let mut player = start();
    player.press(" {LEFT} {2 LEFT} ");
    assert_eq!(word(&player, LEVER_DOWN_ROW), 1 | 1 << 31 | 1 << 29);
    player.press("C");
    assert_eq!(word(&player, LEVER_DOWN_ROW), 0);
    shoot(&mut player, 13, INPUT);
    assert_eq!(
        (word(&player, LEVER_DOWN_ROW), word(&player, LAMP_ROW)),
        (1 << 12, 13 << 1)
    );
    player.press("O");
    assert_eq!(
        (word(&player, LEVER_DOWN_ROW), word(&player, LAMP_ROW)),
        (1 << 12, 0)
    );
    player.press_until("Q", Stop::Ready);
}
