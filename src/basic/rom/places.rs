//! Places in the ROM image that native code leads to, or reads.
//!
//! The other entry points have their addresses in the lists under `entries/`.

use crate::cpu::Opcode;
use crate::model::Place;

pub const START: Place = Place::of(0xa000);
/// What the image holds wherever native code takes over, or nothing is provided.
pub const JAM: u8 = Opcode::JAM;
pub const JMP: u8 = 0x4c;
/// `GETSTK` keeps this many bytes of the stack for interrupts and the KERNAL.
pub const STACK_RESERVE: u16 = 0x3e;

// Tables and texts.
/// `STMDSP`: each statement's routine, less 1.
pub(super) const STATEMENT_TABLE: Place = Place::of(0xa00c);
/// `FUNDSP`: each function's routine, from SGN on.
pub const FUNCTION_TABLE: Place = Place::of(0xa052);
/// `OPTAB`: each operator's precedence and routine, less 1.
pub const OPERATOR_TABLE: Place = Place::of(0xa080);
/// `RESLST`: the keywords end to end, with bit 7 set on each last letter.
pub const KEYWORD_TABLE: Place = Place::of(0xa09e);
/// `ERRTAB`: a pointer to each error's message, from number 1 on.
pub const ERROR_TABLE: Place = Place::of(0xa328);
pub const OK_TEXT: Place = Place::of(0xa364);
pub const ERROR_TEXT: Place = Place::of(0xa369);
pub const IN_TEXT: Place = Place::of(0xa371);
pub const READY_TEXT: Place = Place::of(0xa376);
pub const BREAK_TEXT: Place = Place::of(0xa381);
pub const EXTRA_IGNORED_TEXT: Place = Place::of(0xacfc);
pub const REDO_TEXT: Place = Place::of(0xad0c);
/// Three zero bytes: the value of a variable that does not exist.
pub const ZERO: Place = Place::of(0xbf13);
/// `INITAT`: what is copied to `CHRGET`, with RND's first seed after it.
pub const CHRGET_IMAGE: Place = Place::of(0xe3a2);
/// `BVTRS`: the usual values of BASIC's vectors.
pub const STOCK_VECTORS: Place = Place::of(0xe447);
pub const BYTES_FREE_TEXT: Place = Place::of(0xe460);
pub const BANNER_TEXT: Place = Place::of(0xe473);

// Errors and the prompt.
/// `ERROR`: raises the error whose number is in X.
pub const RAISE: Place = Place::of(0xa437);
pub const STOCK_ERROR: Place = Place::of(0xa43a);
/// Prints the text at A and Y, the line's number if a program is running, and READY.
pub const END_REPORT: Place = Place::of(0xa469);
pub const READY: Place = Place::of(0xa474);
/// `MAIN`
pub const PROMPT: Place = Place::of(0xa480);
/// Clears the variables, mends the links and prompts again.
pub const PROGRAM_CHANGED: Place = Place::of(0xa52a);
/// `INLIN`
pub const READ_LINE: Place = Place::of(0xa560);
/// `CRUNCH`
pub const CRUNCH: Place = Place::of(0xa579);
pub const STOCK_CRUNCH: Place = Place::of(0xa57c);
pub const RUN_DIRECT_LINE: Place = Place::of(0xa499);
/// `LNKPRG`
pub const RELINK: Place = Place::of(0xa533);
/// `QPLOP`
pub const LIST_THROUGH_VECTOR: Place = Place::of(0xa717);
pub const STOCK_LIST: Place = Place::of(0xa71a);
pub const READY_THROUGH_VECTOR: Place = Place::of(0xe386);
/// Where the error vector usually leads.
pub const ERROR_OR_READY: Place = Place::of(0xe38b);

// Running.
/// `SCRTCH`
pub const NEW: Place = Place::of(0xa644);
/// `RUNC`: goes to the start of the program, and clears the variables.
pub const REWIND_AND_CLEAR: Place = Place::of(0xa659);
/// `CLEARC`
pub const CLEAR: Place = Place::of(0xa660);
pub const CLEAR_KEEPING_FILES: Place = Place::of(0xa663);
pub const RESTORE_AND_RESET_STACK: Place = Place::of(0xa677);
/// `STKINI`
pub const RESET_STACK: Place = Place::of(0xa67a);
/// `NEWSTT`: looks at the STOP key, and runs the statement after the text pointer.
pub const STATEMENT_LOOP: Place = Place::of(0xa7ae);
pub const STATEMENT_THROUGH_VECTOR: Place = Place::of(0xa7e1);
/// `GONE`
pub const STOCK_STATEMENT: Place = Place::of(0xa7e4);
/// Where each statement returns to.
pub const NEXT_STATEMENT: Place = Place::of(0xa7ea);
/// `ISCNTC`
pub const CHECK_STOP_KEY: Place = Place::of(0xa82c);
/// SYS, once its address is in `LINNUM`.
pub const CALL_MACHINE_CODE: Place = Place::of(0xe130);

// Expressions.
/// `CHKNUM`
pub const REQUIRE_NUMBER: Place = Place::of(0xad8d);
/// `EVAL`
pub const OPERAND_THROUGH_VECTOR: Place = Place::of(0xae83);
pub const STOCK_OPERAND: Place = Place::of(0xae86);
/// `FLPINT`: the accumulator as an integer in A and Y.
pub const FAC_TO_WORD: Place = Place::of(0xb1aa);
/// `FCERR`, at which USR points to begin with.
pub const ILLEGAL_QUANTITY: Place = Place::of(0xb248);
pub const VAL: Place = Place::of(0xb7ad);
/// `GIVAYF`
pub const WORD_TO_FAC: Place = Place::of(0xb391);

// Input and output.
/// `CRDO`
pub const NEW_LINE: Place = Place::of(0xaad7);
/// `STROUT`: prints the text at A and Y, up to a zero byte.
pub const PRINT_MESSAGE: Place = Place::of(0xab1e);
/// `OUTSPC`
pub const PRINT_GAP: Place = Place::of(0xab3b);
/// `OUTQST`
pub const PRINT_QUESTION_MARK: Place = Place::of(0xab45);
/// `OUTDO`
pub const PRINT_CHARACTER: Place = Place::of(0xab47);
/// `IODONE`
pub const RELEASE_CHANNEL: Place = Place::of(0xabb5);
/// `QINLIN`
pub const ASK_FOR_ANSWER: Place = Place::of(0xabf9);
/// `INPRT`
pub const PRINT_IN_LINE: Place = Place::of(0xbdc2);
/// `LINPRT`: prints the number in A (high) and X.
pub const PRINT_LINE_NUMBER: Place = Place::of(0xbdcd);
/// `EREXIT`: raises the error that the KERNAL has returned.
pub const KERNAL_ERROR: Place = Place::of(0xe0f9);
pub const SELECT_OUTPUT: Place = Place::of(0xe118);
pub const SELECT_INPUT: Place = Place::of(0xe11e);
/// Each of these four begins when the statement's parameters have been read.
pub const SAVE_PROGRAM: Place = Place::of(0xe159);
pub const LOAD_PROGRAM: Place = Place::of(0xe16f);
pub const OPEN_FILE: Place = Place::of(0xe1c1);
pub const CLOSE_FILE: Place = Place::of(0xe1ca);

// Places of our own, where the original creates arrays and formats numbers. Native code leads to
// them through `Host::own`, since a snapshot may have them elsewhere.
/// Where 6502 code returns to a paused operation.
pub const RESUME: Place = Place::of(0xb270);
/// Where the program counter rests while a paused operation pays its debt.
pub const OPERATION_SETTLES: Place = Place::of(0xb271);
/// The same between two statements.
pub const STATEMENT_SETTLES: Place = Place::of(0xb272);
pub const ASK_FOR_MORE: Place = Place::of(0xb273);
pub const SAY_REDO: Place = Place::of(0xb274);
pub const SAY_EXTRA_IGNORED: Place = Place::of(0xb275);
/// Reads an item of INPUT, GET or READ through a wedged `CHRGET`, in three steps.
pub const READ_ITEM: Place = Place::of(0xb276);
pub const ITEM_BEGUN: Place = Place::of(0xb277);
pub const ITEM_READ: Place = Place::of(0xb278);
/// Lets a wedge see the character before or after an item.
pub const REREAD_ITEM: Place = Place::of(0xb279);
/// Prints X characters from `INDEX`, with Y at 0.
pub const PRINT_TEXT: Place = Place::of(0xbe00);
/// Prints Y, X times.
pub const PRINT_RUN: Place = Place::of(0xbe20);
/// Puts GET's key in the input buffer.
pub const FETCH_KEY: Place = Place::of(0xbe30);
/// Prints the error message at `INDEX`, and goes on as errors do.
pub const REPORT_ERROR: Place = Place::of(0xbe40);

/// The places of our own, with the names by which snapshots know them.
pub const LABELS: [(Place, &str); 14] = [
    (PRINT_TEXT, "print_text"),
    (PRINT_RUN, "print_run"),
    (FETCH_KEY, "fetch_key"),
    (REPORT_ERROR, "report_error"),
    (RESUME, "resume_operation"),
    (OPERATION_SETTLES, "operation_settles"),
    (STATEMENT_SETTLES, "statement_settles"),
    (ASK_FOR_MORE, "ask_for_more"),
    (SAY_REDO, "say_redo"),
    (SAY_EXTRA_IGNORED, "say_extra_ignored"),
    (READ_ITEM, "read_item"),
    (ITEM_BEGUN, "item_begun"),
    (ITEM_READ, "item_read"),
    (REREAD_ITEM, "reread_item"),
];
