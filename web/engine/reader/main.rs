//! The module that reads pictures. It runs in a worker, one page at a time.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Context;
use breadbin::internals::listing::{Choice, Draft, Options};
use breadbin::internals::page::{self, Book, Excerpt, Findings, Framing, Page};
use breadbin_web::{Contents, Place, Progress, Read, Result, from_js, to_js};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

fn main() {}

/// A page, as it is to be read.
#[derive(Deserialize)]
struct Sheet {
    file: String,
    page: usize,
    quarters: u8,
    /// None means all of it.
    regions: Vec<[f64; 4]>,
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "T.Viewer")]
    pub type Viewer;

    #[wasm_bindgen(method)]
    fn show(this: &Viewer, grey: &[u8], width: u32, height: u32);
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Reader {
    /// One file at a time, since each is held whole.
    book: Option<(String, Book)>,
    /// By the key of their sheet, so that a change of order reads nothing again.
    findings: HashMap<String, Vec<Findings>>,
    programs: Vec<page::Program>,
}

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the number of its pages.
    pub fn open(&mut self, name: String, bytes: Vec<u8>) -> Result<usize> {
        self.book = None;
        let file = page::File {
            name,
            bytes: Arc::new(bytes),
        };
        let book = Book::open(&file)?;
        Ok(self.book.insert((file.name, book)).1.pages())
    }

    #[wasm_bindgen(js_name = hasRead)]
    pub fn has_read(&self, key: &str) -> bool {
        self.findings.contains_key(key)
    }

    /// Reads a sheet of the file that is open. A `viewer` is shown its page first.
    #[wasm_bindgen(js_name = readSheet)]
    pub fn read_sheet(
        &mut self,
        key: String,
        #[wasm_bindgen(unchecked_param_type = "T.Framing")] sheet: JsValue,
        viewer: Option<Viewer>,
    ) -> Result<()> {
        let sheet: Sheet = from_js(sheet)?;
        let open = self.book.as_ref().filter(|(name, _)| *name == sheet.file);
        let page = open.context("its file is not open")?.1.page(sheet.page);
        if let Some((viewer, grey)) = viewer.zip(page.grey()) {
            viewer.show(grey, grey.width(), grey.height());
        }
        self.findings.insert(key, read_parts(page, &sheet));
        Ok(())
    }

    /// Joins the sheets with these keys.
    #[wasm_bindgen(unchecked_return_type = "T.Contents")]
    pub fn gather(&mut self, keys: Vec<String>) -> Result<JsValue> {
        let findings = keys.iter().filter_map(|key| self.findings.get(key));
        let gathered = page::gather(findings.flatten().cloned().collect())?;
        self.programs = gathered.programs;
        let found = self.programs.iter().map(page::Program::at_first_sight);
        let mut contents = Contents::of(&Vec::from_iter(found));
        let troubles = gathered.failures.iter().chain(&gathered.emptiness);
        contents.troubles = troubles.map(ToString::to_string).collect();
        Ok(to_js(&contents))
    }

    /// Reads one of the programs that were gathered.
    #[wasm_bindgen(unchecked_return_type = "T.Read")]
    pub fn read(&self, index: usize, name: &str, progress: &Progress) -> Result<JsValue> {
        let program = (self.programs.get(index)).context("the pages have no such program")?;
        let options = Options {
            machine: Choice::Open,
            ..Options::default()
        };
        let listing = program.read_with(name, &options, |done, all| progress.show(done, all))?;
        let draft = Draft::of(&listing);
        let place = |row: &Excerpt| Place {
            file: row.file.to_string(),
            page: row.page.unwrap_or(1),
            outline: row.outline,
        };
        let rows = |index: Option<usize>| index.map_or(&[][..], |index| program.excerpts(index));
        let places = (draft.readings.iter())
            .map(|reading| rows(reading.index).iter().map(place).collect())
            .collect();
        Ok(to_js(&Read { draft, places }))
    }
}

fn read_parts(page: Page, sheet: &Sheet) -> Vec<Findings> {
    let quarters = sheet.quarters;
    let part = |&region| page.framed(Framing { region, quarters }).read();
    match (&sheet.regions[..], quarters) {
        ([], 0) => vec![page.read()],
        ([], _) => vec![part(&Framing::WHOLE.region)],
        (regions, _) => regions.iter().map(part).collect(),
    }
}
