//! PETSCII as text in the notation of `--keys`, which the monitor and scripts share.

use anyhow::{Result, bail};

use crate::listing::{Keystroke, parse_keys};
use crate::petscii::control::{RETURN, STOP};

/// The PETSCII for what stands between quotes.
pub fn codes(text: &str) -> Result<Vec<u8>> {
    let code = |keystroke| match keystroke {
        Keystroke::Code(code) => Ok(code),
        Keystroke::Stop => Ok(STOP),
        Keystroke::Wait(_) => bail!("a string cannot hold a {{WAIT}}"),
    };
    parse_keys(text)?.into_iter().map(code).collect()
}

/// PETSCII in quotes, as [`codes`] reads it back.
pub fn quoted(codes: &[u8]) -> String {
    quoted_keys(codes.iter().copied().map(Keystroke::Code))
}

pub fn quoted_keys(keys: impl IntoIterator<Item = Keystroke>) -> String {
    let spelled = |key| match key {
        Keystroke::Code(RETURN) => "{RETURN}".into(),
        Keystroke::Code(code @ b' '..=b'Z') => char::from(code).to_string(),
        Keystroke::Code(code) => format!("{{${code:02X}}}"),
        Keystroke::Stop => "{STOP}".into(),
        Keystroke::Wait(frames) => format!("{{WAIT {frames}}}"),
    };
    format!("\"{}\"", keys.into_iter().map(spelled).collect::<String>())
}
