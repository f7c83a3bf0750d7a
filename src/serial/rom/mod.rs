//! The drive's ROM. The built-in one is made as the computer's is: a little 6502 code, and traps at the
//! places that loaders call. DOS itself is `media::Drive`.

mod address;
mod bus;
mod coding;
mod dos;
mod jobs;
mod native;
mod reading;

use std::sync::{Arc, LazyLock};

pub(super) use dos::{follow_dos, has_work, switch_on, wake};

use super::processor::{Core, ROM_START, State, port};
use crate::cpu::asm::assemble;
use crate::cpu::{Cycle, Opcode};
use crate::media::gcr::{self, Fault};
use crate::snapshot::chunks::processor as chunk;
use crate::snapshot::mirror;
use address::*;
use jobs::job;

pub const ROM_LEN: usize = 0x4000;
const START: u16 = 0xc000;

#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    bytes: [u8; ROM_LEN],
    /// Whether it is the user's image, and so has no traps.
    pub(super) is_original: bool,
}

type Routine = fn(&mut Core);

/// A routine that ends in RTS.
macro_rules! call {
    ($routine:path $(, $argument:expr)*) => {
        |core: &mut Core| {
            $routine(core $(, $argument)*);
            core.rts();
        }
    };
}

#[rustfmt::skip]
const TRAPS: &[(u16, Routine)] = &[
    // DOS
    (0xc100, call!(dos::switch_light, true)),       // SETLDS
    (0xc118, call!(dos::switch_light, true)),       // LEDSON
    (0xc123, call!(dos::clear_error)),              // ERROFF
    (0xc12c, call!(dos::switch_light, true)),       // ERRON
    (0xc146, dos::execute_command),                 // PARSXQ
    (0xc194, call!(dos::clear_error)),              // ENDCMD
    (0xc19e, call!(dos::clear_error)),
    (0xc1bd, call!(dos::clear_command)),            // CLRCB
    (0xc1c8, dos::fail),                            // CMDERR
    (0xc63d, call!(dos::initialize)),               // AUTOI
    (0xd005, call!(dos::initialize)),               // INTDRV
    (0xd00e, call!(dos::initialize)),               // ITRIAL
    (0xd042, call!(dos::initialize)),               // INITDR
    (0xd57d, call!(dos::queue_job)),
    (0xd580, call!(dos::queue_job)),
    (0xd586, |core| dos::do_job(core, job::READ)),  // DOREAD
    (0xd58a, |core| dos::do_job(core, job::WRITE)), // DOWRIT
    (0xd58c, |core| dos::do_job(core, core.cpu().a)), // DOJOB
    (0xd590, dos::do_job_in_x),                     // DOIT
    (0xd5a6, dos::test_job),                        // TSTJOB
    (0xd6d0, call!(dos::set_own_block)),            // SETHDR
    (0xd7b4, dos::open_file),                       // OPEN
    (0xdac0, call!(dos::close_channel)),            // CLOSE
    (0xd6d3, call!(dos::set_block)),                // SETH
    (0xe60a, dos::fail_job),                        // ERROR
    (0xe645, dos::fail_at_block),                   // CMDER2
    (0xe648, dos::fail_with_message),               // CMDER3
    (0xe6bc, call!(dos::clear_error)),              // OKERR
    (0xe6c1, call!(dos::report)),                   // ERRTS0
    (0xe6c7, call!(dos::report_at_block)),          // ERRMSG
    (0xeaa0, dos::reset),                           // DSKINT
    (0xeb22, dos::restart),                         // DIAGOK
    (0xeb45, dos::restart),
    (0xeb4b, dos::restart),
    (0xebda, dos::restart),
    (IDLE, dos::idle),
    (0xff01, dos::restart),                         // NMI
    // The bus
    (0xe853, call!(bus::note_attention)),           // ATNIRQ
    (END_ATTENTION, bus::end_attention),
    (0xe99c, call!(bus::release, port::DATA_OUT)),  // DATHI
    (0xe9a5, call!(bus::pull, port::DATA_OUT)),     // DATLOW
    (0xe9ae, call!(bus::pull, port::CLOCK_OUT)),    // CLKLOW
    (0xe9b7, call!(bus::release, port::CLOCK_OUT)), // CLKHI
    (0xe9c0, call!(bus::read_steadily)),            // DEBNC
    (0xea4e, bus::leave),
    (0xea59, bus::sense),                           // TSTATN
    (0xfe67, bus::enter_interrupt),                 // SYSIRQ
    (0xfefb, call!(bus::pull_clock_alone)),         // CLKDAT
    (0xfef3, call!(bus::pause)),                    // SLOWD
    // The disk controller
    (0xf24b, call!(jobs::count_sectors)),           // MAXSEC
    (0xf259, call!(jobs::set_up)),                  // CNTINT
    (CONTROLLER, jobs::enter),
    (FIND_JOB, jobs::find),
    (0xf393, call!(jobs::point_at_job)),            // SETJB
    (0xf3b1, reading::seek),                        // SEAK
    (0xf418, |core| jobs::end_with(core, job::DONE)),
    (0xf41b, |core| jobs::end_with(core, Fault::WrongId as u8)),
    (0xf41e, |core| jobs::end_with(core, Fault::HeaderChecksum as u8)),
    (0xf423, reading::transfer),                    // WSECT
    (0xf4ca, reading::transfer),                    // REED
    (0xf4d1, reading::read),
    (0xf4d4, reading::read_after_sync),
    (0xf4ed, reading::check_coded),
    (0xf4f0, reading::check),
    (0xf502, |core| jobs::end_with(core, Fault::DataChecksum as u8)),
    (0xf505, |core| jobs::end_with(core, job::DONE)),
    (0xf507, jobs::end),
    (0xf50a, reading::find_data),                   // DSTRT
    (0xf510, reading::find_job_header),             // SRCH
    (0xf527, reading::find_summed_header),
    (0xf533, reading::find_noted_header),
    (0xf536, reading::find_coded_header),
    (0xf553, jobs::end),
    (0xf556, reading::await_sync),                  // SYNC
    (0xf562, reading::await_sync),
    (0xf567, call!(reading::prepare_for_bytes)),
    (0xf56e, reading::transfer),                    // WRIGHT
    (0xf575, reading::write),
    (END_JOB, jobs::end),
    (0xf96e, jobs::tidy_up),
    (0xf975, jobs::leave_with_motor_stopping),
    (0xf978, jobs::leave),
    (0xf97e, call!(jobs::start_motor)),             // TURNON
    (0xf982, call!(jobs::power_motor)),
    (0xf98f, call!(jobs::let_motor_stop)),          // TRNOFF
    (MOVE_MECHANISM, jobs::move_mechanism),
    (0xf9e8, call!(jobs::stop_motor)),
    (0xfa2e, call!(jobs::take_step)),               // STEP
    (0xfa32, call!(jobs::step, -1)),                // STPOUT
    (0xfa63, call!(jobs::step, 1)),                 // STPIN
    (0xfabe, call!(jobs::stop_announcing)),
    (0xfd9e, jobs::end_formatting),                 // FMTEND
    (0xfda3, call!(reading::fill_track, u8::MAX)),  // SYNCLR
    (0xfe00, call!(reading::stop_writing)),         // KILL
    (0xfe05, call!(reading::read_in_mode)),
    (0xfe0e, call!(reading::fill_track, gcr::GAP)), // CLEAR
    // GCR
    (0xf497, call!(coding::decode_header)),         // CNVBIN
    (0xf5e9, call!(coding::sum_buffer)),            // CHKBLK
    (0xf5f2, call!(coding::decode_written)),        // WTOBIN
    (0xf6d0, call!(coding::put_group)),             // PUT4GB
    (0xf78f, call!(coding::encode_buffer)),         // BINGCR
    (0xf7e6, call!(coding::get_group)),             // GET4GB
    (0xf7e8, call!(coding::get_group_at_y)),
    (0xf8e0, call!(coding::decode_read)),           // GCRBIN
    (0xf934, call!(coding::encode_header)),         // CONHDR
    // Our own, for `roms-free/dos1541.s`
    (0xff30, bus::begin_attention),
    (0xff31, call!(bus::hear_command)),
    (0xff32, call!(bus::hear_byte)),
    (0xff33, call!(bus::fetch_byte)),
    (0xff34, call!(bus::put_bit)),
    (0xff35, call!(bus::hold_bit)),
    (0xff36, call!(bus::end_byte)),
    (0xff37, dos::judge_job),
];

impl Rom {
    pub fn original(bytes: [u8; ROM_LEN]) -> Self {
        Self {
            bytes,
            is_original: true,
        }
    }

    pub(super) fn built_in() -> &'static Arc<Self> {
        static ROM: LazyLock<Arc<Rom>> = LazyLock::new(|| Arc::new(Rom::build()));
        &ROM
    }

    fn build() -> Self {
        let code = assemble(include_str!("../../../roms-free/dos1541.s"))
            .unwrap_or_else(|error| panic!("the drive's firmware does not assemble: {error}"));
        let nibbles = |shift: u32| {
            let nibble = move |code| gcr::nibble_of(code).map_or(u8::MAX, |nibble| nibble << shift);
            Vec::from_iter((0..32).map(nibble))
        };
        let tables = [
            (CODES, gcr::CODES.into()),
            (HIGH_NIBBLES, nibbles(4)),
            (LOW_NIBBLES, nibbles(0)),
        ];
        let segments = code
            .segments
            .into_iter()
            .map(|segment| (segment.address, segment.bytes));
        let mut bytes = [Opcode::JAM; ROM_LEN];
        for (address, part) in segments.chain(tables) {
            bytes[usize::from(address - START)..][..part.len()].copy_from_slice(&part);
        }
        Self {
            bytes,
            is_original: false,
        }
    }

    /// Whether the original has something at `address`, and this has a trap or nothing.
    #[inline]
    pub(super) fn is_hollow(&self, address: u16) -> bool {
        !self.is_original
            && self.byte(address) == Opcode::JAM
            && !(HIGH_NIBBLES..LOW_NIBBLES + 32).contains(&address)
    }

    #[inline(always)]
    pub(super) fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address) % ROM_LEN]
    }
}

impl std::fmt::Debug for Rom {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Rom").finish_non_exhaustive()
    }
}

/// The processor has fetched a JAM. It need not run beyond `end`.
pub(super) fn serve(core: &mut Core, end: Cycle) {
    let pc = core.cpu().pc;
    let is_ours = !core.processor.rom.is_original && pc >= ROM_START;
    let place = pc | START;
    let routine = TRAPS.iter().find(|&&(address, _)| address == place);
    match routine {
        Some((_, routine)) if is_ours => routine(core),
        None if is_ours && place == IDLE_LOOP => dos::rest(core, end),
        _ => {
            core.processor.state = State::Halted;
            core.dos.notice(match is_ours {
                true => format!(
                    "the program has called ${pc:04X}, a part of the drive's ROM that the built-in \
                     firmware does not provide; --roms runs an original dos1541"
                ),
                false => format!("its processor has halted on a JAM opcode at ${pc:04X}"),
            });
        }
    }
}

mirror! { Rom as chunk::Rom { bytes, is_original } }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_trap_has_a_free_place_of_its_own() {
        for (index, &(address, _)) in TRAPS.iter().enumerate() {
            assert_eq!(Rom::built_in().byte(address), Opcode::JAM, "${address:04X}");
            assert!(
                TRAPS[..index].iter().all(|&(other, _)| other != address),
                "${address:04X}"
            );
        }
    }

    #[test]
    fn the_manual_names_each_place_that_programs_may_call() {
        const OUR_OWN: u16 = 0xff30;
        let manual = include_str!("../../../docs/drive.md");
        for (address, _) in TRAPS.iter().filter(|(address, _)| *address < OUR_OWN) {
            assert!(
                manual.contains(&format!("${address:04X}")),
                "${address:04X}"
            );
        }
    }
}
