//! Who has a socket open to a room. None of this is stored.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use quadrille_core::game::Seat;
use tokio::sync::watch;

use super::messages::RoomMessage;
use crate::error::{ApiError, ApiResult};

const MAX_SPECTATORS: usize = 1000;
const MAX_SPECTATORS_NAMED: usize = 20;

#[derive(Default)]
pub(super) struct Presence {
    /// By order of arrival.
    entries: BTreeMap<u64, (Option<Seat>, String)>,
    last_number: u64,
}

impl Presence {
    pub(super) fn message(&self) -> RoomMessage {
        let seats: quadrille_core::game::Seats = self.entries.values().filter_map(|(seat, _)| *seat).collect();
        let nicknames = self.spectators().take(MAX_SPECTATORS_NAMED).cloned().collect();
        RoomMessage::Presence { seats: seats.iter().collect(), spectators: self.spectators().count(), nicknames }
    }

    fn spectators(&self) -> impl Iterator<Item = &String> {
        self.entries.values().filter(|(seat, _)| seat.is_none()).map(|(_, nickname)| nickname)
    }
}

/// One socket's entry in a room's `Presence`. Dropping it removes the entry.
pub(super) struct PresenceEntry {
    presence: watch::Sender<Presence>,
    number: u64,
}

impl PresenceEntry {
    /// Fails for a spectator if the room is full. A player is always admitted.
    pub(super) fn join(presence: &watch::Sender<Presence>, seat: Option<Seat>, nickname: String) -> ApiResult<Self> {
        let mut number = 0;
        let has_room = presence.send_if_modified(|presence| {
            presence.last_number += 1;
            number = presence.last_number;
            let has_room = seat.is_some() || presence.spectators().count() < MAX_SPECTATORS;
            has_room && presence.entries.insert(number, (seat, nickname)).is_none()
        });
        let full = format!("this room has reached its limit of {MAX_SPECTATORS} spectators");
        has_room
            .then(|| Self { presence: presence.clone(), number })
            .ok_or(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, full))
    }

    pub(super) fn set_seat(&self, seat: Option<Seat>) {
        self.presence.send_if_modified(|presence| {
            presence.entries.get_mut(&self.number).is_some_and(|(known, _)| std::mem::replace(known, seat) != seat)
        });
    }
}

impl Drop for PresenceEntry {
    fn drop(&mut self) {
        self.presence.send_modify(|presence| drop(presence.entries.remove(&self.number)));
    }
}
