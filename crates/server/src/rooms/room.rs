//! A room's state, and how each event changes it.

use std::collections::VecDeque;
use std::sync::Arc;

use quadrille_core::game::{Seat, Seats};
use quadrille_core::{Error, Result};
use serde_json::value::RawValue;

use super::clock::Clock;
use super::event::{Deed, Event, Holder, Terms};
use super::messages::{ChatLine, OfferKind, Outcome, Reason};
use crate::journal::Story;
use crate::store::{Listing, Stamp};
use crate::timeline::Timeline;
use crate::token::Digest;

/// A newcomer is shown only so many.
const CHAT_KEPT: usize = 200;
/// For each seat, and for the spectators. A move that is older than that is refused as stale.
const RECEIPTS_KEPT: usize = 16;

pub(crate) struct Room {
    pub(super) address: String,
    pub(super) terms: Terms,
    pub(super) timeline: Arc<Timeline>,
    pub(super) version: usize,
    pub(super) places: Vec<Place>,
    pub(super) clock: Option<Clock>,
    pub(super) offer: Option<OpenOffer>,
    /// Why the last seat to retire did so.
    pub(super) retirement: Option<Reason>,
    pub(super) outcome: Option<Outcome>,
    pub(super) rematch: Option<String>,
    pub(super) chat: VecDeque<ChatLine>,
    pub(super) remarks: usize,
    spectators_receipts: VecDeque<String>,
    /// For each event, how many entries of the log it left as they were.
    pub(super) kept: Vec<u32>,
    pub(super) changed: i64,
    /// The position as a spectator sees it, then as each seat does if that differs, and the version that they show.
    pub(super) frames: (Vec<Box<RawValue>>, usize),
}

/// One seat.
pub(super) struct Place {
    pub(super) holder: Holder,
    pub(super) has_moved: bool,
    pub(super) is_retired: bool,
    /// Where in the log each of its plays began.
    pub(super) plays: Vec<u32>,
    receipts: VecDeque<String>,
}

impl From<Holder> for Place {
    fn from(holder: Holder) -> Self {
        Self { holder, has_moved: false, is_retired: false, plays: Vec::new(), receipts: VecDeque::new() }
    }
}

pub(super) struct OpenOffer {
    pub(super) number: usize,
    pub(super) kind: OfferKind,
    pub(super) by: Seat,
    pub(super) agreed: Vec<Seat>,
    pub(super) to: Option<usize>,
}

impl Story for Room {
    const KIND: &'static str = "room";
    type Event = Event;

    fn blank(address: &str, timeline: Timeline) -> Self {
        Self {
            address: address.to_owned(),
            terms: Terms::default(),
            timeline: Arc::new(timeline),
            version: 0,
            places: Vec::new(),
            clock: None,
            offer: None,
            retirement: None,
            outcome: None,
            rematch: None,
            chat: VecDeque::new(),
            remarks: 0,
            spectators_receipts: VecDeque::new(),
            kept: Vec::new(),
            changed: 0,
            frames: Default::default(),
        }
    }

    fn apply(&mut self, Event { deed, receipt }: Event, number: usize, stamp: Stamp) -> Result<()> {
        self.kept.push(self.timeline.standing() as u32);
        self.changed = stamp.time;
        self.carry_out(deed, number, stamp)?;
        if let Some((seat, receipt)) = receipt {
            let receipts = match seat {
                Some(seat) => &mut self.place(seat)?.receipts,
                None => &mut self.spectators_receipts,
            };
            push_within(receipts, receipt, RECEIPTS_KEPT);
        }
        let on_the_clock = self.on_the_clock();
        if let Some(clock) = &mut self.clock {
            clock.run(on_the_clock, stamp.uptime);
        }
        Ok(())
    }

    fn refresh(&mut self) -> Result<()> {
        if self.frames.1 != self.version {
            let position = self.timeline.position();
            let seats = (0..self.places.len()).filter(|_| position.has_secrets()).map(Some);
            self.frames = (
                [None].into_iter().chain(seats).map(|viewer| position.frame_text(viewer)).collect::<Result<_>>()?,
                self.version,
            );
        }
        Ok(())
    }

    fn listing(&self) -> Option<Listing> {
        Some(Listing {
            name: self.terms.name.clone(),
            open: self.terms.listed && self.outcome.is_none() && self.free_seat().is_some(),
            over: self.outcome.is_some(),
            due: self.clock.as_ref().and_then(Clock::due).map(|(_, due)| due),
            changed: self.changed,
            summary: serde_json::to_string(&self.summary()).unwrap_or_default(),
        })
    }
}

impl Room {
    pub(super) fn seat_of(&self, token: Option<&Digest>) -> Option<Seat> {
        let holds = |place: &Place| matches!(&place.holder, Holder::Person { token: held, .. } if Some(held) == token);
        self.places.iter().position(holds)
    }

    pub(super) fn seat_name(&self, seat: Seat) -> &str {
        self.timeline.position().seat_names().get(seat).map_or("", |name| name)
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        self.places.iter().position(|place| place.holder == Holder::Free)
    }

    pub(super) fn seats_where(&self, test: impl Fn(&Place) -> bool) -> Seats {
        (0..self.places.len()).filter(|&seat| test(&self.places[seat])).collect()
    }

    pub(super) fn to_move(&self) -> Option<Seat> {
        self.timeline.position().turn().seat().filter(|_| self.outcome.is_none())
    }

    pub(super) fn has_receipt(&self, seat: Option<Seat>, receipt: &String) -> bool {
        seat.map_or(&self.spectators_receipts, |seat| &self.places[seat].receipts).contains(receipt)
    }

    /// Clocks start once every seat is taken and a move has been made. Bots have none.
    fn on_the_clock(&self) -> Option<Seat> {
        let has_begun = self.free_seat().is_none() && self.places.iter().any(|place| place.has_moved);
        self.to_move().filter(|&seat| has_begun && self.places.get(seat).is_some_and(Place::is_playing_person))
    }

    fn carry_out(&mut self, deed: Deed, number: usize, stamp: Stamp) -> Result<()> {
        match deed {
            Deed::Opened { terms, holders, entries } => {
                self.clock = terms.clock.map(|control| Clock::new(control, holders.len()));
                (self.terms, self.places) = (terms, holders.into_iter().map(Place::from).collect());
                self.change_position(|timeline| timeline.extend(&entries))?;
            }
            Deed::Seated { seat, holder } => {
                let note = match &holder {
                    Holder::Free => format!("The {} seat is free", self.seat_name(seat)),
                    Holder::Person { nickname, .. } => format!("{nickname} plays {}", self.seat_name(seat)),
                    Holder::Bot(_) => format!("A bot plays {}", self.seat_name(seat)),
                };
                (*self.place(seat)?, self.offer) = (holder.into(), None);
                self.clock.iter_mut().for_each(|clock| clock.refill(seat, stamp.uptime));
                self.say(Some(seat), None, note);
            }
            Deed::Renamed { seat, nickname: new } => {
                if let Holder::Person { nickname, .. } = &mut self.place(seat)?.holder {
                    *nickname = new;
                }
            }
            Deed::Played { seat, entries } => self.play(seat, &entries, stamp)?,
            Deed::Said { seat, nickname, text } => {
                self.remarks += 1;
                self.say(seat, Some(nickname), text);
            }
            Deed::Offered { seat, kind } => {
                let to = self.place(seat)?.plays.last().filter(|_| kind == OfferKind::Takeback).map(|&to| to as usize);
                self.offer = Some(OpenOffer { number, kind, by: seat, agreed: vec![seat], to });
            }
            Deed::Accepted { seat } => self.offer.iter_mut().for_each(|offer| offer.agreed.push(seat)),
            Deed::Declined { seat } => self.drop_offer(seat),
            Deed::TookBack { to, returns_increments } => {
                self.change_position(|timeline| timeline.go_to(to))?;
                self.clock.iter_mut().for_each(|clock| clock.take_back(to, returns_increments, stamp.uptime));
                for place in &mut self.places {
                    place.plays.truncate(place.plays.partition_point(|&start| (start as usize) < to));
                }
                if let Some(OpenOffer { by, .. }) = self.offer.take() {
                    self.say(Some(by), None, format!("{} takes back a move", self.seat_name(by)));
                }
            }
            Deed::Retired { seat, reason } => {
                (self.place(seat)?.is_retired, self.retirement, self.offer) = (true, Some(reason), None);
                let what = if reason == Reason::Time { "runs out of time" } else { "resigns" };
                self.say(Some(seat), None, format!("{} {what}", self.seat_name(seat)));
            }
            Deed::Ended { outcome } => (self.outcome, self.offer) = (Some(outcome), None),
            Deed::Rematched { room } => (self.rematch, self.offer) = (Some(room), None),
        }
        Ok(())
    }

    fn play(&mut self, seat: Seat, entries: &str, stamp: Stamp) -> Result<()> {
        let start = self.timeline.standing() as u32;
        self.change_position(|timeline| timeline.extend(entries))?;
        let place = self.place(seat)?;
        place.has_moved = true;
        place.plays.push(start);
        // To move instead of answering is to decline.
        if place.is_playing_person() && self.offer.as_ref().is_some_and(|offer| !offer.agreed.contains(&seat)) {
            self.drop_offer(seat);
        }
        if self.to_move() != Some(seat) {
            self.clock.iter_mut().for_each(|clock| clock.end_turn(seat, start as usize, stamp.uptime));
        }
        Ok(())
    }

    fn change_position(&mut self, change: impl FnOnce(&mut Timeline) -> Result<usize>) -> Result<()> {
        let kept = change(Arc::make_mut(&mut self.timeline))?;
        self.kept.pop();
        self.kept.push(kept as u32);
        self.version += 1;
        Ok(())
    }

    fn drop_offer(&mut self, seat: Seat) {
        let Some(OpenOffer { kind, by, .. }) = self.offer.take() else { return };
        let verb = if by == seat { "withdraws" } else { "declines" };
        let what = match kind {
            OfferKind::Draw => "the offer of a draw",
            OfferKind::Takeback => "the request to take back",
            OfferKind::Rematch => "the offer of a rematch",
        };
        self.say(Some(seat), None, format!("{} {verb} {what}", self.seat_name(seat)));
    }

    fn say(&mut self, seat: Option<Seat>, nickname: Option<String>, text: String) {
        let line = ChatLine { number: self.kept.len(), time: self.changed, seat, nickname, text };
        push_within(&mut self.chat, line, CHAT_KEPT);
    }

    fn place(&mut self, seat: Seat) -> Result<&mut Place> {
        self.places.get_mut(seat).ok_or_else(|| Error::system(format!("there is no seat {seat}")))
    }
}

impl Place {
    pub(super) fn is_person(&self) -> bool {
        matches!(self.holder, Holder::Person { .. })
    }

    pub(super) fn is_playing_person(&self) -> bool {
        self.is_person() && !self.is_retired
    }
}

fn push_within<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}
