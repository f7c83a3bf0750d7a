//! Telling a scheme by its arithmetic.

use super::entry::Entry;
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::notation::Style;

/// How many of a program's codes hold under one scheme.
#[derive(Clone, Copy)]
pub struct Tally {
    pub scheme: Scheme,
    pub verified: usize,
    coded: usize,
}

impl Tally {
    pub fn of(entries: &[Entry], scheme: Scheme, style: Style) -> Self {
        let verified = entries.iter().filter(|entry| entry.verifies(scheme, style));
        Self {
            scheme,
            verified: verified.count(),
            coded: entries.iter().filter(|entry| entry.code.is_some()).count(),
        }
    }

    /// That of the scheme under which most lines hold.
    pub fn best(
        entries: &[Entry],
        schemes: impl Iterator<Item = Scheme>,
        style: Style,
    ) -> Option<Self> {
        let tallies = schemes.map(|scheme| Self::of(entries, scheme, style));
        tallies.max_by_key(|tally| tally.verified)
    }

    /// Whether more hold than would by chance.
    pub fn is_borne_out(&self) -> bool {
        const LEAST_SHARE: usize = 12;
        self.verified >= (self.coded / LEAST_SHARE).max(self.coded.div_ceil(3).clamp(1, 2))
    }
}

/// The scheme of codes before the lines, if the first few all hold. That spares counting the rest.
pub fn evident_scheme(entries: impl Iterator<Item = Entry>) -> Option<Scheme> {
    const PROOF: usize = 6;
    let first: Vec<_> = entries
        .filter(|entry| entry.code.is_some())
        .take(PROOF)
        .collect();
    Scheme::in_margin(Margin::LettersBefore)
        .find(|&scheme| Tally::of(&first, scheme, Style::Compute).verified == PROOF)
}
