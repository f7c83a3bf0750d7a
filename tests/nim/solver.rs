//! Nim solved by trying every move. It knows nothing of binary digits.

use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub last_wins: bool,
    pub cap: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub row: usize,
    pub take: u8,
}

impl Move {
    pub fn applied_to(self, rows: &[u8]) -> Vec<u8> {
        let mut rows = rows.to_vec();
        rows[self.row] -= self.take;
        rows
    }
}

impl Rules {
    pub fn moves(self, rows: &[u8]) -> Vec<Move> {
        let most = |size: u8| self.cap.map_or(size, |cap| cap.min(size));
        let in_row = |(row, &size)| (1..=most(size)).map(move |take| Move { row, take });
        rows.iter().enumerate().flat_map(in_row).collect()
    }

    /// The legal move that leads from one position to the other.
    #[track_caller]
    pub fn move_between(self, before: &[u8], after: &[u8]) -> Move {
        let found = self
            .moves(before)
            .into_iter()
            .find(|step| step.applied_to(before) == after);
        found.unwrap_or_else(|| panic!("{before:?} to {after:?} is no move under {self:?}"))
    }
}

pub fn is_over(rows: &[u8]) -> bool {
    rows.iter().all(|&size| size == 0)
}

#[derive(Default)]
pub struct Solver {
    known: HashMap<(Rules, Vec<u8>), bool>,
}

impl Solver {
    /// Whether whoever is to move loses against the best play.
    pub fn is_lost(&mut self, rules: Rules, rows: &[u8]) -> bool {
        if is_over(rows) {
            return rules.last_wins;
        }
        let mut key = (rules, rows.to_vec());
        key.1.sort_unstable();
        if let Some(&lost) = self.known.get(&key) {
            return lost;
        }
        let lost = !rules
            .moves(rows)
            .iter()
            .any(|step| self.is_lost(rules, &step.applied_to(rows)));
        self.known.insert(key, lost);
        lost
    }

    pub fn winning_moves(&mut self, rules: Rules, rows: &[u8]) -> Vec<Move> {
        let mut moves = rules.moves(rows);
        moves.retain(|step| self.is_lost(rules, &step.applied_to(rows)));
        moves
    }

    /// Whether a move let a win slip. An illegal one fails the test.
    #[track_caller]
    pub fn is_mistake(&mut self, rules: Rules, before: &[u8], after: &[u8]) -> bool {
        rules.move_between(before, after);
        !self.is_lost(rules, before) && !self.is_lost(rules, after)
    }

    /// Fails the test unless the move was legal and kept any win.
    #[track_caller]
    pub fn expect_best(&mut self, rules: Rules, before: &[u8], after: &[u8]) {
        let missed = self.is_mistake(rules, before, after);
        assert!(
            !missed,
            "{before:?} to {after:?} misses a win under {rules:?}"
        );
    }
}
