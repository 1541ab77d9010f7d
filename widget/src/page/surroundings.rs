//! What Rust asks of the page. `web/src/surroundings.ts` is the other side.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlElement;

use super::download::download;
use crate::text::Text;

#[wasm_bindgen]
extern "C" {
    /// What only the page's script knows.
    pub type Surroundings;

    /// An empty, styled and visible element for a dialog.
    #[wasm_bindgen(method, js_name = openStage)]
    pub(super) fn open_stage(this: &Surroundings) -> HtmlElement;

    #[wasm_bindgen(method, js_name = closeStage)]
    pub(super) fn close_stage(this: &Surroundings);

    /// The page's language tag.
    #[wasm_bindgen(method)]
    pub(super) fn locale(this: &Surroundings) -> String;

    /// A language's tag with the visitor's region, where that is known.
    #[wasm_bindgen(method)]
    pub(super) fn regional(this: &Surroundings, language: &str) -> String;

    /// The app's `name`, `tagline`, `heading` or `starters` (one a line), where the shop states them.
    #[wasm_bindgen(method)]
    pub(super) fn about(this: &Surroundings, language: &str, key: &str) -> String;

    /// For a list in the form of a stored one.
    #[wasm_bindgen(method, js_name = shareLink)]
    pub(super) fn share_link(this: &Surroundings, list: &str) -> String;

    /// Whether the second part of this wasm has arrived.
    #[wasm_bindgen(method, js_name = hasRest)]
    pub(super) fn has_rest(this: &Surroundings) -> bool;

    /// Downloads it. If that fails, the Rust is stopped and the promise never settles.
    #[wasm_bindgen(method)]
    fn rest(this: &Surroundings) -> Promise;

    #[wasm_bindgen(method, js_name = wordsAddress)]
    fn words_address(this: &Surroundings, language: &str) -> String;
}

impl Surroundings {
    pub(super) async fn await_rest(&self) {
        _ = JsFuture::from(self.rest()).await;
    }

    /// Downloads the widget's words for a language tag. If that fails, the English ones stay.
    pub(super) async fn learn(&self, locale: &str) {
        if let Some(language) = Text::language_of(locale).filter(|code| Text::of(code).language != *code)
            && let Some(file) = download(&self.words_address(language)).await
        {
            Text::supply(language, file);
        }
    }
}
