//! `programs/nim.bas`.

use std::collections::{HashMap, HashSet};

use breadbin::{Program, Stop};

use crate::player::Player;
use crate::solver::{Rules, Solver};

const FLAME: u8 = 0x41;
const SKILL_LAMP: u8 = 0x51;

fn start(skill: u8) -> Player {
    let program = Program::from_listing(include_str!("../../programs/nim.bas")).unwrap();
    let mut player = Player::new(&program);
    player.expect("BY CANDLELIGHT");
    player.press(&skill.to_string());
    player
}

fn rows(player: &Player) -> Vec<u8> {
    (0..4).map(|row| player.count(4 + 4 * row, FLAME)).collect()
}

fn rules(player: &Player) -> Rules {
    Rules {
        last_wins: player.sees("LAST CANDLE WINS"),
        cap: player
            .sees("AT MOST")
            .then(|| player.number_after("AT MOST")),
    }
}

fn score(player: &Player) -> (u8, u8) {
    (player.number_after("YOU"), player.number_after("ME"))
}

#[test]
fn at_full_strength_it_never_misses_a_win_under_any_rules() {
    let (mut player, mut solver) = (start(5), Solver::default());
    let mut chances: HashMap<Rules, usize> = HashMap::new();
    let mut previous = None;
    for game in 0..160 {
        let rules = rules(&player);
        assert_ne!(
            previous.replace(rules),
            Some(rules),
            "the rules stayed the same"
        );
        let at_random = |player: &mut Player, rows: &[u8]| player.pick(&rules.moves(rows));
        for (before, after) in player.play(rows, game % 2 == 0, at_random) {
            solver.expect_best(rules, &before, &after);
            *chances.entry(rules).or_default() += usize::from(!solver.is_lost(rules, &before));
        }
        player.press("N");
    }
    // The last candle wins or loses, with no cap or one of 2 to 5.
    assert_eq!(chances.len(), 10);
    assert!(chances.values().all(|&count| count >= 10), "{chances:?}");
}

#[test]
fn it_gets_better_with_each_loss() {
    let (mut player, mut solver) = (start(1), Solver::default());
    for game in 1..=6 {
        let rules = rules(&player);
        assert_eq!(player.count(0, SKILL_LAMP), game.min(5));
        let computer_starts = solver.is_lost(rules, &rows(&player));
        player.play(rows, computer_starts, |_, rows| {
            solver.winning_moves(rules, rows)[0]
        });
        player.expect("YOU WIN!");
        assert_eq!(score(&player), (game, 0));
        player.press("N");
    }
}

#[test]
fn below_full_strength_it_makes_mistakes() {
    let mut solver = Solver::default();
    let [sleepy, sharp] = [1, 4].map(|skill| {
        let mut player = start(skill);
        let mut mistakes = 0;
        for _ in 0..40 {
            let (rules, board) = (rules(&player), rows(&player));
            player.press("N");
            mistakes += usize::from(solver.is_mistake(rules, &board, &rows(&player)));
            player.press("GYN");
        }
        mistakes
    });
    assert!(sleepy > sharp && sharp > 0, "{sleepy} and {sharp} mistakes");
}

#[test]
fn it_varies_its_winning_moves_on_a_replayed_board() {
    let (mut player, mut solver) = (start(5), Solver::default());
    while solver.winning_moves(rules(&player), &rows(&player)).len() < 3 {
        player.press("YGYN");
    }
    let (board, same_rules) = (rows(&player), rules(&player));
    let mut openings = HashSet::new();
    for _ in 0..40 {
        player.press("N");
        openings.insert(same_rules.move_between(&board, &rows(&player)));
        player.press("GYR");
        assert_eq!((rows(&player), rules(&player)), (board.clone(), same_rules));
    }
    assert_eq!(
        openings,
        solver
            .winning_moves(same_rules, &board)
            .into_iter()
            .collect()
    );
}

#[test]
fn giving_up_is_confirmed_and_scores_for_the_computer() {
    let mut player = start(2);
    player.press("YGN");
    player.expect("WHICH ROW?");
    player.press("AGY");
    player.expect("YOU GAVE UP");
    assert_eq!((score(&player), player.count(0, SKILL_LAMP)), ((0, 1), 2));
    player.press_until("Q", Stop::Ready);
    player.expect("FINAL SCORE: YOU 0 - ME 1");
}

#[test]
fn illegal_moves_are_refused() {
    let mut player = start(5);
    while rules(&player).cap != Some(2) {
        player.press("YGYN");
    }
    let board = rows(&player);
    player.press("Y1EZ{RETURN}A0B3");
    player.expect("HOW MANY FROM ROW B? 1 TO 2");
    assert_eq!(rows(&player), board);
    while rows(&player)[1] > 0 {
        player.press("B1");
    }
    player.press("B");
    player.expect("ROW B IS DARK ALREADY");
}

#[test]
fn the_hint_shows_the_binary_columns_and_their_sum() {
    let mut player = start(5);
    let plain = player.machine.screen_text();
    player.press("H");
    let (board, screen) = (rows(&player), player.machine.screen_rows());
    for (row, size) in board.iter().enumerate() {
        assert!(
            screen[5 + 4 * row]
                .trim_end()
                .ends_with(&format!("{size}  {size:04b}"))
        );
    }
    player.expect(&format!(
        "SUM {:04b}",
        board.iter().fold(0, |sum, size| sum ^ size)
    ));
    player.press("H");
    assert_eq!(player.machine.screen_text(), plain);
}
