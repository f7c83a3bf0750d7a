//! The user's own ROM images.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::sockets::{Kind, Socket, folder_for};
use super::{Error, ErrorKind, Machine, Standard};
use crate::model::Model;
use crate::{board, media, serial};

/// One machine's BASIC, KERNAL and character images to use in place of the built-in firmware, or a
/// character image alone, which changes only its font.
#[derive(Clone)]
pub struct Roms {
    pub(super) model: Model,
    /// None if there is only the drive's.
    pub(super) images: Option<Images>,
    pub(super) drive: Option<Arc<serial::Rom>>,
}

#[derive(Clone)]
pub(super) enum Images {
    All(Arc<board::Roms>),
    Font(Arc<Font>),
}

/// A PET's fills the first half.
pub(super) type Font = [u8; 0x1000];

impl Roms {
    /// Takes a C64's images of 8,192, 8,192 and 4,096 bytes.
    pub fn from_bytes(basic: &[u8], kernal: &[u8], chargen: &[u8]) -> Result<Self, Error> {
        Self::from_images(Model::C64, &[basic, kernal, chargen])
    }

    /// Takes a character image of 4,096 bytes, as the font of the C64's built-in firmware.
    pub fn from_font(chargen: &[u8]) -> Result<Self, Error> {
        Self::from_images(Model::C64, &[chargen])
    }

    /// Takes the images of BASIC, the KERNAL, the characters and a PET's editor, in this order, or
    /// that of the characters alone.
    pub fn from_images(model: Model, images: &[&[u8]]) -> Result<Self, Error> {
        let is_font_alone = images.len() == 1;
        let sockets = Socket::all(model, Standard::Pal);
        let sockets =
            Vec::from_iter(sockets.filter(|socket| !is_font_alone || socket.kind == Kind::Chargen));
        if sockets.len() != images.len() {
            let cause = format_args!("a {model} has {} ROMs, not {}", sockets.len(), images.len());
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let (mut code, mut chargen) = (Vec::new(), &[][..]);
        for (socket, &image) in sockets.iter().zip(images) {
            socket.check(image)?;
            match socket.kind {
                Kind::Chargen => chargen = image,
                _ => code.push((socket.address, image)),
            }
        }
        let roms = board::Roms::new(&code, chargen);
        let images = match is_font_alone {
            true => Images::Font(Arc::new(roms.chargen)),
            false => Images::All(Arc::new(roms)),
        };
        Ok(Self {
            model,
            images: Some(images),
            drive: None,
        })
    }

    /// Reads a C64's files in `folder` whose names start with `basic`, `kernal` and `chargen`. If
    /// only the last is there, it is taken as by [`from_font`](Self::from_font).
    ///
    /// Among several of a kind, the one with the most common C64's part number in its name is
    /// taken, or else the one with the shortest name.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_for(Model::C64, Standard::Pal, folder)
    }

    /// The same for any machine. A PET has an `edit` too, and `characters` will do for `chargen`.
    /// They may be in a folder within `folder` that is named after the machine, as in VICE's data.
    ///
    /// A `dos1541` among them, or in a folder `DRIVES` there, is for the drives. It will do alone.
    ///
    /// `standard` only picks among a VIC-20's KERNALs.
    pub fn open_for(
        model: Model,
        standard: Standard,
        folder: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        let drive = Socket::drive_file(model, folder.as_ref()).map(|(socket, file)| {
            let bytes = read(&socket, &file)?
                .try_into()
                .expect("its length has been checked");
            Ok::<_, Error>(Arc::new(serial::Rom::original(bytes)))
        });
        let drive = drive.transpose()?;
        let folder = folder_for(model, folder.as_ref());
        let mut files = Vec::from_iter(
            Socket::all(model, standard).map(|socket| (socket.file_in(&folder), socket)),
        );
        if drive.is_some() && files.iter().all(|(file, _)| file.is_err()) {
            return Ok(Self {
                model,
                images: None,
                drive,
            });
        }
        if (files.iter()).all(|(file, socket)| file.is_ok() == (socket.kind == Kind::Chargen)) {
            files.retain(|(file, _)| file.is_ok());
        }
        let images = files
            .into_iter()
            .map(|(file, socket)| read(&socket, &file?));
        let images = images.collect::<Result<Vec<_>, _>>()?;
        let roms = Self::from_images(model, &Vec::from_iter(images.iter().map(Vec::as_slice)))?;
        Ok(Self { drive, ..roms })
    }

    /// The BASIC ROM's image. It is empty if there is only a font.
    pub fn basic(&self) -> &[u8] {
        self.image(Kind::Basic)
    }

    /// The KERNAL ROM's image. It is empty if there is only a font.
    pub fn kernal(&self) -> &[u8] {
        self.image(Kind::Kernal)
    }

    /// The character ROM's image.
    pub fn chargen(&self) -> &[u8] {
        self.image(Kind::Chargen)
    }

    fn image(&self, kind: Kind) -> &[u8] {
        let Some(Socket { address, len, .. }) = Socket::of(self.model, Standard::Pal, kind) else {
            return &[];
        };
        let Some(images) = &self.images else {
            return &[];
        };
        match (images, kind) {
            (Images::All(roms), Kind::Chargen) => &roms.chargen[..len],
            (Images::All(roms), _) => &roms.from(address)[..len],
            (Images::Font(font), Kind::Chargen) => &font[..len],
            (Images::Font(_), _) => &[],
        }
    }

    /// The files that [`open_for`](Self::open_for) might read.
    #[cfg(feature = "cli")]
    pub(crate) fn files_in(folder: &Path) -> impl Iterator<Item = std::path::PathBuf> {
        Model::ALL.iter().flat_map(move |&model| {
            let drive = Socket::drive_file(model, folder).map(|(_, file)| file);
            let folder = folder_for(model, folder);
            let sockets =
                [Standard::Pal, Standard::Ntsc].map(|standard| Socket::all(model, standard));
            (sockets.into_iter().flatten())
                .filter_map(move |socket| socket.file_in(&folder).ok())
                .chain(drive)
        })
    }

    /// Whether `folder` has good images, but not for `model`.
    #[cfg(feature = "cli")]
    pub(crate) fn serve_another(model: Model, folder: &Path) -> bool {
        let serve = |&model: &Model| Self::open_for(model, Standard::Pal, folder).is_ok();
        !serve(&model) && Model::ALL.iter().any(serve)
    }
}

fn read(socket: &Socket, file: &Path) -> Result<Vec<u8>, Error> {
    let image = media::read_bounded(file).map_err(Error::of);
    let image = image.and_then(|image| socket.check(&image).map(|()| image));
    image.map_err(|error| error.in_file(file))
}

impl fmt::Debug for Roms {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Roms").finish_non_exhaustive()
    }
}

impl Machine {
    /// Puts the user's font beside the ROMs that the firmware has just brought.
    pub(super) fn fit_font(&mut self) {
        if let Some(font) = &self.font {
            let roms = Arc::new(board::Roms {
                chargen: **font,
                ..**self.board().roms()
            });
            self.board_mut().set_roms(roms);
        }
    }
}
