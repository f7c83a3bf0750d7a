//! The user's own ROM images.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Error, ErrorKind, Machine};
use crate::{board, media};

/// BASIC, KERNAL and character images to use in place of the built-in firmware, or a character
/// image alone, which changes only its font.
#[derive(Clone)]
pub struct Roms(pub(super) Images);

#[derive(Clone)]
pub(super) enum Images {
    All(Arc<board::Roms>),
    Font(Arc<Font>),
}

pub(super) type Font = [u8; 0x1000];

/// A place for a ROM on the board.
struct Socket {
    /// What the name of its file starts with.
    kind: &'static str,
    /// The part number in the most common C64.
    part: &'static str,
    len: usize,
}

#[rustfmt::skip]
const SOCKETS: [Socket; 3] = [
    Socket { kind: "basic", part: "901226-01", len: 0x2000 },
    Socket { kind: "kernal", part: "901227-03", len: 0x2000 },
    Socket { kind: "chargen", part: "901225-01", len: size_of::<Font>() },
];

impl Roms {
    /// Takes images of 8,192, 8,192 and 4,096 bytes.
    pub fn from_bytes(basic: &[u8], kernal: &[u8], chargen: &[u8]) -> Result<Self, Error> {
        let mut images = SOCKETS.iter().zip([basic, kernal, chargen]);
        images.try_for_each(|(socket, image)| socket.check(image))?;
        let roms = board::Roms::new(&[(0xa000, basic), (0xe000, kernal)], chargen);
        Ok(Self(Images::All(Arc::new(roms))))
    }

    /// Takes a character image of 4,096 bytes, as the font of the built-in firmware.
    pub fn from_font(chargen: &[u8]) -> Result<Self, Error> {
        let [.., socket] = &SOCKETS;
        socket.check(chargen)?;
        let font = std::array::from_fn(|at| chargen[at]);
        Ok(Self(Images::Font(Arc::new(font))))
    }

    /// Reads the files in `folder` whose names start with `basic`, `kernal` and `chargen`. If only
    /// the last is there, it is taken as by [`from_font`](Self::from_font).
    ///
    /// Among several of a kind, the one with the most common C64's part number in its name is
    /// taken, or else the one with the shortest name.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let files = SOCKETS.map(|socket| (socket.file_in(folder.as_ref()), socket));
        let is_font_alone = matches!(files, [(Err(_), _), (Err(_), _), (Ok(_), _)]);
        let [basic, kernal, chargen] = files.map(|(file, socket)| socket.read(&file?));
        match is_font_alone {
            true => Self::from_font(&chargen?),
            false => Self::from_bytes(&basic?, &kernal?, &chargen?),
        }
    }

    /// The BASIC ROM's image. It is empty if there is only a font.
    pub fn basic(&self) -> &[u8] {
        match &self.0 {
            Images::All(roms) => &roms.from(0xa000)[..0x2000],
            Images::Font(_) => &[],
        }
    }

    /// The KERNAL ROM's image. It is empty if there is only a font.
    pub fn kernal(&self) -> &[u8] {
        match &self.0 {
            Images::All(roms) => roms.from(0xe000),
            Images::Font(_) => &[],
        }
    }

    /// The character ROM's image.
    pub fn chargen(&self) -> &[u8] {
        match &self.0 {
            Images::All(roms) => &roms.chargen,
            Images::Font(font) => &font[..],
        }
    }

    /// The files that [`open`](Self::open) would read.
    #[cfg(feature = "cli")]
    pub(crate) fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
        SOCKETS
            .into_iter()
            .filter_map(|socket| socket.file_in(folder).ok())
    }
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

impl Socket {
    fn read(&self, file: &Path) -> Result<Vec<u8>, Error> {
        let image = media::read_bounded(file).map_err(Error::of);
        let image = image.and_then(|image| self.check(&image).map(|()| image));
        image.map_err(|error| error.in_file(file))
    }

    fn check(&self, image: &[u8]) -> Result<(), Error> {
        let (Self { kind, len, .. }, found) = (self, image.len());
        let cause = format_args!("a {kind} ROM has {len} bytes, but this file has {found}");
        match found == *len {
            true => Ok(()),
            false => Err(Error::new(ErrorKind::Damaged, cause)),
        }
    }

    fn file_in(&self, folder: &Path) -> Result<PathBuf, Error> {
        let Self { kind, part, len } = *self;
        let entries = fs::read_dir(folder).map_err(|error| {
            let error = Error::of(error);
            Error::new(error.kind(), format_args!("cannot list the ROMs: {error}")).in_file(folder)
        })?;
        let ranked = entries.flatten().filter_map(|entry| {
            let (file, name) = (
                entry.path(),
                entry.file_name().to_string_lossy().to_lowercase(),
            );
            let fits = name.starts_with(kind) && file.is_file();
            let wrong_size = fs::metadata(&file).ok()?.len() != len as u64;
            fits.then(|| ((wrong_size, !name.contains(part), name.len(), name), file))
        });
        ranked.min().map(|(_, file)| file).ok_or_else(|| {
            let cause = format_args!("no {kind} ROM: no file's name starts with `{kind}`");
            Error::new(ErrorKind::NotFound, cause).in_file(folder)
        })
    }
}
