//! Checks a catalog's folder against the parts that its manifest and index call for.

use anyhow::{Result, bail};
use giftgenius_catalog::{Index, Manifest, Part};

use crate::catalog::OpenCatalog;

impl OpenCatalog {
    /// Finds a missing part now, and not when some shopper's search first needs it.
    ///
    /// # Errors
    /// When a part is missing, or the manifest or the index cannot be read.
    pub fn check_parts(&self) -> Result<()> {
        let manifest = self.manifest()?;
        let (index, inner_rows) = self.decoded(&manifest.file_name(&Part::Index), Index::read)?;
        let blocks = if inner_rows.is_some() { 0 } else { index.blocks() };
        let present = self.part_names(&manifest)?;
        let missing = ((0..blocks).map(Part::Rows).chain(shards(&manifest, &index)))
            .map(|part| manifest.file_name(&part))
            .find(|name| present.binary_search(name).is_err());
        if let Some(name) = missing {
            bail!("The catalog file {name} is missing. Run `giftgenius import` again.");
        }
        Ok(())
    }
}

fn shards(manifest: &Manifest, index: &Index) -> impl Iterator<Item = Part> {
    let codes = index.languages.iter().map(|language| &language.code);
    // Format 1 has no lexicon beyond those of the manifest.
    let codes = codes.filter(|code| manifest.format > 1 || manifest.languages.contains(code));
    let lexicons = codes.cloned().map(Part::Lexicon);
    let texts = (manifest.text_languages.iter())
        .flat_map(|code| (0..index.text_shards).map(|shard| Part::Text(code.clone(), shard)));
    let knowledge = (index.languages.iter().zip(&index.knowledge_shards))
        .flat_map(|(language, count)| (0..*count).map(|shard| Part::Knowledge(language.code.clone(), shard)));
    lexicons
        .chain(texts)
        .chain(knowledge)
        .chain(index.is_large().then_some(Part::Showcase))
        .chain((0..index.word_shards).map(Part::Words))
}
