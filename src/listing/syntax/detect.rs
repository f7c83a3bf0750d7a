//! Which version of BASIC a listing is written in.
//!
//! The later keywords are legal names in V2, and a scanner makes more of them by accident. So a
//! keyword counts only in a line that V2 rejects and the later version takes.

use std::collections::BTreeSet;

use super::{added_keywords, code, statements};
use crate::basic::tokens::{Dialect, crunch, token};
use crate::model::Model;
use crate::petscii::QUOTE;

const EXPANDED_VIC_START: u16 = Model::Vic20Plus8k.program_start();
/// No slip makes a keyword of this many letters, so one of them is proof enough.
const UNMISTAKABLE: usize = 6;
/// Each line that a dialect mends makes up for so many that it leaves faulty.
const FAULTS_PER_MENDED: usize = 2;
/// And it takes so many to make up for one that it spoils.
const MENDED_PER_SPOILED: usize = 4;

/// What becomes of a listing when it is read in a later dialect.
#[derive(Default)]
struct Trial {
    /// Lines that only the dialect takes.
    mended: usize,
    /// Lines that only V2 takes.
    spoiled: usize,
    /// Lines that neither takes.
    faulty: usize,
    /// The dialect's own, in the mended lines.
    keywords: BTreeSet<&'static str>,
}

impl Trial {
    /// Each line comes with whether V2 takes it.
    fn of(dialect: Dialect, lines: &[(&[u8], bool)]) -> Self {
        let mut trial = Self::default();
        for &(typed, is_v2) in lines {
            let stored = dialect.crunch(typed);
            match (is_v2, is_sound(dialect, &stored)) {
                (true, true) => {}
                (true, false) => trial.spoiled += 1,
                (false, false) => trial.faulty += 1,
                (false, true) => {
                    trial.mended += 1;
                    trial.keywords.extend(added_keywords(dialect, &stored));
                }
            }
        }
        trial
    }

    fn is_better_than_v2(&self) -> bool {
        self.mended > self.spoiled * MENDED_PER_SPOILED
            && self.mended * FAULTS_PER_MENDED >= self.faulty
    }

    /// Whether the keywords cannot be an accident.
    fn is_proof(&self) -> bool {
        let has_long = self.keywords.iter().any(|word| word.len() >= UNMISTAKABLE);
        self.keywords.len() > 1 || has_long && self.faulty == 0
    }
}

/// The parser lets anything follow a later statement's keyword, which is too kind for evidence.
fn is_sound(dialect: Dialect, stored: &[u8]) -> bool {
    let is_plausible = |statement: &[u8]| {
        let keyword = dialect.added_keyword_at(statement);
        keyword.is_none_or(|(word, length)| are_arguments(word, &statement[length..]))
    };
    dialect.first_fault(stored).is_none()
        && statements(dialect, &code(dialect, stored)).all(is_plausible)
}

/// Whether `rest` looks like the arguments of `keyword`, and not like prose or an assignment.
fn are_arguments(keyword: &str, rest: &[u8]) -> bool {
    const SHORT_NAME: usize = 2;
    let is_sign = |byte: &u8| matches!(*byte, b'0'..=b'9' | b',' | b'(' | b'$' | QUOTE);
    match (keyword, rest) {
        (_, []) | ("DO" | "LOOP", [token::WHILE | token::UNTIL, _, ..]) => true,
        ("DO" | "LOOP" | "EXIT" | "BEGIN" | "BEND" | "FAST" | "SLOW", _) => false,
        // A scanner reads `=` as `-`.
        (_, [b'$' | b'%' | token::MINUS, ..]) => false,
        _ if rest.contains(&token::EQUAL) => false,
        _ => rest.len() <= SHORT_NAME || rest.iter().any(is_sign),
    }
}

impl Dialect {
    /// The dialect of a listing, from the text typed after each line number. In doubt it is V2.
    pub fn detect<'a>(
        lines: impl IntoIterator<Item = &'a [u8]>,
        load_address: Option<u16>,
    ) -> Self {
        let native = load_address.and_then(Self::loading_at);
        // Of those that do equally well, the last is taken. The tokens of 7.0 serve for nearly
        // all of 3.5, and a program with only disk commands is most likely a PET's.
        let candidates = match native {
            Some(dialect @ (Self::V2 | Self::V7)) => return dialect,
            // The VIC-20 starts programs at these addresses too.
            Some(dialect) => vec![dialect],
            None if load_address == Some(EXPANDED_VIC_START) => return Self::V2,
            None => vec![Self::V35, Self::V7, Self::V4],
        };
        let lines: Vec<_> = lines
            .into_iter()
            .map(|typed| (typed, Self::V2.first_fault(&crunch(typed)).is_none()))
            .collect();
        if lines.iter().all(|&(_, is_v2)| is_v2) {
            return Self::V2;
        }
        candidates
            .into_iter()
            .map(|dialect| (dialect, Trial::of(dialect, &lines)))
            .filter(|(_, trial)| trial.is_better_than_v2())
            .filter(|(_, trial)| native.is_some() || trial.is_proof())
            .max_by_key(|(_, trial)| trial.mended - trial.spoiled)
            .map_or(Self::V2, |(dialect, _)| dialect)
    }
}

#[cfg(test)]
mod tests {
    use crate::basic::tokens::Dialect::{self, *};

    fn detect(listing: &str, load_address: Option<u16>) -> Dialect {
        Dialect::detect(listing.lines().map(str::as_bytes), load_address)
    }

    #[test]
    fn keywords_tell_the_dialect() {
        for (listing, dialect) in [
            ("SCNCLR\nDO:I=I+1:LOOP UNTIL I=3", V7),
            ("GRAPHIC 1,1\nPRINT 1", V7),
            ("BANK 15\nIF A THEN BEGIN\nBEND", V7),
            ("COLOR 0,1,3\nA=DEC(\"FF\")", V7),
            ("DOPEN#1,\"LOG\",W\nPRINT#1,DS$\nDCLOSE#1", V4),
        ] {
            assert_eq!(detect(listing, None), dialect, "{listing}");
        }
    }

    #[test]
    fn the_load_address_narrows_the_choice() {
        let sound = "VOL 8\nPRINT 1";
        assert_eq!(detect(sound, None), V2);
        assert_eq!(detect(sound, Some(0x1001)), V35);
        assert_eq!(detect(sound, Some(0x0401)), V2);
        assert_eq!(detect("DLOAD\"A\"", Some(0x0401)), V4);
        assert_eq!(detect("PRINT 1", Some(0x1001)), V2);
        assert_eq!(detect("PRINT 1", Some(0x1c01)), V7);
        assert_eq!(detect("SCNCLR:DO:LOOP", Some(0x0801)), V2);
    }

    #[test]
    fn names_slips_and_prose_stay_v2() {
        for listing in [
            "DO=1:EL=2:ER=3:KEY$=\"A\":SOUND=54272:PRINT JOY(1)",
            "COLOR=1\nSOUND=2:COLOR=3",
            "VOL-54296\nKEY$-\"A\"\nDO 5",
            "VOL 15\nSOUND 54272\nPOKE SOUND+24,VOL",
            "COPY THE FILE\nDRAW A PICTURE\nPLAY AGAIN",
            "SOUND 1\nVOL 2\nPRNT\nA=\nB+\nFOR\nIF",
        ] {
            assert_eq!(detect(listing, None), V2, "{listing}");
        }
    }
}
