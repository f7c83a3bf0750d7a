; EasyAPI, through which games use an EasyFlash's chips. An image may leave only a place for it.
; A game copies this to any page, so it holds no address of its own, and goes through the
; cartridge's RAM. The chips here are never busy, so nothing waits.

bank_register   = $de00
control         = $de02
ULTIMAX         = $05
ROML_AND_ROMH   = $07
RETURN          = $60
JUMP            = $4c

ROML            = $80           ; Pages
ROMH            = $a0
HALF            = $20
ULTIMAX_ROMH    = $40           ; So much higher then

; A pointer's mode says which halves of each bank it goes through.
ROML_ONLY       = $b0
ROMH_ONLY       = $d4

; ---- In the cartridge's RAM: a jump for each call, what must run there, and the variables

jumps           = $df80
JUMPS           = 12
call_write      = jumps
call_advance    = jumps + 10 * 3
call_unlock     = jumps + 11 * 3
put             = jumps + JUMPS * 3
fetch           = put + fetch_code - put_code
target          = put + store + 1 - put_code
pointer         = fetch + 1
bank            = $dff8
mode            = $dff9
length          = $dffa
kept_x          = $dffd
kept_y          = $dffe
value           = $dfff
own             = $4b           ; The zero page's, which is given back.

* = 0
        .byte $65, $61, $70, $69                ; The signature, and the name of the chips
        .byte "AM29F040", 0, 0, 0, 0, 0, 0, 0, 0

; Returns the chip's number in A, its maker's in X, and the banks in Y.
init:   php
        sei
        lda own
        pha
        lda own+1
        pha
        lda #RETURN                ; Calling one leaves the number of this page on the stack.
        sta jumps
        jsr jumps
        tsx
        lda $0100,x
        sta own+1
        lda #0
        sta own
        ldy #template_end - 1
-       lda (own),y
        sta jumps - template,y
        dey
        cpy #template
        bcs -
        ldx #(JUMPS - 1) * 3
-       lda jumps+2,x
        clc
        adc own+1
        sta jumps+2,x
        dex
        dex
        dex
        bpl -
        pla
        sta own+1
        pla
        sta own
        plp
        lda #$a4
        ldx #$01
        ldy #64
        clc
        rts

template:
        .byte JUMP, <write, >write
        .byte JUMP, <erase, >erase
        .byte JUMP, <set_bank, >set_bank
        .byte JUMP, <get_bank, >get_bank
        .byte JUMP, <set_pointer, >set_pointer
        .byte JUMP, <set_length, >set_length
        .byte JUMP, <read_next, >read_next
        .byte JUMP, <write_next, >write_next
        .byte RETURN, 0, 0         ; There is one slot to set,
        .byte RETURN, 0, 0         ; and to get.
        .byte JUMP, <advance, >advance
        .byte JUMP, <unlock, >unlock
; Writes A to the chip at X and Y. Only Ultimax mode lets a write through.
put_code:
        stx target
        sty target+1
        ldx #ULTIMAX
        stx control
store:  sta $ffff
        ldx #ROML_AND_ROMH
        stx control
        rts
fetch_code:
        lda $ffff
        rts
template_end:

; Gives the command in A to the chip that has page `kept_y`, and leaves that address in X and Y.
unlock: pha
        lda bank
        sta bank_register
        lda kept_y
        and #HALF
        beq +
        lda #HALF | ULTIMAX_ROMH
+       ora #ROML | $05
        tay
        ldx #$55
        lda #$aa
        jsr put
        tya
        eor #$05 ^ $02
        tay
        ldx #$aa
        lda #$55
        jsr put
        tya
        eor #$05 ^ $02
        tay
        ldx #$55
        pla
        beq +
        jsr put
+       tya
        and #ROML | HALF | ULTIMAX_ROMH
        ora kept_y
        tay
        ldx kept_x
        rts

; A at X and Y of the current bank.
write:  sta value
        stx kept_x
        sty kept_y
        php
        sei
        lda #$a0
        jsr call_unlock
        lda value
        jsr put
        plp
done:   ldx kept_x
        ldy kept_y
        lda value
        clc
        rts

; The sector with bank A, in the chip that has page Y.
erase:  sta value
        sta bank
        stx kept_x
        sty kept_y
        php
        sei
        lda #$80
        jsr call_unlock
        lda #0
        jsr call_unlock
        lda #$30
        jsr put
        plp
        clc
        bcc done

set_bank:
        sta bank
        sta bank_register
        rts
get_bank:
        lda bank
        rts

set_pointer:
        sta mode
        stx pointer
        sty pointer+1
        rts
set_length:
        stx length
        sty length+1
        sta length+2
        rts

; Carry says that the length is used up.
read_next:
        lda length
        ora length+1
        ora length+2
        sec
        beq read
        lda length
        bne low
        lda length+1
        bne middle
        dec length+2
middle: dec length+1
low:    dec length
        lda bank
        sta bank_register
        jsr fetch
        sta value
        jsr call_advance
        clc
read:   lda value
        rts

write_next:
        sta value
        txa
        pha
        tya
        pha
        lda value
        ldx pointer
        ldy pointer+1
        jsr call_write
        jsr call_advance
        pla
        tay
        pla
        tax
        lda value
        clc
        rts

advance:
        inc pointer
        bne advanced
        inc pointer+1
        lda pointer+1
        and #HALF - 1
        bne advanced
        lda mode
        cmp #ROMH_ONLY
        bne +
        lda #ROMH
        bne next_bank
+       cmp #ROML_ONLY
        beq +
        lda pointer+1
        cmp #ROMH
        beq advanced
+       lda #ROML
next_bank:
        sta pointer+1
        inc bank
advanced:
        rts
