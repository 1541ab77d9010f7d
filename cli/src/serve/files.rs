//! The site's files over HTTP.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tower_http::compression::CompressionLayer;

use crate::shop::Shop;
use crate::site;

pub fn routes(shop: Arc<Shop>) -> Router {
    Router::new()
        .route("/", get(|shop| file(shop, Path(site::PAGE.to_owned()))))
        .route("/{*path}", get(file))
        .layer(CompressionLayer::new())
        .with_state(shop)
}

async fn file(State(shop): State<Arc<Shop>>, Path(path): Path<String>) -> Response {
    let path = site::with_index(path);
    let caching = if site::is_immutable(&path) { "public, max-age=31536000, immutable" } else { "no-cache" };
    let media_type = site::media_type(&path);
    // A picture opened on its own must not run script on this origin.
    let policy = media_type
        .starts_with("image/")
        .then_some([(header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'")]);
    let found = tokio::task::spawn_blocking(move || site::file(shop.catalog(), &path)).await;
    let response = match found.map_err(anyhow::Error::from).and_then(|found| found) {
        Ok(Some(bytes)) => {
            ([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, caching)], policy, bytes)
                .into_response()
        }
        Ok(None) => (StatusCode::NOT_FOUND, "Not found.\n").into_response(),
        Err(error) => {
            eprintln!("error: {error:#}");
            (StatusCode::SERVICE_UNAVAILABLE, "The catalog cannot be read. The server's log says why.\n")
                .into_response()
        }
    };
    ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")], response)
        .into_response()
}
