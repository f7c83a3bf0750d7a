//! The few encodings that listings come in. A crate for all of them would be a sixth of what a
//! browser downloads.

use std::borrow::Cow;

/// The characters from $80 on. Where a table ends, they are Unicode's own.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
const MACINTOSH: &str = "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø\
    ¿¡¬√ƒ≈∆«»…\u{a0}ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\u{f8ff}ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ";
const FIRST_IN_TABLE: u8 = 0x80;

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xef\xbb\xbf", Encoding::Utf8),
    (b"\xff\xfe", Encoding::Utf16Le),
    (b"\xfe\xff", Encoding::Utf16Be),
];

#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
    Macintosh,
}

impl Encoding {
    /// The one that a byte-order mark names, and what follows the mark.
    pub fn marked(bytes: &[u8]) -> Option<(Self, &[u8])> {
        (MARKS.iter()).find_map(|&(mark, encoding)| Some((encoding, bytes.strip_prefix(mark)?)))
    }

    /// What is malformed becomes U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes),
            Self::Utf16Le => utf16(bytes, u16::from_le_bytes).into(),
            Self::Utf16Be => utf16(bytes, u16::from_be_bytes).into(),
            Self::Windows1252 => by_table(bytes, WINDOWS_1252).into(),
            Self::Macintosh => by_table(bytes, MACINTOSH).into(),
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, rest) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).map(Result::ok);
    let cut = rest.iter().map(|_| None);
    (characters.chain(cut))
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn by_table(bytes: &[u8], table: &str) -> String {
    let table = Vec::from_iter(table.chars());
    let listed = |byte: u8| table.get(usize::from(byte.checked_sub(FIRST_IN_TABLE)?));
    let character = |&byte: &u8| listed(byte).copied().unwrap_or(byte.into());
    bytes.iter().map(character).collect()
}

/// Nothing if Windows-1252 lacks one of the characters.
pub fn in_windows_1252(text: &str) -> Option<Vec<u8>> {
    let byte = |character: char| {
        let mut table = WINDOWS_1252.chars().zip(FIRST_IN_TABLE..);
        let listed = table.find_map(|(other, byte)| (other == character).then_some(byte));
        listed.or_else(|| {
            u8::try_from(character)
                .ok()
                .filter(|_| !is_replaced(character))
        })
    };
    text.chars().map(byte).collect()
}

fn is_replaced(character: char) -> bool {
    character.is_control() && !character.is_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_as_the_web_has_them() {
        let bytes = Vec::from_iter((0..=u8::MAX).chain([0xd8, 0x3d, 0xde, 0, 0xd8, 0xd8, 1, 1, 7]));
        let standards = [
            (Encoding::Utf8, encoding_rs::UTF_8),
            (Encoding::Utf16Le, encoding_rs::UTF_16LE),
            (Encoding::Utf16Be, encoding_rs::UTF_16BE),
            (Encoding::Windows1252, encoding_rs::WINDOWS_1252),
            (Encoding::Macintosh, encoding_rs::MACINTOSH),
        ];
        for (ours, standard) in standards {
            let expected = standard.decode_without_bom_handling(&bytes).0;
            assert_eq!(ours.decode(&bytes), expected, "{ours:?}");
        }
        for text in ('\0'..'\u{2200}').map(String::from) {
            let (bytes, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(&text);
            assert_eq!(in_windows_1252(&text), (!is_lossy).then(|| bytes.into()));
        }
    }
}
