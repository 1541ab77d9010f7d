//! `giftgenius eval`

mod cases;
mod relevance;
mod scores;

use anyhow::Result;
use clap::Subcommand;

#[derive(Debug, Subcommand)]
pub enum Eval {
    /// Score a file of labelled gift requests, and list the worst cases
    Relevance(relevance::RelevanceArgs),
}

pub fn run(eval: &Eval, config_toml: &str) -> Result<()> {
    match eval {
        Eval::Relevance(args) => relevance::run(args, config_toml),
    }
}
