//! Who has called whom, and what each took.

use std::collections::BTreeMap;

use super::Cost;

/// Beyond this many, a new path of calls counts towards its caller.
const MAX_NODES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Line(u16),
    Routine(u16),
}

/// One path of calls. `None` stands for the top.
pub type NodeId = Option<usize>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallTree {
    /// Each one's own cycles and hits.
    costs: Vec<Cost>,
    children: BTreeMap<(NodeId, Site), usize>,
}

impl CallTree {
    pub fn child(&mut self, parent: NodeId, site: Site) -> NodeId {
        match self.children.get(&(parent, site)) {
            Some(&child) => Some(child),
            None if self.costs.len() == MAX_NODES => parent,
            None => {
                self.children.insert((parent, site), self.costs.len());
                self.costs.push(Cost::default());
                Some(self.costs.len() - 1)
            }
        }
    }

    pub fn charge(&mut self, node: NodeId, cycles: u64, hits: u64) {
        if let Some(node) = node {
            self.costs[node].cycles += cycles;
            self.costs[node].hits += hits;
        }
    }
}

/// A row of the tree.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    /// How many callers it has above it.
    pub depth: usize,
    pub site: Site,
    pub own_cycles: u64,
    /// With the cycles of all that it calls.
    pub cost: Cost,
}

#[cfg(feature = "cli")]
impl CallTree {
    /// Each is followed by those that it calls, the dearest first.
    pub fn branches(&self) -> Vec<Branch> {
        let mut totals = self.costs.clone();
        // A child is numbered after its parent.
        for (&(parent, _), &child) in self.children.iter().rev() {
            if let Some(parent) = parent {
                totals[parent].cycles += totals[child].cycles;
            }
        }
        let called_by = |parent: NodeId, depth: usize| {
            let all = (parent, Site::Line(0))..=(parent, Site::Routine(u16::MAX));
            let children = self.children.range(all).rev();
            let mut children: Vec<_> = children
                .map(|(&(_, site), &node)| (node, site, depth))
                .collect();
            children.sort_by_key(|&(node, ..)| totals[node].cycles);
            children
        };
        let (mut waiting, mut branches) = (called_by(None, 0), Vec::new());
        while let Some((node, site, depth)) = waiting.pop() {
            let (own_cycles, cost) = (self.costs[node].cycles, totals[node]);
            branches.push(Branch {
                depth,
                site,
                own_cycles,
                cost,
            });
            waiting.extend(called_by(Some(node), depth + 1));
        }
        branches
    }
}
