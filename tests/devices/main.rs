//! The drive's processor, the datasette and cartridges, through the library.

mod cartridges;
mod drive;
mod fuzz;
mod made;
mod tapes;

use breadbin::{Machine, Model, Program, Roms, Standard, Stop};

/// Some minutes.
const PATIENCE: u64 = 200_000_000;

fn with_originals(model: Model) -> Machine {
    let folder = std::env::var("BREADBIN_ROMS").expect("BREADBIN_ROMS names a folder");
    Machine::with(
        Standard::Pal,
        Some(Roms::open_for(model, Standard::Pal, folder).unwrap()),
    )
}

fn start(mut machine: Machine, listing: &str) -> Machine {
    machine.start(&Program::from_listing_for(machine.model(), listing).unwrap());
    machine
}

/// What it prints until the prompt, with one space between the words.
fn finish(machine: &mut Machine) -> String {
    assert_eq!(
        machine.run(PATIENCE),
        Stop::Ready,
        "{}",
        machine.screen_text()
    );
    let transcript = machine.transcript();
    Vec::from_iter(
        transcript
            .split_whitespace()
            .filter(|word| *word != "READY."),
    )
    .join(" ")
}

/// Going on from a snapshot after every `span` of cycles changes nothing.
fn assert_resumes(make: impl Fn() -> Machine, span: u64) {
    let (mut whole, mut broken) = (make(), make());
    finish(&mut whole);
    while broken.run(span) != Stop::Ready {
        assert!(broken.cycles() < whole.cycles());
        broken = Machine::from_snapshot(&broken.snapshot()).unwrap();
    }
    let outcome = |machine: &Machine| {
        let memory = Vec::from_iter((0x0200..0xd000).map(|address| machine.peek(address)));
        (
            machine.cycles(),
            machine.disk_image().map(<[u8]>::to_vec),
            memory,
        )
    };
    assert_eq!(whole.cycles(), broken.cycles());
    assert!(outcome(&whole) == outcome(&broken));
}
