; A fast saver. It fills the first three blocks of track 35 with the number at $0480, by working the
; head itself.

head      = $1c01
direction = $1c03
mode      = $1c0c
sector    = $0d

* = $0500
        lda #35
        sta $0c
        lda #2
        sta sector
-       lda #$e0
        sta $03
wait:   lda $03
        bmi wait
        dec sector
        bpl -
        rts

* = $0600
        ldy #0
        sty $3a                 ; The checksum of 256 equal bytes.
        lda $0480
-       sta $0300,y
        iny
        bne -
        lda #3
        sta $31
        jsr $f78f
        jsr $f510
        ldy #9
-       jsr turn
        dey
        bne -
        lda #$ff
        sta direction
        sta head
        ldx #$ce
        stx mode
        ldy #5
-       jsr put
        dey
        bne -
        ldy #$bb
-       lda $0100,y
        jsr put
        iny
        bne -
-       lda $0300,y
        jsr put
        iny
        bne -
        jsr turn
        sty $50
        jsr $fe00
        lda #1
        jmp $f969

put:    bvc put
        sta head
        clv
        rts
turn:   bvc turn
        clv
        rts
