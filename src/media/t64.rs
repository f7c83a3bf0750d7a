//! The `.t64` archive of programs from tape: a header, a table of files, then their bytes.

use super::error::Error;
use super::name::Name;
use super::prg::Prg;
use super::shelf::Shelf;
use super::volume::{File, Kind, MAX_FILES};

const HEADER_LEN: usize = 0x40;
const SIGNATURE_LEN: usize = 0x20;
const TABLE_LEN_FIELD: usize = 0x22;
const TITLE_FIELD: usize = 0x28;
const RECORD_LEN: usize = 0x20;
/// A record's first byte when it describes an ordinary file, not a gap or a frozen machine.
const ORDINARY_FILE: u8 = 1;
/// A record's second byte, as on a disk. Archives have all sorts of others for programs, 1 among them.
const CLOSED_SEQUENTIAL: u8 = 0x81;
/// A converter that made many of the archives in use wrote this as every file's end address.
const PLACEHOLDER_END: u16 = 0xc3c6;

/// One file's row in the table.
struct Record {
    name: Name,
    kind: Kind,
    start: u16,
    end: u16,
    offset: usize,
}

/// The signature has many wordings, such as `C64S tape image file`.
pub(super) fn has_signature(bytes: &[u8]) -> bool {
    let signature = &bytes[..bytes.len().min(SIGNATURE_LEN)];
    signature.starts_with(b"C64")
        && signature
            .windows(4)
            .any(|word| word.eq_ignore_ascii_case(b"tape"))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Shelf, Error> {
    let header = bytes
        .get(..HEADER_LEN)
        .filter(|header| has_signature(header));
    let header =
        header.ok_or_else(|| Error::damaged("tape", "its header is missing or cut short"))?;
    let records = table(bytes);
    let file = |record: &Record| {
        let later = records
            .iter()
            .map(|other| other.offset)
            .filter(|&other| other > record.offset);
        let limit = later.fold(bytes.len(), usize::min);
        let stored = bytes
            .get(record.offset..limit)
            .filter(|_| record.offset >= HEADER_LEN);
        let stored = stored.ok_or_else(|| {
            let Record { name, offset, .. } = record;
            let cause = format_args!("it has no byte {offset}, where {name} should start");
            Error::damaged("tape", cause)
        })?;
        let bytes = stored[..record.len(stored.len())].to_vec();
        let address = record.start;
        Ok(File {
            name: record.name.clone(),
            kind: record.kind,
            data: match record.kind {
                Kind::Program => Prg { address, bytes }.to_bytes(),
                _ => bytes,
            },
        })
    };
    Ok(Shelf {
        title: Name::from_tape(&header[TITLE_FIELD..]),
        files: records.iter().map(file).collect::<Result<_, Error>>()?,
    })
}

/// The header's count of files is often wrong, so every row of the table is looked at.
fn table(bytes: &[u8]) -> Vec<Record> {
    let rows = u16::from_le_bytes([bytes[TABLE_LEN_FIELD], bytes[TABLE_LEN_FIELD + 1]]);
    let rows = usize::from(rows).clamp(1, MAX_FILES);
    let mut records: Vec<Record> = Vec::new();
    for (index, row) in bytes[HEADER_LEN..]
        .chunks_exact(RECORD_LEN)
        .take(rows)
        .enumerate()
    {
        if records
            .iter()
            .any(|record| record.offset <= HEADER_LEN + index * RECORD_LEN)
        {
            break;
        }
        if let [
            ORDINARY_FILE,
            file_type,
            s0,
            s1,
            e0,
            e1,
            _,
            _,
            o0,
            o1,
            o2,
            o3,
            _,
            _,
            _,
            _,
            name @ ..,
        ] = row
        {
            records.push(Record {
                name: Name::from_tape(name),
                kind: match *file_type {
                    CLOSED_SEQUENTIAL => Kind::Sequential,
                    _ => Kind::Program,
                },
                start: u16::from_le_bytes([*s0, *s1]),
                end: u16::from_le_bytes([*e0, *e1]),
                offset: u32::from_le_bytes([*o0, *o1, *o2, *o3]) as usize,
            });
        }
    }
    records
}

impl Record {
    /// The end address is believed only if it is plausible and the archive holds that much.
    fn len(&self, stored: usize) -> usize {
        let to_end_of_memory = usize::from(u16::MAX - self.start) + 1;
        let claimed = match self.end {
            end if end > self.start && end != PLACEHOLDER_END => usize::from(end - self.start),
            _ => to_end_of_memory,
        };
        claimed.min(stored)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// An archive of programs at $C000, each given as its claimed end address and its bytes.
    pub fn archive(files: &[(u16, &[u8])]) -> Vec<u8> {
        let mut bytes = b"C64S tape image file".to_vec();
        bytes.resize(HEADER_LEN, 0);
        bytes[TABLE_LEN_FIELD] = 30;
        let mut offset = HEADER_LEN + files.len() * RECORD_LEN;
        for (index, (end, data)) in files.iter().enumerate() {
            bytes.extend([ORDINARY_FILE, 0x82, 0x00, 0xc0]);
            bytes.extend(u32::from(*end).to_le_bytes());
            bytes.extend((offset as u64).to_le_bytes());
            bytes.extend(format!("FILE {index:<11}").bytes());
            offset += data.len();
        }
        bytes.extend(files.iter().flat_map(|(_, data)| *data));
        bytes
    }

    fn lengths(files: &[(u16, &[u8])]) -> Vec<usize> {
        parse(&archive(files))
            .unwrap()
            .files
            .iter()
            .map(|file| file.data.len() - 2)
            .collect()
    }

    #[test]
    fn files_get_their_load_address_and_lose_their_padding() {
        let shelf = parse(&archive(&[(0xc002, &[1, 2, 0, 0])])).unwrap();
        assert_eq!(shelf.files[0].name.as_bytes(), b"FILE 0");
        assert_eq!(shelf.files[0].data, [0x00, 0xc0, 1, 2]);
    }

    #[test]
    fn wrong_end_addresses_give_way_to_what_is_stored() {
        let data = [1; 2000];
        let files = [
            (PLACEHOLDER_END, &data[..]),
            (0xffff, &data[..5]),
            (0, &data[..7]),
        ];
        assert_eq!(lengths(&files), [2000, 5, 7]);
    }

    #[test]
    fn a_file_beyond_the_end_of_the_archive_is_an_error() {
        let bytes = archive(&[(0xc002, &[1, 2]), (0xc002, &[1, 2])]);
        assert!(matches!(
            parse(&bytes[..bytes.len() - 3]),
            Err(Error::Damaged(_, cause)) if cause.contains("FILE 1")
        ));
        assert!(
            matches!(parse(&bytes[..40]), Err(Error::Damaged(_, cause)) if cause.contains("header"))
        );
    }
}
