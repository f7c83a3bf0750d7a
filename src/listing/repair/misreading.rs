//! How likely a scanner or a typist is to turn one character into another.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::listing::scan::Cost;
use crate::listing::text::{OVERLINE, UNDERLINE};
use crate::petscii;

const TWIN: Cost = 3.0;
const SIMILAR: Cost = 6.5;
const UNRELATED: Cost = 12.0;
/// A character that no listing has was something else for certain.
const FOREIGN: Cost = 6.5;
const WRONG_CASE: Cost = 2.5;
pub const SWAPPED: Cost = 9.0;

/// What was printed, what it is often read as, and what it is sometimes read as.
#[rustfmt::skip]
const LOOK_ALIKES: [(char, &str, &str); 62] = [
    ('0', "Oo@©®ØøΘθ°", "QDCUGB689)(e"), ('1', "Il|!i]", "LT7J[4t/)"), ('2', "Zz", "7?3"),
    ('3', "", "8529BS"), ('4', "", "A91"), ('5', "Ss§", "$3689"), ('6', "Gbé", "8503"),
    ('7', "", "T1?2/"), ('8', "B", "30695S&"), ('9', "gq", "8034"),
    ('A', "", "4R^"), ('B', "8ß", "RE3DH6"), ('C', "¢€", "G(O0[<E"), ('D', "", "O0BPQ)"),
    ('E', "€£", "FBC"), ('F', "", "EPT"), ('G', "6", "C0OQ"), ('H', "", "NMKBRA#"),
    ('I', "1l|!]", "LTJZ[/t7"), ('J', "", "I1])U3dT"), ('K', "", "XRHE"), ('L', "", "I1l[E"),
    ('M', "", "NHW"), ('N', "", "MHW"), ('O', "0@©®Ø°", "QDCGU9"), ('P', "", "FRDB"),
    ('Q', "O0@", "G9D©"), ('R', "", "BKPAH"), ('S', "5$§", "839"), ('T', "", "I17Yl"),
    ('U', "", "VOJ0"), ('V', "", "UYW¥\\"), ('W', "", "VMN"), ('X', "", "KY*%¥"),
    ('Y', "¥", "VTX"), ('Z', "2", "7"),
    ('$', "Ss§", "58&%"), ('%', "", "$8&*X3Z"), ('#', "", "H4$*f"), ('&', "", "8$6"),
    ('(', "{[", "<C1I"), (')', "}]", ">1JI"), ('{', "([", "<1Iif|"), ('}', ")]", ">1JIj|3"),
    ('[', "({", "1I|"), (']', ")}", "1I|J"), ('<', "«‹", "(C{"), ('>', "»›", ")}7"),
    (':', ";", ".!i12S3=+"), (';', ":", ",7ij3'\"!5"), (',', ".", ";'5/"), ('.', ",·", ":-'"),
    ('"', "'", "*`°^~"), ('\'', "`", "\"!,"), ('!', "1lI|", "i:t/"), ('?', "", "27P"),
    ('-', "~_", "=.+"), ('=', "", "-:~"), ('+', "", "t4*-#"), ('*', "", "x+\"%#XK^4¥"),
    ('/', "", "71l|I"), ('^', "A*~t", "%4T1+\"fI|¥"),
];

/// One character that falls apart into two.
pub const SPLITS: [(u8, [char; 2]); 7] = [
    (b'0', ['(', ')']),
    (b'O', ['(', ')']),
    (b'"', ['\'', '\'']),
    (b'W', ['V', 'V']),
    (b'K', ['|', '<']),
    (b'X', ['>', '<']),
    (b'D', ['|', ')']),
];

static CONFUSIONS: LazyLock<FxHashMap<(char, char), Cost>> = LazyLock::new(|| {
    let mut costs = FxHashMap::default();
    for (printed, twins, similar) in LOOK_ALIKES {
        costs.extend(similar.chars().map(|scanned| ((printed, scanned), SIMILAR)));
        costs.extend(twins.chars().map(|scanned| ((printed, scanned), TWIN)));
    }
    costs.insert((' ', '_'), TWIN);
    costs
});

fn look_alike(printed: char, scanned: char) -> Option<Cost> {
    let cost = |scanned| CONFUSIONS.get(&(printed, scanned)).copied();
    cost(scanned).or_else(|| cost(scanned.to_ascii_uppercase()).map(|cost| cost + WRONG_CASE / 2.0))
}

fn is_foreign(character: char) -> bool {
    !"{}".contains(character) && petscii::from_char(character).is_none()
}

/// A piece of text as it was scanned.
pub struct Scan {
    pub characters: Vec<char>,
    /// Whether it was printed in capitals, so that a small letter is a misreading already.
    is_upper_case: bool,
}

impl Scan {
    pub fn new(text: &str, is_upper_case: bool) -> Self {
        Self {
            characters: text.chars().collect(),
            is_upper_case,
        }
    }

    pub fn get(&self, at: usize) -> Option<char> {
        self.characters.get(at).copied()
    }

    /// How many characters are like nothing that could have been printed.
    pub fn blots(&self) -> usize {
        let is_known = |c: char| {
            LOOK_ALIKES
                .iter()
                .any(|(_, twins, similar)| twins.contains(c) || similar.contains(c))
        };
        let is_mark = |c: char| [UNDERLINE, OVERLINE].contains(&c);
        self.characters
            .iter()
            .filter(|&&c| is_foreign(c) && !is_known(c) && !is_mark(c))
            .count()
    }

    /// The characters on either side of the one at `at`.
    fn neighbours(&self, at: usize) -> impl Iterator<Item = char> {
        [self.get(at.wrapping_sub(1)), self.get(at + 1)]
            .into_iter()
            .flatten()
    }

    /// The cost of reading `printed`, in ASCII capitals, as the character at `at`.
    pub fn misread(&self, printed: char, at: usize) -> Cost {
        let scanned = match self.characters[at] {
            '↑' => '^',
            scanned => scanned,
        };
        if scanned == printed || scanned.to_ascii_uppercase() == printed && !self.is_upper_case {
            0.0
        } else if scanned.to_ascii_uppercase() == printed {
            WRONG_CASE
        } else if let Some(cost) = look_alike(printed, scanned) {
            cost
        } else if is_foreign(scanned) {
            FOREIGN
        } else {
            UNRELATED
        }
    }

    /// The cost of the character at `at` standing for nothing on the page.
    pub fn stray(&self, at: usize) -> Cost {
        const SHADOW: Cost = 3.5;
        const SPECK: Cost = 8.0;
        const DOUBLED: Cost = 7.5;
        const INVENTED: Cost = 11.5;
        let stray = self.characters[at];
        // A scanner that cannot choose between two readings of a character gives both.
        let beside = |other: char| match look_alike(other.to_ascii_uppercase(), stray) {
            _ if other == stray && stray == '-' => SHADOW,
            _ if other == stray => DOUBLED,
            _ if other.eq_ignore_ascii_case(&stray) => SHADOW,
            Some(cost) => cost + SHADOW - TWIN,
            None => INVENTED,
        };
        let alone = if is_foreign(stray) || ".,:;'-_".contains(stray) {
            SPECK
        } else {
            INVENTED
        };
        self.neighbours(at).map(beside).fold(alone, Cost::min)
    }

    /// The cost of `printed` having been lost just before `at`.
    pub fn lost(&self, printed: char, at: usize) -> Cost {
        const SLIGHT: Cost = 5.8;
        const THIN: Cost = 6.8;
        const SOLID: Cost = 8.0;
        match printed {
            '.' | ',' | ':' | ';' | '\'' | '-' | '"' => SLIGHT,
            '(' | ')' | '{' | '}' | '^' | '!' | '1' | 'I' => THIN,
            _ if self.get(at) == Some(printed) => THIN,
            _ => SOLID,
        }
    }

    /// The cost of the space at `at`, within quotes, not being on the page. Transcriptions set
    /// off braces and punctuation, above all one whose code `is_padded` in that way.
    pub fn stray_space(&self, at: usize, is_padded: bool) -> Cost {
        let beside = |other: char| match other {
            '{' | '}' | '[' | ']' => 1.0,
            ':' | ';' | '=' | '+' | '-' | '*' | '/' | '<' | '>' if is_padded => 0.5,
            ' ' => 2.0,
            '"' => 3.0,
            _ if other.is_ascii_punctuation() => 2.0,
            _ => 5.0,
        };
        self.neighbours(at)
            .map(beside)
            .fold(Cost::INFINITY, Cost::min)
    }

    /// The cost of a space within quotes having been lost just before `at`.
    pub fn lost_space(&self, at: usize) -> Cost {
        let beside = |other: Option<char>| match other {
            Some('"' | '{' | '}' | ' ') => 3.0,
            _ => 5.0,
        };
        Cost::min(beside(self.get(at.wrapping_sub(1))), beside(self.get(at)))
    }

    /// The cost of reading `printed` as each stretch of the scan that begins at `start`, by the
    /// stretch's length. Spaces are free to come and go. Empty if no cost is within `limit`.
    pub fn align(&self, printed: &str, start: usize, limit: Cost) -> Vec<Cost> {
        const SPACE: Cost = 0.7;
        const MOST_STRAYS: usize = 3;
        let reach = (self.characters.len() - start).min(printed.len() + MOST_STRAYS);
        let mut costs = vec![Cost::INFINITY; reach + 1];
        costs[0] = 0.0;
        let mut letters = printed.chars().peekable();
        while let Some(letter) = letters.next() {
            for length in (0..=reach).rev() {
                let at = start + length;
                let lost = if letter == ' ' {
                    SPACE
                } else {
                    self.lost(letter, at)
                };
                let before = length
                    .checked_sub(1)
                    .map(|before| costs[before])
                    .filter(|&cost| cost <= limit);
                let read =
                    before.map_or(Cost::INFINITY, |cost| cost + self.misread(letter, at - 1));
                costs[length] = read.min(costs[length] + lost);
            }
            if costs.iter().all(|&cost| cost > limit) {
                return Vec::new();
            }
            for length in (0..reach).filter(|_| letters.peek().is_some()) {
                let at = start + length;
                if costs[length] <= limit {
                    let stray = if self.characters[at] == ' ' {
                        SPACE
                    } else {
                        self.stray(at)
                    };
                    costs[length + 1] = costs[length + 1].min(costs[length] + stray);
                }
            }
        }
        costs
    }

    /// The cost of reading `printed` as the whole scan.
    pub fn whole(&self, printed: &str) -> Cost {
        let end = self.characters.len();
        let strays = |span: std::ops::Range<usize>| span.map(|at| self.stray(at)).sum::<Cost>();
        let from = |start: usize| {
            let costs = self
                .align(printed, start, Cost::MAX)
                .into_iter()
                .zip(start..);
            costs.map(move |(cost, stop)| strays(0..start) + cost + strays(stop..end))
        };
        (0..=end.min(1))
            .flat_map(from)
            .fold(Cost::INFINITY, Cost::min)
    }
}
