; The places at which the 4032's editor differs from the other PET's. kernal.s says how to read it.

* = $e02d
                            rts             ; The 8032 has its windows here.
* = $e030
                            rts
* = $e033
                            rts
* = $e036
start_editor:               jmp init_editor
* = $e042
                            jmp clear_screen
* = $e06b
home:                       jam
* = $e071
place_cursor:               jam
* = $e167
track_quotes:               jam
* = $e1a6
end_print:                  jam
* = $e3a9
next_line:                  jam
* = $e3d1
                            jmp scroll
* = $e42e
                            jmp stock_interrupt
* = $e4bf
                            jmp scan_keyboard
* = $e60f
set_text_mode:              jam
* = $e617
set_graphics_mode:          jam
* = $e61d
set_crtc:                   jam
* = $e63c
print_typed_key:            jsr print_to_screen
warn_of_margin:             jam
* = $e654
                            jsr chime
* = $e657
chime:                      jam
* = $e6ea
scroll_down:                jam
