//! The words of one line of a script.

use anyhow::{Context, Result, bail, ensure};

use super::Span;

/// No span is longer than a day, so that a slip of the keyboard does not hang a test run.
const MAX_SECONDS: u64 = 24 * 60 * 60;
const MAX_FRAMES: u64 = MAX_SECONDS * 60;
pub(super) const MAX_CYCLES: u64 = MAX_SECONDS * 1_100_000;

/// What is left of a line.
pub(super) struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.trim())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_at_text(&self) -> bool {
        self.0.starts_with('"')
    }

    fn peek(&self) -> &'a str {
        self.0.split_whitespace().next().unwrap_or_default()
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        ensure!(!self.is_empty(), "{wanted} is missing");
        let word = self.peek();
        *self = Self::new(&self.0[word.len()..]);
        Ok(word)
    }

    /// Takes the next word if it is `keyword`.
    pub fn take(&mut self, keyword: &str) -> bool {
        self.peek() == keyword && self.word(keyword).is_ok()
    }

    /// One word or more, up to the end or to `keyword`.
    pub fn up_to(&mut self, keyword: &str, wanted: &str) -> Result<Vec<&'a str>> {
        let mut words = vec![self.word(wanted)?];
        while !self.is_empty() && self.peek() != keyword {
            words.push(self.word(wanted)?);
        }
        Ok(words)
    }

    /// What comes before an `=`, which it takes too.
    pub fn assignee(&mut self) -> Result<Self> {
        let (left, right) = self
            .0
            .split_once('=')
            .context("`=` and a value are missing")?;
        *self = Self::new(right);
        Ok(Self::new(left))
    }

    pub fn end(&self) -> Result<()> {
        ensure!(self.is_empty(), "the line should end before `{}`", self.0);
        Ok(())
    }

    /// Text reaches from a quote to the line's last quote, so it may hold quotes itself.
    pub fn text(&mut self) -> Result<&'a str> {
        let (text, rest) = self
            .0
            .strip_prefix('"')
            .and_then(|rest| rest.rsplit_once('"'))
            .context("text in quotes is missing")?;
        *self = Self::new(rest);
        Ok(text)
    }

    /// The rest of the line, with or without quotes.
    pub fn name(&mut self) -> Result<&'a str> {
        let name = if self.is_at_text() {
            self.text()?
        } else {
            std::mem::take(&mut self.0)
        };
        ensure!(!name.is_empty(), "a name is missing");
        Ok(name)
    }

    /// Decimal, or hexadecimal after `$`. Underscores may group the digits.
    pub fn number<T: TryFrom<u64>>(&mut self, max: u64) -> Result<T> {
        let word = self.word("a number")?;
        let (digits, radix) = word
            .strip_prefix('$')
            .map_or((word, 10), |digits| (digits, 16));
        let number = u64::from_str_radix(&digits.replace('_', ""), radix)
            .ok()
            .filter(|&number| number <= max);
        number
            .and_then(|number| number.try_into().ok())
            .with_context(|| format!("`{word}` is not a number from 0 to {max}"))
    }

    pub fn address(&mut self) -> Result<u16> {
        self.number(u16::MAX.into())
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = vec![self.number(u8::MAX.into())?];
        while !self.is_empty() {
            bytes.push(self.number(u8::MAX.into())?);
        }
        Ok(bytes)
    }

    /// `100 cycles`, `1 frame`, `2.5 seconds`.
    pub fn span(&mut self) -> Result<Span> {
        let amount = self.word("a length of time")?;
        Ok(
            match self
                .word("`cycles`, `frames` or `seconds`")?
                .trim_end_matches('s')
            {
                "cycle" => Span::Cycles(Self(amount).number(MAX_CYCLES)?),
                "frame" => Span::Frames(Self(amount).number(MAX_FRAMES)?),
                "second" => {
                    let seconds = amount
                        .parse()
                        .ok()
                        .filter(|seconds| (0.0..=MAX_SECONDS as f64).contains(seconds));
                    Span::Seconds(seconds.with_context(|| {
                        format!("`{amount}` is not a number from 0 to {MAX_SECONDS}")
                    })?)
                }
                _ => bail!("time is given in `cycles`, `frames` or `seconds`"),
            },
        )
    }
}
