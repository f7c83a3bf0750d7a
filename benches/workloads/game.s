; Like a game: raster interrupts show the eight sprites four times over, and play a tune. The main loop
; waits for them, scrolls the screen, reads the joystick and counts the frames with a collision.

FRAMES = 100
VIC = $d000
SID = $d400
SCREEN = $0400
IRQ_VECTOR = $0314
STOCK_IRQ = $ea31
END_OF_IRQ = $ea81
PRINT_NUMBER = $bdcd
CHROUT = $ffd2

        * = $c000
start   sei
        ldx #0
-       txa : sta SCREEN,x : sta SCREEN+$100,x : sta SCREEN+$200,x
        inx : bne -
        ldx #62
-       lda #$db : sta $0340,x : dex : bpl -
        ldx #7
-       lda #13 : sta $07f8,x : dex : bpl -
        lda #$ff : sta VIC+$15
        lda #$0f : sta SID+24
        lda #$a9 : sta SID+6 : sta SID+13 : sta SID+20
        lda #$7f : sta $dc0d : bit $dc0d
        lda #$1b : sta VIC+$11
        lda zones : sta VIC+$12
        lda #<irq : sta IRQ_VECTOR
        lda #>irq : sta IRQ_VECTOR+1
        lda #1 : sta VIC+$19 : sta VIC+$1a
        cli

main    lda count
-       cmp count : beq -
        ldx #0
-       lda SCREEN+1,x : sta SCREEN,x : inx : bne -
        lda $dc00
        lda VIC+$1e : beq +
        inc hits
+       lda count : cmp #FRAMES : bcc main

        sei
        lda #0 : sta VIC+$1a
        lda #<STOCK_IRQ : sta IRQ_VECTOR
        lda #>STOCK_IRQ : sta IRQ_VECTOR+1
        lda #$81 : sta $dc0d
        cli
        lda #147 : jsr CHROUT
        lda #0 : ldx hits
        jmp PRINT_NUMBER

irq     asl VIC+$19
        ldx zone
        ldy #14
-       lda zones,x : clc : adc #8 : sta VIC+1,y
        tya : asl : asl : asl : adc count : sta VIC,y
        dey : dey : bpl -
        stx VIC+$22
        inx : txa : and #3 : sta zone
        tax : lda zones,x : sta VIC+$12
        txa : bne +
        inc count
        lda count : sta SID+1 : sta SID+8 : lsr : sta SID+15
        lsr : and #1 : ora #$20 : sta SID+4 : eor #$60 : sta SID+11 : eor #$50 : sta SID+18
+       jmp END_OF_IRQ

count   .byte 0
hits    .byte 0
zone    .byte 0
zones   .byte 50, 100, 150, 200
