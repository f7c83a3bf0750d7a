//! `--machine`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::listing::Choice;
use crate::model::Model;

#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq)]
#[group(skip)]
pub struct MachineFlag {
    /// The machine; auto judges by the program [default: auto in a window and for pictures, else c64]
    #[arg(long = "machine", value_name = "NAME", value_parser = parser(), ignore_case = true)]
    pub choice: Option<Choice>,
}

fn parser() -> impl TypedValueParser<Value = Choice> {
    let value = |&model: &Model| {
        PossibleValue::new(model.name()).aliases((model == Model::Pet4032).then_some("pet"))
    };
    let names = Model::ALL.iter().map(value);
    PossibleValuesParser::new(names.chain(Choice::Auto.name().map(PossibleValue::new)))
        .try_map(|name| name.parse())
}
