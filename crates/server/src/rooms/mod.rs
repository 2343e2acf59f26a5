//! Rooms: games whose seats are held by tokens, and which anybody with the address may watch.

mod clock;
mod create;
mod event;
#[cfg(feature = "testing")]
pub(super) mod fuzzing;
mod live_room;
mod lobby;
pub(super) mod messages;
mod presence;
mod room;
mod rules;
mod sanitise;
mod socket;
mod view;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;

use super::error::{ApiError, ApiResult};
use super::extract::{Body, Caller, QueryParams, Shared, caller_and_id};
use super::history_routes::{self, HistorySource};
use super::host::Host;
use super::tables::messages::{TableView, WhatIf};
use super::token::{self, Digest};
use super::visitors::Rate;
use super::websocket::Upgrade;
use super::{Server, tables};
pub(super) use live_room::{LiveRoom, RoomSession};
use messages::{RoomRequest, RoomView, SeatRequest, SeatToken};

const MAX_WAIT: Duration = Duration::from_secs(25);

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/rooms", get(lobby::list).post(lobby::create))
        .route("/api/rooms/summaries", post(lobby::summaries))
        .route("/api/rooms/{id}", get(show).delete(delete))
        .route("/api/rooms/{id}/remarks/{number}", axum::routing::delete(erase))
        .route("/api/rooms/{id}/socket", get(connect))
        .route("/api/rooms/{id}/seats", post(sit))
        .route("/api/rooms/{id}/actions", post(act))
        .route("/api/rooms/{id}/what-if", post(what_if))
        .merge(history_routes::routes::<RoomSession>("/api/rooms/{id}"))
}

impl FromRequestParts<Arc<Server>> for RoomSession {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let (visitor, id) = caller_and_id(parts).await?;
        let token = token::bearer_digest(&parts.headers);
        Ok(Self { token, ..Self::open(Arc::clone(server), visitor, id).await? })
    }
}

#[derive(Deserialize)]
struct After {
    after: Option<usize>,
}

/// With `after`, this is a long poll: it waits up to `MAX_WAIT` for a later event.
async fn show(session: RoomSession, query: QueryParams<After>) -> ApiResult<Json<RoomView>> {
    let (after, mut changes) = (query?.after.unwrap_or(0), session.live_room.changes.subscribe());
    let view = session.view(after).await?;
    if view.number != after {
        return Ok(Json(view));
    }
    let _permit = session.visitor.socket_permit()?;
    session.server.stopping.run_until_cancelled(tokio::time::timeout(MAX_WAIT, changes.changed())).await;
    session.view(after).await.map(Json)
}

async fn connect(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(id): Path<String>,
    upgrade: Upgrade,
) -> Response {
    upgrade.accept(async move |websocket| socket::serve(websocket, RoomSession::open(server, visitor, id).await).await)
}

async fn sit(session: RoomSession, request: Body<SeatRequest>) -> ApiResult<Json<SeatToken>> {
    let (Json(request), token) = (request?, token::draw());
    session.visitor.spend(Rate::Talk)?;
    let earlier = session.token.clone();
    let sit = move |room: &room::Room| {
        let SeatRequest { seat, nickname } = request;
        let (seat, kind) = room.seat_newcomer(seat, nickname.as_deref(), Digest::of(&token), earlier.as_ref())?;
        Ok((Some(kind.into()), Json(SeatToken { id: room.address.clone(), seat, token })))
    };
    session.change(sit).await
}

async fn act(session: RoomSession, request: Body<RoomRequest>) -> ApiResult<Json<RoomView>> {
    let Json(request) = request?;
    socket::check_key(&request)?;
    session.view(session.act(request).await?).await.map(Json)
}

async fn what_if(session: RoomSession, request: Body<WhatIf>) -> ApiResult<Json<TableView>> {
    let (Json(WhatIf { at, players }), history) = (request?, session.history().await?);
    let RoomSession { server, visitor, .. } = session;
    let worker = visitor.worker_for(server.trust_in(history.timeline.game())).await;
    worker.run(move || tables::add_what_if(&server, &visitor, history.what_if(at)?, &players)).await.map(Json)
}

async fn delete(_: Host, session: RoomSession) -> ApiResult<Json<bool>> {
    session.delete().await.map(|()| Json(true))
}

async fn erase(
    Host(server): Host,
    Extension(visitor): Caller,
    Path((id, number)): Path<(String, String)>,
) -> ApiResult<Json<bool>> {
    // No event is number 0.
    RoomSession::open(server, visitor, id).await?.erase(number.parse().unwrap_or(0)).await.map(|()| Json(true))
}
