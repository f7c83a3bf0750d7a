//! The snapshot format: what is stored of a machine, and how. It knows none of the live types.
//!
//! A file is an [`envelope`] around named [`chunks`], each with a version and named fields whose
//! types state their [`ranges`]. The live types [`Mirror`] the chunks, and may change freely.

pub mod chunks;
mod envelope;
mod error;
mod mirror;
pub mod ranges;
#[cfg(test)]
mod schema;
mod version_1;

pub use chunks::Snapshot;
pub use envelope::is_snapshot;
pub use error::Error;
pub use mirror::Mirror;
pub(crate) use mirror::mirror;
#[cfg(feature = "player")]
pub use ranges::MAX_LEN;

use envelope::Contents;

impl Snapshot {
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::seal(&self.to_contents())
    }

    /// Reads a file of any released version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let contents: Contents = match envelope::open(bytes)? {
            (1, body) => version_1::migrate(body)?,
            (envelope::VERSION, body) => envelope::decode("header", body)?,
            (version, _) => return Err(Error::Newer(format!("version {version} of the format"))),
        };
        Self::from_contents(contents)
    }
}
