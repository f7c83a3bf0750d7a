//! Someone at the keyboard.

use breadbin::{Machine, Program, Stop};

use crate::solver::{Move, is_over};

/// More than any answer takes, animation included.
const PATIENCE: u64 = 200_000_000;

pub struct Player {
    pub machine: Machine,
    seed: u64,
}

impl Player {
    /// Starts a program and waits until it wants a key.
    pub fn new(program: &Program) -> Self {
        Self::at(Machine::new(), program)
    }

    pub fn at(mut machine: Machine, program: &Program) -> Self {
        machine.start(program);
        machine.set_idle(0.1);
        let mut player = Self { machine, seed: 64 };
        player.press("");
        player
    }

    /// Types, and waits until the program wants another key.
    #[track_caller]
    pub fn press(&mut self, keys: &str) {
        self.press_until(keys, Stop::Idle);
    }

    #[track_caller]
    pub fn press_until(&mut self, keys: &str, expected: Stop) {
        self.machine.type_keys(keys).unwrap();
        let stop = self.machine.run(PATIENCE);
        let healthy = stop == expected && self.machine.error().is_none();
        assert!(
            healthy,
            "{stop:?} after {keys:?}:\n{}",
            self.machine.screen_text()
        );
    }

    pub fn sees(&self, text: &str) -> bool {
        self.machine.screen_text().contains(text)
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        assert!(
            self.sees(text),
            "no {text:?} in:\n{}",
            self.machine.screen_text()
        );
    }

    /// The number that follows a label on the screen.
    #[track_caller]
    pub fn number_after(&self, label: &str) -> u8 {
        let screen = self.machine.screen_text();
        let (_, rest) = screen.split_once(label).unwrap();
        let mut numbers = rest
            .trim_start()
            .split(|letter: char| !letter.is_ascii_digit());
        numbers.next().unwrap().parse().unwrap()
    }

    /// The screen codes of one row.
    pub fn row(&self, row: usize) -> Vec<u8> {
        let columns = usize::from(self.machine.model().columns());
        self.machine.screen_codes()[columns * row..][..columns].to_vec()
    }

    /// How often a screen code occurs in one row.
    pub fn count(&self, row: usize, code: u8) -> u8 {
        self.row(row).iter().filter(|&&cell| cell == code).count() as u8
    }

    /// Plays a board with lettered `rows` to its end, and gives the computer's moves as positions.
    pub fn play(
        &mut self,
        rows: fn(&Self) -> Vec<u8>,
        computer_starts: bool,
        mut choose: impl FnMut(&mut Self, &[u8]) -> Move,
    ) -> Vec<(Vec<u8>, Vec<u8>)> {
        let (mut replies, board) = (Vec::new(), rows(self));
        self.press(if computer_starts { "N" } else { "Y" });
        replies.extend(computer_starts.then(|| (board, rows(self))));
        while !is_over(&rows(self)) {
            let before = rows(self);
            let step = choose(self, &before);
            self.press(&format!("{}{}", ["A", "B", "C", "D"][step.row], step.take));
            let left = step.applied_to(&before);
            replies.extend((!is_over(&left)).then(|| (left, rows(self))));
        }
        replies
    }

    /// A seeded choice from 0 up to `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.seed = self
            .seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.seed >> 33) as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
