//! What the app says about itself.

use anyhow::Result;
use giftgenius_catalog::Manifest;

#[derive(Debug, Default)]
pub struct App;

impl App {
    pub fn parse(_config_toml: &str) -> Result<Self> {
        Ok(Self)
    }

    pub fn fill_page(&self, page: &str, _manifest: &Manifest) -> String {
        page.to_owned()
    }
}
