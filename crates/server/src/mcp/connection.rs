//! Tells one client's calls from another's, in the revisions of MCP that have a session id. Nothing is kept for it.

use axum::http::{HeaderMap, HeaderName};

pub const SESSION_ID: HeaderName = HeaderName::from_static("mcp-session-id");

/// Gives a client that has just said `initialize` an id, which it sends back with each request.
pub fn name(response: &mut HeaderMap) {
    let id = format!("{:032x}", u128::from_le_bytes(giftgenius_orders::random()));
    response.extend(id.parse().ok().map(|id| (SESSION_ID, id)));
}

/// Like a host's id for its user, it is a hint and authorises nothing.
pub fn id_of(request: &HeaderMap) -> Option<&str> {
    request.get(SESSION_ID)?.to_str().ok().filter(|id| !id.trim().is_empty())
}
