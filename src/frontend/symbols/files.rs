//! Finding and reading files of symbols.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{cc65, labels};
use crate::cpu::asm::Map;
use crate::frontend::{notify, read_text};
use crate::listing::printable;

/// What assemblers and their users call a label file.
const LABELS: [&str; 3] = [labels::EXTENSION, "vs", "labels"];
/// These may as well be of a format that we do not read.
const AMBIGUOUS: [&str; 2] = ["dbg", "sym"];

/// A mistake, and the number of its line.
pub(super) type Mistake = (usize, String);

/// Reads a label file or one of cc65's debug files, whichever it is.
pub fn read(path: &Path) -> Result<Map> {
    let name = printable(&path.to_string_lossy());
    let text = read_text(path).with_context(|| name.clone())?;
    let read = match cc65::is_debug_file(&text) {
        true => cc65::parse(&text, |source| find_source(path, source)),
        false => labels::parse(&text, |(line, cause)| {
            notify(&format!("{name}:{line}: {cause}"))
        }),
    };
    read.map_err(|(line, cause)| anyhow!("{name}:{line}: {}", printable(&cause)))
}

/// The files of symbols beside `program`: `game.lbl` or `game.prg.lbl` for `game.prg`. If that
/// `is_source`, what `convert` has written from it is of no use, and may be stale.
pub fn beside(program: &Path, is_source: bool) -> Vec<PathBuf> {
    let named = |extension| {
        [
            program.with_extension(extension),
            program.with_added_extension(extension),
        ]
    };
    let found = |extension| named(extension).into_iter().find(|path| path.is_file());
    let text = |path: &Path| read_text(path).unwrap_or_default();
    let is_known = |text: &str| cc65::is_debug_file(text) || text.starts_with("al ");
    let ambiguous = AMBIGUOUS
        .into_iter()
        .filter_map(found)
        .filter(|path| is_known(&text(path)));
    let is_converted = |path: &Path| is_source && text(path).starts_with(labels::HEADING);
    let plain = LABELS
        .into_iter()
        .filter_map(found)
        .filter(|path| !is_converted(path));
    ambiguous.chain(plain).collect()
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
