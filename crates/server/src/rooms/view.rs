//! Builds the messages that describe a room: its view and its summary.

use std::sync::Arc;

use quadrille_core::game::Seat;
use serde_json::value::RawValue;

use super::event::Holder;
use super::messages::{Offer, OfferKind, RoomPlayer, RoomSetup, RoomSummary, RoomView, StoredSummary};
use super::room::{Room, SeatState};
use crate::history::History;
use crate::messages::in_brief;

impl Room {
    /// The number of its last event.
    pub(super) fn number(&self) -> usize {
        self.kept.len()
    }

    /// The room at uptime `now`, for a viewer who has received the events up to `after`.
    pub(super) fn view(&self, seat: Option<Seat>, after: usize, now: i64) -> RoomView {
        // A client can be ahead if the server was restored from a backup. It must then be sent everything again.
        let after = if after > self.number() { 0 } else { after };
        let kept = self.kept[after..].iter().min().map_or(self.timeline.current_ply(), |&kept| kept as usize);
        let own_frame = seat.and_then(|seat| self.frames.0.get(seat + 1));
        let can_offer = |&kind: &OfferKind| seat.is_some_and(|seat| self.check_offer(seat, kind).is_ok());
        RoomView {
            after,
            number: self.number(),
            setup: (after == 0).then(|| self.setup()),
            seat,
            host: self.terms.host,
            players: self.players(),
            started: self.seats_where(|state| state.has_moved).iter().collect(),
            retired: self.retired(),
            knocked_out: self.knocked_out(),
            version: self.version,
            kept,
            log: self.timeline.log(kept, seat),
            frame: own_frame.or(self.frames.0.first()).cloned().unwrap_or_else(|| RawValue::NULL.to_owned().into()),
            chat: self.chat.range(self.chat.partition_point(|line| line.number <= after)..).cloned().collect(),
            erased: self.erasures.iter().filter(|&&(at, _)| at > after).map(|&(_, remark)| remark).collect(),
            clocks: self.clock.as_ref().map(|clock| clock.read(now)),
            offer: self.open_offer_view(),
            can_offer: [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch]
                .into_iter()
                .filter(can_offer)
                .collect(),
            outcome: self.outcome.clone(),
            rematch: self.rematch.clone(),
        }
    }

    pub(super) fn stored_summary(&self) -> StoredSummary {
        let summary = RoomSummary {
            setup: RoomSetup { options: in_brief(self.timeline.options()), ..self.setup() },
            players: self.players(),
            retired: self.retired(),
            knocked_out: self.knocked_out(),
            to_move: self.to_move(),
            scores: self.timeline.position().scores(),
            offer: self.open_offer_view(),
            outcome: self.outcome.clone(),
            rematch: self.rematch.clone(),
            changed: self.changed,
            tokens: Vec::new(),
        };
        let digest = |state: &SeatState| match &state.holder {
            Holder::Person { token, .. } => Some(token.clone()),
            Holder::Free | Holder::Bot(_) => None,
        };
        StoredSummary { summary, holders: Some(self.seats.iter().map(digest).collect()) }
    }

    pub(super) fn history(&self, viewer: Option<Seat>) -> History {
        History { timeline: Arc::clone(&self.timeline), viewer, is_over: self.outcome.is_some() }
    }

    fn setup(&self) -> RoomSetup {
        RoomSetup {
            id: self.address.clone(),
            name: self.terms.name.clone(),
            game: self.timeline.game().to_owned(),
            title: self.timeline.title(),
            options: self.timeline.options(),
            seats: self.timeline.position().seat_names().iter().map(|name| name.to_string()).collect(),
            clock: self.terms.clock,
        }
    }

    fn players(&self) -> Vec<RoomPlayer> {
        let describe = |state: &SeatState| match &state.holder {
            Holder::Free => RoomPlayer::Free,
            Holder::Person { nickname, .. } => RoomPlayer::Person { nickname: nickname.clone() },
            Holder::Bot(bot) => RoomPlayer::Bot { bot: bot.clone() },
        };
        self.seats.iter().map(describe).collect()
    }

    fn open_offer_view(&self) -> Option<Offer> {
        self.offer.as_ref().map(|offer| Offer {
            number: offer.number,
            kind: offer.kind,
            by: offer.by,
            waiting: self.waiting_on(offer).iter().collect(),
            to: offer.to,
        })
    }

    fn knocked_out(&self) -> Vec<Seat> {
        self.timeline.position().knocked_out().iter().collect()
    }

    fn retired(&self) -> Vec<Seat> {
        self.seats_where(|state| state.is_retired).iter().collect()
    }
}
