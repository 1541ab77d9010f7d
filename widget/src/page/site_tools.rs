//! The guards that `GiftGenius.registerTool` shares with the built-in tools. They need no catalog.

use std::pin::Pin;

use giftgenius_contract::{ToolError, validate};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;

use super::bindings::promise;
use super::dialog::{self, Question};
use super::surroundings::Surroundings;
use crate::views::quote::Subject;

/// Checks JSON arguments against a JSON schema. Gives `{value}` or `{error}` as JSON.
#[wasm_bindgen(js_name = checkArguments)]
pub fn check_arguments(schema: &str, arguments: &str) -> String {
    let schema = serde_json::from_str(schema).unwrap_or_default();
    reply(validate::parse(arguments).and_then(|arguments| validate::check(&schema, &arguments)))
}

/// Asks the person to confirm `{title, message, action, dismiss, rows, isFromAgent}`. Gives `{value}` or `{error}` as JSON.
#[wasm_bindgen(js_name = askPerson)]
pub fn ask_person(surroundings: Surroundings, request: &str, signal: Option<AbortSignal>) -> js_sys::Promise {
    let request = serde_json::from_str(request).unwrap_or_default();
    promise(Box::pin(async move {
        surroundings.await_rest().await;
        ask_later(surroundings, &request, signal).await
    }))
}

#[inline(never)]
fn ask_later(
    surroundings: Surroundings,
    request: &Value,
    signal: Option<AbortSignal>,
) -> Pin<Box<dyn Future<Output = String>>> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let rows = request["rows"].as_array().into_iter().flatten().map(|row| (text(&row[0]), text(&row[1])));
    let subject = Subject::Request {
        title: text(&request["title"]),
        message: text(&request["message"]),
        action: text(&request["action"]),
        dismiss: text(&request["dismiss"]),
        rows: rows.collect(),
    };
    let question =
        Question { subject, locale: surroundings.locale(), is_from_agent: request["isFromAgent"] == true };
    Box::pin(
        async move { reply(dialog::ask(&surroundings, question, signal.as_ref()).await.map(Value::Bool)) },
    )
}

fn reply(outcome: Result<Value, ToolError>) -> String {
    outcome.map_or_else(|error| json!({ "error": error }), |value| json!({ "value": value })).to_string()
}
