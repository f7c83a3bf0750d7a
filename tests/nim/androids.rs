//! `programs/android-nim.bas`.

use std::collections::HashSet;

use breadbin::{Program, Stop};

use crate::player::Player;
use crate::solver::{Rules, Solver, is_over};

/// The screen codes of the left halves of the poses.
const BODIES: [u8; 4] = [0x41, 0x43, 0x45, 0x47];
const LEGS: [u8; 3] = [0x49, 0x4b, 0x4d];
const AT_REST: u8 = BODIES[0];
const FRAME_CYCLES: u64 = 19_656;

fn start() -> Player {
    let program = Program::from_listing(include_str!("../../programs/android-nim.bas")).unwrap();
    let mut player = Player::new(&program);
    player.expect("SIX ROWS OF ANDROIDS");
    player.press(" ");
    player
}

fn screen_row(row: usize) -> usize {
    3 + 3 * row
}

fn rows(player: &Player) -> Vec<u8> {
    (0..6)
        .map(|row| player.count(screen_row(row), AT_REST))
        .collect()
}

#[test]
fn it_never_misses_a_win_whether_the_last_android_wins_or_loses() {
    let (mut player, mut solver) = (start(), Solver::default());
    let (mut lengths, mut starters) = (HashSet::new(), HashSet::new());
    for game in 0..40 {
        let rules = Rules {
            last_wins: game % 2 == 0,
            cap: None,
        };
        let board = rows(&player);
        lengths.extend(board.clone());
        player.press(if rules.last_wins { "W" } else { "L" });
        let mut computer_moved = rows(&player) != board;
        starters.insert(computer_moved);
        if computer_moved {
            solver.expect_best(rules, &board, &rows(&player));
        }
        while !player.sees("PLAY AGAIN?") {
            let before = rows(&player);
            let step = player.pick(&rules.moves(&before));
            player.press(&format!("{}{}", step.row + 1, step.take));
            let left = step.applied_to(&before);
            computer_moved = !is_over(&left);
            if computer_moved {
                solver.expect_best(rules, &left, &rows(&player));
            }
        }
        player.expect(if computer_moved == rules.last_wins {
            "I WIN."
        } else {
            "YOU WIN!"
        });
        player.press("Y");
    }
    assert_eq!(lengths, (1..=7).collect());
    assert_eq!(starters.len(), 2, "the coin always fell the same way");
}

#[test]
fn it_picks_at_random_among_equal_moves() {
    let (mut player, mut solver) = (start(), Solver::default());
    let rules = Rules {
        last_wins: true,
        cap: None,
    };
    let mut picks = HashSet::new();
    for _ in 0..12 {
        player.press("W");
        while !player.sees("PLAY AGAIN?") {
            let step = rules.moves(&rows(&player))[0];
            let left = step.applied_to(&rows(&player));
            player.press(&format!("{}1", step.row + 1));
            let choices = solver.winning_moves(rules, &left);
            if choices.len() == 3 {
                let reply = rules.move_between(&left, &rows(&player));
                picks.insert(choices.iter().position(|&choice| choice == reply).unwrap());
            }
        }
        player.press("Y");
    }
    assert_eq!(picks.len(), 3);
}

#[test]
fn wrong_answers_are_asked_again() {
    let mut player = start();
    player.press("X1");
    player.expect("WINS OR LOSES?");
    player.press("W");
    let board = rows(&player);
    player.press("07A");
    player.expect("YOUR ROW?");
    let row = board.iter().position(|&size| size > 0).unwrap();
    player.press(&format!("{}0{}", row + 1, board[row] + 1));
    player.expect("HOW MANY FROM ROW");
    assert_eq!(rows(&player), board);
}

/// Types, and gives the screen codes of every frame of the next seconds, and whether
/// anything was heard.
fn watch(player: &mut Player, keys: &str, seconds: u64) -> (Vec<Vec<u8>>, bool) {
    player.machine.set_sample_rate(Some(8000));
    player.machine.type_keys(keys).unwrap();
    let frames = (0..50 * seconds)
        .map(|_| {
            assert_eq!(player.machine.run_for(FRAME_CYCLES), Stop::Limit);
            player.machine.screen_codes()
        })
        .collect();
    let samples = player.machine.take_samples();
    let heard = samples
        .windows(2)
        .filter(|pair| pair[0].abs_diff(pair[1]) > 200)
        .count()
        > 500;
    (frames, heard)
}

#[test]
fn androids_turn_to_the_chosen_row_and_run_through_their_poses_when_taken() {
    let mut player = start();
    player.press("W");
    let board = rows(&player);
    let chosen = (1..5).find(|&row| board[row] > 0).unwrap();
    let cells = |frames: &[Vec<u8>], row: usize, place: u8| -> HashSet<u8> {
        frames
            .iter()
            .map(|screen| screen[40 * row + 4 * usize::from(place)])
            .collect()
    };

    let (frames, heard) = watch(&mut player, &(chosen + 1).to_string(), 4);
    assert!(heard);
    for row in (0..6).filter(|&row| board[row] > 0) {
        let turned = match row.cmp(&chosen) {
            std::cmp::Ordering::Greater => BODIES[1],
            std::cmp::Ordering::Less => BODIES[2],
            std::cmp::Ordering::Equal => BODIES[3],
        };
        assert_eq!(cells(&frames, screen_row(row), 1), [AT_REST, turned].into());
    }
    assert_eq!(rows(&player), board, "they did not return to rest");

    let (frames, heard) = watch(&mut player, "1", 2);
    assert!(heard);
    let seen = |row| cells(&frames, row, board[chosen]);
    assert_eq!(
        seen(screen_row(chosen)),
        BODIES.into_iter().chain([b' ']).collect()
    );
    assert_eq!(
        seen(screen_row(chosen) + 1),
        LEGS.into_iter().chain([b' ']).collect()
    );
}
