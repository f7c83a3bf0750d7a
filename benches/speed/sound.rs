//! The SID alone, making 48,000 samples a second while a tune rewrites its voices in every frame.

use breadbin::Standard;
use breadbin::internals::Sid;
use criterion::{Criterion, Throughput};

const SAMPLE_RATE: u32 = 48_000;
const FRAMES: u64 = 50;

const REGISTERS_PER_VOICE: usize = 7;
const GATE: u8 = 0x01;
/// A middling cutoff, voice 1 through the filter with some resonance, low pass at full volume.
const FILTER: [u8; 4] = [0x00, 0x60, 0x81, 0x1F];

/// The voices' control registers.
const TUNES: [(&str, [u8; 3]); 3] = [
    ("sawtooths", [0x20, 0x20, 0x20]),
    ("pulse-ring-noise", [0x40, 0x14, 0x80]),
    ("sync-and-mixtures", [0x42, 0x50, 0x22]),
];

/// Each note is held for five frames and released for three.
fn voice(control: u8, pitch: u8, frame: u64) -> [u8; REGISTERS_PER_VOICE] {
    let gate = if frame % 8 < 5 { GATE } else { 0 };
    let pitch = pitch + (frame / 8) as u8;
    [0, pitch, 0, 0x08, control | gate, 0x12, 0x83]
}

fn play(mut sid: Sid, controls: [u8; 3], frame_cycles: u64) -> Vec<i16> {
    let mut samples = Vec::new();
    for frame in 0..FRAMES {
        let voices = controls.into_iter().zip([20, 27, 100]);
        let values = voices.flat_map(|(control, pitch)| voice(control, pitch, frame));
        for (register, value) in (0..).zip(values.chain(FILTER)) {
            let now = frame * frame_cycles + 10 * u64::from(register);
            sid.write(register, value, now);
        }
    }
    sid.take_samples(FRAMES * frame_cycles, &mut samples);
    samples
}

pub fn benchmarks(criterion: &mut Criterion) {
    let clock_hz = Standard::Pal.clock_hz();
    let frame_cycles = u64::from(clock_hz) / FRAMES;
    let mut sid = Sid::new(clock_hz);
    sid.set_sample_rate(Some(SAMPLE_RATE), 0);
    let mut group = criterion.benchmark_group("sound");
    group.throughput(Throughput::Elements(FRAMES * frame_cycles));
    for (name, controls) in TUNES {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let samples = play(sid.clone(), controls, frame_cycles);
                assert!(samples.len().abs_diff(SAMPLE_RATE as usize) < 5);
                assert!(samples.iter().any(|&sample| sample < -4000));
            });
        });
    }
    group.finish();
}
