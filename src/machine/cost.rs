//! The unit of a profile.

/// What one line or routine took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// The cycles, over all hits.
    pub cycles: u64,
    /// How often it was entered.
    pub hits: u64,
}
