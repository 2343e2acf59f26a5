//! The middleware that checks each request's `Host` and `Origin`, and works out which visitor sent it.

use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::Response;
use ipnet::IpNet;
use quadrille_core::text::quoted;

use super::Server;
use super::accept::Connection;
use super::error::{ApiError, ApiResult};
use super::visitors::Rate;

/// An address at which people reach this server by name.
#[derive(Clone)]
pub struct PublicUrl {
    host: String,
    origin: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let invalid = "write a scheme and a name with no path, as in https://games.example.org";
        let url: Uri = text.to_ascii_lowercase().parse().map_err(|_| invalid)?;
        let (Some(scheme @ ("http" | "https")), Some(host), "/") = (url.scheme_str(), url.host(), url.path()) else {
            return Err(invalid);
        };
        // A browser omits the scheme's default port from an origin.
        let port = url.port_u16().filter(|&port| port != if scheme == "http" { 80 } else { 443 });
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok(Self { host: host.to_owned(), origin: format!("{scheme}://{host}{port}") })
    }
}

#[derive(Default)]
pub struct AccessPolicy {
    pub public_urls: Vec<PublicUrl>,
    pub proxies: Vec<IpNet>,
}

impl AccessPolicy {
    pub(super) fn is_public(&self) -> bool {
        !(self.public_urls.is_empty() && self.proxies.is_empty())
    }

    pub(super) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxies| proxies.contains(&address.to_canonical()))
    }

    /// The client's address. Each proxy appends the address that it saw to `X-Forwarded-For`, so this takes the last
    /// address that is not a trusted proxy's. The client could have forged any earlier ones.
    fn sender(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").iter().rev();
        let hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','));
        let mut hops = hops.map_while(|hop| str::from_utf8(hop).ok()?.trim().parse().ok());
        let mut sender = peer;
        while self.is_proxy(sender)
            && let Some(earlier) = hops.next()
        {
            sender = earlier;
        }
        sender
    }

    fn check(&self, headers: &HeaderMap) -> ApiResult<()> {
        let text_of = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).to_lowercase());
        let host = text_of(header::HOST).unwrap_or_default();
        if !host.parse().is_ok_and(|host: Authority| self.allows_host(host.host())) {
            let advice = "its owner can allow the name with --public-url";
            let message = format!("this server does not answer to {}; {advice}", quoted(&host));
            return Err(ApiError::new(StatusCode::MISDIRECTED_REQUEST, message));
        }
        // Browsers send an origin with every socket and every request that can change something. Scripts send none.
        let is_ours = |origin: &String| {
            origin.strip_prefix("http://") == Some(&host) || self.public_urls.iter().any(|url| url.origin == *origin)
        };
        match text_of(header::ORIGIN).filter(|origin| !is_ours(origin)) {
            Some(origin) => Err(ApiError::forbidden(format!(
                "a page from {} may not use this server; its owner can allow one with --public-url",
                quoted(&origin)
            ))),
            None => Ok(()),
        }
    }

    /// Prevents DNS rebinding. Anybody can point a domain at this machine, so a name must be listed. An IP address
    /// cannot be rebound.
    fn allows_host(&self, host: &str) -> bool {
        host == "localhost"
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.public_urls.iter().any(|url| url.host == host)
    }
}

/// Checks the request, attaches its [`Visitor`](super::visitors::Visitor), and logs it.
pub(super) async fn admit(State(server): State<Arc<Server>>, mut request: Request, next: Next) -> ApiResult<Response> {
    server.access.check(request.headers())?;
    let connection = request.extensions().get::<Arc<Connection>>().ok_or_else(ApiError::busy)?;
    let sender = server.access.sender(connection.peer, request.headers());
    let visitor = server.visitor(sender)?;
    if request.uri().path().starts_with("/api/") {
        visitor.spend(Rate::Requests)?;
    }
    request.extensions_mut().insert(visitor);

    // Log the route's pattern and never the path, since a table's address gives access to the table.
    let (method, route) = (request.method().clone(), request.extensions().get::<MatchedPath>().cloned());
    let began = Instant::now();
    let response = next.run(request).await;
    let (route, status) = (route.as_ref().map_or("page", MatchedPath::as_str), response.status().as_u16());
    tracing::debug!(%method, route, status, milliseconds = began.elapsed().as_millis() as u64, %sender, "request");
    Ok(response)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
        pairs.iter().map(|(name, value)| (name.parse().unwrap(), value.as_bytes().try_into().unwrap())).collect()
    }

    #[test]
    fn forwarded_addresses_are_trusted_only_from_known_proxies() {
        let access = AccessPolicy { proxies: vec!["10.0.0.0/8".parse().unwrap()], ..AccessPolicy::default() };
        for (peer, lists, sender) in [
            ("192.0.2.1", &["198.51.100.9"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["198.51.100.9, 192.0.2.1"], "192.0.2.1"),
            ("::ffff:10.0.0.1", &["198.51.100.9", "192.0.2.1,10.0.0.2"], "192.0.2.1"),
            ("10.0.0.1", &["é, 2001:db8::1"], "2001:db8::1"),
            ("10.0.0.1", &["198.51.100.9, unknown"], "10.0.0.1"),
        ] {
            let forwarded: Vec<_> = lists.iter().map(|list| ("x-forwarded-for", *list)).collect();
            assert_eq!(access.sender(peer.parse().unwrap(), &headers(&forwarded)).to_string(), sender, "{lists:?}");
        }
    }

    #[test]
    fn only_known_hosts_and_origins_are_allowed() {
        let access = AccessPolicy {
            public_urls: vec!["https://Games.Example.org:443/".parse().unwrap()],
            ..AccessPolicy::default()
        };
        for (host, origin, passes) in [
            ("localhost:7411", None, true),
            ("[::1]:7411", Some("http://[::1]:7411"), true),
            ("192.168.1.5:7411", Some("http://192.168.1.5:7411"), true),
            ("GAMES.example.org", Some("https://games.example.org"), true),
            ("127.0.0.1:7411", Some("https://games.example.org"), true),
            ("other.example.org:7411", None, false),
            ("localhost.example.org", None, false),
            ("", None, false),
            ("localhost:7411", Some("http://localhost:8000"), false),
            ("localhost:7411", Some("null"), false),
            ("games.example.org", Some("https://games.example.org.example.com"), false),
        ] {
            let sent: Vec<_> = [("host", host)].into_iter().chain(origin.map(|origin| ("origin", origin))).collect();
            assert_eq!(access.check(&headers(&sent)).is_ok(), passes, "{host} {origin:?}");
        }
        for invalid in ["games.example.org", "https://example.org/games", "ftp://example.org", ""] {
            assert!(invalid.parse::<PublicUrl>().is_err(), "{invalid}");
        }
    }
}
