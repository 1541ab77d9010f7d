//! `giftgenius serve`

mod api;
mod files;
mod listener;
mod logs;

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use tokio::net::TcpListener;

use crate::catalog::CatalogArgs;
use crate::orders::{OrderArgs, OrderService};
use crate::output::print;
use crate::shop::Shop;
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
    #[command(flatten)]
    orders: OrderArgs,
    #[command(flatten)]
    catalog: CatalogArgs,
}

pub fn run(args: &ServeArgs, config_toml: &str) -> Result<()> {
    site::check_built()?;
    let mut catalog = args.catalog.open(config_toml)?;
    args.orders.apply_to(&mut catalog)?;
    logs::start();
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = TcpListener::bind((args.host, args.port)).await;
        let listener = listener.with_context(|| {
            format!("Port {} of {} cannot be used. Choose another with --port", args.port, args.host)
        })?;
        let address = format!("http://{}/", listener.local_addr()?);
        let shop = Arc::new(Shop::open(catalog, address.clone())?);
        let orders = OrderService::start(&args.orders, Arc::clone(&shop), config_toml)?;
        let own_origins = [address.trim_end_matches('/').to_owned()];
        let app = api::routes(Arc::clone(&orders), &own_origins).merge(files::routes(shop));
        print(&format!("GiftGenius is at {address}"))?;
        if args.open && open::that_detached(&address).is_err() {
            eprintln!("No browser could be started. Open that address yourself.");
        }
        listener::serve(listener, app, listener::told_to_stop()).await?;
        orders.stop().await;
        Ok(())
    })
}
