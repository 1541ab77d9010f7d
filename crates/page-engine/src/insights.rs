//! What the shop learns of a search: through the DOM events, and on its own server if it has turned insights on.

use giftgenius_contract::{Money, Tool};
use giftgenius_insights::{Search, has_limit, is_fitted};
use serde_json::{Value, json};

use crate::catalog::Catalog;

impl Catalog {
    /// What `web/src/engine/events.ts` cannot tell from a list of gifts by itself, and what is to be counted where.
    pub fn insights(&self, tool: &str, arguments: &Value, result: &Value) -> Option<Value> {
        let max = result["meta"]["budget"]["max"].as_f64()?;
        let engine = self.engine();
        let manifest = engine.manifest();
        let dearest = engine.loaded_index().map_or(0, |index| index.prices.dearest);
        let dearest = Money::from_minor(dearest, &manifest.currency).amount;
        let mut insights = json!({ "fitted": is_fitted(result), "hasLimit": has_limit(max, dearest) });
        if manifest.insights.is_some()
            && tool == Tool::RecommendGifts.name()
            && let Some(search) = Search::of(arguments, result, dearest)
        {
            let beside_catalog = format!("{}..", self.url);
            let server = manifest.insights_server().unwrap_or(&beside_catalog);
            insights["counted"] = json!({ "server": server, "search": json!(search).to_string() });
        }
        Some(insights)
    }
}
