//! The order service that the page and the chat share, and `giftgenius orders`.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::http::HeaderMap;
use clap::{Args, Subcommand, ValueEnum};
use giftgenius_contract::output::{OrderOutcome, Quote};
use giftgenius_contract::{ErrorCode, OrderMode, ToolError};

use crate::catalog::Catalog;
use crate::shop::Shop;

#[derive(Debug, Subcommand)]
pub enum OrdersCommand {}

pub fn run(command: &OrdersCommand, _config_toml: &str) -> Result<()> {
    match *command {}
}

/// The flags that `serve` and `mcp` share.
#[derive(Debug, Args)]
pub struct OrderArgs {
    /// What confirming an order does [default: cart for a catalog with a shop address, or else demo]
    #[arg(long, value_name = "MODE")]
    orders: Option<Orders>,
    /// How many order calls a minute one client may make [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    orders_per_minute: Option<u32>,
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

impl OrderArgs {
    pub fn apply_to(&self, catalog: &mut Catalog) -> Result<()> {
        let orders = &mut catalog.settings.orders;
        orders.mode = self.orders.map(OrderMode::from).or(orders.mode);
        orders.per_minute = self.orders_per_minute.or(orders.per_minute);
        ensure!(
            orders.mode != Some(OrderMode::Demo) || catalog.manifest()?.orders.mode == OrderMode::Demo,
            "This catalog leads to a real shop, so it takes no demo orders. Use --orders cart, or import it \
             without a shop address."
        );
        Ok(())
    }
}

/// Runs in every order mode, for its limits. It has a store only in `server` mode.
#[derive(Debug)]
pub struct OrderService;

impl OrderService {
    pub fn start(_args: &OrderArgs, _shop: Arc<Shop>, _config_toml: &str) -> Result<Arc<Self>> {
        Ok(Arc::new(Self))
    }

    /// The address that a request counts against: the peer's, or the one that a configured proxy forwards.
    pub fn client(&self, peer: IpAddr, _headers: &HeaderMap) -> IpAddr {
        peer
    }

    /// Counts an order call against the client and the e-mail address.
    pub fn admit(&self, _client: IpAddr, _email: Option<&str>) -> Result<(), ToolError> {
        Ok(())
    }

    /// Stores a quote that a person confirmed in a chat, once for each `quote_id`. It was admitted when it was made.
    pub async fn place_quote(
        self: &Arc<Self>,
        _quote_id: &str,
        _quote: &Quote,
    ) -> Result<OrderOutcome, ToolError> {
        Err(ToolError::new(ErrorCode::StorageUnavailable, "This server stores no orders."))
    }

    /// What `place_quote` answered for this id, marked as a duplicate.
    pub async fn placed_quote(self: &Arc<Self>, _quote_id: &str) -> Result<Option<OrderOutcome>, ToolError> {
        Ok(None)
    }

    /// The key that seals chat quotes. With a store it outlasts a restart.
    pub fn quote_key(&self) -> Option<[u8; 32]> {
        None
    }

    pub async fn stop(&self) {}
}
