//! Opening rooms, and finding them.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use quadrille_core::game::{Seat, SecureRandom};
use quadrille_core::registry::Match;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};
use serde::Deserialize;

use super::event::{Deed, Holder, Terms};
use super::hall::Visit;
use super::messages::{NewRoom, RoomPlayer, RoomSummary, Ticket, TimeControl};
use super::room::Room;
use super::words;
use crate::Server;
use crate::bots::seat_players;
use crate::journal::{Journal, short};
use crate::refusal::ApiResult;
use crate::routes::{Asked, Body, Caller, Shared};
use crate::token::{self, Digest};
use crate::visitors::{Rate, Visitor};

const OPEN_ROOMS_SHOWN: usize = 100;
const MAX_ROOMS_ASKED: usize = 200;

pub(super) async fn create(
    State(server): Shared,
    Extension(visitor): Caller,
    new: Body<NewRoom>,
) -> ApiResult<Json<Ticket>> {
    let (Json(new), (own_server, own_visitor)) = (new?, (Arc::clone(&server), Arc::clone(&visitor)));
    let ticket = visitor.work(move || open(&own_server, &own_visitor, &new)).await?;
    // A bot may be first to move. The ticket is good even if there is no memory for the room just now.
    let _ = Visit::to(server, visitor, ticket.id.clone()).await;
    Ok(Json(ticket))
}

fn open(server: &Server, visitor: &Visitor, new: &NewRoom) -> ApiResult<Ticket> {
    let start = server.start(&new.game, &new.options)?;
    let players = seat_players(start.position(), &new.players)?;
    let (seat, token) = (hosts_seat(&players, new.seat)?, token::draw());
    let mut holders: Vec<_> = players.into_iter().map(|player| player.map_or(Holder::Free, Holder::Bot)).collect();
    holders[seat] = Holder::Person { nickname: words::nickname(new.nickname.as_deref())?, token: Digest::of(&token) };
    let terms = Terms {
        name: words::room_name(new.name.as_deref().unwrap_or_default())?,
        listed: new.listed == Some(true),
        clock: new.clock.map(TimeControl::check).transpose()?,
        host: seat,
    };
    Ok(Ticket { id: add(server, visitor, &start, terms, holders)?, seat, token })
}

fn hosts_seat(players: &[Option<String>], wanted: Option<Seat>) -> Result<Seat> {
    let Some(first) = players.iter().position(Option::is_none) else { refuse!("a room needs a seat for a person") };
    match wanted.unwrap_or(first) {
        seat if players.get(seat) == Some(&None) => Ok(seat),
        seat => refuse!("seat {seat} is not a seat for a person; they count from 0"),
    }
}

/// A rematch takes over its room's name, unless another room has done so first.
pub(super) fn add_rematch(
    server: &Server,
    visitor: &Visitor,
    start: &Match,
    terms: Terms,
    holders: Vec<Holder>,
) -> ApiResult<String> {
    match add(server, visitor, start, terms.clone(), holders.clone()) {
        Err(refusal) if refusal.status() == StatusCode::CONFLICT => {
            add(server, visitor, start, Terms { name: None, ..terms }, holders)
        }
        added => added,
    }
}

fn add(server: &Server, visitor: &Visitor, start: &Match, terms: Terms, holders: Vec<Holder>) -> ApiResult<String> {
    visitor.spend(Rate::Rooms)?;
    if terms.listed {
        visitor.spend(Rate::ListedRooms)?;
    }
    let (mut room, mut dealt) = (Journal::<Room>::new(start.clone()), start.clone());
    dealt.settle(&mut SecureRandom)?;
    let entries = room.story.timeline.entries_of(&dealt)?;
    let now = server.store.now();
    room.record(Deed::Opened { terms, holders, entries }.into(), now)?;
    // A board can be given as an option, and can already be finished.
    room.story.consequence(now.uptime).map_or(Ok(()), |ended| room.record(ended.into(), now))?;
    room.save(server, Some(visitor))?;
    tracing::info!(room = short(&room.address), game = start.game(), "a room was opened");
    Ok(room.address)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Search {
    name: Option<String>,
}

/// The open rooms, or else the room of a name if there is one.
pub(super) async fn list(
    State(server): Shared,
    Extension(visitor): Caller,
    search: Asked<Search>,
) -> ApiResult<Json<Vec<RoomSummary>>> {
    let name = search?.0.name;
    let find = move || match name {
        None => read(server.store.open_rooms(OPEN_ROOMS_SHOWN)?),
        Some(given) => {
            let name =
                words::room_name(&given)?.ok_or_else(|| Error::input(format!("{} is no name", quoted(&given))))?;
            read(server.store.room_named(&name)?)
        }
    };
    visitor.work(find).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wanted {
    ids: Vec<String>,
}

/// How some rooms stand, without bringing them into memory.
pub(super) async fn summaries(
    State(server): Shared,
    Extension(visitor): Caller,
    wanted: Body<Wanted>,
) -> ApiResult<Json<Vec<RoomSummary>>> {
    let (Json(Wanted { ids }), reader) = (wanted?, Arc::clone(&server));
    if ids.len() > MAX_ROOMS_ASKED {
        return Err(Error::input(format!("that is over the limit of {MAX_ROOMS_ASKED} rooms in one request")).into());
    }
    let rooms = visitor.work(move || read(reader.store.rooms(&ids)?)).await?;
    // A restart may have cut a bot short, and its opponent would otherwise wait for ever.
    for room in rooms.iter().filter(|room| is_waiting_for_a_bot(room)) {
        let _ = Visit::to(Arc::clone(&server), Arc::clone(&visitor), room.setup.id.clone()).await;
    }
    Ok(Json(rooms))
}

fn is_waiting_for_a_bot(room: &RoomSummary) -> bool {
    let is_a_bots =
        |seat| room.retired.contains(&seat) || matches!(room.players.get(seat), Some(RoomPlayer::Bot { .. }));
    room.to_move.is_some_and(is_a_bots)
}

fn read(summaries: impl IntoIterator<Item = String>) -> ApiResult<Vec<RoomSummary>> {
    let damaged = |error| Error::system(format!("a stored room is damaged: {error}")).into();
    summaries.into_iter().map(|summary| serde_json::from_str(&summary).map_err(damaged)).collect()
}
