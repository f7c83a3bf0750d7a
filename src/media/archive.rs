//! A file inside a `.zip` or a `.gz`. It is unpacked in memory, and its name is only ever compared and shown.
//!
//! A path may lead on into an archive, as `demo.zip/side2.d64` does. If it ends there, it means the
//! file that is most likely to be the program.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use flate2::read::{DeflateDecoder, MultiGzDecoder};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder};

use super::format::Format;
use super::host::{MAX_FILE_LEN, read_up_to};
use super::paths::{has_extension, natural_order};

/// Of an archive, and of all that is unpacked from it, whatever kind of file that is.
pub const MAX_ARCHIVE_LEN: usize = 256 << 20;
const MAX_MEMBERS: usize = 10_000;
/// A `.gz` in a `.zip` is common enough.
const MAX_DEPTH: usize = 3;
const PAGES: &[&str] = &["png", "jpg", "jpeg", "tif", "tiff", "webp"];

/// The most bytes in a file that begins so.
pub type Limit = fn(&[u8]) -> usize;

pub struct Found {
    pub bytes: Vec<u8>,
    /// Its name, if it came out of an archive.
    pub member: Option<PathBuf>,
}

impl Found {
    /// What to call it, if it was found at `outer`.
    pub fn path(&self, outer: &Path) -> PathBuf {
        (self.member.as_ref()).map_or(outer.into(), |member| split(outer).0.join(member))
    }
}

fn is_zip(start: &[u8]) -> bool {
    matches!(start, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

fn is_gzip(start: &[u8]) -> bool {
    const DEFLATED: u8 = 8;
    matches!(start, [0x1f, 0x8b, DEFLATED, 0..0x20, ..])
}

pub fn is_archive(start: &[u8]) -> bool {
    is_zip(start) || is_gzip(start)
}

fn usual_limit(start: &[u8]) -> usize {
    if is_archive(start) {
        MAX_ARCHIVE_LEN
    } else {
        MAX_FILE_LEN
    }
}

/// The file on the host that `path` leads to or into, and the rest of the way.
pub fn split(path: &Path) -> (&Path, Option<String>) {
    let outer = (path.ancestors().find(|outer| outer.exists())).filter(|outer| outer.is_file());
    let rest = outer.and_then(|outer| path.strip_prefix(outer).ok());
    let parts = rest
        .into_iter()
        .flatten()
        .map(|part| part.to_string_lossy());
    let member = Vec::from_iter(parts).join("/");
    (
        outer.unwrap_or(path),
        (!member.is_empty()).then_some(member),
    )
}

/// Reads a program or an image as it is, or an archive.
pub fn read_packed(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_up_to(&file, file.metadata()?.len(), usual_limit)
}

/// The same, unpacked if need be.
pub fn read(path: &Path) -> io::Result<Found> {
    let (outer, member) = split(path);
    unpack_up_to(read_packed(outer)?, outer, member.as_deref(), usual_limit)
}

/// The same for the contents of a file with this name.
pub fn unpack(bytes: Vec<u8>, name: &Path) -> io::Result<Found> {
    unpack_up_to(bytes, name, None, usual_limit)
}

/// The `wanted` file of an archive, or the likeliest. What is no archive stays as it is.
pub fn unpack_up_to(
    bytes: Vec<u8>,
    name: &Path,
    mut wanted: Option<&str>,
    limit: Limit,
) -> io::Result<Found> {
    let mut found = Found {
        bytes,
        member: None,
    };
    for _ in 0..=MAX_DEPTH {
        let (member, bytes) = if is_zip(&found.bytes) {
            let zip = Zip::parse(&found.bytes)?;
            let member = zip.find(wanted.take())?;
            (member.name.as_str().into(), zip.contents(member, limit)?)
        } else if is_gzip(&found.bytes) {
            let outer = found.member.as_deref().unwrap_or(name);
            let bytes = inflate(MultiGzDecoder::new(&found.bytes[..]), 0, limit)?;
            (outer.file_stem().unwrap_or_default().into(), bytes)
        } else if wanted.is_some() {
            return Err(ErrorKind::NotADirectory.into());
        } else {
            return Ok(found);
        };
        found = Found {
            bytes,
            member: Some(member),
        };
    }
    Err(damaged(format_args!(
        "it is packed more than {MAX_DEPTH} times over"
    )))
}

/// The names in a `.zip` that are as likely to be meant as any, in order: the disks of a set, or
/// the pages of an article. There are none in any other file.
#[cfg(feature = "cli")]
pub fn likeliest(bytes: &[u8]) -> Vec<String> {
    Zip::of(bytes).map_or(Vec::new(), |zip| zip.likeliest().names())
}

/// The files that are as likely to be meant as any, one by one, within one limit for them all. Anything else is one file.
#[cfg(feature = "player")]
pub fn unpack_likeliest<'a>(
    bytes: &'a [u8],
    name: &'a Path,
    limit: Limit,
) -> io::Result<Box<dyn Iterator<Item = io::Result<Found>> + 'a>> {
    if !is_zip(bytes) {
        return Ok(Box::new(std::iter::once(unpack_up_to(
            bytes.into(),
            name,
            None,
            limit,
        ))));
    }
    let (zip, mut total) = (Zip::parse(bytes)?.likeliest(), 0);
    // An empty one is an error.
    zip.find(None)?;
    Ok(Box::new((0..zip.members.len()).map(move |index| {
        let member = &zip.members[index];
        let name = Path::new(&member.name);
        let Found { bytes, member } =
            unpack_up_to(zip.contents(member, limit)?, name, None, limit)?;
        total += bytes.len();
        if total > MAX_ARCHIVE_LEN {
            let cause = format!(
                "unpacked, its files are larger than the limit of {} MiB",
                MAX_ARCHIVE_LEN >> 20
            );
            return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
        }
        Ok(Found {
            bytes,
            member: member.or(Some(name.into())),
        })
    })))
}

/// All the names in a `.zip`, in order.
#[cfg(feature = "cli")]
pub fn members(bytes: &[u8]) -> Vec<String> {
    Zip::of(bytes).map_or(Vec::new(), Zip::names)
}

/// Without a `.gz`.
pub fn unpacked_name(name: &Path) -> PathBuf {
    match has_extension(name, "gz") {
        true => name.with_extension(""),
        false => name.into(),
    }
}

#[cfg(feature = "player")]
pub fn is_named_zip(name: &Path) -> bool {
    has_extension(name, "zip")
}

/// Lower for what is more likely to be the program.
fn rank(name: &str) -> u8 {
    let name = &unpacked_name(Path::new(&name.to_lowercase()));
    let extension = name.extension().unwrap_or_default().to_string_lossy();
    match (Format::by_name(name), &*extension) {
        (_, "d64") => 0,
        (Some(Format::Disk), _) => 1,
        (Some(Format::Cartridge), _) => 2,
        (Some(Format::T64), _) => 3,
        (Some(Format::Prg), _) => 4,
        (Some(Format::Tap), _) => 5,
        (_, "bas" | "state" | "zip") => 6,
        (_, "s" | "asm" | "pdf") => 7,
        _ if PAGES.contains(&&*extension) => 8,
        (_, "diz" | "nfo" | "md") => 10,
        _ if name.to_string_lossy().contains("readme") => 10,
        _ => 9,
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(
        ErrorKind::InvalidData,
        format!("the archive is damaged: {cause}"),
    )
}

fn inflate(source: impl Read, len: u64, limit: Limit) -> io::Result<Vec<u8>> {
    let limit = |start: &[u8]| limit(start).min(MAX_ARCHIVE_LEN);
    read_up_to(source, len, limit).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => io::Error::new(error.kind(), format!("unpacked, {error}")),
        _ => damaged(error),
    })
}

struct Zip<'a> {
    archive: rawzip::ZipSliceArchive<&'a [u8]>,
    members: Vec<Member>,
}

struct Member {
    name: String,
    method: CompressionMethod,
    is_encrypted: bool,
    place: ZipArchiveEntryWayfinder,
}

impl<'a> Zip<'a> {
    fn parse(bytes: &'a [u8]) -> io::Result<Self> {
        let archive = ZipArchive::from_slice(bytes)
            .map_err(|_| damaged("it lacks the directory that ends a ZIP archive"))?;
        let mut members = Vec::new();
        for (index, entry) in archive.entries().enumerate() {
            if index == MAX_MEMBERS {
                let cause = format!("the archive has more than the limit of {MAX_MEMBERS} files");
                return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
            }
            let entry = entry.map_err(damaged)?;
            let name = String::from_utf8_lossy(entry.file_path().as_bytes()).into_owned();
            let parts = name
                .split(['/', '\\'])
                .filter(|part| !matches!(*part, "" | "." | ".."));
            let parts = Vec::from_iter(parts);
            let is_hidden = |part: &&str| part.starts_with('.') || *part == "__MACOSX";
            if !entry.is_dir() && !parts.is_empty() && !parts.iter().any(is_hidden) {
                members.push(Member {
                    name: parts
                        .join("/")
                        .replace(|code: char| code.is_control() || code == ':', "_"),
                    method: entry.compression_method(),
                    is_encrypted: entry.flags().is_encrypted(),
                    place: entry.wayfinder(),
                });
            }
        }
        members.sort_by_cached_key(|member| natural_order(&member.name));
        Ok(Self { archive, members })
    }

    #[cfg(feature = "cli")]
    fn of(bytes: &'a [u8]) -> Option<Self> {
        is_zip(bytes).then(|| Self::parse(bytes).ok())?
    }

    #[cfg(feature = "cli")]
    fn names(self) -> Vec<String> {
        Vec::from_iter(self.members.into_iter().map(|member| member.name))
    }

    /// With only the members that are as likely to be meant as any.
    #[cfg(feature = "player")]
    fn likeliest(mut self) -> Self {
        let best = self.members.iter().map(|member| rank(&member.name)).min();
        self.members
            .retain(|member| Some(rank(&member.name)) == best);
        self
    }

    fn find(&self, wanted: Option<&str>) -> io::Result<&Member> {
        let members = || self.members.iter();
        let found = match wanted {
            Some(wanted) => (members().find(|member| member.name == wanted))
                .or_else(|| members().find(|member| member.name.eq_ignore_ascii_case(wanted))),
            None => members().min_by_key(|member| rank(&member.name)),
        };
        let what = if wanted.is_some() {
            "no such file"
        } else {
            "no file"
        };
        found
            .ok_or_else(|| io::Error::new(ErrorKind::NotFound, format!("the archive holds {what}")))
    }

    fn contents(&self, member: &Member, limit: Limit) -> io::Result<Vec<u8>> {
        let entry = self.archive.get_entry(member.place).map_err(damaged)?;
        let refusal = |cause| {
            let name = &member.name;
            let cause = format!("{name} {cause}; unpack it with another program");
            Err(io::Error::new(ErrorKind::Unsupported, cause))
        };
        let source: Box<dyn Read> = match member.method {
            _ if member.is_encrypted => return refusal("needs a password"),
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return refusal("is packed by another method than deflate"),
        };
        let len = member.place.uncompressed_size_hint();
        inflate(entry.verifying_reader(source), len, limit)
    }
}
