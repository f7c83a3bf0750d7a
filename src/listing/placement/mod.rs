//! Which machine a program is for, and whether it fits there.
//!
//! `facts` are worked out once, the first of the `rules` that applies names a machine, and `memory`
//! picks its model.

mod choice;
mod constants;
mod editor;
mod facts;
mod headings;
mod machine_code;
mod memory;
mod places;
mod room;
mod rules;
#[cfg(test)]
mod tests;
mod uses;

pub use choice::Choice;
pub use editor::{fewest_keys, longest_line};
pub use facts::Context;
pub use headings::names_a_machine;
pub use memory::is_crowded;
pub use room::{ensure_fits, ensure_has_ram, relocated};

use super::prg::dialect_of;
use crate::media::Prg;
use crate::model::{Family, Model};
use facts::Facts;
use places::Computer;
use rules::Verdict;

/// The machine that a program seems meant for, and why.
#[derive(Clone, Debug)]
pub struct Placement {
    /// A C64 stands in for the machines that we lack.
    model: Model,
    verdict: Verdict,
    /// Why a smaller model will not do.
    need: Option<String>,
    /// Those whose chips it uses, as one that is written for several does.
    served: Vec<Family>,
}

impl Placement {
    pub fn of(prg: &Prg, context: Context) -> Self {
        let facts = Facts::of(prg, context);
        let verdict = rules::verdict(&facts);
        let (model, need) = match verdict.computer {
            Computer::Vic20 => memory::vic20(&facts),
            Computer::Pet => memory::pet(&facts),
            _ => (Model::C64, None),
        };
        let (model, need) = match ensure_fits(prg, model) {
            Ok(()) => (model, need),
            Err(_) => (
                Model::C64,
                verdict.is_sure.then(|| "does not fit in one".into()),
            ),
        };
        Self {
            model,
            verdict,
            need,
            served: rules::served(&facts),
        }
    }

    /// Of a program with no text round it, whose address may be no more than a default.
    pub fn of_bytes(prg: &Prg, is_address_meant: bool) -> Self {
        let prg = &room::without_leading_zero(prg);
        let context = Context {
            address: is_address_meant.then_some(prg.address),
            dialect: dialect_of(prg),
            headings: &[],
        };
        Self::of(prg, context)
    }

    pub fn model(&self) -> Model {
        self.model
    }

    /// Why it gets that machine, or that it seems meant for another.
    pub fn notice(&self, choice: Choice) -> Option<String> {
        let Self {
            model,
            verdict,
            need,
            served,
        } = self;
        let need = need
            .as_ref()
            .map_or(String::new(), |need| format!(", and {need}"));
        let is_to_be_had = verdict.computer.family() == Some(model.family());
        let meant = format!("this seems meant for a {}: {verdict}", verdict.computer);
        match choice {
            Choice::Open if verdict.computer == Computer::C64 => None,
            Choice::Open | Choice::Auto if is_to_be_had => {
                Some(format!("taken for a {model}: {verdict}{need}"))
            }
            Choice::Open | Choice::Auto if verdict.is_sure => {
                Some(format!("{meant}{need}; a {model} has to do"))
            }
            Choice::Auto => Some(format!("taken for a {model}: it fits no other")),
            Choice::Named(named) if served.contains(&named.family()) => None,
            _ if !verdict.is_sure => None,
            _ if verdict.computer.family() == Some(choice.model(|| None).family()) => None,
            _ if is_to_be_had => Some(format!("{meant}; see `--machine {model}`")),
            _ => Some(meant),
        }
    }
}

impl Choice {
    /// The machine to run a program on.
    pub fn model(self, placement: impl FnOnce() -> Option<Placement>) -> Model {
        match self {
            Self::Assumed => Model::C64,
            Self::Open | Self::Auto => placement().map_or(Model::C64, |placement| placement.model),
            Self::Named(model) => model,
        }
    }
}
