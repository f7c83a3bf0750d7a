//! A set of addresses that is quick to ask.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<u16>", into = "Vec<u16>")]
pub(super) struct AddressSet(Box<[u64; 1024]>);

impl AddressSet {
    #[inline]
    pub fn contains(&self, address: u16) -> bool {
        self.0[usize::from(address / 64)] >> (address % 64) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, address: u16, present: bool) {
        let word = &mut self.0[usize::from(address / 64)];
        *word = *word & !(1 << (address % 64)) | u64::from(present) << (address % 64);
    }
}

impl Default for AddressSet {
    fn default() -> Self {
        Self(Box::new([0; _]))
    }
}

impl From<Vec<u16>> for AddressSet {
    fn from(addresses: Vec<u16>) -> Self {
        let mut set = Self::default();
        for address in addresses {
            set.set(address, true);
        }
        set
    }
}

impl From<AddressSet> for Vec<u16> {
    fn from(set: AddressSet) -> Self {
        (0..=u16::MAX).filter(|&at| set.contains(at)).collect()
    }
}
