//! MCP's methods, in the terms of the `rmcp` library.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{Tool, ToolResult};
use giftgenius_text::Text;
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
    GetPromptRequestParams, GetPromptResponse, GetPromptResult, InputRequiredResult, ListPromptsResult,
    ListResourcesResult, ListToolsResult, MetaObject, PaginatedRequestParams, ProtocolVersion,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Map, Value, json};

use super::calls::{McpCaller, Reply};
use super::connection;
use super::ordering::Conversation;
use super::ordering::elicitation;
use super::server::{Advertised, McpServer, typed};
use super::tools::{self, instructions};
use super::widget::WidgetResource;
use crate::blocking::blocking;
use crate::orders::{Caller, Person};
use crate::state::ServerState;

const APPS_EXTENSION: &str = "io.modelcontextprotocol/ui";
/// How long a host may keep the lists and the widget. An import can change them.
const CACHE_MILLISECONDS: u64 = 300_000;

type CallContext = RequestContext<RoleServer>;

#[derive(Clone)]
pub struct McpHandler(pub Arc<McpServer>);

impl ServerHandler for McpHandler {
    fn get_info(&self) -> ServerConfig {
        let ServerState { live, access, .. } = &*self.0.server;
        let (engine, app) = (live.current().engine, &live.catalog().app);
        let manifest = engine.manifest();
        let text = app.text(&manifest.locale);
        let capabilities =
            json!({ "tools": {}, "resources": {}, "prompts": {}, "extensions": { APPS_EXTENSION: {} } });
        let identity = json!({
            "name": "giftgenius",
            "version": env!("CARGO_PKG_VERSION"),
            "title": app.name(&manifest.locale, manifest),
            "description": text.short_description,
            "icons": [{ "src": app.icon(&access.address) }],
            "websiteUrl": manifest.shop.url,
        });
        ServerConfig::new(typed(capabilities))
            .with_server_info(typed(identity))
            .with_instructions(instructions(live.catalog(), manifest))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: CallContext,
    ) -> Result<ListToolsResult, ErrorData> {
        let list = ListToolsResult::with_all_items(
            self.describe(|advertised, _| Ok(advertised.tools.clone())).await?,
        );
        Ok(list.with_ttl_ms(CACHE_MILLISECONDS).with_cache_scope(CacheScope::Public))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: CallContext,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = Value::Object(call.arguments.unwrap_or_default());
        let reply = match Tool::from_name(&call.name) {
            Some(tool) => {
                let elicited = call.request_state.map(|state| (state, json!(call.input_responses)));
                self.0.call(tool, arguments, self.caller(&context, elicited)).await
            }
            None if call.name == tools::CONFIRM => {
                let (mcp, caller) = (Arc::clone(&self.0), self.caller(&context, None));
                let confirmed = self.0.server.order_workers.run(move || mcp.confirm(&arguments, &caller));
                confirmed.await.unwrap_or_else(Reply::from)
            }
            None => {
                let names: Vec<_> = Tool::ALL.iter().map(|tool| tool.name()).collect();
                let message =
                    format!("There is no tool {}. Use one of: {}.", quoted(&call.name), names.join(", "));
                return Err(ErrorData::invalid_params(message, None));
            }
        };
        Ok(match reply {
            Reply::Done(result, meta) => complete(result, meta).into(),
            Reply::Ask(request, state) => InputRequiredResult::new(
                Some([(elicitation::KEY.into(), typed(request))].into()),
                Some(state),
            )
            .into(),
        })
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: CallContext,
    ) -> Result<ListPromptsResult, ErrorData> {
        let prompts = self
            .starters()
            .await?
            .into_iter()
            .map(|(name, text)| typed(json!({ "name": name, "title": text, "description": text })));
        let list = ListPromptsResult::with_all_items(prompts.collect());
        Ok(list.with_ttl_ms(CACHE_MILLISECONDS).with_cache_scope(CacheScope::Public))
    }

    async fn get_prompt(
        &self,
        asked: GetPromptRequestParams,
        _: CallContext,
    ) -> Result<GetPromptResponse, ErrorData> {
        let Some((_, text)) = self.starters().await?.into_iter().find(|(name, _)| *name == asked.name) else {
            let message = format!("There is no prompt {}. prompts/list names them.", quoted(&asked.name));
            return Err(ErrorData::invalid_params(message, None));
        };
        let message = json!({ "role": "user", "content": { "type": "text", "text": text } });
        Ok(GetPromptResult::new(vec![typed(message)]).into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: CallContext,
    ) -> Result<ListResourcesResult, ErrorData> {
        let entry = self
            .describe(|advertised, server| advertised.widget.entry(server, advertised.engine.manifest()))
            .await?;
        let list = ListResourcesResult::with_all_items(vec![typed(entry)]);
        Ok(list.with_ttl_ms(CACHE_MILLISECONDS).with_cache_scope(CacheScope::Public))
    }

    async fn read_resource(
        &self,
        read: ReadResourceRequestParams,
        _: CallContext,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let uri = read.uri;
        if !WidgetResource::answers(&uri) {
            let message = format!("There is no resource {}. resources/list names the widget.", quoted(&uri));
            return Err(ErrorData::resource_not_found(message, Some(json!({ "uri": uri }))));
        }
        let content = self.describe(move |advertised, server| {
            advertised.widget.content(&uri, server, advertised.engine.manifest())
        });
        let result = ReadResourceResult::new(vec![typed(content.await?)]);
        Ok(result.with_ttl_ms(CACHE_MILLISECONDS).with_cache_scope(CacheScope::Public).into())
    }
}

impl McpHandler {
    /// The app's conversation starters, each with its name as a prompt.
    async fn starters(&self) -> Result<Vec<(String, String)>, ErrorData> {
        let starters = self.describe(|advertised, _| Ok(advertised.starters.clone())).await?;
        Ok(starters
            .into_iter()
            .zip(1..)
            .map(|(text, place): (_, usize)| (format!("starter-{place}"), text))
            .collect())
    }

    fn caller(&self, context: &CallContext, elicited: Option<(String, Value)>) -> McpCaller {
        let request = context.extensions.get::<Parts>();
        let over_http = request.and_then(|request| {
            let ConnectInfo(peer) = request.extensions.get::<ConnectInfo<SocketAddr>>()?;
            Some(self.0.server.access.caller(peer.ip(), &request.headers))
        });
        let hint =
            |key: &str| context.meta.get(key).and_then(Value::as_str).filter(|id| !id.trim().is_empty());
        let (user, session) = (hint("openai/subject"), hint("openai/session"));
        let connection = request.and_then(|request| connection::id_of(&request.headers));
        let conversation = match user.or(session) {
            Some(_) => Some(Conversation::own(&json!([user, session]).to_string())),
            None if over_http.is_none() => Some(Conversation::own(&self.0.process_id.to_string())),
            None => connection.map(Conversation::on_connection),
        };
        let mut caller =
            over_http.unwrap_or(Caller { address: Ipv4Addr::LOCALHOST.into(), person: Person::AtAddress });
        let name = user.or(session).map(|id| format!("openai {id}"));
        if let Some(name) = name.or(connection.map(|id| format!("connection {id}"))) {
            caller.person = Person::Named(name);
        }
        let is_new = context
            .protocol_version()
            .is_some_and(|it| it.as_str() >= ProtocolVersion::V_2026_07_28.as_str());
        let can = json!(context.client_capabilities());
        // An empty `elicitation` stands for forms.
        let has_forms =
            can["elicitation"].as_object().is_some_and(|it| it.contains_key("form") || it.is_empty());
        McpCaller {
            caller,
            conversation,
            language: hint("openai/locale").and_then(Text::language_of),
            is_asked_by_host: is_new && has_forms && can["extensions"][APPS_EXTENSION].is_null(),
            elicited,
        }
    }

    async fn describe<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Advertised, &ServerState) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T, ErrorData> {
        let mcp = Arc::clone(&self.0);
        blocking(move || work(&mcp.advertised(), &mcp.server)).await.map_err(|error| {
            tracing::error!(%error, "the widget cannot be offered");
            ErrorData::internal_error("The widget cannot be read just now. The server's log says why.", None)
        })
    }
}

/// A failure has no `structuredContent` here, since some clients check that against the output schema regardless.
fn complete(mut result: ToolResult, mut meta: Map<String, Value>) -> CallToolResult {
    let content = result.content.into_iter().map(|block| ContentBlock::text(block.text)).collect();
    let mut answer =
        if result.is_error { CallToolResult::error(content) } else { CallToolResult::success(content) };
    if result.is_error {
        meta.insert("giftgenius/error".into(), result.structured_content["error"].take());
    } else {
        answer.structured_content = Some(result.structured_content);
    }
    answer.meta = Some(MetaObject(meta)).filter(|meta| !meta.0.is_empty());
    answer
}
