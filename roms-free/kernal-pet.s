; What only the PET's KERNAL has. kernal.s says how to read it. BASIC has the entries of the jump
; table that read its text, and kernal-pet4032.s and kernal-pet8032.s what the editors differ in.

; ---- The editor's jump table. Three of its entries are traps in kernal-editor.s.
; Programs tell 40 columns from 80 by where the first leads: PEEK(57345).

* = $e000
                            jmp start_editor
                            jmp take_key
                            jmp read_from_screen
                            jmp print_to_screen
                            jmp irq
                            jmp stock_interrupt
                            jmp leave_interrupt
* = $e018
                            jmp set_text_mode
                            jmp set_graphics_mode
                            jmp set_crtc
                            jmp scroll_down
* = $e02a
                            jmp chime

; ---- IEEE-488

* = $f0d2
talk_to_device:             jam             ; TALK
* = $f0d5
listen_to_device:           jam             ; LISTN
* = @ed11
send_command:               jam             ; LIST1
* = $f143
send_secondary:             jam             ; SECND
* = $f148
release_attention:          jam             ; SCATN
* = $f193
send_talk_secondary:        jam             ; TKSA
* = $f198
                            jmp release_attention   ; All that is left of turning the bus round.
* = $f19e
send_byte:                  jam             ; CIOUT
* = $f1ae
send_untalk:                jam             ; UNTLK
* = $f1b6
                            jmp send_untalk
send_unlisten:              jam             ; UNLSN
* = $f1c0
receive_byte:               jam             ; ACPTR

; ---- Files

* = $f205
clear_status_and_get:       lda #0
                            sta status
* = $f351
test_direct_mode:           jam             ; TXTST
* = $f5af
abort:                      jam             ; ERMSG: Y says where the message starts.
* = $f7af
choose_input_keeping_all:   jam
* = $f7fe
choose_output_keeping_all:  jam
* = $fbc4
                            jmp flag_status
* = $f478
say_ending:                 jam

; Ours alone: LOAD as the other machines' jump tables have it.
* = @ffd5
load:                       sta verifying
                            jmp check_load

; Ours alone: the bell, whose notes take their time.
* = $fea0
next_note:                  jam
chime_twice:                jsr chime
                            jmp chime
* = $fea8
                            jmp end_print

; ---- Reset and the NMI

* = @fcef
reset_chips:                jsr init_editor
                            jsr restore_vectors
                            cli
                            jmp @e394
* = $fd49
nmi:                        jmp (nmi_vector)

; ---- The jump table

* = $ffc6
chkin:                      jmp choose_input_keeping_all
chkout:                     jmp choose_output_keeping_all
clrchn:                     jmp stock_clear_channels
chrin:                      jmp stock_input
chrout:                     jmp stock_output
* = $ffe4
getin:                      jmp clear_status_and_get
clall:                      jmp stock_forget_files
udtim:                      jmp update_clock

; ---- Tables. Those of the keys, the rows and the CRTC are made in Rust.

; Bit 7 marks a message's last character.
* = $f000
messages:
        .byte "TOO MANY FILE", 'S'+$80
        .byte "FILE OPE", 'N'+$80
        .byte "FILE NOT OPE", 'N'+$80
        .byte "FILE NOT FOUN", 'D'+$80
        .byte 13, "SEARCHING", ' '+$80
        .byte "FOR", ' '+$80
        .byte 13, "PRESS PLAY", ' '+$80
        .byte "& RECORD", ' '+$80
        .byte "ON TAPE ", '#'+$80
        .byte 13, "LOA", 'D'+$80
        .byte 13, "WRITING", ' '+$80
        .byte 13, "VERIF", 'Y'+$80
        .byte "DEVICE NOT PRESEN", 'T'+$80
        .byte "NOT INPUT FIL", 'E'+$80
        .byte "NOT OUTPUT FIL", 'E'+$80
        .byte 13, "FOUND", ' '+$80
        .byte 13, "OK", 13+$80
        .byte 13, "READY.", 13+$80
        .byte 13, "ARE YOU SURE ", '?'+$80
        .byte 13, "? BAD DISK ", 13+$80
