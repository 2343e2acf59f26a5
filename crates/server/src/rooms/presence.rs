//! Who has a socket open to a room. None of this is stored.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use quadrille_core::game::Seat;
use tokio::sync::watch;

use super::messages::News;
use crate::refusal::{ApiError, ApiResult};

const MAX_SPECTATORS: usize = 1000;
const SPECTATORS_NAMED: usize = 20;

#[derive(Default)]
pub(super) struct Guests {
    /// By order of arrival.
    here: BTreeMap<u64, (Option<Seat>, String)>,
    arrivals: u64,
}

impl Guests {
    pub(super) fn news(&self) -> News {
        let seats: quadrille_core::game::Seats = self.here.values().filter_map(|(seat, _)| *seat).collect();
        let nicknames = self.spectators().take(SPECTATORS_NAMED).cloned().collect();
        News::Presence { seats: seats.iter().collect(), spectators: self.spectators().count(), nicknames }
    }

    fn spectators(&self) -> impl Iterator<Item = &String> {
        self.here.values().filter(|(seat, _)| seat.is_none()).map(|(_, nickname)| nickname)
    }
}

/// One socket's entry among the guests, until it is dropped.
pub(super) struct Guest {
    guests: watch::Sender<Guests>,
    number: u64,
}

impl Guest {
    /// However many are watching, a player is let in.
    pub(super) fn arrive(guests: &watch::Sender<Guests>, seat: Option<Seat>, nickname: String) -> ApiResult<Self> {
        let mut number = 0;
        let has_room = guests.send_if_modified(|guests| {
            guests.arrivals += 1;
            number = guests.arrivals;
            let has_room = seat.is_some() || guests.spectators().count() < MAX_SPECTATORS;
            has_room && guests.here.insert(number, (seat, nickname)).is_none()
        });
        let full = format!("this room has reached its limit of {MAX_SPECTATORS} spectators");
        has_room
            .then(|| Self { guests: guests.clone(), number })
            .ok_or(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, full))
    }

    pub(super) fn set_seat(&self, seat: Option<Seat>) {
        self.guests.send_if_modified(|guests| {
            guests.here.get_mut(&self.number).is_some_and(|(known, _)| std::mem::replace(known, seat) != seat)
        });
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.guests.send_modify(|guests| drop(guests.here.remove(&self.number)));
    }
}
