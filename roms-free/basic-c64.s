; The C64's own part of BASIC. basic.s says how to read it.

BEFORE_ERROR    = ' '
select_output   = $e4ad

* = $e460
                        .text " basic bytes free", RETURN, 0
* = $e473
                        .text CLEAR, RETURN, "      **** breadbin basic v2 ****", RETURN, RETURN
                        .text " no roms needed  ", 0
