//! A profile with names: as text, as JSON, and as stacks for a flame graph.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

use super::symbols::Symbols;
use crate::machine::{Branch, Cost, Profile, Site};

/// A call that has a smaller share is left out of the printed tree.
const LEAST_SHARE: f64 = 0.001;
/// Stands for the time outside every line and routine.
const FIRMWARE: &str = "(firmware)";

pub struct Named<'a> {
    pub profile: Profile,
    pub symbols: &'a Symbols,
}

#[derive(Serialize)]
pub struct Rows {
    lines: Vec<Row>,
    routines: Vec<Row>,
    calls: Vec<Call>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    place: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    cycles: u64,
    share: f64,
    hits: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Place {
    Line(u16),
    Address(u16),
}

#[derive(Serialize)]
struct Call {
    depth: usize,
    #[serde(flatten)]
    row: Row,
    own_cycles: u64,
}

impl Named<'_> {
    pub fn text(&self) -> String {
        let tables = self.profile.tables(|address| self.label(address));
        format!("{tables}{}{}", self.tree(), self.profile.total())
    }

    /// Nothing, unless there are calls.
    fn tree(&self) -> String {
        let branches = self.profile.calls.branches();
        if branches.iter().all(|branch| branch.depth == 0) {
            return String::new();
        }
        let mut tree = format!(
            "{:>7}{:>14}{:>8}{:>12}{:>14}\n",
            "calls", "cycles", "share", "hits", "own"
        );
        for Branch {
            depth,
            site,
            own_cycles,
            cost,
        } in branches
        {
            let (share, Cost { cycles, hits, .. }) = (self.profile.share(cost), cost);
            if share >= LEAST_SHARE {
                let (percent, name, indent) = (100.0 * share, self.name(site), 2 * depth);
                let _ = writeln!(
                    tree,
                    "{cycles:>21}{percent:>7.1}%{hits:>12}{own_cycles:>14}  {:indent$}{name}",
                    ""
                );
            }
        }
        tree + "\n"
    }

    /// A row for each path of calls, with its own cycles: `line_10;main;print 1234`.
    pub fn folded_stacks(&self) -> String {
        let (mut stacks, mut path, mut left) = (String::new(), Vec::new(), self.profile.cycles);
        for branch in self.profile.calls.branches() {
            path.truncate(branch.depth);
            // flamegraph.pl would take a line's number for a second count.
            path.push(self.name(branch.site).replace(' ', "_"));
            if branch.own_cycles > 0 {
                let _ = writeln!(stacks, "{} {}", path.join(";"), branch.own_cycles);
            }
            left = left.saturating_sub(branch.own_cycles);
        }
        if left > 0 {
            let _ = writeln!(stacks, "{FIRMWARE} {left}");
        }
        stacks
    }

    pub fn rows(&self) -> Rows {
        let rows = |costs: &BTreeMap<u16, Cost>, site: fn(u16) -> Site| {
            costs
                .iter()
                .map(|(&at, &cost)| self.row(site(at), cost))
                .collect()
        };
        let call = |branch: Branch| Call {
            depth: branch.depth,
            row: self.row(branch.site, branch.cost),
            own_cycles: branch.own_cycles,
        };
        Rows {
            lines: rows(&self.profile.lines, Site::Line),
            routines: rows(&self.profile.routines, Site::Routine),
            calls: self
                .profile
                .calls
                .branches()
                .into_iter()
                .map(call)
                .collect(),
        }
    }

    fn row(&self, site: Site, cost: Cost) -> Row {
        let (place, name) = match site {
            Site::Line(line) => (Place::Line(line), None),
            Site::Routine(address) => (Place::Address(address), self.label(address)),
        };
        Row {
            place,
            name,
            cycles: cost.cycles,
            share: self.profile.share(cost),
            hits: cost.hits,
        }
    }

    fn label(&self, address: u16) -> Option<String> {
        self.symbols.name(address).map(str::to_owned)
    }

    fn name(&self, site: Site) -> String {
        match site {
            Site::Line(line) => format!("line {line}"),
            Site::Routine(address) => {
                (self.label(address)).unwrap_or_else(|| format!("${address:04X}"))
            }
        }
    }
}
