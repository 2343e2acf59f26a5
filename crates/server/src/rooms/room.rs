//! A room's state, and how each event changes it.

use std::collections::VecDeque;
use std::sync::Arc;

use quadrille_core::game::{Seat, Seats};
use quadrille_core::{Error, Result};
use serde_json::value::RawValue;

use super::clock::Clock;
use super::event::{Event, EventKind, Holder, Terms};
use super::messages::{ChatLine, OfferKind, Outcome, Reason};
use crate::journal::EventSourced;
use crate::messages::to_json;
use crate::store::{Listing, RoomListing, Stamp};
use crate::timeline::Timeline;
use crate::token::Digest;

/// Only this many of the latest lines are kept in memory and shown.
const MAX_CHAT_LINES_KEPT: usize = 200;
/// Each seat keeps this many, and the spectators share as many. A retry of an older move is refused as stale.
const MAX_RECEIPTS_KEPT: usize = 16;
const MAX_DEPARTURES_KEPT: usize = 16;

pub(crate) struct Room {
    pub(super) address: String,
    pub(super) terms: Terms,
    pub(super) timeline: Arc<Timeline>,
    pub(super) version: usize,
    pub(super) seats: Vec<SeatState>,
    pub(super) clock: Option<Clock>,
    pub(super) offer: Option<OpenOffer>,
    /// Why the last seat to retire did so.
    pub(super) retirement: Option<Reason>,
    pub(super) outcome: Option<Outcome>,
    pub(super) rematch: Option<String>,
    pub(super) chat: VecDeque<ChatLine>,
    /// The numbers of the events that are remarks.
    pub(super) remarks: Vec<u32>,
    /// Each erasure's number, and that of its remark.
    pub(super) erasures: Vec<(usize, usize)>,
    /// The people who have left a seat, latest last, each with the milliseconds on their clock.
    pub(super) departures: VecDeque<(Holder, i64)>,
    spectators_receipts: VecDeque<String>,
    /// For each event, how many entries of the log it left unchanged.
    pub(super) kept: Vec<u32>,
    pub(super) changed: i64,
    /// The cached frames, and the version that they show. The spectators' frame is first, followed by each seat's if
    /// the game has secrets.
    pub(super) frames: (Vec<Arc<RawValue>>, usize),
}

/// Who holds a seat, and what they have done in it.
pub(super) struct SeatState {
    pub(super) holder: Holder,
    pub(super) has_moved: bool,
    pub(super) is_retired: bool,
    /// The ply at which each of the seat's plays began.
    pub(super) plays: Vec<u32>,
    receipts: VecDeque<String>,
}

impl From<Holder> for SeatState {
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

impl EventSourced for Room {
    const KIND: &'static str = "room";
    type Event = Event;

    fn empty(address: &str, timeline: Timeline) -> Self {
        Self {
            address: address.to_owned(),
            terms: Terms::default(),
            timeline: Arc::new(timeline),
            version: 0,
            seats: Vec::new(),
            clock: None,
            offer: None,
            retirement: None,
            outcome: None,
            rematch: None,
            chat: VecDeque::new(),
            remarks: Vec::new(),
            erasures: Vec::new(),
            departures: VecDeque::new(),
            spectators_receipts: VecDeque::new(),
            kept: Vec::new(),
            changed: 0,
            frames: Default::default(),
        }
    }

    fn apply(&mut self, Event { kind, receipt }: Event, number: usize, stamp: Stamp) -> Result<()> {
        self.kept.push(self.timeline.current_ply() as u32);
        self.changed = stamp.time;
        self.apply_kind(kind, number, stamp)?;
        if let Some((seat, receipt)) = receipt {
            let receipts = match seat {
                Some(seat) => &mut self.seat_mut(seat)?.receipts,
                None => &mut self.spectators_receipts,
            };
            push_bounded(receipts, receipt, MAX_RECEIPTS_KEPT);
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
            let seats = (0..self.seats.len()).filter(|_| position.has_secrets()).map(Some);
            self.frames = (
                [None]
                    .into_iter()
                    .chain(seats)
                    .map(|viewer| position.frame_text(viewer).map(Arc::from))
                    .collect::<Result<_>>()?,
                self.version,
            );
        }
        Ok(())
    }

    fn listing(&self) -> Result<Listing> {
        Ok(Listing::Room(RoomListing {
            name: self.terms.name.clone(),
            open: self.terms.listed && self.outcome.is_none() && self.free_seat().is_some(),
            over: self.outcome.is_some(),
            due: self.clock.as_ref().and_then(Clock::due).map(|(_, due)| due),
            changed: self.changed,
            summary: to_json(&self.stored_summary())?,
        }))
    }
}

impl Room {
    pub(super) fn seat_of(&self, token: Option<&Digest>) -> Option<Seat> {
        let holds =
            |state: &SeatState| matches!(&state.holder, Holder::Person { token: held, .. } if Some(held) == token);
        self.seats.iter().position(holds)
    }

    pub(super) fn seat_name(&self, seat: Seat) -> &str {
        self.timeline.position().seat_names().get(seat).map_or("", |name| name)
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        self.seats.iter().position(|state| state.holder == Holder::Free)
    }

    pub(super) fn seats_where(&self, test: impl Fn(&SeatState) -> bool) -> Seats {
        (0..self.seats.len()).filter(|&seat| test(&self.seats[seat])).collect()
    }

    pub(super) fn to_move(&self) -> Option<Seat> {
        self.timeline.position().turn().seat().filter(|_| self.outcome.is_none())
    }

    pub(super) fn has_receipt(&self, seat: Option<Seat>, receipt: &String) -> bool {
        seat.map_or(&self.spectators_receipts, |seat| &self.seats[seat].receipts).contains(receipt)
    }

    /// Clocks start once every seat is taken and a move has been made. Bots have none.
    fn on_the_clock(&self) -> Option<Seat> {
        let has_begun = self.free_seat().is_none() && self.seats.iter().any(|state| state.has_moved);
        self.to_move().filter(|&seat| has_begun && self.seats.get(seat).is_some_and(SeatState::is_playing_person))
    }

    fn apply_kind(&mut self, kind: EventKind, number: usize, stamp: Stamp) -> Result<()> {
        match kind {
            EventKind::Opened { terms, holders, entries } => {
                self.clock = terms.clock.map(|control| Clock::new(control, holders.len()));
                (self.terms, self.seats) = (terms, holders.into_iter().map(SeatState::from).collect());
                self.change_position(|timeline| timeline.extend(&entries))?;
            }
            EventKind::Seated { seat, holder, time_left } => self.reseat_with(seat, holder, time_left, stamp)?,
            EventKind::Renamed { seat, nickname: new } => {
                if let Holder::Person { nickname, .. } = &mut self.seat_mut(seat)?.holder {
                    *nickname = new;
                }
            }
            EventKind::Played { seat, entries } => self.play(seat, &entries, stamp)?,
            EventKind::Said { seat, nickname, text } => {
                self.remarks.push(number as u32);
                self.say(seat, Some(nickname), text);
            }
            EventKind::Erased { number: remark } => {
                self.remarks.retain(|&kept| kept as usize != remark);
                self.chat.retain(|line| line.number != remark);
                self.erasures.push((number, remark));
            }
            EventKind::Blank => {}
            EventKind::Offered { seat, kind } => {
                let to =
                    self.seat_mut(seat)?.plays.last().filter(|_| kind == OfferKind::Takeback).map(|&to| to as usize);
                self.offer = Some(OpenOffer { number, kind, by: seat, agreed: vec![seat], to });
            }
            EventKind::Accepted { seat } => self.offer.iter_mut().for_each(|offer| offer.agreed.push(seat)),
            EventKind::Declined { seat } => self.drop_offer(seat),
            EventKind::TookBack { to, returns_increments } => {
                self.change_position(|timeline| timeline.go_to(to))?;
                self.clock.iter_mut().for_each(|clock| clock.take_back(to, returns_increments, stamp.uptime));
                for state in &mut self.seats {
                    state.plays.truncate(state.plays.partition_point(|&start| (start as usize) < to));
                }
                if let Some(OpenOffer { by, .. }) = self.offer.take() {
                    self.say(Some(by), None, format!("{} takes back a move", self.seat_name(by)));
                }
            }
            EventKind::Retired { seat, reason } => {
                (self.seat_mut(seat)?.is_retired, self.retirement, self.offer) = (true, Some(reason), None);
                let what = if reason == Reason::Time { "runs out of time" } else { "resigns" };
                self.say(Some(seat), None, format!("{} {what}", self.seat_name(seat)));
            }
            EventKind::Ended { outcome } => (self.outcome, self.offer) = (Some(outcome), None),
            EventKind::Rematched { room } => (self.rematch, self.offer) = (Some(room), None),
        }
        Ok(())
    }

    fn reseat_with(&mut self, seat: Seat, holder: Holder, time_left: Option<i64>, stamp: Stamp) -> Result<()> {
        let note = match &holder {
            Holder::Free => format!("The {} seat is free", self.seat_name(seat)),
            Holder::Person { nickname, .. } => format!("{nickname} plays {}", self.seat_name(seat)),
            Holder::Bot(_) => format!("A bot plays {}", self.seat_name(seat)),
        };
        let last = std::mem::replace(self.seat_mut(seat)?, holder.into());
        if let Some(clock) = &mut self.clock {
            if last.is_person() {
                let departure = (last.holder, clock.read(stamp.uptime).milliseconds[seat]);
                push_bounded(&mut self.departures, departure, MAX_DEPARTURES_KEPT);
            }
            clock.refill(seat, time_left, stamp.uptime);
        }
        self.offer = None;
        self.say(Some(seat), None, note);
        Ok(())
    }

    fn play(&mut self, seat: Seat, entries: &str, stamp: Stamp) -> Result<()> {
        let start = self.timeline.current_ply() as u32;
        self.change_position(|timeline| timeline.extend(entries))?;
        let state = self.seat_mut(seat)?;
        state.has_moved = true;
        state.plays.push(start);
        // A person who moves instead of answering an offer declines it.
        if state.is_playing_person() && self.offer.as_ref().is_some_and(|offer| !offer.agreed.contains(&seat)) {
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
        push_bounded(&mut self.chat, line, MAX_CHAT_LINES_KEPT);
    }

    fn seat_mut(&mut self, seat: Seat) -> Result<&mut SeatState> {
        self.seats.get_mut(seat).ok_or_else(|| Error::system(format!("there is no seat {seat}")))
    }
}

impl SeatState {
    pub(super) fn is_person(&self) -> bool {
        matches!(self.holder, Holder::Person { .. })
    }

    pub(super) fn is_playing_person(&self) -> bool {
        self.is_person() && !self.is_retired
    }
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, limit: usize) {
    if queue.len() == limit {
        queue.pop_front();
    }
    queue.push_back(item);
}
