//! Which characters any scanner is apt to confuse.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::listing::glyph::Cost;
use crate::petscii;

pub const TWIN: Cost = 3.0;
pub const SIMILAR: Cost = 6.5;
const UNRELATED: Cost = 12.0;
/// A character that no listing has was something else for certain.
const FOREIGN: Cost = 6.5;
const WRONG_CASE: Cost = 2.5;
const ACCENTED: Cost = 1.0;
/// For one of [`REGROUPED`].
pub const REGROUPING: Cost = 5.0;

/// What was printed, what it is often read as, and what it is sometimes read as.
#[rustfmt::skip]
const LOOK_ALIKES: [(char, &str, &str); 62] = [
    ('0', "Oo@©®ØøΘθ°", "QDCUGB689)(e#"), ('1', "Il|!i]", "LT7J[4t/)"), ('2', "Zz", "7?3"),
    ('3', "", "8529BS"), ('4', "", "A91"), ('5', "Ss§", "$3689"), ('6', "Gbé", "8503"),
    ('7', "", "T1?2/"), ('8', "B", "30695S&"), ('9', "gq", "8034"),
    ('A', "", "4R^"), ('B', "8ß", "RE3DH6"), ('C', "¢€", "G(O0[<E"), ('D', "", "O0BPQ)"),
    ('E', "€£", "FBC"), ('F', "", "EPT"), ('G', "6", "C0OQ"), ('H', "", "NMKBRA#"),
    ('I', "1l|!]", "LTJZ[/t7"), ('J', "", "I1])U3dT"), ('K', "", "XRHE"), ('L', "", "I1l[E"),
    ('M', "", "NHW"), ('N', "", "MHW"), ('O', "0@©®Ø°", "QDCGU9"), ('P', "", "FRDB"),
    ('Q', "O0@", "G9D©"), ('R', "", "BKPAH"), ('S', "5$§", "839"), ('T', "", "I17Yl"),
    ('U', "", "VOJ0"), ('V', "", "UYW¥\\"), ('W', "", "VMN"), ('X', "", "KY*%¥"),
    ('Y', "¥", "VTX"), ('Z', "2", "7"),
    ('$', "Ss§", "58&%*"), ('%', "", "$8&*X3Z"), ('#', "", "H4$*f8"), ('&', "", "8$6"),
    ('(', "{[", "<C1I"), (')', "}]", ">1JI"), ('{', "([", "<1Iif|C£*t"), ('}', ")]", ">1JIj|3*"),
    ('[', "({", "1I|"), (']', ")}", "1I|J"), ('<', "«‹", "(C{"), ('>', "»›", ")}7"),
    (':', ";", ".!i12S3=+"), (';', ":", ",7ij3'\"!5?"), (',', ".", ";'5/71»)"), ('.', ",·", ":-'"),
    ('"', "'", "*`°^~"), ('\'', "`", "\"!,"), ('!', "1lI|", "i:t/"), ('?', "", "27P"),
    ('-', "~_", "=.+"), ('=', "", "-:~"), ('+', "", "t4*-#"), ('*', "", "x+\"%#XK^4¥"),
    ('/', "", "71l|I"), ('^', "A*~t", "%4T1+\"fI|¥"),
];

/// One character that falls apart into two, and two that merge: as printed, and as read.
#[rustfmt::skip]
pub const REGROUPED: [(&str, &str); 23] = [
    ("0", "()"), ("O", "()"), ("W", "VV"), ("K", "|<"), ("X", "><"), ("D", "|)"),
    ("%", "7."), ("%", "7-"), ("%", "/."), ("&", "8c"), ("&", "8<"), ("&", "Sc"), ("&", "S<"),
    ("<>", "O"), ("<>", "0"), ("1)", "D"), ("I)", "D"), ("11", "H"), ("11", "U"),
    (")<", "X"), (">1", "M"), ("I<", "K"), ("1<", "K"),
];

/// A quotation mark falls apart into any two of these.
pub const STROKES: &str = "'`,|Iil1!■•";

static COSTS: LazyLock<FxHashMap<(char, char), Cost>> = LazyLock::new(|| {
    let mut costs = FxHashMap::default();
    for (printed, twins, similar) in LOOK_ALIKES {
        costs.extend(similar.chars().map(|scanned| ((printed, scanned), SIMILAR)));
        costs.extend(twins.chars().map(|scanned| ((printed, scanned), TWIN)));
    }
    costs.insert((' ', '_'), TWIN);
    costs
});

/// The letter under an accent, which a speck or the scanner's language may have added.
fn unaccented(character: char) -> Option<char> {
    let base = (!character.is_ascii()).then(|| character.nfd().next())??;
    base.is_ascii_alphabetic()
        .then(|| base.to_ascii_uppercase())
}

pub fn look_alike(printed: char, scanned: char) -> Option<Cost> {
    if unaccented(scanned) == Some(printed) {
        return Some(ACCENTED);
    }
    let cost = |scanned| COSTS.get(&(printed, scanned)).copied();
    cost(scanned).or_else(|| cost(scanned.to_ascii_uppercase()).map(|cost| cost + WRONG_CASE / 2.0))
}

pub fn is_foreign(character: char) -> bool {
    !"{}".contains(character) && petscii::from_char(character).is_none()
}

/// Whether a character is like nothing that could have been printed.
pub fn is_blot(character: char) -> bool {
    let is_known = |(_, twins, similar): &(char, &str, &str)| {
        twins.contains(character) || similar.contains(character)
    };
    is_foreign(character) && unaccented(character).is_none() && !LOOK_ALIKES.iter().any(is_known)
}

/// The cost of reading `printed`, in ASCII capitals, as another character.
pub fn misread(printed: char, scanned: char) -> Cost {
    match look_alike(printed, scanned) {
        _ if scanned.to_ascii_uppercase() == printed && scanned != 'l' => WRONG_CASE,
        Some(cost) => cost,
        None if is_foreign(scanned) => FOREIGN,
        None => UNRELATED,
    }
}
