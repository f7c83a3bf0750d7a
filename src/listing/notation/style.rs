//! The notations, by name.

use std::fmt;
use std::str::FromStr;

/// A notation for listings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// COMPUTE! and its Gazette: `{CLR}{2 DOWN}`, `[<A>]`.
    #[default]
    Compute,
    /// Ahoy! up to October 1984: `{SC}{CD}{CD}`.
    AhoyEarly,
    /// Ahoy! from November 1984: `[CLEAR][3"[DOWN]"]`.
    Ahoy,
    /// 64'er: `{CLR,2DOWN}`.
    SixtyFourEr,
    /// VICE's petcat: lower case, with capitals for shifted keys.
    Petcat,
    /// tok64, bastext and CBM prg Studio: `{clear}{down*2}`, with capitals shifted in strings.
    Tok64,
    /// ASCII in either case, with `{$93}` for any other code.
    Plain,
    /// As COMPUTE!, with Unicode characters for the graphics.
    Unicode,
    /// C64List and C64Studio: `{clear}{down:2}`, with letters of either case unshifted.
    C64List,
}

impl Style {
    /// Every notation.
    pub const ALL: &[Self] = &[
        Self::Compute,
        Self::AhoyEarly,
        Self::Ahoy,
        Self::SixtyFourEr,
        Self::Petcat,
        Self::Tok64,
        Self::Plain,
        Self::Unicode,
        Self::C64List,
    ];

    /// The name that `--style` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Compute => "compute",
            Self::AhoyEarly => "ahoy-early",
            Self::Ahoy => "ahoy",
            Self::SixtyFourEr => "64er",
            Self::Petcat => "petcat",
            Self::Tok64 => "tok64",
            Self::Plain => "plain",
            Self::Unicode => "unicode",
            Self::C64List => "c64list",
        }
    }

    /// Whether a capital letter in a string is a shifted key.
    pub(in crate::listing) fn shifts_capitals(self) -> bool {
        matches!(self, Self::Petcat | Self::Tok64)
    }

    /// Whether the text is for a tool, which stores what is in braces as it is. A magazine's text
    /// is typed in, so there the tokenizer sees every key.
    pub(super) fn is_for_a_tool(self) -> bool {
        matches!(self, Self::Petcat | Self::Tok64 | Self::C64List)
    }

    /// Whether names may stand in square brackets.
    pub(in crate::listing) fn has_square_brackets(self) -> bool {
        matches!(self, Self::Ahoy | Self::AhoyEarly)
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Style {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL
            .iter()
            .find(|style| style.name().eq_ignore_ascii_case(name));
        found
            .copied()
            .ok_or_else(|| format!("there is no notation called {name:?}"))
    }
}
