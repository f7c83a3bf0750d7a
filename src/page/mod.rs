//! Listings read from pictures of their pages. `docs/pictures.md` is the manual.
//!
//! A page goes through `decode` (a grey picture), `ink` (without its paper), `layout` (columns of
//! listing, whose rows the `network` reads as `cell`s) and `lines`. `programs` joins the pages'
//! lines, and each `program` goes to the listing's own search, again once its `typeface` is known.

mod book;
mod cell;
mod centres;
mod course;
mod decode;
mod error;
mod excerpt;
mod framing;
mod ink;
mod layer;
mod layout;
mod letter;
mod limits;
mod lines;
mod network;
mod numbering;
mod origin;
mod program;
mod programs;
mod proof;
mod selection;
mod statistics;
mod strip;
mod typeface;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use book::{Book, File, Findings, Page};
pub use decode::is_picture;
pub use error::Error;
pub use excerpt::{Excerpt, Outline};
pub use framing::Framing;
pub use program::{Program, choose};
pub use proof::sheet;
pub use selection::Selection;

use error::Cause;
use limits::MAX_PAGES;

/// Each page in hand takes its own memory, so their number does not follow the cores for ever.
const MOST_PAGES_AT_ONCE: usize = 4;

/// What some pages hold.
pub struct Contents {
    /// In the order in which they end.
    pub programs: Vec<Program>,
    /// The pages that could not be decoded, where others could.
    pub failures: Vec<Error>,
    /// Why there is no program, if there is none.
    pub emptiness: Option<Error>,
}

/// Finds the programs in files that are pages in order. `selection` is for each file of several
/// pages. `progress` is told how many pages are done, and how many there are.
///
/// # Errors
///
/// If a file cannot be opened, lacks a page that is asked for, or no page can be decoded.
pub fn find(
    files: &[File],
    selection: Option<&Selection>,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Contents, Error> {
    let books: Vec<_> = files.iter().map(Book::open).collect::<Result<_, _>>()?;
    let mut pages = Vec::new();
    for (File { name, .. }, book) in files.iter().zip(&books) {
        let (count, room) = (book.pages(), MAX_PAGES + 1 - pages.len());
        let numbers: Vec<_> = match selection.filter(|_| count > 1 || files.len() == 1) {
            Some(selection) => (selection
                .numbers(count)
                .map_err(|cause| cause.in_file(name))?)
            .take(room)
            .collect(),
            None => (1..=count).take(room).collect(),
        };
        pages.extend(numbers.into_iter().map(|number| (book, number)));
        if pages.len() > MAX_PAGES {
            return Err(Cause::TooManyPages.in_file(name));
        }
    }
    gather(read_pages(&pages, progress))
}

/// The rows of each page go to the shared pool. The pages do not, since a thread that waits
/// there takes up more work, and would hold one page after another.
fn read_pages(pages: &[(&Book, usize)], progress: impl Fn(usize, usize) + Sync) -> Vec<Findings> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for at in indices.take_while(|&at| at < pages.len()) {
            let (book, number) = pages[at];
            let result = book.page(number).read();
            if let Ok(mut results) = results.lock() {
                results.push((at, result));
                progress(results.len(), pages.len());
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..pages
            .len()
            .min(rayon::current_num_threads())
            .min(MOST_PAGES_AT_ONCE)
        {
            scope.spawn(work);
        }
        work();
    });
    let mut results = results.into_inner().unwrap_or_default();
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

/// Joins what has been read on pages that are in order.
///
/// # Errors
///
/// If no page could be decoded.
pub fn gather(pages: Vec<Findings>) -> Result<Contents, Error> {
    /// The reasons for a page to have no listing, each saying more than the one before.
    const EMPTY: [Cause; 3] = [Cause::Blank, Cause::Illegible, Cause::NoListing];
    let (mut passages, mut failures, mut most_telling) = (Vec::new(), Vec::new(), 0);
    let (count, first) = (
        pages.len(),
        pages.first().map(|page| page.origin.file.clone()),
    );
    for page in pages {
        let cause = page.passages.map_or_else(
            |cause| cause,
            |found| {
                passages.extend(found);
                Cause::NoListing
            },
        );
        match EMPTY.iter().position(|empty| *empty == cause) {
            Some(rank) => most_telling = most_telling.max(rank),
            None => failures.push(page.origin.error(cause)),
        }
    }
    if !failures.is_empty() && failures.len() == count {
        return Err(failures.swap_remove(0));
    }
    let programs = programs::assemble(passages);
    let first = first.filter(|_| programs.is_empty());
    Ok(Contents {
        emptiness: first.map(|file| EMPTY[most_telling].clone().in_file(&file)),
        programs,
        failures,
    })
}
