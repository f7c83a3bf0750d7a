//! A set of addresses that is quick to ask.

#[derive(Clone)]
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
