//! What the original KERNAL does with a call: from the ROM, or from a recording of its results.
//!
//! `BREADBIN_RECORD=1`, with the ROMs, writes `recorded/` again. That is for new kinds of calls.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::c64::{CIA2_DIRECTION_B, USER_PORT};
use breadbin::internals::{Cycle, Family, kernal};
use breadbin::{Model, Standard};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::rig::{Rig, SPARE};

pub enum Oracle {
    /// With what it has done so far.
    Roms(Vec<Effect>),
    /// With what is still to come.
    Recording(VecDeque<Effect>),
}

/// What one call has done.
#[derive(Serialize, Deserialize)]
pub struct Effect {
    entry: u16,
    has_returned: bool,
    pc: u16,
    /// A, X, Y, S and the status.
    registers: [u8; 5],
    cycles: Cycle,
    /// Each byte that has changed, with its distance from the last.
    changes: Vec<(u16, u8)>,
}

fn recording_of(round: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/kernal/recorded/{round}.gz"))
}

impl Oracle {
    pub fn roms() -> Self {
        Self::Roms(Vec::new())
    }

    pub fn recording(round: &str) -> Self {
        let mut bytes = Vec::new();
        let mut file = GzDecoder::new(File::open(recording_of(round)).unwrap());
        file.read_to_end(&mut bytes).unwrap();
        Self::Recording(postcard::from_bytes(&bytes).unwrap())
    }

    pub fn save(self, round: &str) {
        let Self::Roms(effects) = self else { return };
        let mut file = GzEncoder::new(
            File::create(recording_of(round)).unwrap(),
            Compression::best(),
        );
        file.write_all(&postcard::to_stdvec(&effects).unwrap())
            .unwrap();
        file.finish().unwrap();
    }

    /// The original's machine, just started and with nothing going on.
    pub fn start(&mut self, model: Model) -> Rig {
        const SYSTEM_AREA_END: u16 = 0x0800;
        let mut rig = match self {
            Self::Roms(_) => Rig::original_for(model, Standard::Pal),
            Self::Recording(_) => Rig::built_in_for(model, Standard::Pal),
        };
        rig.quieten();
        // What the VIC fetches shows in the upper half of a colour that the original reads.
        rig.poke_all(0x3F00, &[0; 0x100]);
        rig.poke_all(0x07F8, &[0; 8]);
        // File names lie here, whatever the RAM has woken up with.
        rig.poke_all(SPARE, &[0; 0x10]);
        if rig.host.family() == Family::Pet {
            // Only one of the two has scanned its keyboard yet.
            rig.poke(kernal::address::KEYBOARD_COLUMNS, 0);
        }
        match self {
            Self::Roms(effects) => {
                let variables = (0x0002..0x0100).chain(0x0200..SYSTEM_AREA_END);
                effects.push(Effect::of(&rig, &rig, true, variables));
            }
            Self::Recording(effects) => _ = effects.pop_front().unwrap().apply(&mut rig),
        }
        rig
    }

    /// Lets `rig` finish the call that it has entered. Returns whether the call does return.
    pub fn finish(&mut self, rig: &mut Rig) -> bool {
        match self {
            Self::Roms(effects) => {
                let before = without_keys(rig);
                let has_returned = rig.run();
                let after = without_keys(rig);
                // A line that has become an output may read as it did before.
                let turned = before.peek(CIA2_DIRECTION_B) != after.peek(CIA2_DIRECTION_B);
                let changed = (after.differences(&before)).chain(turned.then_some(USER_PORT));
                effects.push(Effect::of(&before, &after, has_returned, changed));
                has_returned
            }
            Self::Recording(effects) => {
                let effect = effects.pop_front().expect("the recording goes on");
                assert_eq!(
                    effect.entry, rig.host.system.cpu.pc,
                    "the recording is of other calls"
                );
                effect.apply(rig)
            }
        }
    }
}

/// A copy whose ports read as they were written, since no key pulls their lines down.
fn without_keys(rig: &Rig) -> Rig {
    let mut copy = rig.clone();
    copy.host.system.board.release_all();
    copy
}

impl Effect {
    fn of(
        before: &Rig,
        after: &Rig,
        has_returned: bool,
        changed: impl Iterator<Item = u16>,
    ) -> Self {
        let cpu = &after.host.system.cpu;
        let changes = changed.scan(0, |last, at: u16| {
            let value = match at {
                0xA000..0xC000 | 0xE000.. if after.model() == Model::C64 => after.host.byte(at),
                _ => after.peek(at),
            };
            Some((at.wrapping_sub(std::mem::replace(last, at)), value))
        });
        Self {
            entry: before.host.system.cpu.pc,
            has_returned,
            pc: cpu.pc,
            registers: [cpu.a, cpu.x, cpu.y, cpu.s, cpu.status()],
            cycles: after.now() - before.now(),
            changes: changes.collect(),
        }
    }

    fn apply(self, rig: &mut Rig) -> bool {
        let mut address = 0_u16;
        for (distance, value) in self.changes {
            address = address.wrapping_add(distance);
            rig.poke(address, value);
        }
        let (system, status) = (&mut rig.host.system, self.registers[4]);
        let cpu = &mut system.cpu;
        [cpu.a, cpu.x, cpu.y, cpu.s, _] = self.registers;
        cpu.pc = self.pc;
        cpu.set_status(status);
        system.board.idle_until(system.board.now() + self.cycles);
        self.has_returned
    }
}
