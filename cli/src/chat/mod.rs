//! The gift finder in a chat: the MCP server and its widget.

use anyhow::Result;
use giftgenius_contract::Tool;
use serde_json::Value;

use crate::catalog::Catalog;

/// The tools as `tools/list` gives them.
pub fn tool_list(catalog: &Catalog, _config_toml: &str) -> Result<Vec<Value>> {
    let shop = catalog.manifest()?.shop_facts();
    Ok(Tool::ALL.iter().map(|tool| tool.mcp_definition(&shop)).collect())
}
