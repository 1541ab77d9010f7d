//! `giftgenius serve`

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use clap::{Args, ValueEnum};
use giftgenius_contract::OrderMode;
use tokio::net::TcpListener;
use tower_http::compression::CompressionLayer;

use crate::catalog::{Catalog, CatalogArgs};
use crate::output::print;
use crate::site;

#[derive(Debug, Args)]
pub struct ServeArgs {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8080, value_name = "N")]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value_t = IpAddr::V4(Ipv4Addr::LOCALHOST), value_name = "ADDRESS")]
    host: IpAddr,
    /// Open the page in the default browser
    #[arg(long)]
    open: bool,
    /// What confirming an order does [default: cart for a catalog with a shop address, or else demo]
    #[arg(long, value_name = "MODE")]
    orders: Option<Orders>,
    /// How many order calls a minute one client may make [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    orders_per_minute: Option<u32>,
    #[command(flatten)]
    catalog: CatalogArgs,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Orders {
    /// Keep it in the browser, labelled as a demo
    Demo,
    /// Hand it to the shop's cart or checkout
    Cart,
}

impl From<Orders> for OrderMode {
    fn from(orders: Orders) -> Self {
        match orders {
            Orders::Demo => Self::Demo,
            Orders::Cart => Self::Cart,
        }
    }
}

pub fn run(args: &ServeArgs, config_toml: &str) -> Result<()> {
    site::check_built()?;
    let mut catalog = args.catalog.open(config_toml)?;
    let orders = &mut catalog.settings.orders;
    orders.mode = args.orders.map(OrderMode::from).or(orders.mode);
    orders.per_minute = args.orders_per_minute.or(orders.per_minute);
    ensure!(
        orders.mode != Some(OrderMode::Demo) || catalog.manifest()?.orders.mode == OrderMode::Demo,
        "This catalog leads to a real shop, so it takes no demo orders. Use --orders cart, or import it \
         without a shop address."
    );
    let app = Router::new()
        .route("/", get(|catalog| file(catalog, Path(site::PAGE.to_owned()))))
        .route("/healthz", get("ok\n"))
        .route("/{*path}", get(file))
        .layer(CompressionLayer::new())
        .with_state(Arc::new(catalog));

    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = TcpListener::bind((args.host, args.port)).await;
        let listener = listener.with_context(|| {
            format!("Port {} of {} cannot be used. Choose another with --port", args.port, args.host)
        })?;
        let address = format!("http://{}/", listener.local_addr()?);
        print(&format!("GiftGenius is at {address}"))?;
        if args.open && open::that_detached(&address).is_err() {
            eprintln!("No browser could be started. Open that address yourself.");
        }
        axum::serve(listener, app).with_graceful_shutdown(interrupted()).await.context("The server stopped")
    })
}

async fn interrupted() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending::<()>().await;
    }
}

async fn file(State(catalog): State<Arc<Catalog>>, Path(path): Path<String>) -> Response {
    let path = site::with_index(path);
    let caching = if site::is_immutable(&path) { "public, max-age=31536000, immutable" } else { "no-cache" };
    let media_type = site::media_type(&path);
    // A picture opened on its own must not run script on this origin.
    let policy = media_type
        .starts_with("image/")
        .then_some([(header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'")]);
    let found = tokio::task::spawn_blocking(move || site::file(&catalog, &path)).await;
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
