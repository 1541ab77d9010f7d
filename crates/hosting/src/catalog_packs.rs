//! Joins a catalog's many parts into a few files with fixed names. `web/src/engine/packs.ts` reads them.
//!
//! The first pack opens with a line of JSON, which gives each part's pack, start and length.

use giftgenius_catalog::{Manifest, Part};

use crate::layout::{CATALOG_FOLDER, Files};

/// A shop's own parts stay in one pack up to this size, which is about 1 MB compressed.
const ONE_PACK_BYTES: usize = 4_000_000;
/// Beyond that, an answer should fetch only a few small packs.
const SMALL_PACK_BYTES: usize = 250_000;

/// The packs and the manifest, by their names in a theme.
pub fn catalog_packs(site: &Files, manifest: &Manifest) -> Files {
    let mut parts: Vec<(Part, &str, &[u8])> = (site.iter())
        .filter_map(|(path, bytes)| {
            let name = path.strip_prefix(CATALOG_FOLDER)?;
            Some((manifest.part_named(name)?, name, &bytes[..]))
        })
        .collect();
    parts.sort_by(|a, b| a.0.cmp(&b.0));
    let own_language = &manifest.text_languages[0];
    let read_language =
        manifest.languages.iter().find(|code| *code == own_language).unwrap_or(&manifest.languages[0]);
    // Most shoppers never need another language's.
    let groups: (Vec<_>, Vec<_>) = parts.into_iter().partition(|(part, ..)| match part {
        Part::Lexicon(code) | Part::Knowledge(code, _) => code == own_language || code == read_language,
        Part::Text(code, _) => code == own_language,
        Part::Index | Part::Rows(_) | Part::Showcase | Part::Words(_) => true,
    });

    let (mut packs, mut directory) = (Vec::<Vec<u8>>::new(), Vec::new());
    for group in <[_; 2]>::from(groups) {
        let size: usize = group.iter().map(|(.., bytes)| bytes.len()).sum();
        let (first, most) = (packs.len(), if size <= ONE_PACK_BYTES { size } else { SMALL_PACK_BYTES });
        for (_, name, bytes) in group {
            if packs[first..].last().is_none_or(|pack| pack.len() + bytes.len() > most) {
                packs.push(Vec::new());
            }
            let number = packs.len();
            directory.push(format!("\"{name}\":[{number},{},{}]", packs[number - 1].len(), bytes.len()));
            packs[number - 1].extend(bytes);
        }
    }
    if let Some(first) = packs.first_mut() {
        *first = [format!("{{{}}}\n", directory.join(",")).as_bytes(), first].concat();
    }
    let named = packs
        .into_iter()
        .zip(1..)
        .map(|(pack, n): (_, usize)| (format!("giftgenius-catalog-{n}.bin.wasm"), pack));
    let marked = [br#"{"packed":true,"#, &manifest.to_bytes()[1..]].concat();
    named.chain([("giftgenius-manifest.json.wasm".to_owned(), marked)]).collect()
}
