//! `/healthz` and `/api/orders`.

use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use crate::orders::OrderService;

/// `own_origins` are those under which browsers reach this server.
pub fn routes(_orders: Arc<OrderService>, _own_origins: &[String]) -> Router {
    Router::new().route("/healthz", get("ok\n"))
}
