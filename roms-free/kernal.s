; The KERNAL's 6502 side: entry points at their usual addresses, and the paths through vectors.
;
; A labelled `jam` is a trap, served by the routine of that name in src/kernal/traps.rs.
; Bytes that are left unset are not provided. Comments give the classic labels.

status          = $90
stop_key_row    = $91
verifying       = $93
input_device    = $99
message_mode    = $9d
clock           = $a0
source_pointer  = $ac
end_pointer     = $ae
name_len        = $b7
name_pointer    = $bb
start_pointer   = $c1
load_pointer    = $c3
key_buffer_len  = $c6
colour_pointer  = $f3
memory_start    = $0281
serial_timeout  = $0285
text_colour     = $0286
screen_page     = $0288
key_decode_vector = $028f
cartridge_cold  = $8000
cartridge_warm  = $8002
basic_cold      = $a000
basic_warm      = $a002
vic_control_2   = $d016
cia1            = $dc00
cia1_interrupts = $dc0d

irq_vector      = $0314
brk_vector      = $0316
nmi_vector      = $0318
open_vector     = $031a
close_vector    = $031c
chkin_vector    = $031e
chkout_vector   = $0320
clrchn_vector   = $0322
chrin_vector    = $0324
chrout_vector   = $0326
stop_vector     = $0328
getin_vector    = $032a
clall_vector    = $032c
load_vector     = $0330
save_vector     = $0332

; ---- The screen editor

* = $e4da
colour_cell:                lda text_colour
                            sta (colour_pointer),y
                            rts
; Waits for the clock's middle byte to be A + 2, or for a key in the column of the Commodore key.
pause:                      adc #2
keep_pausing:               ldy stop_key_row
                            iny
                            bne paused
                            cmp clock+1
                            bne keep_pausing
paused:                     rts
* = $e500
io_base:                    ldx #<cia1
                            ldy #>cia1
                            rts
* = $e505
screen_size:                ldx #40
                            ldy #25
                            rts
* = $e50a
plot:                       jam
* = $e50c
move_cursor:                jam
* = $e510
place_and_report_cursor:    jam
* = $e513
report_cursor:              jam
* = $e518
init_editor:                jam
* = $e51b
init_editor_variables:      jam
* = $e536
clear_in_colour:            jam
* = $e544
clear_screen:               jam             ; CLSR
* = $e566
home:                       jam             ; NXTD
* = $e56c
place_cursor:               jam             ; STUPT
* = $e59a
init_devices_and_home:      jsr init_devices
                            jmp home
* = $e5a0
init_devices:               jam             ; PANIC
* = $e5a8
init_vic:                   jam
* = $e5b4
take_key:                   jam             ; LP2
* = $e5ca
echo_key:                   jsr print_to_screen
wait_for_key:               jam
* = $e602
enter_line:                 jam
* = $e632
read_from_screen:           jam             ; LOOP5
* = $e684
track_quotes:               jam             ; QTSWC
* = $e6a8
end_print:                  jam             ; LOOP2
* = $e6b6
advance_cursor:             jam             ; WLOGIC
* = $e6ed
point_at_line_start:        jam             ; FINDST
* = $e701
previous_line:              jam             ; BKLN
* = $e716
print_to_screen:            jam             ; PRT
* = $e87c
next_line:                  jam             ; NXLN
* = $e891
carriage_return:            jam             ; NXT1
* = $e8cb
select_colour:              jam             ; CHKCOL
* = $e8ea
scroll:                     jam             ; SCROL
* = $e965
open_row:                   jam             ; NEWLIN
* = $e967
open_row_below:             jam
* = $e9c8
copy_row:                   jam             ; SCRLIN
* = $e9e0
point_at_both_colours:      jam             ; TOFROM
* = $e9f0
point_at_row:               jam             ; SETPNT
* = $e9ff
clear_row:                  jam             ; CLRLN
* = $ea01
clear_row_up_to:            jam
* = $ea13
display:                    jam             ; DSPP
* = $ea1c
store_cell:                 jam             ; DSPP2
* = $ea24
point_at_colours:           jam             ; SCOLOR

; ---- The 60 Hz interrupt and the keyboard

* = $ea31
stock_interrupt:            jam             ; KEY
* = $ea34
interrupt_without_clock:    jam             ; POKE 788,52
* = $ea61
interrupt_without_cursor:   jam             ; KEY4
* = $ea7b
interrupt_scan:             jsr scan_keyboard
acknowledge_interrupt:      lda cia1_interrupts
leave_interrupt:            pla
                            tay
                            pla
                            tax
                            pla
                            rti
scan_keyboard:              jam             ; SCNKEY
* = $eadd
                            jmp (key_decode_vector)
look_up_key:                jam             ; REKEY
* = $eb26
accept_key:                 jam             ; SCNOUT
* = $eb42
end_scan:                   jam             ; SCNRTS
* = $eb48
stock_key_decode:           jam             ; SHFLOG

; ---- The serial bus

* = $ed09
send_talk:                  ora #$40        ; Also read as the start of row 25, by programs that are one off.
send_talk_command:          jam
send_listen:                jam
* = $edb9
send_secondary:             jam
* = $edbe
release_attention:          jam             ; SCATN
* = $edc7
send_talk_secondary:        jam
* = $edcc
turn_bus_around:            rts             ; Our devices need no cue.
* = $eddd
send_byte:                  jam
* = $edef
send_untalk:                jam
* = $edfe
send_unlisten:              jam
* = $ee13
receive_byte:               jam
* = $ee85
release_clock:              jam             ; CLKHI
* = $ee8e
pull_clock:                 jam             ; CLKLO
* = $ee97
release_data:               jam             ; DATAHI
* = $eea0
pull_data:                  jam             ; DATALO
* = $eea9
sense_lines:                jam             ; DEBPIA
* = $eeb3
wait_a_millisecond:         jam             ; W1MS

; ---- Files and channels

* = $f12b
print_control_message:      jmp print_if_wanted ; SPMSG
* = $f12f
print_message:              jmp print_from_table ; MSG: Y says where it starts.
* = $f13e
stock_get:                  lda input_device
                            bne get_from_device
poll_keyboard:              jam
* = $f14a
get_from_device:            jam
* = $f157
stock_input:                jam
* = $f1ca
stock_output:               jam
output_after_push:          jam
* = $f1cd
output_to_device:           jam
* = $f20e
stock_choose_input:         jam
* = $f250
stock_choose_output:        jam
* = $f291
stock_close:                jam
* = $f30f
find_file_afresh:           jam             ; LOOKUP
* = $f314
find_file:                  jam             ; JLTLK
* = $f31f
select_file:                jam             ; JZ100
* = $f32f
stock_forget_files:         jam
* = $f333
stock_clear_channels:       jam
* = $f34a
stock_open:                 jam
* = $f3d5
send_name:                  jam             ; OPENI

; ---- LOAD and SAVE

* = $f49e
start_load:                 stx load_pointer
                            sty load_pointer+1
                            jmp (load_vector)
stock_load:                 sta verifying
check_load:                 jam
                            jsr say_searching
open_load:                  jam
                            jsr say_loading
                            jmp load_loop
* = $f4f3
load_loop:                  jsr stop
                            bne continue_load
                            jmp break_load
continue_load:              jam
* = $f520
save_nothing:               clc             ; POKE 818,32
                            rts
* = $f5a9
finish_load:                ldx end_pointer
                            ldy end_pointer+1
                            clc
                            rts
say_searching:              jmp print_searching ; LUKING
* = $f5c1
say_name:                   jmp print_name  ; OUTFN
* = $f5d2
say_loading:                jmp print_loading ; LODING
* = $f5dd
note_save_range:            jam             ; SAVESP
                            jmp (save_vector)
* = $f5ea
                            jmp (save_vector)
stock_save:                 jam
                            jsr say_saving
write_save:                 jam
* = $f633
break_load:                 jam             ; BREAK
* = $f642
send_close:                 jam             ; CLSEI
* = $f654
finish_command:             jsr send_unlisten ; CUNLSN
                            clc
                            rts
* = $f68f
say_saving:                 jmp print_saving ; SAVING

; ---- The clock and the STOP key

* = $f69b
update_clock:               jam
* = $f6bc
check_stop_key:             jam             ; UD60
* = $f6dd
read_clock:                 jam
* = $f6e1
read_clock_misaligned:      jam             ; POKE 808,225
* = $f6e4
set_clock:                  jam
* = $f6ea
set_clock_misaligned:       jam             ; POKE 808,234
                            cli
                            rts
stock_stop:                 lda stop_key_row
compare_stop_key:           jam             ; POKE 808,239
                            jsr clrchn      ; It returns 0.
                            sta key_buffer_len
                            cmp key_buffer_len
                            rts
* = $f6fb
too_many_files:             jam             ; POKE 808,251
* = $f6fe
file_open:                  jam
* = $f701
file_not_open:              jam
* = $f704
file_not_found:             jam
* = $f707
device_not_present:         jam
* = $f70a
not_input_file:             jam
* = $f70d
not_output_file:            jam
* = $f710
missing_file_name:          jam
* = $f713
illegal_device:             jam
* = $f715
report_error:               jmp return_error

; ---- Code of our own, where the original reads bits from tape

* = $f950
resume:                     jam

return_error:               pha
                            jsr clrchn
                            ldy #io_error_text-messages
                            bit message_mode
                            bvs print_error
error_printed:              sec
                            pla
                            rts
print_error:                jsr print_from_table
                            pla
                            pha
                            eor #$30
                            jsr chrout
                            jmp error_printed

print_if_wanted:            bit message_mode
                            bpl printed
print_from_table:           lda messages,y
                            iny
                            asl a
                            php
                            lsr a
                            jsr chrout
                            plp
                            bcc print_from_table
printed:                    clc
                            rts

print_loading:              ldy #loading_text-messages
                            lda verifying
                            beq print_if_wanted
                            ldy #verifying_text-messages
                            jmp print_if_wanted

print_saving:               ldy #saving_text-messages
                            bne print_with_name
print_searching:            ldy #searching_text-messages
                            jsr print_if_wanted
                            lda name_len
                            beq printed
                            ldy #for_text-messages
print_with_name:            bit message_mode
                            bpl printed
                            jsr print_from_table
print_name:                 ldy #0
next_name_byte:             cpy name_len
                            beq printed
                            lda (name_pointer),y
                            iny
                            jsr chrout
                            jmp next_name_byte

; ---- Pointers that LOAD and SAVE walk with

* = $fb8e
rewind_pointer:             lda start_pointer+1 ; RD300
                            sta source_pointer+1
                            lda start_pointer
                            sta source_pointer
                            rts
* = $fcd1
compare_pointers:           lda source_pointer ; CMPSTE
                            cmp end_pointer
                            lda source_pointer+1
                            sbc end_pointer+1
                            rts
* = $fcdb
step_pointer:               inc source_pointer ; INCSAL
                            bne stepped
                            inc source_pointer+1
stepped:                    rts

; ---- Reset. Cartridges and programs jump in at each step.

* = $fce2
reset:                      jam
                            bne reset_vic
                            jmp (cartridge_cold)
* = $fcef
reset_vic:                  stx vic_control_2
                            jsr ioinit
                            jsr ramtas
                            jsr restor
                            jsr cint
                            cli
                            jmp (basic_cold)
check_cartridge:            jam             ; A0INT
* = $fd15
restore_vectors:            jam
* = $fd1a
copy_vectors:               jam
* = $fd50
init_memory:                jam
* = $fd8c
set_memory_pages:           clc
                            jsr set_memory_top
                            lda #>$0800
                            sta memory_start+1
                            lda #>$0400
                            sta screen_page
                            rts
* = $fda3
init_chips:                 jam
* = $fddd
set_jiffy_timer:            jam             ; IOKEYS
* = $fdf9
set_name:                   jam
* = $fe00
set_file:                   jam
* = $fe07
read_status:                jam
* = $fe18
set_messages:               sta message_mode
                            lda status
flag_status:                jam             ; UDST
* = $fe21
set_timeout:                sta serial_timeout
                            rts
memory_top:                 jam
* = $fe27
read_memory_top:            jam             ; GETTOP
* = $fe2d
set_memory_top:             jam             ; SETTOP
* = $fe34
memory_bottom:              jam

; ---- NMI and BRK

* = $fe43
nmi:                        sei
                            jmp (nmi_vector)
stock_nmi:                  jam
* = $fe4c
find_nmi_source:            jam
* = $fe56
nmi_from_key:               jsr check_cartridge
                            bne restore_key
                            jmp (cartridge_warm)
restore_key:                jsr check_stop_key
                            jsr stop
                            bne nmi_exit
warm_start:                 jsr restor
                            jsr ioinit
                            jsr init_editor
                            jmp (basic_warm)
nmi_exit:                   jam
                            jmp leave_nmi
* = $febc
leave_nmi:                  pla
                            tay
                            pla
                            tax
                            pla
                            rti             ; POKE 792,193

; Handlers count on this frame, on these 29 cycles, and on finding the stack pointer in X.
* = $ff48
irq:                        pha
                            txa
                            pha
                            tya
                            pha
                            tsx
                            lda $0104,x
                            and #$10        ; Was it a BRK?
                            beq through_irq_vector
                            jmp (brk_vector)
through_irq_vector:         jmp (irq_vector)

init_screen:                jsr init_editor
detect_standard:            jam
* = $ff6e
start_jiffy_timer:          jam             ; PIOKEY

; ---- The jump table

* = $ff80
revision:                   .byte 3
cint:                       jmp init_screen
ioinit:                     jmp init_chips
ramtas:                     jmp init_memory
restor:                     jmp restore_vectors
vector:                     jmp copy_vectors
setmsg:                     jmp set_messages
second:                     jmp send_secondary
tksa:                       jmp send_talk_secondary
memtop:                     jmp memory_top
membot:                     jmp memory_bottom
scnkey:                     jmp scan_keyboard
settmo:                     jmp set_timeout
acptr:                      jmp receive_byte
ciout:                      jmp send_byte
untlk:                      jmp send_untalk
unlsn:                      jmp send_unlisten
listen:                     jmp send_listen
talk:                       jmp send_talk
readst:                     jmp read_status
setlfs:                     jmp set_file
setnam:                     jmp set_name
open:                       jmp (open_vector)
close:                      jmp (close_vector)
chkin:                      jmp (chkin_vector)
chkout:                     jmp (chkout_vector)
clrchn:                     jmp (clrchn_vector)
chrin:                      jmp (chrin_vector)
chrout:                     jmp (chrout_vector)
load:                       jmp start_load
save:                       jmp note_save_range
settim:                     jmp set_clock
rdtim:                      jmp read_clock
stop:                       jmp (stop_vector)
getin:                      jmp (getin_vector)
clall:                      jmp (clall_vector)
udtim:                      jmp update_clock
screen:                     jmp screen_size
plot_entry:                 jmp plot
iobase:                     jmp io_base

* = $fffa
                            .word nmi, reset, irq
