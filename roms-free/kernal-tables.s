; The KERNAL's tables, where programs PEEK them.

; Settings that programs POKE into a copy of the ROM.
* = $e535
text_colour_default:
        .byte 14
* = $e8f7
last_fixed_row:
        .byte $ff
* = $fdd6
port_default:
        .byte $e7

; The code that selects each colour.
* = $e8da
colour_codes:
        .byte 144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155

; What each key types, a column of the matrix to a row. $ff is nothing, and the last entry is for
; no key. In the first table 1, 2 and 4 are SHIFT, the Commodore key and CTRL.
* = $eb79
key_tables:
        .word plain_keys, shift_keys, commodore_keys, control_keys
plain_keys:
        .byte $14, $0d, $1d, $88, $85, $86, $87, $11
        .byte $33, $57, $41, $34, $5a, $53, $45, $01
        .byte $35, $52, $44, $36, $43, $46, $54, $58
        .byte $37, $59, $47, $38, $42, $48, $55, $56
        .byte $39, $49, $4a, $30, $4d, $4b, $4f, $4e
        .byte $2b, $50, $4c, $2d, $2e, $3a, $40, $2c
        .byte $5c, $2a, $3b, $13, $01, $3d, $5e, $2f
        .byte $31, $5f, $04, $32, $20, $02, $51, $03
        .byte $ff
shift_keys:
        .byte $94, $8d, $9d, $8c, $89, $8a, $8b, $91
        .byte $23, $d7, $c1, $24, $da, $d3, $c5, $01
        .byte $25, $d2, $c4, $26, $c3, $c6, $d4, $d8
        .byte $27, $d9, $c7, $28, $c2, $c8, $d5, $d6
        .byte $29, $c9, $ca, $30, $cd, $cb, $cf, $ce
        .byte $db, $d0, $cc, $dd, $3e, $5b, $ba, $3c
        .byte $a9, $c0, $5d, $93, $01, $3d, $de, $3f
        .byte $21, $5f, $04, $22, $a0, $02, $d1, $83
        .byte $ff
commodore_keys:
        .byte $94, $8d, $9d, $8c, $89, $8a, $8b, $91
        .byte $96, $b3, $b0, $97, $ad, $ae, $b1, $01
        .byte $98, $b2, $ac, $99, $bc, $bb, $a3, $bd
        .byte $9a, $b7, $a5, $9b, $bf, $b4, $b8, $be
        .byte $29, $a2, $b5, $30, $a7, $a1, $b9, $aa
        .byte $a6, $af, $b6, $dc, $3e, $5b, $a4, $3c
        .byte $a8, $df, $5d, $93, $01, $3d, $de, $3f
        .byte $81, $5f, $04, $95, $a0, $02, $ab, $83
        .byte $ff
* = $ec78
control_keys:
        .byte $ff, $ff, $ff, $ff, $ff, $ff, $ff, $ff
        .byte $1c, $17, $01, $9f, $1a, $13, $05, $ff
        .byte $9c, $12, $04, $1e, $03, $06, $14, $18
        .byte $1f, $19, $07, $9e, $02, $08, $15, $16
        .byte $12, $09, $0a, $92, $0d, $0b, $0f, $0e
        .byte $ff, $10, $0c, $ff, $ff, $1b, $00, $ff
        .byte $1c, $ff, $1d, $ff, $ff, $1f, $1e, $ff
        .byte $90, $06, $ff, $05, $ff, $ff, $11, $ff
        .byte $ff

; $d000 to $d02e after a reset. The last sprite's colour is the L that follows.
vic_defaults:
        .byte 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 ; sprite positions
        .byte $9b, $37, 0, 0                                    ; control, raster, light pen
        .byte 0, $08, 0, $14, $0f, 0, 0, 0, 0, 0, 0             ; modes, memory, interrupts
        .byte 14, 6, 1, 2, 3, 4, 0                              ; border and backgrounds
        .byte 1, 2, 3, 4, 5, 6, 7                               ; sprite colours

; What SHIFT with RUN/STOP types.
run_key_text:
        .text "LOAD"
        .byte 13
        .text "RUN"
        .byte 13

row_starts:
        .byte <(0*40), <(1*40), <(2*40), <(3*40), <(4*40)
        .byte <(5*40), <(6*40), <(7*40), <(8*40), <(9*40)
        .byte <(10*40), <(11*40), <(12*40), <(13*40), <(14*40)
        .byte <(15*40), <(16*40), <(17*40), <(18*40), <(19*40)
        .byte <(20*40), <(21*40), <(22*40), <(23*40), <(24*40)

; Bit 7 marks a message's last character.
* = $f0bd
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

* = $fd10
cartridge_text:
        .byte 'C'+$80, 'B'+$80, 'M'+$80, "80"

; $0314 to $0333 after a reset.
* = $fd30
stock_vectors:
        .word stock_interrupt, warm_start, stock_nmi, stock_open
        .word stock_close, stock_choose_input, stock_choose_output, stock_clear_channels
        .word stock_input, stock_output, stock_stop, stock_get
        .word stock_forget_files, warm_start, stock_load, stock_save
