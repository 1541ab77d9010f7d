//! The files of `data/`, and the lists in them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use giftgenius_language::{LanguageSketch, Meaning, Stemmer, tokenize};
use serde::de::DeserializeOwned;

use crate::error::CompileError;

/// The code of each language folder, with its `markers`.
pub(crate) const FOLDERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/folders.rs"));

/// For a language's code, gives its files as a JSON object of paths and texts, or says why it cannot.
pub type LanguageSource = Box<dyn Fn(&str) -> Result<String, String>>;

thread_local! {
    static SOURCE: RefCell<Option<LanguageSource>> = const { RefCell::new(None) };
}

/// Says where languages come from in a build that holds none: wasm with the feature `downloaded-languages`.
pub fn download_languages_with(source: LanguageSource) {
    SOURCE.set(Some(source));
}

/// Each term's spellings, with one of its meanings.
pub(super) type Terms = Vec<(Vec<String>, Meaning)>;

pub(crate) fn has_folder(code: &str) -> bool {
    FOLDERS.iter().any(|(own, _)| *own == code)
}

/// One language's files, by their paths inside its folder.
pub(super) struct Folder<'a> {
    pub code: &'a str,
    files: BTreeMap<String, Cow<'static, str>>,
}

impl<'a> Folder<'a> {
    pub fn open(code: &'a str) -> Result<Self, CompileError> {
        if let Some(files) = built_in(code) {
            return Ok(Self { code, files });
        }
        let json = SOURCE.with_borrow(|source| source.as_ref().map(|download| download(code)));
        let json =
            json.ok_or_else(|| malformed(code, "it is missing".into()))?.map_err(CompileError::Download)?;
        let files = serde_json::from_str(&json).map_err(|error| malformed(code, error.to_string()))?;
        Ok(Self { code, files })
    }

    pub fn has(&self, file: &str) -> bool {
        self.files.contains_key(file)
    }

    pub fn read<T: DeserializeOwned>(&self, file: &str) -> Result<T, CompileError> {
        let text = self.files.get(file);
        let text = text.ok_or_else(|| self.malformed(file, "it is missing or is not UTF-8".into()))?;
        parse(&format!("{}/{file}", self.code), text)
    }

    /// The entries of all the files in a subfolder, by id.
    pub fn read_all<T: DeserializeOwned>(
        &self,
        subfolder: &str,
    ) -> Result<BTreeMap<String, T>, CompileError> {
        let mut all = BTreeMap::new();
        for file in self.files_in(subfolder) {
            for (id, entry) in self.read::<BTreeMap<String, T>>(file)? {
                if all.insert(id.clone(), entry).is_some() {
                    return Err(self.malformed(file, format!("{id} stands in another file too.")));
                }
            }
        }
        Ok(all)
    }

    /// The paths of the files in a subfolder. A missing one has none.
    pub fn files_in(&self, subfolder: &str) -> impl Iterator<Item = &str> {
        let is_inside = move |path: &&str| path.split_once('/').is_some_and(|(own, _)| own == subfolder);
        self.files.keys().map(String::as_str).filter(is_inside)
    }

    pub fn malformed(&self, file: &str, problem: String) -> CompileError {
        malformed(&format!("{}/{file}", self.code), problem)
    }
}

#[cfg(not(all(feature = "downloaded-languages", target_arch = "wasm32")))]
fn built_in(code: &str) -> Option<BTreeMap<String, Cow<'static, str>>> {
    use include_dir::{Dir, include_dir};

    static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data");
    let folder = DATA.get_dir(code)?;
    let files = folder.files().chain(folder.dirs().flat_map(Dir::files));
    let entries = files.filter_map(|file| {
        let path = file.path().strip_prefix(code).ok()?.to_str()?;
        Some((path.replace('\\', "/"), file.contents_utf8()?.into()))
    });
    Some(entries.collect())
}

#[cfg(all(feature = "downloaded-languages", target_arch = "wasm32"))]
fn built_in(_code: &str) -> Option<BTreeMap<String, Cow<'static, str>>> {
    None
}

pub(super) fn malformed(file: &str, problem: String) -> CompileError {
    CompileError::Vocabulary { file: file.to_owned(), problem }
}

pub(super) fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, CompileError> {
    toml::from_str(text).map_err(|error| malformed(file, error.to_string()))
}

/// The entries of a list that commas or line breaks separate.
pub(crate) fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', '\n']).map(str::trim).filter(|entry| !entry.is_empty())
}

pub(super) fn spellings(term: &str) -> Vec<String> {
    tokenize(term).into_iter().map(|token| token.spelling).collect()
}

/// A sketch whose markers are the first word of each entry of a list. A letter of a script without spaces is no word.
pub(crate) fn sketch(code: &str, stemmer: Stemmer, markers: &str) -> LanguageSketch {
    let words = entries(markers).filter_map(|marker| tokenize(marker).into_iter().next());
    let markers: BTreeSet<String> =
        words.filter(|word| word.unspaced().is_none()).map(|word| word.spelling).collect();
    LanguageSketch { code: code.to_owned(), stemmer, markers: markers.into_iter().collect() }
}
