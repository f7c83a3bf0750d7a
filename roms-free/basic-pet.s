; The PET's own part of BASIC. basic.s says how to read it.

stop_key_is_down = @ffe1
break_if_zero   = @a82f

* = @a369
                        .text " error", 0
                        .text " in ", 0
                        .text RETURN, "ready.", RETURN, 0
                        .text RETURN, "break", 0
* = @e460
                        .text " bytes free", RETURN, 0
* = @e473
                        .text "*** breadbin basic 4.0 ***", RETURN, RETURN, 0

; Programs tell the versions of BASIC apart by PEEK(50003).
* = $c353
                        .byte 160

* = $f343
                        jsr stop_key_is_down
                        jmp break_if_zero

; ---- Texts at places of our own

* = $d760
                        .text RETURN, "ok", RETURN, 0
* = $d768
                        .text RETURN, "are you sure ?", 0
* = $d780
                        .text RETURN, "? bad disk ", RETURN, 0
