//! A listing and its machine.

use super::document::Listing;
use super::error::Error;
use super::line::Status;
use super::placement::{Context, Placement, ensure_fits, is_crowded, relocated};
use crate::basic::tokens::Dialect;
use crate::media::Prg;
use crate::model::Model;

impl Listing {
    /// `None` if it fits in no memory at all.
    fn placement(&self) -> Option<(Prg, Placement)> {
        let prg = self.to_prg().ok()?;
        let context = Context {
            address: (self.address.filter(|_| self.is_address_given))
                .or(self.lines.is_empty().then_some(prg.address)),
            dialect: self.dialect,
            headings: &self.headings,
        };
        let placement = Placement::of(&prg, context);
        Some((prg, placement))
    }

    /// The machine that it has been put on, unless that is a C64 only for want of another.
    pub fn model(&self) -> Option<Model> {
        let model = self.machine.model(|| Some(self.placement()?.1));
        self.machine.settles_on(model).then_some(model)
    }

    /// The program as it is once its lines have been typed into `model`.
    ///
    /// # Errors
    ///
    /// If it fits in no memory at all.
    pub fn to_prg_for(&self, model: Model) -> Result<Prg, Error> {
        let mut listing = self.clone();
        if !self.is_dialect_given {
            (listing.lines.iter_mut()).for_each(|line| line.dialect = Dialect::of(model));
        }
        let prg = match self.sheds_spaces_for(model) {
            true => {
                listing.linked(|line| without_spaces(line.dialect, &line.stored(self.style)))?
            }
            false => listing.to_prg()?,
        };
        Ok(relocated(&prg, model))
    }

    /// A scanner adds spaces that were never printed, and a small VIC-20 may lack the room for them.
    fn sheds_spaces_for(&self, model: Model) -> bool {
        self.lines
            .iter()
            .any(|line| matches!(line.status, Status::Repaired | Status::Guessed))
            && self.machine_code.is_empty()
            && self.to_prg().is_ok_and(|prg| is_crowded(&prg, model))
    }

    pub(super) fn spaces_notice(&self) -> Option<String> {
        let model = self.model().filter(|&model| self.sheds_spaces_for(model))?;
        Some(format!(
            "a {model} has little room for it, so it is stored without the spaces that BASIC skips"
        ))
    }

    /// Which machine it gets, if that is worth saying.
    pub fn machine_notice(&self) -> Option<String> {
        self.placement()?.1.notice(self.machine)
    }

    /// Why it cannot be run on its machine.
    pub(super) fn misfit_notice(&self) -> Option<String> {
        let model = self.model()?;
        let misfit = ensure_fits(&self.to_prg_for(model).ok()?, model).err()?;
        Some(misfit.to_string())
    }
}

fn without_spaces(dialect: Dialect, stored: &[u8]) -> Vec<u8> {
    let kept = dialect
        .lexemes(stored)
        .filter(|&(byte, lexeme)| byte != b' ' || !lexeme.is_code());
    kept.map(|(byte, _)| byte).collect()
}
