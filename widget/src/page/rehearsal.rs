//! Runs the search that is being typed on a copy of the model, so that Enter finds its files at hand.
//!
//! It goes straight to the catalog. So nothing is shown, counted or reported, and the shop is not asked for prices.

use super::catalog::Catalog;
use crate::model::{Effect, Event, Model};

pub(super) async fn rehearse(catalog: &Catalog, mut copy: Model, is_complete: bool) {
    let call_of = |effect| if let Effect::Call(call) = effect { Some(call) } else { None };
    let mut event = Event::Submitted;
    while let Some(call) = copy.update(event).into_iter().find_map(call_of) {
        let Some(result) = catalog.rehearse(call.tool.name(), &call.arguments, is_complete).await else {
            return;
        };
        event = Event::Answered(call, result);
        if !event.is_early() {
            return;
        }
    }
}
