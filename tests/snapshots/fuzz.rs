//! Snapshots with a right CRC and wrong contents are refused, or run. None panics or hangs.
//!
//! `BREADBIN_MUTATIONS=FROM..TO` picks the seeds.

use std::ops::Range;

use breadbin::{Key, Machine, Program, Roms, Standard};
use ciborium::Value;
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::contents::{BODY_START, Contents, decode, edited, encode, resealed};
use crate::kept::{KEPT, kept};
use crate::made::{self, Tape, cartridge};

const USUAL_SEEDS: Range<u64> = 0..3_000;
/// Over a frame, and so over a jiffy.
const CYCLES: u64 = 25_000;

fn seeds() -> Range<u64> {
    let given = std::env::var("BREADBIN_MUTATIONS").ok();
    let bounds = given.as_ref().and_then(|range| range.split_once(".."));
    bounds.map_or(USUAL_SEEDS, |(from, to)| {
        from.parse().unwrap()..to.parse().unwrap()
    })
}

/// Machines of version 2 in many states.
fn originals() -> Vec<Vec<u8>> {
    let mut files: Vec<_> = KEPT.iter().map(|(name, ..)| kept(name, 2)).collect();
    for mut busy in crate::BUSY.map(crate::started) {
        for cycles in [150_000, 70_001, 300_000] {
            busy.run(cycles);
            files.push(busy.snapshot());
        }
    }
    let roms = Roms::from_bytes(&[0xea; 0x2000], &[0xea; 0x2000], &[0; 0x1000]).unwrap();
    let mut other = Machine::with(Standard::Ntsc, Some(roms));
    other.set_debug_cart(true);
    other.type_keys("A{WAIT 1}{STOP}").unwrap();
    files.push(other.snapshot());
    files.extend(with_devices().map(|machine| machine.snapshot()));
    files
}

/// Each is at work.
fn with_devices() -> [Machine; 4] {
    let tape = Tape::default().program("SUM", &made::sum(0x0801)).image();
    let gmod2 = cartridge::image(cartridge::GMOD2, cartridge::LOW, &[(0, 0x8000, Vec::new())]);
    [
        ("a.bas", made::fast_save(9).into_bytes(), 2_500_000),
        ("a.tap", tape, 3_000_000),
        ("a.crt", cartridge::greeting(), 1000),
        ("a.crt", gmod2, 1000),
    ]
    .map(|(name, file, cycles)| {
        let mut machine = Machine::new();
        if name == "a.bas" {
            machine.insert_disk(&made::disk()).unwrap();
        }
        machine.start(&Program::from_bytes(&file, name).unwrap());
        machine.run_for(cycles);
        machine
    })
}

struct Mutator(TestRng);

impl Mutator {
    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    /// Near `old`, at an edge, or of any width.
    fn number(&mut self, old: u64) -> u64 {
        let width = [1, 2, 3, 4, 6, 8, 8, 10, 16, 24, 40, 62, 64][self.below(13)];
        match self.below(6) {
            0 => old.wrapping_add(self.below(70) as u64),
            1 => old.wrapping_sub(self.below(70) as u64),
            2 => u64::MAX >> (64 - width),
            3 => old ^ 1 << self.below(width),
            _ => self.0.next_u64() >> (64 - width),
        }
    }

    fn change(&mut self, value: &mut Value) {
        const VARIANTS: [&str; 12] = [
            "Empty",
            "Offering",
            "Listening",
            "Waiting",
            "Attack",
            "Decay",
            "Cnt",
            "TimerA",
            "Expression",
            "FunctionBody",
            "Ntsc",
            "resume_operation",
        ];
        match value {
            Value::Map(fields) => {
                let at = self.below(fields.len());
                self.change(&mut fields[at].1);
            }
            Value::Array(items) if !items.is_empty() => {
                let (at, other) = (self.below(items.len()), self.below(items.len()));
                match self.below(12) {
                    0 => drop(items.remove(at)),
                    1 => items.push(items[at].clone()),
                    2 => items.swap(at, other),
                    _ => self.change(&mut items[at]),
                }
            }
            Value::Bytes(bytes) if !bytes.is_empty() => match self.below(12) {
                0 => bytes.truncate(self.below(bytes.len())),
                _ => {
                    // The firmware's own variables and the stack come first.
                    let reach = [0x100, 0x400, usize::MAX][self.below(3)].min(bytes.len());
                    let at = self.below(reach);
                    bytes[at] = self.number(bytes[at].into()) as u8;
                }
            },
            Value::Integer(old) => *value = self.number((*old).try_into().unwrap()).into(),
            Value::Bool(old) => *old ^= true,
            Value::Text(old) => *old = VARIANTS[self.below(VARIANTS.len())].into(),
            _ => *value = self.number(0).into(),
        }
    }

    fn by_fields(&mut self, file: &[u8]) -> Vec<u8> {
        edited(file, |contents| {
            for _ in 0..=self.below(3) {
                let at = self.below(contents.chunks.len() + 1);
                if at < contents.chunks.len() && self.below(20) == 0 {
                    contents.chunks.remove(at);
                    continue;
                }
                let chunk = contents.chunks.get_mut(at);
                let bytes = chunk.map_or(&mut contents.header, |chunk| &mut chunk.fields);
                let mut fields = decode(bytes);
                for _ in 0..=self.below(3) {
                    self.change(&mut fields);
                }
                *bytes = encode(&fields);
            }
        })
    }

    /// Many changes to one chunk, each of which is in range: a state that no run could have reached.
    /// The beam may be anywhere.
    fn within_ranges(&mut self, file: &[u8]) -> Vec<u8> {
        const MOST_CHANGES: usize = 400;
        let mut machine = Machine::from_snapshot(file).unwrap();
        machine.run_for(self.below(CYCLES as usize) as u64);
        let mut contents = Contents::of(&machine.snapshot());
        // The larger a chunk's structure, the more can be at odds in it.
        let names = [
            "vic",
            "vic",
            "vic",
            "sid",
            "cia1",
            "cia2",
            "basic",
            "lines",
            "drive8",
            "keys",
            "vic_i",
            "via1",
            "via2",
            "crtc",
            "via",
            "pia1",
            "inside8",
            "inside8",
            "inside8",
            "wiring",
            "datasette",
            "cartridge",
        ];
        let place = |name: &&str| contents.chunks.iter().position(|chunk| chunk.name == *name);
        let present: Vec<_> = names.iter().filter_map(place).collect();
        let at = present[self.below(present.len())];
        let mut alone = contents.clone();
        alone.chunks = vec![contents.chunks[at].clone()];
        for _ in 0..self.below(MOST_CHANGES) {
            let mut fields = decode(&contents.chunks[at].fields);
            self.change(&mut fields);
            alone.chunks[0].fields = encode(&fields);
            if is_in_range(&resealed(file, &encode(&alone))) {
                contents.chunks[at] = alone.chunks[0].clone();
            }
        }
        resealed(file, &encode(&contents))
    }

    /// Most changes fall before or after the RAM, where the structure is.
    fn by_bytes(&mut self, file: &[u8]) -> Vec<u8> {
        const RAM_LEN: usize = 0x1_0400;
        let mut body = file[BODY_START..].to_vec();
        for _ in 0..=self.below(3) {
            let at = match self.below(4) {
                0 => self.below(200),
                1 => body.len() - 1 - self.below(400),
                2 => RAM_LEN + self.below(800),
                _ => self.below(body.len()),
            };
            let at = at.min(body.len() - 1);
            match self.below(8) {
                // In version 1 this makes a number longer.
                0 => drop(body.splice(at..at, vec![u8::MAX; self.below(9)])),
                _ => body[at] = self.number(body[at].into()) as u8,
            }
        }
        resealed(file, &body)
    }
}

fn is_in_range(file: &[u8]) -> bool {
    breadbin::internals::Snapshot::from_bytes(file).is_ok()
}

/// Does all that a front end would.
fn exercise(mut machine: Machine, is_watched: bool) {
    machine.set_sample_rate(is_watched.then_some(8000));
    machine.set_drawing(is_watched);
    machine.run(CYCLES);
    machine.type_keys("A\n").unwrap();
    machine.press(Key::Space);
    machine.step();
    machine.run_for(CYCLES * if is_watched { 1 } else { 20 });
    machine.next_frame();
    (0x9000..0xe900)
        .step_by(29)
        .for_each(|address| _ = machine.peek(address));
    let _ = (
        machine.screen_text(),
        machine.variables(),
        machine.transcript(),
    );
    let _ = Machine::from_snapshot(&machine.snapshot());
    machine.unmount();
    machine.reset();
    machine.run_for(CYCLES);
}

#[test]
fn no_mutation_panics_or_hangs() {
    let newer = originals();
    let older: Vec<_> = KEPT.iter().map(|(name, ..)| kept(name, 1)).collect();
    let mut resumed = 0;
    for seed in seeds() {
        println!("seed {seed}");
        let key = seed.to_le_bytes().repeat(4);
        let mut mutator = Mutator(TestRng::from_seed(RngAlgorithm::ChaCha, &key));
        let (old, new) = (
            &older[mutator.below(older.len())],
            &newer[mutator.below(newer.len())],
        );
        let file = match mutator.below(10) {
            0..3 => mutator.by_bytes(old),
            3 => mutator.by_bytes(new),
            4 | 5 => mutator.within_ranges(new),
            _ => mutator.by_fields(new),
        };
        if let Ok(machine) = Machine::from_snapshot(&file) {
            resumed += 1;
            exercise(machine, seed % 2 == 0);
        }
    }
    println!("{resumed} of {} were resumed", seeds().count());
    assert!(
        resumed > seeds().count() / 5,
        "too few get past the decoder"
    );
}

/// It is armed though its display is off, and lies beyond the right edge of the picture.
#[test]
fn a_sprite_that_no_run_could_leave_is_drawn_safely() {
    let mut machine = Machine::from_snapshot(&kept("def-fn", 2)).unwrap();
    for _ in 0..200 {
        machine.run_for(101);
        let file = edited(&machine.snapshot(), |contents| {
            let all = |count, value: Value| Value::Array(vec![value; count]);
            contents.edit("vic.sprites.armed", |armed| *armed = u8::MAX.into());
            contents.edit("vic.registers.layout.x", |x| *x = all(8, 500.into()));
            contents.edit("vic.sprites.rows", |rows| {
                *rows = all(8, all(3, u8::MAX.into()))
            });
        });
        Machine::from_snapshot(&file).unwrap().next_frame();
    }
}
