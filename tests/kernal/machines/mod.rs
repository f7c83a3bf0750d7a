//! Rounds of seeded calls into the KERNALs of the VIC-20 and the PETs, as in [`calls`](crate::calls).

mod editor;
mod files;
mod keyboard;

use breadbin::internals::kernal::address::{MEMORY_BOTTOM, MEMORY_TOP, SCREEN_PAGE};
use breadbin::internals::{Address, Family};
use breadbin::{Model, Standard};

use crate::oracle::Oracle;
use crate::pair::{Pair, Scope};
use crate::rig::Rig;

/// Free memory on each of these machines.
const SPARE: u16 = 0x1400;

/// Each kind of round, with how many are recorded and how many the ROMs play.
macro_rules! rounds {
    ($($module:ident::$round:ident: $recorded:literal of $all:literal,)*) => {$(
        mod $round {
            use super::{Model, Oracle, Pair, $module::$round};

            const MODELS: [Model; 3] = [Model::Vic20, Model::Pet4032, Model::Pet8032];

            fn name(model: Model) -> String {
                format!("{model}-{}", stringify!($round))
            }

            #[test]
            fn as_recorded() {
                for model in MODELS {
                    Pair::agree_on(model, Oracle::recording(&name(model)), $recorded, $round);
                }
            }

            #[test]
            #[ignore = "needs the original ROMs"]
            fn against_roms() {
                let agrees = MODELS.map(|model| {
                    let play = || Pair::agree_on(model, Oracle::roms(), $all, $round);
                    std::panic::catch_unwind(play).is_ok()
                });
                assert_eq!(agrees, MODELS.map(|_| true), "{MODELS:?}");
                for model in MODELS.into_iter().filter(|_| std::env::var_os("BREADBIN_RECORD").is_some()) {
                    Pair::agree_on(model, Oracle::roms(), $recorded, $round).save(&name(model));
                }
            }
        }
    )*};
}

rounds! {
    editor::printing: 400 of 6_000,
    editor::printing_after_pokes: 200 of 3_000,
    editor::editor_entries: 150 of 2_000,
    editor::line_input: 60 of 1_500,
    keyboard::keyboard_and_clock: 150 of 2_000,
    files::files_with_no_device: 600 of 6_000,
}

impl Pair {
    fn family(&self) -> Family {
        self.original.host.family()
    }

    fn is_pet(&self) -> bool {
        self.family() == Family::Pet
    }

    /// Calls with any values in the other registers, and compares all but the `ignored`. No PET
    /// reports anything in carry or V.
    fn try_call(&mut self, entry: impl Address, registers: [Option<u8>; 3], ignored: &'static str) {
        self.enter_with(entry, registers);
        self.ignored = ignored;
        self.compare_entered(Scope::Everything);
    }
}

#[test]
fn the_screen_of_a_vic20_goes_where_its_memory_leaves_room() {
    for (model, bottom, top, screen, [columns, memory]) in [
        (Model::Vic20, 0x1000, 0x1E00, 0x1E, [0x96, 0xF0]),
        (Model::Vic20Plus3k, 0x0400, 0x1E00, 0x1E, [0x96, 0xF0]),
        (Model::Vic20Plus8k, 0x1200, 0x4000, 0x10, [0x16, 0xC0]),
        (Model::Vic20Plus16k, 0x1200, 0x6000, 0x10, [0x16, 0xC0]),
        (Model::Vic20Plus24k, 0x1200, 0x8000, 0x10, [0x16, 0xC0]),
    ] {
        let rig = Rig::built_in_for(model, Standard::Pal);
        let limits = [MEMORY_BOTTOM, MEMORY_TOP].map(|limit| rig.host.word(limit));
        assert_eq!(
            (limits, rig.peek(SCREEN_PAGE)),
            ([bottom, top], screen),
            "{model}"
        );
        assert_eq!(
            [0x9002, 0x9005].map(|at| rig.peek(at)),
            [columns, memory],
            "{model}"
        );
    }
}

/// Both idle for a while, so that each has had an interrupt. Only the clocks may differ.
#[test]
#[ignore = "needs the original ROMs"]
fn every_machine_starts_in_the_same_state_against_roms() {
    let models = Model::ALL.iter().filter(|&&model| model != Model::C64);
    let machines = models.map(|&model| (model, Standard::Pal));
    for (model, standard) in machines.chain([(Model::Vic20, Standard::Ntsc)]) {
        let [real, ours] = [Rig::original_for, Rig::built_in_for].map(|boot| {
            let mut rig = boot(model, standard);
            rig.poke_all(SPARE, &[0x4C, 0x00, SPARE.to_le_bytes()[1]]);
            rig.enter(SPARE, [0; 3]);
            rig.patience = 100_000;
            rig.run();
            rig
        });
        let clocks = |at: &u16| match real.host.family() {
            Family::Pet => [0x8F, 0x99, 0xF8, 0x03ED].contains(at),
            _ => *at == 0xA2,
        };
        let differences: Vec<_> = real.differences(&ours).filter(|at| !clocks(at)).collect();
        assert!(differences.is_empty(), "{model}: {differences:04X?}");
        let [real, ours] = [real, ours].map(|rig| {
            let board = &rig.host.system.board;
            (
                board.cycles_per_frame(),
                board.jiffy_timer().map(|timer| timer.1),
            )
        });
        assert_eq!(real, ours, "{model}");
    }
}
