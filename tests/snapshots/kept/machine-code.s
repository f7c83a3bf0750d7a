; Sums with A, X and Y, while two sprites collide, a voice sounds and a timer interrupts.
sum     = $fb
        * = $c000
start:  lda #$ff
        ldx #62
shape:  sta $0340,x
        dex
        bpl shape
        lda #13
        sta $07f8
        sta $07f9
        lda #100
        sta $d000
        sta $d001
        lda #110
        sta $d002
        sta $d003
        lda #3
        sta $d015
        sta $d40f
        lda #$59
        sta $d413
        lda #$a0
        sta $d414
        lda #$21
        sta $d412
        lda #0
        sta $dd08
        sta sum
        sta sum+1
        ldy #200
outer:  ldx #0
inner:  txa
        clc
        adc sum
        sta sum
        tya
        eor sum+1
        adc #0
        asl a
        adc #0
        sta sum+1
        inx
        bne inner
        dey
        bne outer
        lda sum+1
        ldx sum
        jsr $bdcd
        lda $d01e
        jsr show
        lda $d41c
        jsr show
        lda $dd09
show:   pha
        lda #13
        jsr $ffd2
        pla
        tax
        lda #0
        jmp $bdcd
