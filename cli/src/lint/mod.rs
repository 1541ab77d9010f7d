//! `giftgenius lint`

use anyhow::{Result, bail};

#[derive(Debug, clap::Args)]
pub struct LintArgs {}

pub fn run(_args: &LintArgs, _config_toml: &str) -> Result<std::process::ExitCode> {
    bail!("This command is not built yet.")
}
