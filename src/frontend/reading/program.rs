//! From an input to its program, on its machine.

use std::collections::BTreeSet;
use std::io::Write;

use super::input::{Input, Kind};
use super::listings::{ListingFlags, Reading};
use crate::frontend::notify;
use crate::listing::{self, Detail, Doubt, Placement, Report, Status};
use crate::media::Prg;
use crate::model::Model;

/// A program that has been read.
pub struct Placed {
    pub prg: Prg,
    pub model: Model,
    /// What has been said about that machine, unless it is the usual one.
    pub reason: Option<String>,
    /// The lines that may have been misread.
    pub doubts: Vec<Doubt>,
}

impl Placed {
    /// All but the program.
    pub(super) fn judgement(self) -> (Model, Option<String>, Vec<Doubt>) {
        (self.model, self.reason, self.doubts)
    }
}

impl Input {
    /// A listing is repaired, with a summary on standard error.
    /// Text is refused while a line stays damaged, unless by `force`.
    pub fn program(&self, flags: &ListingFlags, force: bool) -> anyhow::Result<Placed> {
        if self.kind()? == Kind::Binary && flags.errata.is_empty() {
            self.ensure_unpaged(flags)?;
            return Ok(self.place(self.binary(flags, force)?, flags));
        }
        let Reading { listing, print } = self.repaired(flags)?;
        let is_guessed = flags.guess || print.is_some();
        let is_eventful = listing.scheme().is_some()
            || listing.has_rows_left_out()
            || listing.ensure_undamaged().is_err();
        let mut doubts = Vec::new();
        if is_guessed || is_eventful {
            let report = listing.report();
            let (findings, summary) = (report.findings(Detail::Failures), report.summary());
            let _ = writeln!(anstream::stderr(), "{findings}{summary}");
            doubts = report.doubts();
            name_trusted(&report, &doubts, print.is_some());
        } else {
            listing
                .notices()
                .iter()
                .for_each(|notice| notify(&format!("{}: {notice}", self.name)));
        }
        if !force && print.is_none() {
            listing.ensure_undamaged()?;
        }
        let model = listing.model();
        Ok(Placed {
            prg: model.map_or_else(|| listing.to_prg(), |model| listing.to_prg_for(model))?,
            model: model.unwrap_or_default(),
            reason: model.and_then(|_| listing.machine_notice()),
            doubts,
        })
    }

    /// The same for a program that is no listing.
    pub(super) fn place(&self, mut prg: Prg, flags: &ListingFlags) -> Placed {
        let (choice, placement) = (self.choice(flags), Placement::of_bytes(&prg, true));
        let notice = placement.notice(choice);
        if let Some(notice) = &notice {
            notify(&format!("{}: {notice}", self.name));
        }
        let model = choice.model(|| Some(placement));
        if choice.settles_on(model) {
            prg = listing::relocated(&prg, model);
        }
        Placed {
            prg,
            model,
            reason: notice.filter(|_| choice.settles_on(model)),
            doubts: Vec::new(),
        }
    }

    pub(super) fn binary(&self, flags: &ListingFlags, force: bool) -> anyhow::Result<Prg> {
        let prg = self.file().binary(flags.program.as_deref())?;
        if !force {
            listing::ensure_whole(&prg, &self.name)?;
        }
        Ok(prg)
    }
}

/// Names the lines that are doubtful, and the others that only a guess has changed.
fn name_trusted(report: &Report, doubts: &[Doubt], is_seen: bool) {
    let doubtful: BTreeSet<_> = doubts.iter().map(|doubt| doubt.number).collect();
    let guessed = report.statuses().filter(|&(number, status)| {
        status == Status::Guessed && !is_seen && !doubtful.contains(&number)
    });
    let guessed = guessed.map(|(number, _)| number).collect();
    let command = if is_seen { "fix --proof" } else { "fix" };
    for (kind, numbers) in [("guessed", guessed), ("doubtful", doubtful)] {
        let numbers: Vec<_> = BTreeSet::iter(&numbers).map(u16::to_string).collect();
        if !numbers.is_empty() {
            notify(&format!(
                "{kind} lines: {}; `breadbin {command}` shows them",
                numbers.join(", ")
            ));
        }
    }
}
