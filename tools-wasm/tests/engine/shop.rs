//! A small shop to ask questions of.

use giftgenius_compiler::{Compiled, Product, Settings, Variant, compile};
use giftgenius_contract::ToolResult;
use giftgenius_contract::output::{Fit, Recommendations};
use giftgenius_tools::{Engine, Step};
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;
use serde_json::{Value, json};

pub const NOW: i64 = 1_800_000_000;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() }
}

pub fn variant(id: &str, cents: u64) -> Variant {
    Variant { id: id.into(), price: cents.into(), available: true, ..Variant::default() }
}

/// A product whose id is its title.
pub fn product(title: &str, dollars: u64) -> Product {
    Product {
        id: title.into(),
        title: title.into(),
        variants: vec![variant("only", dollars * 100)],
        ..Product::default()
    }
}

pub fn described(title: &str, description: &str) -> Product {
    Product { description: description.into(), ..product(title, 30) }
}

pub fn compiled(products: Vec<Product>, settings: &str) -> Compiled {
    let mut settings = Settings::parse(settings).unwrap();
    settings.shop.currency.get_or_insert_with(|| "USD".into());
    compile(products, &settings, NOW, &mut |_, _| {}).unwrap()
}

pub struct Shop {
    pub engine: Engine,
    pub catalog: Compiled,
}

impl Shop {
    pub fn new(products: Vec<Product>, settings: &str) -> Self {
        Self::with(compiled(products, settings))
    }

    pub fn with(catalog: Compiled) -> Self {
        Self { engine: Engine::open(&catalog.manifest.to_bytes()).unwrap(), catalog }
    }

    /// Products at $30 each.
    pub fn of(titles: &[&str]) -> Self {
        Self::new(titles.iter().map(|title| product(title, 30)).collect(), "")
    }

    pub fn file(&self, name: &str) -> &[u8] {
        &self.catalog.parts.iter().find(|(known, _)| known == name).unwrap().1
    }

    /// The step that ends a call, and the files that it asked for on the way.
    pub fn step_at(&self, tool: &str, arguments: &Value, now: i64) -> (Step, Vec<String>) {
        let mut fetched = Vec::new();
        loop {
            let Step::Needs(files) = self.engine.call(tool, arguments, now) else {
                return (self.engine.call(tool, arguments, now), fetched);
            };
            assert!(
                !files.is_empty() && files.iter().all(|file| !fetched.contains(file)),
                "asked again for {files:?}"
            );
            for file in &files {
                self.engine.supply(file, self.file(file)).unwrap();
            }
            fetched.extend(files);
        }
    }

    pub fn result(&self, tool: &str, arguments: &Value) -> ToolResult {
        match self.step_at(tool, arguments, NOW).0 {
            Step::Done(result) => result,
            step => panic!("{step:?}"),
        }
    }

    pub fn call(&self, tool: &str, arguments: &Value) -> Value {
        let result = self.result(tool, arguments);
        assert!(!result.is_error, "{}", result.text());
        result.structured_content
    }

    /// The text of a failed call.
    pub fn refusal(&self, tool: &str, arguments: &Value) -> String {
        let result = self.result(tool, arguments);
        assert!(result.is_error, "{}", result.text());
        result.text().to_owned()
    }

    /// `recommend_gifts` with these arguments over plain ones and a budget of $50.
    pub fn recommend(&self, arguments: &Value) -> Recommendations {
        Recommendations::deserialize(self.call("recommend_gifts", &request(arguments))).unwrap()
    }

    /// The whole profile of a description, passed on as it is.
    pub fn suggest(&self, description: &str) -> Recommendations {
        self.recommend(&self.call("profile_to_segments", &json!({ "description": description })))
    }

    pub fn segments_of(&self, id: &str) -> Vec<String> {
        Vec::deserialize(&self.call("get_gift", &json!({ "giftId": id }))["gift"]["segments"]).unwrap()
    }
}

pub fn request(arguments: &Value) -> Value {
    let mut request = json!({"segments": ["general"], "budget": {"min": 0, "max": 50, "currency": "USD"}, "locale": "en", "occasion": "other"});
    request.as_object_mut().unwrap().extend(arguments.as_object().unwrap().clone());
    request
}

pub fn ids(list: &Recommendations) -> Vec<&str> {
    list.items.iter().map(|item| item.id.as_str()).collect()
}

/// The ids of the gifts that are marked as matches.
pub fn matches(list: &Recommendations) -> Vec<&str> {
    list.items.iter().filter(|item| item.fit == Fit::Direct).map(|item| item.id.as_str()).collect()
}

pub fn sorted_ids(list: &Recommendations) -> Vec<&str> {
    let mut ids = ids(list);
    ids.sort_unstable();
    ids
}
