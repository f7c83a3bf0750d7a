//! BASIC 4's disk commands, on the built-in firmware and on the original ROMs.

use crate::{Desk, Ran};

/// What each is about, its listing, the keys typed after it, and what the original prints.
const PROGRAMS: &[[&str; 4]] = &[
    [
        "DOPEN writes and reads, and APPEND adds",
        r#"10 DOPEN#1,"N",W:PRINT#1,"A":DCLOSE#1:APPEND#1,"N":PRINT#1,7:DCLOSE
           20 DOPEN#2,("N"),D0 ON U8:INPUT#2,A$,B:PRINT A$;B;ST;DS:DCLOSE#2"#,
        "",
        "A 7 64 0 READY.",
    ],
    [
        "a file is replaced only after @",
        r#"10 DOPEN#1,"N",W:PRINT#1,1:DCLOSE#1:DOPEN#1,"N",W:PRINT DS$:DCLOSE#1
           20 DOPEN#1,"@N",W:PRINT#1,2:DCLOSE#1:DOPEN#1,"N":INPUT#1,A:PRINT A;DS"#,
        "",
        "63, FILE EXISTS,00,00 2 0 READY.",
    ],
    [
        "RECORD places a relative file",
        r#"10 DOPEN#1,"R",L20:FOR I=1 TO 3:RECORD#1,(I):PRINT#1,"RECORD";I:NEXT
           20 RECORD#1,2,3:INPUT#1,A$:PRINT A$;DS:RECORD#1,500:PRINT DS$:DCLOSE"#,
        "",
        "CORD 2 0 50, RECORD NOT PRESENT,00,00 READY.",
    ],
    [
        "COPY, CONCAT, RENAME and SCRATCH",
        r#"10 DOPEN#1,"A",W:PRINT#1,1:DCLOSE#1:COPY "A" TO "B":CONCAT "A" TO "B":PRINT DS
           20 RENAME "B" TO "C":SCRATCH "A":PRINT DS$:DOPEN#1,"C":INPUT#1,A,B:PRINT A;B;DS"#,
        "",
        "0 01, FILES SCRATCHED,01,00 1 1 0 READY.",
    ],
    [
        "HEADER and DIRECTORY",
        r#"10 HEADER "WORK",D0,I42:DSAVE "P":COLLECT:DIRECTORY:CATALOG D0"#,
        "",
        r#"0 "WORK " 42 2A 1 "P" PRG 663 BLOCKS FREE. 0 "WORK " 42 2A 1 "P" PRG 663 BLOCKS FREE. READY."#,
    ],
    [
        "a typed SCRATCH asks first",
        r#"10 DSAVE "P":DSAVE "Q""#,
        r#"SCRATCH "P"\nNO\nSCRATCH "Q"\nY\nDIRECTORY\n"#,
        r#"READY. SCRATCH "P" ARE YOU SURE ?NO READY. SCRATCH "Q" ARE YOU SURE ?Y 01, FILES SCRATCHED,01,00 READY. DIRECTORY 0 "A " 64 2A 1 "P" PRG 663 BLOCKS FREE. READY."#,
    ],
    [
        "a typed HEADER asks first",
        r#"10 DSAVE "P""#,
        r#"HEADER "X",D0,I01\nYES\nCATALOG\n"#,
        r#"READY. HEADER "X",D0,I01 ARE YOU SURE ?YES READY. CATALOG 0 "X " 01 2A 664 BLOCKS FREE. READY."#,
    ],
    [
        "DSAVE, DLOAD and VERIFY say what they do",
        r#"10 PRINT "RAN""#,
        r#"DSAVE "P"\nVERIFY "P",8\nNEW\nDLOAD "P"\nRUN\nDLOAD "NONE"\nPRINT DS$\n"#,
        r#"RAN READY. DSAVE "P" READY. VERIFY "P",8 SEARCHING FOR P VERIFYING OK READY. NEW READY. DLOAD "P" SEARCHING FOR 0:P LOADING READY. RUN RAN READY. DLOAD "NONE" SEARCHING FOR 0:NONE ?FILE NOT FOUND ERROR READY. PRINT DS$ 62, FILE NOT FOUND,00,00 READY."#,
    ],
    [
        "DLOAD in a program chains",
        r#"10 A=A+1:PRINT A;:IF A=1 THEN DSAVE "P"
           20 IF A<3 THEN DLOAD "P""#,
        "",
        "1 2 3 READY.",
    ],
    [
        "DS$ is read once, until the drive is next used",
        r#"10 DOPEN#1,"NONE":PRINT DS;DS;LEFT$(DS$,7):A$=DS$:DCLOSE#1:X=FRE(0):PRINT DS;A$"#,
        "",
        "62 62 62, FIL 0 62, FILE NOT FOUND,00,00 READY.",
    ],
    [
        "the first status is the drive's name",
        "10 PRINT DS",
        "",
        "73 READY.",
    ],
    [
        "the commands of V2 still work",
        r#"10 OPEN 15,8,15:OPEN 1,8,2,"0:N,S,W":PRINT#1,"A";:CLOSE 1:OPEN 1,8,2,"N"
           20 GET#1,A$:PRINT A$;ST:CLOSE 1:PRINT#15,"S0:N":INPUT#15,E,E$,T:PRINT E;E$;T"#,
        r#"LOAD"$",8\nLIST\n"#,
        r#"A 64 1 FILES SCRATCHED 1 READY. LOAD"$",8 SEARCHING FOR $ LOADING READY. LIST 0 "A " 64 2A 664 BLOCKS FREE. READY."#,
    ],
    [
        "files numbered from 128 get a line feed",
        r#"10 DOPEN#128,"N",W:PRINT#128,"A":DCLOSE#128:DOPEN#1,"N"
           20 GET#1,A$:PRINT ASC(A$);:IF ST=0 THEN 20"#,
        "",
        "65 13 10 READY.",
    ],
    [
        "DIRECTORY follows CMD",
        r#"10 DOPEN#1,"L",W:CMD 1:DIRECTORY:PRINT#1:DCLOSE#1:DOPEN#1,"L"
           20 GET#1,A$:S=ST:PRINT A$;:IF S=0 THEN 20"#,
        "",
        r#"0 "A " 64 2A 0 "L" *SEQ 664 BLOCKS FREE. READY."#,
    ],
    [
        "a drive 1 and a unit 9 are missing",
        r#"10 DOPEN#1,"N",D1,W:PRINT DS:DCLOSE#1:BACKUP D0 TO D1:PRINT DS:DSAVE "P",U9"#,
        "",
        "74 31 ?DEVICE NOT PRESENT ERROR IN 10 READY.",
    ],
    [
        "the RUN key loads and runs the first program",
        r#"10 PRINT "RAN""#,
        r#"DSAVE "P"\nNEW\n{$83}"#,
        r#"RAN READY. DSAVE "P" READY. NEW READY. D🭼"* SEARCHING FOR 0:* LOADING READY. RUN RAN READY."#,
    ],
];

fn programs_print_as_they_should(flags: &[&str]) {
    for [about, listing, keys, expected] in PROGRAMS {
        let desk = Desk::with(&[("p.bas", listing)]);
        desk.run("disk create a.d64").gives(0, &[]);
        let mut command =
            desk.command("run p.bas --headless --machine pet --print transcript --disk a.d64");
        let ran = Ran::of(command.args(["--keys", keys]).args(flags));
        let words: Vec<_> = ran.stdout.split_whitespace().collect();
        assert_eq!(words.join(" "), *expected, "{about}: {}", ran.stderr);
    }
}

#[test]
fn disk_commands_work_on_the_built_in_firmware() {
    programs_print_as_they_should(&[]);
}

#[test]
#[ignore = "needs the original ROMs in $BREADBIN_ROMS"]
fn disk_commands_work_against_roms() {
    programs_print_as_they_should(&["--roms", &std::env::var("BREADBIN_ROMS").unwrap()]);
}
