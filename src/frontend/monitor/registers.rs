//! The command that shows and sets the processor's registers.

use anyhow::{Context, Result, ensure};

use super::Monitor;
use super::console::say;
use super::words::Words;
use crate::frontend::register::Register;
use crate::machine::{Machine, Registers};

impl Monitor {
    pub(super) fn registers(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let mut registers = machine.registers();
        while !words.is_empty() {
            let word = words.word("a register")?;
            let name = word.trim_start_matches('.');
            let register = (Register::named(name).or(Register::flag_named(name)))
                .with_context(|| format!("`{word}` is not a register: {}", Register::NAMES))?;
            ensure!(
                words.take_sign('='),
                "`=` and a value must follow the register"
            );
            let value = words.number_up_to(self.scope(machine), register.largest())?;
            register.set(&mut registers, value);
        }
        if registers != machine.registers() {
            self.edit(machine).set_registers(registers);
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
        let beam = (machine.beam()).map_or("  -   -".into(), |(line, cycle)| {
            format!("{line:03} {cycle:03}")
        });
        say("  ADDR A  X  Y  SP 00 01 NV-BDIZC LIN CYC STOPWATCH");
        say(format_args!(
            ".;{pc:04x} {a:02x} {x:02x} {y:02x} {s:02x} {direction:02x} {port:02x} {status:08b} {beam} {:9}",
            self.elapsed(machine)
        ));
        Ok(())
    }
}
