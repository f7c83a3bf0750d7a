//! The result.

use std::collections::HashMap;

/// Bytes at consecutive addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub address: u16,
    pub bytes: Vec<u8>,
}

/// What a source assembles to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assembly {
    /// In the order of the source. None is empty, and no two overlap.
    pub segments: Vec<Segment>,
    /// The labels and constants that fit in 16 bits, but for the local and the anonymous ones.
    pub symbols: HashMap<String, u16>,
}

impl Assembly {
    pub fn symbol(&self, name: &str) -> Option<u16> {
        self.symbols.get(name).copied()
    }

    /// All segments as one, with zeros in the gaps. `None` if the source makes no bytes.
    pub fn flatten(&self) -> Option<Segment> {
        let address = self.segments.iter().map(|segment| segment.address).min()?;
        let mut bytes = Vec::new();
        for segment in &self.segments {
            let start = usize::from(segment.address - address);
            let end = start + segment.bytes.len();
            bytes.resize(bytes.len().max(end), 0);
            bytes[start..end].copy_from_slice(&segment.bytes);
        }
        Some(Segment { address, bytes })
    }
}
