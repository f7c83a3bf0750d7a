//! Oddities of BASIC that the recordings in `cases/` do not show. The original ROMs are the judge:
//! the ignored test runs the same table on them.

use breadbin::{Machine, Program, Roms, Standard, Stop};

/// A name, a listing, and what it prints before READY.
const QUIRKS: &[(&str, &str, &str)] = &[
    (
        "a wedge turns ! into 7 in the program, in VAL and in DATA",
        "10 FOR I=0 TO 26:READ A:POKE 828+I,A:NEXT:SYS 828:READ A:PRINT 1!+!;VAL(\"!!\");A\n\
         20 DATA 169,76,133,124,169,73,133,125,169,3,133,126,96\n\
         30 DATA 201,33,208,2,169,55,201,58,176,3,76,128,0,96,!0",
        " 24  77  70",
    ),
    (
        "a wedge knows an operand by its return address, and stands in for it",
        "10 FOR I=0 TO 44:READ A:POKE 828+I,A:NEXT:SYS 828:PRINT 1+!A*2;\"!\"\n\
         20 DATA 169,76,133,124,169,73,133,125,169,3,133,126,96\n\
         30 DATA 201,33,208,8,104,72,201,140,240,10,169,33,201,58,176,3,76,128,0,96\n\
         40 DATA 104,104,32,115,0,168,32,162,179,76,115,0",
        " 131 !",
    ),
    (
        "a statement's keyword comes in A",
        "10 FOR I=0 TO 5:READ A:POKE 828+I,A:NEXT:SYS 828,6*7\n\
         20 DATA 169,153,56,76,239,167",
        " 42",
    ),
    (
        "SYS leaves a number as the last type",
        "10 POKE 780,100:POKE 782,163:SYS 43806:SYS 44429:PRINT PEEK(13)",
        "OK\n 0",
    ),
    (
        "a variable is found beyond an end that is out of step",
        "10 A=1:B=2:POKE 47,PEEK(45)+1:PRINT B",
        " 2",
    ),
    (
        "machine code may keep a variable whose name cannot be typed",
        "10 A=1:FOR I=0 TO 8:READ A:POKE 828+I,A:NEXT:SYS 828:SYS 828\n\
         20 PRINT PEEK(47)-PEEK(45);PEEK(780)-PEEK(45)\n\
         30 DATA 169,64,133,69,133,70,76,231,176",
        " 21  16",
    ),
    (
        "DIM leaves its initial in INTFLG",
        "10 DIM W%(1):PRINT PEEK(14)",
        " 215",
    ),
    (
        "RETURN spoils FORPNT",
        "10 GOSUB 20:PRINT PEEK(74):END\n20 RETURN",
        " 255",
    ),
    (
        "the stack runs out before an operand is read",
        "10 FOR I=0 TO 7:READ A:POKE 828+I,A:NEXT:POKE 768,60:POKE 769,3:DEF FNA(X)=FNA(X):A=FNA(1)\n\
         20 DATA 165,122,141,0,4,76,116,164",
        ":",
    ),
    (
        "a trapped GOTO goes on after its number",
        "10 POKE 768,174:POKE 769,167:GOTO 5:POKE 768,139:POKE 769,227:PRINT \"ON\"",
        "ON",
    ),
    (
        "printing a number changes VARPNT",
        "10 A=1:PRINT A;PEEK(71)",
        " 1  36",
    ),
    (
        "OPEN leaves its numbers in FORPNT",
        "10 OPEN 7,3:PRINT PEEK(73);PEEK(74)",
        " 7  3",
    ),
    (
        "after a comma for a number, GET fetches no key",
        "10 POKE 631,44:POKE 632,65:POKE 198,2:GET A,B$:PRINT LEN(B$);PEEK(198):POKE 198,0",
        " 0  1",
    ),
    (
        "DEF makes a string function before it refuses it",
        "10 POKE 768,174:POKE 769,167:DEF FNA$:POKE 768,139:POKE 769,227:PRINT PEEK(47)-PEEK(45)",
        " 7",
    ),
    (
        "peek sees its own address in LINNUM",
        "10 PRINT PEEK(20);PEEK(21)",
        " 20  0",
    ),
    (
        "INTFLG follows the last name",
        "10 C%=3:PRINT PEEK(14);:A=1:PRINT PEEK(14)",
        " 128  0",
    ),
    (
        "a string before a relation is taken for a number",
        "10 A$=\"X\":B=-5+A$=\"Y\":PRINT \"NO MISMATCH\"",
        "NO MISMATCH",
    ),
    (
        "but two comparisons of strings do not chain",
        "10 PRINT A$=A$=A$",
        "?TYPE MISMATCH  ERROR IN 10",
    ),
    (
        "LIST goes by the sign flag that a hook leaves",
        "10 FOR I=0 TO 4:READ A:POKE 828+I,A:NEXT:POKE 775,3:POKE 774,60:LIST 30\n\
         20 DATA 162,0,76,26,167\n30 END",
        "30",
    ),
    (
        "a conversion leaves X at the accumulator",
        "10 FOR I=0 TO 8:READ A:POKE 828+I,A:NEXT:SYS 828,5:PRINT PEEK(781)\n\
         20 DATA 32,253,174,32,138,173,76,247,183",
        " 97",
    ),
    (
        "arithmetic leaves Y at 0, so that $BDD7 prints no sign",
        "10 FOR I=0 TO 10:READ A:POKE 828+I,A:NEXT:SYS 828\n20 DATA 160,81,32,162,179,32,113,191,76,215,189",
        "9",
    ),
    (
        "a copy of the ROM may rename a keyword",
        "10 FOR I=40960 TO 49151:POKE I,PEEK(I):NEXT:POKE 41118,70:POKE 1,54:LIST 20\n20 END",
        "20 FND",
    ),
    (
        "a copy of the ROM may send a statement elsewhere",
        "10 FOR I=40960 TO 49151:POKE I,PEEK(I):NEXT:POKE 40996,159:POKE 40997,170:POKE 1,54\n\
         20 RESTORE 6*7",
        " 42",
    ),
    (
        "the block move copies the ROM",
        "10 POKE 95,0:POKE 96,160:POKE 90,0:POKE 91,192:POKE 88,0:POKE 89,192:SYS 41919\n\
         20 POKE 1,54:PRINT PEEK(41118)",
        " 69",
    ),
];

fn check(roms: Option<Roms>) {
    for (name, listing, expected) in QUIRKS {
        let mut machine = Machine::with(Standard::Pal, roms.clone());
        machine.start(&Program::from_listing(listing).unwrap());
        assert_eq!(machine.run(100_000_000), Stop::Ready, "{name}");
        let screen = machine.screen_text();
        let printed = screen
            .trim_end()
            .trim_end_matches("READY.")
            .trim_matches('\n');
        assert_eq!(printed, *expected, "{name}");
    }
}

#[test]
fn the_built_in_firmware_has_every_quirk() {
    check(None);
}

#[test]
#[ignore = "needs the original ROMs, in the folder that BREADBIN_ROMS names"]
fn quirks_against_roms() {
    check(Some(
        Roms::open(std::env::var_os("BREADBIN_ROMS").unwrap()).unwrap(),
    ));
}
