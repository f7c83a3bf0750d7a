//! Which routine stands behind each `jam` of the 6502 source.

use super::address::*;
use super::editor::pet::{chime, controls, modes, window};
use super::editor::{cell, cursor, entries, input, layout, lines, output, plot, print_call, rows};
use super::io::lines::{self as wires, Line};
use super::io::rs232::{self, port, receive, transmit};
use super::io::{FileError, WRITE_TIMED_OUT, fail, flag_status, when_bus_is_free};
use super::io::{channels, datasette, errors, files, messages, motor, pet, serial, storage};
use super::io::{port_output, tape_blocks, tape_files};
use super::keyboard::scan;
use super::setup::{c64, vic20};
use super::{Host, Routine, clock, interrupt, keyboard, nmi, setup};

/// A routine that says itself where to go on. Its arguments are registers, variables in
/// parentheses, or expressions in brackets.
macro_rules! step {
    ($routine:path $(, $argument:tt)*) => {
        |host: &mut Host| $routine(host $(, argument!(host, $argument))*)
    };
}

/// A routine that ends in RTS.
macro_rules! call {
    ($routine:path $(, $argument:tt)*) => {
        |host: &mut Host| {
            $routine(host $(, argument!(host, $argument))*);
            host.rts();
        }
    };
}

/// A routine that leaves through the end of the editor's printing.
macro_rules! edit {
    ($routine:path $(, $argument:tt)*) => {
        |host: &mut Host| {
            $routine(host $(, argument!(host, $argument))*);
            entries::end_print(host);
        }
    };
}

macro_rules! argument {
    ($host:ident, [$value:expr]) => {
        $value
    };
    ($host:ident, ($variable:expr)) => {
        $host.byte($variable)
    };
    ($host:ident, $register:ident) => {
        $host.system.cpu.$register
    };
}

/// A routine that starts by calling a device on the serial bus.
macro_rules! bus {
    ($routine:expr) => {
        |host: &mut Host| when_bus_is_free(host, $routine)
    };
}

/// A routine's costs are split to suit its usual callers. From this place, the original takes so
/// many cycles more.
macro_rules! plus {
    ($cycles:literal, $routine:expr) => {
        |host: &mut Host| {
            let routine: Routine = $routine;
            routine(host);
            host.correct_debt($cycles);
        }
    };
}

/// Each trap's label, with its routine. A machine's source has only some of them.
#[rustfmt::skip]
pub const TRAPS: &[(&str, Routine)] = &[
    // The screen editor
    ("choose_output_keeping_a", channels::choose_output_keeping_a),
    ("output_is_chosen", call!(channels::output_is_chosen)),
    ("begin_word", call!(receive::begin_word, a)),
    ("plot", call!(plot::plot)),
    ("move_cursor", call!(plot::move_to)),
    ("place_and_report_cursor", call!(plot::place_and_report)),
    ("report_cursor", call!(plot::report)),
    ("init_editor", call!(setup::init_editor)),
    ("init_editor_variables", call!(setup::init_editor_variables)),
    ("clear_in_colour", call!(setup::clear_in_colour)),
    ("clear_with_cursor_off", call!(setup::clear_with_cursor_off)),
    ("clear_screen", call!(layout::clear_screen)),
    ("clear_upwards", call!(cursor::clear_upwards, x)),
    ("home", call!(layout::home)),
    ("place_cursor", call!(layout::place)),
    ("place_cursor_from", call!(cursor::place_from, x, a)),
    ("point_at_prompt_line", plus!(11, call!(lines::point_at_prompt_line, x))),
    ("init_devices", call!(setup::init_devices)),
    ("init_vic", call!(setup::init_vic)),
    ("init_vic_registers", call!(setup::init_vic_registers, x)),
    ("take_key", call!(keyboard::take_key)),
    ("wait_for_key", input::wait_for_key),
    ("take_and_obey_key", input::take_and_obey_key),
    ("obey_key", input::obey_key),
    ("enter_or_echo", plus!(-5, input::enter_or_echo)),
    ("enter_line", plus!(-13, input::enter_line)),
    ("read_from_screen", input::read_character),
    ("read_next_character", input::next_character),
    ("end_line", input::end_line),
    ("deliver_character", plus!(30, step!(input::deliver, a))),
    ("track_quotes", call!(entries::track_quotes, a)),
    ("put_graphic", plus!(30, edit!(entries::put_graphic, a))),
    ("put_character", plus!(28, edit!(output::character, a))),
    ("put_reversed", plus!(24, edit!(entries::put_reversed, a))),
    ("put_screen_code", plus!(22, edit!(output::put, a))),
    ("end_print", entries::end_print),
    ("advance_cursor", call!(cursor::advance)),
    ("link_row", call!(lines::link_row, x)),
    ("point_at_line_start", call!(lines::point_at_line_start, x)),
    ("wrap_long_line", call!(cursor::wrap_long_line)),
    ("previous_line", plus!(18, entries::previous_line)),
    ("print_to_screen", step!(print_call::print_and_return, a)),
    ("print_stored", plus!(39, edit!(entries::print_stored))),
    ("print_unshifted", plus!(25, edit!(output::act_on, a))),
    ("blank_cell", plus!(24, edit!(output::blank_cell, y))),
    ("print_shifted", plus!(23, edit!(entries::print_shifted, a))),
    ("next_line", call!(layout::next_line)),
    ("move_to_row", call!(cursor::move_to_row, x)),
    ("carriage_return", plus!(23, edit!(output::carriage_return))),
    ("leave_row_to_the_left", call!(entries::leave_row_to_the_left)),
    ("leave_row_to_the_right", call!(entries::leave_row_to_the_right)),
    ("select_colour", call!(output::select_colour, a)),
    ("scroll", call!(layout::scroll)),
    ("restore_pointers", call!(entries::restore_pointers)),
    ("open_row", call!(entries::open_row_at_cursor)),
    ("open_row_below", call!(lines::open_row, x)),
    ("open_row_at", call!(lines::open_row_at, x)),
    ("open_noted_row", call!(entries::open_noted_row)),
    ("copy_row", call!(rows::copy_row_from_pointer)),
    ("point_at_both_colours", call!(entries::point_at_both_colours)),
    ("point_at_row", call!(rows::point_at_row, x)),
    ("clear_row", call!(rows::clear_row, x)),
    ("clear_row_up_to", call!(rows::clear_row_up_to, x, y)),
    ("display", call!(cell::display, a, x)),
    ("store_cell", call!(cell::store, a, x)),
    ("store_cell_at", call!(cell::store_at, y, a, x)),
    ("point_at_colours", call!(rows::point_at_colours)),
    // The 60 Hz interrupt and the keyboard
    ("stock_interrupt", interrupt::from_clock),
    ("interrupt_without_clock", interrupt::from_cursor),
    ("interrupt_with_blink", plus!(-10, interrupt::from_blink)),
    ("interrupt_without_cursor", interrupt::from_tape_motor),
    ("scan_keyboard", keyboard::scan),
    ("resume", Host::resume),
    ("look_up_key", call!(scan::look_up)),
    ("accept_key", call!(scan::accept, x)),
    ("add_to_key_buffer", call!(scan::add_to_buffer, a)),
    ("end_scan", call!(scan::end_scan)),
    ("stock_key_decode", call!(scan::decode)),
    ("switch_case_by_key", plus!(-19, call!(scan::switch_case))),
    ("choose_key_table", plus!(-8, call!(scan::choose_table, a))),
    ("switch_case", plus!(10, edit!(output::switch_case, a))),
    ("switch_case_but_lower", plus!(4, edit!(entries::switch_case_but_lower, a))),
    // The serial bus
    ("send_talk_command", plus!(4, bus!(call!(serial::address_device, a)))),
    ("send_listen", bus!(call!(serial::listen, a))),
    ("address_device", bus!(call!(serial::address_device, a))),
    ("send_command", plus!(-26, call!(serial::command_device, a))),
    ("send_after_pause", call!(serial::send_after_pause)),
    ("send_at_once", call!(serial::send_at_once)),
    ("report_absence", plus!(35, call!(serial::report_absence))),
    ("report_timeout", plus!(31, call!(serial::give_up, [WRITE_TIMED_OUT]))),
    ("give_up_bus", plus!(29, call!(serial::give_up, a))),
    ("send_secondary", call!(serial::secondary, a)),
    ("release_attention", plus!(16, call!(serial::release_attention))),
    ("send_talk_secondary", call!(serial::talk_secondary, a)),
    ("turn_bus_around", plus!(6, call!(serial::turn_around))),
    ("send_byte", call!(serial::send, a)),
    ("send_untalk", call!(serial::untalk)),
    ("send_unlisten", call!(serial::unlisten)),
    ("release_bus", plus!(117, call!(serial::release_bus))),
    ("release_clock_and_data", plus!(95, call!(serial::release_clock_and_data))),
    ("receive_byte", call!(serial::receive)),
    ("release_clock", plus!(16, call!(wires::release_line, [Line::Clock]))),
    ("pull_clock", plus!(16, call!(wires::pull_line, [Line::Clock]))),
    ("release_data", plus!(16, call!(wires::release_line, [Line::Data]))),
    ("pull_data", plus!(16, call!(wires::pull_line, [Line::Data]))),
    ("sense_lines", call!(wires::sense_lines)),
    ("wait_a_millisecond", call!(wires::wait_a_millisecond)),
    // RS-232
    ("next_bit", call!(transmit::next_bit)),
    ("next_byte", call!(transmit::next_byte)),
    ("stop_sending", call!(rs232::switch_sources, [rs232::BIT_SENT])),
    ("switch_sources", call!(rs232::switch_sources, a)),
    ("count_bits", call!(port::count_bits)),
    ("take_bit", call!(receive::take_bit)),
    ("await_start_bit", call!(receive::await_start_bit)),
    ("choose_rs232_output", step!(transmit::choose, a)),
    ("turn_line_around", transmit::turn_line_around),
    ("request_line", transmit::request_line),
    ("await_consent", transmit::await_consent),
    ("report_no_data_set", call!(rs232::report_no_data_set)),
    ("make_room", transmit::make_room),
    ("queue_byte", transmit::queue_byte),
    ("start_sending", transmit::start_sending),
    ("start_bit_timer", call!(transmit::start_bit_timer)),
    ("choose_rs232_input", step!(receive::choose, a)),
    ("prepare_rs232_input", receive::prepare),
    ("yield_line", receive::yield_line),
    ("take_received", call!(receive::take_byte)),
    ("wait_for_rs232", rs232::wait_until_silent),
    // Files and channels
    ("print_control_message", messages::print_if_wanted),
    ("print_message", messages::print),
    ("print_rest_of_message", messages::print_rest),
    ("poll_keyboard", call!(keyboard::poll)),
    ("get_from_device", channels::get),
    ("get_rs232", call!(receive::get)),
    ("stock_input", channels::read),
    ("read_device", step!(channels::read_device, a)),
    ("read_tape_byte", datasette::read_byte),
    ("buffer_is_read", datasette::buffer_is_read),
    ("read_serial", channels::read_serial),
    ("read_rs232", receive::read),
    ("stock_output", channels::write),
    ("output_after_push", plus!(-3, channels::write_after_push)),
    ("output_to_device", plus!(-6, step!(channels::write_pushed, a))),
    ("output_elsewhere", plus!(-9, step!(channels::write_pushed_elsewhere, a))),
    ("output_to_port", plus!(-12, step!(channels::write_pushed_to_port, a))),
    ("write_port", port_output::write_port),
    ("buffer_is_written", port_output::buffer_is_written),
    ("port_is_written", port_output::port_is_written),
    ("write_rs232", port_output::write_rs232),
    ("stock_choose_input", channels::choose_input),
    ("choose_input_at", step!(channels::choose_input_at, x)),
    ("choose_current_input", channels::choose_current_input),
    ("choose_input_device", channels::choose_input_device),
    ("set_input_device", plus!(10, step!(channels::set_device, [INPUT_DEVICE]))),
    ("call_talker", channels::call_talker),
    ("accept_talker", plus!(17, step!(channels::accept_answer, [INPUT_DEVICE]))),
    ("stock_choose_output", channels::choose_output),
    ("choose_output_at", step!(channels::choose_output_at, x)),
    ("choose_current_output", channels::choose_current_output),
    ("set_output_device", plus!(10, step!(channels::set_device, [OUTPUT_DEVICE]))),
    ("call_listener", channels::call_listener),
    ("accept_listener", plus!(17, step!(channels::accept_answer, [OUTPUT_DEVICE]))),
    ("stock_close", files::close),
    ("close_at", step!(files::close_at, x)),
    ("close_on_bus", plus!(45, files::close_on_bus)),
    ("remove_pushed", plus!(25, call!(files::remove_pushed))),
    ("remove_from_table", plus!(22, call!(files::remove_from_table, a))),
    ("find_file_afresh", call!(files::find_afresh)),
    ("find_file", call!(files::find, a)),
    ("select_file", call!(files::select, x)),
    ("stock_forget_files", call!(channels::forget_files)),
    ("stock_clear_channels", call!(channels::clear)),
    ("stock_open", files::open),
    ("open_on_bus", plus!(28, files::open_on_bus)),
    ("send_name", plus!(11, bus!(step!(files::open_for_caller, [files::send_name])))),
    ("send_name_on_any_channel", bus!(step!(files::open_for_caller, [files::send_name_on_any_channel]))),
    ("send_name_bytes", plus!(22, call!(files::send_name_bytes))),
    ("open_rs232", call!(port::open)),
    ("start_at_rate", call!(port::start_at_rate, a, y)),
    ("move_top_of_memory", call!(port::move_top_of_memory)),
    ("reset_port", call!(port::reset)),
    ("rest_line", call!(port::rest_line)),
    // LOAD and SAVE
    ("check_load", storage::check_load),
    ("check_load_device", storage::check_load_device),
    ("check_load_name", storage::check_load_name),
    ("announce_search", storage::announce_search),
    ("open_load", bus!(step!(storage::begin_with, [storage::open_load]))),
    ("call_for_file", bus!(step!(storage::begin_with, [storage::call_for_file]))),
    ("read_load_address", step!(storage::begin_with, [storage::read_address])),
    ("relocate_load", step!(storage::begin_with, [storage::relocate])),
    ("announce_load", storage::announce_load),
    ("load_loop", storage::load_loop),
    ("ask_for_stop", storage::ask_for_stop),
    ("load_unless_stopped", storage::load_unless_stopped),
    ("continue_load", storage::continue_load),
    ("use_loaded_byte", storage::use_pending_byte),
    ("step_load", storage::step_and_loop),
    ("carry_in_load", storage::carry_and_loop),
    ("end_or_loop", storage::end_or_loop),
    ("end_loading", storage::end_loading),
    ("close_and_report", storage::close_and_report),
    ("say_searching", messages::say_searching),
    ("say_for_name", messages::say_for_name),
    ("say_name", messages::say_name),
    ("say_rest_of_name", messages::say_rest_of_name),
    ("say_loading", messages::say_loading),
    ("note_save_range", storage::note_save_range),
    ("stock_save", storage::open_save),
    ("open_save_on_bus", storage::open_save_on_bus),
    ("write_save", storage::save),
    ("save_rest", storage::save_rest),
    ("break_load", plus!(8, call!(storage::break_load))),
    ("end_saving", storage::end_saving),
    ("send_close", plus!(13, bus!(call!(files::send_close)))),
    ("send_close_on_any_channel", bus!(call!(files::send_close_on_any_channel))),
    ("say_saving", messages::say_saving),
    // The clock and the STOP key
    ("update_clock", call!(clock::update)),
    ("check_stop_key", call!(keyboard::check_stop_key)),
    ("read_clock", call!(clock::read)),
    ("read_clock_misaligned", call!(clock::read_misaligned)),
    ("set_clock", call!(clock::set)),
    ("set_clock_misaligned", call!(clock::set_misaligned)),
    ("compare_stop_key", keyboard::compare_stop_key),
    // Errors
    ("too_many_files", step!(fail, [FileError::TooManyFiles])),
    ("file_open", step!(fail, [FileError::FileOpen])),
    ("file_not_open", step!(fail, [FileError::FileNotOpen])),
    ("file_not_found", step!(fail, [FileError::FileNotFound])),
    ("device_not_present", step!(fail, [FileError::DeviceNotPresent])),
    ("not_input_file", step!(fail, [FileError::NotInputFile])),
    ("not_output_file", step!(fail, [FileError::NotOutputFile])),
    ("missing_file_name", step!(fail, [FileError::MissingFileName])),
    ("illegal_device", step!(fail, [FileError::IllegalDevice])),
    ("report_io_error", errors::report),
    ("announce_error", errors::announce),
    ("print_error_number", errors::print_number),
    // Tape blocks
    ("find_header", datasette::find_header),
    ("header_is_read", datasette::header_is_read),
    ("write_header", step!(datasette::write_header, a)),
    ("header_is_written", call!(datasette::header_is_written)),
    ("find_buffer", call!(datasette::find_buffer)),
    ("span_buffer", call!(datasette::span_buffer)),
    ("find_named_header", datasette::find_named_header),
    ("header_is_found", step!(datasette::unless_stopped, [COMPARE_HEADER], [Host::rts])),
    ("step_in_buffer", call!(datasette::step_in_buffer)),
    ("ask_for_play", datasette::ask_for_play),
    ("await_play", datasette::await_play),
    ("check_play", datasette::check_play),
    ("sense_keys", call!(datasette::sense_keys)),
    ("ask_for_record", datasette::ask_for_record),
    ("read_buffer", datasette::read_buffer),
    ("transfer_buffer", datasette::transfer_buffer),
    ("read_range", datasette::read_range),
    ("play_is_answered", step!(datasette::unless_stopped, [START_READING], [datasette::end_block])),
    ("write_buffer", datasette::write_buffer),
    ("write_range", datasette::write_range),
    ("write_after_leader", datasette::write_after_leader),
    ("record_is_answered", step!(datasette::unless_stopped, [START_WRITING], [datasette::end_block])),
    ("start_reading", tape_blocks::start),
    ("await_block", tape_blocks::await_block),
    ("watch_stop_key", datasette::watch_stop_key),
    ("check_tape_stop", datasette::check_stop),
    ("act_on_tape_stop", datasette::act_on_stop),
    ("end_block", datasette::end_block),
    ("read_pulse", tape_blocks::read_pulse),
    ("read_pulse_misaligned", tape_blocks::read_pulse),
    // Tape files
    ("examine_header", tape_files::examine_header),
    ("say_found", tape_files::say_found),
    ("say_found_name", tape_files::say_found_name),
    ("say_rest_of_found_name", tape_files::say_rest_of_found_name),
    ("compare_header", tape_files::compare_header),
    ("load_from_tape", step!(tape_files::begin, [SEARCH_TAPE_PROGRAM])),
    ("search_tape_program", step!(tape_files::then_call, [SAY_SEARCHING], [FIND_TAPE_PROGRAM])),
    ("find_tape_program", step!(tape_files::search, [PLACE_TAPE_PROGRAM])),
    ("place_tape_program", tape_files::place_program),
    ("read_tape_program", tape_files::read_program),
    ("end_tape_program", tape_files::end_program),
    ("search_tape_file", step!(tape_files::then_call, [SAY_SEARCHING], [FIND_TAPE_FILE])),
    ("find_tape_file", step!(tape_files::search, [END_TAPE_OPENING])),
    ("end_tape_opening", tape_files::end_opening),
    ("look_ahead_on_tape", tape_files::look_ahead),
    ("end_tape_read", tape_files::end_read),
    // What LOAD, SAVE and the tape share
    ("begin_tape_byte", call!(datasette::begin_byte)),
    ("switch_tape_off", call!(datasette::switch_off)),
    ("choose_tape_handler", call!(datasette::choose_handler, x)),
    ("stop_motor", call!(motor::stop)),
    // Reset
    ("reset", setup::reset),
    ("reset_stack", setup::reset_stack),
    ("reset_arithmetic", setup::reset_arithmetic),
    ("start_cartridge", setup::start_cartridge),
    ("check_cartridge", call!(setup::check_cartridge)),
    ("restore_vectors", call!(setup::restore_vectors)),
    ("copy_vectors", call!(setup::copy_vectors)),
    ("init_memory", setup::init_memory),
    ("note_memory_top", step!(c64::note_memory_top, y)),
    ("init_chips", call!(setup::init_chips)),
    ("set_jiffy_timer", call!(setup::set_jiffy_timer)),
    ("finish_jiffy_timer", call!(c64::finish_jiffy_timer, a)),
    ("set_name", call!(files::set_name)),
    ("set_file", call!(files::set_file)),
    ("read_status", call!(files::read_status)),
    ("flag_status", plus!(12, call!(flag_status, a))),
    ("memory_top", call!(setup::memory_limit, [MEMORY_TOP])),
    ("read_memory_top", call!(setup::read_memory_limit, [MEMORY_TOP])),
    ("set_memory_top", call!(setup::set_memory_limit, [MEMORY_TOP])),
    ("memory_bottom", call!(setup::memory_limit, [MEMORY_BOTTOM])),
    ("read_memory_bottom", call!(setup::read_memory_limit, [MEMORY_BOTTOM])),
    ("set_memory_bottom", call!(setup::set_memory_limit, [MEMORY_BOTTOM])),
    // NMI and BRK
    ("stock_nmi", nmi::save_registers),
    ("find_nmi_source", nmi::mask_sources),
    ("read_nmi_sources", nmi::find_source),
    ("nmi_exit", nmi::serve_port),
    ("nmi_next_bit", nmi::prepare_next_bit),
    ("restore_nmi_sources", nmi::restore_sources),
    ("sample_bit", receive::sample_bit),
    ("time_next_bit", receive::time_next_bit),
    ("restart_sampling", receive::restart_sampling),
    ("finish_sample", call!(receive::finish_sample)),
    ("time_start_bit", receive::time_start_bit),
    ("start_sampling", receive::start_sampling),
    ("expect_bits", call!(receive::expect_bits)),
    ("set_bit_time", call!(port::set_bit_time, a)),
    ("simulate_interrupt", interrupt::simulate),
    ("detect_standard", c64::detect_standard),
    ("start_jiffy_timer", call!(c64::start_jiffy_timer)),
    // The VIC-20's own
    ("place_screen", call!(vic20::place_screen)),
    ("test_ram", call!(vic20::test_ram)),
    ("read_via_sources", nmi::find_via_source),
    ("file_open_misaligned", errors::file_open_misaligned),
    // The PET's own
    ("set_text_mode", call!(modes::set_text_mode)),
    ("set_graphics_mode", call!(modes::set_graphics_mode)),
    ("set_crtc", call!(modes::set_crtc)),
    ("scroll_down", call!(controls::scroll_down)),
    ("chime", chime::chime),
    ("next_note", chime::next_note),
    ("warn_of_margin", chime::warn_of_margin),
    ("stock_line_input", input::continue_line),
    ("stock_print", print_call::print_past_hook),
    ("reset_window", call!(window::reset)),
    ("set_window_top", call!(window::set_top, a, x)),
    ("set_window_bottom", call!(window::set_bottom, a, x)),
    ("talk_to_device", call!(serial::talk, (DEVICE))),
    ("listen_to_device", call!(serial::listen, (DEVICE))),
    ("test_direct_mode", call!(messages::test_direct_mode)),
    ("say_ending", messages::say_ending),
    ("abort", pet::abort),
    ("choose_input_keeping_all", step!(pet::keeping_all, [channels::choose_input])),
    ("choose_output_keeping_all", step!(pet::keeping_all, [channels::choose_output])),
];
