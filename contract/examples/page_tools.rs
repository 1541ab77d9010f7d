//! Prints `tools.json`.

use giftgenius_contract::Tool;

fn main() {
    let tools: serde_json::Value = Tool::ALL.iter().map(|tool| tool.page_definition()).collect();
    println!("{tools:#}");
}
