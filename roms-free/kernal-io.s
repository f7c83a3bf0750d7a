; The KERNAL's files and devices. kernal.s says how to read it.

; ---- Files and channels

* = @f12b
print_control_message:      jam             ; SPMSG
* = @f12f
print_message:              jam             ; MSG: Y says where it starts.
* = @f138
print_rest_of_message:      jam
* = @f13e
stock_get:                  lda input_device
                            bne get_from_device
poll_keyboard:              jam
* = @f14a
get_from_device:            jam
* = @f14e
get_rs232:                  jam
* = @f157
stock_input:                jam
* = @f166
read_device:                jam
* = @f199
read_tape_byte:             jam
* = @f1a1
buffer_is_read:             jam
* = @f1ad
read_serial:                jam
* = @f1b8
read_rs232:                 jam
* = @f1ca
stock_output:               jam
output_after_push:          jam
* = @f1cd
output_to_device:           jam
* = @f1d5
output_elsewhere:           jam
* = @f1db
output_to_port:             jam
* = @f1dd
write_port:                 jam
* = @f1ed
buffer_is_written:          jam
* = @f1fc
port_is_written:            jam
* = @f208
write_rs232:                jam
* = @f20e
stock_choose_input:         jam
* = @f216
choose_input_at:            jam
* = @f219
choose_current_input:       jam
* = @f21b
choose_input_device:        jam
* = @f233
set_input_device:           jam
* = @f237
call_talker:                jam
* = @f248
accept_talker:              jam
* = @f250
stock_choose_output:        jam
* = @f258
choose_output_at:           jam
* = @f25b
choose_current_output:      jam
* = @f275
set_output_device:          jam
* = @f279
call_listener:              jam
* = @f289
accept_listener:            jam
* = @f291
stock_close:                jam
* = @f298
close_at:                   jam
* = @f2ee
close_on_bus:               jam
* = @f2f1
remove_pushed:              jam
* = @f2f2
remove_from_table:          jam
* = @f30f
find_file_afresh:           jam             ; LOOKUP
* = @f314
find_file:                  jam             ; JLTLK
* = @f31f
select_file:                jam             ; JZ100
* = @f32f
stock_forget_files:         jam
* = @f333
stock_clear_channels:       jam
* = @f34a
stock_open:                 jam
* = @f37f
open_on_bus:                jam
* = @f3d5
send_name:                  jam             ; OPENI
* = @f3d9
send_name_on_any_channel:   jam
* = @f3f6
send_name_bytes:            jam
* = @f409
open_rs232:                 jam
* = @f440
start_at_rate:              jam
* = @f47d
move_top_of_memory:         jam
* = @f483
reset_port:                 jam
* = @f490
rest_line:                  jam

; ---- LOAD and SAVE

* = @f49e
start_load:                 stx load_pointer
                            sty load_pointer+1
                            jmp (load_vector)
stock_load:                 sta verifying
* = @f4a7
check_load:                 jam
* = @f4ab
check_load_device:          jam
* = @f4b8
check_load_name:            jam
* = @f4bf
announce_search:            jam
* = @f4c4
open_load:                  jam
* = @f4cb
call_for_file:              jam
* = @f4d5
read_load_address:          jam
* = @f4e5
relocate_load:              jam
* = @f4f0
announce_load:              jam
* = @f4f3
load_loop:                  jam
* = @f4f9
ask_for_stop:               jam
* = @f4fc
load_unless_stopped:        jam
* = @f501
continue_load:              jam
* = @f505
use_loaded_byte:            jam
* = @f51e
step_load:                  jam
* = @f520
carry_in_load:              jam             ; POKE 818,32
* = @f524
end_or_loop:                jam
* = @f528
end_loading:                jam
* = @f52b
close_and_report:           jam
* = @f5a9
finish_load:                clc
report_end:                 ldx end_pointer
                            ldy end_pointer+1
                            rts
* = @f5af
say_searching:              jam
* = @f5b8
say_for_name:               jam
* = @f5c1
say_name:                   jam
* = @f5cc
say_rest_of_name:           jam
* = @f5d2
say_loading:                jam
* = @f5dd
note_save_range:            jam             ; SAVESP
* = @f5ea
                            jmp (save_vector)
* = @f5ed
stock_save:                 jam
* = @f5fa
open_save_on_bus:           jam
* = @f60b
write_save:                 jam
* = @f624
save_rest:                  jam
* = @f633
break_load:                 jam             ; BREAK
* = @f63f
end_saving:                 jam
* = @f642
send_close:                 jam             ; CLSEI
* = @f646
send_close_on_any_channel:  jam
* = @f654
finish_command:             jsr send_unlisten ; CUNLSN
                            clc
                            rts
* = @f68f
say_saving:                 jam

; ---- Errors

* = @f6fb
too_many_files:             jam             ; POKE 808,251
* = @f6fe
file_open:                  jam
* = @f701
file_not_open:              jam
* = @f704
file_not_found:             jam
* = @f707
device_not_present:         jam
* = @f70a
not_input_file:             jam
* = @f70d
not_output_file:            jam
* = @f710
missing_file_name:          jam
* = @f713
illegal_device:             jam
* = @f715
report_io_error:            jam
* = @f719
announce_error:             jam
* = @f722
print_error_number:         jam

; ---- Tape blocks

* = @f72c
find_header:                jam
* = @f732
header_is_read:             jam
* = @f76a
write_header:               jam
* = @f7c1
header_is_written:          jam
* = @f7d0
find_buffer:                jam
* = @f7d7
span_buffer:                jam
* = @f7ea
find_named_header:          jam
* = @f7ed
header_is_found:            jam
* = @f80d
step_in_buffer:             jam
* = @f817
ask_for_play:               jam
* = @f821
await_play:                 jam
* = @f824
check_play:                 jam
* = @f82e
sense_keys:                 jam
* = @f838
ask_for_record:             jam
* = @f841
read_buffer:                jam
* = @f847
transfer_buffer:            jam
* = @f84a
read_range:                 jam
* = @f84d
play_is_answered:           jam
* = @f864
write_buffer:               jam
* = @f867
write_range:                jam
* = @f86b
write_after_leader:         jam
* = @f86e
record_is_answered:         jam
* = @f8be
await_block:                jam
* = @f8ca
watch_stop_key:             jam
* = @f8d0
check_tape_stop:            jam
* = @f8d3
act_on_tape_stop:           jam
* = @f8dc
end_block:                  jam

; ---- What LOAD, SAVE and the tape share

* = @fb8e
rewind_pointer:             lda start_pointer+1 ; RD300
                            sta source_pointer+1
                            lda start_pointer
                            sta source_pointer
                            rts
* = @fb97
begin_tape_byte:            jam
* = @fc93
switch_tape_off:            jam
* = @fcbd
choose_tape_handler:        jam
* = @fcca
stop_motor:                 jam
* = @fcd1
compare_pointers:           lda source_pointer ; CMPSTE
                            cmp end_pointer
                            lda source_pointer+1
                            sbc end_pointer+1
                            rts
* = @fcdb
step_pointer:               inc source_pointer ; INCSAL
                            bne stepped
                            inc source_pointer+1
stepped:                    rts
