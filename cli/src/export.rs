//! `giftgenius export`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::catalog::CatalogArgs;
use crate::output::print;
use crate::site;

#[derive(Debug, Args)]
pub struct ExportArgs {
    /// The folder to write the site to: a new or empty one, or an earlier export
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    catalog: CatalogArgs,
}

pub fn run(args: &ExportArgs, config_toml: &str) -> Result<()> {
    site::check_built()?;
    let catalog = args.catalog.open(config_toml)?;
    let tools = catalog.tools()?;
    for part in catalog.part_names(tools.engine.manifest())? {
        tools.supply(&part)?;
    }
    let out = &args.out;
    ensure!(
        !out.join(site::PAGE).exists() || out.join("giftgenius.js").exists(),
        "{} holds another site, whose {} would be overwritten. Export to a folder of its own.",
        out.display(),
        site::PAGE
    );
    let paths = site::paths(&catalog)?;
    for path in &paths {
        let bytes = site::file(&catalog, path)?
            .with_context(|| format!("{path} vanished during the export. Run it again."))?;
        let target = out.join(path);
        let written =
            target.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&target, bytes));
        written.with_context(|| format!("{} cannot be written", target.display()))?;
    }
    print(&format!("Wrote {} files to {}. Any static host can serve them.", paths.len(), out.display()))
}
