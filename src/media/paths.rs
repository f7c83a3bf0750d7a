//! What the spelling of a path on the host tells.

use std::path::Path;

/// The folder that a file is in, which for a bare name is `.`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// In either case of letters.
pub(super) fn has_extension(name: &Path, extension: &str) -> bool {
    name.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A key by which `Page 2` comes before `page 10`.
pub fn natural_order(name: &str) -> String {
    const WIDEST_NUMBER: usize = 20;
    let characters: Vec<_> = name.to_lowercase().chars().collect();
    let padded = |run: &[char]| match String::from_iter(run) {
        number if run[0].is_ascii_digit() => format!("{number:0>WIDEST_NUMBER$}"),
        text => text,
    };
    characters
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(padded)
        .collect()
}
