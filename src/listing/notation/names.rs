//! The names of the control codes in each notation.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Style;
use crate::listing::text::edit_distance;
use crate::petscii::control::*;
use crate::petscii::{LEFT_ARROW, PI, POUND, SHIFTED_SPACE, UP_ARROW};

/// The columns are COMPUTE!, early Ahoy!, late Ahoy!, 64'er, petcat and tok64. No name means
/// one thing here and another there, so all of them are read in every notation.
#[rustfmt::skip]
const NAMES: [(u8, [&str; 6]); 48] = [
    (CLEAR,          ["CLR",         "SC", "CLEAR",     "CLR",         "clr",         "clear"]),
    (HOME,           ["HOME",        "HM", "HOME",      "HOME",        "home",        "home"]),
    (UP,             ["UP",          "CU", "UP",        "UP",          "up",          "up"]),
    (DOWN,           ["DOWN",        "CD", "DOWN",      "DOWN",        "down",        "down"]),
    (LEFT,           ["LEFT",        "CL", "LEFT",      "LEFT",        "left",        "left"]),
    (RIGHT,          ["RIGHT",       "CR", "RIGHT",     "RIGHT",       "rght",        "right"]),
    (REVERSE_ON,     ["RVS",         "RV", "RVSON",     "RVSON",       "rvon",        "reverse on"]),
    (REVERSE_OFF,    ["OFF",         "RO", "RVSOFF",    "RVOFF",       "rvof",        "reverse off"]),
    (INSERT,         ["INST",        "IN", "INSERT",    "INST",        "inst",        ""]),
    (DELETE,         ["DEL",         "",   "DEL",       "DEL",         "del",         "delete"]),
    (RETURN,         ["",            "",   "",          "RETURN",      "",            "return"]),
    (b' ',           ["SPACE",       "",   "",          "SPACE",       "space",       "space"]),
    (SHIFTED_SPACE,  ["SHIFT-SPACE", "SS", "SS",        "SHIFT-SPACE", "SHIFT-SPACE", "sh space"]),
    (BLACK,          ["BLK",         "BK", "BLACK",     "BLACK",       "blk",         "black"]),
    (WHITE,          ["WHT",         "WH", "WHITE",     "WHITE",       "wht",         "white"]),
    (RED,            ["RED",         "RD", "RED",       "RED",         "red",         "red"]),
    (CYAN,           ["CYN",         "CY", "CYAN",      "CYAN",        "cyn",         "cyan"]),
    (PURPLE,         ["PUR",         "PU", "PURPLE",    "PURPLE",      "pur",         "purple"]),
    (GREEN,          ["GRN",         "GN", "GREEN",     "GREEN",       "grn",         "green"]),
    (BLUE,           ["BLU",         "BL", "BLUE",      "BLUE",        "blu",         "blue"]),
    (YELLOW,         ["YEL",         "YL", "YELLOW",    "YELLOW",      "yel",         "yellow"]),
    (ORANGE,         ["",            "OR", "",          "ORANGE",      "orng",        "orange"]),
    (BROWN,          ["",            "BR", "",          "BROWN",       "brn",         "brown"]),
    (LIGHT_RED,      ["",            "LR", "",          "LIG.RED",     "lred",        "pink"]),
    (DARK_GREY,      ["",            "G1", "",          "GREY 1",      "gry1",        "dark gray"]),
    (GREY,           ["",            "G2", "",          "GREY 2",      "gry2",        "gray"]),
    (LIGHT_GREEN,    ["",            "LG", "",          "LIG.GREEN",   "lgrn",        "light green"]),
    (LIGHT_BLUE,     ["",            "LB", "",          "LIG.BLUE",    "lblu",        "light blue"]),
    (LIGHT_GREY,     ["",            "G3", "",          "GREY 3",      "gry3",        "light gray"]),
    (F1,             ["F1",          "F1", "F1",        "F1",          "f1",          "f1"]),
    (F2,             ["F2",          "F2", "F2",        "F2",          "f2",          "f2"]),
    (F3,             ["F3",          "F3", "F3",        "F3",          "f3",          "f3"]),
    (F4,             ["F4",          "F4", "F4",        "F4",          "f4",          "f4"]),
    (F5,             ["F5",          "F5", "F5",        "F5",          "f5",          "f5"]),
    (F6,             ["F6",          "F6", "F6",        "F6",          "f6",          "f6"]),
    (F7,             ["F7",          "F7", "F7",        "F7",          "f7",          "f7"]),
    (F8,             ["F8",          "F8", "F8",        "F8",          "f8",          "f8"]),
    (STOP,           ["",            "",   "",          "",            "stop",        ""]),
    (LOCK_CASE,      ["",            "",   "",          "",            "dish",        ""]),
    (UNLOCK_CASE,    ["",            "",   "",          "",            "ensh",        ""]),
    (LOWER_CASE,     ["",            "",   "",          "",            "swlc",        ""]),
    (UPPER_CASE,     ["",            "",   "",          "",            "swuc",        ""]),
    (SHIFTED_RETURN, ["",            "",   "",          "",            "sret",        ""]),
    (ESCAPE,         ["",            "",   "",          "",            "esc",         ""]),
    (POUND,          ["",            "EP", "EP",        "",            "",            "pound"]),
    (UP_ARROW,       ["",            "",   "UPARROW",   "",            "",            ""]),
    (LEFT_ARROW,     ["",            "",   "BACKARROW", "",            "",            "arrow left"]),
    (PI,             ["",            "PI", "PI",        "",            "",            "pi"]),
];

/// What transcribers write besides.
#[rustfmt::skip]
const ALIASES: [(u8, &str); 26] = [
    (b' ', "SPACES"), (b'*', "ASTERISK"), (SHIFTED_SPACE, "SHIFT-SPACES"),
    (LEFT_ARROW, "LEFT ARROW"), (UP_ARROW, "ARROW UP"), (CLEAR, "SHFT CLR"), (CLEAR, "CLR/HOME"),
    (UP, "CRSR UP"), (DOWN, "CRSR DN"), (LEFT, "CRSR LF"), (RIGHT, "CRSR RT"),
    (REVERSE_ON, "REV"), (REVERSE_ON, "REVERSE"), (DELETE, "BACKSPACE"),
    (LIGHT_RED, "LTRED"), (LIGHT_RED, "LIGHT RED"), (LIGHT_GREEN, "LTGREEN"),
    (LIGHT_BLUE, "LTBLUE"), (DARK_GREY, "GRAY1"), (GREY, "GRAY2"), (LIGHT_GREY, "GRAY3"),
    (DARK_GREY, "DARK GREY"), (GREY, "GREY"), (LIGHT_GREY, "LIGHT GREY"),
    (LOWER_CASE, "LOWER CASE"), (UPPER_CASE, "UPPER CASE"),
];

/// Each name that `style` has, with its code.
pub fn names_in(style: Style) -> impl Iterator<Item = (u8, &'static str)> {
    let column = match style {
        Style::Compute | Style::Plain | Style::Unicode => 0,
        Style::AhoyEarly => 1,
        Style::Ahoy => 2,
        Style::SixtyFourEr => 3,
        Style::Petcat => 4,
        Style::Tok64 => 5,
    };
    NAMES
        .iter()
        .map(move |(code, names)| (*code, names[column]))
        .filter(|(_, name)| !name.is_empty())
}

fn all_names() -> impl Iterator<Item = (u8, &'static str)> {
    let names = NAMES
        .iter()
        .flat_map(|(code, names)| names.iter().map(|name| (*code, *name)));
    names.filter(|(_, name)| !name.is_empty()).chain(ALIASES)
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

pub fn code_named(name: &str) -> Option<u8> {
    static CODES: LazyLock<FxHashMap<Vec<u8>, u8>> = LazyLock::new(|| {
        all_names()
            .map(|(code, name)| (letters(name).collect(), code))
            .collect()
    });
    CODES.get(&letters(name).collect::<Vec<_>>()).copied()
}

/// The known name that `name` may be a slip for.
pub fn nearest_name(name: &str) -> Option<&'static str> {
    let name = name
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .trim()
        .to_ascii_uppercase();
    let distance = |known: &&str| edit_distance(&name, &known.to_ascii_uppercase());
    let names = all_names()
        .map(|(_, known)| known)
        .filter(|known| known.len() > 2);
    names
        .min_by_key(distance)
        .filter(|known| distance(known) <= known.len() / 3)
}
