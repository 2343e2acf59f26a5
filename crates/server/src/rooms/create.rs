//! Storing a new room, which is either opened from the lobby or is a rematch.

use axum::http::StatusCode;
use quadrille_core::game::SecureRandom;
use quadrille_core::registry::Match;

use super::event::{EventKind, Holder, Terms};
use super::room::Room;
use crate::Server;
use crate::error::ApiResult;
use crate::journal::{Journal, address_prefix};
use crate::visitors::{Rate, Visitor};

/// A rematch takes over its room's name, unless another room has done so first.
pub(super) fn add_rematch(
    server: &Server,
    visitor: &Visitor,
    start: &Match,
    terms: Terms,
    holders: Vec<Holder>,
) -> ApiResult<String> {
    match add(server, visitor, start, terms.clone(), holders.clone()) {
        Err(error) if error.status() == StatusCode::CONFLICT => {
            add(server, visitor, start, Terms { name: None, ..terms }, holders)
        }
        added => added,
    }
}

/// Stores a new room, and returns its address. It blocks until the room is on disk.
pub(super) fn add(
    server: &Server,
    visitor: &Visitor,
    start: &Match,
    terms: Terms,
    holders: Vec<Holder>,
) -> ApiResult<String> {
    visitor.spend(Rate::Rooms)?;
    if terms.listed {
        visitor.spend(Rate::ListedRooms)?;
    }
    let (mut room, mut dealt) = (Journal::<Room>::new(start.clone()), start.clone());
    dealt.settle(&mut SecureRandom)?;
    let entries = room.state.timeline.entries_of(&dealt)?;
    let now = server.store.now();
    room.record(EventKind::Opened { terms, holders, entries }.into(), now)?;
    // A board can be given as an option, and can already be finished.
    room.state.automatic_event(now.uptime).map_or(Ok(()), |ended| room.record(ended.into(), now))?;
    room.save(server, Some(visitor))?;
    tracing::info!(room = address_prefix(&room.address), game = start.game(), "a room was opened");
    Ok(room.address)
}
