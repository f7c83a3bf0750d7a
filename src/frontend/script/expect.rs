//! Checking what a script expects.

use anyhow::{Context, Result, bail, ensure};

use super::{Expectation, keys, picture};
use crate::machine::{Machine, Value};

/// Text that runs over the right edge is found too.
pub(super) fn is_on_screen(machine: &Machine, text: &str) -> bool {
    full_rows(machine).concat().contains(text)
}

/// With the blanks at their ends.
pub(super) fn full_rows(machine: &Machine) -> Vec<String> {
    let columns = usize::from(machine.model().columns());
    let rows = machine.screen_rows().into_iter();
    rows.map(|row| format!("{row:columns$}")).collect()
}

impl Expectation {
    pub(super) fn check(&self, machine: &mut Machine) -> Result<()> {
        match self {
            Self::Text(text) => ensure!(
                is_on_screen(machine, text),
                "\"{text}\" is not on the screen"
            ),
            Self::NoText(text) => {
                ensure!(!is_on_screen(machine, text), "\"{text}\" is on the screen")
            }
            Self::Printed(text) => ensure!(
                machine.transcript().contains(text),
                "\"{text}\" has not been printed"
            ),
            Self::Screen(expected) => compare_screens(expected, &machine.screen_rows())?,
            Self::Picture(path) => picture::expect(machine.next_frame(), path)?,
            Self::Memory(start, bytes) => {
                for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
                    let address = start.wrapping_add(offset);
                    let found = machine.peek(address);
                    ensure!(
                        found == byte,
                        "${address:04x} holds {found} (${found:02x}), not {byte} (${byte:02x})"
                    );
                }
            }
            // Nine digits do not tell every two numbers apart, so either form will do.
            Self::Number(name, expected) => match variable(machine, name)? {
                Value::Text(_) => bail!("{name} is a string, so its value goes in quotes"),
                Value::Number(exact) if exact == *expected => {}
                value => ensure!(
                    value.to_string().parse() == Ok(*expected),
                    "{name} is {value}"
                ),
            },
            Self::String(name, expected) => match variable(machine, name)? {
                Value::Text(codes) => {
                    ensure!(codes == *expected, "{name} is {}", keys::quoted(&codes))
                }
                value => bail!("{name} is the number {value}"),
            },
            Self::Within(span) => {
                let (taken, budget) = (machine.cycles(), span.cycles(machine));
                ensure!(
                    taken <= budget,
                    "{taken} cycles have passed, {} too many",
                    taken - budget
                );
            }
            Self::Error(message) => {
                let error = machine.error().context("BASIC has reported no error")?;
                ensure!(
                    error.to_string().contains(message),
                    "BASIC has reported {error}"
                );
            }
        }
        Ok(())
    }
}

fn variable(machine: &Machine, name: &str) -> Result<Value> {
    machine
        .variable(name)
        .with_context(|| format!("the program has not made {name}"))
}

/// Rows that the script leaves out at the bottom must be empty.
fn compare_screens(expected: &[String], found: &[String]) -> Result<()> {
    for index in 0..expected.len().max(found.len()) {
        let [expected, found] =
            [expected, found].map(|rows| rows.get(index).map_or("", |row| row.trim_end()));
        ensure!(
            expected == found,
            "row {} differs\nexpected |{expected}\n   found |{found}",
            index + 1
        );
    }
    Ok(())
}
