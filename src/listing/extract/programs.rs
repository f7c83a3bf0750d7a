//! Which blocks make one program, and which rows it has left out.

use super::blocks::{Block, Blocks};
use super::continuity::LONGEST_EXAMPLE;
use super::facts::Facts;
use super::{Entry, Found, header, mlx, run_on, stack, statement, title};
use crate::listing::checksum::is_proofreader_code;

impl Found {
    fn start(block: &Block) -> Self {
        let mut rows = block.lead_in.iter().rev();
        Self {
            title: title::heading(&block.lead_in),
            headings: title::naming_machines(&block.lead_in),
            address: rows.find_map(|facts| header::address(facts.text())),
            ..Self::default()
        }
    }

    /// Among its lines even prose is reported, since it may be the rest of a string.
    fn absorb(&mut self, block: Block) {
        let is_inside = self.len() > 0;
        let is_page_break =
            block.lead_in.len() > 1 || block.lead_in.iter().all(|facts| facts.is_furniture);
        let is_aside = |facts: &Facts| match is_inside {
            true => facts.is_furniture || is_page_break && facts.text().parse::<u16>().is_ok(),
            false => facts.is_plainly_prose(),
        };
        let strays = block.lead_in.iter().filter(|facts| !is_aside(facts));
        self.left_out.extend(strays.map(|facts| facts.row.clone()));
        self.lines.extend(block.lines);
        self.machine_code.extend(block.machine_code);
        self.table.extend(block.table);
    }

    /// Tables and lists of error messages have numbered rows too.
    pub(super) fn is_credible(&self) -> bool {
        let is_statement = |line: &&Entry| {
            let has_code = line
                .code
                .as_ref()
                .is_some_and(|code| is_proofreader_code(code.as_bytes()));
            has_code
                || !stack::numbers(&line.text).is_empty()
                || statement::is_credible(&line.text[..run_on::first_start(&line.text)])
        };
        let has_address = self
            .machine_code
            .iter()
            .any(|row| mlx::address(row).is_some());
        has_address || self.lines.iter().filter(is_statement).count() * 3 > self.lines.len()
    }

    fn leave_out(&mut self, rows: &[&Facts]) {
        let strays = rows.iter().filter(|facts| !facts.is_plainly_prose());
        self.left_out.extend(strays.map(|facts| facts.row.clone()));
    }
}

/// Lines that start over are a new program, even with no heading between. Someone typing, though,
/// may go back to replace a few.
fn split_at_restarts(mut first: Block<'_>, is_typed: bool) -> Vec<Block<'_>> {
    let number = |at: usize| first.lines.get(at).and_then(Entry::number);
    let restarts = |&at: &usize| {
        let is_printed = first.lines[at].code.is_some()
            || !is_typed && title::remark(&first.lines[at..=at]).is_some();
        let goes_on = number(at) < number(at + 1) && number(at + 1) < number(at - 1);
        number(at).is_some() && number(at) <= number(0) && goes_on && is_printed
    };
    let starts: Vec<_> = (LONGEST_EXAMPLE + 1..first.lines.len())
        .filter(restarts)
        .collect();
    let later = starts.iter().rev().map(|&at| Block {
        lines: first.lines.split_off(at),
        ..Block::default()
    });
    let mut blocks: Vec<_> = later.collect();
    blocks.push(first);
    blocks.reverse();
    blocks
}

pub fn gather(blocks: Blocks, is_typed: bool) -> Vec<Found> {
    let mut programs: Vec<Found> = Vec::new();
    let parts = blocks
        .blocks
        .into_iter()
        .flat_map(|block| split_at_restarts(block, is_typed));
    for mut block in parts {
        let before_example =
            (programs.len().checked_sub(2)).filter(|&at| programs[at + 1].len() <= LONGEST_EXAMPLE);
        let mut candidates = before_example
            .into_iter()
            .chain(programs.len().checked_sub(1));
        let at = candidates.find(|&at| programs[at].is_continued_by(&block));
        if at.is_none() {
            let found = Found::start(&block);
            if let Some(last) = programs.last_mut() {
                // Each of the two takes the rows that are nearer to it.
                let nearer: Vec<_> = block.lead_in.drain(..block.lead_in.len() / 2).collect();
                last.leave_out(&nearer);
            }
            programs.push(found);
        }
        let at = at.unwrap_or(programs.len() - 1);
        programs[at].absorb(block);
    }
    if let Some(last) = programs.last_mut() {
        last.leave_out(&blocks.skipped);
    }
    programs
}
