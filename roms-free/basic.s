; BASIC's 6502 side, as far as all machines share it: tables, messages, and the loops that print through
; a hook. `@a437` is the place that the C64 has at $A437, and a piece that a machine lacks is left out.
;
; Everything else is native: src/basic/entries/ lists those addresses, and src/basic/rom/ adds the
; keywords and the constants. Bytes that are left unset are not provided.

channel         = @13
index           = @22
chrget          = @73
text_pointer    = @7a
input_buffer    = $0200
usr_jump        = @0310

chkin           = $ffc6
clrchn          = $ffcc
chrin           = $ffcf
chrout          = $ffd2
stop            = $ffe1
getin           = $ffe4

; Native routines, and the places that each machine fills in its own way.
end_report      = @a465
prompt          = @a480
stock_prompt    = @a483
relink          = @a533
read_line       = @a560
stock_crunch    = @a57c
rewind_and_clear = @a659
reset_stack     = @a67a
stock_list      = @a71a
run_statement   = @a7e1
stock_statement = @a7e4
check_stop_key  = @a82c
new_line        = @aad7
print_question_mark = @ab45
stock_operand   = @ae86
write_character = @e10c
read_character  = @e112
get_character   = @e124
error_or_ready  = @e38b

RETURN          = 13
LINE_FEED       = 10
CLEAR           = 147

; ---- The functions' routines (FUNDSP), from SGN to MID$

* = @a052
                        .word @bc39, @bccc, @bc58, usr_jump, @b37d, @b39e, @bf71, @e097, @b9ea, @bfed
                        .word @e264, @e26b, @e2b4, @e30e, @b80d, @b77c, @b465, @b7ad, @b78b, @b6ec
                        .word @b700, @b72c, @b737

; ---- The operators' precedences and routines (OPTAB): + - * / ^ AND OR, negation, NOT, relations

* = @a080
                        .byte 121, <(@b86a-1), >(@b86a-1)
                        .byte 121, <(@b853-1), >(@b853-1)
                        .byte 123, <(@ba2b-1), >(@ba2b-1)
                        .byte 123, <(@bb12-1), >(@bb12-1)
                        .byte 127, <(@bf7b-1), >(@bf7b-1)
                        .byte 80, <(@afe9-1), >(@afe9-1)
                        .byte 70, <(@afe6-1), >(@afe6-1)
                        .byte 125, <(@bfb4-1), >(@bfb4-1)
                        .byte 90, <(@aed4-1), >(@aed4-1)
                        .byte 100, <(@b016-1), >(@b016-1)

; ---- Messages

* = @a19e
error_1:                .shift "too many files"
error_2:                .shift "file open"
error_3:                .shift "file not open"
error_4:                .shift "file not found"
error_5:                .shift "device not present"
error_6:                .shift "not input file"
error_7:                .shift "not output file"
error_8:                .shift "missing file name"
error_9:                .shift "illegal device number"
* = @a225
error_10:               .shift "next without for"
error_11:               .shift "syntax"
error_12:               .shift "return without gosub"
error_13:               .shift "out of data"
error_14:               .shift "illegal quantity"
error_15:               .shift "overflow"
error_16:               .shift "out of memory"
error_17:               .shift "undef'd statement"
error_18:               .shift "bad subscript"
error_19:               .shift "redim'd array"
error_20:               .shift "division by zero"
error_21:               .shift "illegal direct"
error_22:               .shift "type mismatch"
error_23:               .shift "string too long"
error_24:               .shift "file data"
error_25:               .shift "formula too complex"
error_26:               .shift "can't continue"
error_27:               .shift "undef'd function"
* = @a31e
error_28:               .shift "verify"
error_29:               .shift "load"
* = @a328
                        .word error_1, error_2, error_3, error_4, error_5, error_6
                        .word error_7, error_8, error_9, error_10, error_11, error_12
                        .word error_13, error_14, error_15, error_16, error_17, error_18
                        .word error_19, error_20, error_21, error_22, error_23, error_24
                        .word error_25, error_26, error_27, error_28, error_29, error_30
* = @acfc
                        .text "?extra ignored", RETURN, 0
* = @ad0c
                        .text "?redo from start", RETURN, 0
; The value of a variable that does not exist.
* = @bf13
                        .byte 0, 0, 0

; ---- The calls whose return addresses wedges know

* = @a483
                        jsr read_line
* = @a48a
                        jsr chrget
* = @a499
                        jmp run_statement
* = @a52a
                        jsr rewind_and_clear
                        jsr relink
                        jmp prompt
* = @a562
                        jsr read_character
* = @a7ae
statement_loop:         jsr check_stop_key
* = @a7ea
                        jmp statement_loop
* = @e385
                        cli
* = @e447
                        .word error_or_ready, stock_prompt, stock_crunch
                        .word stock_list, stock_statement, stock_operand

* = @ab47
print_character:        jsr write_character
                        ora #0
                        rts
* = @abb5
                        nop
                        nop
release_channel:        jsr clrchn
                        ldx #0
                        stx channel
                        rts

; ---- Routines of our own, where the original formats numbers

; Prints X characters from index, with Y at 0.
* = @be00
print_text:             txa
                        beq text_printed
                        lda (index),y
                        jsr print_character
                        iny
                        dex
                        bne print_text+3
text_printed:           rts

; Prints Y, X times.
* = @be20
print_run:              txa
                        beq run_printed
                        tya
                        jsr print_character
                        dex
                        bne print_run+3
run_printed:            rts

; Puts GET's key in the input buffer.
* = @be30
                        jsr get_character
                        sta input_buffer
                        rts

; Prints the error message at index, whose last letter has bit 7 set.
* = @be40
                        jsr release_channel
                        jsr new_line
                        jsr print_question_mark
                        ldy #0
next_letter:            lda (index),y
                        bmi last_letter
                        jsr print_character
                        iny
                        jmp next_letter
last_letter:            eor #$80
                        jsr print_character
                        jsr reset_stack
                        jmp end_report

; ---- CHRGET, which is copied to $73. Wedges count on where each test lies.

* = @e3a2
fetch_next:             inc text_pointer
                        bne fetch
                        inc text_pointer+1
fetch:                  lda $ffff
                        cmp #':'            ; Z at the end of a statement
                        bcs fetched
                        cmp #' '
                        beq fetch_next
                        clc
                        adc #256-'0'
                        sec
                        sbc #256-'0'        ; A as it was, and C clear at a digit
fetched:                rts
