//! Gives a browser on the server's own computer one key under all of that computer's names.
//!
//! A browser keeps `localhost`, `127.0.0.1` and a network address apart. So a page that has no cookie is sent to
//! `127.0.0.1`, and comes back with the key that the browser has there. Being local grants nothing else: another
//! browser on the same computer is another person.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};

use super::cookie;
use super::key::Key;
use crate::Server;
use crate::accept::Connection;
use crate::error::ApiResult;
use crate::extract::{QueryParams, Shared};

pub(super) const ROUTE: &str = "/api/me/handover";
const TICKET_MILLISECONDS: i64 = 60_000;

/// It travels sealed in the address, so a client can neither read it nor choose where the key is sent.
#[derive(Serialize, Deserialize)]
struct Ticket {
    origin: String,
    page: String,
    /// It is filled in at `127.0.0.1`.
    key: Option<Key>,
    expires: i64,
}

impl Ticket {
    fn address_at(&self, origin: &str, server: &Server) -> String {
        format!("{origin}{ROUTE}?ticket={}", BASE64.encode(sealing_key(server).seal(self)))
    }
}

/// The address at which the browser that shows `page` can fetch its key, if that is another name of this computer.
pub(super) fn start(server: &Server, connection: &Connection, headers: &HeaderMap, page: String) -> Option<String> {
    // A proxy may rewrite `Host`, but `Origin` is the address that the browser really shows.
    let origin = headers.get(header::ORIGIN)?.to_str().ok()?.to_owned();
    let (bound, local) = (server.addresses.get()?.bound, connection.local?);
    let is_path = page.starts_with('/') && page.bytes().all(|byte| byte.is_ascii_graphic());
    if !(is_path && connection.is_from_this_computer() && is_another_name(&origin, bound.ip(), local)) {
        return None;
    }
    let ticket = Ticket { origin, page, key: None, expires: server.store.now().time + TICKET_MILLISECONDS };
    Some(ticket.address_at(&format!("http://{}", SocketAddr::from((Ipv4Addr::LOCALHOST, local.port()))), server))
}

/// Whether `origin` reaches this server directly, by a name other than `127.0.0.1`, and that name would too.
fn is_another_name(origin: &str, bound: IpAddr, local: SocketAddr) -> bool {
    let (port, is_loopback) = (local.port(), local.ip() == Ipv4Addr::LOCALHOST);
    let name = if is_loopback { "localhost".to_owned() } else { local.ip().to_string() };
    let is_ours = origin == format!("http://{name}:{port}") || (port == 80 && origin == format!("http://{name}"));
    is_ours && (is_loopback || bound == Ipv4Addr::UNSPECIFIED)
}

#[derive(Deserialize)]
pub(super) struct Query {
    ticket: String,
}

pub(super) async fn follow(
    State(server): Shared,
    headers: HeaderMap,
    query: QueryParams<Query>,
) -> ApiResult<Response> {
    let ticket = BASE64.decode(query?.0.ticket).ok().and_then(|sealed| sealing_key(&server).open::<Ticket>(&sealed));
    let Some(mut ticket) = ticket.filter(|ticket| server.store.now().time < ticket.expires) else {
        return Ok(Redirect::to("/").into_response());
    };
    let is_back = ticket.key.is_some();
    let key = ticket.key.take().or(cookie::read(&headers)).unwrap_or_else(Key::draw);
    let set_cookie = cookie::write(&headers, &key);
    ticket.key = Some(key);
    let next = if is_back { ticket.origin + &ticket.page } else { ticket.address_at(&ticket.origin, &server) };
    Ok((set_cookie, Redirect::to(&next)).into_response())
}

fn sealing_key(server: &Server) -> Key {
    Key::private("handover", server)
}

#[test]
fn only_a_direct_visit_by_another_name_is_sent_to_loopback() {
    for (origin, bound, local, is_sent) in [
        ("http://localhost:7411", "127.0.0.1", "127.0.0.1:7411", true),
        ("http://localhost", "0.0.0.0", "127.0.0.1:80", true),
        ("http://192.168.1.5:7411", "0.0.0.0", "192.168.1.5:7411", true),
        ("http://127.0.0.1:7411", "0.0.0.0", "127.0.0.1:7411", false),
        ("http://192.168.1.5:7411", "192.168.1.5", "192.168.1.5:7411", false),
        ("http://localhost:7411", "::1", "[::1]:7411", false),
        // Through a tunnel and through a proxy.
        ("http://localhost:9000", "127.0.0.1", "127.0.0.1:7411", false),
        ("http://203.0.113.9:7411", "0.0.0.0", "127.0.0.1:7411", false),
        ("https://games.example.org", "127.0.0.1", "127.0.0.1:7411", false),
    ] {
        assert_eq!(is_another_name(origin, bound.parse().unwrap(), local.parse().unwrap()), is_sent, "{origin}");
    }
}
