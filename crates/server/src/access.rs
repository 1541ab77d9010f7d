//! Who is calling, and whether they may.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Once;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{ErrorCode, ToolError};
use giftgenius_runner::settings::{Network, Origin, PublicUrl, ServerSettings};
use tower_http::cors::{AllowHeaders, CorsLayer};
use url::Url;

use crate::orders::{Caller, Person};

/// Marks the answer to a retried order.
pub const REPLAYED: HeaderName = HeaderName::from_static("idempotent-replayed");
const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// What the flags add to the `[server]` table.
#[derive(Debug, Default)]
pub struct AccessOptions {
    /// Where others reach this server. It replaces the one in the settings.
    pub public_url: Option<PublicUrl>,
    /// More sites whose pages may order and call `/mcp`.
    pub allowed_origins: Vec<Origin>,
    /// More proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<Network>,
}

#[derive(Debug)]
pub struct Access {
    /// For links and pictures. It ends in a slash.
    pub address: String,
    /// Where this machine reaches the server. It ends in a slash.
    pub local_address: String,
    hosts: Vec<String>,
    own_origins: Vec<Origin>,
    other_origins: Vec<Origin>,
    proxies: Vec<Network>,
    has_public_address: bool,
    proxy_warning: Once,
}

impl Access {
    pub fn new(options: &AccessOptions, settings: &ServerSettings, mut bound: SocketAddr) -> Self {
        if bound.ip().is_unspecified() {
            bound.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let local_address = format!("http://{bound}/");
        let public = options.public_url.as_ref().or(settings.public_url.as_ref());
        let address = public.map_or_else(|| local_address.clone(), |url| url.0.to_string());
        let loopback = LOOPBACK_HOSTS.map(|host| format!("http://{host}:{}", bound.port()));
        let own_origins: Vec<_> =
            [&address, &local_address].into_iter().chain(&loopback).filter_map(|it| Origin::of(it)).collect();
        Self {
            hosts: own_origins
                .iter()
                .filter_map(|origin| Url::parse(origin.as_str()).ok()?.host_str().map(str::to_owned))
                .collect(),
            other_origins: [&options.allowed_origins[..], &settings.allowed_origins].concat(),
            proxies: [&options.trusted_proxies[..], &settings.trusted_proxies].concat(),
            has_public_address: public.is_some(),
            proxy_warning: Once::new(),
            own_origins,
            address,
            local_address,
        }
    }

    /// The address is the peer's, or the nearest before our own proxies. Anything further left is only a claim.
    pub fn caller(&self, peer: IpAddr, headers: &HeaderMap) -> Caller {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
        let mut hops = hops.map(|hop| str::from_utf8(hop).unwrap_or_default().trim()).map_while(|hop| {
            hop.parse()
                .ok()
                .or_else(|| hop.parse::<SocketAddr>().ok().map(|it| it.ip()))
                .map(|ip| ip.to_canonical())
        });
        let is_trusted = |address: &IpAddr| self.proxies.iter().any(|proxy| proxy.0.contains(address));
        let (mut address, mut claimed) = (peer.to_canonical(), hops.next());
        let mut is_vouched_for = false;
        while let Some(earlier) = claimed.filter(|_| is_trusted(&address)) {
            (address, claimed, is_vouched_for) = (earlier, hops.next(), true);
        }
        // What comes from the server's own network is most likely a proxy that the owner has not named.
        let person = match claimed {
            _ if !is_private(address) => Person::AtAddress,
            Some(client) => Person::Named(format!("{client} behind {address}")),
            None if self.has_public_address && !is_vouched_for => Person::Unknown,
            None => Person::AtAddress,
        };
        if person != Person::AtAddress || (claimed.is_some() && !is_vouched_for) {
            self.proxy_warning.call_once(|| {
                tracing::warn!(
                    proxy = is_private(address).then(|| address.to_string()),
                    "requests seem to come through a proxy whose clients share its limit; have it send \
                     X-Forwarded-For, and name it with --trusted-proxy"
                );
            });
        }
        Caller { address, person }
    }

    /// Whether the request comes from a page of this very server.
    pub fn is_from_own_page(&self, headers: &HeaderMap) -> bool {
        headers
            .get(header::ORIGIN)
            .is_some_and(|origin| self.own_origins.iter().any(|own| origin == own.as_str()))
    }

    /// A request with no `Origin` comes from a program and passes.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<(), ToolError> {
        let is_foreign = |origin: &&HeaderValue| !self.origins().any(|allowed| *origin == allowed);
        let Some(origin) = headers.get_all(header::ORIGIN).iter().find(is_foreign) else { return Ok(()) };
        let message = format!(
            "The site {} may not call this server. Its owner can allow it with --allow-origin, or with --public-url \
             if that is the server's own address.",
            quoted(&String::from_utf8_lossy(origin.as_bytes()))
        );
        Err(ToolError::new(ErrorCode::Forbidden, message))
    }

    /// Stops a site whose name was pointed at this machine.
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), ToolError> {
        let named = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if host_of(named).is_some_and(|host| self.hosts.contains(&host)) {
            return Ok(());
        }
        let message = format!(
            "This server does not answer as {}. Start it with --public-url and that address.",
            quoted(named)
        );
        Err(ToolError::new(ErrorCode::Forbidden, message))
    }

    /// Lets the allowed sites' pages read the answers. No cookie is ever used.
    pub fn cors(&self) -> CorsLayer {
        CorsLayer::new()
            .allow_origin(self.origins().filter_map(|origin| origin.parse().ok()).collect::<Vec<_>>())
            .allow_methods([Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([header::RETRY_AFTER, REPLAYED, crate::mcp::SESSION_ID])
    }

    fn origins(&self) -> impl Iterator<Item = &str> {
        self.own_origins.iter().chain(&self.other_origins).map(Origin::as_str)
    }
}

fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_loopback() || address.is_private(),
        IpAddr::V6(address) => address.is_loopback() || address.is_unique_local(),
    }
}

fn host_of(authority: &str) -> Option<String> {
    Some(authority.parse::<Authority>().ok()?.host().to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_counts_only_as_far_as_trusted_proxies_vouch_for_it() {
        let options = AccessOptions {
            trusted_proxies: vec!["10.0.0.0/8".parse().unwrap()],
            ..AccessOptions::default()
        };
        let access = Access::new(&options, &ServerSettings::default(), "127.0.0.1:80".parse().unwrap());
        let client = |peer: &str, lines: &[&str]| {
            let headers = lines.iter().map(|line| {
                ("x-forwarded-for".parse().unwrap(), HeaderValue::from_bytes(line.as_bytes()).unwrap())
            });
            access.caller(peer.parse().unwrap(), &headers.collect()).address.to_string()
        };
        assert_eq!(client("192.0.2.1", &["192.0.2.9"]), "192.0.2.1");
        assert_eq!(client("::ffff:10.0.0.1", &["192.0.2.9, 192.0.2.2:4711, 10.0.0.2"]), "192.0.2.2");
        assert_eq!(client("10.0.0.1", &["192.0.2.9", "ü, 192.0.2.3"]), "192.0.2.3");
        assert_eq!(client("10.0.0.1", &["192.0.2.9, unknown"]), "10.0.0.1");
    }

    #[test]
    fn a_client_on_the_named_proxy_s_own_machine_is_one_person() {
        let options = AccessOptions {
            public_url: "https://gifts.example".parse().ok(),
            trusted_proxies: vec!["127.0.0.1".parse().unwrap()],
            ..AccessOptions::default()
        };
        let access = Access::new(&options, &ServerSettings::default(), ([127, 0, 0, 1], 80).into());
        let headers = [("x-forwarded-for".parse().unwrap(), HeaderValue::from_static("127.0.0.1"))];
        let caller = access.caller(Ipv4Addr::LOCALHOST.into(), &headers.into_iter().collect());
        assert!(caller.person == Person::AtAddress && !access.proxy_warning.is_completed());
    }

    #[test]
    fn only_a_peer_in_the_server_s_own_network_can_tell_its_clients_apart_unnamed() {
        let access =
            Access::new(&AccessOptions::default(), &ServerSettings::default(), ([127, 0, 0, 1], 80).into());
        let headers = [("x-forwarded-for".parse().unwrap(), HeaderValue::from_static("192.0.2.9"))];
        let person =
            |peer: &str| access.caller(peer.parse().unwrap(), &headers.iter().cloned().collect()).person;
        assert_eq!(person("192.0.2.1"), Person::AtAddress);
        assert_eq!(person("172.17.0.1"), Person::Named("192.0.2.9 behind 172.17.0.1".into()));
    }
}
