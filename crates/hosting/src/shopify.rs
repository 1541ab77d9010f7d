//! A theme's assets lie in one folder that they share with the theme's own, and may be of few types. An owner uploads
//! them by hand, so they are few, and an update has the same names.

use std::fmt::Write;

use giftgenius_catalog::{FORMAT, Manifest};

use crate::catalog_packs::catalog_packs;
use crate::error::PackError;
use crate::layout::{ASSET_FOLDER, Files, LOADER};

const MOST_BYTES: usize = 20_000_000;
/// The script that `web/src/all-in-one.ts` is built into, and the scripts that it stands in for.
const ALL_IN_ONE: &str = "all-in-one";
const JOINED: [&str; 6] = ["client", "runtime", "launcher", "site-tools", "output-schemas", "storefront"];

/// A file of `assets/`, whose name is `KIND-HASH.EXTENSION`.
struct Asset<'a> {
    name: &'a str,
    kind: &'a str,
    hash: &'a str,
    extension: &'a str,
    bytes: &'a [u8],
}

impl<'a> Asset<'a> {
    fn at(path: &'a str, bytes: &'a [u8]) -> Option<Self> {
        let name = path.strip_prefix(ASSET_FOLDER)?;
        let (stem, extension) = name.rsplit_once('.')?;
        let (kind, hash) = stem.rsplit_once('-')?;
        Some(Self { name, kind, hash, extension, bytes })
    }

    /// Of the types that Shopify names, `.wasm` is the only one that it neither minifies nor converts as a picture.
    fn theme_name(&self) -> String {
        match self.extension {
            "js" | "wasm" => format!("giftgenius-{}.{}", self.kind, self.extension),
            other => format!("giftgenius-{}.{other}.wasm", self.kind),
        }
    }

    /// What a script loads it by. The CDN keeps a file for as long as its `?v=` is the same.
    fn address(&self) -> String {
        if self.extension != "txt" {
            return format!("{}?v={}", self.theme_name(), self.hash);
        }
        let mut address = String::from("data:text/plain,");
        for letter in String::from_utf8_lossy(self.bytes).chars() {
            if letter.is_ascii_control() || "\"'`\\$%#".contains(letter) {
                _ = write!(address, "%{:02X}", u32::from(letter));
            } else {
                address.push(letter);
            }
        }
        address
    }
}

pub fn theme_files(site: &Files, manifest: &Manifest) -> Result<Files, PackError> {
    let assets: Vec<_> = site.iter().filter_map(|(path, bytes)| Asset::at(path, bytes)).collect();
    let all_in_one =
        assets.iter().find(|asset| asset.kind == ALL_IN_ONE).ok_or(PackError::Missing(ALL_IN_ONE))?;
    // Names hold a hash, so they occur in a script only where it loads that file.
    let relink = |script: &[u8]| {
        let rename = |script: String, asset: &Asset| {
            let address = if JOINED.contains(&asset.kind) { all_in_one } else { asset }.address();
            script.replace(&format!("{ASSET_FOLDER}{}", asset.name), asset.name).replace(asset.name, &address)
        };
        assets.iter().fold(String::from_utf8_lossy(script).into_owned(), rename).into_bytes()
    };
    let mut own = catalog_packs(site, manifest);
    own.insert(LOADER.into(), relink(site.get(LOADER).ok_or(PackError::Missing(LOADER))?));
    for asset in assets.iter().filter(|asset| !JOINED.contains(&asset.kind)) {
        let bytes = match asset.extension {
            // Only the standalone page has a stylesheet, and text is inside the scripts.
            "css" | "txt" => continue,
            _ if asset.kind == "upgrade" && manifest.format == FORMAT => continue,
            "js" => relink(asset.bytes),
            _ => asset.bytes.to_vec(),
        };
        own.insert(asset.theme_name(), bytes);
    }
    if let Some((name, _)) = own.iter().find(|(_, bytes)| bytes.len() > MOST_BYTES) {
        return Err(PackError::TooLargeForShopify(name.clone()));
    }
    let mut files: Files = own.into_iter().map(|(name, bytes)| (format!("assets/{name}"), bytes)).collect();
    files.insert("snippets/giftgenius.liquid".into(), include_str!("../templates/giftgenius.liquid").into());
    Ok(files)
}
