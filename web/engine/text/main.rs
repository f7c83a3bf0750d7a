//! The module for listings: from text to a draft, and from a draft to a program or a file.

use breadbin::Model;
use breadbin::internals::Prg;
use breadbin::internals::listing::{
    self, Cause, Choice, Dialect, Draft, Errata, Habits, Layout, Listing, Options,
};
use breadbin::internals::player::{BuiltIn, File, FileKind, PROGRAMS};
use breadbin_web::{Contents, Progress, Read, Result, from_js, model_named, to_js, without_flags};
use serde::Serialize;
use wasm_bindgen::prelude::*;

fn main() {}

fn choice(machine: Option<String>) -> anyhow::Result<Choice> {
    Ok(model_named(machine)?.map_or(Choice::Open, Choice::Named))
}

/// A file in any encoding.
#[wasm_bindgen(js_name = textOf)]
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String> {
    let text = listing::decode(bytes).map_err(|cause| cause.in_file(name))?;
    Ok(text.into())
}

#[wasm_bindgen(js_name = surveyText, unchecked_return_type = "T.Contents")]
pub fn survey_text(name: &str, bytes: &[u8]) -> Result<JsValue> {
    let mut contents = Contents::of(&Listing::survey(bytes, name)?);
    if contents.is_empty() {
        (contents.troubles).push(Cause::NoListing.in_file(name).to_string());
    }
    Ok(to_js(&contents))
}

/// Reads one of the programs in a text, and repairs it.
#[wasm_bindgen(js_name = readText, unchecked_return_type = "T.Read")]
pub fn read_text(
    name: &str,
    bytes: &[u8],
    index: usize,
    guess: bool,
    progress: &Progress,
) -> Result<JsValue> {
    let options = Options {
        machine: Choice::Open,
        program: Some((index + 1).to_string()),
        guess,
        ..Options::default()
    };
    let mut listing = Listing::read(bytes, name, &options)?;
    let habits = match guess {
        true => Habits::of(&Listing::read_all(bytes, name, &options)?),
        false => Habits::default(),
    };
    listing.repair_with(&habits, |done, steps| progress.show(done, steps));
    let (draft, places) = (Draft::of(&listing), Vec::new());
    Ok(to_js(&Read { draft, places }))
}

/// The programs that are built in, as .prg files or assembly source. The build asks for them.
#[wasm_bindgen(js_name = builtIns, unchecked_return_type = "T.BuiltIn[]")]
pub fn built_ins() -> Result<JsValue> {
    let built_in = |program: &BuiltIn| {
        let (name, bytes) = (program.file_name, program.text.as_bytes());
        let options = Options {
            machine: Choice::Named(program.model),
            ..Options::default()
        };
        let is_typed_in = File {
            bytes,
            name: name.as_ref(),
        }
        .kind()?
            == FileKind::Listing;
        anyhow::Ok(Offered {
            id: program.name,
            title: program.title,
            detail: program.description,
            name: if is_typed_in {
                format!("{}.prg", program.name)
            } else {
                name.into()
            },
            compiled: match is_typed_in {
                true => Compiled::of(&Listing::read(bytes, name, &options)?)?,
                false => Compiled {
                    bytes: bytes.into(),
                    machine: program.model.name(),
                },
            },
        })
    };
    Ok(to_js(
        &PROGRAMS
            .iter()
            .map(built_in)
            .collect::<anyhow::Result<Vec<_>>>()?,
    ))
}

#[derive(Serialize)]
struct Offered {
    id: &'static str,
    title: &'static str,
    detail: &'static str,
    /// Of its file.
    name: String,
    compiled: Compiled,
}

#[wasm_bindgen(js_name = draftOfProgram, unchecked_return_type = "T.Draft")]
pub fn draft_of_program(name: &str, prg: &[u8], machine: String) -> Result<JsValue> {
    let model = model_named(Some(machine))?.filter(|&model| model != Model::C64);
    let layout = Layout {
        dialect: model.map(Dialect::of),
        ..Layout::default()
    };
    let text = listing::print(&Prg::parse(prg)?, layout);
    let listing = Listing::read(text.as_bytes(), name, &Options::default())?;
    Ok(to_js(&Draft::of(&listing)))
}

#[wasm_bindgen(js_name = emptyDraft, unchecked_return_type = "T.Draft")]
pub fn empty_draft(name: String) -> JsValue {
    let mut draft = Draft::default();
    draft.name = name;
    to_js(&draft)
}

#[derive(Serialize)]
struct Compiled {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    machine: &'static str,
}

impl Compiled {
    fn of(listing: &Listing) -> anyhow::Result<Self> {
        let model = listing.model();
        let prg = model.map_or_else(|| listing.to_prg(), |model| listing.to_prg_for(model))?;
        anyhow::ensure!(!prg.bytes.is_empty(), "The listing has no lines yet.");
        Ok(Self {
            bytes: prg.to_bytes(),
            machine: model.unwrap_or_default().name(),
        })
    }
}

#[wasm_bindgen(unchecked_return_type = "T.Proof")]
pub fn proof(
    #[wasm_bindgen(unchecked_param_type = "T.Draft")] draft: JsValue,
    machine: Option<String>,
) -> Result<JsValue> {
    let mut proof = from_js::<Draft>(draft)?.proof(choice(machine)?)?;
    proof.notices = Vec::from_iter(proof.notices.iter().map(|notice| without_flags(notice)));
    for remark in &mut proof.remarks {
        remark.message = without_flags(&remark.message);
    }
    Ok(to_js(&proof))
}

/// The `.prg`, with damaged lines as they stand.
#[wasm_bindgen(unchecked_return_type = "T.Compiled")]
pub fn compile(
    #[wasm_bindgen(unchecked_param_type = "T.Draft")] draft: JsValue,
    machine: Option<String>,
) -> Result<JsValue> {
    let listing = from_js::<Draft>(draft)?.listing(choice(machine)?)?;
    Ok(to_js(&Compiled::of(&listing)?))
}

#[wasm_bindgen(js_name = listingOf)]
pub fn listing_of(
    #[wasm_bindgen(unchecked_param_type = "T.Draft")] draft: JsValue,
) -> Result<String> {
    Ok(from_js::<Draft>(draft)?.to_text()?)
}

#[wasm_bindgen(js_name = errataOf)]
pub fn errata_of(
    #[wasm_bindgen(unchecked_param_type = "T.Draft")] draft: JsValue,
) -> Result<String> {
    Ok(from_js::<Draft>(draft)?.errata()?)
}

/// The draft's text with a file of errata applied.
#[wasm_bindgen]
pub fn corrected(
    #[wasm_bindgen(unchecked_param_type = "T.Draft")] draft: JsValue,
    name: &str,
    errata: &[u8],
) -> Result<String> {
    Ok(from_js::<Draft>(draft)?.corrected(Errata::parse(errata, name)?)?)
}

#[wasm_bindgen(js_name = carryOver, unchecked_return_type = "T.Draft")]
pub fn carry_over(
    #[wasm_bindgen(unchecked_param_type = "T.Draft")] draft: JsValue,
    #[wasm_bindgen(unchecked_param_type = "T.Draft")] earlier: JsValue,
) -> Result<JsValue> {
    let mut draft: Draft = from_js(draft)?;
    draft.carry_over(&from_js(earlier)?)?;
    Ok(to_js(&draft))
}
