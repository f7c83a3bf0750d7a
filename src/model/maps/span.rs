//! A row of a map.

/// The first and the last of some of the C64's addresses, and the other machine's for the first.
pub type Span = (u16, u16, u16);

pub const fn look_up(mut spans: &[Span], address: u16) -> Option<u16> {
    while let &[(first, last, start), ref rest @ ..] = spans {
        if first <= address && address <= last {
            return Some(start + (address - first));
        }
        spans = rest;
    }
    None
}
