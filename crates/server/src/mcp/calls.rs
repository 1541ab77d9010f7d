//! One `tools/call`, from its arguments to what the host gets.

use std::sync::Arc;

use giftgenius_contract::{ErrorCode, OrderMode, Tool, ToolError, ToolResult};
use giftgenius_tools::in_line;
use serde_json::{Map, Value, json};

use super::ordering::{Conversation, cart};
use super::server::McpServer;
use super::workload;
use crate::live_catalog::CatalogVersion;
use crate::orders::Caller;
use crate::storefront::Freshness;

/// What is known of the caller.
pub struct McpCaller {
    pub caller: Caller,
    /// Where the host says which it is.
    pub conversation: Option<Conversation>,
    /// The host's hint at the person's language.
    pub language: Option<&'static str>,
    /// Whether the host can ask the person itself, and has no widget that would.
    pub is_asked_by_host: bool,
    /// The state and the answers of an elicitation that has come back.
    pub elicited: Option<(String, Value)>,
}

pub enum Reply {
    /// With what only the widget may see.
    Done(ToolResult, Map<String, Value>),
    /// An elicitation request, and the state that must come back with its answer.
    Ask(Value, String),
}

impl From<ToolResult> for Reply {
    fn from(result: ToolResult) -> Self {
        Self::Done(result, Map::new())
    }
}

impl From<ToolError> for Reply {
    fn from(error: ToolError) -> Self {
        ToolResult::from(error).into()
    }
}

impl McpServer {
    pub(super) async fn call(self: &Arc<Self>, tool: Tool, arguments: Value, caller: McpCaller) -> Reply {
        let workers = match tool {
            Tool::CreateGiftOrder => &self.server.order_workers,
            Tool::GetGift => &self.server.detail_workers,
            Tool::ProfileToSegments | Tool::RecommendGifts | Tool::SimilarGifts | Tool::PlanGifts => {
                &self.server.search_workers
            }
        };
        let mcp = Arc::clone(self);
        workers.run(move || mcp.answer(tool, arguments, &caller)).await
    }

    fn answer(&self, tool: Tool, mut arguments: Value, caller: &McpCaller) -> Reply {
        // A profile's language is better told from its text.
        if let Some(language) = caller.language.filter(|_| tool != Tool::ProfileToSegments)
            && arguments["locale"].is_null()
        {
            arguments["locale"] = language.into();
        }
        let mut reply = self.run(tool, &mut arguments, caller).unwrap_or_else(Reply::from);
        if let (Tool::RecommendGifts, Reply::Done(result, _), Some(counter)) =
            (tool, &reply, &self.server.insights)
        {
            counter.count_in_chat(&caller.caller, &arguments, &result.structured_content);
        }
        // Some hosts tell a widget neither which tool ran nor with what.
        if let Reply::Done(_, meta) = &mut reply {
            // The id lets the widget find its state again, where the host keeps none for it.
            let id = format!("{:x}", u64::from_le_bytes(giftgenius_orders::random()));
            meta.insert(
                "giftgenius/call".into(),
                json!({ "id": id, "tool": tool.name(), "arguments": arguments }),
            );
        }
        reply
    }

    /// Leaves the arguments as the tool took them.
    fn run(&self, tool: Tool, arguments: &mut Value, caller: &McpCaller) -> Result<Reply, ToolError> {
        if let (Tool::CreateGiftOrder, Some((state, responses))) = (tool, &caller.elicited) {
            // The stored quote counts, whatever arguments came back with it.
            return self.take_elicited(state, responses);
        }
        let version = self.server.live.current();
        *arguments = version.checked(tool, arguments)?;
        match tool {
            Tool::ProfileToSegments => Ok(version.look_up(tool, arguments, None).into()),
            Tool::RecommendGifts | Tool::SimilarGifts | Tool::PlanGifts => {
                self.search(&version, tool, arguments)
            }
            Tool::GetGift => {
                self.refuse_digital(&version, &arguments["giftId"])?;
                self.details(&version, arguments)
            }
            Tool::CreateGiftOrder => {
                let lines =
                    [&*arguments].into_iter().chain(arguments["more"].as_array().into_iter().flatten());
                for (at, line) in lines.enumerate() {
                    self.refuse_digital(&version, &line["giftId"]).map_err(|error| in_line(error, at))?;
                }
                self.order(arguments, caller)
            }
        }
    }

    fn search(
        &self,
        version: &CatalogVersion,
        tool: Tool,
        arguments: &mut Value,
    ) -> Result<Reply, ToolError> {
        if self.server.live.catalog().chat.physical_only {
            if arguments["delivery"] == "digital" {
                let problem = "must be \"physical\" or left out: only physical goods are offered here.";
                return Err(ToolError::invalid("delivery", problem));
            }
            arguments["delivery"] = "physical".into();
        }
        workload::check(arguments)?;
        Ok(version.look_up(tool, arguments, None).into())
    }

    /// `get_gift` with the shop's present prices, and with what an order can take along to the shop.
    fn details(&self, version: &CatalogVersion, arguments: &Value) -> Result<Reply, ToolError> {
        let (manifest, gift) = (version.engine.manifest(), version.gift(&arguments["giftId"])?);
        let shop = self.server.orders.storefront.ask(manifest, &gift, Freshness::Recent);
        let mut result = version.look_up(Tool::GetGift, arguments, shop.as_ref().map(|shop| (&gift, shop)));
        if result.is_error || manifest.orders.mode != OrderMode::Cart {
            return Ok(result.into());
        }
        let carries = cart::carried(manifest, &gift, shop.as_ref());
        if !carries.contains(&"note") {
            result
                .add_line("A gift note cannot be passed to the shop with this gift, so do not ask for one.");
        }
        Ok(Reply::Done(result, Map::from_iter([("giftgenius/carries".into(), json!(carries))])))
    }

    fn refuse_digital(&self, version: &CatalogVersion, gift_id: &Value) -> Result<(), ToolError> {
        if self.server.live.catalog().chat.physical_only && version.is_digital(gift_id) {
            let problem = "is a digital gift, and only physical goods are offered here. Choose another gift.";
            return Err(ToolError::in_field(ErrorCode::NotFound, "giftId", problem));
        }
        Ok(())
    }
}
