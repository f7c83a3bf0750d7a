//! How print spells the keys that have no letter: `{CLR}`, `[s A]`, `{down*5}`.

mod capitals;
mod detect;
mod error;
mod item;
mod names;
mod read;
mod style;
mod write;

pub(super) use capitals::capitals_are_likely_meant;
pub(super) use detect::{detect, dialect_of};
pub use error::NotationError;
pub(super) use item::item_at;
pub(super) use names::names_in;
pub(super) use read::{Region, Typed, exact_keys_of, expand, keys_of, keyword_at};
pub use style::Style;
pub use write::list_line;
pub(super) use write::{SPACE_ITEM, spell_item, spell_run, spell_stored};
