//! `breadbin convert`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::output::write_output;
use super::overwrite::{Files, extensions};
use super::{assemble, disk};
use crate::frontend::reading::{Input, Kind, ListingFlags, Placed, STANDARD_STREAM, style_parser};
use crate::frontend::shown;
use crate::listing::{self, Dialect, Layout, Scheme, Style};
use crate::media::Format;
use crate::model::Model;

const EXAMPLES: &str = "\
Examples:
  breadbin convert game.bas game.prg
  breadbin convert game.bas game.d64                      onto a disk, new or not, as GAME
  breadbin convert game.bas game.prg --machine pet        with its keywords and load address
  breadbin convert game.s game.prg                        assembled, with its labels in game.lbl
  breadbin convert game.prg - --style petcat
  breadbin convert game.prg print.txt --checksums proofreader --width 40
  breadbin convert ahoy.txt game.bas --style compute      from one notation to another

--style is the notation of OUT, or of IN when OUT is a program.";

/// Turn a listing or assembly source into a .prg or a disk, or a program into a listing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("style", |style| style.help("The notation to write [default: compute], or to read if OUT is a program")))]
pub struct Args {
    /// A listing, picture, PDF, .s, .prg, disk or tape; - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .prg, a .d64, .g64, .d71 or .d81, or else a listing; - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Write a program, whatever OUT is called
    #[arg(long, conflicts_with_all = ["checksums", "width"])]
    prg: bool,
    /// Where the labels of assembly source go [default: beside OUT, as a .lbl]
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// The notation of IN [default: detected]
    #[arg(long, value_name = "STYLE", value_parser = style_parser())]
    from: Option<Style>,
    /// Print a checksum with each line
    #[arg(long, value_name = "SCHEME", value_parser = scheme_parser(), num_args = 0..=1, default_missing_value = Scheme::Proofreader.name())]
    checksums: Option<Scheme>,
    /// Cut long lines at this column
    #[arg(long, value_name = "COLUMNS", value_parser = RangedU64ValueParser::<usize>::new().range(Layout::WIDTHS))]
    width: Option<usize>,
    /// Convert damaged lines and a cut-off or too long program as they stand, and replace a program on a disk
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    listing: ListingFlags,
}

fn scheme_parser() -> impl TypedValueParser<Value = Scheme> {
    PossibleValuesParser::new(Scheme::FOR_BASIC.iter().map(|scheme| scheme.name()))
        .try_map(|name| name.parse())
}

pub fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let Args {
        input,
        output,
        checksums,
        width,
        mut listing,
        ..
    } = args;
    let name = shown(&output);
    let format = Format::by_name(&output);
    let writes_prg = match format {
        None => args.prg,
        Some(Format::Prg | Format::Disk) => true,
        Some(_) => {
            bail!("{name}: `convert` writes a listing, a .prg or a disk")
        }
    };
    ensure!(
        !writes_prg || checksums.is_none() && width.is_none(),
        "{name}: --checksums and --width are for writing a listing"
    );
    let mut files = Files::reading(listing.errata.iter().chain([&input]));
    if output != Path::new(STANDARD_STREAM) {
        let own = match format {
            Some(Format::Disk) => extensions::IMAGE,
            _ if writes_prg => extensions::PROGRAM,
            _ => extensions::LISTING,
        };
        files.claim(&output, own)?;
    }
    let input = Input::read(&input)?;
    if assemble::is_source(&input)? {
        ensure!(
            writes_prg,
            "{name}: assembly source becomes a .prg or a disk; see --prg"
        );
        let target = assemble::Target {
            output: &output,
            labels: args.labels,
            may_replace: args.force,
        };
        return assemble::convert(&input, target, files).map(|()| ExitCode::SUCCESS);
    }
    ensure!(
        args.labels.is_none(),
        "{}: --labels is for assembly source",
        input.name
    );
    let style = listing.style;
    listing.style = args.from.or(style.filter(|_| {
        writes_prg
            && input
                .kind()
                .is_ok_and(|kind| matches!(kind, Kind::Listing | Kind::Pictures))
    }));
    let Placed { prg, model, .. } = input.program(&listing, args.force)?;
    if writes_prg && !args.force {
        listing::ensure_fits(&prg, model).with_context(|| input.name.clone())?;
    }
    if format == Some(Format::Disk) {
        return disk::add_program(&output, &prg, args.force).map(|()| ExitCode::SUCCESS);
    }
    let layout = Layout {
        style: style.unwrap_or_default(),
        dialect: (listing.dialect_to_list()).or((model != Model::C64).then(|| Dialect::of(model))),
        scheme: checksums,
        width,
    };
    let bytes = if writes_prg {
        prg.to_bytes()
    } else {
        listing::print(&prg, layout).into_bytes()
    };
    write_output(&output, &bytes).map(|()| ExitCode::SUCCESS)
}
