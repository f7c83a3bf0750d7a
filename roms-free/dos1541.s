; The 6502 side of the 1541's firmware: the loops that wait. All else is served by traps, at the
; addresses in src/serial/rom/address.rs. Bytes that are left unset are not provided.

bus             = $1800         ; Of its inputs, a 1 is a line that is low.
DATA_IN         = $01
CLOCK_IN        = $04
jobs            = $00
bus_byte        = $85
countdown       = $98
more_follows    = $f8

release_data    = $e99c
pull_data       = $e9a5
pull_clock      = $e9ae
release_clock   = $e9b7
leave_bus       = $ea4e
sense           = $ea59         ; Reads the bus, and leaves for good if ATN has changed.

begin_attention = $ff30
hear_command    = $ff31
hear_byte       = $ff32
fetch_byte      = $ff33
put_bit         = $ff34
hold_bit        = $ff35
end_byte        = $ff36
judge_job       = $ff37

; ---- Commands, which come while ATN is low

* = $e85b
serve_attention:
        jsr begin_attention
-       jsr receive
        jsr hear_command
        bcs -
        jsr release_data        ; The rest is for another device.
-       jsr sense
        jmp -

; ---- Talking

* = $e909
talk:
        jsr release_clock
        jsr await_data_high
        jsr fetch_byte
        bcc fall_silent
        bit more_follows
        bmi send_bits
        jsr await_data_low      ; Hesitating marks the last byte, until the listener has noticed.
        jsr await_data_high
send_bits:
        jsr put_bit
        jsr hold_bit
        bne send_bits
        jsr pull_clock
        jsr release_data
        jsr await_data_low
        jsr end_byte
        bit more_follows
        bmi talk
fall_silent:
        jmp leave_bus

await_data_high:
        jsr sense
        and #DATA_IN
        bne await_data_high
        rts
await_data_low:
        jsr sense
        and #DATA_IN
        beq await_data_low
        rts
await_clock_low:
        jsr sense
        and #CLOCK_IN
        beq await_clock_low
        rts

; ---- Listening. The byte comes back in A, and X and Y are kept.

PATIENT_ROUNDS  = 10            ; A talker that hesitates for longer has its last byte.

* = $e9c9
receive:
        jsr sense
        and #CLOCK_IN
        bne receive
        jsr release_data
        jsr await_data_high
        lda #PATIENT_ROUNDS
        sta countdown
-       jsr sense
        and #CLOCK_IN
        bne take_bits
        dec countdown
        bne -
        lda #0
        sta more_follows
        jsr pull_data
        jsr pause
        jsr pause
        jsr release_data
        jsr await_clock_low
take_bits:
        lda #$80                ; This bit falls out after the eighth.
        sta bus_byte
take_bit:
        lda bus
        and #CLOCK_IN | DATA_IN
        cmp #CLOCK_IN
        bcs take_bit
        eor #DATA_IN
        lsr
        ror bus_byte
-       jsr sense
        and #CLOCK_IN
        beq -
        bcc take_bit
        jsr pull_data
        lda bus_byte
        rts

* = $ea2e
listen:
        jsr receive
        jsr hear_byte
        bcs listen
        jmp leave_bus

pause           = $fef3

; ---- Jobs

* = $d599
await_job:
        lda jobs,x
        bmi await_job
        jmp judge_job

* = $fe7f
leave_interrupt:
        pla
        tay
        pla
        tax
        pla
        rti

; ---- Tables. Those of the GCR codes are made in Rust.

* = $feca
light_bit:
        .byte $08
; By zone, from the innermost.
* = $fed1
sectors_in_zone:
        .byte 17, 18, 19, 21
format_letter:
        .byte 'A'
zones:
        .byte 4
zone_ends:
        .byte 36, 31, 25, 18

* = $fee0
buffer_pages:
        .byte $03, $04, $05, $06, $07, $07

; Programs tell the model by the end of its name, whose last character has its top bit set, and
; by these two bytes, which other drives have not.
* = $e5c4
        .byte "154", '1'+$80
* = $fea0
        .byte $0d
* = $c000
        .byte $97

* = $fffa
        .word $ff01, $eaa0, $fe67
