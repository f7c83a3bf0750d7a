//! From a stored line to text that reads back as the same bytes.

use super::names::names_in;
use super::read::OTHER_CODES_OF_PI;
use super::{Style, expand};
use crate::basic::tokens::{Dialect, token};
use crate::listing::characters::is_typeset;
use crate::petscii::{self, Charset, LEFT_ARROW, PI, POUND, QUOTE, SHIFT, UP_ARROW};

/// A space that can be seen, in any notation.
pub const SPACE_ITEM: &str = "{SPACE}";

/// One stored byte.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    /// Empty for the second byte of a token.
    Keyword(&'static str),
    Key {
        code: u8,
        quoted: bool,
    },
    /// A byte that no typing would leave here.
    Stored(u8),
}

fn pieces(stored: &[u8], style: Style, dialect: Dialect) -> Vec<Piece> {
    let (mut quoted, mut in_data, mut in_remark) = (false, false, false);
    let mut is_prefixed = false;
    let piece = |(at, &code): (usize, &u8)| {
        if std::mem::take(&mut is_prefixed) {
            return Piece::Keyword("");
        }
        // petcat spells remarks and data as it does strings.
        let is_text = quoted || style == Style::Petcat && (in_data || in_remark);
        let key = Piece::Key {
            code,
            quoted: is_text,
        };
        quoted ^= code == QUOTE;
        // Outside quotes, bastext has only numbers for `↑` and the shifted letters.
        let is_shifted_letter = (code ^ SHIFT).is_ascii_uppercase() && (in_data || in_remark);
        if style == Style::Tok64 && !quoted && (code == UP_ARROW || is_shifted_letter) {
            return Piece::Stored(code);
        }
        if quoted || in_remark || code == QUOTE || code == PI {
            return key;
        }
        let was_in_data = in_data;
        in_remark = !in_data && code == token::REM;
        in_data = code == token::DATA || in_data && code != b':';
        match dialect.keyword_at(&stored[at..]) {
            Some((word, length)) if !was_in_data => {
                is_prefixed = length > 1;
                Piece::Keyword(word)
            }
            _ if was_in_data && style.is_for_a_tool() => key,
            _ if code >= SHIFT => Piece::Stored(code),
            _ => key,
        }
    };
    stored.iter().enumerate().map(piece).collect()
}

/// A line as COMPUTE! would print it, without a checksum.
pub fn list_line(number: u16, stored: &[u8], dialect: Dialect) -> String {
    format!("{number} {}", spell_stored(stored, Style::Compute, dialect))
}

/// The text for a stored line. What would read back differently, such as letters that spell a
/// keyword but were not tokenized, is escaped.
pub fn spell_stored(stored: &[u8], style: Style, dialect: Dialect) -> String {
    let mut pieces = pieces(stored, style, dialect);
    let last = pieces.len().saturating_sub(1);
    for (at, piece) in pieces.iter_mut().enumerate() {
        let joins_number = at == 0 && (stored[at] == b' ' || stored[at].is_ascii_digit());
        if joins_number || at == last && stored[at] == b' ' {
            *piece = Piece::Stored(stored[at]);
        }
    }
    for _ in 0..stored.len() {
        let text = spell_pieces(&pieces, style);
        let read = expand(&text, style).stored_in(dialect);
        let differs = (0..stored.len()).find(|&at| read.get(at) != Some(&stored[at]));
        let is_ampersand = |piece: &Piece| matches!(piece, Piece::Key { code: b'&', .. });
        let entity = || {
            pieces
                .iter()
                .position(is_ampersand)
                .filter(|_| is_typeset(&text))
        };
        match differs.or_else(entity) {
            None if read.len() == stored.len() => return text,
            Some(at) if pieces[at] != Piece::Stored(stored[at]) => {
                pieces[at] = Piece::Stored(stored[at])
            }
            _ => break,
        }
    }
    spell_pieces(
        &stored
            .iter()
            .map(|&byte| Piece::Stored(byte))
            .collect::<Vec<_>>(),
        style,
    )
}

fn spell_pieces(pieces: &[Piece], style: Style) -> String {
    let mut text = String::new();
    let mut follows_name = false;
    for run in
        pieces.chunk_by(|a, b| a == b && matches!(a, Piece::Key { code, .. } if *code != QUOTE))
    {
        let spelled = match run[0] {
            Piece::Keyword(word) if style == Style::Petcat => word.to_ascii_lowercase(),
            Piece::Keyword("^") if has_unicode(style) => "↑".to_owned(),
            Piece::Keyword(word) => word.to_owned(),
            Piece::Key { code, quoted } => spell_run(code, run.len(), quoted, style),
            Piece::Stored(byte) => spell_byte(byte, style),
        };
        // 64'er gathers neighbouring names in one pair of braces.
        let is_name =
            style == Style::SixtyFourEr && spelled.starts_with('{') && !spelled.starts_with("{=");
        let gathered = text.rsplit('{').next().map_or(0, str::len);
        if is_name && follows_name && gathered + spelled.len() < WIDEST_BRACES {
            text.pop();
            text.extend([",", &spelled[1..]]);
        } else {
            text += &spelled;
        }
        follows_name = is_name;
    }
    text
}

/// The text for a byte that is to go past the tokenizer.
fn spell_byte(byte: u8, style: Style) -> String {
    let would_be_pi = style == Style::Tok64 && OTHER_CODES_OF_PI.contains(&byte);
    if style.is_for_a_tool() && !would_be_pi {
        format!("{{{}}}", number_for(byte, style))
    } else {
        format!("{{={byte:02X}}}")
    }
}

fn number_for(code: u8, style: Style) -> String {
    match style {
        Style::Tok64 => format!("{code:03}"),
        Style::Petcat | Style::C64List => format!("${code:02x}"),
        _ => format!("${code:02X}"),
    }
}

/// Braces are never cut, so they must fit a column.
const WIDEST_BRACES: usize = 26;

fn has_unicode(style: Style) -> bool {
    matches!(style, Style::Compute | Style::SixtyFourEr | Style::Unicode)
}

/// The text for `count` presses of one key.
pub fn spell_run(code: u8, count: usize, quoted: bool, style: Style) -> String {
    let character = character_for(code, quoted, style);
    let name = || name_for(code, style);
    let is_spaces = code == b' ' && count > 1;
    match (style, character) {
        (Style::Compute, _) if is_spaces => format!("{{{count} SPACES}}"),
        (Style::SixtyFourEr, _) if is_spaces => format!("{{{count}SPACE}}"),
        (Style::Ahoy, Some(character)) if count > 2 && quoted => {
            format!("[{count}\"{character}\"]")
        }
        (_, Some(character)) => character.to_string().repeat(count),
        (Style::Compute, None)
            if let Some(key) = key_with(petscii::with_commodore, code)
                .filter(|_| code != petscii::SHIFTED_SPACE) =>
        {
            let key = key_name(key, style);
            if count > 1 {
                format!("[<{count} {key}>]")
            } else {
                format!("[<{key}>]")
            }
        }
        (Style::Ahoy, None) => {
            let name = name();
            let item = if name.starts_with('$') {
                format!("{{{name}}}")
            } else {
                format!("[{name}]")
            };
            if count > 2 {
                format!("[{count}\"{item}\"]")
            } else {
                item.repeat(count)
            }
        }
        _ if count == 1 || style == Style::AhoyEarly => format!("{{{}}}", name()).repeat(count),
        (Style::SixtyFourEr, None) => format!("{{{count}{}}}", name()),
        (Style::Tok64, None) => format!("{{{}*{count}}}", name()),
        (Style::C64List, None) => format!("{{{}:{count}}}", name()),
        (_, None) => format!("{{{count} {}}}", name()),
    }
}

/// The text for keys that are to stand in braces, where a lone space has a name too.
pub fn spell_item(codes: &[u8], style: Style) -> String {
    match codes {
        [b' '] => SPACE_ITEM.to_owned(),
        _ => codes
            .chunk_by(u8::eq)
            .map(|run| spell_run(run[0], run.len(), true, style))
            .collect(),
    }
}

/// The one character that stands for `code`, if the notation has one.
fn character_for(code: u8, quoted: bool, style: Style) -> Option<char> {
    let is_lower_case = style == Style::Petcat || style == Style::Tok64 && quoted;
    let unicode =
        petscii::to_char(code, Charset::Upper).filter(|&c| petscii::from_char(c) == Some(code));
    match code {
        b'A'..=b'Z' if is_lower_case => Some(char::from(code.to_ascii_lowercase())),
        b' '..=b'[' | b']' => Some(char::from(code)),
        POUND | UP_ARROW | LEFT_ARROW | PI if has_unicode(style) => unicode,
        POUND | UP_ARROW | LEFT_ARROW if matches!(style, Style::Petcat | Style::Plain) => {
            Some(char::from(code))
        }
        UP_ARROW if style != Style::Ahoy => Some('^'),
        PI if style == Style::Petcat => Some('~'),
        _ if style == Style::Unicode => unicode,
        _ => Some(char::from(code ^ SHIFT))
            .filter(|c| c.is_ascii_uppercase() && quoted && is_lower_case),
    }
}

fn key_with(modifier: fn(u8) -> Option<u8>, code: u8) -> Option<u8> {
    (b' '..=LEFT_ARROW).find(|&key| modifier(key) == Some(code))
}

fn key_name(key: u8, style: Style) -> String {
    match (key, style) {
        (b'*', Style::Tok64) => "asterisk".to_owned(),
        (POUND, Style::Tok64) => "pound".to_owned(),
        (POUND, Style::Petcat) => "POUND".to_owned(),
        (POUND, Style::Ahoy | Style::AhoyEarly) => "EP".to_owned(),
        (POUND, _) => "£".to_owned(),
        (_, Style::Tok64) => char::from(key.to_ascii_lowercase()).to_string(),
        _ => char::from(key).to_string(),
    }
}

/// What goes between the braces.
fn name_for(code: u8, style: Style) -> String {
    let name = names_in(style).find_map(|(named, name)| (named == code).then(|| name.to_owned()));
    let number = || number_for(code, style);
    let [shift, commodore, control] = match style {
        Style::Plain => return number(),
        Style::C64List => return name.unwrap_or_else(number),
        Style::Compute | Style::Unicode => ["SHIFT ", "C= ", "CTRL-"],
        Style::AhoyEarly | Style::Ahoy => ["s ", "c ", "CNTRL "],
        Style::SixtyFourEr | Style::Petcat => ["SHIFT-", "CBM-", "CTRL-"],
        Style::Tok64 => ["sh ", "cm ", "ct "],
    };
    let modified =
        |prefix: &str, key: Option<u8>| Some(format!("{prefix}{}", key_name(key?, style)));
    // petcat has no name for a line feed.
    let is_line_end = code == petscii::control::RETURN || code == b'\n' && style == Style::Petcat;
    let letter = code
        .checked_add(b'@')
        .filter(|key| key.is_ascii_uppercase() && !is_line_end);
    name.or_else(|| modified(shift, key_with(petscii::with_shift, code)))
        .or_else(|| modified(commodore, key_with(petscii::with_commodore, code)))
        .or_else(|| modified(control, letter))
        .unwrap_or_else(number)
}
