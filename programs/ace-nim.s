; NIM 3 and NIM 2, after the two programs for the Pilot ACE.
;
; That machine had no keyboard and no printer. It ran until it came to a stop, and its operator
; read the lamps, set the switches and pressed ONE SHOT. So the game below is straight-line code,
; and `stop` is its only way to wait.

CHROUT          = $ffd2
GETIN           = $ffe4
PLOT            = $fff0
CURSOR_COLUMN   = $d3           ; PNTR
BORDER          = $d020
BACKGROUND      = $d021
PITCH           = $d401
VOICE_CONTROL   = $d404
ATTACK_DECAY    = $d405
VOLUME          = $d418
TO_COLOUR       = $d800 - $0400 ; from a cell of the screen to its colour

text            = $fb           ; the next byte to print

PLACES          = 32            ; switches, and lamps
MOST_PILES      = 6
FIELD_WIDTH     = 5

; Rows of the panel. P1 is in column 4.
LAMPS           = $0400 + 40*4 + 4
BRACKETS        = LAMPS + 40
READINGS        = LAMPS + 40*2
LEVERS_UP       = $0400 + 40*11 + 4
LEVERS_DOWN     = LEVERS_UP + 40
POINTERS        = LEVERS_UP + 40*2
STOP_ROW        = 19
REMARK_ROW      = 21
ADVICE_ROW      = 22
LAST_COLUMN     = 39            ; left empty, since printing there would link two rows

; Screen codes.
BALL = $51 : RING = $57 : STEM = $5d : ARROW = $1e

; Colour numbers.
BLACK = 0 : WHITE = 1 : BLUE = 6 : YELLOW = 7 : PINK = 10
DARK_GREY = 11 : GREY = 12 : LIGHT_BLUE = 14

; PETSCII.
CR = 13 : CLEAR = 147 : RIGHT = 29 : LEFT = 157
INK_WHITE = 5 : INK_YELLOW = 158 : INK_GREEN = 153 : INK_BLUE = 154
INK_PINK = 150 : INK_GREY = 152 : INK_SILVER = 155 : INK_BRASS = 129
RULE = 192 : SIDE = 221 : LEFT_TEE = 171 : RIGHT_TEE = 179
TOP_LEFT = 213 : TOP_RIGHT = 201 : BOTTOM_LEFT = 202 : BOTTOM_RIGHT = 203

        * = $0801
        .word @end, 10
        .text $9e, "2061", 0    ; 10 SYS2061
@end:   .word 0

start:  tsx : stx basic_stack
        lda #BLACK : sta BORDER : sta BACKGROUND
        lda #15 : sta VOLUME
        lda #$08                ; a note that dies away by itself
        sta ATTACK_DECAY
        ldx #<panel : ldy #>panel : jsr print
        jsr clear_id

; ---- The game -------------------------------------------------------------------------------

new_game:
        ldx basic_stack         ; a change of mode comes here from inside a stop
        txs
        ldx #<nim_3_title : ldy #>nim_3_title
        lda advising : beq +
        ldx #<nim_2_title : ldy #>nim_2_title
+       stx text : sty text+1
        ldx #0 : stx pile_count
        jsr print_row

@next:  jsr show_piles
        ldx #<ask_first_pile : ldy #>ask_first_pile
        lda pile_count : beq @ask
        ldx #<ask_pile : ldy #>ask_pile
@ask:   jsr read_number
        beq @wrong
        ldx pile_count
        cmp #PLACES : beq @early
        sta piles,x
        inc pile_count
        cpx #MOST_PILES-1 : bne @next
        beq @entered
@early: txa : bne @entered
@wrong: jsr show_piles
        ldx #<ask_pile_again : ldy #>ask_pile_again : jmp @ask

@entered:
        jsr show_piles
        ldx #<tell_piles : ldy #>tell_piles : jsr stop
        lda advising : beq +
        jmp advise
+       jsr show_piles
        ldx #<ask_who_starts : ldy #>ask_who_starts : jsr stop
        lda switches+PLACES-1
        bne computer_moves

operator_moves:
        jsr show_piles
        ldx #<ask_which : ldy #>ask_which
@ask:   jsr read_number
        beq @impossible
        ldx #0                  ; a pile is named by its size
-       cmp piles,x : beq @found
        inx
        cpx pile_count : bne -
@impossible:
        jsr show_piles
        ldx #<ask_move_again : ldy #>ask_move_again : jmp @ask
@found: stx chosen
        jsr show_piles
        ldx #<ask_how_many : ldy #>ask_how_many : jsr read_number
        beq @impossible
        sta scratch
        ldx chosen
        lda piles,x
        sec : sbc scratch
        bcc @impossible
        sta piles,x
        jsr show_piles
        jsr find_largest
        bne +
        ldx #<tell_you_won : ldy #>tell_you_won : jmp last_stop
+       ldx #<tell_your_move : ldy #>tell_your_move : jsr stop

computer_moves:
        jsr find_winning_move
        bcs +
        jsr find_largest        ; with nothing better, drag the game out
        tay : dey : tya
+       jsr make_move
        ldx #<tell_my_move : ldy #>tell_my_move : jsr stop
        jsr find_largest
        bne operator_moves
        ldx #<tell_i_won : ldy #>tell_i_won
last_stop:
        jsr stop
        jmp new_game

; NIM 2 only says what to do with the piles that it was given.
advise: jsr find_winning_move
        bcc +
        jsr make_move
        ldx #<tell_advice : ldy #>tell_advice : jmp last_stop
+       jsr clear_ops
        ldx #<tell_no_advice : ldy #>tell_no_advice : jmp last_stop

; Sets the carry if there is a winning move, which is to leave A objects in pile X.
; The exclusive or of all piles must become zero, so a pile must become that of all the others.
find_winning_move:
        lda #0
        ldx pile_count
-       eor piles-1,x
        dex : bne -
        sta scratch
-       lda piles,x
        eor scratch
        cmp piles,x : bcc +
        inx
        cpx pile_count : bne -
        clc
        rts
+       sec
        rts

; X is the largest pile and A its size, with the zero flag set if all are empty.
find_largest:
        ldx #0
        ldy #0
-       lda piles,x
        cmp piles,y : bcs +
        tya : tax
+       iny
        cpy pile_count : bne -
        lda piles,x
        rts

; Leaves A objects in pile X, and stops to show its size before and after.
make_move:
        pha
        stx chosen
        lda piles,x
        jsr show_number
        ldx #<tell_old_size : ldy #>tell_old_size : jsr stop
        pla
        ldx chosen
        sta piles,x
        jsr show_number
        ldx #<tell_new_size : ldy #>tell_new_size : jsr stop
        jmp show_piles

; Stops. Then A is n if Pn alone is set, or else 0, with the zero flag to match.
read_number:
        jsr stop
        lda #0
        ldx #PLACES
-       ldy switches-1,x
        beq +
        tay : bne @several
        txa
+       dex : bne -
        tay
        rts
@several:
        lda #0
        rts

; ---- The keys -------------------------------------------------------------------------------

; Shows the stop, remark and advice at X (low) and Y (high), and works the panel until ONE SHOT.
stop:   lda #INK_GREEN : jsr CHROUT
        stx text : sty text+1
        ldx #STOP_ROW : ldy #7
        jsr print_to_margin
        ldx #REMARK_ROW
        jsr print_row
        lda #INK_YELLOW : jsr CHROUT
        ldx #ADVICE_ROW
        jsr print_row
@fresh: lda #0 : sta first_digit
@draw:  jsr draw_switches
-       jsr GETIN
        tay : beq -
        cmp #CR : beq one_shot
        eor #"0"
        cmp #10 : bcs +
        jsr type_digit
        jmp @draw
+       tya
        ldx #KEY_COUNT-1
-       cmp keys,x : beq +
        dex : bpl -
        bmi @fresh
+       jsr @act
        jmp @fresh
@act:   txa
        asl
        tax
        lda actions+1,x : pha
        lda actions,x : pha
        rts

keys:   .text "COMQ ", LEFT, RIGHT
actions:
        .word clear_id-1, clear_ops-1, change_mode-1, quit-1, flip-1, go_left-1, go_right-1
KEY_COUNT = actions - keys

one_shot:
        lda #28
click:  sta PITCH
        lda #$10                ; a triangle wave, gate off and on again
        sta VOICE_CONTROL
        lda #$11 : sta VOICE_CONTROL
        rts

; Typing a number is the quick way to set that switch alone.
type_digit:
        sta scratch
        lda first_digit
        asl : asl
        adc first_digit
        asl
        adc scratch
        cmp #PLACES+1 : bcc +
        lda scratch
+       ldx scratch
        stx first_digit
        pha
        jsr clear_id
        pla : beq done
        tax : dex
        stx pointer
flip:   ldx pointer
        lda switches,x
        eor #1 : sta switches,x
        lda #90 : bne click

go_left:
        dec pointer
        jmp +
go_right:
        inc pointer
+       lda pointer
        and #PLACES-1 : sta pointer
done:   rts

clear_id:
        lda #0 : ldx #PLACES-1
-       sta switches,x
        dex : bpl -
        rts

change_mode:
        lda advising
        eor #1 : sta advising
        jmp new_game

quit:   ldx basic_stack : txs
        lda #LIGHT_BLUE : sta BORDER
        lda #BLUE : sta BACKGROUND
        lda #0 : sta VOLUME
        ldx #<farewell : ldy #>farewell : jmp print

; ---- The lamps and switches -----------------------------------------------------------------

clear_ops:
        ldx #PLACES-1
-       lda #RING : sta LAMPS,x
        lda #DARK_GREY : sta LAMPS+TO_COLOUR,x
        lda #" " : sta BRACKETS,x
        sta READINGS,x
        dex : bpl -
        rts

show_piles:
        jsr clear_ops
        ldx #1                  ; from P2 on
        ldy #0
-       cpy pile_count : beq +
        sty field
        lda piles,y
        jsr show_field
        ldy field
        iny : bne -
+       rts

; Shows A from P1 on.
show_number:
        pha
        jsr clear_ops
        pla
        ldx #0

; Shows A on five lamps from X on, lowest bit first, with its reading below. X ends past them.
show_field:
        sta scratch
        jsr decimal
        sta READINGS+2,x
        tya : sta READINGS+1,x
        ldy #0
@lamp:  lsr scratch : bcc +
        lda #BALL : sta LAMPS,x
        lda #YELLOW : sta LAMPS+TO_COLOUR,x
+       lda bracket,y : sta BRACKETS,x
        lda #GREY : sta BRACKETS+TO_COLOUR,x
        lda #WHITE : sta READINGS+TO_COLOUR,x
        inx : iny
        cpy #FIELD_WIDTH : bne @lamp
        rts

bracket: .screen "╰───╯"

; A switch is set when its lever is down.
draw_switches:
        ldx #PLACES-1
@next:  ldy switches,x
        lda upper_halves,y : sta LEVERS_UP,x
        lda lower_halves,y : sta LEVERS_DOWN,x
        lda upper_colours,y : sta LEVERS_UP+TO_COLOUR,x
        lda lower_colours,y : sta LEVERS_DOWN+TO_COLOUR,x
        lda #" " : sta POINTERS,x : sta POINTERS-2,x
        lda #WHITE : sta POINTERS+TO_COLOUR,x : sta POINTERS+TO_COLOUR-2,x
        dex : bpl @next
        ldx pointer
        lda #ARROW : sta POINTERS,x
        inx : txa
        jsr decimal
        sta POINTERS-2,x
        tya : sta POINTERS-3,x
        rts

upper_halves:   .byte BALL, STEM
lower_halves:   .byte STEM, BALL
upper_colours:  .byte GREY, WHITE
lower_colours:  .byte DARK_GREY, PINK

; ---- Text -----------------------------------------------------------------------------------

; Turns A into screen codes: the tens, or a space, in Y and the units in A.
decimal:
        ldy #0
-       cmp #10 : bcc +
        sbc #10
        iny : bne -
+       ora #"0" : pha
        lda @tens,y : tay
        pla
        rts
@tens:  .screen " 123"

; Fills row X with the next text: all of it, or from column Y on.
print_row:
        ldy #1
print_to_margin:
        clc
        jsr PLOT
        jsr print_next
-       lda CURSOR_COLUMN
        cmp #LAST_COLUMN : bcs +
        lda #" " : jsr CHROUT
        jmp -
+       rts

print:  stx text : sty text+1
print_next:
        ldy #0
        lda (text),y
        inc text : bne +
        inc text+1
+       tay : beq +
        jsr CHROUT
        jmp print_next
+       rts

nim_3_title:    .text INK_WHITE, " PILOT ACE", INK_BLUE, "        NIM 3: PLAYS A GAME", 0
nim_2_title:    .text INK_WHITE, " PILOT ACE", INK_BLUE, "        NIM 2: FINDS A MOVE", 0
farewell:       .text CLEAR, INK_BLUE, 0

ask_first_pile: .text "1 0-25", 0, INK_SILVER, "UP TO 6 PILES. THE LAST OBJECT WINS.", 0
                .text "SET A PILE OF 1 TO 31, THEN ONE SHOT.", 0
ask_pile:       .text "1 0-25", 0, INK_SILVER, "THE LAMPS SHOW THE PILES SO FAR.", 0
                .text "SET THE NEXT PILE, OR P32 FOR NO MORE.", 0
ask_pile_again: .text "1 0-25", 0, INK_PINK, "THAT IS NO PILE.", 0
                .text "SET JUST ONE SWITCH FROM P1 TO P31.", 0
tell_piles:     .text "3 3-3", 0, INK_SILVER, "THE PILES, LOWEST BIT ON THE LEFT.", 0
                .text "GIVE A ONE SHOT.", 0
ask_who_starts: .text "1 0-25", 0, INK_SILVER, "WHO MOVES FIRST?", 0
                .text "SET P32 FOR THE ACE. CLEAR ID FOR YOU.", 0
ask_which:      .text "1 0-25", 0, INK_SILVER, "YOUR MOVE.", 0
                .text "SET THE SIZE OF THE PILE TO TAKE FROM.", 0
ask_move_again: .text "1 0-25", 0, INK_PINK, "THAT MOVE IS IMPOSSIBLE.", 0
                .text "SET THE SIZE OF THE PILE TO TAKE FROM.", 0
ask_how_many:   .text "1 0-25", 0, INK_SILVER, "THAT PILE IS FOUND.", 0
                .text "SET THE NUMBER TO TAKE.", 0
tell_your_move: .text "3 6-6", 0, INK_SILVER, "THE PILES AFTER YOUR MOVE.", 0
                .text "GIVE A ONE SHOT.", 0
tell_you_won:   .text "3 6-6", 0, INK_WHITE, "YOU HAVE WON.", 0
                .text "GIVE A ONE SHOT FOR A NEW GAME.", 0
tell_old_size:  .text "2 15-16", 0, INK_SILVER, "THE ACE TAKES FROM A PILE THIS SIZE...", 0
                .text "GIVE A ONE SHOT.", 0
tell_new_size:  .text "6 4-4", 0, INK_SILVER, "...AND LEAVES THIS MANY IN IT.", 0
                .text "GIVE A ONE SHOT.", 0
tell_my_move:   .text "6 14-14", 0, INK_SILVER, "THE PILES AFTER THE ACE'S MOVE.", 0
                .text "GIVE A ONE SHOT.", 0
tell_i_won:     .text "3 15-15", 0, INK_WHITE, "THE ACE HAS WON.", 0
                .text "GIVE A ONE SHOT FOR A NEW GAME.", 0
tell_advice:    .text "6 14-14", 0, INK_WHITE, "LEAVE THESE PILES, AND YOU CAN WIN.", 0
                .text "GIVE A ONE SHOT FOR NEW PILES.", 0
tell_no_advice: .text "2 15-16", 0, INK_PINK, "THERE IS NO WINNING MOVE.", 0
                .text "GIVE A ONE SHOT FOR NEW PILES.", 0

panel:  .text CLEAR, CR, CR, INK_BRASS
        .text " ", TOP_LEFT, RULE, INK_SILVER, " OS: OUTPUT LAMPS ", INK_BRASS
        .fill 17, RULE
        .text TOP_RIGHT, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", LEFT_TEE, RULE, INK_SILVER, " ID: INPUT SWITCHES ", INK_BRASS
        .fill 15, RULE
        .text RIGHT_TEE, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", SIDE, INK_BLUE, " P1   5   10   15   20   25   30    ", INK_BRASS, SIDE, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", SIDE, "                                    ", SIDE, CR
        .text " ", BOTTOM_LEFT
        .fill 36, RULE
        .text BOTTOM_RIGHT, CR, CR
        .text INK_BLUE, "  [CLEAR ID]  [CLEAR OPS]", INK_PINK, "   [ONE SHOT]", CR
        .text INK_GREY, "      C            O          RETURN", CR, CR
        .text " STOP:", CR, CR, CR, CR, CR
        .text " 1-32 SET  CRSR+SPACE  M MODE  Q QUIT", 0

basic_stack:    .byte 0
advising:       .byte 0         ; 1 in NIM 2
pile_count:     .byte 0
piles:          .fill MOST_PILES
chosen:         .byte 0         ; the pile that is being changed
field:          .byte 0
scratch:        .byte 0
switches:       .fill PLACES
pointer:        .byte 0         ; the switch that SPACE flips
first_digit:    .byte 0         ; of a number that is being typed
