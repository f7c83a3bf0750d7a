//! The four originals that the one KERNAL stands in for.

use super::Host;
use super::address::Setting;
use super::address::pet::Tables;
use crate::model::{Family, Model};

/// The two PETs have one KERNAL, but each has an editor of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    C64,
    Vic20,
    Pet4032,
    Pet8032,
}

impl Variant {
    #[inline(always)]
    pub fn of(model: Model) -> Self {
        match (model.family(), model) {
            (Family::C64, _) => Self::C64,
            (Family::Vic20, _) => Self::Vic20,
            (Family::Pet, Model::Pet8032) => Self::Pet8032,
            (Family::Pet, _) => Self::Pet4032,
        }
    }
}

impl Host {
    #[inline(always)]
    pub(super) fn variant(&self) -> Variant {
        Variant::of(self.system.board.model())
    }

    #[inline(always)]
    pub(super) fn is_pet(&self) -> bool {
        self.family() == Family::Pet
    }

    #[inline]
    pub(super) fn pet_tables(&self) -> &'static Tables {
        Tables::of(self.system.board.model())
    }

    /// This model's address for a setting.
    #[inline]
    pub fn setting(&self, setting: Setting) -> u16 {
        setting.of(self.system.board.model())
    }
}
