//! One program as pages show it, and the reading of it.

use super::excerpt::Excerpt;
use super::layout::Heading;
use super::lines::{Line, glyphs};
use super::typeface::Typeface;
use crate::listing::scan::{self, Entry, Found, Margin, Row, Sight};
use crate::listing::{self, Listing, Options, Style};

/// A program that has been found, but not yet read.
pub struct Program {
    pub(super) title: String,
    pub(super) lines: Vec<Line>,
    pub(super) machine_code: Vec<Entry>,
    pub(super) margin: Option<Margin>,
    pub(super) left_out: Vec<Row>,
    /// Whether nothing but its length speaks for its being more than an example in the text.
    pub(super) may_be_example: bool,
}

impl Program {
    pub(super) fn new(heading: Option<&Heading>) -> Self {
        Self {
            title: heading.map_or(String::new(), |heading| heading.text.clone()),
            lines: Vec::new(),
            machine_code: Vec::new(),
            margin: None,
            left_out: Vec::new(),
            may_be_example: !heading.is_some_and(|heading| heading.is_caption),
        }
    }

    /// The rows of a line, by the index that its reading has.
    pub fn excerpts(&self, index: usize) -> &[Excerpt] {
        self.lines.get(index).map_or(&[], |line| &line.excerpts)
    }

    /// What it seems to be, before it is read.
    pub fn at_first_sight(&self) -> Found {
        self.found(None, None)
    }

    fn found(&self, typeface: Option<&Typeface>, style: Option<Style>) -> Found {
        let entry = |(index, line): (usize, &Line)| {
            let read = |cells| typeface.map_or_else(|| glyphs(cells), |face| face.read(cells));
            let sight = Sight {
                index,
                file: line.origin.file.clone(),
                page: line.origin.page,
                may_lack_a_row: line.may_lack_a_row,
                code: read(&line.code),
                number: read(&line.number),
                text: read(&line.text),
            };
            Entry::seen(sight, line.value, line.row)
        };
        let mut found = Found::default();
        found.title.clone_from(&self.title);
        found.lines = self.lines.iter().enumerate().map(entry).collect();
        found.machine_code.clone_from(&self.machine_code);
        found.left_out.clone_from(&self.left_out);
        found.name_by_remark();
        found.identify_seen(self.margin, style);
        found
    }

    /// The best reading, with the errata applied to it. `name` stands for its files in messages.
    ///
    /// # Errors
    ///
    /// If the errata do not fit.
    pub fn read(&self, name: &str, options: &Options) -> Result<Listing, listing::Error> {
        self.read_with(name, options, |_, _| ())
    }

    /// The same, telling `progress` how many steps are done, and how many there are.
    ///
    /// # Errors
    ///
    /// If the errata do not fit.
    pub fn read_with(
        &self,
        name: &str,
        options: &Options,
        progress: impl Fn(usize, usize),
    ) -> Result<Listing, listing::Error> {
        let guessing = Options {
            guess: true,
            ..options.without_errata()
        };
        let search = |typeface: Option<&Typeface>| {
            let mut listing = Listing::new(self.found(typeface, options.style), name, &guessing)?;
            let searches_before = usize::from(typeface.is_some());
            listing.repair(|done, steps| progress(searches_before * steps + done, 2 * steps));
            Ok(listing)
        };
        let first = search(None)?;
        let mut listing = search(Some(&Typeface::learn(&self.lines, &first)))?;
        listing.correct(&options.errata)?;
        Ok(listing)
    }
}

/// The program that the user has asked for, or else the only one.
///
/// # Errors
///
/// If there is no such program, or there are several and none is wanted.
pub fn choose<'a>(
    programs: &'a [Program],
    name: &str,
    wanted: Option<&str>,
) -> Result<&'a Program, listing::Error> {
    let found: Vec<_> = programs.iter().map(Program::at_first_sight).collect();
    let index = scan::choose(&found, wanted).map_err(|cause| cause.in_file(name))?;
    Ok(&programs[index])
}
