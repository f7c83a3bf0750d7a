//! The later versions of BASIC, which add keywords to V2's.

use std::fmt;
use std::str::FromStr;

use super::crunch::match_disk_keyword_too;
use super::{KEYWORDS, crunch, crunch_by, keyword, match_keyword, token};
use crate::model::{Family, Model};
use crate::petscii::SHIFT;

/// A version of Commodore BASIC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// The C64's and the VIC-20's.
    #[default]
    V2,
    /// The Plus/4's and the C16's.
    V35,
    /// The later PETs'.
    V4,
    /// The C128's.
    V7,
}

/// What stands for a keyword in a stored line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// The first byte, if there are two.
    pub prefix: Option<u8>,
    pub code: u8,
}

/// Keywords with consecutive codes. An empty word is a code that is not used.
struct Table {
    prefix: Option<u8>,
    first: u8,
    words: &'static [&'static str],
}

const BASIC_4: Table = Table {
    prefix: None,
    first: token::FIRST_ADDED,
    words: &super::DISK_KEYWORDS,
};

#[rustfmt::skip]
const BASIC_3_5_AND_7: Table = Table { prefix: None, first: token::FIRST_ADDED, words: &[
    "RGR", "RCLR", "", "JOY", "RDOT", "DEC", "HEX$", "ERR$",
    "INSTR", "ELSE", "RESUME", "TRAP", "TRON", "TROFF", "SOUND", "VOL",
    "AUTO", "PUDEF", "GRAPHIC", "PAINT", "CHAR", "BOX", "CIRCLE", "GSHAPE",
    "SSHAPE", "DRAW", "LOCATE", "COLOR", "SCNCLR", "SCALE", "HELP", "DO",
    "LOOP", "EXIT", "DIRECTORY", "DSAVE", "DLOAD", "HEADER", "SCRATCH", "COLLECT",
    "COPY", "RENAME", "BACKUP", "DELETE", "RENUMBER", "KEY", "MONITOR", "USING",
    "UNTIL", "WHILE",
] };

/// BASIC 7.0 took this one's code for a prefix.
const BASIC_3_5: Table = Table {
    prefix: None,
    first: token::FUNCTION_PREFIX,
    words: &["RLUM"],
};

#[rustfmt::skip]
const BASIC_7_FUNCTIONS: Table = Table { prefix: Some(token::FUNCTION_PREFIX), first: 2, words: &[
    "POT", "BUMP", "PEN", "RSPPOS", "RSPRITE", "RSPCOLOR", "XOR", "RWINDOW", "POINTER",
] };

/// The gaps are the codes of a space and a quote, so no second byte can upset a scan of the line.
#[rustfmt::skip]
const BASIC_7_STATEMENTS: Table = Table { prefix: Some(token::STATEMENT_PREFIX), first: 2, words: &[
    "BANK", "FILTER", "PLAY", "TEMPO", "MOVSPR", "SPRITE", "SPRCOLOR", "RREG",
    "ENVELOPE", "SLEEP", "CATALOG", "DOPEN", "APPEND", "DCLOSE", "BSAVE", "BLOAD",
    "RECORD", "CONCAT", "DVERIFY", "DCLEAR", "SPRSAV", "COLLISION", "BEGIN", "BEND",
    "WINDOW", "BOOT", "WIDTH", "SPRDEF", "QUIT", "STASH", "", "FETCH",
    "", "SWAP", "OFF", "FAST", "SLOW",
] };

impl Table {
    fn entries(&self) -> impl Iterator<Item = (Token, &'static str)> + use<> {
        let (prefix, first) = (self.prefix, self.first);
        let entries = self.words.iter().zip(first..);
        entries
            .filter(|(word, _)| !word.is_empty())
            .map(move |(&word, code)| (Token { prefix, code }, word))
    }
}

impl Token {
    fn length(self) -> usize {
        1 + usize::from(self.prefix.is_some())
    }

    fn starts(self, stored: &[u8]) -> bool {
        match self.prefix {
            Some(prefix) => stored.starts_with(&[prefix, self.code]),
            None => stored.starts_with(&[self.code]),
        }
    }
}

/// How much of `typed` spells `word`, or abbreviates it with a shifted letter.
fn spelled_length(word: &str, typed: &[u8]) -> Option<usize> {
    let alike = word.bytes().zip(typed).take_while(|(a, b)| a == *b).count();
    match word.as_bytes()[alike..] {
        [] => Some(alike),
        [next, _, ..] if alike > 0 && typed.get(alike) == Some(&(next | SHIFT)) => Some(alike + 1),
        _ => None,
    }
}

impl Dialect {
    /// The BASIC that a machine has.
    pub fn of(model: Model) -> Self {
        match model.family() {
            Family::C64 | Family::Vic20 => Self::V2,
            Family::Pet => Self::V4,
        }
    }

    pub const ALL: [Self; 4] = [Self::V2, Self::V35, Self::V4, Self::V7];

    pub fn name(self) -> &'static str {
        match self {
            Self::V2 => "2.0",
            Self::V35 => "3.5",
            Self::V4 => "4.0",
            Self::V7 => "7.0",
        }
    }

    /// Where a program starts on the dialect's machine; for V2, on the C64.
    pub const fn load_address(self) -> u16 {
        match self {
            Self::V2 => 0x0801,
            Self::V35 => 0x1001,
            Self::V4 => 0x0401,
            Self::V7 => 0x1c01,
        }
    }

    /// The one whose machine starts programs there.
    pub fn loading_at(address: u16) -> Option<Self> {
        let mut all = Self::ALL.into_iter();
        all.find(|dialect| dialect.load_address() == address)
    }

    /// Whether it has what 3.5 brought: `ELSE`, `DO`, graphics, sound and new functions.
    pub fn is_structured(self) -> bool {
        matches!(self, Self::V35 | Self::V7)
    }

    /// The keywords beyond V2's, in the order in which the tokenizer tries them.
    fn added(self) -> impl Iterator<Item = (Token, &'static str)> {
        let tables: &[Table] = match self {
            Self::V2 => &[],
            Self::V35 => &[BASIC_3_5_AND_7, BASIC_3_5],
            Self::V4 => &[BASIC_4],
            Self::V7 => &[BASIC_7_STATEMENTS, BASIC_7_FUNCTIONS, BASIC_3_5_AND_7],
        };
        tables.iter().flat_map(Table::entries)
    }

    /// Every keyword, V2's first.
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        let added = self.added().map(|(_, word)| word);
        KEYWORDS.into_iter().chain(added)
    }

    /// The keyword whose token `stored` starts with, and the length of that token.
    pub fn keyword_at(self, stored: &[u8]) -> Option<(&'static str, usize)> {
        let common = keyword(*stored.first()?).map(|word| (word, 1));
        common.or_else(|| self.added_keyword_at(stored))
    }

    /// As [`Self::keyword_at`], for the keywords that V2 lacks.
    pub fn added_keyword_at(self, stored: &[u8]) -> Option<(&'static str, usize)> {
        if *stored.first()? < token::FIRST_ADDED {
            return None;
        }
        let (token, word) = self.added().find(|(token, _)| token.starts(stored))?;
        Some((word, token.length()))
    }

    /// The token for the keyword or abbreviation that `typed` starts with, and its length.
    ///
    /// Keywords of two bytes come before all others, so on a C128 `pO` is `POT`, and not `POKE`.
    pub fn match_keyword(self, typed: &[u8]) -> Option<(Token, usize)> {
        let common = match self {
            Self::V4 => match_disk_keyword_too(typed),
            _ => match_keyword(typed),
        };
        let common = common.map(|(code, length)| (Token { prefix: None, code }, length));
        if !self.is_structured() || !typed.first()?.is_ascii_uppercase() {
            return common;
        }
        self.added()
            .take_while(|(token, _)| token.prefix.is_some() || common.is_none())
            .find_map(|(token, word)| Some((token, spelled_length(word, typed)?)))
            .or(common)
    }

    /// Tokenizes the text that follows a line number. It ends at the first zero byte, if any.
    pub fn crunch(self, typed: &[u8]) -> Vec<u8> {
        if self == Self::V2 {
            return crunch(typed);
        }
        let mut stored = Vec::with_capacity(typed.len());
        let mut after_prefix = None;
        crunch_by(typed, &mut stored, |rest| {
            after_prefix.take().or_else(|| {
                let (Token { prefix, code }, length) = self.match_keyword(rest)?;
                // A prefix uses up no text, so the same place is asked about again.
                after_prefix = prefix.map(|_| (code, length));
                Some(prefix.map_or((code, length), |prefix| (prefix, 0)))
            })
        });
        stored
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A name that is no [`Dialect`]'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the versions of BASIC are 2.0, 3.5, 4.0 and 7.0")]
pub struct UnknownDialect;

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, UnknownDialect> {
        let mut all = Self::ALL.into_iter();
        all.find(|dialect| dialect.name() == name)
            .ok_or(UnknownDialect)
    }
}

#[cfg(test)]
mod tests {
    use super::Dialect::{self, *};
    use crate::basic::tokens::crunch;

    #[test]
    fn every_keyword_becomes_one_token_and_comes_back() {
        for (dialect, count) in [(V2, 76), (V35, 126), (V4, 91), (V7, 169)] {
            assert_eq!(dialect.keywords().count(), count);
            for word in dialect.keywords() {
                let stored = dialect.crunch(word.as_bytes());
                assert_eq!(dialect.keyword_at(&stored), Some((word, stored.len())));
                assert!(!stored.iter().any(|byte| b"\0 \":".contains(byte)));
            }
        }
    }

    #[test]
    fn a_keyword_has_the_token_of_its_dialect() {
        assert_eq!(V35.crunch(b"DLOAD:RLUM:WHILE"), b"\xf0:\xce:\xfd");
        assert_eq!(V4.crunch(b"DLOAD:DOPEN:DO"), b"\xd6:\xcd:DO");
        assert_eq!(V7.crunch(b"DOPEN:DO:SLOW"), b"\xfe\x0d:\xeb:\xfe\x26");
        assert_eq!(V7.crunch(b"XORXOR RLUM"), b"\xce\x08\xce\x08 RLUM");
        assert_eq!(V7.keyword_at(b"\xfe"), None);
    }

    #[test]
    fn strings_data_and_remarks_are_left_alone() {
        let stored = V7.crunch(b"PLAY\"DO\":DATA FAST:REM SLOW");
        assert_eq!(stored, b"\xfe\x04\"DO\":\x83 FAST:\x8f SLOW");
    }

    #[test]
    fn an_abbreviation_is_the_first_keyword_that_fits() {
        assert_eq!(V7.crunch(b"P\xcf:PO\xcb:S\xc3"), b"\xce\x02:\x97:\xe8");
        assert_eq!(V35.crunch(b"P\xcf:D\xcc:D\xcf"), b"\x97:\xf0:D");
        assert_eq!(V4.crunch(b"D\xcf:C\xc1"), b"\xcd:\xd7");
        // A shifted last letter runs on here too.
        assert_eq!(V4.crunch(b"COP\xd9APPEND"), b"\xd3");
    }

    #[test]
    fn v2_is_tokenized_as_the_emulator_does_it() {
        let typed = b"DO=1:?SCORE:P\xcf1,\xff:EN\xc4FOR:DATA TO\xc1:REM OR";
        assert_eq!(V2.crunch(typed), crunch(typed));
    }

    #[test]
    fn names_are_read_back() {
        for dialect in Dialect::ALL {
            assert_eq!(dialect.to_string().parse(), Ok(dialect));
        }
        assert!("5.0".parse::<Dialect>().is_err());
    }
}
