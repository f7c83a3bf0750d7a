//! wasm-bindgen's command, in the version that the lock file has, so that nobody need install it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walrus::ModuleConfig;
use wasm_bindgen_cli_support::Bindgen;

/// About so many functions, beside the imports, have an index of one byte.
const SHORT_INDEXES: usize = 64;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().context("usage: FOLDER MODULE...")?;
    for module in arguments {
        Bindgen::new()
            .input_path(&module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .generate(&folder)?;
        let name = module.file_stem().context("a module has no name")?;
        shrink(&folder.join(format!("{}_bg.wasm", name.display())))?;
    }
    Ok(())
}

/// Puts functions of like names together, as they have like code for gzip to find, and drops the names.
fn shrink(path: &Path) -> Result<()> {
    let mut config = ModuleConfig::new();
    config
        .generate_name_section(false)
        .generate_producers_section(false)
        .function_order(|module, functions| {
            functions.sort_by_key(|function| Reverse(function.uses()));
            let rest = functions.get_mut(SHORT_INDEXES..).unwrap_or_default();
            rest.sort_by_key(|function| &module.funcs.get(function.id()).name);
        });
    config.parse(&std::fs::read(path)?)?.emit_wasm_file(path)
}
