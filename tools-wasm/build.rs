//! Compiles each language's `messages.toml` into a table, so that the engine needs no TOML parser.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::{env, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let mut languages = BTreeMap::new();
    for folder in fs::read_dir("../data")? {
        let folder = folder?;
        let file = folder.path().join("messages.toml");
        if file.exists() {
            let messages: BTreeMap<String, String> = toml::from_str(&fs::read_to_string(file)?)?;
            languages.insert(folder.file_name().to_string_lossy().into_owned(), messages);
        }
    }
    let mut table = String::from("&[");
    for (language, messages) in languages.remove_entry("en").into_iter().chain(languages) {
        write!(table, "({language:?}, &{:?}),", Vec::from_iter(messages))?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("messages.rs"), table + "]")?;
    println!("cargo::rerun-if-changed=../data");
    Ok(())
}
