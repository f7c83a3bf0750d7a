//! Where the cycles went.

use std::collections::BTreeMap;
use std::fmt;

use super::Cost;
use super::call_tree::CallTree;

/// The cycles that a run spent in each BASIC line and each machine-code routine.
///
/// Interrupts and the cycles that the VIC-II steals count towards whatever was running. It displays
/// as a table, the dearest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// All the cycles since profiling began.
    pub cycles: u64,
    /// By line number. A line's cycles include the machine code that it calls, and a hit is a
    /// start of its first statement.
    pub lines: BTreeMap<u16, Cost>,
    /// By the address at which the routine was entered. A routine's cycles include its calls into
    /// the firmware but not those into other routines, and a hit is a call.
    pub routines: BTreeMap<u16, Cost>,
    pub(crate) calls: CallTree,
    /// How often the instruction at each address has run, outside the firmware.
    pub(crate) executions: rustc_hash::FxHashMap<u16, u64>,
}

impl Profile {
    /// The part of the whole run that `cost` makes up, from 0 to 1.
    pub fn share(&self, cost: Cost) -> f64 {
        cost.cycles as f64 / self.cycles.max(1) as f64
    }

    /// The tables, with each routine's `name` where it has one.
    pub(crate) fn tables(&self, name: impl Fn(u16) -> Option<String>) -> String {
        let lines = self.table("line", &self.lines, |line| (line.to_string(), None));
        let routine = |address| (format!("${address:04X}"), name(address));
        lines + &self.table("routine", &self.routines, routine)
    }

    pub(crate) fn total(&self) -> String {
        format!("{:>7}{:>14}", "total", self.cycles)
    }

    fn table(
        &self,
        heading: &str,
        costs: &BTreeMap<u16, Cost>,
        spell: impl Fn(u16) -> (String, Option<String>),
    ) -> String {
        if costs.is_empty() {
            return String::new();
        }
        let mut rows: Vec<_> = costs.iter().collect();
        rows.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.cycles));
        let mut table = format!("{heading:>7}        cycles   share        hits\n");
        for (&place, &cost) in rows {
            let ((place, name), percent) = (spell(place), 100.0 * self.share(cost));
            let name = name.map_or(String::new(), |name| format!("  {name}"));
            let Cost { cycles, hits } = cost;
            table += &format!("{place:>7}{cycles:>14}{percent:>7.1}%{hits:>12}{name}\n");
        }
        table + "\n"
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.tables(|_| None), self.total())
    }
}
