//! What the modules need to talk to the page. `src/engine/types.ts` has the page's side.

use anyhow::Context;
use breadbin::Model;
use breadbin::internals::listing::{Draft, Found, Summary, choose};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "../src/engine/types";"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "T.Progress")]
    pub type Progress;

    #[wasm_bindgen(method)]
    pub fn show(this: &Progress, done: usize, steps: usize);
}

/// Reaches the page as an `Error`.
pub struct Failure(anyhow::Error);

pub type Result<T> = std::result::Result<T, Failure>;

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        JsError::new(&without_flags(&format!("{error:#}"))).into()
    }
}

/// A message without its advice for the command line.
pub fn without_flags(message: &str) -> String {
    let mut clauses = message.split("; ");
    let first = clauses.next();
    let rest = clauses.filter(|clause| !clause.contains("--"));
    Vec::from_iter(first.into_iter().chain(rest)).join("; ")
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = Serializer::new().serialize_maps_as_objects(true);
    value.serialize(&serializer).unwrap_or_default()
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> anyhow::Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| anyhow::anyhow!("{error}"))
}

pub fn model_named(name: Option<String>) -> anyhow::Result<Option<Model>> {
    let named =
        |name: String| Model::named(&name).with_context(|| format!("There is no machine {name}."));
    name.map(named).transpose()
}

/// The programs in some pages.
#[derive(Serialize)]
pub struct Contents {
    programs: Vec<Heading>,
    /// The only one beside examples, if there is such a one.
    main: Option<usize>,
    /// Why pages were left out, or why there is no program.
    pub troubles: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Heading {
    name: String,
    /// Whether that is a title, and not just its first line.
    is_titled: bool,
    extent: String,
    /// One for each line, by which it is known again when the pages have changed.
    marks: Vec<u32>,
    /// The file and the number of each page that it is on.
    pages: Vec<(String, usize)>,
}

impl Contents {
    pub fn of(programs: &[Found]) -> Self {
        let heading = |found: &Found| {
            let Summary { name, extent } = found.describe();
            let lines = found.lines.iter().chain(&found.machine_code);
            let marks = lines.map(|line| format!("{} {}", line.digits, line.text));
            let sights = found.lines.iter().filter_map(|line| line.sight.as_ref());
            let mut pages = Vec::from_iter(
                sights.map(|sight| (sight.file.to_string(), sight.page.unwrap_or(1))),
            );
            pages.dedup();
            Heading {
                pages,
                name,
                is_titled: !found.title.is_empty(),
                extent,
                marks: marks.map(|line| crc32fast::hash(line.as_bytes())).collect(),
            }
        };
        Self {
            programs: programs.iter().map(heading).collect(),
            main: (choose(programs, None).ok()).filter(|_| !programs.is_empty()),
            troubles: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.programs.is_empty()
    }
}

/// A program that has been read.
#[derive(Serialize)]
pub struct Read {
    pub draft: Draft,
    /// For each of its readings, the rows of the page.
    pub places: Vec<Vec<Place>>,
}

#[derive(Serialize)]
pub struct Place {
    pub file: String,
    pub page: usize,
    pub outline: [[f32; 2]; 3],
}
