//! The 6510 alone on flat memory, beside the mos6502 crate, which skips the dummy accesses.
//!
//! A run includes a fresh copy of the memory. Both processors look for interrupts after every
//! instruction, on lines that never fall, and must agree on the result and on the cycles.

use std::hint::black_box;

use breadbin::internals::{Bus, Cpu, Cycle, asm};
use criterion::{Criterion, Throughput};
use mos6502::instruction::Nmos6502;

/// Each program runs from `start` to `end`, and leaves 16 bits in `result`.
const FRAME: &str = "
result = $02
pointer = $04
step = $06
data = $2000
* = $1000
start";

/// CRC-16/XMODEM of the bytes 0 to 255, 32 times over: shifts, and branches that are hard to predict.
const CRC: &str = "
        lda #32 : sta step
        ldy #0
byte    tya : eor result+1 : sta result+1
        ldx #8
-       asl result : rol result+1
        bcc +
        lda result+1 : eor #$10 : sta result+1
        lda result : eor #$21 : sta result
+       dex : bne -
        iny : bne byte
        dec step : bne byte
end";

/// Counts the primes below 32,768: pointers, additions and subroutines.
const SIEVE: &str = "
        ldy #0
        lda #2 : sta step
number  lda #<data : sta pointer
        lda #>data : sta pointer+1
        jsr advance
        lda (pointer),y : bne next
        inc result : bne strike
        inc result+1
strike  jsr advance
        bcs next
        lda #1 : sta (pointer),y
        jmp strike
advance clc
        lda pointer : adc step : sta pointer
        lda pointer+1 : adc step+1 : sta pointer+1
        bcs +
        cmp #>data+$8000
+       rts
next    inc step : bne number
        inc step+1 : bpl number
end";
const PRIMES: u16 = 3512;

fn crc() -> u16 {
    let shift = |crc: u16, _| (crc << 1) ^ ((crc >> 15) * 0x1021);
    (0..32 * 256).fold(0, |crc, byte| (0..8).fold(crc ^ byte << 8, shift))
}

type Memory = Box<[u8; 0x1_0000]>;

struct Program {
    memory: Memory,
    start: u16,
    end: u16,
    result: usize,
}

impl Program {
    fn new(source: &str) -> Self {
        let assembly = asm::assemble(&[FRAME, source].concat()).unwrap();
        let code = assembly.flatten().unwrap();
        let mut memory = Box::new([0; _]);
        memory[code.address.into()..][..code.bytes.len()].copy_from_slice(&code.bytes);
        let [start, end, result] = ["start", "end", "result"].map(|s| assembly.symbol(s).unwrap());
        Self {
            memory,
            start,
            end,
            result: result.into(),
        }
    }

    fn load(&self) -> Flat {
        Flat {
            memory: black_box(self.memory.clone()),
            now: 0,
        }
    }

    fn result(&self, memory: &Memory) -> u16 {
        u16::from_le_bytes([memory[self.result], memory[self.result + 1]])
    }

    fn run_on_ours(&self) -> (u16, Cycle) {
        let (mut cpu, mut bus) = (Cpu::new(), self.load());
        cpu.pc = self.start;
        while cpu.pc != self.end {
            cpu.step(&mut bus);
        }
        (self.result(&bus.memory), bus.now)
    }

    fn run_on_mos6502(&self) -> (u16, Cycle) {
        let mut cpu = mos6502::cpu::CPU::new(self.load(), Nmos6502);
        cpu.registers.program_counter = self.start;
        while cpu.registers.program_counter != self.end {
            cpu.single_step();
        }
        (self.result(&cpu.memory.memory), cpu.cycles)
    }
}

struct Flat {
    memory: Memory,
    now: Cycle,
}

impl Bus for Flat {
    fn read(&mut self, address: u16) -> u8 {
        self.now += 1;
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.now += 1;
        self.memory[usize::from(address)] = value;
    }

    fn now(&self) -> Cycle {
        self.now
    }
}

impl mos6502::memory::Bus for Flat {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
    }
}

pub fn benchmarks(criterion: &mut Criterion) {
    for (name, source, result) in [("crc", CRC, crc()), ("sieve", SIEVE, PRIMES)] {
        let program = Program::new(source);
        let (_, cycles) = program.run_on_ours();
        let mut group = criterion.benchmark_group(format!("cpu/{name}"));
        group.throughput(Throughput::Elements(cycles));
        group.bench_function("breadbin", |bencher| {
            bencher.iter(|| assert_eq!(program.run_on_ours(), (result, cycles)));
        });
        group.bench_function("mos6502", |bencher| {
            bencher.iter(|| assert_eq!(program.run_on_mos6502(), (result, cycles)));
        });
        group.finish();
    }
}
