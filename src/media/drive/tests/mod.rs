//! Tests that talk to the drive as the KERNAL does.

mod dos;
mod safety;
mod sharing;

use std::path::PathBuf;

use tempfile::TempDir;

use super::*;

const OK: &str = "00, OK,00,00";

/// One character for each byte, so that `\u{a0}` is a shifted space.
fn petscii(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

fn blank_image() -> Vec<u8> {
    Drive::blank_image(&Name::new(b"TEST"), *b"ID", "".as_ref())
}

fn in_memory(image: &[u8]) -> Result<Drive, Error> {
    Drive::from_image(image, Path::new(""))
}

fn blank_disk() -> Drive {
    in_memory(&blank_image()).unwrap()
}

/// A drive with an image file in it, the file, and the folder that must outlive them.
fn mounted_disk() -> (Drive, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.d64");
    std::fs::write(&path, blank_image()).unwrap();
    (Drive::mount(&path).unwrap(), path, folder)
}

/// Runs a test on a disk and on a folder.
fn on_each_volume(test: impl Fn(&mut Drive)) {
    let (mut drive, _, _image_folder) = mounted_disk();
    test(&mut drive);
    let folder = tempfile::tempdir().unwrap();
    test(&mut Drive::mount(folder.path()).unwrap());
}

impl Drive {
    fn print(&mut self, channel: u8, bytes: &[u8]) {
        for &byte in bytes {
            self.write(channel, byte);
        }
        self.unlisten();
    }

    /// Reads up to an EOI or a timeout.
    fn input(&mut self, channel: u8) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let Some(Sent { byte, last }) = self.read(channel) {
            bytes.push(byte);
            if last {
                break;
            }
        }
        bytes
    }

    fn status(&mut self) -> String {
        String::from_utf8_lossy(&self.input(COMMAND_CHANNEL))
            .trim_end()
            .into()
    }

    fn send(&mut self, command: &str) -> String {
        self.print(COMMAND_CHANNEL, &petscii(&format!("{command}\r")));
        self.status()
    }

    fn put(&mut self, channel: u8, name: &str, data: &[u8]) -> String {
        self.open(channel, &petscii(name));
        self.print(channel, data);
        self.close(channel);
        self.status()
    }

    fn get(&mut self, channel: u8, name: &str) -> Vec<u8> {
        self.open(channel, &petscii(name));
        let data = self.input(channel);
        self.close(channel);
        data
    }

    fn save(&mut self, name: &str, data: &[u8]) -> String {
        self.put(SAVE_CHANNEL, name, data)
    }

    fn load(&mut self, name: &str) -> Vec<u8> {
        self.get(LOAD_CHANNEL, name)
    }

    /// The names in the listing that `pattern`, such as `$`, loads.
    fn names(&mut self, pattern: &str) -> Vec<String> {
        let listing = self.load(pattern);
        let name =
            |line: &[u8]| Some(String::from_utf8_lossy(line.split(|&b| b == b'"').nth(1)?).into());
        listing
            .chunks(32)
            .skip(1)
            .filter_map(|line| name(&line[4..]))
            .collect()
    }

    fn blocks_free(&self) -> u16 {
        self.directory().unwrap().blocks_free
    }

    fn bytes(&self) -> Vec<u8> {
        self.image().unwrap().to_vec()
    }
}
