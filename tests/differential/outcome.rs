//! What a run leaves behind, and how two runs differ.

use std::ops::Range;

use breadbin::{BasicError, Machine, Stop};

use crate::moving;

/// `TXTTAB`, `VARTAB`, `ARYTAB`, `STREND`, `FRETOP` and `MEMSIZ`.
const PROGRAM_START: usize = 0x2b;
const VARIABLES_START: usize = 0x2d;
const ARRAYS_START: usize = 0x2f;
const ARRAYS_END: usize = 0x31;
const HEAP_BOTTOM: usize = 0x33;
const MEMORY_END: usize = 0x37;
/// `OLDLIN`, `OLDTXT`, `DATLIN` and `DATPTR`.
const CONT_AND_DATA: Range<usize> = 0x3b..0x43;
/// `RNDX`
const RANDOM_SEED: Range<usize> = 0x8b..0x90;

#[derive(PartialEq)]
pub struct Outcome {
    pub stop: Stop,
    pub cycles: u64,
    error: Option<BasicError>,
    /// Each with its name and its address.
    areas: Vec<(&'static str, usize, Vec<u8>)>,
}

pub struct Difference {
    pub kind: &'static str,
    pub detail: String,
}

impl Outcome {
    pub fn of(machine: &Machine, stop: Stop) -> Self {
        let peek = |address: usize| machine.peek(address as u16);
        let place = |at: usize| usize::from(moving::address(machine.model(), at as u16).unwrap());
        let moved = |range: Range<usize>| place(range.start)..place(range.start) + range.len();
        let word = |at| usize::from(u16::from_le_bytes([peek(place(at)), peek(place(at) + 1)]));
        let area = |name, range: Range<usize>| (name, range.start, range.map(peek).collect());
        let areas = vec![
            ("output", 0, machine.printed().to_vec()),
            ("screen", 0, machine.screen_codes()),
            ("colours", 0, machine.colours()),
            area("pointers", moved(PROGRAM_START..HEAP_BOTTOM + 2)),
            area("program", word(PROGRAM_START)..word(VARIABLES_START)),
            area("variables", word(VARIABLES_START)..word(ARRAYS_START)),
            area("arrays", word(ARRAYS_START)..word(ARRAYS_END)),
            area("strings", word(HEAP_BOTTOM)..word(MEMORY_END)),
            area("CONT and DATA pointers", moved(CONT_AND_DATA)),
            area("seed", moved(RANDOM_SEED)),
            area("machine code's results", moved(moving::CODE)),
        ];
        Self {
            stop,
            cycles: machine.cycles(),
            error: machine.error().cloned(),
            areas,
        }
    }

    pub fn ended_in_error(&self) -> bool {
        self.error.is_some()
    }

    /// The built-in firmware gives an error instead, on purpose.
    pub fn waits_for_tape(&self) -> bool {
        let (_, _, output) = &self.areas[0];
        self.stop == Stop::Limit && output.windows(7).any(|words| words == b"ON TAPE")
    }

    /// A crash takes a PET to its monitor. The built-in firmware has none, and halts there.
    pub fn crashes_as(&self, original: &Self) -> bool {
        let [ours, theirs] = [self, original].map(|run| &run.areas[0].2);
        let rest = theirs.strip_prefix(&ours[..]);
        self.stop == Stop::Jam && rest.is_some_and(|rest| rest.starts_with(b"\rB*\r"))
    }

    /// The first thing, other than time, in which this run departs from the `original`.
    pub fn difference(&self, original: &Self) -> Option<Difference> {
        let differ = |kind, detail| Some(Difference { kind, detail });
        // A run that was cut short has only to agree as far as it got.
        let cut_short = original.stop == Stop::Limit;
        for ((kind, start, ours), (_, _, theirs)) in self.areas.iter().zip(&original.areas) {
            let same = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
            if cut_short && same == ours.len().min(theirs.len()) {
                return None;
            }
            if ours != theirs {
                let show = |bytes: &[u8]| {
                    let near = &bytes[same.saturating_sub(24)..bytes.len().min(same + 24)];
                    match *kind {
                        "output" => near.escape_ascii().to_string(),
                        _ => format!("{:02x?}", &bytes[same..bytes.len().min(same + 8)]),
                    }
                };
                let (place, ours, theirs) = (start + same, show(ours), show(theirs));
                return differ(
                    kind,
                    format!("at {place}\n  built in: {ours}\n  original: {theirs}"),
                );
            }
        }
        let [ours, theirs] = [self, original].map(|run| (run.stop, &run.error));
        if ours != theirs {
            return differ("ending", format!("{ours:?}, not {theirs:?}"));
        }
        None
    }
}
