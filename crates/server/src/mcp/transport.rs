//! How messages arrive: at `/mcp` or on standard input. The stand-in host at `/chat/` is here too.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse};
use axum::routing::{any, get};
use axum::{Json, Router};
use giftgenius_site as site;
use rmcp::ServiceExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::{Value, json};

use super::handler::McpHandler;
use super::server::McpServer;
use super::{connection, leniency};

/// JSON-RPC's code for a request that is not acceptable.
const INVALID_REQUEST: i32 = -32600;

pub fn routes(mcp: &Arc<McpServer>) -> Router {
    // `Access` checks both headers before the library sees a request, and says which flag would let it in.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts()
        .disable_allowed_origins();
    let (handler, server) = (McpHandler(Arc::clone(mcp)), Arc::clone(&mcp.server));
    let service = StreamableHttpService::new(
        move || Ok(handler.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    let service = Arc::new(service);
    let answer = move |mut parts: Parts, body: Bytes| async move {
        let access = &server.access;
        if let Err(refusal) =
            access.check_host(&parts.headers).and_then(|()| access.check_origin(&parts.headers))
        {
            let body =
                json!({ "jsonrpc": "2.0", "error": { "code": INVALID_REQUEST, "message": refusal.message } });
            return (StatusCode::FORBIDDEN, Json(body)).into_response();
        }
        leniency::widen_accept(&mut parts.headers);
        let message: Value = serde_json::from_slice(&body).unwrap_or_default();
        let [lists_tools, connects] = ["tools/list", "initialize"].map(|method| message["method"] == method);
        let body = Body::from(leniency::with_parsed_arguments(message).unwrap_or(body));
        let mut response = service.handle(Request::from_parts(parts, body)).await.into_response();
        if connects && response.status().is_success() {
            connection::name(response.headers_mut());
        }
        if lists_tools { leniency::with_security_schemes(response).await } else { response }
    };
    let endpoint = any(answer).layer(mcp.server.access.cors());
    let routes = Router::new().route("/mcp", endpoint.clone()).route("/mcp/", endpoint);
    // OpenAI fetches this token to see that the publisher controls the server.
    match mcp.server.live.catalog().chat.openai_challenge.clone() {
        Some(token) => routes.route("/.well-known/openai-apps-challenge", get(token)),
        None => routes,
    }
}

pub fn preview_routes() -> Result<Router> {
    let page = site::chat_file("preview.html").context("The chat widget is not built. Run `make chat`.")?;
    let headers = [(header::X_FRAME_OPTIONS, "DENY"), (header::CACHE_CONTROL, "no-cache")];
    Ok(Router::new().route("/chat/", get((headers, Html(page)))))
}

/// Answers one client until it closes the input.
pub async fn answer_stdio(mcp: Arc<McpServer>) -> Result<()> {
    let started = McpHandler(mcp).serve(rmcp::transport::stdio()).await;
    // The library's error would repeat the client's message.
    let service =
        started.ok().context("No MCP client spoke on standard input. A chat host starts this command")?;
    service.waiting().await?;
    Ok(())
}
