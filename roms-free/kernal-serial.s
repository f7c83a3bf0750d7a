; The serial bus of the C64 and the VIC-20. kernal.s says how to read it.

* = @ed09
send_talk:                  ora #$40        ; Also read as the start of row 25, by programs that are one off.
send_talk_command:          jam
send_listen:                jam
* = @ed0e
address_device:             jam
* = @ed11
send_command:               jam
* = @ed36
send_after_pause:           jam
* = @ed40
send_at_once:               jam
* = @edad
report_absence:             jam
* = @edb0
report_timeout:             jam
* = @edb2
give_up_bus:                jam
* = @edb9
send_secondary:             jam
* = @edbe
release_attention:          jam             ; SCATN
* = @edc7
send_talk_secondary:        jam
* = @edcc
turn_bus_around:            jam
* = @eddd
send_byte:                  jam
* = @edef
send_untalk:                jam
* = @edfe
send_unlisten:              jam
* = @ee03
release_bus:                jam
* = @ee06
release_clock_and_data:     jam
* = @ee13
receive_byte:               jam
* = @ee85
release_clock:              jam             ; CLKHI
* = @ee8e
pull_clock:                 jam             ; CLKLO
* = @ee97
release_data:               jam             ; DATAHI
* = @eea0
pull_data:                  jam             ; DATALO
* = @eea9
sense_lines:                jam             ; DEBPIA
* = @eeb3
wait_a_millisecond:         jam             ; W1MS
