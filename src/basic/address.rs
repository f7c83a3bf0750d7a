//! Where BASIC keeps its state in RAM. Programs PEEK and POKE all of it.

use crate::model::{Family, Place};

/// `ADRAY1`: the vector to [`FAC_TO_WORD`](super::rom::FAC_TO_WORD).
pub const TO_INTEGER_VECTOR: Place = Place::of(0x03);
/// `ADRAY2`: the vector to [`WORD_TO_FAC`](super::rom::WORD_TO_FAC).
pub const FROM_INTEGER_VECTOR: Place = Place::of(0x05);
/// `CHARAC`: where INT leaves its result's low byte.
pub const SEARCH_CHARACTER: Place = Place::of(0x07);
/// `ENDCHR`: like [`SEARCH_CHARACTER`], a character that ends a literal.
pub const END_CHARACTER: Place = Place::of(0x08);
/// `TRMPOS`: the cursor's column when TAB began.
pub const TAB_COLUMN: Place = Place::of(0x09);
/// `VERCK`: 0 for LOAD, 1 for VERIFY.
pub const VERIFY_FLAG: Place = Place::of(0x0a);
/// `COUNT`: the size of the line being entered.
pub const LINE_SIZE: Place = Place::of(0x0b);
/// `COUNT` again: the number of an array's subscripts.
pub const SUBSCRIPT_COUNT: Place = Place::of(0x0b);
/// `DIMFLG`: not 0 while DIM looks an array up.
pub const DIM_FLAG: Place = Place::of(0x0c);
/// `VALTYP`: $FF if the last value was a string, 0 if a number.
pub const VALUE_TYPE: Place = Place::of(0x0d);
/// `INTFLG`: $80 if the last variable was an integer.
pub const INTEGER_FLAG: Place = Place::of(0x0e);
/// `DORES`: bit 7 is set while LIST is inside quotes.
pub const LIST_QUOTE: Place = Place::of(0x0f);
/// `SUBFLG`: not 0 while a name may be neither an integer's nor an array's.
pub const PLAIN_FLAG: Place = Place::of(0x10);
/// `INPFLG`: which of INPUT, GET and READ is running.
pub const INPUT_SOURCE: Place = Place::of(0x11);
/// `DOMASK`: a bit each for `>`, `=` and `<` in the relation being tested.
pub const RELATION_MASK: Place = Place::of(0x12);
/// `CHANNL`: the file that stands in for the keyboard or screen. Unless it is 0, prompts are left out.
pub const CHANNEL: Place = Place::of(0x13);
/// `LINNUM`: the last line number or address parsed.
pub const LINE_NUMBER: Place = Place::of(0x14);
/// `TEMPPT`: the next free place among [`TEMPORARIES`].
pub const NEXT_TEMPORARY: Place = Place::of(0x16);
/// `LASTPT`: the last place taken among [`TEMPORARIES`].
pub const LAST_TEMPORARY: Place = Place::of(0x17);
/// `TEMPST`: three descriptors, for strings that no variable holds.
pub const TEMPORARIES: Place = Place::of(0x19);
/// The first address after [`TEMPORARIES`].
pub const TEMPORARIES_END: Place = Place::of(0x22);
/// `INDEX`: a scratch pointer, left at the characters of the string last released.
pub const INDEX: Place = Place::of(0x22);
/// `INDEX2`: another.
pub const SECOND_INDEX: Place = Place::of(0x24);
/// `RESHO`: the mantissa of a product or a quotient.
pub const PRODUCT: Place = Place::of(0x26);
/// `ADDEND`: one factor of an array offset.
pub const MULTIPLICAND: Place = Place::of(0x28);
/// `TXTTAB`: the first line of the program.
pub const PROGRAM_START: Place = Place::of(0x2b);
/// `VARTAB`: the first simple variable.
pub const VARIABLES_START: Place = Place::of(0x2d);
/// `ARYTAB`: the first array.
pub const ARRAYS_START: Place = Place::of(0x2f);
/// `STREND`: the first free byte after the arrays.
pub const ARRAYS_END: Place = Place::of(0x31);
/// `FRETOP`: the lowest byte of the string heap, which grows downwards.
pub const HEAP_BOTTOM: Place = Place::of(0x33);
/// `FRESPC`: where the next characters of a new string go.
pub const HEAP_CURSOR: Place = Place::of(0x35);
/// `MEMSIZ`: the first byte that BASIC may not use.
pub const MEMORY_END: Place = Place::of(0x37);
/// `CURLIN`: the number of the running line. Its high byte is $FF in direct mode.
pub const CURRENT_LINE: Place = Place::of(0x39);
/// `OLDLIN`: the line at which CONT goes on.
pub const CONTINUE_LINE: Place = Place::of(0x3b);
/// `OLDTXT`: the start of the running statement, or where CONT goes on.
pub const CONTINUE_POINTER: Place = Place::of(0x3d);
/// `DATLIN`: the number of the line that READ is in.
pub const DATA_LINE: Place = Place::of(0x3f);
/// `DATPTR`: where the next READ begins.
pub const DATA_POINTER: Place = Place::of(0x41);
/// `INPPTR`: where INPUT, GET or READ takes its next item.
pub const INPUT_POINTER: Place = Place::of(0x43);
/// `VARNAM`: the name of the last variable looked up.
pub const VARIABLE_NAME: Place = Place::of(0x45);
/// `VARPNT`: the address of that variable's value.
pub const VARIABLE_POINTER: Place = Place::of(0x47);
/// `FORPNT`: the address of the variable being assigned.
pub const TARGET_POINTER: Place = Place::of(0x49);
/// `LSTPNT`: LIST's place in its line.
pub const LIST_INDEX: Place = Place::of(0x49);
/// `ANDMSK`: the bits that WAIT watches.
pub const WAIT_MASK: Place = Place::of(0x49);
/// `EORMSK`: the bits that WAIT inverts.
pub const WAIT_INVERSION: Place = Place::of(0x4a);
/// `VARTXT`: the text pointer, while that is lent to INPUT or READ.
pub const SAVED_TEXT_POINTER: Place = Place::of(0x4b);
/// `DEFPNT`: the address of the function being defined.
pub const FUNCTION_POINTER: Place = Place::of(0x4e);
/// `DSCPNT`: the descriptor of the string that a new one is made from.
pub const DESCRIPTOR_POINTER: Place = Place::of(0x50);
/// `FOUR6`: the size of a descriptor, for the garbage collector.
pub const DESCRIPTOR_SIZE: Place = Place::of(0x53);
/// `JMPER`: a JMP opcode, for calling functions.
pub const FUNCTION_JUMP: Place = Place::of(0x54);
/// `OLDOV`: the accumulator's rounding byte during an addition.
pub const OLD_ROUNDING: Place = Place::of(0x56);
/// `TEMPF1`: a number put aside.
pub const SPARE_FLOAT_1: Place = Place::of(0x57);
/// `TEMPF2`: another.
pub const SPARE_FLOAT_2: Place = Place::of(0x5c);
/// `DECCNT`: how many digits are still to be written before the point.
pub const DIGITS_BEFORE_POINT: Place = Place::of(0x5d);
/// `TENEXP`: the power of ten to be written after them.
pub const POWER_OF_TEN: Place = Place::of(0x5e);
/// `ARYPNT`: an array's first element.
pub const FIRST_ELEMENT: Place = Place::of(0x58);
/// `HIGHDS`: the end of a block's destination.
pub const MOVE_DESTINATION_END: Place = Place::of(0x58);
/// `HIGHTR`: the end of a block to move.
pub const MOVE_SOURCE_END: Place = Place::of(0x5a);
/// `LOWTR`: the line last searched for, or the start of a block to move.
pub const LINE_POINTER: Place = Place::of(0x5f);
/// `FAC`: the accumulator's exponent, mantissa and sign.
pub const FAC: Place = Place::of(0x61);
/// `BITS`: the byte shifted into the accumulator from above.
pub const FAC_FILL: Place = Place::of(0x68);
/// `ARG`: the second accumulator.
pub const ARG: Place = Place::of(0x69);
/// `ARISGN`: bit 7 is set if the accumulators' signs differ.
pub const SIGNS_DIFFER: Place = Place::of(0x6f);
/// `STRNG1`: the descriptor of a string to be copied.
pub const STRING_POINTER: Place = Place::of(0x6f);
/// `FACOV`: the accumulator's rounding byte.
pub const FAC_ROUNDING: Place = Place::of(0x70);
/// `STRNG2`: the end of the literal last read.
pub const LITERAL_END: Place = Place::of(0x71);
/// `CURTOL`: the other factor of an array offset.
pub const MULTIPLIER: Place = Place::of(0x71);
/// `FBUFPT`: how far from [`STRING_BUFFER`] the last digit was written.
pub const DIGIT_INDEX: Place = Place::of(0x71);
/// `POLYPT`: the series being summed.
pub const SERIES_POINTER: Place = Place::of(0x71);
/// `CHRGET`: the 6502 routine that fetches the next character of the program.
pub const CHRGET: Place = Place::of(0x73);
/// `CHRGOT`: its second half, which fetches the same character again.
pub const CHRGOT: Place = Place::of(0x79);
/// `TXTPTR`: the character last fetched, inside [`CHRGET`].
pub const TEXT_POINTER: Place = Place::of(0x7a);
/// `RNDX`: the seed of RND.
pub const RANDOM_SEED: Place = Place::of(0x8b);
/// `LOFBUF`: where STR$ and TI$ are written. In the zero page, so that they get copied to the heap.
pub const STRING_BUFFER: u16 = 0xff;
/// `FBUFFR`: where a number is written to be printed.
pub const NUMBER_BUFFER: u16 = 0x0100;
/// The 6510's stack.
pub const STACK: u16 = 0x0100;
/// The link and the number of the line being entered, just before its text.
pub const NEW_LINE_HEADER: u16 = 0x01fc;
/// `BUF`: the line last typed.
pub const INPUT_BUFFER: u16 = 0x0200;
/// The most characters that fit in [`INPUT_BUFFER`].
pub const fn input_buffer_len(family: Family) -> u8 {
    match family {
        Family::C64 | Family::Vic20 => 88,
        Family::Pet => 80,
    }
}
/// `IERROR`: the vector for errors and for the READY prompt.
pub const ERROR_VECTOR: Place = Place::of(0x0300);
/// `IGONE`: the vector for running a statement.
pub const STATEMENT_VECTOR: Place = Place::of(0x0308);
/// `IEVAL`: the vector for evaluating an operand.
pub const OPERAND_VECTOR: Place = Place::of(0x030a);
/// `SAREG`: A, X, Y and the status, before and after SYS.
pub const SYS_REGISTERS: Place = Place::of(0x030c);
/// `USRPOK`: the JMP that USR calls.
pub const USR_JUMP: Place = Place::of(0x0310);
