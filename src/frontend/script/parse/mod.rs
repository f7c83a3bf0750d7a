//! Reading a script.

mod expectation;
mod words;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::keys;
use super::setup::{Setup, Volume};
use super::steps::{HEADER, Script, Step};
use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::frontend::launch::{MAX_JIFFIES, sid_model};
use crate::frontend::reading::Origin;
use crate::frontend::register::Register;
use crate::listing::{Style, parse_keys};
use crate::machine::{ControlPort, Input, Joystick};
use crate::page::Selection;
use crate::serial::FIRST_DRIVE;
use words::{Labels, MAX_CYCLES, Words};

/// About a second, in cycles.
const MAX_DELAY: u64 = 1_000_000;

/// Reads the script that is at `path`. Gives the number of the first line that is wrong, and why.
pub(super) fn parse(
    text: &str,
    path: &Path,
    labels: Labels,
) -> Result<Script, (usize, anyhow::Error)> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    let mut script: Option<Script> = None;
    while let Some((number, line)) = lines.next() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let mut block = Vec::new();
        while let Some((_, row)) = lines.next_if(|(_, row)| row.starts_with('|')) {
            block.push(row[1..].to_owned());
        }
        let mut line = Line {
            path,
            labels,
            number,
            words: Words::new(line),
            block,
        };
        let parsed = match &mut script {
            Some(script) => line.add_to(script),
            None => line.header().map(|()| {
                script = Some(Script {
                    start_line: number,
                    ..Script::default()
                })
            }),
        };
        parsed
            .and_then(|()| line.end())
            .map_err(|error| (number, error))?;
    }
    script.ok_or_else(|| (1, anyhow!("the script is empty")))
}

/// A line, with the rows that follow it and start with `|`.
struct Line<'a> {
    path: &'a Path,
    labels: Labels<'a>,
    number: usize,
    words: Words<'a>,
    block: Vec<String>,
}

impl Line<'_> {
    fn header(&mut self) -> Result<()> {
        let (magic, version) = HEADER;
        ensure!(
            self.words.take(magic),
            "a script starts with the line `{magic} {version}`"
        );
        let found = self.words.word("the version")?;
        ensure!(
            found == version,
            "the script is of version {found}, and this breadbin reads version {version}"
        );
        Ok(())
    }

    fn end(&self) -> Result<()> {
        ensure!(
            self.block.is_empty(),
            "only `run` and `expect screen` take rows that start with `|`"
        );
        self.words.end()
    }

    fn add_to(&mut self, script: &mut Script) -> Result<()> {
        let verb = self.words.word("a command")?;
        let has_program = script.setup.subject.origin != Origin::Prompt;
        let has_started =
            has_program && !matches!(verb, "page" | "labels") || !script.steps.is_empty();
        let is_step = has_started && verb == "true-drive";
        if !is_step && self.setting(verb, &mut script.setup)? {
            ensure!(
                !has_started,
                "`{verb}` comes too late: the machine has started"
            );
            script.start_line = self.number;
        } else {
            script.steps.extend(
                self.steps(verb)?
                    .into_iter()
                    .map(|step| (self.number, step)),
            );
        }
        Ok(())
    }

    /// Paths start from the script's folder.
    fn file(&mut self) -> Result<PathBuf> {
        Ok(self
            .path
            .parent()
            .unwrap_or(self.path)
            .join(self.words.name()?))
    }

    fn volume(&mut self) -> Result<Option<Volume>> {
        Ok(Some(if self.words.is_empty() {
            Volume::Empty
        } else {
            Volume::CopyOf(self.file()?)
        }))
    }

    /// False if `verb` is not about how the machine starts.
    fn setting(&mut self, verb: &str, setup: &mut Setup) -> Result<bool> {
        let (words, subject) = (&mut self.words, &mut setup.subject);
        match verb {
            "run" if words.is_empty() && !self.block.is_empty() => {
                // Empty rows in front make an error in the listing name the script's own line.
                let listing =
                    "\n".repeat(self.number) + &std::mem::take(&mut self.block).join("\n");
                subject.origin = Origin::Listing(self.path.into(), listing);
            }
            "run" => subject.origin = Origin::Files(vec![self.file()?]),
            "page" => match &mut subject.origin {
                Origin::Files(files) => files.push(self.file()?),
                _ => bail!("`page` adds a file to the `run` before it"),
            },
            "pages" => {
                let pages = words.word("a list of pages")?.parse::<Selection>();
                subject.flags.pages = Some(pages.map_err(|error| anyhow!(error))?);
            }
            "basic" => subject.flags.dialect = Some(words.name()?.parse()?),
            "machine" => subject.flags.machine.choice = Some(words.name()?.parse()?),
            "guess" => subject.flags.guess = true,
            "play" => subject.origin = Origin::BuiltIn(words.name()?.into()),
            "program" => subject.flags.program = Some(words.name()?.into()),
            "errata" => subject.flags.errata.push(self.file()?),
            "labels" => subject.labels.push(self.file()?),
            "style" => {
                subject.flags.style = Some(
                    words
                        .name()?
                        .parse::<Style>()
                        .map_err(|error| anyhow!(error))?,
                )
            }
            "force" => subject.force = true,
            "disk" => setup.disk = self.volume()?,
            "disk9" | "disk10" | "disk11" => {
                let number = verb.trim_start_matches("disk").parse()?;
                setup.devices.disks.retain(|&(other, _)| other != number);
                setup.devices.disks.push((number, self.file()?));
            }
            "true-drive" => setup.devices.has_true_drive = true,
            "tape" => setup.tapes.extend(self.volume()?),
            "cartridge" => setup.devices.cartridge.push(self.file()?),
            "printer" => setup.has_printer = true,
            "roms" => setup.roms = Some(self.file()?),
            "ntsc" => setup.is_ntsc = true,
            "sid" => setup.sid = sid_model(words.word("the model, 6581 or 8580,")?)?,
            "jiffies" => setup.moment.jiffies = words.number(MAX_JIFFIES.into())?,
            "delay" => setup.moment.delay = words.number(MAX_DELAY)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn steps(&mut self, verb: &str) -> Result<Vec<Step>> {
        let (words, labels) = (&mut self.words, self.labels);
        let step = match verb {
            "at" => {
                let mut steps = vec![Step::At(words.number(MAX_CYCLES)?)];
                if let Ok(verb) = words.word("a command") {
                    ensure!(verb != "at", "a line has one `at` at most");
                    steps.extend(self.steps(verb)?);
                }
                return Ok(steps);
            }
            "press" => {
                let names = words.up_to("for", "a key")?;
                return self.hold(key_inputs(&names, true)?, key_inputs(&names, false)?);
            }
            "joystick" => {
                let port = match words.word("the port, 1 or 2,")? {
                    "1" => ControlPort::One,
                    "2" => ControlPort::Two,
                    other => bail!("`{other}` is not a joystick's port, 1 or 2"),
                };
                let position = keys::joystick_named(&words.up_to("for", "the position")?)?;
                let [moved, centred] =
                    [position, Joystick::default()].map(|to| vec![Input::Joystick(port, to)]);
                return self.hold(moved, centred);
            }
            "release" if words.take("all") => Step::Input(Input::ReleaseAll),
            "release" => {
                return Ok(key_inputs(&words.up_to("", "a key")?, false)?
                    .into_iter()
                    .map(Step::Input)
                    .collect());
            }
            "type" => {
                let text = words.text()?;
                parse_keys(text)?;
                Step::Type(text.into())
            }
            "cancel" => Step::Input(Input::CancelKeys),
            "reset" => Step::Input(Input::Reset),
            "datasette" => {
                let name = words.word("play, stop or rewind")?;
                let key = keys::tape_key_named(name);
                Step::Input(Input::Tape(
                    key.with_context(|| format!("`{name}` is not play, stop or rewind"))?,
                ))
            }
            "poke" => Step::Poke(words.address(labels)?, words.bytes(labels)?),
            "call" => self.call()?,
            "line" => Step::Input(Input::StoreLine(
                words.number(MAX_LINE_NUMBER.into())?,
                words.bytes(labels)?,
            )),
            "resume" => Step::Resume(self.file()?),
            "insert" => Step::Insert(FIRST_DRIVE, Some(self.file()?)),
            "insert9" | "insert10" | "insert11" => Step::Insert(
                verb.trim_start_matches("insert").parse()?,
                Some(self.file()?),
            ),
            "eject" => Step::Insert(FIRST_DRIVE, None),
            "true-drive" => Step::Input(Input::TrueDrive),
            "idle" => Step::Idle(words.span()?),
            "timeout" => Step::Timeout(words.span()?),
            "wait" if words.is_empty() => Step::WaitUntilIdle,
            "wait" if words.is_at_text() => Step::WaitForText(words.sought()?),
            "wait" if words.take("until") => Step::WaitUntilAt(words.address(labels)?),
            "wait" if words.is_at_one_of(&["memory", "word", "variable"]) => {
                Step::WaitUntil(self.expectation()?)
            }
            "wait" => Step::WaitFor(words.span()?),
            "expect" => Step::Expect(self.expectation()?),
            _ if verb.starts_with('|') => {
                bail!("a row that starts with `|` must follow `run` or `expect screen`")
            }
            _ => bail!("there is no command `{verb}`"),
        };
        Ok(vec![step])
    }

    /// The inputs that begin something, and if the line says `for` how long, those that end it.
    fn hold(&mut self, begin: Vec<Input>, end: Vec<Input>) -> Result<Vec<Step>> {
        let mut steps: Vec<_> = begin.into_iter().map(Step::Input).collect();
        if self.words.take("for") {
            steps.push(Step::WaitFor(self.words.span()?));
            steps.extend(end.into_iter().map(Step::Input));
        }
        Ok(steps)
    }

    fn call(&mut self) -> Result<Step> {
        let (routine, mut settings) = (self.words.address(self.labels)?, Vec::new());
        while !self.words.is_empty() {
            let (name, mut value) = self.words.setting()?;
            let register = match Register::named(name).or(Register::flag_named(name)) {
                Some(Register::Stack | Register::ProgramCounter) | None => {
                    bail!(
                        "`{name}` is not a, x, y, fl or a flag: {}",
                        Register::FLAG_NAMES
                    )
                }
                Some(register) => register,
            };
            settings.push((
                register,
                value.value(register.largest().into(), self.labels)?,
            ));
        }
        Ok(Step::Call(routine, settings))
    }
}

fn key_inputs(names: &[&str], is_down: bool) -> Result<Vec<Input>> {
    let input = |name: &&str| match *name {
        _ if name.eq_ignore_ascii_case("restore") => Ok(Input::Restore(is_down)),
        _ if let Some(position) = keys::position_named(name) => {
            Ok(Input::Matrix(position, is_down))
        }
        _ => keys::key_named(name).map(if is_down {
            Input::Press
        } else {
            Input::Release
        }),
    };
    names.iter().map(input).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::relation::Relation;
    use super::super::steps::{Expectation, Span};
    use super::*;
    use crate::frontend::quoting::quoted;
    use crate::machine::Key;

    const NO_LABELS: Labels = &|name| bail!("there is no label `{name}`");

    fn steps(lines: &str) -> Vec<Step> {
        let script = parse(
            &format!("breadbin-test 1\n{lines}"),
            Path::new("a"),
            NO_LABELS,
        )
        .unwrap();
        script.steps.into_iter().map(|(_, step)| step).collect()
    }

    #[test]
    fn a_hold_ends_by_itself() {
        let expected = [
            Step::At(1000),
            Step::Input(Input::Press(Key::RunStop)),
            Step::Input(Input::Restore(true)),
            Step::WaitFor(Span::Frames(2)),
            Step::Input(Input::Release(Key::RunStop)),
            Step::Input(Input::Restore(false)),
        ];
        assert_eq!(steps("at 1_000 press stop restore for 2 frames"), expected);
    }

    #[test]
    fn every_code_survives_quoting() {
        let all: Vec<u8> = (0..=u8::MAX).collect();
        let line = format!("expect variable A$ = {}", quoted(&all));
        assert_eq!(
            steps(&line),
            [Step::Expect(Expectation::String(
                "A$".into(),
                Relation::Equal,
                all
            ))]
        );
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        for (text, line, cause) in [
            ("run a.bas", 1, "starts with the line"),
            ("# new\nbreadbin-test 2", 2, "version 2"),
            ("breadbin-test 1\nrun a\nntsc", 3, "too late"),
            ("breadbin-test 1\nsid 6582", 2, "6581 or 8580"),
            ("breadbin-test 1\n\nwait 5", 3, "`frames`"),
            ("breadbin-test 1\nwait 1e9 seconds", 2, "0 to 86400"),
            ("breadbin-test 1\npress enter", 2, "return"),
            ("breadbin-test 1\nexpect \"A\" now", 2, "before `now`"),
            ("breadbin-test 1\nwait\n|ROW", 2, "only `run`"),
            ("breadbin-test 1\nexpect memory 1 = 256", 2, "0 to 255"),
        ] {
            let (number, error) = parse(text, Path::new("a"), NO_LABELS).unwrap_err();
            assert!(
                number == line && error.to_string().contains(cause),
                "{text}: {number}: {error}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_a_script_or_an_error_on_one_of_its_lines(
            body in "((at|run|press|joystick|type|wait|expect|memory|variable|screen|for|frames|call|until|register|file|a|2|[<>+=\"|{$\n]|.) ?){0,12}",
        ) {
            let text = format!("breadbin-test 1\n{body}");
            if let Err((line, _)) = parse(&text, Path::new("a"), NO_LABELS) {
                prop_assert!((1..=text.lines().count()).contains(&line));
            }
        }
    }
}
