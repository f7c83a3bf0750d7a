//! What disks, tapes and folders have in common: a directory of named, typed files.

use std::num::NonZeroU8;

use super::name::Name;
use super::status::{Code, Status};
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

/// The bytes of a file that one block holds, after its link to the next.
pub const BLOCK_DATA_LEN: usize = 254;
/// The most files in a tape or folder. A longer directory would not fit in BASIC's memory.
pub(super) const MAX_FILES: usize = 1000;

/// A file's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Deleted,
    Sequential,
    Program,
    User,
    /// Records of this length.
    Relative(NonZeroU8),
    /// A host file whose name gives no type. It passes for any type but relative.
    Untyped,
}

impl Kind {
    /// Relative, if DOS allows records of this length.
    pub(super) fn relative(record_len: u8) -> Option<Self> {
        NonZeroU8::new(record_len)
            .filter(|len| usize::from(len.get()) <= BLOCK_DATA_LEN)
            .map(Self::Relative)
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Deleted => "DEL",
            Self::Sequential => "SEQ",
            Self::Program | Self::Untyped => "PRG",
            Self::User => "USR",
            Self::Relative(_) => "REL",
        }
    }

    pub(super) fn passes_for(self, wanted: Self) -> bool {
        self == wanted || (self == Self::Untyped && !matches!(wanted, Self::Relative(_)))
    }

    /// The name that a file of this type has on the host: `nim.prg`, `people.30.rel`.
    pub fn host_name(self, name: &Name) -> String {
        let (stem, extension) = (name.to_host(), self.label().to_ascii_lowercase());
        match self {
            Self::Relative(record_len) => format!("{stem}.{record_len}.{extension}"),
            _ => format!("{stem}.{extension}"),
        }
    }

    /// The type and name of a host file; the reverse of [`Kind::host_name`].
    pub fn of_host_name(host_name: &str) -> (Self, Name) {
        let typed = || {
            let (stem, extension) = host_name.rsplit_once('.')?;
            Some(match extension.to_ascii_lowercase().as_str() {
                "del" => (Self::Deleted, stem),
                "seq" => (Self::Sequential, stem),
                "prg" => (Self::Program, stem),
                "usr" => (Self::User, stem),
                "rel" => {
                    let (stem, record_len) = stem.rsplit_once('.')?;
                    (Self::relative(record_len.parse().ok()?)?, stem)
                }
                _ => return None,
            })
        };
        let (kind, stem) = typed().unwrap_or((Self::Untyped, host_name));
        (kind, Name::from_host(stem))
    }
}

/// A whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: Name,
    pub kind: Kind,
    pub data: Vec<u8>,
}

/// One line of a directory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: Name,
    pub kind: Kind,
    pub blocks: u16,
    /// False for a file whose writing never finished, which is listed with a `*`.
    pub is_closed: bool,
    pub(super) is_locked: bool,
    /// Where its volume keeps it. Grows along the directory; scratching moves only later entries.
    pub(super) place: usize,
}

impl Entry {
    /// The entry of a finished file of `len` bytes. What has no type is not DOS's to change.
    pub(super) fn new(name: Name, kind: Kind, len: u64, place: usize) -> Self {
        let blocks = len
            .div_ceil(BLOCK_DATA_LEN as u64)
            .max(1)
            .try_into()
            .unwrap_or(u16::MAX);
        Self {
            name,
            kind,
            blocks,
            is_closed: true,
            is_locked: kind == Kind::Untyped,
            place,
        }
    }
}

/// A volume's title and files.
#[derive(Clone, Debug)]
pub struct Directory {
    pub(super) title: Name,
    /// The disk's two-character ID, a space and the DOS type, `2A`.
    pub(super) id: [u8; 5],
    pub entries: Vec<Entry>,
    pub(super) blocks_free: u16,
    /// Why the entries stop short, if they do.
    pub damage: Option<Status>,
}

impl Directory {
    /// The directory of something that is not a disk.
    pub(super) fn of_files(title: Name, entries: Vec<Entry>, is_writable: bool) -> Self {
        const BLOCKS_ON_AN_EMPTY_DISK: u16 = 664;
        let blocks_free = if is_writable {
            BLOCKS_ON_AN_EMPTY_DISK
        } else {
            0
        };
        Self {
            title,
            id: *b"64 2A",
            entries,
            blocks_free,
            damage: None,
        }
    }

    /// The entries that `pattern` fits. A host's names can be longer than a directory shows, so
    /// the first sixteen characters will do when no whole name fits.
    pub fn matching(&self, pattern: &Name) -> Vec<&Entry> {
        let all = || self.entries.iter();
        let whole: Vec<_> = all().filter(|entry| pattern.matches(&entry.name)).collect();
        if !whole.is_empty() {
            return whole;
        }
        let pattern = pattern.truncated();
        all()
            .filter(|entry| pattern.matches(&entry.name.truncated()))
            .collect()
    }

    /// The first entry that `pattern` fits, or else the first that does and passes for `kind`.
    pub(super) fn find(&self, pattern: &Name, kind: Option<Kind>) -> Option<&Entry> {
        let matching = self.matching(pattern);
        let of_kind = matching
            .iter()
            .find(|entry| kind.is_some_and(|k| entry.kind.passes_for(k)));
        of_kind.or(matching.first()).copied()
    }

    /// The file that a reader means by `pattern`: `NIM.PRG` finds the program `NIM` too, since
    /// that is its name on the host.
    pub(super) fn find_to_read(
        &self,
        pattern: &Name,
        kind: Option<Kind>,
    ) -> Result<&Entry, Status> {
        let by_host_name = || {
            let is_it =
                |entry: &&Entry| Name::from_host(&entry.kind.host_name(&entry.name)) == *pattern;
            self.entries.iter().find(is_it)
        };
        let entry = self.find(pattern, kind).or_else(by_host_name);
        let entry =
            entry.ok_or_else(|| self.damage.clone().unwrap_or(Code::FileNotFound.into()))?;
        match kind {
            Some(kind) if !entry.kind.passes_for(kind) => Err(Code::TypeMismatch.into()),
            _ => Ok(entry),
        }
    }
}

/// Where in the directory a file goes.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    Over(&'a Entry),
    /// So many free slots are left before it, for files that were opened earlier.
    Behind(usize),
}

impl<'a> Place<'a> {
    pub const FIRST_FREE: Self = Self::Behind(0);

    pub fn of(old: Option<&'a Entry>, awaited: usize) -> Self {
        old.map_or(Self::Behind(awaited), Self::Over)
    }

    pub fn replaced(self) -> Option<&'a Entry> {
        match self {
            Self::Over(entry) => Some(entry),
            Self::Behind(_) => None,
        }
    }
}

/// Somewhere that files are kept.
pub(super) trait Volume {
    fn directory(&self) -> Directory;

    fn read(&self, entry: &Entry) -> Result<Vec<u8>, Status>;

    /// How many bytes a file could hold, if it took the place of `replacing`.
    fn room(&self, replacing: Option<&Entry>) -> usize;

    fn store(&mut self, file: &File, place: Place) -> Result<(), Status>;

    fn scratch(&mut self, entry: &Entry) -> Result<(), Status>;

    fn rename(&mut self, entry: &Entry, name: &Name) -> Result<(), Status>;

    /// Stores `file` under its own name, behind the slots of so many `awaited` others.
    fn add(&mut self, file: &File, may_replace: bool, awaited: usize) -> Result<(), Status> {
        let old = self.make_way(&file.name, file.kind, may_replace)?;
        self.store(file, Place::of(old.as_ref(), awaited))
    }

    /// The entry that writing `name` would replace, or why it may not be written.
    fn make_way(
        &self,
        name: &Name,
        kind: Kind,
        may_replace: bool,
    ) -> Result<Option<Entry>, Status> {
        let directory = self.directory();
        if let Some(damage) = directory.damage {
            return Err(damage);
        }
        // A pattern means the first file that it fits, of whatever type.
        match directory.find(name, (!name.has_wildcard()).then_some(kind)) {
            _ if name.as_bytes().is_empty() => Err(Code::NoName.into()),
            Some(old) if may_replace && old.is_locked => {
                Err(Code::WriteProtected.because(format_args!("{} is locked", old.name)))
            }
            Some(old) if may_replace && old.kind != kind => Err(Code::TypeMismatch.into()),
            Some(old) if may_replace => Ok(Some(old.clone())),
            None if may_replace && name.has_wildcard() => Err(Code::TypeMismatch.into()),
            _ if name.has_wildcard() => Err(Code::WildcardInName.into()),
            Some(_) => Err(Code::FileExists.into()),
            None => Ok(None),
        }
    }
}

mirror! { Kind as chunk::Kind: Deleted | Sequential | Program | User | Relative(len) | Untyped }
mirror! { File as chunk::File { name, kind, data } }
