//! The cookie that keeps a copy of a browser's key. Unlike local storage it is shared by all ports, and Safari does not
//! clear it after a week. It only ever gives the key back to the page: every other route takes a bearer token.

use axum::http::{HeaderMap, HeaderName, header};

use super::key::Key;

/// 400 days, which is the most that browsers allow. Each visit renews it.
const MAX_AGE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub(super) fn read(headers: &HeaderMap) -> Option<Key> {
    let (name, _) = name_and_scope(headers);
    let lists = headers.get_all(header::COOKIE).iter().map(|list| String::from_utf8_lossy(list.as_bytes()));
    let find = |list: &str| list.split(';').find_map(|pair| Key::parse(pair.trim().strip_prefix(name)?));
    lists.into_iter().find_map(|list| find(&list))
}

/// The response's header that stores a key. `headers` are the request's.
pub(super) fn write(headers: &HeaderMap, key: &Key) -> [(HeaderName, String); 1] {
    let (name, scope) = name_and_scope(headers);
    [(
        header::SET_COOKIE,
        format!("{name}{}; {scope}; Max-Age={MAX_AGE_SECONDS}; HttpOnly; SameSite=Lax", key.as_str()),
    )]
}

/// With `__Host-`, a sibling domain cannot plant a key. It needs HTTPS and the root path. Without it, the narrow path
/// keeps the cookie out of the requests to other programs on the same machine.
fn name_and_scope(headers: &HeaderMap) -> (&'static str, &'static str) {
    match headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:")) {
        true => ("__Host-quadrille=", "Path=/; Secure"),
        false => ("quadrille=", "Path=/api/me"),
    }
}
