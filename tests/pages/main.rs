//! Pictures of pages, read by the command from end to end.
//!
//! tools/print-pages.sh prints `harbour.bas` in each kind of print. Here those pages are turned,
//! bent, cut and wrapped in other formats.

mod commands;
mod formats;
mod fuzz;
mod layouts;
mod pdf;
mod places;
mod refusals;

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use image::{GrayImage, ImageFormat};
use serde_json::Value;
use tempfile::TempDir;

const HARBOUR: &str = include_str!("harbour.bas");

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/pages")
        .join(name)
}

fn bytes_of(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

fn grey(name: &str) -> GrayImage {
    image::open(fixture(name)).unwrap().into_luma8()
}

fn encoded(picture: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// A folder to run breadbin in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    fn with_picture(self, name: &str, picture: &GrayImage) -> Self {
        self.with(name, encoded(picture, ImageFormat::Png))
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The arguments are parted by spaces.
    fn run(&self, arguments: &str) -> Output {
        let mut command = cargo_bin_cmd!("breadbin");
        command
            .current_dir(self.0.path())
            .env_remove("BREADBIN_DEFAULT_ROMS")
            .args(arguments.split(' '));
        command.output().unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", text(&output.stderr)))
    }

    /// A listing's lines in one notation, without the spaces that make no difference.
    fn lines(&self, file: &str) -> Vec<String> {
        let output = self.run(&format!("convert {file} - --style plain"));
        assert!(output.status.success(), "{}", text(&output.stderr));
        let squeeze = |line: &str| {
            let parts = line.split('"').enumerate();
            let parts = parts.map(|(at, part)| {
                if at % 2 == 0 {
                    part.replace(' ', "")
                } else {
                    part.into()
                }
            });
            parts.collect::<Vec<_>>().join("\"")
        };
        text(&output.stdout).lines().map(squeeze).collect()
    }

    /// Asserts that `fix` with these arguments writes the program `expected`.
    #[track_caller]
    fn assert_reads(&self, arguments: &str, expected: &str) {
        std::fs::write(self.0.path().join("expected.bas"), expected).unwrap();
        let output = self.run(&format!("fix {arguments} -o read.bas"));
        assert!(
            output.status.success(),
            "{arguments}: {}{}",
            text(&output.stdout),
            text(&output.stderr)
        );
        let (read, expected) = (self.lines("read.bas"), self.lines("expected.bas"));
        let wrong: Vec<_> = read
            .iter()
            .filter(|line| !expected.contains(line))
            .collect();
        assert!(
            read == expected,
            "{arguments}: {} lines, with {wrong:?}",
            read.len()
        );
    }
}

#[track_caller]
fn assert_is_harbour(name: &str, bytes: impl AsRef<[u8]>) {
    Desk::new().with(name, bytes).assert_reads(name, HARBOUR);
}

/// For pages at the limit of what can be read: a few lines may be wrong, but none in silence.
#[track_caller]
fn assert_nearly_harbour(name: &str, bytes: impl AsRef<[u8]>, most_wrong: usize) {
    let desk = Desk::new().with(name, bytes).with("expected.bas", HARBOUR);
    let report = desk.json(&format!("fix {name} -o read.bas"));
    let (read, expected) = (desk.lines("read.bas --force"), desk.lines("expected.bas"));
    assert_eq!(read.len(), expected.len());
    let lines = report["lines"].as_array().unwrap();
    let wrong: Vec<_> = (0..read.len())
        .filter(|&at| read[at] != expected[at])
        .map(|at| &lines[at])
        .collect();
    assert!(wrong.len() <= most_wrong, "{wrong:?}");
    for line in wrong {
        assert!(line["confidence"].as_f64().unwrap() < 0.9, "{line}");
    }
}

#[track_caller]
fn assert_print(name: &str, scheme: Option<&str>) {
    let desk = Desk::new().with(name, bytes_of(name));
    desk.assert_reads(name, HARBOUR);
    assert_eq!(
        desk.json(&format!("check {name}"))["scheme"].as_str(),
        scheme
    );
}

#[test]
fn a_daisy_wheel_with_underlines_brackets_and_checksums_at_the_left() {
    assert_print("wheel.jpg", Some("proofreader"));
}

#[test]
fn two_columns_with_a_line_cut_between_them() {
    assert_print("two-columns.jpg", Some("old-proofreader"));
}

#[test]
fn a_plotter_with_checksums_at_the_right() {
    assert_print("pen.jpg", Some("ahoy3"));
}

#[test]
fn small_dot_matrix_print() {
    assert_print("small-pins.jpg", Some("64er3"));
}

#[test]
fn a_commodore_printer_with_reversed_controls_graphics_and_runs() {
    assert_nearly_harbour("commodore.jpg", bytes_of("commodore.jpg"), 1);
}

#[test]
fn proportional_type() {
    assert_nearly_harbour("typeset.jpg", bytes_of("typeset.jpg"), 4);
}

#[test]
fn lower_case() {
    assert_print("lower-case.jpg", None);
}
