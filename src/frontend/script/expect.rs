//! Checking what a script expects.

use std::cmp::Ordering;

use anyhow::{Context, Result, bail, ensure};

use super::picture;
use super::steps::{Contents, Expectation, Quantity};
use crate::frontend::quoting::quoted;
use crate::frontend::register::{Register, summary};
use crate::machine::{Machine, Returned, Value};
use crate::media::{Code, Name};

/// What has happened that the machine does not show.
#[derive(Default)]
pub(super) struct Events {
    /// The last call, until time passes again.
    pub returned: Option<Returned>,
    /// The first byte written to the debug cartridge.
    pub status: Option<u8>,
}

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
    pub(super) fn check(&self, machine: &mut Machine, events: &Events) -> Result<()> {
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
            &Self::Quantity(quantity, relation, expected) => {
                let (found, words) = quantity.measure(machine, events)?;
                ensure!(
                    relation.holds(found.cmp(&expected)),
                    "{words}, not {relation}{expected}"
                );
            }
            Self::Number(name, relation, expected) => {
                let value = variable(machine, name)?;
                let order = match value {
                    Value::Text(_) => bail!("{name} is a string, so its value goes in quotes"),
                    // Nine digits do not tell every two numbers apart, so either form will do.
                    _ if value.to_string().parse() == Ok(*expected) => Ordering::Equal,
                    Value::Number(exact) => exact.total_cmp(expected),
                    Value::Integer(exact) => f64::from(exact).total_cmp(expected),
                };
                ensure!(relation.holds(order), "{name} is {value}");
            }
            Self::String(name, relation, expected) => match variable(machine, name)? {
                Value::Text(codes) => {
                    ensure!(
                        relation.holds(codes.cmp(expected)),
                        "{name} is {}",
                        quoted(&codes)
                    )
                }
                value => bail!("{name} is the number {value}"),
            },
            Self::File(name, contents) => contents.check(machine, name)?,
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

impl Quantity {
    /// Its value, and that in words.
    fn measure(self, machine: &Machine, events: &Events) -> Result<(u64, String)> {
        let held = |address: u16, value: u16| {
            (
                value.into(),
                format!("${address:04x} holds {value} (${value:02x})"),
            )
        };
        Ok(match (self, events.returned) {
            (Self::Byte(address), _) => held(address, machine.peek(address).into()),
            (Self::Word(address), _) => held(address, machine.peek_word(address)),
            (Self::Register(register), returned) => {
                let registers = returned.map_or(machine.registers(), |returned| returned.registers);
                let value = register.get(registers);
                let kind = if matches!(register, Register::Flag(_)) {
                    "flag"
                } else {
                    "register"
                };
                (
                    value.into(),
                    format!("with {}, the {kind} is {value}", summary(registers)),
                )
            }
            (Self::Cycles, Some(Returned { cycles, .. })) => {
                (cycles, format!("the call has taken {cycles} cycles"))
            }
            (Self::Cycles, None) => (
                machine.cycles(),
                format!("{} cycles have passed", machine.cycles()),
            ),
            (Self::Status, _) => {
                let status = events
                    .status
                    .context("nothing has been written to the debug cartridge")?;
                (status.into(), format!("the status is {status}"))
            }
        })
    }
}

impl Contents {
    fn check(&self, machine: &Machine, name: &str) -> Result<()> {
        let drive = machine
            .drive()
            .context("there is no drive 8; `disk` gives the script one")?;
        let bytes = match (drive.file(&Name::from_host(name)), self) {
            (Ok(_), Self::Absent) => bail!("\"{name}\" is on the disk"),
            (Ok(bytes), _) => bytes,
            (Err(status), Self::Absent) if status.code == Code::FileNotFound => return Ok(()),
            (Err(status), _) => bail!("\"{name}\" cannot be read from the disk: {status}"),
        };
        let holds = match self {
            Self::Absent | Self::Any => true,
            Self::Whole(expected) => bytes == *expected,
            Self::Part(part) => {
                part.is_empty() || bytes.windows(part.len()).any(|window| window == part)
            }
        };
        const SHOWN: usize = 80;
        let start = quoted(&bytes[..bytes.len().min(SHOWN)]);
        ensure!(
            holds,
            "\"{name}\" has {} bytes, which begin {start}",
            bytes.len()
        );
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
