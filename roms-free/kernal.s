; The KERNAL's 6502 side: entry points at their usual addresses, and the paths through vectors.
; This file has the clock, reset, the NMI and the jump table, and the names that all share.
;
; A labelled `jam` is a trap, served by the routine of that name in src/kernal/traps.rs.
; `@e50a` is the machine's address for what the C64 has at $e50a. A piece that starts where the
; machine has nothing is left out; kernal-c64.s and its like have what only one machine has.
; Bytes that are left unset are not provided. Comments give the classic labels.

status          = @90
stop_key_row    = @91
verifying       = @93
input_device    = @99
message_mode    = @9d
clock           = @a0
source_pointer  = @ac
end_pointer     = @ae
start_pointer   = @c1
load_pointer    = @c3
key_buffer_len  = @c6
colour_pointer  = @f3
memory_start    = @0281
serial_timeout  = @0285
text_colour     = @0286
screen_page     = @0288
key_decode_vector = @028f
cartridge_warm  = @8002
basic_cold      = @a000
basic_warm      = @a002
jiffy_acknowledge = @dc0d

irq_vector      = @0314
brk_vector      = @0316
nmi_vector      = @0318
open_vector     = @031a
close_vector    = @031c
chkin_vector    = @031e
chkout_vector   = @0320
clrchn_vector   = @0322
chrin_vector    = @0324
chrout_vector   = @0326
stop_vector     = @0328
getin_vector    = @032a
clall_vector    = @032c
load_vector     = @0330
save_vector     = @0332

; ---- The clock and the STOP key

* = @f69b
update_clock:               jam
* = @f6bc
check_stop_key:             jam             ; UD60
* = @f6dd
read_clock:                 jam
* = @f6e1
read_clock_misaligned:      jam             ; POKE 808,225
* = @f6e4
set_clock:                  jam
* = @f6ea
set_clock_misaligned:       jam             ; POKE 808,234
                            cli
                            rts
* = @f6ed
stock_stop:                 lda stop_key_row
compare_stop_key:           jam             ; POKE 808,239
                            jsr clrchn      ; It returns 0.
                            sta key_buffer_len
                            cmp key_buffer_len
                            rts

; ---- Reset. Cartridges and programs jump in at each step.

* = @fce2
reset:                      jam
* = @fce4
reset_stack:                jam
* = @fce6
reset_arithmetic:           jam
* = @fce7
start_cartridge:            jam
* = @fd02
check_cartridge:            jam             ; A0INT
* = @fd15
restore_vectors:            jam
* = @fd19
                            clc
* = @fd1a
copy_vectors:               jam
* = @fd50
init_memory:                jam
* = @fda3
init_chips:                 jam
* = @fddd
set_jiffy_timer:            jam             ; IOKEYS
* = @fdf9
set_name:                   jam
* = @fe00
set_file:                   jam
* = @fe07
read_status:                jam
* = @fe18
set_messages:               sta message_mode
                            lda status
flag_status:                jam             ; UDST
* = @fe21
set_timeout:                sta serial_timeout
                            rts
* = @fe25
memory_top:                 jam
* = @fe27
read_memory_top:            jam             ; GETTOP
* = @fe2d
set_memory_top:             jam             ; SETTOP
* = @fe34
memory_bottom:              jam
* = @fe36
read_memory_bottom:         jam
* = @fe3c
set_memory_bottom:          jam

; ---- NMI and BRK

* = @fe43
nmi:                        sei
                            jmp (nmi_vector)
stock_nmi:                  jam
* = @febc
leave_nmi:                  pla
                            tay
                            pla
                            tax
                            pla
                            rti             ; POKE 792,193

; Handlers count on this frame, on these 29 cycles, and on finding the stack pointer in X.
* = @ff48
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

; ---- The jump table

* = @ff8a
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

* = @fffa
                            .word nmi, reset, irq
