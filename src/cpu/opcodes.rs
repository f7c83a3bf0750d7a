//! The opcode table, from which execution, disassembly and assembly are all made.

use super::{Bus, Core, Step};

/// An addressing mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// `inx`
    Implied,
    /// `asl a`
    Accumulator,
    /// `lda #$12`
    Immediate,
    /// `lda $12`
    ZeroPage,
    /// `lda $12,x`
    ZeroPageX,
    /// `ldx $12,y`
    ZeroPageY,
    /// `lda $1234`
    Absolute,
    /// `lda $1234,x`
    AbsoluteX,
    /// `lda $1234,y`
    AbsoluteY,
    /// `jmp ($1234)`
    Indirect,
    /// `lda ($12,x)`
    IndirectX,
    /// `lda ($12),y`
    IndirectY,
    /// `bne $1234`
    Relative,
}

impl Mode {
    /// The length of an instruction in this mode, in bytes.
    pub const fn length(self) -> u16 {
        match self {
            Self::Implied | Self::Accumulator => 1,
            Self::Absolute | Self::AbsoluteX | Self::AbsoluteY | Self::Indirect => 3,
            _ => 2,
        }
    }
}

/// A row of the opcode table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    pub byte: u8,
    /// In lower case.
    pub mnemonic: &'static str,
    pub mode: Mode,
}

impl Opcode {
    /// The JAM that the assembler writes, and that a firmware's traps are made of.
    pub const JAM: u8 = 0x02;
    pub const JSR: u8 = 0x20;
    #[cfg(feature = "cli")]
    pub const BRK: u8 = 0x00;

    pub fn decode(byte: u8) -> Self {
        static BY_BYTE: [Opcode; 256] = {
            let mut sorted = OPCODES;
            let mut row = 0;
            while row < OPCODES.len() {
                sorted[OPCODES[row].byte as usize] = OPCODES[row];
                row += 1;
            }
            sorted
        };
        BY_BYTE[usize::from(byte)]
    }
}

macro_rules! mode {
    () => {
        Mode::Implied
    };
    ($mode:ident) => {
        Mode::$mode
    };
}

/// Each entry is both a row of `OPCODES` and the call that executes the instruction.
macro_rules! opcodes {
    (run { $($byte:literal $mnemonic:ident($($mode:ident)?))* } jam { $($jam:literal)* }) => {
        /// Where several opcodes do the same, the one to assemble comes first.
        pub(super) const OPCODES: [Opcode; 256] = [
            $(Opcode { byte: $byte, mnemonic: stringify!($mnemonic), mode: mode!($($mode)?) },)*
            $(Opcode { byte: $jam, mnemonic: "jam", mode: Mode::Implied },)*
        ];

        impl<B: Bus> Core<'_, B> {
            #[inline(always)]
            pub(super) fn dispatch(&mut self, opcode: u8) -> Step {
                match opcode {
                    $($byte => self.$mnemonic($(Mode::$mode)?),)*
                    $($jam)|* => {
                        self.cpu.pc = self.cpu.pc.wrapping_sub(1);
                        return Step::Jam;
                    }
                }
                Step::Done
            }
        }
    };
}

opcodes! {
    run {
        0x61 adc(IndirectX)    0x65 adc(ZeroPage)     0x69 adc(Immediate)    0x6D adc(Absolute)
        0x71 adc(IndirectY)    0x75 adc(ZeroPageX)    0x79 adc(AbsoluteY)    0x7D adc(AbsoluteX)
        0x21 and(IndirectX)    0x25 and(ZeroPage)     0x29 and(Immediate)    0x2D and(Absolute)
        0x31 and(IndirectY)    0x35 and(ZeroPageX)    0x39 and(AbsoluteY)    0x3D and(AbsoluteX)
        0x06 asl(ZeroPage)     0x0A asl(Accumulator)  0x0E asl(Absolute)     0x16 asl(ZeroPageX)
        0x1E asl(AbsoluteX)
        0x90 bcc(Relative)
        0xB0 bcs(Relative)
        0xF0 beq(Relative)
        0x24 bit(ZeroPage)     0x2C bit(Absolute)
        0x30 bmi(Relative)
        0xD0 bne(Relative)
        0x10 bpl(Relative)
        0x00 brk()
        0x50 bvc(Relative)
        0x70 bvs(Relative)
        0x18 clc()
        0xD8 cld()
        0x58 cli()
        0xB8 clv()
        0xC1 cmp(IndirectX)    0xC5 cmp(ZeroPage)     0xC9 cmp(Immediate)    0xCD cmp(Absolute)
        0xD1 cmp(IndirectY)    0xD5 cmp(ZeroPageX)    0xD9 cmp(AbsoluteY)    0xDD cmp(AbsoluteX)
        0xE0 cpx(Immediate)    0xE4 cpx(ZeroPage)     0xEC cpx(Absolute)
        0xC0 cpy(Immediate)    0xC4 cpy(ZeroPage)     0xCC cpy(Absolute)
        0xC6 dec(ZeroPage)     0xCE dec(Absolute)     0xD6 dec(ZeroPageX)    0xDE dec(AbsoluteX)
        0xCA dex()
        0x88 dey()
        0x41 eor(IndirectX)    0x45 eor(ZeroPage)     0x49 eor(Immediate)    0x4D eor(Absolute)
        0x51 eor(IndirectY)    0x55 eor(ZeroPageX)    0x59 eor(AbsoluteY)    0x5D eor(AbsoluteX)
        0xE6 inc(ZeroPage)     0xEE inc(Absolute)     0xF6 inc(ZeroPageX)    0xFE inc(AbsoluteX)
        0xE8 inx()
        0xC8 iny()
        0x4C jmp(Absolute)     0x6C jmp(Indirect)
        0x20 jsr(Absolute)
        0xA1 lda(IndirectX)    0xA5 lda(ZeroPage)     0xA9 lda(Immediate)    0xAD lda(Absolute)
        0xB1 lda(IndirectY)    0xB5 lda(ZeroPageX)    0xB9 lda(AbsoluteY)    0xBD lda(AbsoluteX)
        0xA2 ldx(Immediate)    0xA6 ldx(ZeroPage)     0xAE ldx(Absolute)     0xB6 ldx(ZeroPageY)
        0xBE ldx(AbsoluteY)
        0xA0 ldy(Immediate)    0xA4 ldy(ZeroPage)     0xAC ldy(Absolute)     0xB4 ldy(ZeroPageX)
        0xBC ldy(AbsoluteX)
        0x46 lsr(ZeroPage)     0x4A lsr(Accumulator)  0x4E lsr(Absolute)     0x56 lsr(ZeroPageX)
        0x5E lsr(AbsoluteX)
        0xEA nop(Implied)
        0x01 ora(IndirectX)    0x05 ora(ZeroPage)     0x09 ora(Immediate)    0x0D ora(Absolute)
        0x11 ora(IndirectY)    0x15 ora(ZeroPageX)    0x19 ora(AbsoluteY)    0x1D ora(AbsoluteX)
        0x48 pha()
        0x08 php()
        0x68 pla()
        0x28 plp()
        0x26 rol(ZeroPage)     0x2A rol(Accumulator)  0x2E rol(Absolute)     0x36 rol(ZeroPageX)
        0x3E rol(AbsoluteX)
        0x66 ror(ZeroPage)     0x6A ror(Accumulator)  0x6E ror(Absolute)     0x76 ror(ZeroPageX)
        0x7E ror(AbsoluteX)
        0x40 rti()
        0x60 rts()
        0xE1 sbc(IndirectX)    0xE5 sbc(ZeroPage)     0xE9 sbc(Immediate)    0xED sbc(Absolute)
        0xF1 sbc(IndirectY)    0xF5 sbc(ZeroPageX)    0xF9 sbc(AbsoluteY)    0xFD sbc(AbsoluteX)
        0x38 sec()
        0xF8 sed()
        0x78 sei()
        0x81 sta(IndirectX)    0x85 sta(ZeroPage)     0x8D sta(Absolute)     0x91 sta(IndirectY)
        0x95 sta(ZeroPageX)    0x99 sta(AbsoluteY)    0x9D sta(AbsoluteX)
        0x86 stx(ZeroPage)     0x8E stx(Absolute)     0x96 stx(ZeroPageY)
        0x84 sty(ZeroPage)     0x8C sty(Absolute)     0x94 sty(ZeroPageX)
        0xAA tax()
        0xA8 tay()
        0xBA tsx()
        0x8A txa()
        0x9A txs()
        0x98 tya()

        // Undocumented.
        0x4B alr(Immediate)
        0x0B anc(Immediate)    0x2B anc(Immediate)
        0x8B ane(Immediate)
        0x6B arr(Immediate)
        0xC3 dcp(IndirectX)    0xC7 dcp(ZeroPage)     0xCF dcp(Absolute)     0xD3 dcp(IndirectY)
        0xD7 dcp(ZeroPageX)    0xDB dcp(AbsoluteY)    0xDF dcp(AbsoluteX)
        0xE3 isc(IndirectX)    0xE7 isc(ZeroPage)     0xEF isc(Absolute)     0xF3 isc(IndirectY)
        0xF7 isc(ZeroPageX)    0xFB isc(AbsoluteY)    0xFF isc(AbsoluteX)
        0xBB las(AbsoluteY)
        0xA3 lax(IndirectX)    0xA7 lax(ZeroPage)     0xAF lax(Absolute)     0xB3 lax(IndirectY)
        0xB7 lax(ZeroPageY)    0xBF lax(AbsoluteY)
        0xAB lxa(Immediate)
        0x04 nop(ZeroPage)     0x0C nop(Absolute)     0x14 nop(ZeroPageX)    0x1A nop(Implied)
        0x1C nop(AbsoluteX)    0x34 nop(ZeroPageX)    0x3A nop(Implied)      0x3C nop(AbsoluteX)
        0x44 nop(ZeroPage)     0x54 nop(ZeroPageX)    0x5A nop(Implied)      0x5C nop(AbsoluteX)
        0x64 nop(ZeroPage)     0x74 nop(ZeroPageX)    0x7A nop(Implied)      0x7C nop(AbsoluteX)
        0x80 nop(Immediate)    0x82 nop(Immediate)    0x89 nop(Immediate)    0xC2 nop(Immediate)
        0xD4 nop(ZeroPageX)    0xDA nop(Implied)      0xDC nop(AbsoluteX)    0xE2 nop(Immediate)
        0xF4 nop(ZeroPageX)    0xFA nop(Implied)      0xFC nop(AbsoluteX)
        0x23 rla(IndirectX)    0x27 rla(ZeroPage)     0x2F rla(Absolute)     0x33 rla(IndirectY)
        0x37 rla(ZeroPageX)    0x3B rla(AbsoluteY)    0x3F rla(AbsoluteX)
        0x63 rra(IndirectX)    0x67 rra(ZeroPage)     0x6F rra(Absolute)     0x73 rra(IndirectY)
        0x77 rra(ZeroPageX)    0x7B rra(AbsoluteY)    0x7F rra(AbsoluteX)
        0x83 sax(IndirectX)    0x87 sax(ZeroPage)     0x8F sax(Absolute)     0x97 sax(ZeroPageY)
        0xEB sbc(Immediate)
        0xCB sbx(Immediate)
        0x93 sha(IndirectY)    0x9F sha(AbsoluteY)
        0x9E shx(AbsoluteY)
        0x9C shy(AbsoluteX)
        0x03 slo(IndirectX)    0x07 slo(ZeroPage)     0x0F slo(Absolute)     0x13 slo(IndirectY)
        0x17 slo(ZeroPageX)    0x1B slo(AbsoluteY)    0x1F slo(AbsoluteX)
        0x43 sre(IndirectX)    0x47 sre(ZeroPage)     0x4F sre(Absolute)     0x53 sre(IndirectY)
        0x57 sre(ZeroPageX)    0x5B sre(AbsoluteY)    0x5F sre(AbsoluteX)
        0x9B tas(AbsoluteY)
    }
    jam { 0x02 0x12 0x22 0x32 0x42 0x52 0x62 0x72 0x92 0xB2 0xD2 0xF2 }
}
