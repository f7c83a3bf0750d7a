; Like a demo that gives the VIC no rest: on each line of the screen a bad line, another matrix, scroll
; and colour, under eight wide sprites that are moved down as the beam passes. It prints its frames.

FRAMES = 100
VIC = $d000
SID = $d400
PRINT_NUMBER = $bdcd
CHROUT = $ffd2

        * = $c000
start   sei
        ldx #0
-       txa : sta $2000,x : sta $2100,x : sta $d800,x : eor #$5a : sta $0340,x
        inx : bne -
        ldx #7
-       txa : asl : tay
        lda places,x : sta VIC,y
        lda #13 : sta $07f8,x
        dex : bpl -
        lda #$ff : sta VIC+$15 : sta VIC+$1d : sta VIC+$1c
        ldx #24
-       lda tune,x : sta SID,x : dex : bpl -

frame   lda #48
-       cmp VIC+$12 : bne -
line    ldx VIC+$12
-       cpx VIC+$12 : beq -
        inx
        txa : and #7 : ora #$38 : sta VIC+$11
        txa : and #7 : ora #$18 : sta VIC+$16
        txa : and #$10 : ora #$08 : sta VIC+$18
        stx VIC+$21
        txa : and #7 : asl : tay
        txa : clc : adc #3 : sta VIC+1,y
        cpx #240 : bcc line

        lda count : sta SID+1 : sta SID+22
        inc count
        lda count : cmp #FRAMES : bne frame

        lda #$1b : sta VIC+$11
        lda #$c8 : sta VIC+$16
        lda #$15 : sta VIC+$18
        cli
        lda #147 : jsr CHROUT
        lda #0 : ldx count
        jmp PRINT_NUMBER

count   .byte 0
places  .byte 0, 36, 72, 108, 144, 180, 216, 252
tune    .byte 0, 20, 0, 8, $41, $09, $a0
        .byte 0, 27, 0, 4, $21, $2a, $80
        .byte 0, 90, 0, 0, $81, $0b, $40
        .byte 0, $60, $a3, $1f
