//! PETSCII, screen codes and Unicode.
