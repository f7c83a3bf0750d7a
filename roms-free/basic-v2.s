; What the C64 and the VIC-20 share of BASIC V2. basic.s says how to read it.

error_vector    = $0300
prompt_vector   = $0302
crunch_vector   = $0304
list_vector     = $0306
statement_vector = $0308
operand_vector  = $030a

kernal_error    = @e0f9
warm_start      = @e37b
cold_start      = @e394

* = @a000
                        .word cold_start, warm_start
                        .text "breadbin"
* = @a364
                        .text RETURN, "ok", RETURN, 0
                        .text BEFORE_ERROR, " error", 0
                        .text " in ", 0
                        .text RETURN, LINE_FEED, "ready.", RETURN, LINE_FEED, 0
                        .text RETURN, LINE_FEED
error_30:               .text "break", 0
                        .shift " "

; ---- The paths through vectors

* = @a437
                        jmp (error_vector)
* = @a480
                        jmp (prompt_vector)
* = @a579
                        jmp (crunch_vector)
* = @a717
                        jmp (list_vector)
* = @a7e1
                        jmp (statement_vector)
* = @ae83
                        jmp (operand_vector)

; ---- The KERNAL's calls, with its errors raised

* = @a82c
                        jsr stop
* = @e10c
                        jsr chrout
                        bcs kernal_error
                        rts
                        jsr chrin
                        bcs kernal_error
                        rts
                        jsr select_output
                        bcs kernal_error
                        rts
                        jsr chkin
                        bcs kernal_error
                        rts
                        jsr getin
                        bcs kernal_error
                        rts
