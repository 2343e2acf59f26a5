//! Opening rooms, and finding them.

use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};
use quadrille_core::game::Seat;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::event::{Holder, Terms};
use super::live_room::RoomSession;
use super::messages::{NewRoom, RoomPlayer, RoomSummary, SeatToken, StoredSummary, TimeControl};

use super::{create, sanitise};
use crate::Server;
use crate::bots::seat_players;
use crate::error::ApiResult;
use crate::extract::{Body, Caller, QueryParams, Shared};
use crate::messages::{SummariesRequest, from_json};
use crate::token::{self, Digest};
use crate::visitors::Visitor;

const MAX_OPEN_ROOMS_LISTED: usize = 100;

pub(super) async fn create(
    State(server): Shared,
    Extension(visitor): Caller,
    new: Body<NewRoom>,
) -> ApiResult<Json<SeatToken>> {
    let (Json(new), author) = (new?, Arc::clone(&visitor));
    let seat_token = server.work_on(&visitor, new.game.clone(), move |server, _| open(server, &author, &new)).await?;
    // Load the room, since a bot may be first to move. The seat token is valid even if the cache is full just now.
    let _ = RoomSession::open(server, visitor, seat_token.id.clone()).await;
    Ok(Json(seat_token))
}

fn open(server: &Server, visitor: &Visitor, new: &NewRoom) -> ApiResult<SeatToken> {
    let start = server.start(&new.game, &new.options)?;
    let players = seat_players(start.position(), &new.players)?;
    let (seat, token) = (hosts_seat(&players, new.seat)?, token::draw());
    let mut holders: Vec<_> = players.into_iter().map(|player| player.map_or(Holder::Free, Holder::Bot)).collect();
    holders[seat] =
        Holder::Person { nickname: sanitise::nickname(new.nickname.as_deref())?, token: Digest::of(&token) };
    let terms = Terms {
        name: sanitise::room_name(new.name.as_deref().unwrap_or_default())?,
        listed: new.listed == Some(true),
        clock: new.clock.map(TimeControl::check).transpose()?,
        host: seat,
    };
    Ok(SeatToken { id: create::add(server, visitor, &start, terms, holders)?, seat, token })
}

fn hosts_seat(players: &[Option<String>], wanted: Option<Seat>) -> Result<Seat> {
    let Some(first) = players.iter().position(Option::is_none) else { refuse!("a room needs a seat for a person") };
    match wanted.unwrap_or(first) {
        seat if players.get(seat) == Some(&None) => Ok(seat),
        seat => refuse!("seat {seat} is not a seat for a person; they count from 0"),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Search {
    name: Option<String>,
}

/// Lists the open rooms or, given a name, the room that has that name, if any.
pub(super) async fn list(
    State(server): Shared,
    Extension(visitor): Caller,
    search: QueryParams<Search>,
) -> ApiResult<Json<Vec<RoomSummary>>> {
    let name = search?.0.name;
    let find = move || match name {
        None => read(server.store.open_rooms(MAX_OPEN_ROOMS_LISTED)?),
        Some(given) => {
            let name =
                sanitise::room_name(&given)?.ok_or_else(|| Error::input(format!("{} is no name", quoted(&given))))?;
            read(server.store.room_named(&name)?)
        }
    };
    visitor.work(find).await.map(Json)
}

/// Returns the stored summaries of some rooms. It loads only those that need it.
pub(super) async fn summaries(
    State(server): Shared,
    Extension(visitor): Caller,
    request: Body<SummariesRequest>,
) -> ApiResult<Json<Vec<RoomSummary>>> {
    let (SummariesRequest { ids, tokens }, reader) = (request?.0.check("rooms")?, Arc::clone(&server));
    let tokens: Vec<_> = tokens.into_iter().map(|token| (Digest::of(&token), token)).collect();
    let token_with =
        |digest: Option<Digest>| Some(tokens.iter().find(|(own, _)| Some(own) == digest.as_ref())?.1.clone());
    let mut summaries = Vec::new();
    for mut stored in visitor.work(move || read::<StoredSummary>(reader.store.rooms(&ids)?)).await? {
        // A restart may have interrupted a bot, and its opponent would otherwise wait for ever.
        if (is_waiting_for_a_bot(&stored.summary) || stored.holders.is_none())
            && let Ok(room) =
                RoomSession::open(Arc::clone(&server), Arc::clone(&visitor), stored.summary.setup.id.clone()).await
        {
            stored = room.summary().await?;
        }
        let tokens = stored.holders.into_iter().flatten().map(token_with).collect();
        summaries.push(RoomSummary { tokens, ..stored.summary });
    }
    Ok(Json(summaries))
}

fn is_waiting_for_a_bot(room: &RoomSummary) -> bool {
    let is_a_bots =
        |seat| room.retired.contains(&seat) || matches!(room.players.get(seat), Some(RoomPlayer::Bot { .. }));
    room.to_move.is_some_and(is_a_bots)
}

fn read<T: DeserializeOwned>(summaries: impl IntoIterator<Item = String>) -> ApiResult<Vec<T>> {
    Ok(summaries.into_iter().map(|summary| from_json(&summary)).collect::<Result<_>>()?)
}
