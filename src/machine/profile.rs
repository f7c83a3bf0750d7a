//! Where the cycles went.

use std::collections::BTreeMap;
use std::fmt;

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
}

/// What one line or routine took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// The cycles, over all hits.
    pub cycles: u64,
    /// How often it was entered.
    pub hits: u64,
}

impl Profile {
    /// The part of the whole run that `cost` makes up, from 0 to 1.
    pub fn share(&self, cost: Cost) -> f64 {
        cost.cycles as f64 / self.cycles.max(1) as f64
    }

    fn write_table(
        &self,
        formatter: &mut fmt::Formatter<'_>,
        heading: &str,
        costs: &BTreeMap<u16, Cost>,
        name: fn(u16) -> String,
    ) -> fmt::Result {
        if costs.is_empty() {
            return Ok(());
        }
        let mut rows: Vec<_> = costs.iter().collect();
        rows.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.cycles));
        writeln!(formatter, "{heading:>7}        cycles   share        hits")?;
        for (&place, &cost) in rows {
            let (place, percent) = (name(place), 100.0 * self.share(cost));
            let Cost { cycles, hits } = cost;
            writeln!(formatter, "{place:>7}{cycles:>14}{percent:>7.1}%{hits:>12}")?;
        }
        writeln!(formatter)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_table(formatter, "line", &self.lines, |line| line.to_string())?;
        self.write_table(formatter, "routine", &self.routines, |address| {
            format!("${address:04X}")
        })?;
        write!(formatter, "{:>7}{:>14}", "total", self.cycles)
    }
}
