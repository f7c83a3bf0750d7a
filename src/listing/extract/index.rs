//! The programs of a file by number and name, and the choice among them.

use super::continuity::LONGEST_EXAMPLE;
use super::prose::{self, LONGEST_TITLE};
use super::{Found, title};
use crate::listing::error::{Cause, Index, Summary};

impl Found {
    pub fn describe(&self) -> Summary {
        let (entries, unit) = if self.lines.is_empty() {
            (&self.machine_code, "machine code")
        } else {
            (&self.lines, "lines")
        };
        let (first, last) = (&entries[0], &entries[entries.len() - 1]);
        let name = if self.title.is_empty() {
            &first.text
        } else {
            &self.title
        };
        let name = &name[..name.floor_char_boundary(LONGEST_TITLE)];
        let place = match first.sight.as_ref().map(|sight| (&sight.file, sight.page)) {
            Some((_, Some(page))) => format!("page {page}"),
            Some((file, None)) => file.to_string(),
            None => format!("row {}", first.row()),
        };
        let (first, last) = (&first.digits, &last.digits);
        Summary {
            name: name.to_owned(),
            extent: format!("{unit} {first} to {last}, from {place}"),
        }
    }

    /// Its title and its opening remark, in small letters.
    fn names(&self) -> impl Iterator<Item = String> {
        let names = [self.title.clone()]
            .into_iter()
            .chain(title::remark(&self.lines));
        names.map(|name| name.to_lowercase())
    }

    fn is_example_beside(&self, main: &Self) -> bool {
        let is_short = self.len() <= LONGEST_EXAMPLE && self.len() * 2 < main.len();
        let is_unchecked = main.has_codes() && self.len() < main.len();
        (is_short || is_unchecked) && !self.has_codes() && !prose::is_caption(&self.title)
    }
}

fn menu(programs: &[Found]) -> Index {
    Index(programs.iter().map(Found::describe).collect())
}

/// By its number, by its whole name, or by a part of that.
fn find(programs: &[Found], wanted: &str) -> Option<usize> {
    let wanted = wanted.to_lowercase();
    let named =
        |test: &dyn Fn(String) -> bool| programs.iter().position(|found| found.names().any(test));
    match wanted.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|&at| at < programs.len()),
        Err(_) => named(&|name| name == wanted).or_else(|| named(&|name| name.contains(&wanted))),
    }
}

/// The index of the program that the user asked for, or else of the only one beside examples.
pub fn choose(programs: &[Found], wanted: Option<&str>) -> Result<usize, Cause> {
    if let Some(wanted) = wanted {
        return find(programs, wanted)
            .ok_or_else(|| Cause::NoSuchProgram(wanted.to_owned(), menu(programs)));
    }
    let main = (0..programs.len())
        .max_by_key(|&at| (programs[at].has_codes(), programs[at].len()))
        .unwrap_or(0);
    let mut others = (0..programs.len()).filter(|&at| at != main);
    match others.all(|at| programs[at].is_example_beside(&programs[main])) {
        true => Ok(main),
        false => Err(Cause::SeveralPrograms(menu(programs))),
    }
}
