//! Lists what each folder of `data/` lacks, with the English one as the measure.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use toml::{Table, Value};

/// Keys of `grammar.toml` that a language needs only if it works that way, and tables whose keys are its own choice.
const OPTIONAL_GRAMMAR: [&str; 14] = [
    "fronts_objects",
    "noun_endings",
    "stemmer.",
    "request.free",
    "request.fan",
    "age.ordinal",
    "age.words.",
    "currencies.",
    "numbers.",
    "ceremonies.",
    "rules_out.",
    "denial.",
    "product.motif",
    "budget.thousand",
];

pub fn languages() -> Vec<String> {
    let folders = fs::read_dir("../data").unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    folders.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

/// A file's content, or that of a folder's files together. What is missing is empty.
fn table(path: &Path) -> Table {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| table(&entry.unwrap().path())).collect();
    }
    match fs::read_to_string(path) {
        Ok(json) if path.extension().is_some_and(|ending| ending == "json") => {
            serde_json::from_str(&json).unwrap()
        }
        Ok(text) => text.parse().unwrap_or_else(|error| panic!("{}: {error}", path.display())),
        Err(_) => Table::new(),
    }
}

/// The dotted path of each value that is not blank.
fn keys(table: &Table) -> BTreeSet<String> {
    let own = |(key, value): (&String, &Value)| match value {
        Value::Table(inner) => {
            keys(inner).iter().map(|rest| format!("{key}.{rest}")).chain([key.clone()]).collect()
        }
        Value::String(text) if text.is_empty() => Vec::new(),
        _ => vec![key.clone()],
    };
    table.iter().flat_map(own).collect()
}

/// What every language must have of an English key, if anything. Any one of the answers will do.
fn required(name: &str, key: &str) -> Vec<String> {
    let (id, field) = key.split_once('.').unwrap_or((key, ""));
    let any_of = |fields: &[&str]| fields.iter().map(|field| format!("{id}.{field}")).collect();
    match (name, field) {
        ("segments", "") if id != "general" => any_of(&["likes", "things", "names", "shuns"]),
        ("segments", "label" | "fan") => vec![key.to_owned()],
        ("knowledge", "") => any_of(&["is", "has"]),
        ("situations", "") => any_of(&["said"]),
        ("import.toml", "price") if id != "shopify" => vec![key.to_owned()],
        ("import.toml", "") if ["yes", "no", "sold_out"].contains(&id) => vec![key.to_owned()],
        ("segments" | "knowledge" | "situations" | "products" | "import.toml", _) => Vec::new(),
        ("grammar.toml", _) if OPTIONAL_GRAMMAR.iter().any(|optional| key.starts_with(optional)) => {
            Vec::new()
        }
        _ => vec![key.to_owned()],
    }
}

fn gaps(folder: &Path) -> Vec<String> {
    let english =
        fs::read_dir("../data/en").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut gaps = Vec::new();
    for name in english.chain(["glossary.toml".to_owned()]).collect::<BTreeSet<_>>() {
        if !folder.join(&name).exists() {
            gaps.push(format!("{name} is missing"));
            continue;
        }
        let own = keys(&table(&folder.join(&name)));
        let wanted = keys(&table(&Path::new("../data/en").join(&name)));
        let lacking = wanted.iter().map(|key| required(&name, key));
        let lacking = lacking.filter(|any| !any.is_empty() && !any.iter().any(|key| own.contains(key)));
        gaps.extend(lacking.map(|any| format!("{name} lacks {}", any.join(" or "))));
    }
    gaps
}

#[test]
fn no_language_folder_lacks_anything() {
    let mut report = Vec::new();
    for code in languages().iter().filter(|code| *code != "en") {
        report.extend(gaps(&Path::new("../data").join(code)).iter().map(|gap| format!("data/{code}/{gap}")));
    }
    assert!(report.is_empty(), "\n{}", report.join("\n"));
}

#[test]
fn a_folder_that_was_only_begun_gets_a_list_of_what_to_write() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("begun-language");
    fs::create_dir_all(folder.join("segments")).unwrap();
    fs::write(folder.join("segments/play.toml"), "chess = { label = 'Szachy', likes = 'szachy' }").unwrap();
    let gaps = gaps(&folder);
    let has = |start: &str| gaps.iter().any(|gap| gap.starts_with(start));
    assert!(
        has("grammar.toml is missing")
            && has("segments lacks chess.fan")
            && has("segments lacks golf.likes or")
    );
    assert!(!has("segments lacks chess.l"));
}
