//! The printer's pages as a text file.

use std::io::Write;

use crate::machine::Transcriber;
use crate::media::AtomicFile;

pub struct Printer {
    file: AtomicFile,
    transcriber: Transcriber,
}

impl Printer {
    pub fn new(file: AtomicFile) -> Self {
        Self {
            file,
            transcriber: Transcriber::default(),
        }
    }

    pub fn print(&mut self, codes: &[u8]) -> anyhow::Result<()> {
        let text = self.transcriber.transcribe(codes, None);
        Ok(self.file.write_all(text.as_bytes())?)
    }

    pub fn finish(mut self) -> anyhow::Result<AtomicFile> {
        self.file.write_all(self.transcriber.finish().as_bytes())?;
        Ok(self.file)
    }
}
