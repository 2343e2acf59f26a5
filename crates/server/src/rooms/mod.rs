//! Rooms: games whose seats are held by tokens, and which anybody with the address may watch.

mod clock;
mod conduct;
mod event;
#[cfg(feature = "testing")]
pub(super) mod fuzzing;
mod hall;
mod lobby;
pub(super) mod messages;
mod presence;
mod room;
mod socket;
mod view;
mod words;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_core::registry::Frame;
use serde::Deserialize;

use super::analysis::{self, Onwards, Review};
use super::history::At;
use super::messages::Saves;
use super::refusal::{ApiError, ApiResult};
use super::routes::{Asked, Body, Caller, Shared, caller_and_id};
use super::tables::messages::TableView;
use super::token::{self, Digest};
use super::visitors::Rate;
use super::websocket::Upgrade;
use super::{Server, tables};
pub(super) use hall::{Hall, Visit};
use messages::{RoomRequest, RoomView, SeatWanted, Ticket};

const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/rooms", get(lobby::list).post(lobby::create))
        .route("/api/rooms/summaries", post(lobby::summaries))
        .route("/api/rooms/{id}", get(show))
        .route("/api/rooms/{id}/socket", get(connect))
        .route("/api/rooms/{id}/seats", post(sit))
        .route("/api/rooms/{id}/actions", post(act))
        .route("/api/rooms/{id}/frames", get(frames))
        .route("/api/rooms/{id}/saves", get(saves))
        .route("/api/rooms/{id}/review", get(review))
        .route("/api/rooms/{id}/what-if", post(what_if))
}

impl FromRequestParts<Arc<Server>> for Visit {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let (visitor, id) = caller_and_id(parts).await?;
        let token = token::borne_by(&parts.headers);
        Ok(Self { token, ..Self::to(Arc::clone(server), visitor, id).await? })
    }
}

#[derive(Deserialize)]
struct After {
    after: Option<usize>,
}

/// With `after`, it waits a while for a later event.
async fn show(visit: Visit, query: Asked<After>) -> ApiResult<Json<RoomView>> {
    let (after, mut news) = (query?.after.unwrap_or(0), visit.hall.news.subscribe());
    let view = visit.view(after).await?;
    if view.number != after {
        return Ok(Json(view));
    }
    let _place = visit.visitor.open_socket()?;
    visit.server.stopping.run_until_cancelled(tokio::time::timeout(LONGEST_WAIT, news.changed())).await;
    visit.view(after).await.map(Json)
}

async fn connect(State(server): Shared, Extension(visitor): Caller, Path(id): Path<String>, call: Upgrade) -> Response {
    call.accept(async move |websocket| socket::serve(websocket, Visit::to(server, visitor, id).await).await)
}

async fn sit(visit: Visit, wanted: Body<SeatWanted>) -> ApiResult<Json<Ticket>> {
    let (Json(wanted), token) = (wanted?, token::draw());
    visit.visitor.spend(Rate::Talk)?;
    let sit = move |room: &room::Room| {
        let (seat, deed) = room.welcome(wanted.seat, wanted.nickname.as_deref(), Digest::of(&token))?;
        Ok((Some(deed.into()), Json(Ticket { id: room.address.clone(), seat, token })))
    };
    visit.change(sit).await
}

async fn act(visit: Visit, request: Body<RoomRequest>) -> ApiResult<Json<RoomView>> {
    let Json(request) = request?;
    socket::check_key(&request)?;
    visit.view(visit.act(request).await?).await.map(Json)
}

async fn frames(visit: Visit, query: Asked<At<String>>) -> ApiResult<Json<Vec<Frame>>> {
    let (query, history) = (query?, visit.history().await?);
    visit.visitor.work(move || Ok(Json(history.frames(&query.at)?))).await
}

async fn saves(visit: Visit, query: Asked<At>) -> ApiResult<Json<Saves>> {
    let (query, history) = (query?, visit.history().await?);
    visit.visitor.work(move || Ok(Json(history.saves(query.at)?))).await
}

async fn review(visit: Visit, query: Asked<Onwards>) -> ApiResult<Json<Review>> {
    analysis::review(&visit.server, &visit.visitor, visit.history().await?, query?.0).await.map(Json)
}

async fn what_if(visit: Visit, asked: Body<At>) -> ApiResult<Json<TableView>> {
    let (place, history) = (asked?.at, visit.history().await?);
    let Visit { server, visitor, .. } = visit;
    visitor.worker().await.run(move || tables::add(&server, &visitor, history.what_if(place)?, &[])).await.map(Json)
}
