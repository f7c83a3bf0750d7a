//! Finding and reading files of symbols.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{cc65, labels};
use crate::cpu::asm::Map;
use crate::frontend::{notify, read_text, shown};
use crate::listing::printable;

/// What assemblers and their users call a label file.
const LABELS: [&str; 3] = [labels::EXTENSION, "vs", "labels"];
/// These may as well be of a format that we do not read.
const AMBIGUOUS: [&str; 2] = ["dbg", "sym"];

/// Reads a label file or one of cc65's debug files, whichever it is.
pub fn read(path: &Path) -> Result<Map> {
    parse(path, read_text(path))
}

/// Reads the files of symbols beside `program`: `game.lbl` or `game.prg.lbl` for `game.prg`. If that
/// `is_source`, what `convert` has written from it is of no use, and may be stale.
pub fn read_beside(program: &Path, is_source: bool) -> impl Iterator<Item = Result<Map>> {
    (AMBIGUOUS.into_iter().chain(LABELS)).filter_map(move |extension| {
        let named = [
            program.with_extension(extension),
            program.with_added_extension(extension),
        ];
        let path = named.into_iter().find(|path| path.is_file())?;
        let read = read_text(&path);
        let text = read.as_deref().unwrap_or_default();
        let is_wanted = match AMBIGUOUS.contains(&extension) {
            true => cc65::is_debug_file(text) || text.starts_with("al "),
            false => !(is_source && text.starts_with(labels::HEADING)),
        };
        is_wanted.then(|| parse(&path, read))
    })
}

fn parse(path: &Path, text: Result<String>) -> Result<Map> {
    let name = shown(path);
    let text = text.with_context(|| name.clone())?;
    let read = match cc65::is_debug_file(&text) {
        true => cc65::parse(&text, |source| find_source(path, source)),
        false => labels::parse(&text, |(line, cause)| {
            notify(&format!("{name}:{line}: {cause}"))
        }),
    };
    read.map_err(|(line, cause)| anyhow!("{name}:{line}: {}", printable(&cause)))
}

/// A source's name starts from where the compiler ran: mostly beside its output, or above that.
fn find_source(debug_file: &Path, source: &str) -> PathBuf {
    let source = source.replace('\\', "/");
    let beside = debug_file.with_file_name(&source);
    let folders = debug_file.ancestors().skip(1);
    let mut places = folders.map(|folder| folder.join(&source));
    let above =
        || Some(debug_file.with_file_name("..").join(&source)).filter(|path| path.is_file());
    places
        .find(|path| path.is_file())
        .or_else(above)
        .unwrap_or(beside)
}
