//! Where a program lies in a machine's memory, and whether there is room for it.

use std::fmt;

use crate::basic::tokens::Dialect;
use crate::media::Prg;
use crate::model::{Family, Model};
use crate::program_text::{END_MARK, Header, lines, linked_lines};

/// What the tools leave after the end mark is no machine code.
const SLACK: usize = 2;

/// How much of a file is BASIC.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    /// The bytes of its lines and their end mark.
    pub text: usize,
    /// Whether machine code or data follow, which must stay where they are.
    pub has_more: bool,
}

impl Extent {
    pub fn of(prg: &Prg) -> Self {
        let Prg { address, bytes } = prg;
        let is_basic = is_usual_start(*address) || linked_lines(*address, bytes).next().is_some();
        let text = match is_basic {
            true => lines(bytes).last().map_or(0, |line| line.end) + END_MARK.len(),
            false => 0,
        };
        Self {
            text: text.min(bytes.len()),
            has_more: !is_basic || bytes.len() > text + SLACK,
        }
    }
}

fn is_usual_start(address: u16) -> bool {
    Dialect::loading_at(address).is_some()
        || (Model::ALL.iter()).any(|model| model.program_start() == address)
}

/// Some files begin with the zero that stands before a program's first line.
pub fn without_leading_zero(prg: &Prg) -> Prg {
    let address = prg.address.wrapping_add(1);
    match &prg.bytes[..] {
        [0, text @ ..]
            if is_usual_start(address) && linked_lines(address, text).next().is_some() =>
        {
            Prg {
                address,
                bytes: text.to_vec(),
            }
        }
        _ => prg.clone(),
    }
}

/// The program as `model` has it. BASIC moves to its start and is linked again, as by `LOAD"*",8`.
/// With more behind it, it stays where it is if it can run there.
pub fn relocated(prg: &Prg, model: Model) -> Prg {
    let (file, prg) = (prg, &without_leading_zero(prg));
    let (extent, address) = (Extent::of(prg), model.program_start());
    let can_stay = (address..model.memory_end()).contains(&prg.address);
    if extent.text == 0 || prg.address == address || extent.has_more && can_stay {
        return file.clone();
    }
    let mut bytes = Vec::with_capacity(prg.bytes.len());
    for line in lines(&prg.bytes) {
        let link = u16::try_from(usize::from(address) + line.end).unwrap_or(u16::MAX);
        bytes.extend(
            Header {
                link,
                ..line.header
            }
            .before(line.text),
        );
    }
    bytes.extend(&prg.bytes[bytes.len()..]);
    Prg { address, bytes }
}

pub fn has_ram(model: Model, address: u16) -> bool {
    match (model.family(), address) {
        (Family::C64, _) => true,
        (Family::Vic20, ..0x0400 | 0x1000..0x2000 | 0x9400..0x9800) => true,
        (Family::Vic20, ..0x1000) => model == Model::Vic20Plus3k,
        (Family::Vic20, _) => address < model.memory_end(),
        (Family::Pet, _) => address < 0x8800,
    }
}

/// The bytes that BASIC has for a program and its variables.
pub fn room(model: Model) -> usize {
    usize::from(model.memory_end() - model.program_start())
}

/// Why a machine cannot take a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit {
    model: Model,
    cause: Cause,
    /// The nearest that can.
    other: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    TooLong(usize),
    NoRam(u16),
}

/// # Errors
///
/// If `model` lacks the memory. A C64 has RAM everywhere, and is never refused.
pub fn ensure_fits(prg: &Prg, model: Model) -> Result<(), Misfit> {
    ensure(model, |model| {
        let prg = without_leading_zero(&relocated(prg, model));
        let text = Extent::of(&prg).text;
        (text > room(model))
            .then_some(Cause::TooLong(text))
            .or_else(|| lack_of_ram(&prg, model))
    })
}

/// The same for what stays where it is.
///
/// # Errors
///
/// If `model` lacks the memory.
pub fn ensure_has_ram(prg: &Prg, model: Model) -> Result<(), Misfit> {
    ensure(model, |model| lack_of_ram(prg, model))
}

fn ensure(model: Model, misfit: impl Fn(Model) -> Option<Cause>) -> Result<(), Misfit> {
    let Some(cause) = (model != Model::C64).then(|| misfit(model)).flatten() else {
        return Ok(());
    };
    let mut relatives =
        (Model::ALL.iter().copied()).filter(|other| other.family() == model.family());
    let other = relatives.find(|&other| misfit(other).is_none());
    Err(Misfit {
        model,
        cause,
        other: other.unwrap_or(Model::C64),
    })
}

/// A file may pass over a hole on its way from the vectors, so only its ends count.
fn lack_of_ram(prg: &Prg, model: Model) -> Option<Cause> {
    let last = (prg.address..=u16::MAX).take(prg.bytes.len()).next_back()?;
    let mut ends = [prg.address, last].into_iter();
    ends.find(|&address| !has_ram(model, address))
        .map(Cause::NoRam)
}

impl fmt::Display for Misfit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            model,
            cause,
            other,
        } = *self;
        match cause {
            Cause::TooLong(len) => write!(
                formatter,
                "the program has {len} bytes, and a {model} has room for {}",
                room(model)
            ),
            Cause::NoRam(address) => {
                write!(
                    formatter,
                    "the program reaches ${address:04X}, where a {model} has no RAM"
                )
            }
        }?;
        write!(formatter, "; it fits a {other}")
    }
}

impl std::error::Error for Misfit {}
