//! The CPU's registers, by VICE's names.

use std::cmp::Ordering;
use std::fmt;

use anyhow::{Result, bail, ensure};

use super::Monitor;
use super::console::say;
use super::words::Words;
use crate::machine::{Machine, Registers};

#[derive(Clone, Copy)]
enum Register {
    A,
    X,
    Y,
    Stack,
    Flags,
    ProgramCounter,
}

impl Register {
    fn parse(words: &mut Words) -> Result<Self> {
        let word = words.word("a register")?;
        Ok(
            match word.trim_start_matches('.').to_ascii_lowercase().as_str() {
                "a" => Self::A,
                "x" => Self::X,
                "y" => Self::Y,
                "sp" => Self::Stack,
                "fl" => Self::Flags,
                "pc" => Self::ProgramCounter,
                _ => bail!("`{word}` is not a register: a, x, y, sp, fl or pc"),
            },
        )
    }

    /// Its place in `registers`, unless it is the program counter.
    fn byte_in(self, registers: &mut Registers) -> Option<&mut u8> {
        match self {
            Self::A => Some(&mut registers.a),
            Self::X => Some(&mut registers.x),
            Self::Y => Some(&mut registers.y),
            Self::Stack => Some(&mut registers.s),
            Self::Flags => Some(&mut registers.status),
            Self::ProgramCounter => None,
        }
    }
}

/// A test such as `x == 5`, which decides whether a checkpoint stops the machine.
pub(super) struct Condition {
    register: Register,
    holds: fn(Ordering) -> bool,
    value: u16,
    text: String,
}

impl Condition {
    /// Reads the `if ...` that may end a command.
    pub fn parse(words: &mut Words) -> Result<Option<Self>> {
        if !words.take("if") {
            return words.end().map(|()| None);
        }
        let text = words.rest();
        let mut words = Words::new(text);
        let register = Register::parse(&mut words)?;
        let holds = match words.word("a comparison")? {
            "==" | "=" => Ordering::is_eq,
            "!=" | "<>" => Ordering::is_ne,
            "<" => Ordering::is_lt,
            "<=" => Ordering::is_le,
            ">" => Ordering::is_gt,
            ">=" => Ordering::is_ge,
            other => bail!("`{other}` is not a comparison: ==, !=, <, <=, > or >="),
        };
        let value = words.number()?;
        words.end()?;
        Ok(Some(Self {
            register,
            holds,
            value,
            text: text.into(),
        }))
    }

    pub fn holds(&self, mut registers: Registers) -> bool {
        let pc = registers.pc;
        let actual = self
            .register
            .byte_in(&mut registers)
            .map_or(pc, |byte| (*byte).into());
        (self.holds)(actual.cmp(&self.value))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "if {}", self.text)
    }
}

/// The registers as they stand beside an instruction: `A:00 X:00 Y:00 SP:f6 ..-..IZ.`.
pub(super) fn summary(
    Registers {
        a, x, y, s, status, ..
    }: Registers,
) -> String {
    let flag = |(index, letter)| {
        if letter == '-' || status << index & 0x80 != 0 {
            letter
        } else {
            '.'
        }
    };
    let flags: String = "NV-BDIZC".char_indices().map(flag).collect();
    format!("A:{a:02x} X:{x:02x} Y:{y:02x} SP:{s:02x} {flags}")
}

impl Monitor {
    pub(super) fn registers(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let mut registers = machine.registers();
        if !words.is_empty() {
            while !words.is_empty() {
                let register = Register::parse(words)?;
                ensure!(words.take("="), "`=` and a value must follow the register");
                match register.byte_in(&mut registers) {
                    Some(byte) => *byte = words.byte()?,
                    None => registers.pc = words.number()?,
                }
            }
            machine.set_registers(registers);
        }
        let Registers {
            a,
            x,
            y,
            s,
            pc,
            status,
        } = machine.registers();
        let (direction, port) = (machine.peek(0), machine.peek(1));
        say("  ADDR A  X  Y  SP 00 01 NV-BDIZC STOPWATCH");
        say(format_args!(
            ".;{pc:04x} {a:02x} {x:02x} {y:02x} {s:02x} {direction:02x} {port:02x} {status:08b} {:9}",
            self.elapsed(machine)
        ));
        Ok(())
    }
}
