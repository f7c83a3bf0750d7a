//! Sound as a WAV file.

use std::fs::File;
use std::io::BufWriter;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::media::AtomicFile;

pub const SAMPLE_RATE: u32 = 48_000;

pub struct Wav {
    /// hound never gives its writer back, so it writes to a second handle on the file.
    writer: WavWriter<BufWriter<File>>,
    file: AtomicFile,
}

impl Wav {
    pub fn new(file: AtomicFile) -> anyhow::Result<Self> {
        let format = WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer = WavWriter::new(BufWriter::new(file.handle()?), format)?;
        Ok(Self { writer, file })
    }

    pub fn add(&mut self, samples: &[i16]) -> anyhow::Result<()> {
        Ok(samples
            .iter()
            .try_for_each(|&sample| self.writer.write_sample(sample))?)
    }

    pub fn finish(self) -> anyhow::Result<AtomicFile> {
        self.writer.finalize()?;
        Ok(self.file)
    }
}
