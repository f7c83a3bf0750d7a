//! What files are and hold.

use std::path::Path;

use anyhow::Context;
use breadbin::internals::listing;
use breadbin::internals::player::{self, File, FileKind, Scan, archive, disks};
use breadbin::{Machine, Model};
use breadbin_web::{Result, to_js};
use serde::Serialize;
use wasm_bindgen::prelude::*;

pub fn file<'a>(name: &'a str, bytes: &'a [u8]) -> File<'a> {
    let name = Path::new(name);
    File { bytes, name }
}

/// Whether a file that starts so is a picture or a PDF.
#[wasm_bindgen(js_name = isPicture)]
pub fn is_picture(start: &[u8]) -> bool {
    Scan::of(start).is_some()
}

/// Whether it is one that browsers show as the reader sees it. They do not turn a WebP as it asks.
#[wasm_bindgen(js_name = isWebPicture)]
pub fn is_web_picture(start: &[u8]) -> bool {
    matches!(Scan::of(start), Some(Scan::Png | Scan::Jpeg))
}

/// The size of the largest file that is read, if it starts so.
#[wasm_bindgen(js_name = sizeLimit)]
pub fn size_limit(start: &[u8]) -> usize {
    player::size_limit(start)
}

/// Of a file that is no picture.
#[wasm_bindgen(js_name = kindOf, unchecked_return_type = "T.Kind")]
pub fn kind_of(name: &str, bytes: &[u8]) -> Result<String> {
    let kind = match file(name, bytes).kind()? {
        FileKind::Listing => "listing",
        FileKind::Assembly => "assembly",
        FileKind::Prg => "prg",
        FileKind::Image => "image",
        FileKind::Tape => "tape",
        FileKind::Cartridge => "cartridge",
        FileKind::Snapshot => "snapshot",
    };
    Ok(kind.into())
}

#[derive(Serialize)]
struct Member {
    name: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

#[wasm_bindgen(js_name = isArchive)]
pub fn is_archive(start: &[u8]) -> bool {
    archive::is_archive(start)
}

/// The files of a `.zip` or a `.gz` that are most likely to be meant.
#[wasm_bindgen(unchecked_return_type = "T.NamedBytes[]")]
pub fn unpack(name: &str, bytes: &[u8]) -> Result<JsValue> {
    let member = |found: archive::Found| Member {
        name: player::file_name(&found.member.unwrap_or_default()),
        bytes: found.bytes,
    };
    let members =
        archive::unpack_likeliest(bytes, Path::new(name), player::size_limit).and_then(|files| {
            files
                .map(|found| found.map(member))
                .collect::<std::io::Result<Vec<_>>>()
        });
    Ok(to_js(&members.with_context(|| name.to_owned())?))
}

/// Whether pasted text is a program, and not just keys.
#[wasm_bindgen(js_name = isListing)]
pub fn is_listing(text: &str) -> bool {
    text.split(['\n', '\r'])
        .filter(|row| listing::starts_line(row))
        .nth(1)
        .is_some()
}

#[derive(Serialize)]
struct Offer {
    id: String,
    name: String,
    detail: String,
}

#[wasm_bindgen(js_name = programsOn, unchecked_return_type = "T.Offer[]")]
pub fn programs_on(name: &str, image: &[u8]) -> Result<JsValue> {
    let programs = disks::programs_in(image, Path::new(name));
    if programs.is_empty() {
        disks::ensure_readable(image, Path::new(name)).with_context(|| name.to_owned())?;
    }
    let offers = programs.iter().map(|(name, blocks)| Offer {
        id: name.to_host(),
        name: disks::legible(name),
        detail: format!("{blocks} blocks"),
    });
    Ok(to_js(&Vec::from_iter(offers)))
}

#[wasm_bindgen(js_name = blankDisk)]
pub fn blank_disk() -> Vec<u8> {
    disks::blank()
}

/// A new disk with one program.
#[wasm_bindgen(js_name = diskWith)]
pub fn disk_with(name: &str, prg: Vec<u8>) -> Result<Vec<u8>> {
    Ok(disks::with_program(name, prg)?)
}

/// The disk that was in the drive when a snapshot was taken.
#[wasm_bindgen(js_name = diskOfSnapshot)]
pub fn disk_of_snapshot(name: &str, snapshot: &[u8]) -> Result<Option<Vec<u8>>> {
    let machine = Machine::from_snapshot(snapshot).with_context(|| name.to_owned())?;
    Ok(machine.disk_image().map(Into::into))
}

#[wasm_bindgen(unchecked_return_type = "T.Offer[]")]
pub fn machines() -> JsValue {
    let offers = Model::ALL.iter().map(|model| Offer {
        id: model.name().into(),
        name: (model.name().to_uppercase())
            .replace("VIC", "VIC-")
            .replace("PET", "PET ")
            .replace('+', " +"),
        detail: String::new(),
    });
    to_js(&Vec::from_iter(offers))
}
