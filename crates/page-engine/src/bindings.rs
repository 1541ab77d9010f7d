//! What the page calls. `web/src/engine/service.ts` is the other side. Arguments and answers are JSON text.

use std::pin::Pin;
use std::rc::Rc;

use giftgenius_contract::{Tool, ToolResult, validate};
use giftgenius_tools::Step;
use js_sys::Promise;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::catalog::{Catalog, unavailable};
use crate::page::Page;

/// The engine of one catalog.
#[wasm_bindgen]
pub struct PageEngine(Rc<Catalog>);

#[wasm_bindgen]
impl PageEngine {
    /// Throws the reason as text when the manifest is damaged or too new.
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: &str, tools: String, url: String, page: Page, now: f64) -> Result<Self, String> {
        Ok(Self(Rc::new(Catalog::open(manifest.as_bytes(), tools, url, page, seconds(now))?)))
    }

    /// Takes the page's `Date.now()` before a request, and whether any other is running.
    pub fn begin(&self, now: f64, is_idle: bool) {
        self.0.now.set(seconds(now));
        if is_idle {
            self.0.forget_text();
        }
    }

    /// Calls a tool that only reads. Gives its result, and on a second line any insights.
    #[wasm_bindgen(js_name = lookUp)]
    pub fn look_up(&self, tool: String, arguments: String) -> Promise {
        let catalog = Rc::clone(&self.0);
        promise(Box::pin(async move {
            let (result, arguments) = match validate::parse(&arguments) {
                Ok(arguments) => (catalog.look_up(&tool, &arguments).await, arguments),
                Err(error) => (error.into(), Value::Null),
            };
            let insights = catalog.insights(&tool, &arguments, &result.structured_content);
            format!("{}\n{}", json!(result), insights.unwrap_or_default())
        }))
    }

    /// Checks an order. Gives `{quote}`, or the result that refuses it.
    pub fn quote(&self, arguments: &str) -> Promise {
        let (catalog, arguments) = (Rc::clone(&self.0), parse(arguments));
        promise(Box::pin(async move {
            match catalog.call(Tool::CreateGiftOrder.name(), &arguments).await {
                Step::Confirm(quote) => json!({ "quote": quote }),
                Step::Done(result) => json!(result),
                Step::Needs(_) => json!(ToolResult::from(unavailable("The engine gave no result."))),
            }
            .to_string()
        }))
    }

    /// Fetches what a call would need. Gives its result, or `null` if it stopped short.
    pub fn rehearse(&self, tool: String, arguments: &str, is_complete: bool) -> Promise {
        let (catalog, arguments) = (Rc::clone(&self.0), parse(arguments));
        promise(Box::pin(
            async move { json!(catalog.rehearse(&tool, &arguments, is_complete).await).to_string() },
        ))
    }

    /// Moves on to the catalog's newest version, if it can be had.
    pub fn refresh(&self) -> Promise {
        let catalog = Rc::clone(&self.0);
        promise(Box::pin(async move { catalog.refresh().await.is_ok().to_string() }))
    }

    /// Asks the shop afresh about a list of gift ids, for an order of that variant.
    #[wasm_bindgen(js_name = checkPrices)]
    pub fn check_prices(&self, gift_ids: &str, ordered_id: String) -> Promise {
        let (catalog, ids) = (Rc::clone(&self.0), parse(gift_ids));
        promise(Box::pin(async move {
            let ids: Vec<_> = ids.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
            catalog.check_prices(&ids, Some(&ordered_id)).await.to_string()
        }))
    }

    /// `{shop, gift}`, as the storefront adapters need them.
    pub fn listing(&self, gift_id: &str) -> String {
        json!({ "shop": self.0.shop(), "gift": self.0.listing(gift_id) }).to_string()
    }

    /// What a shopper can choose from before any search.
    #[wasm_bindgen(js_name = openingQuestions)]
    pub fn opening_questions(&self, language: &str) -> String {
        json!(self.0.engine().opening_questions(language)).to_string()
    }
}

/// One type for all of the futures, since each would compile the bridge to JavaScript again.
fn promise(answer: Pin<Box<dyn Future<Output = String>>>) -> Promise {
    future_to_promise(async move { Ok(answer.await.into()) })
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

fn seconds(milliseconds: f64) -> i64 {
    (milliseconds / 1000.0) as i64
}
