//! The rules of a room: who may do what, and which events happen automatically.

use quadrille_core::game::{Seat, Seats, Turn};
use quadrille_core::registry::Match;
use quadrille_core::{Error, Result, refuse};

use super::event::{EventKind, Holder, Terms};
use super::messages::{OfferKind, Outcome, Reason, RoomAction};
use super::room::{OpenOffer, Room, SeatState};
use super::sanitise;
use crate::bots::check_bot;
use crate::error::{ApiError, ApiResult};
use crate::token::Digest;

const MAX_CHAT_MESSAGES: usize = 10_000;

impl Room {
    /// Checks that the holder of `seat` may take an action, and returns the resulting event.
    pub(super) fn decide(&self, seat: Option<Seat>, action: RoomAction) -> ApiResult<EventKind> {
        let Some(seat) = seat else {
            return match action {
                RoomAction::Say { text, nickname } => Ok(self.chat_message(None, nickname.as_deref(), &text)?),
                _ => Err(ApiError::forbidden("only a player may do that, and you hold no seat in this room")),
            };
        };
        Ok(match action {
            RoomAction::Play { version, moves } => self.play_by(seat, version, &moves)?,
            RoomAction::Say { text, .. } => self.chat_message(Some(seat), self.nickname(seat), &text)?,
            RoomAction::Offer { kind } => self.offer_by(seat, kind)?,
            RoomAction::Accept { offer } => match self.waiting_on(self.open_offer(offer)?).contains(seat) {
                true => EventKind::Accepted { seat },
                false => return Err(ApiError::forbidden("that offer is not waiting for your answer")),
            },
            RoomAction::Decline { offer } => match self.open_offer(offer)? {
                offer if offer.by == seat || self.deciders(offer.kind).contains(seat) => EventKind::Declined { seat },
                _ => return Err(ApiError::forbidden("that offer was not made to you")),
            },
            RoomAction::Resign => {
                self.check_playing(seat)?;
                match seat == self.terms.host && self.free_seat().is_some() {
                    true => ended(Seats::NONE, Reason::Cancelled),
                    false => EventKind::Retired { seat, reason: Reason::Resignation },
                }
            }
            RoomAction::Rename { nickname } => {
                EventKind::Renamed { seat, nickname: sanitise::nickname(Some(&nickname))? }
            }
            RoomAction::Leave => self.reseat(seat, Holder::Free)?,
            RoomAction::Assign { .. } if seat != self.terms.host => {
                return Err(ApiError::forbidden("only the room's host may change who plays a seat"));
            }
            RoomAction::Assign { seat, bot } => {
                bot.as_deref().map(|bot| check_bot(self.timeline.position(), bot)).transpose()?;
                self.reseat(seat, bot.map_or(Holder::Free, Holder::Bot))?
            }
        })
    }

    /// Gives a newcomer the seat that was asked for, or else the first that is free. `earlier` is any token that they
    /// had before.
    pub(super) fn seat_newcomer(
        &self,
        wanted: Option<Seat>,
        nickname: Option<&str>,
        token: Digest,
        earlier: Option<&Digest>,
    ) -> ApiResult<(Seat, EventKind)> {
        self.check_unfinished()?;
        let seat = wanted.or(self.free_seat()).ok_or_else(|| ApiError::conflict("every seat is taken"))?;
        if self.checked_seat(seat)?.holder != Holder::Free {
            return Err(ApiError::conflict(format!("the {} seat is taken", self.seat_name(seat))));
        }
        let nickname = sanitise::nickname(nickname)?;
        // Leaving and sitting again must not refill a clock.
        let is_same = |holder: &Holder| {
            matches!(holder, Holder::Person { nickname: name, token }
                if Some(token) == earlier || (*name == nickname && name != sanitise::ANONYMOUS))
        };
        let time_left = self.departures.iter().rfind(|(holder, _)| is_same(holder)).map(|&(_, left)| left);
        Ok((seat, EventKind::Seated { seat, holder: Holder::Person { nickname, token }, time_left }))
    }

    /// The next event that needs no action from anybody, at uptime `now`: an ending, a timeout or an agreed offer.
    pub(super) fn automatic_event(&self, now: i64) -> Option<EventKind> {
        if self.outcome.is_some() {
            return None;
        }
        let (position, contenders) = (self.timeline.position(), self.contenders());
        if position.turn() == Turn::Over {
            let winners: Seats = position.winners().iter().filter(|&seat| !self.seats[seat].is_retired).collect();
            let is_forfeit = winners == Seats::NONE && position.winners() != Seats::NONE;
            return Some(ended(if is_forfeit { self.leaders() } else { winners }, Reason::Rules));
        }
        let has_people = contenders.iter().any(|seat| !matches!(self.seats[seat].holder, Holder::Bot(_)));
        if let Some(reason) = self.retirement.filter(|_| contenders.iter().count() < 2 || !has_people) {
            return Some(ended(self.leaders(), reason));
        }
        if let Some((seat, _)) = self.clock.as_ref().and_then(|clock| clock.due()).filter(|&(_, due)| due <= now) {
            return Some(EventKind::Retired { seat, reason: Reason::Time });
        }
        match self.granted_offer()? {
            OpenOffer { kind: OfferKind::Draw, .. } => Some(ended(contenders, Reason::Agreement)),
            OpenOffer { to, .. } => to.map(|to| EventKind::TookBack { to, returns_increments: true }),
        }
    }

    /// Once all have agreed to a rematch: its terms and players, with everybody one seat further on.
    pub(super) fn agreed_rematch(&self) -> Option<(Terms, Vec<Holder>)> {
        self.granted_offer().filter(|offer| offer.kind == OfferKind::Rematch)?;
        let mut holders: Vec<_> = self.seats.iter().map(|state| state.holder.clone()).collect();
        holders.rotate_right(1);
        Some((Terms { host: (self.terms.host + 1) % holders.len(), listed: false, ..self.terms.clone() }, holders))
    }

    /// The bot that is to move. `substitute` names the bot that plays for a person who has retired.
    pub(super) fn bot_to_move(&self, substitute: impl FnOnce() -> Option<String>) -> Option<String> {
        let state = &self.seats[self.to_move()?];
        match &state.holder {
            Holder::Bot(bot) => Some(bot.clone()),
            _ => state.is_retired.then(substitute).flatten(),
        }
    }

    pub(super) fn bot_played(&self, turn: &Match) -> Option<EventKind> {
        let seat = self.to_move()?;
        let played = self.timeline.entries_of(turn).map(|entries| EventKind::Played { seat, entries });
        Some(played.unwrap_or_else(|_| ended(Seats::NONE, Reason::Length)))
    }

    /// Fails if the seat may not make this offer now.
    pub(super) fn check_offer(&self, seat: Seat, kind: OfferKind) -> Result<()> {
        let contenders = self.contenders();
        match kind {
            OfferKind::Rematch if self.outcome.is_none() => refuse!("a rematch can be offered once the game is over"),
            OfferKind::Rematch if self.rematch.is_some() => refuse!("the rematch has already begun"),
            OfferKind::Rematch => Ok(()),
            OfferKind::Takeback if self.seats[seat].plays.is_empty() => refuse!("you have no move to take back"),
            OfferKind::Draw if contenders != self.deciders(kind) || contenders.iter().count() < 2 => {
                refuse!("a draw needs two or more people in the game, and no bot or free seat")
            }
            OfferKind::Draw if !contenders.contains(seat) => refuse!("you are out of this game"),
            OfferKind::Takeback | OfferKind::Draw => self.check_playing(seat),
        }
    }

    pub(super) fn waiting_on(&self, offer: &OpenOffer) -> Seats {
        self.deciders(offer.kind).iter().filter(|seat| !offer.agreed.contains(seat)).collect()
    }

    fn play_by(&self, seat: Seat, version: usize, moves: &str) -> ApiResult<EventKind> {
        if version != self.version {
            return Err(ApiError::stale());
        }
        self.check_playing(seat)?;
        if self.to_move() != Some(seat) {
            return Err(ApiError::forbidden("it is not your move"));
        }
        let trial = self.timeline.try_play(moves)?;
        // A play must end at a roll. Otherwise a player could add a move that is legal only after a good roll, and
        // retry until the play succeeded.
        let after_own_moves = trial.log().iter().skip_while(|entry| entry.mover == Turn::Seat(seat));
        match after_own_moves.filter(|entry| entry.mover != Turn::Chance).map(|entry| entry.mover).next() {
            None => Ok(EventKind::Played { seat, entries: self.timeline.entries_of(&trial)? }),
            Some(_) => Err(ApiError::forbidden("a play must stop where your turn ends, or where something is rolled")),
        }
    }

    fn chat_message(&self, seat: Option<Seat>, nickname: Option<&str>, text: &str) -> Result<EventKind> {
        if self.remarks.len() >= MAX_CHAT_MESSAGES {
            refuse!("this room has reached its limit of {MAX_CHAT_MESSAGES} remarks");
        }
        Ok(EventKind::Said { seat, nickname: sanitise::nickname(nickname)?, text: sanitise::chat_message(text)? })
    }

    fn offer_by(&self, seat: Seat, kind: OfferKind) -> ApiResult<EventKind> {
        self.check_offer(seat, kind)?;
        match &self.offer {
            None => Ok(EventKind::Offered { seat, kind }),
            // An offer that matches the open one counts as accepting it.
            Some(open) if open.kind == kind && open.to.is_none() && self.waiting_on(open).contains(seat) => {
                Ok(EventKind::Accepted { seat })
            }
            Some(_) => Err(ApiError::conflict("another offer is waiting for an answer")),
        }
    }

    fn reseat(&self, seat: Seat, holder: Holder) -> Result<EventKind> {
        self.check_unfinished()?;
        let state = self.checked_seat(seat)?;
        if seat == self.terms.host {
            refuse!("the host keeps a seat; resign instead");
        }
        if state.has_moved || state.is_retired {
            refuse!("{} has begun to play, so that seat can no longer change hands", self.seat_name(seat));
        }
        Ok(EventKind::Seated { seat, holder, time_left: None })
    }

    fn checked_seat(&self, seat: Seat) -> Result<&SeatState> {
        let last = self.seats.len() - 1;
        self.seats.get(seat).ok_or_else(|| Error::input(format!("there is no seat {seat}; they go from 0 to {last}")))
    }

    fn nickname(&self, seat: Seat) -> Option<&str> {
        match &self.seats[seat].holder {
            Holder::Person { nickname, .. } => Some(nickname),
            Holder::Free | Holder::Bot(_) => None,
        }
    }

    fn check_unfinished(&self) -> Result<()> {
        self.outcome.as_ref().map_or(Ok(()), |_| refuse!("the game is over"))
    }

    fn check_playing(&self, seat: Seat) -> Result<()> {
        self.check_unfinished()?;
        if self.seats[seat].is_retired {
            refuse!("you are out of this game");
        }
        Ok(())
    }

    fn open_offer(&self, number: usize) -> ApiResult<&OpenOffer> {
        let open = self.offer.as_ref().filter(|offer| offer.number == number);
        open.ok_or_else(|| ApiError::conflict("that offer no longer stands"))
    }

    fn granted_offer(&self) -> Option<&OpenOffer> {
        self.offer.as_ref().filter(|offer| self.waiting_on(offer) == Seats::NONE)
    }

    /// Who must agree to an offer. Bots are not asked, and those who are out are asked only about a rematch.
    fn deciders(&self, kind: OfferKind) -> Seats {
        match kind {
            OfferKind::Draw | OfferKind::Takeback => {
                self.contenders().iter().filter(|&seat| self.seats[seat].is_person()).collect()
            }
            OfferKind::Rematch => self.seats_where(SeatState::is_person),
        }
    }

    /// The seats that could still win.
    fn contenders(&self) -> Seats {
        let knocked_out = self.timeline.position().knocked_out();
        self.seats_where(|state| !state.is_retired).iter().filter(|&seat| !knocked_out.contains(seat)).collect()
    }

    fn leaders(&self) -> Seats {
        let (scores, contenders) = (self.timeline.position().scores(), self.contenders());
        let best = contenders.iter().map(|seat| scores[seat]).max();
        contenders.iter().filter(|&seat| Some(scores[seat]) == best).collect()
    }
}

fn ended(winners: Seats, reason: Reason) -> EventKind {
    EventKind::Ended { outcome: Outcome { winners: winners.iter().collect(), reason } }
}
