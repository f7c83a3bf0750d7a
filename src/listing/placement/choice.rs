//! What the user has said about the machine.

use std::fmt;
use std::str::FromStr;

use crate::basic::tokens::Dialect;
use crate::model::Model;

/// What has been said about the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// Nothing, so it is a C64, and the program stays as it is.
    #[default]
    Assumed,
    /// Nothing, and the program decides.
    Open,
    /// `auto`: the same, with a reason even for a C64.
    Auto,
    Named(Model),
}

impl Choice {
    const AUTO: &str = "auto";

    /// Whether a program that runs on `model` has been put there on purpose, and so is to be made
    /// as that machine would make it.
    pub fn settles_on(self, model: Model) -> bool {
        matches!(self, Self::Named(_)) || model != Model::C64
    }

    /// The BASIC of the machine that is named.
    pub fn dialect(self) -> Option<Dialect> {
        match self {
            Self::Named(model) => Some(Dialect::of(model)),
            _ => None,
        }
    }

    /// How it is written, if it has been said at all.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Assumed | Self::Open => None,
            Self::Auto => Some(Self::AUTO),
            Self::Named(model) => Some(model.name()),
        }
    }
}

/// A name that is no [`Choice`]'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownMachine;

impl fmt::Display for UnknownMachine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Model::ALL.iter().map(|model| model.name()).collect();
        write!(
            formatter,
            "the machines are {} and {}",
            names.join(", "),
            Choice::AUTO
        )
    }
}

impl std::error::Error for UnknownMachine {}

impl FromStr for Choice {
    type Err = UnknownMachine;

    fn from_str(name: &str) -> Result<Self, UnknownMachine> {
        match name.eq_ignore_ascii_case(Self::AUTO) {
            true => Ok(Self::Auto),
            false => Model::named(name).map(Self::Named).ok_or(UnknownMachine),
        }
    }
}
