//! People, who have no accounts. A person is whoever has one of their keys, and the server keeps values for them by
//! name: their games' addresses, their seats' tokens, their drafts. Only the web app knows what the values mean.

mod cookie;
mod handover;
mod key;
pub(super) mod messages;
mod person;
mod rows;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_core::Error;
use serde::Deserialize;

use super::Server;
use super::accept::Connection;
use super::error::{ApiError, ApiResult};
use super::extract::{Body, Caller, QueryParams, Shared};
use key::Key;
use messages::{Arrival, OtherKey, Stored, Welcome};
use person::Person;

const MAX_WRITE_BYTES: usize = 2 << 20;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/me", post(arrive))
        .route("/api/me/values", get(read).patch(write).layer(DefaultBodyLimit::max(MAX_WRITE_BYTES)))
        .route("/api/me/keys", post(join).put(replace_keys))
        .route(handover::ROUTE, get(handover::follow))
}

/// Gives a page its key and its values. All the keys that the page turns out to have are joined.
async fn arrive(
    State(server): Shared,
    Extension(visitor): Caller,
    Extension(connection): Extension<Arc<Connection>>,
    headers: HeaderMap,
    arrival: Body<Arrival>,
) -> ApiResult<Response> {
    let (Json(Arrival { key, host, page }), worker) = (arrival?, visitor.worker().await);
    let welcome = move || {
        let if_valid = |key: Option<Key>| match key {
            Some(key) if !server.store.read(|database| rows::is_withdrawn(database, &key))? => Ok(Some(key)),
            _ => ApiResult::Ok(None),
        };
        let (in_cookie, in_storage) =
            (if_valid(cookie::read(&headers))?, if_valid(key.as_deref().and_then(Key::parse))?);
        let page = page.filter(|_| in_cookie.is_none());
        if let Some(address) = page.and_then(|page| handover::start(&server, &connection, &headers, page)) {
            return Ok(Json(Welcome::Elsewhere { address }).into_response());
        }
        let is_host = host.is_some_and(|token| server.is_host_token(&token));
        // Behind a proxy every visitor seems to be on this computer.
        let addresses =
            server.addresses.get().filter(|_| connection.is_from_this_computer() && !server.access.is_public());
        let network = addresses.map(|addresses| addresses.network.clone()).unwrap_or_default();
        // Each copy of the key is left as it is. So if joining fails, as on a full disk, the next start tries again.
        let key = in_storage.or(in_cookie.clone()).unwrap_or_else(Key::draw);
        let set_cookie = cookie::write(&headers, in_cookie.as_ref().unwrap_or(&key));
        let others = in_cookie.into_iter().chain(is_host.then(|| Key::of_host(&server)));
        let person = Person { server: Arc::clone(&server), visitor, key };
        others.for_each(|other| drop(person.join(other)));
        let known =
            Welcome::Known { key: person.key.as_str().to_owned(), is_host, network, stored: person.stored("")? };
        Ok((set_cookie, Json(known)).into_response())
    };
    worker.run(welcome).await
}

#[derive(Deserialize)]
struct Cursor {
    #[serde(default)]
    cursor: String,
}

async fn read(person: Person, query: QueryParams<Cursor>) -> ApiResult<Json<Stored>> {
    let cursor = query?.0.cursor;
    person.work(move |person| person.stored(&cursor)).await.map(Json)
}

async fn write(person: Person, request: Request) -> ApiResult<Json<bool>> {
    // Take the permit before reading the body, so that a visitor cannot fill the memory with queued writes.
    let worker = person.visitor.worker().await;
    let too_large = format!("that is over the limit of {} MiB in one write", MAX_WRITE_BYTES >> 20);
    let Json(values) = Json::from_request(request, &()).await.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, too_large),
        _ => ApiError::from(rejection),
    })?;
    worker.run(move || person.write(values)).await.map(|()| Json(true))
}

/// Joins the key in another device's link to the caller's.
async fn join(person: Person, other: Body<OtherKey>) -> ApiResult<Json<bool>> {
    let other = Key::parse(&other?.key);
    let join = move |person: &Person| match other {
        Some(other) if person.size_of(&other)? > 0 => person.join(other),
        _ => Err(ApiError::new(StatusCode::NOT_FOUND, "that link is cut off, was withdrawn, or is for another server")),
    };
    person.work(join).await.map(|()| Json(true))
}

/// Signs out every other device. The page chooses the new key, so that a lost answer cannot lock it out.
async fn replace_keys(person: Person, headers: HeaderMap, new: Body<OtherKey>) -> ApiResult<Response> {
    let new = Key::parse(&new?.key).ok_or_else(|| Error::input("a key is 32 letters and digits"))?;
    let set_cookie = cookie::write(&headers, &new);
    person.work(move |person| person.replace_keys(new)).await.map(|()| (set_cookie, Json(true)).into_response())
}
