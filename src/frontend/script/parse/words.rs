//! The words of one line of a script.

use anyhow::{Context, Result, bail, ensure};

use crate::frontend::script::relation::Relation;
use crate::frontend::script::steps::Span;

/// No span is longer than a day, so that a slip of the keyboard does not hang a test run.
const MAX_SECONDS: u64 = 24 * 60 * 60;
const MAX_FRAMES: u64 = MAX_SECONDS * 60;
pub(super) const MAX_CYCLES: u64 = MAX_SECONDS * 1_100_000;

/// The value of a label, or `None` while the program has not been read.
pub type Labels<'a> = &'a dyn Fn(&str) -> Result<Option<u16>>;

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

    pub fn is_at_one_of(&self, keywords: &[&str]) -> bool {
        keywords.contains(&self.peek())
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

    /// What comes before a sign of comparison, which it takes too.
    pub fn comparison(&mut self) -> Result<(Self, Relation)> {
        let start = self.0.find(['=', '<', '>', '!']).unwrap_or(self.0.len());
        let (left, rest) = self.0.split_at(start);
        let after = |&(sign, relation)| Some((rest.strip_prefix(sign)?, relation));
        let (right, relation) = (Relation::SIGNS.iter().find_map(after))
            .context("`=`, `<` or `>` and a value are missing")?;
        *self = Self::new(right);
        Ok((Self::new(left), relation))
    }

    /// `NAME=VALUE`, with or without spaces. A comma may follow.
    pub fn setting(&mut self) -> Result<(&'a str, Self)> {
        let (name, rest) = self
            .0
            .split_once('=')
            .context("`=` and a value are missing")?;
        let rest = rest.trim_start();
        let (value, rest) = rest.split_once([' ', '\t', ',']).unwrap_or((rest, ""));
        *self = Self::new(rest);
        Ok((name.trim(), Self::new(value)))
    }

    /// A word, or a name in quotes that holds none itself.
    pub fn short_name(&mut self) -> Result<&'a str> {
        let Some((name, rest)) = self
            .0
            .strip_prefix('"')
            .and_then(|rest| rest.split_once('"'))
        else {
            return self.word("a name");
        };
        *self = Self::new(rest);
        Ok(name)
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

    /// Text to look for. Empty text would be found anywhere.
    pub fn sought(&mut self) -> Result<String> {
        let text = self.text()?;
        ensure!(!text.is_empty(), "the text is empty");
        Ok(text.into())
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

    /// A number, or a label as in `table`, `table+1` and the bytes `<table` and `>table`.
    pub fn value<T: TryFrom<u64>>(&mut self, max: u64, labels: Labels) -> Result<T> {
        let word = self.peek();
        let error = match self.number(max) {
            Err(error)
                if !word
                    .starts_with(|first: char| first.is_ascii_digit() || "$+-".contains(first)) =>
            {
                error
            }
            number => return number,
        };
        let sum = word.strip_prefix(['<', '>']).unwrap_or(word);
        let (label, offset) = sum.split_at(sum.find(['+', '-']).unwrap_or(sum.len()));
        ensure!(!label.is_empty(), error);
        let offset = match offset.split_at_checked(1) {
            Some(("-", digits)) => Self(digits).number::<u16>(u16::MAX.into())?.wrapping_neg(),
            Some((_, digits)) => Self(digits).number(u16::MAX.into())?,
            None => 0,
        };
        let sum = labels(label)?.map_or(0, |value| value.wrapping_add(offset));
        let value = match word.as_bytes()[0] {
            b'<' => sum & 0xff,
            b'>' => sum >> 8,
            _ => sum,
        };
        let fitted = T::try_from(value.into())
            .ok()
            .filter(|_| u64::from(value) <= max);
        fitted.with_context(|| format!("`{word}` is {value}, not a number from 0 to {max}"))
    }

    pub fn address(&mut self, labels: Labels) -> Result<u16> {
        self.value(u16::MAX.into(), labels)
    }

    pub fn bytes(&mut self, labels: Labels) -> Result<Vec<u8>> {
        let mut bytes = vec![self.value(u8::MAX.into(), labels)?];
        while !self.is_empty() {
            bytes.push(self.value(u8::MAX.into(), labels)?);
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
