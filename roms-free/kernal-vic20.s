; What only the VIC-20's KERNAL has. kernal.s says how to read it.

* = @fcef
columns         = 22
rows            = 23
default_colour  = 6
io_start        = $9110
print_typed_key = print_to_screen

; ---- Reset

reset_chips:                jsr init_memory
                            jsr restore_vectors
                            jsr init_chips
                            jsr init_editor
                            cli
                            jmp (basic_cold)
* = $e51b
place_screen:               jam
* = $fe91
test_ram:                   jam             ; TSTMEM

; ---- The NMI

* = $feb2
read_via_sources:           jam
* = @fe56
nmi_from_key:               jsr check_cartridge
                            bne restore_key
                            jmp (cartridge_warm)
restore_key:                lda $9111       ; Acknowledges it.
                            jsr update_clock
                            jsr stop
                            bne pass_nmi
warm_start:                 jsr restore_vectors
                            jsr init_chips
                            jsr init_editor
                            jmp (basic_warm)
* = $feff
pass_nmi:                   jmp leave_nmi

; ---- POKEs that aim a vector into an instruction

* = $f77f
file_open_misaligned:       jam             ; POKE 808,127

; ---- Tables. The VIC's defaults and RS-232's rates go by the video standard, and are made in Rust.

* = @ecf0
row_starts:
        .byte <(0*22), <(1*22), <(2*22), <(3*22), <(4*22), <(5*22)
        .byte <(6*22), <(7*22), <(8*22), <(9*22), <(10*22), <(11*22)
        .byte <(12*22), <(13*22), <(14*22), <(15*22), <(16*22), <(17*22)
        .byte <(18*22), <(19*22), <(20*22), <(21*22), <(22*22)

* = @fd10
cartridge_text:
        .byte "A0", 'C'+$80, 'B'+$80, 'M'+$80
