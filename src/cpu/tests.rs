use std::ops::Range;

use serde::Deserialize;

use super::interrupts::NMI_VECTOR;
use super::*;

const START: u16 = 0x1000;
const IRQ_HANDLER: u16 = 0x2000;
const NMI_HANDLER: u16 = 0x3000;
const NOP: u8 = 0xEA;

/// Flat memory that logs its accesses, with scripted interrupt and RDY lines.
struct TestBus {
    memory: Vec<u8>,
    now: Cycle,
    log: Vec<(u16, u8, &'static str)>,
    irq: Range<Cycle>,
    nmi: Option<Cycle>,
    not_ready: Range<Cycle>,
}

impl Bus for TestBus {
    fn read(&mut self, address: u16) -> u8 {
        if self.not_ready.contains(&self.now) {
            self.now = self.not_ready.end;
        }
        self.now += 1;
        let value = self.memory[usize::from(address)];
        self.log.push((address, value, "read"));
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.now += 1;
        self.memory[usize::from(address)] = value;
        self.log.push((address, value, "write"));
    }

    fn now(&self) -> Cycle {
        self.now
    }

    fn irq_was_low(&mut self, cycle: Cycle) -> bool {
        self.irq.contains(&cycle)
    }

    fn nmi_fell_by(&mut self, cycle: Cycle) -> bool {
        self.nmi.is_some_and(|fell| fell <= cycle)
    }

    fn acknowledge_nmi(&mut self) {
        self.nmi = None;
    }
}

struct Rig {
    cpu: Cpu,
    bus: TestBus,
}

impl Rig {
    /// The program begins in cycle 100, with all flags clear. NOPs follow it.
    fn new(program: &str) -> Self {
        let mut memory = vec![NOP; 0x1_0000];
        let code = asm::assemble_line(program, START, &|_| None).unwrap();
        memory[START.into()..][..code.len()].copy_from_slice(&code);
        let vectors = [NMI_HANDLER, START, IRQ_HANDLER].map(u16::to_le_bytes);
        memory[NMI_VECTOR.into()..].copy_from_slice(vectors.as_flattened());
        let mut cpu = Cpu {
            pc: START,
            s: 0xFF,
            ..Cpu::new()
        };
        cpu.set_status(0);
        let bus = TestBus {
            memory,
            now: 100,
            log: Vec::new(),
            irq: 0..0,
            nmi: None,
            not_ready: 0..0,
        };
        Self { cpu, bus }
    }

    fn irq(mut self, low: Range<Cycle>) -> Self {
        self.bus.irq = low;
        self
    }

    fn nmi(mut self, falls: Cycle) -> Self {
        self.bus.nmi = Some(falls);
        self
    }

    fn stall(mut self, not_ready: Range<Cycle>) -> Self {
        self.bus.not_ready = not_ready;
        self
    }

    fn masked(mut self) -> Self {
        self.cpu.set_flag(Flag::InterruptDisable, true);
        self
    }

    fn steps(mut self, count: usize) -> Self {
        for _ in 0..count {
            self.cpu.step(&mut self.bus);
        }
        self
    }

    /// How many of the next four instructions run before an interrupt.
    fn instructions_before_interrupt(mut self) -> Option<usize> {
        (1..=4).find(|_| {
            self.cpu.step(&mut self.bus);
            self.cpu.interrupt_due(&mut self.bus)
        })
    }

    fn last_access(&self) -> (u16, u8, &'static str) {
        *self.bus.log.last().unwrap()
    }
}

#[test]
fn every_opcode_takes_its_cycles() {
    // With no page crossed, and all flags clear. A JAM stops after its fetch.
    const CYCLES: [&str; 16] = [
        "7618335532224466",
        "3518446624274477",
        "6618335542224466",
        "2518446624274477",
        "6618335532223466",
        "3518446624274477",
        "6618335542225466",
        "2518446624274477",
        "2626333322224444",
        "3616444425255555",
        "2626333322224444",
        "2515444424244444",
        "2628335522224466",
        "3518446624274477",
        "2628335522224466",
        "2518446624274477",
    ];
    for (opcode, cycles) in CYCLES.concat().bytes().enumerate() {
        let rig = Rig::new(&format!(".byte {opcode}, 0, 0")).steps(1);
        assert_eq!(rig.bus.now - 100, u64::from(cycles - b'0'), "${opcode:02X}");
    }
}

#[test]
fn arithmetic_gives_these_results_and_flags() {
    for (program, a, status) in [
        ("lda #$7f : adc #1", 0x80, "NV"),
        ("sec : lda #0 : sbc #1", 0xFF, "N"),
        ("sed : lda #$58 : adc #$46", 0x04, "NVDC"),
        ("sed : lda #$99 : adc #1", 0x00, "NDC"),
        ("sed : lda #$0f : adc #$0f", 0x14, "D"),
        ("sed : sec : lda #$12 : sbc #$21", 0x91, "ND"),
        ("lda #$81 : sta 2 : lda #4 : slo 2", 0x06, "C"),
        ("lda #$81 : sta 2 : rla 2", 0x00, "ZC"),
        ("lda #$81 : sta 2 : sre 2", 0xC1, "NC"),
        ("lda #$03 : sta 2 : rra 2", 0x05, ""),
        ("lda #$03 : sta 2 : dcp 2", 0x03, "C"),
        ("lda #$03 : sta 2 : sec : isc 2", 0xFF, "N"),
        ("lda #$0f : ldx #$3c : sax 2 : lax 2 : txa", 0x0C, ""),
        ("lda #$f0 : anc #$81", 0x80, "NC"),
        ("lda #$ff : alr #$03", 0x01, "C"),
        ("lda #$ff : arr #$80", 0x40, "VC"),
        ("sed : lda #$ff : arr #$55", 0x80, "VDC"),
        ("lda #$0f : ldx #$3c : sbx #2 : txa", 0x0A, "C"),
        ("lda #0 : ldx #$ff : ane #$ff", 0xEF, "N"),
        ("lda #0 : lxa #$ff : txa", 0xEE, "N"),
        ("ldx #$0f : txs : las $4000,y", 0x0A, ""),
    ] {
        let cpu = Rig::new(program).steps(8).cpu;
        let flags = "NV-BDIZC".chars().zip((0..8).rev());
        let set = flags.filter(|&(name, bit)| name != '-' && cpu.status() >> bit & 1 == 1);
        let set: String = set.map(|(name, _)| name).collect();
        assert_eq!((cpu.a, set.as_str()), (a, status), "{program}");
    }
}

#[test]
fn an_indexed_increment_reads_the_wrong_page_and_writes_twice() {
    let log = Rig::new("ldx #2 : inc $40ff,x").steps(2).bus.log;
    assert_eq!(
        log[5..],
        [
            (0x4001, NOP, "read"),
            (0x4101, NOP, "read"),
            (0x4101, NOP, "write"),
            (0x4101, NOP + 1, "write")
        ]
    );
}

#[test]
fn an_indirect_jump_does_not_carry_into_the_next_page() {
    assert_eq!(Rig::new("jmp ($10ff)").steps(1).cpu.pc, 0x6CEA);
}

#[test]
fn unstable_stores_mix_in_the_page_unless_rdy_holds_them_up() {
    let store = |program, stall| Rig::new(program).stall(stall).steps(3).last_access();
    assert_eq!(
        store("ldx #$0f : ldy #1 : shx $4200,y", 0..0),
        (0x4201, 0x03, "write")
    );
    assert_eq!(
        store("ldx #$0f : ldy #1 : shx $42ff,y", 0..0),
        (0x0300, 0x03, "write")
    );
    assert_eq!(
        store("ldx #$0f : ldy #1 : shx $4200,y", 107..150),
        (0x4201, 0x0F, "write")
    );
}

#[test]
fn a_jam_stays_on_its_opcode() {
    let Rig { mut cpu, mut bus } = Rig::new("jam");
    assert_eq!(
        (cpu.step(&mut bus), cpu.pc, bus.now),
        (Step::Jam, START, 101)
    );
}

#[test]
fn a_reset_writes_nothing() {
    let (mut cpu, mut bus) = (Cpu::new(), Rig::new("nop").bus);
    cpu.reset(&mut bus);
    assert_eq!((cpu.pc, cpu.s, bus.now), (START, 0xFD, 107));
    assert!(bus.log.iter().all(|access| access.2 == "read"));
}

#[test]
fn the_lines_count_in_the_last_cycle_but_one() {
    let count = |low| {
        Rig::new("lda $4000")
            .irq(low)
            .instructions_before_interrupt()
    };
    assert_eq!(
        [count(102..103), count(103..200), count(100..102)],
        [Some(1), Some(2), None]
    );
    let count = |falls| {
        Rig::new("lda $4000")
            .masked()
            .nmi(falls)
            .instructions_before_interrupt()
    };
    assert_eq!([count(102), count(103)], [Some(1), Some(2)]);
}

#[test]
fn a_taken_branch_within_its_page_delays_an_interrupt() {
    let count = |program, from| {
        Rig::new(program)
            .irq(from..200)
            .instructions_before_interrupt()
    };
    assert_eq!(
        [count("bne *+2", 100), count("bne *+2", 101)],
        [Some(1), Some(2)]
    );
    assert_eq!(count("bne *-9", 102), Some(1));
}

#[test]
fn cli_sei_and_plp_act_one_instruction_late_but_rti_at_once() {
    let count = |rig: Rig| rig.irq(100..200).instructions_before_interrupt();
    assert_eq!(count(Rig::new("cli").masked()), Some(2));
    assert_eq!(count(Rig::new("plp").masked()), Some(2));
    assert_eq!(count(Rig::new("rti").masked()), Some(1));
    assert_eq!(count(Rig::new("sei")), Some(1));
}

#[test]
fn cli_and_sei_act_during_a_wait_for_rdy() {
    let count = |rig: Rig| {
        rig.stall(101..140)
            .irq(120..200)
            .instructions_before_interrupt()
    };
    assert_eq!(count(Rig::new("cli").masked()), Some(1));
    assert_eq!(count(Rig::new("sei")), None);
}

#[test]
fn an_irq_pushes_its_return_address_and_a_clear_break_bit() {
    let rig = Rig::new("nop").irq(100..200).steps(2);
    assert_eq!((rig.cpu.pc, rig.bus.now), (IRQ_HANDLER, 109));
    assert_eq!(rig.bus.memory[0x1FD..0x200], [0x20, 0x01, 0x10]);
}

#[test]
fn an_nmi_hijacks_a_brk_or_waits_for_its_first_instruction() {
    let hijacked = Rig::new("brk").nmi(103).steps(1);
    assert_eq!(
        (hijacked.cpu.pc, hijacked.bus.memory[0x1FD]),
        (NMI_HANDLER, 0x30)
    );
    assert_eq!(Rig::new("brk").nmi(104).steps(2).cpu.pc, IRQ_HANDLER + 1);
    assert_eq!(Rig::new("brk").nmi(104).steps(3).cpu.pc, NMI_HANDLER);
}

#[derive(Deserialize)]
struct Vector<'a> {
    name: &'a str,
    initial: State,
    r#final: State,
    cycles: Vec<(u16, u8, &'a str)>,
}

#[derive(Deserialize)]
struct State {
    pc: u16,
    s: u8,
    a: u8,
    x: u8,
    y: u8,
    p: u8,
    ram: Vec<(usize, u8)>,
}

impl State {
    fn cpu(&self) -> Cpu {
        let &Self {
            pc, s, a, x, y, p, ..
        } = self;
        let mut cpu = Cpu {
            a,
            x,
            y,
            s,
            pc,
            ..Cpu::new()
        };
        cpu.set_status(p);
        cpu
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_single_step_vectors_pass_with_their_bus_activity() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/cpu/single-step.jsonl"
    );
    let text = std::fs::read_to_string(path).unwrap();
    let registers = |cpu: &Cpu| (cpu.pc, cpu.s, cpu.a, cpu.x, cpu.y, cpu.status());
    let mut bus = Rig::new("nop").bus;
    for line in text.lines() {
        let Vector {
            name,
            initial,
            r#final,
            cycles,
        } = serde_json::from_str(line).unwrap();
        let mut cpu = initial.cpu();
        for (address, value) in initial.ram {
            bus.memory[address] = value;
        }
        bus.log.clear();
        cpu.step(&mut bus);
        assert_eq!(bus.log, cycles, "{name}");
        assert_eq!(registers(&cpu), registers(&r#final.cpu()), "{name}");
        for (address, value) in r#final.ram {
            assert_eq!(bus.memory[address], value, "{name}");
        }
    }
    assert_eq!(text.lines().count(), 15_100);
}
