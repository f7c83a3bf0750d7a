//! The parameters that file statements leave in the KERNAL's variables.

use super::Runtime;
use crate::kernal::address::{DEVICE, NAME_LEN, NAME_POINTER, SECONDARY_ADDRESS};

/// From this device on, a file opened with no secondary address is sent none.
const SCREEN: u8 = 3;
const NO_SECONDARY_ADDRESS: u8 = 0xff;

impl Runtime<'_> {
    pub fn set_file_name(&mut self) {
        let name = self.release_string();
        self.set_byte(NAME_LEN, name.length);
        self.set_word(NAME_POINTER, name.start);
    }

    pub fn set_default_secondary_address(&mut self) {
        if self.byte(DEVICE) >= SCREEN {
            self.set_byte(SECONDARY_ADDRESS, NO_SECONDARY_ADDRESS);
        }
    }
}
