//! The catalog's engine, which is another wasm. `web/src/engine/client.ts` is the other side.

use std::cell::RefCell;
use std::rc::Rc;

use giftgenius_catalog::Manifest;
use giftgenius_contract::output::{Question, Quote};
use giftgenius_contract::{ErrorCode, ToolError, ToolResult, from_json};
use js_sys::{JsString, Promise};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// Arguments and answers are JSON text.
    pub type Engine;

    #[wasm_bindgen(method, getter)]
    fn url(this: &Engine) -> String;

    #[wasm_bindgen(method, getter)]
    fn manifest(this: &Engine) -> JsString;

    #[wasm_bindgen(method, getter, js_name = arePricesLive)]
    fn are_prices_live(this: &Engine) -> bool;

    #[wasm_bindgen(method)]
    fn definitions(this: &Engine) -> String;

    /// Calls one of the methods of `crates/page-engine/src/bindings.rs`, with a list of arguments.
    #[wasm_bindgen(method)]
    fn ask(this: &Engine, method: &str, arguments: &str) -> Promise;

    #[wasm_bindgen(method, js_name = lookUp)]
    fn look_up(this: &Engine, tool: &str, arguments: &str, is_agent: bool) -> Promise;

    #[wasm_bindgen(method)]
    fn storefront(this: &Engine, step: &str, request: &str) -> Promise;

    #[wasm_bindgen(method)]
    fn report(this: &Engine, tool: &str, arguments: &str, output: &str, is_agent: bool);

    #[wasm_bindgen(method)]
    fn hold(this: &Engine, change: i32);
}

pub(super) struct Catalog {
    engine: Engine,
    /// With the text that it was read from.
    manifest: RefCell<(JsString, Rc<Manifest>)>,
    /// By language.
    opening_questions: RefCell<Vec<(&'static str, Vec<Question>)>>,
}

impl Catalog {
    pub fn new(engine: Engine) -> Result<Self, String> {
        let manifest = RefCell::new(read(engine.manifest())?);
        Ok(Self { engine, manifest, opening_questions: RefCell::default() })
    }

    /// The folder's absolute address, with a slash at the end, or an address with a `*` for the file's name.
    pub fn url(&self) -> String {
        self.engine.url()
    }

    /// That of the version that the engine is on.
    pub fn manifest(&self) -> Rc<Manifest> {
        let text = self.engine.manifest();
        if text != self.manifest.borrow().0
            && let Ok(newer) = read(text)
        {
            self.manifest.replace(newer);
        }
        Rc::clone(&self.manifest.borrow().1)
    }

    /// Whether the shop vouched for the prices of the last answer.
    pub fn are_prices_live(&self) -> bool {
        self.engine.are_prices_live()
    }

    /// The tools as WebMCP has them.
    pub fn definitions(&self) -> Vec<Value> {
        serde_json::from_str::<Value>(&self.engine.definitions())
            .ok()
            .and_then(|all| all.as_array().cloned())
            .unwrap_or_default()
    }

    /// Calls a tool that only reads, with the shop's present prices, and tells the page's scripts of it.
    pub async fn look_up(&self, tool: &str, arguments: &Value, is_agent: bool) -> ToolResult {
        result_in(json_of(self.engine.look_up(tool, &arguments.to_string(), is_agent)).await)
    }

    /// Runs a call that nobody waits for.
    pub async fn rehearse(&self, tool: &str, arguments: &Value, is_complete: bool) -> Option<ToolResult> {
        let answer = self.ask("rehearse", json!([tool, arguments.to_string(), is_complete])).await;
        answer.is_object().then(|| result_in(answer))
    }

    pub async fn quote(&self, arguments: &Value) -> Result<Quote, ToolResult> {
        let answer = self.ask("quote", json!([arguments.to_string()])).await;
        from_json(&answer["quote"]).map_err(|_| result_in(answer.clone()))
    }

    /// Keeps the engine from dropping the gifts' text until `work` is done.
    pub async fn holding<T>(&self, work: impl Future<Output = T>) -> T {
        self.engine.hold(1);
        let outcome = work.await;
        self.engine.hold(-1);
        outcome
    }

    /// Moves on to the catalog's newest version, if it can be had.
    pub async fn refresh(&self) {
        self.ask("refresh", json!([])).await;
    }

    /// Asks the shop afresh about these gifts, for an order of that variant.
    pub async fn check_prices(&self, gift_ids: &[&str], ordered_id: &str) {
        self.ask("checkPrices", json!([json!(gift_ids).to_string(), ordered_id])).await;
    }

    /// Takes one step with the shop's storefront, as `web/src/storefront/index.ts` describes them.
    pub async fn ask_storefront(&self, step: &str, gift_id: &str, quote: Value) -> Value {
        let mut request = self.ask("listing", json!([gift_id])).await;
        request["quote"] = quote;
        json_of(self.engine.storefront(step, &request.to_string())).await
    }

    /// Tells the page's scripts of a call.
    pub fn report(&self, tool: &str, arguments: &Value, output: &Value, is_agent: bool) {
        self.engine.report(tool, &arguments.to_string(), &output.to_string(), is_agent);
    }

    pub async fn learn_opening_questions(&self, language: &'static str) {
        let questions = from_json(&self.ask("openingQuestions", json!([language])).await).unwrap_or_default();
        self.opening_questions.borrow_mut().retain(|(own, _)| *own != language);
        self.opening_questions.borrow_mut().push((language, questions));
    }

    /// Those of another language stand in until its own have arrived.
    pub fn opening_questions(&self, language: &str) -> Vec<Question> {
        let learnt = self.opening_questions.borrow();
        let own = learnt.iter().find(|(own, _)| *own == language).or(learnt.last());
        own.map(|(_, questions)| questions.clone()).unwrap_or_default()
    }

    async fn ask(&self, method: &str, arguments: Value) -> Value {
        json_of(self.engine.ask(method, &arguments.to_string())).await
    }
}

fn read(text: JsString) -> Result<(JsString, Rc<Manifest>), String> {
    let manifest = Manifest::parse(String::from(&text).as_bytes()).map_err(|error| error.to_string())?;
    Ok((text, Rc::new(manifest)))
}

async fn json_of(answer: Promise) -> Value {
    let answer = JsFuture::from(answer).await;
    answer.ok().and_then(|json| serde_json::from_str(&json.as_string()?).ok()).unwrap_or_default()
}

pub(super) fn result_in(mut answer: Value) -> ToolResult {
    let Ok(content) = from_json(&answer["content"]) else {
        let message = "The engine gave no result. Try again shortly.";
        return ToolError::new(ErrorCode::CatalogUnavailable, message).into();
    };
    let is_error = answer["isError"] == true;
    ToolResult { content, structured_content: answer["structuredContent"].take(), is_error }
}
