//! The listing reader: from text as people have it to a program, and back.

mod books;
mod checksums;
#[cfg(feature = "cli")]
mod commands;
mod dialects;
mod guessing;
mod notations;
mod properties;
mod reading;
mod repair;
mod warnings;

use std::path::PathBuf;

use breadbin::internals::Prg;
use breadbin::internals::listing::{self, Layout, Listing, Options, Scheme, Status};
use serde_json::Value;

const NAME: &str = "page.txt";

fn read(text: &str) -> Listing {
    Listing::read(text.as_bytes(), NAME, &Options::default()).unwrap()
}

fn repaired(text: &str) -> Listing {
    let mut listing = read(text);
    listing.repair(|_, _| ());
    listing
}

fn load(file: impl AsRef<[u8]>) -> Result<Prg, String> {
    listing::load(file.as_ref(), NAME, &Options::default()).map_err(|error| error.to_string())
}

fn prg(text: &str) -> Prg {
    load(text).unwrap()
}

fn printed(text: &str, scheme: Scheme) -> String {
    listing::print(
        &prg(text),
        Layout {
            scheme: Some(scheme),
            ..Layout::default()
        },
    )
}

fn lines_with(listing: &Listing, status: Status) -> Vec<u16> {
    let report = listing.report();
    report
        .statuses()
        .filter(|line| line.1 == status)
        .map(|line| line.0)
        .collect()
}

fn json(listing: &Listing) -> Value {
    serde_json::from_str(&listing.report().to_json()).unwrap()
}

/// The files in `tests/scans` whose names have this part.
fn scans_with(part: &str) -> Vec<PathBuf> {
    let files = std::fs::read_dir("tests/scans").unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .filter(|path| path.to_str().unwrap().contains(part))
        .collect()
}

/// A small program with something of everything.
const GAME: &str = r#"100 PRINT "{CLR}{2 DOWN}{RVS} GUESS MY NUMBER {OFF}":POKE 53280,0:POKE 53281,6
110 N0=INT(RND(1)*100)+1:T=0
120 INPUT "YOUR GUESS";G$:G=VAL(G$):T=T+1
130 IF G<N0 THEN PRINT TAB(5)"TOO LOW, TRY A LARGER NUMBER THAN THAT":GOTO 120
140 IF G>N0 THEN PRINT TAB(5)"TOO HIGH":GOTO 120
150 PRINT "RIGHT!{3 SPACES}YOU TOOK";T;"TURNS."
160 FOR I=1 TO 4:READ D:S=S+(T AND D):NEXT I
170 DATA 1000,2000,3000,4000,5000,6000,7000,8000,9000,10,20,30,40
180 PRINT "PLAY AGAIN?"
190 GET G$:IF G$="" THEN 190
200 IF LEFT$(G$,1)="Y" THEN 110
"#;
