//! Reporting on scripts: for people as `cargo test` does, and for CI as JUnit XML.

use std::fmt::Write;
use std::time::Duration;

use html_escape::encode_double_quoted_attribute as escape;

use super::run::{Failure, Outcome};

/// Scripts, names and programs can hold anything, but only text may reach a terminal or XML.
fn plain(text: &str) -> String {
    let is_unfit = |character: char| {
        (character.is_control() && character != '\n')
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    text.replace('\t', " ").replace(is_unfit, "\u{fffd}")
}

impl Outcome {
    /// The script's path, on one line.
    pub fn name(&self) -> String {
        plain(&self.path.to_string_lossy()).replace('\n', "\u{fffd}")
    }

    /// The cause of the failure, the script's line, and the screen. Empty after a pass.
    pub fn details(&self) -> String {
        let Some(Failure {
            cause,
            line,
            screen,
            notices,
        }) = &self.failure
        else {
            return String::new();
        };
        let mut text = match line {
            Some((number, source)) => format!(
                "{}:{number}: {cause}\n\n{number:5} | {source}\n",
                self.name()
            ),
            None => format!("{}: {cause}\n", self.name()),
        };
        if let Some(rows) = screen {
            let edge = "─".repeat(rows.first().map_or(0, |row| row.chars().count()));
            let rows: String = rows.iter().map(|row| format!("│{row}│\n")).collect();
            let _ = write!(text, "\n┌{edge}┐\n{rows}└{edge}┘\n");
        }
        for notice in notices {
            let _ = writeln!(text, "note: {notice}");
        }
        plain(&text)
    }
}

/// A script that could not start is an error, and one that did not do as expected a failure.
pub fn junit(outcomes: &[Outcome], elapsed: Duration) -> String {
    let errors = outcomes
        .iter()
        .filter(|outcome| outcome.could_not_start())
        .count();
    let failures = outcomes.iter().filter(|outcome| !outcome.passed()).count() - errors;
    let counts = format!(
        r#"name="breadbin" tests="{}" failures="{failures}" errors="{errors}" time="{:.3}""#,
        outcomes.len(),
        elapsed.as_secs_f64()
    );
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n"
    );
    for outcome in outcomes {
        let (name, time) = (outcome.name(), outcome.elapsed.as_secs_f64());
        let _ = write!(
            xml,
            r#"    <testcase classname="breadbin" name="{}" time="{time:.3}""#,
            escape(&name)
        );
        let Some(failure) = &outcome.failure else {
            xml.push_str("/>\n");
            continue;
        };
        let tag = if outcome.could_not_start() {
            "error"
        } else {
            "failure"
        };
        let (message, details) = (
            plain(failure.cause.lines().next().unwrap_or_default()),
            outcome.details(),
        );
        let _ = writeln!(
            xml,
            ">\n      <{tag} message=\"{}\">{}</{tag}>\n    </testcase>",
            escape(&message),
            escape(&details)
        );
    }
    xml + "  </testsuite>\n</testsuites>\n"
}
