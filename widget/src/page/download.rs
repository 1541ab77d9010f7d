//! The widget's downloads.

use gloo_net::http::Request;
use web_sys::{AbortSignal, RequestInit};

/// As in `web/src/fetching.ts`.
const TIMEOUT_MILLISECONDS: u32 = 60_000;

/// A file's text, if it can be had.
pub(super) async fn download(url: &str) -> Option<String> {
    let options = RequestInit::new();
    options.set_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MILLISECONDS)));
    // gloo-net's own builder adds a `&` to an address that has a query, as those of a Shopify theme do.
    let request = web_sys::Request::new_with_str_and_init(url, &options).ok()?;
    Request::from(request).send().await.ok().filter(gloo_net::http::Response::ok)?.text().await.ok()
}
