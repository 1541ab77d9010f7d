//! The engine as a JavaScript class, for hosts that want the tools without the widget.

use giftgenius_contract::validate;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::Step;

/// The tools over one catalog.
#[wasm_bindgen]
pub struct Engine(crate::Engine);

#[wasm_bindgen]
impl Engine {
    /// Starts from the bytes of `manifest.json`, and throws if they cannot be used.
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: &[u8]) -> Result<Engine, JsError> {
        Ok(Self(crate::Engine::open(manifest)?))
    }

    /// Takes a file that a call needs, and throws if it cannot be used.
    pub fn supply(&self, file: &str, bytes: &[u8]) -> Result<(), JsError> {
        Ok(self.0.supply(file, bytes)?)
    }

    /// Takes JSON arguments and `Date.now()`. Gives JSON: `{done: result}`, `{needs: files}` or `{confirm: quote}`.
    pub fn call(&self, tool: &str, arguments: &str, now_ms: f64) -> String {
        let step = match validate::parse(arguments) {
            Ok(arguments) => self.0.call(tool, &arguments, (now_ms / 1000.0) as i64),
            Err(error) => Step::Done(error.into()),
        };
        match step {
            Step::Done(result) => json!({ "done": result }),
            Step::Needs(files) => json!({ "needs": files }),
            Step::Confirm(quote) => json!({ "confirm": quote }),
        }
        .to_string()
    }
}
