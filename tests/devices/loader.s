; A fast loader's two halves. The drive reads the BAM by a job, and sends it two bits at a time with
; nothing but the count of cycles to go by. It arrives at $C800.

; ---- In the drive

bus = $1800

* = $0500
        lda #$08                ; CLOCK low: busy.
        sta bus
        lda #18
        sta $06
        ldy #0
        sty $07
        lda #$80
        sta $00
-       lda $00
        bmi -
        sei
send:   lda $0300,y
        sta $85
        ldx #0
-       lda $85
        and #3
        sty $86
        tay
        lda levels,y
        ldy $86
        sta $87,x
        lsr $85
        lsr $85
        inx
        cpx #4
        bne -
-       lda bus                 ; The computer holds DATA low until it is ready.
        lsr
        bcc -
        lda #0
        sta bus
-       lda bus
        lsr
        bcs -
        lda $87
        sta bus
        ldx #0
        lda $88,x
        nop
        nop
        nop
        sta bus
        ldx #0
        lda $89,x
        nop
        nop
        nop
        sta bus
        ldx #0
        lda $8a,x
        nop
        nop
        nop
        sta bus
        ldx #0
        lda #$08
        nop
        nop
        nop
        nop
        sta bus
        iny
        beq done
        jmp send
done:   sty bus
        cli
        rts
levels: .byte $00, $08, $02, $0a

; ---- In the computer

port = $dd00

* = $c000
        sei
        lda #$0b
        sta $d011
-       bit port
        bvs -
        ldy #0
        sty $02
        ldx #30                 ; Until the bad lines have stopped.
-       iny
        bne -
        dex
        bne -
take:   lda #$27
        sta port
        ldx #4
-       dex
        bne -
-       bit port
        bvc -
        lda #$07
        sta port
        ldx #4
-       dex
        bne -
        lda port
        sta $fb
        bit $fb
        nop
        nop
        nop
        lda port
        sta $fc
        bit $fb
        nop
        nop
        nop
        lda port
        sta $fd
        bit $fb
        nop
        nop
        nop
        lda port
        sta $fe
        ldx #0
-       lda $fb,x
        and #$c0
        lsr $02
        lsr $02
        ora $02
        sta $02
        inx
        cpx #4
        bne -
        eor #$ff
        sta $c800,y
        lda #0
        sta $02
        iny
        bne take
        lda #$1b
        sta $d011
        cli
        rts
