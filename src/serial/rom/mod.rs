//! The drive's built-in firmware: traps at the places that loaders call. DOS itself is `media::Drive`.

mod address;
mod bus;
mod coding;
mod controller;
mod dos;
mod idle;
mod job;
mod mechanism;
mod native;
mod reading;

pub(super) use dos::follow_dos;
pub(super) use idle::{has_work, switch_on, wake};

use super::image::START;
use super::processor::{Core, ROM_START, State, port};
use crate::cpu::{Cycle, Step};
use crate::media::gcr::{self, Fault};
use address::*;

/// An instruction writes to a VIA in its fourth cycle at the earliest.
const EARLIEST_WRITE: Cycle = 4;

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
    (0xc100, call!(dos::switch_light, true)),           // SETLDS
    (0xc118, call!(dos::switch_light, true)),           // LEDSON
    (0xc123, call!(dos::clear_error)),                  // ERROFF
    (0xc12c, call!(dos::switch_light, true)),           // ERRON
    (0xc146, dos::execute_command),                     // PARSXQ
    (0xc194, call!(dos::clear_error)),                  // ENDCMD
    (0xc19e, call!(dos::clear_error)),
    (0xc1bd, call!(dos::clear_command)),                // CLRCB
    (0xc1c8, dos::fail),                                // CMDERR
    (0xc63d, call!(dos::initialize)),                   // AUTOI
    (0xd005, call!(dos::initialize)),                   // INTDRV
    (0xd00e, call!(dos::initialize)),                   // ITRIAL
    (0xd042, call!(dos::initialize)),                   // INITDR
    (0xd57d, call!(dos::queue_job)),
    (0xd580, call!(dos::queue_job)),
    (0xd586, |core| dos::do_job(core, job::READ)),      // DOREAD
    (0xd58a, |core| dos::do_job(core, job::WRITE)),     // DOWRIT
    (0xd58c, |core| dos::do_job(core, core.cpu().a)),   // DOJOB
    (0xd590, dos::do_job_in_x),                         // DOIT
    (0xd5a6, dos::test_job),                            // TSTJOB
    (0xd6d0, call!(dos::set_own_block)),                // SETHDR
    (0xd7b4, dos::open_file),                           // OPEN
    (0xdac0, call!(dos::close_channel)),                // CLOSE
    (0xd6d3, call!(dos::set_block)),                    // SETH
    (0xe60a, dos::fail_job),                            // ERROR
    (0xe645, dos::fail_at_block),                       // CMDER2
    (0xe648, dos::fail_with_message),                   // CMDER3
    (0xe6bc, call!(dos::clear_error)),                  // OKERR
    (0xe6c1, call!(dos::report)),                       // ERRTS0
    (0xe6c7, call!(dos::report_at_block)),              // ERRMSG
    (0xeaa0, idle::reset),                              // DSKINT
    (0xeb22, idle::restart),                            // DIAGOK
    (0xeb45, idle::restart),
    (0xeb4b, idle::restart),
    (0xebda, idle::restart),
    (IDLE, idle::idle),
    (0xff01, idle::restart),                            // NMI
    // The bus
    (0xe853, call!(bus::note_attention)),               // ATNIRQ
    (END_ATTENTION, bus::end_attention),
    (0xe99c, call!(bus::release, port::DATA_OUT)),      // DATHI
    (0xe9a5, call!(bus::pull, port::DATA_OUT)),         // DATLOW
    (0xe9ae, call!(bus::pull, port::CLOCK_OUT)),        // CLKLOW
    (0xe9b7, call!(bus::release, port::CLOCK_OUT)),     // CLKHI
    (0xe9c0, call!(bus::read_steadily)),                // DEBNC
    (0xea4e, bus::leave),
    (0xea59, bus::sense),                               // TSTATN
    (0xfe67, bus::enter_interrupt),                     // SYSIRQ
    (0xfefb, call!(bus::pull_clock_alone)),             // CLKDAT
    (0xfef3, call!(bus::pause)),                        // SLOWD
    // The disk controller
    (0xf24b, call!(mechanism::count_sectors)),          // MAXSEC
    (0xf259, call!(mechanism::set_up)),                 // CNTINT
    (CONTROLLER, controller::enter),
    (FIND_JOB, controller::find),
    (0xf393, call!(controller::point_at_job)),          // SETJB
    (0xf3b1, reading::seek),                            // SEAK
    (0xf418, |core| job::end_with(core, job::DONE)),
    (0xf41b, |core| job::end_with(core, Fault::WrongId as u8)),
    (0xf41e, |core| job::end_with(core, Fault::HeaderChecksum as u8)),
    (0xf423, reading::transfer),                        // WSECT
    (0xf4ca, reading::transfer),                        // REED
    (0xf4d1, reading::read),
    (0xf4d4, reading::read_after_sync),
    (0xf4ed, reading::check_coded),
    (0xf4f0, reading::check),
    (0xf502, |core| job::end_with(core, Fault::DataChecksum as u8)),
    (0xf505, |core| job::end_with(core, job::DONE)),
    (0xf507, controller::end),
    (0xf50a, reading::find_data),                       // DSTRT
    (0xf510, reading::find_job_header),                 // SRCH
    (0xf527, reading::find_summed_header),
    (0xf533, reading::find_noted_header),
    (0xf536, reading::find_coded_header),
    (0xf553, controller::end),
    (0xf556, reading::await_sync),                      // SYNC
    (0xf562, reading::await_sync),
    (0xf567, call!(reading::prepare_for_bytes)),
    (0xf56e, reading::transfer),                        // WRIGHT
    (0xf575, reading::write),
    (END_JOB, controller::end),
    (0xf96e, controller::tidy_up),
    (0xf975, controller::leave_with_motor_stopping),
    (0xf978, controller::leave),
    (0xf97e, call!(mechanism::start_motor)),            // TURNON
    (0xf982, call!(mechanism::power_motor)),
    (0xf98f, call!(mechanism::let_motor_stop)),         // TRNOFF
    (MOVE_MECHANISM, mechanism::move_mechanism),
    (0xf9e8, call!(mechanism::stop_motor)),
    (0xfa2e, call!(mechanism::take_step)),              // STEP
    (0xfa32, call!(mechanism::step, -1)),               // STPOUT
    (0xfa63, call!(mechanism::step, 1)),                // STPIN
    (0xfabe, call!(mechanism::stop_announcing)),
    (0xfd9e, controller::end_formatting),               // FMTEND
    (0xfda3, call!(reading::fill_track, u8::MAX)),      // SYNCLR
    (0xfe00, call!(reading::stop_writing)),             // KILL
    (0xfe05, call!(reading::read_in_mode)),
    (0xfe0e, call!(reading::fill_track, gcr::GAP)),     // CLEAR
    // GCR
    (0xf497, call!(coding::decode_header)),             // CNVBIN
    (0xf5e9, call!(coding::sum_buffer)),                // CHKBLK
    (0xf5f2, call!(coding::decode_written)),            // WTOBIN
    (0xf6d0, call!(coding::put_group)),                 // PUT4GB
    (0xf78f, call!(coding::encode_buffer)),             // BINGCR
    (0xf7e6, call!(coding::get_group)),                 // GET4GB
    (0xf7e8, call!(coding::get_group_at_y)),
    (0xf8e0, call!(coding::decode_read)),               // GCRBIN
    (0xf934, call!(coding::encode_header)),             // CONHDR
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

/// Runs every instruction whose write could have ended by `until`, and the traps among them.
#[inline]
pub(super) fn run(core: &mut Core, until: Cycle) {
    let end = until.saturating_sub(EARLIEST_WRITE - 1);
    while core.processor.board.now < end {
        match core.processor.state {
            State::Asleep => return,
            State::Running => {
                if core.run_instructions(end) == Step::Jam {
                    serve(core, end);
                }
            }
            State::Halted => core.wait_for_event(end),
        }
    }
}

/// The processor has fetched a JAM. It need not run beyond `end`.
fn serve(core: &mut Core, end: Cycle) {
    let pc = core.cpu().pc;
    let is_ours = !core.processor.rom.is_original && pc >= ROM_START;
    let place = pc | START;
    let routine = TRAPS.iter().find(|&&(address, _)| address == place);
    match routine {
        Some((_, routine)) if is_ours => routine(core),
        None if is_ours && place == IDLE_LOOP => idle::rest(core, end),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Opcode;
    use crate::serial::image::Rom;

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
