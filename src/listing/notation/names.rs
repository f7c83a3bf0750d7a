//! The names of the control codes in each notation.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Style;
use crate::listing::characters::edit_distance;
use crate::petscii::control::*;
use crate::petscii::{LEFT_ARROW, PI, POUND, SHIFTED_SPACE, UP_ARROW};

/// The columns are COMPUTE!, early Ahoy!, late Ahoy!, 64'er, petcat, tok64 and C64List. No name
/// means one thing here and another there, so all of them are read in every notation.
#[rustfmt::skip]
const NAMES: [(u8, [&str; 7]); 48] = [
    (CLEAR,          ["CLR",         "SC", "CLEAR",     "CLR",         "clr",         "clear",       "clear"]),
    (HOME,           ["HOME",        "HM", "HOME",      "HOME",        "home",        "home",        "home"]),
    (UP,             ["UP",          "CU", "UP",        "UP",          "up",          "up",          "up"]),
    (DOWN,           ["DOWN",        "CD", "DOWN",      "DOWN",        "down",        "down",        "down"]),
    (LEFT,           ["LEFT",        "CL", "LEFT",      "LEFT",        "left",        "left",        "left"]),
    (RIGHT,          ["RIGHT",       "CR", "RIGHT",     "RIGHT",       "rght",        "right",       "right"]),
    (REVERSE_ON,     ["RVS",         "RV", "RVSON",     "RVSON",       "rvon",        "reverse on",  "rvrs on"]),
    (REVERSE_OFF,    ["OFF",         "RO", "RVSOFF",    "RVOFF",       "rvof",        "reverse off", "rvrs off"]),
    (INSERT,         ["INST",        "IN", "INSERT",    "INST",        "inst",        "",            ""]),
    (DELETE,         ["DEL",         "",   "DEL",       "DEL",         "del",         "delete",      ""]),
    (RETURN,         ["",            "",   "",          "RETURN",      "",            "return",      ""]),
    (b' ',           ["SPACE",       "",   "",          "SPACE",       "space",       "space",       "space"]),
    (SHIFTED_SPACE,  ["SHIFT-SPACE", "SS", "SS",        "SHIFT-SPACE", "SHIFT-SPACE", "sh space",    ""]),
    (BLACK,          ["BLK",         "BK", "BLACK",     "BLACK",       "blk",         "black",       "black"]),
    (WHITE,          ["WHT",         "WH", "WHITE",     "WHITE",       "wht",         "white",       "white"]),
    (RED,            ["RED",         "RD", "RED",       "RED",         "red",         "red",         "red"]),
    (CYAN,           ["CYN",         "CY", "CYAN",      "CYAN",        "cyn",         "cyan",        "cyan"]),
    (PURPLE,         ["PUR",         "PU", "PURPLE",    "PURPLE",      "pur",         "purple",      "purple"]),
    (GREEN,          ["GRN",         "GN", "GREEN",     "GREEN",       "grn",         "green",       "green"]),
    (BLUE,           ["BLU",         "BL", "BLUE",      "BLUE",        "blu",         "blue",        "blue"]),
    (YELLOW,         ["YEL",         "YL", "YELLOW",    "YELLOW",      "yel",         "yellow",      "yellow"]),
    (ORANGE,         ["",            "OR", "",          "ORANGE",      "orng",        "orange",      "orange"]),
    (BROWN,          ["",            "BR", "",          "BROWN",       "brn",         "brown",       "brown"]),
    (LIGHT_RED,      ["",            "LR", "",          "LIG.RED",     "lred",        "pink",        "lt. red"]),
    (DARK_GREY,      ["",            "G1", "",          "GREY 1",      "gry1",        "dark gray",   "gray1"]),
    (GREY,           ["",            "G2", "",          "GREY 2",      "gry2",        "gray",        "gray2"]),
    (LIGHT_GREEN,    ["",            "LG", "",          "LIG.GREEN",   "lgrn",        "light green", "lt. green"]),
    (LIGHT_BLUE,     ["",            "LB", "",          "LIG.BLUE",    "lblu",        "light blue",  "lt. blue"]),
    (LIGHT_GREY,     ["",            "G3", "",          "GREY 3",      "gry3",        "light gray",  "gray3"]),
    (F1,             ["F1",          "F1", "F1",        "F1",          "f1",          "f1",          "f1"]),
    (F2,             ["F2",          "F2", "F2",        "F2",          "f2",          "f2",          "f2"]),
    (F3,             ["F3",          "F3", "F3",        "F3",          "f3",          "f3",          "f3"]),
    (F4,             ["F4",          "F4", "F4",        "F4",          "f4",          "f4",          "f4"]),
    (F5,             ["F5",          "F5", "F5",        "F5",          "f5",          "f5",          "f5"]),
    (F6,             ["F6",          "F6", "F6",        "F6",          "f6",          "f6",          "f6"]),
    (F7,             ["F7",          "F7", "F7",        "F7",          "f7",          "f7",          "f7"]),
    (F8,             ["F8",          "F8", "F8",        "F8",          "f8",          "f8",          "f8"]),
    (STOP,           ["",            "",   "",          "",            "stop",        "",            ""]),
    (LOCK_CASE,      ["",            "",   "",          "",            "dish",        "",            ""]),
    (UNLOCK_CASE,    ["",            "",   "",          "",            "ensh",        "",            ""]),
    (LOWER_CASE,     ["",            "",   "",          "",            "swlc",        "",            ""]),
    (UPPER_CASE,     ["",            "",   "",          "",            "swuc",        "",            ""]),
    (SHIFTED_RETURN, ["",            "",   "",          "",            "sret",        "",            ""]),
    (ESCAPE,         ["",            "",   "",          "",            "esc",         "",            ""]),
    (POUND,          ["",            "EP", "EP",        "",            "",            "pound",       "pound"]),
    (UP_ARROW,       ["",            "",   "UPARROW",   "",            "",            "",            "up arrow"]),
    (LEFT_ARROW,     ["",            "",   "BACKARROW", "",            "",            "arrow left",  "back arrow"]),
    (PI,             ["",            "PI", "PI",        "",            "",            "pi",          ""]),
];

/// What transcribers write besides.
#[rustfmt::skip]
const ALIASES: &[(u8, &str)] = &[
    (b' ', "SPACES"), (b'*', "ASTERISK"), (SHIFTED_SPACE, "SHIFT-SPACES"),
    (LEFT_ARROW, "LEFT ARROW"), (UP_ARROW, "ARROW UP"), (CLEAR, "SHFT CLR"), (CLEAR, "CLR/HOME"),
    (UP, "CRSR UP"), (DOWN, "CRSR DN"), (LEFT, "CRSR LF"), (RIGHT, "CRSR RT"),
    (REVERSE_ON, "REV"), (REVERSE_ON, "REVERSE"), (DELETE, "BACKSPACE"), (LIGHT_RED, "LIGHT RED"),
    (DARK_GREY, "DARK GREY"), (GREY, "GREY"), (LIGHT_GREY, "LIGHT GREY"),
    (LOWER_CASE, "LOWER CASE"), (UPPER_CASE, "UPPER CASE"),
];

/// The further names of RUN, books, VS64, C64Studio and other tools. Between square brackets many
/// would be ordinary words.
#[rustfmt::skip]
const NAMES_IN_BRACES: &[(u8, &str)] = &[
    (CLEAR, "CLS"), (HOME, "HOM"), (INSERT, "INS"), (RETURN, "RET"), (STOP, "RUN/STOP"),
    (UP, "CURSOR UP"), (DOWN, "CURSOR DOWN"), (LEFT, "CURSOR LEFT"), (RIGHT, "CURSOR RIGHT"),
    (DOWN, "CRSR DOWN"), (LEFT, "CRSR LEFT"), (RIGHT, "CRSR RIGHT"),
    (REVERSE_OFF, "ROFF"), (REVERSE_ON, "REV ON"), (REVERSE_OFF, "REV OFF"),
    (ORANGE, "ORN"), (LIGHT_BLUE, "LBL"),
    (LOWER_CASE, "LOWER"), (LOWER_CASE, "CSET1"), (UPPER_CASE, "UPPER"), (UPPER_CASE, "CSET0"),
    (UPPER_CASE, "CTRL-/"), (UPPER_CASE, "CTRL+/"),
    (LOCK_CASE, "UP/LO LOCK ON"), (UNLOCK_CASE, "UP/LO LOCK OFF"),
    (F1, "FUNCT 1"), (F2, "FUNCT 2"), (F3, "FUNCT 3"), (F4, "FUNCT 4"),
    (F5, "FUNCT 5"), (F6, "FUNCT 6"), (F7, "FUNCT 7"), (F8, "FUNCT 8"),
    (POUND, "POUND SIGN"), (b'+', "PLUS"), (b'-', "MINUS"), (b',', "COMMA"),
    (b'.', "PERIOD"), (b'/', "SLASH"), (b':', "COLON"), (b';', "SEMICOLON"), (b'=', "EQUALS"),
    (0, "NULL"), (0, "NUL"),
];

/// No name has more letters.
const LONGEST_NAME: usize = 16;

/// What a name stands between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosure {
    Braces,
    /// Programs print these too, so fewer names count between them.
    Brackets,
}

/// Each name that `style` has, with its code.
pub fn names_in(style: Style) -> impl Iterator<Item = (u8, &'static str)> {
    let column = match style {
        Style::Compute | Style::Plain | Style::Unicode => 0,
        Style::AhoyEarly => 1,
        Style::Ahoy => 2,
        Style::SixtyFourEr => 3,
        Style::Petcat => 4,
        Style::Tok64 => 5,
        Style::C64List => 6,
    };
    NAMES
        .iter()
        .map(move |(code, names)| (*code, names[column]))
        .filter(|(_, name)| !name.is_empty())
}

fn all_names(enclosure: Enclosure) -> impl Iterator<Item = (u8, &'static str)> {
    let further = match enclosure {
        Enclosure::Braces => NAMES_IN_BRACES,
        Enclosure::Brackets => &[],
    };
    let names = NAMES
        .iter()
        .flat_map(|(code, names)| names.iter().map(|name| (*code, *name)));
    names
        .filter(|(_, name)| !name.is_empty())
        .chain(ALIASES.iter().chain(further).copied())
}

/// Case, spaces and punctuation make no difference to a name.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes()
        .filter(|byte| !matches!(byte, b' ' | b'.' | b'-' | b'_'))
        .map(|byte| byte.to_ascii_uppercase())
}

pub fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// A name's letters, in a form that is looked up without allocating.
type Spelling = ([u8; LONGEST_NAME], usize);

fn spelling(name: &str) -> Option<Spelling> {
    let (mut spelled, mut length) = ([0; LONGEST_NAME], 0);
    for letter in letters(name) {
        *spelled.get_mut(length)? = letter;
        length += 1;
    }
    Some((spelled, length))
}

pub fn code_named(name: &str, enclosure: Enclosure) -> Option<u8> {
    static CODES: LazyLock<[FxHashMap<Spelling, u8>; 2]> = LazyLock::new(|| {
        [Enclosure::Braces, Enclosure::Brackets].map(|enclosure| {
            all_names(enclosure)
                .filter_map(|(code, name)| Some((spelling(name)?, code)))
                .collect()
        })
    });
    CODES[enclosure as usize].get(&spelling(name)?).copied()
}

/// The end of a message about an unknown item: the name that it may be a slip for, if any.
pub fn suggestion(item: &str) -> String {
    let name = item
        .trim_matches(['{', '}'])
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .trim()
        .to_ascii_uppercase();
    let distance = |known: &&str| edit_distance(&name, &known.to_ascii_uppercase());
    all_names(Enclosure::Braces)
        .map(|(_, known)| known)
        .filter(|known| known.len() > 2)
        .min_by_key(distance)
        .filter(|known| distance(known) <= known.len() / 3)
        .map_or_else(String::new, |known| format!("; did you mean {{{known}}}?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_has_two_meanings() {
        for (code, name) in all_names(Enclosure::Braces) {
            assert_eq!(code_named(name, Enclosure::Braces), Some(code), "{name}");
        }
    }
}
