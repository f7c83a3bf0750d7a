//! wasm-bindgen's command, in the version that the lock file has, so that nobody need install it.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().context("usage: FOLDER MODULE...")?;
    for module in arguments {
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(&folder)?;
    }
    Ok(())
}
