//! `eval relevance`, and the figures that the ranking must keep.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::{json, stderr, stdout};

#[test]
fn the_scorer_counts_hits_dislikes_groups_and_empty_slots() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("shop.csv", "id,title,price\na,Fishing Rod,40\nb,Spinning Reel,40\nc,Teapot,20\n");
    write("shop.labels.tsv", "a\tsport > rods\nb\tsport > rodsmithing\nc\tkitchen\n");
    let case = |id, kind, text, rules: Value| {
        let mut case =
            json!({"id": id, "catalog": "shop", "lang": "en", "kind": kind, "text": text, "budgetMax": 50});
        case.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
        format!("{case}\n")
    };
    let cases = [
        case(
            "one",
            "negation",
            "fishing",
            json!({"relevant": ["sport"], "forbidden": [{"titleRegex": "REEL$"}]}),
        ),
        case(
            "two",
            "multi",
            "fishing and tea",
            json!({"relevant": ["sport > rods", "kitchen"], "groups": [["sport"], ["kitchen"]]}),
        ),
    ];
    write("cases.jsonl", &cases.concat());
    let scores = json(folder.path(), &["eval", "relevance", "cases.jsonl", "--json"]);
    assert_eq!(
        (&scores["precisionAt5"], &scores["byKind"]),
        (&json!(0.3), &json!({"multi": 0.4, "negation": 0.2}))
    );
    assert_eq!(
        [&scores["negationViolated"], &scores["multiBothGroups"], &scores["emptySlots"]],
        [&json!(1.0), &json!(1.0), &json!(5)]
    );
    assert!(
        stdout(folder.path(), &["eval", "relevance", "cases.jsonl", "--worst", "1"])
            .contains("one (20.0%): fishing")
    );

    write("cases.jsonl", &format!("{}\n{{\"id\": 1}}", cases[0]));
    assert!(stderr(folder.path(), &["eval", "relevance", "cases.jsonl"]).contains("Line 3 of cases.jsonl"));
}

#[test]
fn requests_with_patterns_are_sent_as_typed_and_set_beside_word_search() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("shops.json", r#"{"shop": {"currency": "EUR", "language": "en"}}"#);
    write(
        "shop.csv",
        "id,title,tags,price\na,Fishing Rod,,40\nb,Fishing Reel,used,40\nc,Fishing Net,,90\nd,Teapot,,20\n",
    );
    let case = json!({
        "id": "one", "catalog": "shop", "lang": "en", "kind": "interest", "text": "loves fishing, up to 50 euros",
        "budgetMax": 50, "accept": "fishing", "forbid": r"\| used$",
    });
    write("requests.jsonl", &case.to_string());
    let scores = json(folder.path(), &["eval", "relevance", "requests.jsonl", "--json"]);
    let figures = ["precisionAt5", "wordSearchPrecisionAt5", "requestsShowingForbidden", "overBudgetItems"];
    assert_eq!(figures.map(|name| scores[name].clone()), [json!(0.2), json!(0.2), json!(1.0), json!(0)]);
}

#[test]
#[ignore = "needs GIFTGENIUS_CORPUS"]
fn real_shops_keep_their_figures_without_and_with_notes() {
    let corpus = std::env::var_os("GIFTGENIUS_CORPUS").expect("GIFTGENIUS_CORPUS must be set");
    let folder = PathBuf::from(corpus).join("relevance/shops");
    for (flags, precision, specific, forbidden) in
        [(&[][..], 0.74, 0.9, 0.1), (&["--notes"], 0.78, 0.88, 0.1)]
    {
        let scores = json(&folder, &[&["eval", "relevance", "requests.jsonl", "--json"], flags].concat());
        let share = |value: &Value| value.as_f64().unwrap();
        assert!(
            share(&scores["precisionAt5"]) >= precision
                && share(&scores["byKind"]["specific"]) >= specific
                && share(&scores["requestsShowingForbidden"]) <= forbidden
                && share(&scores["directThatAreHits"]) >= 0.88
                && scores["overBudgetItems"] == 0,
            "{scores}"
        );
    }
}

#[test]
fn messy_marketplace_catalogs_keep_their_figures() {
    for (requests, floor) in [("market", 0.77), ("store", 0.83)] {
        let scores = json(
            Path::new("../../bench/relevance"),
            &["eval", "relevance", &format!("{requests}.jsonl"), "--json"],
        );
        assert!(
            scores["precisionAt5"].as_f64().unwrap() >= floor && scores["overBudgetItems"] == 0,
            "{scores}"
        );
    }
}

#[test]
#[ignore = "needs GIFTGENIUS_CORPUS"]
fn the_public_catalog_meets_its_targets_and_the_reference_scorer_agrees() {
    let corpus = std::env::var_os("GIFTGENIUS_CORPUS").expect("GIFTGENIUS_CORPUS must be set");
    let (folder, scratch) = (PathBuf::from(corpus).join("relevance"), tempfile::tempdir().unwrap());
    let results = scratch.path().join("results.jsonl");
    let mut scores =
        json(&folder, &["eval", "relevance", "dev.jsonl", "--json", "--results", results.to_str().unwrap()]);
    let share = |value: &Value| value.as_f64().unwrap();
    assert!(
        share(&scores["precisionAt5"]) >= 0.87
            && scores["byLang"].as_object().unwrap().values().all(|own| share(own) >= 0.7),
        "{scores}"
    );
    assert!(
        share(&scores["negationViolated"]) <= 0.1
            && share(&scores["multiBothGroups"]) >= 0.8
            && scores["overBudgetItems"] == 0,
        "{scores}"
    );

    let reference = Command::new("python3")
        .current_dir(&folder)
        .args(["score.py", "dev.jsonl"])
        .arg(&results)
        .output()
        .unwrap();
    scores.as_object_mut().unwrap().remove("worst");
    assert_eq!(scores, serde_json::from_slice::<Value>(&reference.stdout).unwrap());
}
