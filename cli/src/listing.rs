//! `giftgenius listing`

use anyhow::{Result, bail};

#[derive(Debug, clap::Args)]
pub struct ListingArgs {}

pub fn run(_args: &ListingArgs, _config_toml: &str) -> Result<()> {
    bail!("This command is not built yet.")
}
