//! `programs/matchstick-nim.bas`.

use breadbin::{Machine, Model, Program, Standard, Stop};

use crate::player::Player;
use crate::solver::{Move, Rules, Solver};

const HEAD: u8 = 0x51;
const STICK: u8 = 0x5d;
const MODELS: [Model; 3] = [Model::Vic20, Model::Pet4032, Model::Pet8032];

fn start(model: Model, skill: u8) -> Player {
    let listing = include_str!("../../programs/matchstick-nim.bas");
    let program = Program::from_listing_for(model, listing).unwrap();
    let mut player = Player::at(Machine::of(model, Standard::Pal), &program);
    // Working the hint out takes a while, in which nothing moves.
    player.machine.set_idle(1.0);
    player.expect("MATCHSTICK NIM");
    player.press(&skill.to_string());
    player
}

fn rows(player: &Player) -> Vec<u8> {
    let heads: Vec<_> = (0..4).map(|row| player.count(4 + 3 * row, HEAD)).collect();
    let sticks: Vec<_> = (0..4).map(|row| player.count(5 + 3 * row, STICK)).collect();
    assert_eq!(heads, sticks);
    heads
}

fn rules(player: &Player) -> Rules {
    Rules {
        last_wins: player.sees("LAST MATCH WINS"),
        cap: None,
    }
}

fn any_move(player: &mut Player, rows: &[u8]) -> Move {
    player.pick(&rules(player).moves(rows))
}

#[test]
fn at_full_strength_it_never_misses_a_win_under_either_rule() {
    let mut solver = Solver::default();
    for model in MODELS {
        let (mut player, mut chances) = (start(model, 3), [0; 2]);
        for game in 0..24 {
            let rules = rules(&player);
            assert_eq!(rules.last_wins, game % 2 == 0);
            for (before, after) in player.play(rows, game % 4 < 2, any_move) {
                solver.expect_best(rules, &before, &after);
                chances[game % 2] += usize::from(!solver.is_lost(rules, &before));
            }
            player.press("Y");
        }
        assert!(
            chances.iter().all(|&count| count > 20),
            "{model}: {chances:?}"
        );
    }
}

#[test]
fn the_best_play_beats_it_and_is_counted() {
    let mut solver = Solver::default();
    for model in MODELS {
        let mut player = start(model, 3);
        for game in 1..=4 {
            let rules = rules(&player);
            let computer_starts = solver.is_lost(rules, &rows(&player));
            player.play(rows, computer_starts, |_, rows| {
                solver.winning_moves(rules, rows)[0]
            });
            player.expect("YOU WIN!");
            player.expect(&format!("YOU {game}  ME 0"));
            player.press("Y");
        }
    }
}

#[test]
fn at_the_lowest_skill_it_makes_mistakes_but_only_legal_moves() {
    let (mut player, mut solver, mut mistakes) = (start(Model::Vic20, 1), Solver::default(), 0);
    for _ in 0..6 {
        let rules = rules(&player);
        for (before, after) in player.play(rows, true, any_move) {
            mistakes += usize::from(solver.is_mistake(rules, &before, &after));
        }
        player.press("Y");
    }
    assert!(mistakes > 0);
}

#[test]
fn it_gives_a_hint_refuses_too_many_and_lets_the_player_go() {
    for model in MODELS {
        let mut player = start(model, 2);
        let board = rows(&player);
        player.press("YH");
        player.expect(&format!(
            "SUM {:03b}",
            board.iter().fold(0, |sum, row| sum ^ row)
        ));
        player.press(&format!("HA{}", board[0] + 1));
        assert!(!player.sees("SUM") && rows(&player) == board);
        player.press("G");
        player.expect("YOU 0  ME 1");
        player.press_until("N", Stop::Ready);
    }
}
