; Reading the datasette, on the C64 and the VIC-20. kernal.s says how to read it.

; ---- CHRIN and OPEN

* = @f17e
look_ahead_on_tape:         jam
* = @f184
end_tape_read:              jam
* = @f39c
search_tape_file:           jam
* = @f3a1
find_tape_file:             jam
* = @f3a8
end_tape_opening:           jam

; ---- LOAD

* = @f539
load_from_tape:             jam
* = @f544
search_tape_program:        jam
* = @f549
find_tape_program:          jam
* = @f559
place_tape_program:         jam
* = @f5a5
read_tape_program:          jam
* = @f5a8
end_tape_program:           jam

; ---- Headers and blocks

* = @f737
examine_header:             jam
* = @f750
say_found:                  jam
* = @f755
say_found_name:             jam
* = @f75c
say_rest_of_found_name:     jam
* = @f7ef
compare_header:             jam
* = @f84f
start_reading:              jam
* = @f92c
read_pulse:                 jam
; A file that brings the usual vector with it leads here, between its two bytes.
* = @f931
read_pulse_misaligned:      jam
