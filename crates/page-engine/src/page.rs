//! What the engine asks of the page. `web/src/engine/page.ts` is the other side.

use js_sys::{Promise, Uint8Array};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// The page, which may be on another thread.
    pub type Page;

    /// Begins a download, for [`bytes_of`]. `is_fresh` goes past every cache.
    #[wasm_bindgen(method)]
    pub fn read(this: &Page, name: &str, is_fresh: bool) -> Promise;

    /// A file of an older format in the present one, for [`bytes_of`].
    #[wasm_bindgen(method)]
    pub fn upgrade(this: &Page, name: &str, bytes: Vec<u8>) -> Promise;

    #[wasm_bindgen(method)]
    fn storefront(this: &Page, step: &str, request: &str) -> Promise;

    /// Tells it of a newer manifest, as its text.
    #[wasm_bindgen(method, js_name = takeManifest)]
    pub fn take_manifest(this: &Page, manifest: &str);

    /// Tells it whether the shop vouched for the prices of the last answer.
    #[wasm_bindgen(method)]
    pub fn vouch(this: &Page, are_prices_live: bool);
}

impl Page {
    pub(crate) async fn ask_offers(&self, request: &Value) -> Value {
        let answer = JsFuture::from(self.storefront("offers", &request.to_string())).await;
        answer.ok().and_then(|json| serde_json::from_str(&json.as_string()?).ok()).unwrap_or_default()
    }
}

/// The page answers with the bytes, or with the cause of a failure as text.
pub(crate) async fn bytes_of(promise: Promise) -> Result<Vec<u8>, String> {
    let answer = JsFuture::from(promise).await.map_err(|_| "A download was dropped.")?;
    answer.as_string().map_or_else(|| Ok(Uint8Array::new(&answer).to_vec()), Err)
}
