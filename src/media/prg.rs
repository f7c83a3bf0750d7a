//! The `.prg` file: a load address, then the bytes that go there.

use super::pc64;

const MEMORY_LEN: usize = 0x1_0000;

/// A program, or any other stretch of memory, as SAVE writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prg {
    /// Where the first byte belongs.
    pub address: u16,
    /// The contents, without the load address.
    pub bytes: Vec<u8>,
}

/// Why some bytes are not a `.prg` file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrgError {
    /// There is no room for a load address.
    #[error("the file is too short for a program, which starts with a two-byte load address")]
    TooShort,
    /// The contents would not fit between the load address and the end of memory.
    #[error("{length} bytes loaded at ${address:04X} would run past the end of memory")]
    TooLong {
        /// The load address.
        address: u16,
        /// How many bytes follow it.
        length: usize,
    },
}

impl Prg {
    /// Reads a `.prg` file, or a `.p00` file that wraps one.
    pub fn parse(file: &[u8]) -> Result<Self, PrgError> {
        let (address, bytes) = pc64::contents(file)
            .split_first_chunk()
            .ok_or(PrgError::TooShort)?;
        let address = u16::from_le_bytes(*address);
        if usize::from(address) + bytes.len() > MEMORY_LEN {
            return Err(PrgError::TooLong {
                address,
                length: bytes.len(),
            });
        }
        Ok(Self {
            address,
            bytes: bytes.to_vec(),
        })
    }

    /// The contents of the `.prg` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.address.to_le_bytes(), &self.bytes[..]].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_load_address_comes_first_low_byte_first() {
        let prg = Prg::parse(&[0x01, 0x08, 7]).unwrap();
        assert_eq!(
            prg,
            Prg {
                address: 0x0801,
                bytes: vec![7]
            }
        );
        assert_eq!(prg.to_bytes(), [0x01, 0x08, 7]);
    }

    #[test]
    fn a_program_may_reach_the_last_byte_of_memory_and_no_further() {
        assert!(Prg::parse(&[0xff, 0xff, 1]).is_ok());
        assert!(matches!(
            Prg::parse(&[0xff, 0xff, 1, 2]),
            Err(PrgError::TooLong { .. })
        ));
        assert_eq!(Prg::parse(&[1]), Err(PrgError::TooShort));
    }

    #[test]
    fn a_pc64_header_is_skipped() {
        let file = [pc64::MAGIC, &[0; 18], &[0x00, 0xc0, 0x60]].concat();
        assert_eq!(
            Prg::parse(&file),
            Ok(Prg {
                address: 0xc000,
                bytes: vec![0x60]
            })
        );
        assert_eq!(Prg::parse(pc64::MAGIC), Err(PrgError::TooShort));
    }
}
