//! Listings as magazines printed them: found in a page of text, checked, repaired, tokenized and
//! printed again. `docs/listings.md` is the manual.
//!
//! Text flows through `text` (a file as rows), `labels` (source given its numbers), `extract` (rows
//! as numbered lines), `errata`, `repair` and `link` (lines as a program). `lint` and `report` say
//! what was found on the way, `placement` which machine it is for, and `print` leads back from a
//! program to text. Below them all lie `characters`, `syntax`, `notation` and `checksum`.

mod characters;
mod checksum;
mod document;
#[cfg(feature = "player")]
mod draft;
mod errata;
mod error;
mod extract;
mod glyph;
mod impostor;
mod keys;
mod labels;
mod limits;
mod line;
mod link;
mod lint;
mod lost;
mod machine;
mod notation;
mod notices;
mod numbering;
mod parting;
mod placement;
mod prg;
mod print;
mod repair;
mod report;
pub(crate) mod scan;
mod syntax;
mod text;
#[cfg(feature = "player")]
mod typing;
mod unknown_codes;
mod verify;

pub use characters::{plain_characters, printable};
pub use checksum::{Scheme, proofread, split_checksum};
pub use document::{Listing, Options};
#[cfg(feature = "player")]
pub use draft::{Draft, Proof};
pub use errata::Errata;
pub use error::{Cause, Error, Summary};
#[cfg(feature = "player")]
pub use extract::{Found, choose};
#[cfg(feature = "cli")]
pub use impostor::begins_as_listing;
pub use impostor::{is_failed_download, is_no_program};
pub use keys::{Keystroke, parse_keys};
pub use line::{SURE, Status};
pub use notation::{NotationError, Style, list_line};
pub use placement::{Choice, Placement, ensure_fits, ensure_has_ram, relocated};
pub use prg::{ensure_whole, is_program};
pub use print::{Layout, print};
pub use repair::Habits;
pub use report::{Detail, Doubt, Report};
#[cfg(feature = "player")]
pub use scan::starts_line;
pub use text::decode;
#[cfg(feature = "player")]
pub use typing::{Entry, Typing};

pub use crate::basic::tokens::Dialect;
use crate::media::Prg;

/// Reads a listing, and repairs it if it has checksums.
///
/// # Errors
///
/// If there is no listing to be read, or a line stays damaged.
pub fn load(bytes: &[u8], name: &str, options: &Options) -> Result<Prg, Error> {
    let mut listing = Listing::read(bytes, name, options)?;
    listing.repair(|_, _| ());
    listing.ensure_undamaged()?;
    match listing.model() {
        Some(model) => listing.to_prg_for(model),
        None => listing.to_prg(),
    }
}
