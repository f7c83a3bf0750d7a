//! What source tells its tool: VS64's and C64Studio's `#word`, and C64List's `{word:value}`.

use crate::listing::notation::Style;

/// How the first row of a C64Studio file starts. The load address follows, then the dialect, the
/// case, the first line number and the step.
const C64STUDIO_MARKS: [&str; 2] = [
    "#RetroDevStudio.MetaData.BASIC:",
    "#C64Studio.MetaData.BASIC:",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    /// The number of the next line.
    Number(u16),
    Step(u16),
    /// The next line's number is rounded up to a multiple of this.
    Round(u16),
    Address(u16),
    /// The notation, and with it what a capital in a string means.
    Notation(Style),
    /// It only makes the program shorter.
    Ignored,
    /// It needs another file, the tool's assembler or its variables, or has a bad value.
    Unsupported,
}

impl Directive {
    /// `#word value`. With any other word the row is a comment.
    pub fn after_hash(row: &str) -> Option<Self> {
        let row = row.strip_prefix('#')?;
        let (word, value) = row.split_once([' ', '"']).unwrap_or((row, ""));
        Some(match word.to_ascii_lowercase().as_str() {
            "linestep" => with_number(value, Self::Step),
            "lineskip" => with_number(value, Self::Round),
            "lower" | "lowercase" | "cset1" if value.is_empty() => Self::Notation(Style::Tok64),
            "upper" | "uppercase" | "cset0" if value.is_empty() => Self::Notation(Style::C64List),
            "include" | "bindata" | "bindataprint" | "chardata" | "spritedata" => Self::Unsupported,
            _ => return None,
        })
    }

    /// What stands between braces, if it is a directive and not the name of a key.
    pub fn in_braces(inside: &str) -> Option<Self> {
        let inside = inside.to_ascii_lowercase();
        let (word, value) = inside.split_once(':').unwrap_or((&inside, ""));
        Some(match (word.trim(), value.trim()) {
            ("number", value) => with_number(value, Self::Number),
            ("step", value) => with_number(value, Self::Step),
            ("nice", value) => with_number(value, Self::Round),
            ("loadaddr", value) => with_number(value, Self::Address),
            ("alpha", "normal") => Self::Notation(Style::C64List),
            ("alpha", "alt" | "invert") => Self::Notation(Style::Tok64),
            ("renumber" | "crunch" | "remremoval", _) => Self::Ignored,
            ("alpha" | "include" | "uses" | "asm" | "assign" | "quoter", _) => Self::Unsupported,
            ("def" | "undef" | "ifdef" | "ifndef" | "else" | "endif", _) => Self::Unsupported,
            _ => return None,
        })
    }

    /// What the first row of a C64Studio file says.
    pub fn of_c64studio(row: &str) -> Option<Vec<Self>> {
        let fields = C64STUDIO_MARKS
            .iter()
            .find_map(|mark| row.strip_prefix(mark))?;
        let field = |at: usize| fields.split(',').nth(at)?.parse().ok();
        let directives = [
            // It saves unshifted keys as capitals in either case.
            Some(Self::Notation(Style::C64List)),
            field(0).map(Self::Address),
            field(3).map(Self::Number),
            field(4).map(Self::Step),
        ];
        Some(directives.into_iter().flatten().collect())
    }
}

fn with_number(value: &str, directive: fn(u16) -> Directive) -> Directive {
    let number = match value.trim().strip_prefix('$') {
        Some(hex) => u16::from_str_radix(hex, 16),
        None => value.trim().parse(),
    };
    number.map_or(Directive::Unsupported, directive)
}
