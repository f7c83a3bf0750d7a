; The KERNAL's screen editor and keyboard. kernal.s says how to read it.

; ---- The screen editor

* = @e500
io_base:                    ldx #<io_start
                            ldy #>io_start
                            rts
* = @e505
screen_size:                ldx #columns
                            ldy #rows
                            rts
* = @e50a
plot:                       jam
* = @e50c
move_cursor:                jam
* = @e510
place_and_report_cursor:    jam
* = @e513
report_cursor:              jam
* = @e518
init_editor:                jam
* = @e51b
init_editor_variables:      jam
* = @e536
clear_in_colour:            jam
* = @e53e
clear_with_cursor_off:      jam
* = @e544
clear_screen:               jam             ; CLSR
* = @e560
clear_upwards:              jam
* = @e566
home:                       jam             ; NXTD
* = @e56c
place_cursor:               jam             ; STUPT
* = @e570
place_cursor_from:          jam
* = @e591
point_at_prompt_line:       jam
* = @e59a
init_devices_and_home:      jsr init_devices
                            jmp home
* = @e5a0
init_devices:               jam             ; PANIC
* = @e5a8
init_vic:                   jam
* = @e5aa
init_vic_registers:         jam
* = @e5b4
take_key:                   jam             ; LP2
* = @e5ca
echo_key:                   jsr print_typed_key
wait_for_key:               jam
* = @e5e7
take_and_obey_key:          jam
* = @e5ea
obey_key:                   jam
* = @e5fe
enter_or_echo:              jam
* = @e602
enter_line:                 jam
* = @e632
read_from_screen:           jam             ; LOOP5
* = @e63a
read_next_character:        jam
* = @e65d
end_line:                   jam
* = @e674
deliver_character:          jam
* = @e684
track_quotes:               jam             ; QTSWC
* = @e68e
                            lda #$22        ; a quote, before the RTS
* = @e691
put_graphic:                jam
* = @e693
put_character:              jam
* = @e697
put_reversed:               jam
* = @e699
put_screen_code:            jam
* = @e6a8
end_print:                  jam             ; LOOP2
* = @e6b6
advance_cursor:             jam             ; WLOGIC
* = @e6da
link_row:                   jam
* = @e6ed
point_at_line_start:        jam             ; FINDST
* = @e6f7
wrap_long_line:             jam
* = @e701
previous_line:              jam             ; BKLN
* = @e716
print_to_screen:            jam             ; PRT
* = @e71d
print_stored:               jam
* = @e72a
print_unshifted:            jam
* = @e773
blank_cell:                 jam
* = @e7d4
print_shifted:              jam
* = @e87c
next_line:                  jam             ; NXLN
* = @e88c
move_to_row:                jam
* = @e891
carriage_return:            jam             ; NXT1
* = @e8a1
leave_row_to_the_left:      jam
* = @e8b3
leave_row_to_the_right:     jam
* = @e8cb
select_colour:              jam             ; CHKCOL
* = @e8ea
scroll:                     jam             ; SCROL
* = @e958
restore_pointers:           jam
* = @e965
open_row:                   jam             ; NEWLIN
* = @e967
open_row_below:             jam
* = @e96c
open_row_at:                jam
* = @e981
open_noted_row:             jam
* = @e9c8
copy_row:                   jam             ; SCRLIN
* = @e9e0
point_at_both_colours:      jam             ; TOFROM
* = @e9f0
point_at_row:               jam             ; SETPNT
* = @e9ff
clear_row:                  jam             ; CLRLN
* = @ea01
clear_row_up_to:            jam
* = @ea13
display:                    jam             ; DSPP
* = @ea1c
store_cell:                 jam             ; DSPP2
* = @ea1e
store_cell_at:              jam
* = @ea24
point_at_colours:           jam             ; SCOLOR

; ---- The 60 Hz interrupt and the keyboard

* = @ea31
stock_interrupt:            jam             ; KEY
* = @ea34
interrupt_without_clock:    jam             ; POKE 788,52
* = @ea3c
interrupt_with_blink:       jam
* = @ea61
interrupt_without_cursor:   jam             ; KEY4
* = @ea7b
interrupt_scan:             jsr scan_keyboard
acknowledge_interrupt:      lda jiffy_acknowledge
* = @ea81
leave_interrupt:            pla
                            tay
                            pla
                            tax
                            pla
                            rti
* = @ea87
scan_keyboard:              jam             ; SCNKEY
; Ours alone. It lies within a routine that programs leave be: those that patch a copy of the ROM
; put their own code over the tape's and RS-232's.
* = @eaac
resume:                     jam
* = @eadd
                            jmp (key_decode_vector)
look_up_key:                jam             ; REKEY
* = @eb26
accept_key:                 jam             ; SCNOUT
* = @eb35
add_to_key_buffer:          jam
* = @eb42
end_scan:                   jam             ; SCNRTS
* = @eb48
stock_key_decode:           jam             ; SHFLOG
* = @eb59
switch_case_by_key:         jam
* = @eb64
choose_key_table:           jam
* = @ec44
switch_case:                jam
* = @ec4f
switch_case_but_lower:      jam
