//! Cartridges as files, and where what a game saves in one is kept.

use std::path::{Path, PathBuf};

use super::{Error, ErrorKind, Machine};
use crate::board;
use crate::cpu::Cycle;
use crate::media::cartridge::Crt;
use crate::media::{self, archive};
use crate::model::{Family, Model};

/// A save is kept once the game has written nothing for so long, so that half of one never is.
const QUIET_CYCLES: Cycle = 1_000_000;

/// One that is ready to be plugged in.
#[derive(Clone)]
pub struct Cartridge {
    crt: Crt,
    /// A whole `.crt` beside the original, which is never changed.
    saves: Option<PathBuf>,
}

impl Cartridge {
    pub fn from_bytes(bytes: &[u8], name: &Path) -> Result<Self, Error> {
        let found = archive::unpack(bytes.into(), name).map_err(Error::of)?;
        let crt = Crt::parse(&found.bytes).map_err(Error::of)?;
        Ok(Self { crt, saves: None })
    }

    #[cfg(feature = "cli")]
    pub fn open(path: &Path, keeps_saves: bool) -> Result<Self, Error> {
        let found = archive::read(path).map_err(Error::of);
        let cartridge = found.and_then(|found| Self::from_bytes(&found.bytes, path));
        let cartridge = cartridge.map_err(|error| error.in_file(path))?;
        if keeps_saves {
            cartridge.saving_beside(path)
        } else {
            Ok(cartridge)
        }
    }

    /// Takes up what has been saved beside the file that it came from. The name tells the saves of
    /// one version of a game from those of another.
    pub(super) fn saving_beside(mut self, path: &Path) -> Result<Self, Error> {
        let (file, _) = archive::split(path);
        let Some(file) = file
            .canonicalize()
            .ok()
            .filter(|file| file.is_file() && self.crt.can_save())
        else {
            return Ok(self);
        };
        let saves = file.with_extension(format!("{:08x}.sav", self.crt.fingerprint));
        if saves.exists() {
            let saved = media::read_bounded(&saves).map_err(Error::of);
            (saved.and_then(|saved| self.take_up(&saved)))
                .map_err(|error| error.in_file(&saves))?;
        }
        self.saves = Some(saves);
        Ok(self)
    }

    /// Goes on with the contents of an image that [`Machine::cartridge_image`] has given.
    pub fn take_up(&mut self, saved: &[u8]) -> Result<(), Error> {
        let Crt {
            kind, rom, eeprom, ..
        } = Crt::parse(saved).map_err(Error::of)?;
        if (kind, rom.len()) != (self.crt.kind, self.crt.rom.len()) {
            return Err(Error::new(
                ErrorKind::Damaged,
                "these are not the saves of this cartridge",
            ));
        }
        (self.crt.rom, self.crt.eeprom) = (rom, eeprom);
        Ok(())
    }

    /// Adds the other chip of a VIC-20's cartridge.
    #[cfg(feature = "cli")]
    pub fn join(mut self, other: &Self) -> Result<Self, Error> {
        let cause = "there is one port for a cartridge, and only a VIC-20's may come in parts";
        (self.crt.join(&other.crt).then_some(self))
            .ok_or_else(|| Error::new(ErrorKind::Unsupported, cause))
    }

    pub fn model(&self) -> Model {
        match self.crt.kind.family() {
            Family::Vic20 => Model::Vic20,
            _ => Model::C64,
        }
    }

    pub fn ensure_fits(&self, model: Model) -> Result<(), Error> {
        let own = self.model();
        let cause = format_args!(
            "this cartridge is for a {own}, not a {model}; --machine {} runs it",
            own.name()
        );
        match own.family() == model.family() {
            true => Ok(()),
            false => Err(Error::new(ErrorKind::Unsupported, cause)),
        }
    }
}

impl Machine {
    /// Switches the machine off, plugs a `.crt` in, and switches it on again. No time passes.
    ///
    /// If that cartridge is in already, as after a snapshot, the machine just goes on.
    pub fn insert_cartridge(&mut self, image: &[u8]) -> Result<(), Error> {
        self.plug_in(&Cartridge::from_bytes(image, Path::new(""))?)
            .map(drop)
    }

    /// The `.crt` of an EasyFlash or a GMod2, with what the program has saved in it.
    pub fn cartridge_image(&self) -> Option<Vec<u8>> {
        self.board().cartridge()?.crt().saved()
    }

    /// Returns whether the machine has been switched off and on.
    pub(crate) fn plug_in(&mut self, cartridge: &Cartridge) -> Result<bool, Error> {
        cartridge.ensure_fits(self.model())?;
        self.keep_saves(true);
        self.cartridge_saves.clone_from(&cartridge.saves);
        if self
            .board_mut()
            .cartridge_mut()
            .is_some_and(|present| present.refill(&cartridge.crt))
        {
            return Ok(false);
        }
        self.board_mut()
            .plug_in(Some(board::Cartridge::new(cartridge.crt.clone())));
        self.switch_off_and_on();
        Ok(true)
    }

    pub(super) fn switch_off_and_on(&mut self) {
        self.board_mut().lose_power();
        self.reset();
        self.begin_counting();
    }

    /// Takes over what has been saved in the cartridge of `old`, if that is the same as this one's.
    #[cfg(feature = "player")]
    pub(crate) fn take_saves_from(&mut self, old: &mut Self) {
        if let (Some(own), Some(other)) =
            (self.board_mut().cartridge_mut(), old.board().cartridge())
            && own.refill(other.crt())
        {
            self.cartridge_saves = old.cartridge_saves.take();
        }
    }

    /// Writes what has changed, `at_once` or when the game has finished.
    pub(super) fn keep_saves(&mut self, at_once: bool) {
        let time = if at_once {
            Cycle::MAX
        } else {
            self.now().saturating_sub(QUIET_CYCLES)
        };
        if !self
            .board_mut()
            .cartridge_mut()
            .is_some_and(|cartridge| cartridge.take_change(time))
        {
            return;
        }
        self.has_unseen_saves = true;
        if let (Some(path), Some(image)) = (&self.cartridge_saves, self.cartridge_image())
            && let Err(error) = media::replace_or_create(path, &image)
        {
            let error = Error::of(error).in_file(path);
            self.host.notice(format!(
                "what the cartridge has saved was not kept: {error}"
            ));
        }
    }

    /// [`cartridge_image`](Self::cartridge_image), if a save has been finished since the last call.
    #[cfg(feature = "player")]
    pub(crate) fn take_cartridge_saves(&mut self) -> Option<Vec<u8>> {
        std::mem::take(&mut self.has_unseen_saves).then(|| self.cartridge_image())?
    }
}
