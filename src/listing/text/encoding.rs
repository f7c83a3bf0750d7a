//! Telling a text's encoding from its bytes.

use std::borrow::Cow;

use crate::listing::characters::Encoding;
use crate::listing::error::Cause;
use crate::petscii::{QUOTE, control};

/// Formats that hold text, but not plainly, by how they start.
const DOCUMENTS: [(&[u8], &str); 5] = [
    (b"%PDF-", "a PDF file"),
    (b"{\\rtf", "an RTF file"),
    (b"PK\x03\x04", "a ZIP archive or an office document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
];

/// What phones' own formats for photos say after their first four bytes.
const HEIF_BRANDS: [&[u8]; 4] = [b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypavif"];

/// Control codes that are common in BASIC strings, and unknown in other text.
const PETSCII_ONLY: [u8; 8] = [
    control::WHITE,
    control::DOWN,
    control::REVERSE_ON,
    control::HOME,
    control::RED,
    control::RIGHT,
    control::GREEN,
    control::BLUE,
];

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    if let Some(kind) = document_kind(bytes) {
        return Err(Cause::Document(kind));
    }
    if (bytes.get(4..12)).is_some_and(|brand| HEIF_BRANDS.contains(&brand)) {
        return Err(Cause::Heif);
    }
    if let Some((encoding, bytes)) =
        Encoding::marked(bytes).or_else(|| Some((utf16(bytes)?, bytes)))
    {
        let text = encoding.decode(bytes);
        return if text.contains('\0') {
            Err(Cause::Binary)
        } else {
            Ok(text)
        };
    }
    let text = unpadded(bytes);
    if text.contains(&0) || (text.is_empty() && !bytes.is_empty()) {
        return Err(Cause::Binary);
    }
    Ok(match str::from_utf8(text) {
        Ok(unicode) if unicode.is_ascii() && is_petscii(text) => spell_petscii(text).into(),
        Ok(unicode) => unicode.into(),
        Err(_) if is_petscii(text) => spell_petscii(text).into(),
        Err(_) => eight_bit(text).decode(text),
    })
}

/// What `bytes` are, if they start as one of the formats that hold text, but not plainly.
pub fn document_kind(bytes: &[u8]) -> Option<&'static str> {
    (DOCUMENTS.iter()).find_map(|&(magic, kind)| bytes.starts_with(magic).then_some(kind))
}

/// Transfer programs pad a file to whole blocks, and an editor may add a line end after that.
fn unpadded(bytes: &[u8]) -> &[u8] {
    let is_padding = |byte: &u8| b"\0\x1a".contains(byte);
    let end = bytes
        .iter()
        .rposition(|byte| !is_padding(byte) && !byte.is_ascii_whitespace());
    let end = end.map_or(0, |at| at + 1);
    &bytes[..bytes[end..]
        .iter()
        .position(is_padding)
        .map_or(bytes.len(), |at| end + at)]
}

/// Without a byte-order mark, UTF-16 shows by a zero in every other byte.
fn utf16(bytes: &[u8]) -> Option<Encoding> {
    let start = &bytes[..bytes.len().min(256)];
    let zeros = |first| {
        start
            .iter()
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match (zeros(0), zeros(1)) {
        (even, odd) if odd * 3 > start.len() && even * 16 < odd => Some(Encoding::Utf16Le),
        (even, odd) if even * 3 > start.len() && odd * 16 < even => Some(Encoding::Utf16Be),
        _ => None,
    }
}

/// The two common eight-bit encodings keep their curly quotes in different places.
fn eight_bit(bytes: &[u8]) -> Encoding {
    let has_mac_quotes = bytes.contains(&0xd2) && bytes.contains(&0xd3) && !bytes.contains(&QUOTE);
    if has_mac_quotes {
        Encoding::Macintosh
    } else {
        Encoding::Windows1252
    }
}

/// Whether this is the machine's own `LIST` output. CLEAR and INSERT are also the curly quotes
/// of Windows-1252, so CLEAR counts only straight after a plain quote.
fn is_petscii(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| PETSCII_ONLY.contains(byte))
        || bytes.windows(2).any(|pair| pair == [QUOTE, control::CLEAR])
}

fn spell_petscii(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        match byte {
            b'\r' | b'\n' | b' '..=b'_' => text.push(char::from(byte)),
            _ => text += &format!("{{${byte:02X}}}"),
        }
    }
    text
}
