; What only the C64's KERNAL has. kernal.s says how to read it.

* = $fcef
columns         = 40
rows            = 25
default_colour  = 14
vic_control_2   = $d016
io_start        = $dc00
print_typed_key = print_to_screen

; ---- Reset

reset_chips:               stx vic_control_2
                            jsr ioinit
                            jsr ramtas
                            jsr restor
                            jsr cint
                            cli
                            jmp (basic_cold)
* = $fd88
note_memory_top:            jam
* = $fd8c
set_memory_pages:           clc
                            jsr set_memory_top
                            lda #>$0800
                            sta memory_start+1
                            lda #>$0400
                            sta screen_page
                            rts
* = $fdf3
finish_jiffy_timer:         jam

; ---- The NMI, and the bits that it samples for RS-232

* = $fe4c
find_nmi_source:            jam
* = $fe51
read_nmi_sources:           jam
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
* = $fe9d
nmi_next_bit:               jam
* = $feb6
restore_nmi_sources:        jam
* = $fed6
sample_bit:                 jam
* = $fedd
time_next_bit:              jam
* = $fef1
restart_sampling:           jam
* = $fef6
finish_sample:              jam
* = $ff07
time_start_bit:             jam
* = $ff13
start_sampling:             jam
* = $ff20
expect_bits:                jam
* = $ff2e
set_bit_time:               jam
* = $ff43
simulate_interrupt:         jam

; ---- What the other machines lack of the jump table

* = $ff5b
init_screen:                jsr init_editor
detect_standard:            jam
* = $ff6e
start_jiffy_timer:          jam             ; PIOKEY

* = $ff80
revision:                   .byte 3
cint:                       jmp init_screen
ioinit:                     jmp init_chips
ramtas:                     jmp init_memory

; ---- Patches in the space before the editor

* = $e4ad
choose_output_keeping_a:    jam
* = $e4b1
output_is_chosen:           jam
* = $e4d3
begin_word:                 jam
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

; ---- RS-232

* = $eebb
next_bit:                   jam
* = $ef06
next_byte:                  jam
* = $ef39
stop_sending:               jam
* = $ef3b
switch_sources:             jam
* = $ef4a
count_bits:                 jam
* = $ef59
take_bit:                   jam
* = $ef7e
await_start_bit:            jam
* = $efe1
choose_rs232_output:        jam
* = $eff0
turn_line_around:           jam
* = $eff2
request_line:               jam
* = $f006
await_consent:              jam
* = $f00d
report_no_data_set:         jam
* = $f014
make_room:                  jam
* = $f017
queue_byte:                 jam
* = $f028
start_sending:              jam
* = $f047
start_bit_timer:            jam
* = $f04d
choose_rs232_input:         jam
* = $f04f
prepare_rs232_input:        jam
* = $f062
yield_line:                 jam
* = $f086
take_received:              jam
* = $f0a4
wait_for_rs232:             jam

; The original has a zero operand here, at which loaders aim the STOP vector to take over by BRK.
* = $f616
                            brk

; ---- Tables

; Programs POKE this into a copy of the ROM.
* = $fdd6
port_default:
        .byte $e7

; Half a bit's cycles, less 100, at 50, 75, 110, 134.5, 150, 300, 600, 1200, 1800 and 2400 baud.
* = $e4ec
pal_rates:
        .word 9753, 6468, 4378, 3560, 3184, 1542, 721, 311, 174, 105
* = $fec2
ntsc_rates:
        .word 10177, 6718, 4549, 3700, 3309, 1605, 752, 326, 184, 113

; $d000 to $d02e after a reset. The last sprite's colour is the L that follows.
* = $ecb9
vic_defaults:
        .byte 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 ; sprite positions
        .byte $9b, $37, 0, 0                                    ; control, raster, light pen
        .byte 0, $08, 0, $14, $0f, 0, 0, 0, 0, 0, 0             ; modes, memory, interrupts
        .byte 14, 6, 1, 2, 3, 4, 0                              ; border and backgrounds
        .byte 1, 2, 3, 4, 5, 6, 7                               ; sprite colours

* = $ecf0
row_starts:
        .byte <(0*40), <(1*40), <(2*40), <(3*40), <(4*40)
        .byte <(5*40), <(6*40), <(7*40), <(8*40), <(9*40)
        .byte <(10*40), <(11*40), <(12*40), <(13*40), <(14*40)
        .byte <(15*40), <(16*40), <(17*40), <(18*40), <(19*40)
        .byte <(20*40), <(21*40), <(22*40), <(23*40), <(24*40)

* = $fd10
cartridge_text:
        .byte 'C'+$80, 'B'+$80, 'M'+$80, "80"
