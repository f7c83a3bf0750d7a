//! The machine that a heading, a caption or an opening remark names.

use super::places::Computer;
use crate::listing::characters::printable;

/// Words that name a machine wherever they stand.
#[rustfmt::skip]
const NAMES: [(&str, Computer); 16] = {
    use Computer::*;
    [
        ("C64", C64), ("CBM64", C64), ("COMMODORE64", C64),
        ("VIC20", Vic20), ("VC20", Vic20),
        ("PETCBM", Pet), ("CBMPET", Pet), ("COMMODOREPET", Pet), ("4032", Pet), ("8032", Pet),
        ("PLUS4", Plus4), ("C16", Plus4), ("COMMODORE16", Plus4),
        ("C128", C128), ("COMMODORE128", C128), ("PC128", C128),
    ]
};
/// These may be a person, an animal or a number, ...
const SHORT_NAMES: [(&str, Computer); 5] = [
    ("64", Computer::C64),
    ("VIC", Computer::Vic20),
    ("PET", Computer::Pet),
    ("CBM", Computer::Pet),
    ("128", Computer::C128),
];
/// ... unless one of these comes before, ...
const LEADS: [&str; 5] = ["FOR", "ON", "COMMODORE", "UNEXPANDED", "EXPANDED"];
/// ... or one of these after.
const TRAILS: [&str; 3] = ["VERSION", "ONLY", "USERS"];
const JOINS: [&str; 2] = ["AND", "OR"];
/// The C64's video chip is a VIC too.
const CHIP_WORDS: [&str; 3] = ["II", "CHIP", "REGISTERS"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub text: String,
    /// Never none.
    pub computers: Vec<Computer>,
    words: Vec<String>,
}

pub fn names_a_machine(text: &str) -> bool {
    Heading::of(text).is_some()
}

impl Heading {
    pub fn of(text: &str) -> Option<Self> {
        let written: Vec<_> = (text.split(|c: char| !c.is_alphanumeric()))
            .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("the"))
            .collect();
        let words: Vec<_> = written
            .iter()
            .map(|word| word.to_ascii_uppercase())
            .collect();
        let word = |at: usize| words.get(at).map_or("", String::as_str);
        let has_lower_case = text.contains(char::is_lowercase);
        let (mut computers, mut short, mut is_meant, mut at) = (vec![], vec![], false, 0);
        while at < words.len() {
            let (this, next) = (word(at), word(at + 1));
            if let Some(computer) = look_up(&NAMES, &[this, next].concat()) {
                computers.push(computer);
                at += 1;
            } else if let Some(computer) = look_up(&NAMES, this) {
                computers.push(computer);
            } else if let Some(computer) = look_up(&SHORT_NAMES, this)
                && !CHIP_WORDS.contains(&next)
            {
                let is_word = this.starts_with(char::is_alphabetic);
                let stands_out = is_word && has_lower_case && written[at] == this;
                let is_led = at > 0 && LEADS.contains(&word(at - 1));
                is_meant |= stands_out || is_led && is_word || TRAILS.contains(&next);
                is_meant |= is_led && next.is_empty();
                // Beside another, as in "VIC and 64", it is a machine too.
                let before = (0..at).rev().map(word).find(|word| !JOINS.contains(word));
                let neighbour = before.and_then(|word| look_up(&SHORT_NAMES, word));
                is_meant |= neighbour.is_some_and(|other| other != computer);
                short.push(computer);
            }
            at += 1;
        }
        if is_meant || !computers.is_empty() {
            computers.extend(short);
        }
        let text = printable(text.trim_matches(['#', '*', '!', '-', ';', ' ']));
        (!computers.is_empty()).then_some(Self {
            text,
            computers,
            words,
        })
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }
}

fn look_up(names: &[(&str, Computer)], word: &str) -> Option<Computer> {
    names
        .iter()
        .find(|(name, _)| *name == word)
        .map(|&(_, computer)| computer)
}
