; The KERNAL's tables, where programs PEEK them. Those of the keys and colours are made in Rust.

; Settings that programs POKE into a copy of the ROM.
* = @e535
text_colour_default:
        .byte default_colour
* = @e8f7
last_fixed_row:
        .byte $ff

; The interrupt's handlers for writing a leader, writing a block, no tape, and reading.
* = @fd9b
tape_handlers:
        .word @fc6a, @fbcd, stock_interrupt, @f92c

; What SHIFT with RUN/STOP types.
* = @ece7
run_key_text:
        .text "LOAD"
        .byte 13
        .text "RUN"
        .byte 13

; Bit 7 marks a message's last character.
* = @f0bd
messages:
io_error_text:
        .byte 13, "I/O ERROR ", '#'+$80
searching_text:
        .byte 13, "SEARCHING", ' '+$80
for_text:
        .byte "FOR", ' '+$80
press_play_text:
        .byte 13, "PRESS PLAY ON TAP", 'E'+$80
press_record_text:
        .byte "PRESS RECORD & PLAY ON TAP", 'E'+$80
loading_text:
        .byte 13, "LOADIN", 'G'+$80
saving_text:
        .byte 13, "SAVING", ' '+$80
verifying_text:
        .byte 13, "VERIFYIN", 'G'+$80
found_text:
        .byte 13, "FOUND", ' '+$80
ok_text:
        .byte 13, "OK", 13+$80

; $0314 to $0333 after a reset.
* = @fd30
stock_vectors:
        .word stock_interrupt, warm_start, stock_nmi, stock_open
        .word stock_close, stock_choose_input, stock_choose_output, stock_clear_channels
        .word stock_input, stock_output, stock_stop, stock_get
        .word stock_forget_files, warm_start, stock_load, stock_save
