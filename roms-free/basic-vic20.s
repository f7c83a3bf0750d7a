; The VIC-20's own part of BASIC. basic.s says how to read it.

BEFORE_ERROR    = RETURN
select_output   = $ffc9

* = @e460
                        .text " bytes free", RETURN, 0
* = @e473
                        .text CLEAR, "** breadbin basic **", RETURN, 0
