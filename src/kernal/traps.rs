//! Which routine stands behind each `jam` of `roms-free/kernal.s`.

use super::address::*;
use super::editor::{cursor, input, lines, output, rows};
use super::io::serial::{ATTENTION_LINE, CLOCK_LINE, DATA_LINE};
use super::io::{FileError, channels, fail, files, flag_status, serial, storage};
use super::{Host, Routine, clock, costs, interrupt, keyboard, setup};
use crate::petscii::QUOTE;

/// A routine that ends in RTS. Its arguments, if any, are registers or expressions in brackets.
macro_rules! call {
    ($routine:path $(, $argument:tt)*) => {
        |host: &mut Host| {
            $routine(host $(, argument!(host, $argument))*);
            host.rts();
        }
    };
}

macro_rules! argument {
    ($host:ident, [$value:expr]) => {
        $value
    };
    ($host:ident, $register:ident) => {
        $host.system.cpu.$register
    };
}

/// Each trap's label, with its routine.
#[rustfmt::skip]
pub const TRAPS: &[(&str, Routine)] = &[
    // The screen editor
    ("plot", call!(cursor::plot)),
    ("move_cursor", call!(cursor::move_to)),
    ("place_and_report_cursor", call!(cursor::place_and_report)),
    ("report_cursor", call!(cursor::report)),
    ("clear_screen", call!(cursor::clear_screen)),
    ("home", call!(cursor::home)),
    ("place_cursor", call!(cursor::place)),
    ("wait_for_key", input::wait_for_key),
    ("enter_line", input::enter_line),
    ("read_from_screen", input::read_character),
    ("track_quotes", call!(track_quotes)),
    ("end_print", end_print),
    ("advance_cursor", call!(cursor::advance)),
    ("previous_line", previous_line),
    ("print_to_screen", call!(output::print, a)),
    ("next_line", call!(cursor::next_line)),
    ("carriage_return", carriage_return),
    ("select_colour", call!(output::select_colour, a)),
    ("point_at_line_start", call!(lines::point_at_line_start, x)),
    ("scroll", call!(lines::scroll)),
    ("open_row", call!(open_row_at_cursor)),
    ("open_row_below", call!(lines::open_row, x)),
    ("copy_row", call!(rows::copy_row_from_pointer)),
    ("point_at_both_colours", call!(point_at_both_colours)),
    ("point_at_row", call!(rows::point_at_row, x)),
    ("clear_row", call!(rows::clear_row, x)),
    ("clear_row_up_to", call!(rows::clear_row_up_to, x, y)),
    ("display", call!(cursor::display, a, x)),
    ("store_cell", call!(cursor::store, a, x)),
    ("point_at_colours", call!(rows::point_at_colours)),
    // Interrupts, the clock and the keyboard
    ("resume", Host::resume),
    ("stock_interrupt", interrupt::from_clock),
    ("interrupt_without_clock", interrupt::from_cursor),
    ("interrupt_without_cursor", interrupt::from_tape_motor),
    ("stock_nmi", interrupt::nmi),
    ("find_nmi_source", interrupt::find_nmi_source),
    ("nmi_exit", interrupt::restore_nmi_sources),
    ("update_clock", call!(clock::update)),
    ("read_clock", call!(clock::read)),
    ("read_clock_misaligned", call!(clock::read_misaligned)),
    ("set_clock", call!(clock::set)),
    ("set_clock_misaligned", call!(clock::set_misaligned)),
    ("check_stop_key", call!(keyboard::check_stop_key)),
    ("compare_stop_key", compare_stop_key),
    ("scan_keyboard", keyboard::scan),
    ("look_up_key", call!(keyboard::look_up)),
    ("accept_key", call!(keyboard::accept, x)),
    ("end_scan", call!(keyboard::end_scan)),
    ("stock_key_decode", call!(keyboard::decode)),
    ("take_key", call!(keyboard::take_key)),
    ("poll_keyboard", call!(keyboard::poll)),
    // The serial bus
    ("send_talk_command", call!(serial::talk, a)),
    ("send_listen", call!(serial::listen, a)),
    ("send_secondary", call!(serial::secondary, a)),
    ("send_talk_secondary", call!(serial::secondary, a)),
    ("send_byte", call!(serial::send, a)),
    ("send_untalk", call!(serial::untalk)),
    ("send_unlisten", call!(serial::unlisten)),
    ("receive_byte", call!(serial::receive)),
    ("release_attention", call!(release_line, [ATTENTION_LINE])),
    ("release_clock", call!(release_line, [CLOCK_LINE])),
    ("pull_clock", call!(pull_line, [CLOCK_LINE])),
    ("release_data", call!(release_line, [DATA_LINE])),
    ("pull_data", call!(pull_line, [DATA_LINE])),
    ("sense_lines", call!(sense_lines)),
    ("wait_a_millisecond", call!(wait_a_millisecond)),
    // Files and channels
    ("get_from_device", channels::get),
    ("stock_input", channels::read),
    ("stock_output", call!(channels::write)),
    ("output_after_push", |host| write_pushed(host, costs::WRITE_PUSH)),
    ("output_to_device", |host| write_pushed(host, costs::WRITE_PUSH + costs::WRITE_DEVICE)),
    ("stock_choose_input", channels::choose_input),
    ("stock_choose_output", channels::choose_output),
    ("stock_forget_files", call!(channels::forget_files)),
    ("stock_clear_channels", call!(channels::clear)),
    ("stock_open", files::open),
    ("stock_close", call!(files::close)),
    ("find_file_afresh", call!(files::find_afresh)),
    ("find_file", call!(files::find, a)),
    ("select_file", call!(files::select, x)),
    ("send_name", send_name),
    ("send_close", call!(files::send_close)),
    ("set_name", call!(files::set_name)),
    ("set_file", call!(files::set_file)),
    ("read_status", call!(files::read_status)),
    ("flag_status", call!(add_to_status)),
    ("check_load", storage::check_load),
    ("open_load", storage::open_load),
    ("continue_load", storage::continue_load),
    ("break_load", call!(storage::break_load)),
    ("note_save_range", storage::note_save_range),
    ("stock_save", storage::open_save),
    ("write_save", storage::save),
    ("too_many_files", |host| fail(host, FileError::TooManyFiles)),
    ("file_open", |host| fail(host, FileError::FileOpen)),
    ("file_not_open", |host| fail(host, FileError::FileNotOpen)),
    ("file_not_found", |host| fail(host, FileError::FileNotFound)),
    ("device_not_present", |host| fail(host, FileError::DeviceNotPresent)),
    ("not_input_file", |host| fail(host, FileError::NotInputFile)),
    ("not_output_file", |host| fail(host, FileError::NotOutputFile)),
    ("missing_file_name", |host| fail(host, FileError::MissingFileName)),
    ("illegal_device", |host| fail(host, FileError::IllegalDevice)),
    // Setting up
    ("reset", setup::reset),
    ("check_cartridge", call!(setup::check_cartridge)),
    ("restore_vectors", call!(setup::restore_vectors)),
    ("copy_vectors", call!(setup::copy_vectors)),
    ("init_memory", setup::init_memory),
    ("init_chips", call!(setup::init_chips)),
    ("set_jiffy_timer", call!(setup::set_jiffy_timer)),
    ("start_jiffy_timer", call!(setup::start_jiffy_timer)),
    ("init_editor", call!(setup::init_editor)),
    ("init_editor_variables", call!(setup::init_editor_variables)),
    ("clear_in_colour", call!(setup::clear_in_colour)),
    ("init_devices", call!(setup::init_devices)),
    ("init_vic", call!(setup::init_vic)),
    ("detect_standard", setup::detect_standard),
    ("memory_top", call!(setup::memory_limit, [MEMORY_TOP])),
    ("read_memory_top", call!(setup::read_memory_limit, [MEMORY_TOP])),
    ("set_memory_top", call!(setup::set_memory_limit, [MEMORY_TOP])),
    ("memory_bottom", call!(setup::memory_limit, [MEMORY_BOTTOM])),
];

fn track_quotes(host: &mut Host) {
    let code = host.system.cpu.a;
    output::track_quotes(host, code);
    host.compare(code, QUOTE);
    if code == QUOTE {
        host.load_a(code);
    }
}

/// For code that has pushed A, X and Y as the editor does, and leaves through it.
fn end_print(host: &mut Host) {
    host.system.cpu.y = host.pull();
    host.system.cpu.x = host.pull();
    host.system.cpu.a = host.pull();
    output::finish(host);
    host.rts();
}

fn carriage_return(host: &mut Host) {
    output::carriage_return(host);
    end_print(host);
}

/// On the top row the original drops its caller, and leaves the editor.
fn previous_line(host: &mut Host) {
    let moved = cursor::to_previous_line(host);
    host.rts();
    if !moved {
        end_print(host);
    }
}

fn open_row_at_cursor(host: &mut Host) {
    lines::open_row(host, host.byte(CURSOR_ROW));
}

fn point_at_both_colours(host: &mut Host) {
    host.owe(costs::POINT_AT_SOURCE_COLOURS);
    rows::point_at_colours(host);
    rows::point_at_source_colours(host);
}

/// The second half of STOP, with the keyboard's row in A. `POKE 808,239` skips the first.
fn compare_stop_key(host: &mut Host) {
    host.compare(host.system.cpu.a, keyboard::STOP_ALONE);
    if host.system.cpu.a == keyboard::STOP_ALONE {
        host.owe(costs::STOP_PRESSED);
        host.proceed();
    } else {
        host.owe(costs::STOP_NOT_PRESSED);
        host.rts();
    }
}

/// For a CHROUT hook that has pushed the byte, and so done the first `done` cycles itself.
fn write_pushed(host: &mut Host, done: u32) {
    host.system.cpu.a = host.pull();
    channels::write(host);
    host.debt.open = host.debt.open.saturating_sub(done.into());
    host.rts();
}

fn pull_line(host: &mut Host, line: u8) {
    host.owe(costs::SERIAL_LINE);
    serial::pull_line(host, line);
}

fn release_line(host: &mut Host, line: u8) {
    host.owe(costs::SERIAL_LINE);
    serial::release_line(host, line);
}

fn sense_lines(host: &mut Host) {
    host.owe(costs::SERIAL_SENSE);
    serial::sense_lines(host);
}

fn wait_a_millisecond(host: &mut Host) {
    host.owe(costs::MILLISECOND);
    host.load_a(host.system.cpu.x);
}

fn add_to_status(host: &mut Host) {
    host.owe(costs::FLAG_STATUS);
    flag_status(host, host.system.cpu.a);
}

/// When the device is absent, the original drops its caller and fails in that one's place.
fn send_name(host: &mut Host) {
    let result = files::send_name(host);
    host.set_carry(false);
    host.rts();
    if let Err(error) = result {
        fail(host, error);
    }
}
