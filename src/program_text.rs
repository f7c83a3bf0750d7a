//! How BASIC stores a program. Each line is the address of the next (its link), its number, its
//! text, and a zero. A link whose high byte is zero ends the program.

/// Where a C64 keeps its program, unless someone has moved it.
pub const PROGRAM_AREA: u16 = 0x0801;
/// A link and a line number.
pub const HEADER_LEN: u16 = 4;
/// The zero link after the last line.
pub const END_MARK: [u8; 2] = [0, 0];
/// BASIC finds the end of a line with an index of eight bits.
pub const LONGEST_TEXT: usize = u8::MAX as usize - HEADER_LEN as usize;

#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub link: u16,
    pub number: u16,
}

impl Header {
    /// `None` where the program ends.
    #[inline]
    pub fn parse([link_low, link_high, low, high]: [u8; HEADER_LEN as usize]) -> Option<Self> {
        (link_high != 0).then(|| Self {
            link: u16::from_le_bytes([link_low, link_high]),
            number: u16::from_le_bytes([low, high]),
        })
    }

    /// The whole line, with this `text`.
    pub fn before(self, text: &[u8]) -> Vec<u8> {
        [
            &self.link.to_le_bytes(),
            &self.number.to_le_bytes(),
            text,
            &[0],
        ]
        .concat()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub header: Header,
    pub text: &'a [u8],
    /// The offset just past it in the program.
    pub end: usize,
}

/// The bytes that a line takes whose text has `len`.
pub const fn stored_len(len: usize) -> usize {
    HEADER_LEN as usize + len + 1
}

/// The length of the text that `bytes` begin with, as `LNKPRG` sees it: it never takes the first
/// character for the end.
pub fn relinked_len(bytes: &[u8]) -> Option<usize> {
    Some(1 + bytes.get(1..)?.iter().position(|&byte| byte == 0)?)
}

/// The lines that `program` starts with, each after the zero of the last, whatever the links say.
pub fn lines(program: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (&header, rest) = program[end..].split_first_chunk()?;
        let header = Header::parse(header)?;
        let text = &rest[..rest.iter().position(|&byte| byte == 0)?];
        end += stored_len(text.len());
        Some(Line { header, text, end })
    })
}

/// The same for as long as they are rightly linked, in a program that lies at `address`.
pub fn linked_lines(address: u16, program: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let is_linked =
        move |line: &Line| usize::from(line.header.link) == usize::from(address) + line.end;
    lines(program).take_while(is_linked)
}
