//! The plausible readings of a whole line, as a graph whose paths can be gone through by rank.
//!
//! A beam search builds it. Readings that leave the model in the same state meet in one node, so
//! a few thousand edges hold millions of lines, and their total probability is known.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::model::{Model, State};
use super::readings::{Mode, Readings, Slip};
use super::{from_glyphs, from_text};
use crate::listing::glyph::Cost;
use crate::listing::syntax::END_OF_LINE;
use crate::petscii::SHIFT;

/// A partial reading is dropped when it is this much worse than the best.
const BEAM: Cost = 15.0;
/// Or when this many are better, which bounds the time for a line.
const WIDTH: usize = 60;
/// With no checksum to lift an unlikely reading, fewer will do.
const UNCHECKED_WIDTH: usize = 16;
/// How many characters in a row may be lost.
const MOST_LOST: usize = 2;
const START: usize = 0;
const END: usize = 1;

#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    /// `None` for the end of the line.
    reading: Option<usize>,
    cost: Cost,
}

#[derive(Clone, Default)]
struct Node {
    edges: Range<usize>,
    /// The cost of the best way on to the end.
    to_go: Cost,
    /// The probability of all ways on, as a multiple of the best one's.
    mass: f32,
}

pub struct Lattice {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

/// A node that has not been expanded yet.
#[derive(Clone, Copy)]
struct Open {
    node: usize,
    state: State,
    cost: Cost,
}

struct Builder<'a, 'b> {
    lattice: Lattice,
    readings: &'a mut Readings<'b>,
    model: &'a Model,
    /// For each position, and each number of characters just lost there, the nodes by state.
    open: Vec<[FxHashMap<u64, Open>; MOST_LOST + 1]>,
    /// The least cost of getting to each position or beyond.
    best: Vec<Cost>,
}

impl Builder<'_, '_> {
    fn expand(&mut self, from: Open, at: usize, lost: usize) {
        let first = self.lattice.edges.len();
        let shifts_capitals =
            self.readings.conventions.style.shifts_capitals() && !self.readings.is_seen();
        let find = match self.readings.is_seen() {
            true => from_glyphs::find,
            false => from_text::find,
        };
        for index in self
            .readings
            .starting_at(at, Mode::of(from.state.lexeme()), find)
        {
            let reading = self.readings.get(index);
            let end = reading.span.end;
            let lost = if end == at { lost + 1 } else { 0 };
            let allowance = self.best[end].min(self.best[at] + (end - at) as Cost * BEAM / 4.0)
                + BEAM
                - from.cost;
            let is_seen = !self.readings.signs(reading).is_empty();
            if reading.cost > allowance && !is_seen || lost > MOST_LOST {
                continue;
            }
            let (mut state, mut cost) = (from.state, reading.cost);
            for &byte in self.readings.stored(reading) {
                // To the model a capital is the letter that it is.
                let is_capital = shifts_capitals
                    && reading.mode == Mode::Quoted
                    && (byte ^ SHIFT).is_ascii_uppercase();
                let byte = if reading.slip == Slip::Underline || is_capital {
                    byte & !SHIFT
                } else {
                    byte
                };
                cost += self.model.step(&mut state, byte);
            }
            // However odd a reading is, it is kept while there is no other way on.
            if cost <= allowance || self.best[end].is_infinite() && is_seen {
                let to = self.reach(end, lost, state, from.cost + cost);
                self.lattice.edges.push(Edge {
                    to,
                    reading: Some(index),
                    cost,
                });
            }
        }
        if at == self.readings.end() {
            let cost = self.model.step(&mut { from.state }, END_OF_LINE);
            self.lattice.edges.push(Edge {
                to: END,
                reading: None,
                cost,
            });
        }
        self.lattice.nodes[from.node].edges = first..self.lattice.edges.len();
    }

    fn reach(&mut self, at: usize, lost: usize, state: State, cost: Cost) -> usize {
        for best in self.best[..=at]
            .iter_mut()
            .rev()
            .take_while(|best| **best > cost)
        {
            *best = cost;
        }
        let nodes = &mut self.lattice.nodes;
        let open = self.open[at][lost].entry(state.key()).or_insert_with(|| {
            nodes.push(Node {
                to_go: Cost::INFINITY,
                ..Node::default()
            });
            Open {
                node: nodes.len() - 1,
                state,
                cost,
            }
        });
        open.cost = open.cost.min(cost);
        open.node
    }
}

impl Lattice {
    pub fn build(readings: &mut Readings, model: &Model) -> Self {
        let positions = readings.end() + 1;
        let width = if readings.is_checked || readings.is_seen() {
            WIDTH
        } else {
            UNCHECKED_WIDTH
        };
        let nodes = vec![
            Node {
                mass: 1.0,
                ..Node::default()
            };
            END + 1
        ];
        let mut builder = Builder {
            lattice: Self {
                nodes,
                edges: Vec::new(),
            },
            readings,
            model,
            open: vec![Default::default(); positions],
            best: vec![Cost::INFINITY; positions],
        };
        builder.best[0] = 0.0;
        let state = State::new(builder.readings.conventions.dialect);
        builder.open[0][0].insert(
            0,
            Open {
                node: START,
                state,
                cost: 0.0,
            },
        );
        let mut expanded = Vec::new();
        for (at, lost) in (0..positions).flat_map(|at| (0..=MOST_LOST).map(move |lost| (at, lost)))
        {
            let open = std::mem::take(&mut builder.open[at][lost]).into_values();
            let mut open: Vec<_> = open
                .filter(|open| open.cost <= builder.best[at] + BEAM)
                .collect();
            open.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost).then(a.node.cmp(&b.node)));
            for open in open.into_iter().take(width) {
                builder.expand(open, at, lost);
                expanded.push(open.node);
            }
        }
        for node in expanded.into_iter().rev() {
            builder.lattice.settle(node);
        }
        builder.lattice
    }

    /// Once all later nodes are settled, turns the cost of each edge into what it adds to the
    /// best way on, and puts the edges in that order.
    fn settle(&mut self, node: usize) {
        let edges = &mut self.edges[self.nodes[node].edges.clone()];
        edges
            .iter_mut()
            .for_each(|edge| edge.cost += self.nodes[edge.to].to_go);
        edges.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let live = edges.partition_point(|edge| edge.cost.is_finite());
        let to_go = edges.first().map_or(Cost::INFINITY, |edge| edge.cost);
        edges[..live].iter_mut().for_each(|edge| edge.cost -= to_go);
        let mass = edges[..live]
            .iter()
            .map(|edge| (-edge.cost).exp() * self.nodes[edge.to].mass)
            .sum();
        let first = self.nodes[node].edges.start;
        self.nodes[node] = Node {
            edges: first..first + live,
            to_go,
            mass,
        };
    }

    /// The probability of all paths, as a multiple of the best one's.
    pub fn mass(&self) -> f32 {
        self.nodes[START].mass
    }

    /// Gives `visit` the readings of each path that costs at most `slack` more than the best, and
    /// how much more. Stops, and returns false, as soon as `visit` does.
    pub fn paths(&self, slack: Cost, visit: &mut impl FnMut(&[usize], Cost) -> bool) -> bool {
        self.walk(START, 0.0, slack, &mut Vec::new(), visit)
    }

    fn walk(
        &self,
        node: usize,
        cost: Cost,
        slack: Cost,
        path: &mut Vec<usize>,
        visit: &mut impl FnMut(&[usize], Cost) -> bool,
    ) -> bool {
        let edges = self.edges[self.nodes[node].edges.clone()].iter();
        edges
            .take_while(|edge| cost + edge.cost <= slack)
            .all(|edge| match edge.reading {
                None => visit(path, cost + edge.cost),
                Some(reading) => {
                    path.push(reading);
                    let goes_on = self.walk(edge.to, cost + edge.cost, slack, path, visit);
                    path.pop();
                    goes_on
                }
            })
    }
}
