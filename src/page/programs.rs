//! From the columns of many pages to programs, told apart by headings and numbering.

use super::layout::Heading;
use super::lines::{Line, Passage};
use super::numbering;
use super::program::Program;
use crate::listing::scan;

/// A program of at most this many lines may be an example in an article's text.
const LONGEST_EXAMPLE: usize = 3;
/// How many lines two pictures of one listing may have in common.
const OVERLAP: usize = 30;
/// A step in the numbering that no heading can make the start of a new program.
const SMALL_STEP: u16 = 100;
const USUAL_STEP: u16 = 10;
/// How many programs back one is looked for that an article has interrupted.
const INTERRUPTIONS: usize = 4;

/// In English, German and Dutch.
const CONTINUED: [&str; 5] = ["continued", "cont'd", "cont.", "fortsetz", "vervolg"];

/// Lines that rise together, with what stands above them.
struct Run<'a> {
    heading: Option<&'a Heading>,
    lines: Vec<Line>,
}

impl Run<'_> {
    fn first(&self) -> u16 {
        self.lines[0].value
    }

    /// How far the numbering moves on from the end of `program`.
    fn step_from(&self, program: &Program) -> Option<u16> {
        let mut last = program.lines.iter().rev().take(2).map(|line| line.value);
        let mut first = self.lines.iter().take(2).map(|line| line.value);
        let (last, before_last) = (last.next()?, last.next());
        let (first, second) = (first.next()?, first.next());
        // One misread number on either side is no new program.
        let pairs = [
            Some((last, first)),
            before_last.zip(Some(first)),
            Some(last).zip(second),
        ];
        let step = |(at, (from, to)): (usize, (u16, u16))| {
            to.checked_sub(from)
                .filter(|&step| step > 0 && (at == 0 || step <= SMALL_STEP))
        };
        let is_long = program.lines.len() > LONGEST_EXAMPLE;
        let pairs = pairs
            .into_iter()
            .flatten()
            .take(if is_long { 3 } else { 1 });
        pairs.enumerate().find_map(step)
    }

    /// Whether it starts with lines that the picture before has shown too.
    fn overlaps(&self, program: &Program) -> bool {
        let is_same = |(a, b): (&Line, &Line)| a.value == b.value && a.spelling() == b.spelling();
        let recent = program.lines.iter().skip(1).rev().take(OVERLAP);
        let mut pairs = recent.flat_map(|old| self.lines.iter().take(3).map(move |new| (old, new)));
        let is_last = program
            .lines
            .last()
            .is_some_and(|last| last.value == self.first());
        self.first() > program.lines.first().map_or(u16::MAX, |line| line.value)
            && (is_last || pairs.any(is_same))
    }

    fn continues(&self, program: &Program, is_latest: bool) -> bool {
        let says_so = |heading: &Heading| {
            let text = heading.text.to_lowercase();
            CONTINUED.iter().any(|word| text.contains(word)) || heading.text == program.title
        };
        let is_short = self.lines.len().min(program.lines.len()) <= LONGEST_EXAMPLE;
        let is_other_print = |last: &Line| last.origin.is_unlike(&self.lines[0].origin);
        if is_short && program.lines.last().is_some_and(is_other_print) {
            return false;
        }
        let is_close = self
            .step_from(program)
            .is_some_and(|step| step <= SMALL_STEP);
        match self.heading.filter(|heading| !says_so(heading)) {
            // Some magazines print the caption below, where it also stands above the next column.
            Some(heading) if heading.is_caption => {
                is_latest && self.step_from(program) == Some(USUAL_STEP)
            }
            None if is_latest && !program.is_example() => {
                self.step_from(program).is_some() || self.overlaps(program)
            }
            _ => is_close,
        }
    }
}

impl Program {
    fn is_example(&self) -> bool {
        self.lines.len() <= LONGEST_EXAMPLE && self.machine_code.is_empty() && self.may_be_example
    }

    fn is_basic(&self) -> bool {
        let sound = self
            .lines
            .iter()
            .filter(|line| scan::parses(&line.spelling()));
        !self.machine_code.is_empty() || sound.count() * 4 >= self.lines.len().max(1)
    }

    /// Takes the lines that it has already out of `lines`. Of each, the longer reading is kept,
    /// since a picture's edge may have cut the other.
    fn take_overlap(&mut self, lines: &mut Vec<Line>) {
        let end = self.lines.last().map_or(0, |last| last.value);
        let count = lines.iter().take_while(|line| line.value <= end).count();
        for line in lines.drain(..count) {
            match self.lines.iter().rposition(|old| old.value <= line.value) {
                Some(at) if self.lines[at].value < line.value => self.lines.insert(at + 1, line),
                Some(at) if self.lines[at].text.len() < line.text.len() => self.lines[at] = line,
                Some(_) => {}
                None => self.lines.insert(0, line),
            }
        }
    }
}

fn add_machine_code(programs: &mut Vec<Program>, passage: &mut Passage) {
    let address = |entry: Option<&scan::Entry>| scan::mlx::address(entry?);
    let follows = |program: &Program| {
        let step = address(passage.machine_code.first())?
            .checked_sub(address(program.machine_code.last())?);
        Some(step.is_some_and(|step| step <= SMALL_STEP))
    };
    let is_continued = programs.last().is_some_and(|last| {
        !last.machine_code.is_empty() && follows(last).unwrap_or(passage.heading.is_none())
    });
    if !is_continued {
        programs.push(Program::new(passage.heading.as_ref()));
    }
    if let Some(program) = programs.last_mut() {
        program.machine_code.append(&mut passage.machine_code);
    }
}

fn add_lines(programs: &mut Vec<Program>, passage: &mut Passage) {
    let numbers: Vec<_> = passage.lines.iter().map(|line| line.value).collect();
    let restarts = (1..numbers.len()).filter(|&at| numbering::restarts(&numbers, at));
    let starts: Vec<_> = [0].into_iter().chain(restarts).collect();
    let runs: Vec<_> = starts
        .iter()
        .rev()
        .map(|&at| passage.lines.split_off(at))
        .collect();
    let heading = passage.heading.take();
    for (at, lines) in runs.into_iter().rev().enumerate() {
        let mut run = Run {
            heading: heading.as_ref().filter(|_| at == 0),
            lines,
        };
        let latest = programs.iter().rposition(|program| !program.is_example());
        let mut recent = (0..programs.len()).rev().take(INTERRUPTIONS);
        let continued =
            recent.find(|&index| at == 0 && run.continues(&programs[index], Some(index) == latest));
        let mut program = match continued {
            Some(index) => programs.remove(index),
            None => Program::new(run.heading),
        };
        if run.overlaps(&program) {
            program.take_overlap(&mut run.lines);
        } else if let Some(line) = program.lines.last_mut() {
            passage.end(line);
        }
        program.may_be_example &= passage.is_among_prose && passage.margin.is_none();
        program.margin = program.margin.or(passage.margin);
        program.lines.extend(run.lines);
        program.left_out.append(&mut passage.left_out);
        programs.push(program);
    }
}

/// The programs in passages that are in the order of reading.
pub fn assemble(mut passages: Vec<Passage>) -> Vec<Program> {
    numbering::settle(passages.iter_mut().map(|passage| &mut passage.lines));
    let mut programs = Vec::new();
    for mut passage in passages {
        if !passage.machine_code.is_empty() {
            add_machine_code(&mut programs, &mut passage);
        }
        if !passage.lines.is_empty() {
            add_lines(&mut programs, &mut passage);
        }
    }
    programs.retain(|program| program.is_basic() && !program.is_example());
    programs
}
