//! What every request passes first: is it meant for this server, sent by its own pages, and from whom?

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
use super::refusal::{ApiError, ApiResult};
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
        let unfit = "write a scheme and a name with no path, as in https://games.example.org";
        let url: Uri = text.to_ascii_lowercase().parse().map_err(|_| unfit)?;
        let (Some(scheme @ ("http" | "https")), Some(host), "/") = (url.scheme_str(), url.host(), url.path()) else {
            return Err(unfit);
        };
        // A browser leaves the usual port out of an origin.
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
    pub(super) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxies| proxies.contains(&address.to_canonical()))
    }

    /// Each proxy adds the address that it saw to the end of the list. All before the last stranger is that stranger's word.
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
        if !host.parse().is_ok_and(|host: Authority| self.answers_to(host.host())) {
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

    /// Anybody can point a name of theirs at this machine, and so pass their pages off as ours. Nobody can with a number.
    fn answers_to(&self, host: &str) -> bool {
        host == "localhost"
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.public_urls.iter().any(|url| url.host == host)
    }
}

/// Gives the request its [`Visitor`](super::visitors::Visitor).
pub(super) async fn admit(State(server): State<Arc<Server>>, mut request: Request, next: Next) -> ApiResult<Response> {
    server.gate.check(request.headers())?;
    let connection = request.extensions().get::<Arc<Connection>>().ok_or_else(ApiError::busy)?;
    let sender = server.gate.sender(connection.peer, request.headers());
    let visitor = server.visitor(sender)?;
    if request.uri().path().starts_with("/api/") {
        visitor.spend(Rate::Requests)?;
    }
    request.extensions_mut().insert(visitor);

    // The route's pattern is logged, never the path: a table's address is its key.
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
    fn forwarded_addresses_are_believed_only_as_far_back_as_the_proxies_go() {
        let gate = AccessPolicy { proxies: vec!["10.0.0.0/8".parse().unwrap()], ..AccessPolicy::default() };
        for (peer, lists, sender) in [
            ("192.0.2.1", &["198.51.100.9"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["198.51.100.9, 192.0.2.1"], "192.0.2.1"),
            ("::ffff:10.0.0.1", &["198.51.100.9", "192.0.2.1,10.0.0.2"], "192.0.2.1"),
            ("10.0.0.1", &["é, 2001:db8::1"], "2001:db8::1"),
            ("10.0.0.1", &["198.51.100.9, unknown"], "10.0.0.1"),
        ] {
            let forwarded: Vec<_> = lists.iter().map(|list| ("x-forwarded-for", *list)).collect();
            assert_eq!(gate.sender(peer.parse().unwrap(), &headers(&forwarded)).to_string(), sender, "{lists:?}");
        }
    }

    #[test]
    fn only_our_own_names_and_pages_pass() {
        let gate = AccessPolicy {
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
            assert_eq!(gate.check(&headers(&sent)).is_ok(), passes, "{host} {origin:?}");
        }
        for unfit in ["games.example.org", "https://example.org/games", "ftp://example.org", ""] {
            assert!(unfit.parse::<PublicUrl>().is_err(), "{unfit}");
        }
    }
}
