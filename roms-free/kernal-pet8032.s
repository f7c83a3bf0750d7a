; The places at which the 8032's editor differs from the other PET's. kernal.s says how to read it.

* = $e02d
                            jmp set_repeat_mode
                            jmp set_window_top
                            jmp set_window_bottom
set_repeat_mode:            sta @028a
                            rts
* = $e04b
start_editor:               jmp init_editor
* = $e051
                            jmp clear_screen
* = $e05f
home:                       jam
* = $e067
place_cursor:               jam
* = $e07a
set_text_mode:              jam
* = $e082
set_graphics_mode:          jam
* = $e088
set_crtc:                   jam
* = $e11d
stock_line_input:           jam             ; Where the vector at $e9 points
* = $e16a
track_quotes:               jam
* = $e199
end_print:                  jam
* = $e1d2
reset_window:               jam
* = $e1dc
set_window_bottom:          jam
* = $e1e1
set_window_top:             jam
* = $e20c
stock_print:                jam             ; Where the vector at $eb points
* = $e3a3
next_line:                  jam
* = $e3c8
scroll_down:                jam
* = $e3e8
                            jmp scroll
* = $e431
                            jmp stock_interrupt
* = $e4be
                            jmp scan_keyboard
* = $e68c
print_typed_key:            jsr print_to_screen
warn_of_margin:             jam
* = $e6a4
                            jsr chime
* = $e6a7
chime:                      jam
