//! The opcode table, turned round to be looked up by mnemonic and mode.

use std::sync::LazyLock;

use crate::cpu::Mode;
use crate::cpu::opcodes::OPCODES;

const MODES: usize = Mode::Relative as usize + 1;

/// What other assemblers call the undocumented instructions, and what we do.
const ALIASES: [(&str, &str); 11] = [
    ("ahx", "sha"),
    ("aso", "slo"),
    ("asr", "alr"),
    ("axs", "sbx"),
    ("dcm", "dcp"),
    ("ins", "isc"),
    ("isb", "isc"),
    ("kil", "jam"),
    ("lse", "sre"),
    ("shs", "tas"),
    ("xaa", "ane"),
];

/// The opcodes of one mnemonic.
#[derive(Clone, Copy)]
pub(super) struct Mnemonic {
    key: u32,
    pub name: &'static str,
    opcodes: [Option<u8>; MODES],
}

/// Sorted by key.
static MNEMONICS: LazyLock<Vec<Mnemonic>> = LazyLock::new(|| {
    let mut rows = OPCODES;
    rows.sort_by_key(|row| key(row.mnemonic));
    let mnemonics = rows
        .chunk_by(|a, b| a.mnemonic == b.mnemonic)
        .filter_map(|rows| {
            let mut opcodes = [None; MODES];
            for row in rows {
                opcodes[row.mode as usize].get_or_insert(row.byte);
            }
            let name = rows[0].mnemonic;
            Some(Mnemonic {
                key: key(name)?,
                name,
                opcodes,
            })
        });
    mnemonics.collect()
});

fn key(word: &str) -> Option<u32> {
    let [a, b, c] = <[u8; 3]>::try_from(word.as_bytes())
        .ok()?
        .map(|b| b.to_ascii_lowercase());
    Some(u32::from_be_bytes([0, a, b, c]))
}

impl Mnemonic {
    pub(super) fn find(word: &str) -> Option<&'static Self> {
        let mnemonics = &*MNEMONICS;
        match mnemonics.binary_search_by_key(&key(word)?, |mnemonic| mnemonic.key) {
            Ok(index) => Some(&mnemonics[index]),
            Err(_) => {
                let (_, name) = ALIASES
                    .iter()
                    .find(|(alias, _)| alias.eq_ignore_ascii_case(word))?;
                Self::find(name)
            }
        }
    }

    pub(super) fn encoding(&self, mode: Mode) -> Option<Encoding> {
        self.opcodes[mode as usize].map(|opcode| Encoding { opcode, mode })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub opcode: u8,
    pub mode: Mode,
}
