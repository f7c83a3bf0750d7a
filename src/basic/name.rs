//! The names and types of variables.

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    String,
}

impl Type {
    /// As `VALTYP` holds it.
    pub fn flag(self) -> u8 {
        match self {
            Self::Number => 0,
            Self::String => 0xff,
        }
    }

    pub fn from_flag(flag: u8) -> Self {
        if flag & MARK == 0 {
            Self::Number
        } else {
            Self::String
        }
    }
}

/// The type of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Float,
    Integer,
    String,
    Function,
}

impl Kind {
    pub fn value_type(self) -> Type {
        if self == Self::String {
            Type::String
        } else {
            Type::Number
        }
    }

    /// As `INTFLG` holds it.
    pub fn integer_flag(self) -> u8 {
        if self == Self::Integer { MARK } else { 0 }
    }

    /// The bytes that an array's element takes.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn size(self) -> u16 {
        match self {
            Self::Float | Self::Function => 5,
            Self::Integer => 2,
            Self::String => 3,
        }
    }
}

/// The bit in each of a name's two bytes that together tell its kind.
pub const MARK: u8 = 0x80;

/// A variable's name as stored: its first two characters, marked with its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub [u8; 2]);

impl Name {
    /// TI
    pub const CLOCK: Self = Self::new(b'T', b'I', Kind::Float);
    /// TI$
    pub const CLOCK_TEXT: Self = Self::new(b'T', b'I', Kind::String);
    /// ST
    pub const STATUS: Self = Self::new(b'S', b'T', Kind::Float);
    /// DS, in BASIC 4
    pub const DISK_STATUS: Self = Self::new(b'D', b'S', Kind::Float);
    /// DS$, in BASIC 4
    pub const DISK_STATUS_TEXT: Self = Self::new(b'D', b'S', Kind::String);

    /// `second` is 0 in a name of one letter.
    pub const fn new(first: u8, second: u8, kind: Kind) -> Self {
        Self(match kind {
            Kind::Float => [first, second],
            Kind::Integer => [first | MARK, second | MARK],
            Kind::String => [first, second | MARK],
            Kind::Function => [first | MARK, second],
        })
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.0.map(|byte| byte & MARK != 0) {
            [false, false] => Kind::Float,
            [true, true] => Kind::Integer,
            [false, true] => Kind::String,
            [true, false] => Kind::Function,
        }
    }

    /// This name's number among all that can be typed, unless it was POKEd into being.
    pub fn slot(self) -> Option<Slot> {
        let [first, second] = self.0.map(|byte| byte & !MARK);
        let second = match second {
            0 => 0,
            b'0'..=b'9' => 1 + second - b'0',
            b'A'..=b'Z' => 11 + second - b'A',
            _ => return None,
        };
        let first = first.is_ascii_uppercase().then(|| first - b'A')?;
        let spelling = u16::from(first) * SECOND_CHARACTERS + u16::from(second);
        Some(Slot(self.kind() as u16 * SPELLINGS + spelling))
    }
}

/// None, a digit or a letter.
const SECOND_CHARACTERS: u16 = 1 + 10 + 26;
/// Room for 26 letters before each of [`SECOND_CHARACTERS`].
const SPELLINGS: u16 = 1024;

/// A name's place in a table of all names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u16);

impl Slot {
    pub const COUNT: usize = 4 * SPELLINGS as usize;
    /// For all names that cannot be typed. No simple variable is ever indexed here.
    pub const SPARE: Self = Self(SPELLINGS - 1);

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// A name that a program spells, with its kind and slot worked out once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: Name,
    pub kind: Kind,
    pub slot: Slot,
}

impl From<Name> for Variable {
    fn from(name: Name) -> Self {
        Self {
            name,
            kind: name.kind(),
            slot: name.slot().unwrap_or(Slot::SPARE),
        }
    }
}
