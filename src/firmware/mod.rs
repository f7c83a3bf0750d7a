//! The built-in firmware. For now it only says that it is missing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::board::{Cycle, Roms, Stop};
use crate::kernal::Host;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Firmware;

impl Firmware {
    pub fn roms() -> Arc<Roms> {
        Arc::new(Roms {
            basic: [2; _],
            kernal: [2; _],
            chargen: [0; _],
        })
    }

    pub fn run_until(&mut self, _: &mut Host, _: Cycle) -> Stop {
        Stop::Jam
    }

    pub fn explain_jam(&self, _: &Host) -> String {
        "the built-in firmware is not there yet: use --roms".to_owned()
    }

    pub fn reset(&mut self, _: &mut Host) {}
}
