//! The rules of a room: who may do what, and what follows by itself.

use quadrille_core::game::{Seat, Seats, Turn};
use quadrille_core::registry::Match;
use quadrille_core::{Error, Result, refuse};

use super::event::{Deed, Holder, Terms};
use super::messages::{OfferKind, Outcome, Reason, RoomAction};
use super::room::{OpenOffer, Place, Room};
use super::words;
use crate::bots::check_bot;
use crate::refusal::{ApiError, ApiResult};
use crate::token::Digest;

const MAX_REMARKS: usize = 10_000;

impl Room {
    /// What an action comes to, if whoever holds `seat` may take it.
    pub(super) fn decide(&self, seat: Option<Seat>, action: RoomAction) -> ApiResult<Deed> {
        let Some(seat) = seat else {
            return match action {
                RoomAction::Say { text, nickname } => Ok(self.remark(None, nickname.as_deref(), &text)?),
                _ => Err(ApiError::forbidden("only a player may do that, and you hold no seat in this room")),
            };
        };
        Ok(match action {
            RoomAction::Play { version, moves } => self.play_by(seat, version, &moves)?,
            RoomAction::Say { text, .. } => self.remark(Some(seat), self.nickname(seat), &text)?,
            RoomAction::Offer { kind } => self.offer_by(seat, kind)?,
            RoomAction::Accept { offer } => match self.waiting_on(self.open_offer(offer)?).contains(seat) {
                true => Deed::Accepted { seat },
                false => return Err(ApiError::forbidden("that offer is not waiting for your answer")),
            },
            RoomAction::Decline { offer } => match self.deciders(self.open_offer(offer)?.kind).contains(seat) {
                true => Deed::Declined { seat },
                false => return Err(ApiError::forbidden("that offer was not made to you")),
            },
            RoomAction::Resign => {
                self.check_playing(seat)?;
                match seat == self.terms.host && self.free_seat().is_some() {
                    true => ended(Seats::NONE, Reason::Cancelled),
                    false => Deed::Retired { seat, reason: Reason::Resignation },
                }
            }
            RoomAction::Rename { nickname } => Deed::Renamed { seat, nickname: words::nickname(Some(&nickname))? },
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

    /// Gives a newcomer the seat that was asked for, or else the first that is free.
    pub(super) fn welcome(
        &self,
        wanted: Option<Seat>,
        nickname: Option<&str>,
        token: Digest,
    ) -> ApiResult<(Seat, Deed)> {
        self.check_unfinished()?;
        let seat = wanted.or(self.free_seat()).ok_or_else(|| ApiError::conflict("every seat is taken"))?;
        if self.asked_place(seat)?.holder != Holder::Free {
            return Err(ApiError::conflict(format!("the {} seat is taken", self.seat_name(seat))));
        }
        Ok((seat, Deed::Seated { seat, holder: Holder::Person { nickname: words::nickname(nickname)?, token } }))
    }

    /// The next thing that must happen by this uptime, whatever anybody does.
    pub(super) fn consequence(&self, now: i64) -> Option<Deed> {
        if self.outcome.is_some() {
            return None;
        }
        let (position, contenders) = (self.timeline.position(), self.contenders());
        if position.turn() == Turn::Over {
            let winners: Seats = position.winners().iter().filter(|&seat| !self.places[seat].is_retired).collect();
            let is_forfeit = winners == Seats::NONE && position.winners() != Seats::NONE;
            return Some(ended(if is_forfeit { self.leaders() } else { winners }, Reason::Rules));
        }
        let has_people = contenders.iter().any(|seat| !matches!(self.places[seat].holder, Holder::Bot(_)));
        if let Some(reason) = self.retirement.filter(|_| contenders.iter().count() < 2 || !has_people) {
            return Some(ended(self.leaders(), reason));
        }
        if let Some((seat, _)) = self.clock.as_ref().and_then(|clock| clock.due()).filter(|&(_, due)| due <= now) {
            return Some(Deed::Retired { seat, reason: Reason::Time });
        }
        match self.granted_offer()? {
            OpenOffer { kind: OfferKind::Draw, .. } => Some(ended(contenders, Reason::Agreement)),
            OpenOffer { to, .. } => to.map(|to| Deed::TookBack { to, returns_increments: true }),
        }
    }

    /// Once all have agreed to a rematch: its terms and players, with everybody one seat further on.
    pub(super) fn agreed_rematch(&self) -> Option<(Terms, Vec<Holder>)> {
        self.granted_offer().filter(|offer| offer.kind == OfferKind::Rematch)?;
        let mut holders: Vec<_> = self.places.iter().map(|place| place.holder.clone()).collect();
        holders.rotate_right(1);
        Some((Terms { host: (self.terms.host + 1) % holders.len(), listed: false, ..self.terms.clone() }, holders))
    }

    /// The bot that is to move. The `stand_in` plays for a person who has retired.
    pub(super) fn bot_to_move(&self, stand_in: impl FnOnce() -> Option<String>) -> Option<String> {
        let place = &self.places[self.to_move()?];
        match &place.holder {
            Holder::Bot(bot) => Some(bot.clone()),
            _ => place.is_retired.then(stand_in).flatten(),
        }
    }

    pub(super) fn bot_played(&self, turn: &Match) -> Option<Deed> {
        let seat = self.to_move()?;
        let played = self.timeline.entries_of(turn).map(|entries| Deed::Played { seat, entries });
        Some(played.unwrap_or_else(|_| ended(Seats::NONE, Reason::Length)))
    }

    /// Says why a seat may not make this offer, if it may not.
    pub(super) fn check_offer(&self, seat: Seat, kind: OfferKind) -> Result<()> {
        let contenders = self.contenders();
        match kind {
            OfferKind::Rematch if self.outcome.is_none() => refuse!("a rematch can be offered once the game is over"),
            OfferKind::Rematch if self.rematch.is_some() => refuse!("the rematch has already begun"),
            OfferKind::Rematch => Ok(()),
            OfferKind::Takeback if self.places[seat].plays.is_empty() => refuse!("you have no move to take back"),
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

    fn play_by(&self, seat: Seat, version: usize, moves: &str) -> ApiResult<Deed> {
        if version != self.version {
            return Err(ApiError::stale());
        }
        self.check_playing(seat)?;
        if self.to_move() != Some(seat) {
            return Err(ApiError::forbidden("it is not your move"));
        }
        let trial = self.timeline.try_play(moves)?;
        // A play that went on after a roll could be written to fail on a bad one, and be sent again until it was good.
        let after_own_moves = trial.log().iter().skip_while(|entry| entry.mover == Turn::Seat(seat));
        match after_own_moves.filter(|entry| entry.mover != Turn::Chance).map(|entry| entry.mover).next() {
            None => Ok(Deed::Played { seat, entries: self.timeline.entries_of(&trial)? }),
            Some(_) => Err(ApiError::forbidden("a play must stop where your turn ends, or where something is rolled")),
        }
    }

    fn remark(&self, seat: Option<Seat>, nickname: Option<&str>, text: &str) -> Result<Deed> {
        if self.remarks >= MAX_REMARKS {
            refuse!("this room has reached its limit of {MAX_REMARKS} remarks");
        }
        Ok(Deed::Said { seat, nickname: words::nickname(nickname)?, text: words::remark(text)? })
    }

    fn offer_by(&self, seat: Seat, kind: OfferKind) -> ApiResult<Deed> {
        self.check_offer(seat, kind)?;
        match &self.offer {
            None => Ok(Deed::Offered { seat, kind }),
            // Two people who offer the same thing at once are agreed.
            Some(open) if open.kind == kind && open.to.is_none() && self.waiting_on(open).contains(seat) => {
                Ok(Deed::Accepted { seat })
            }
            Some(_) => Err(ApiError::conflict("another offer is waiting for an answer")),
        }
    }

    fn reseat(&self, seat: Seat, holder: Holder) -> Result<Deed> {
        self.check_unfinished()?;
        let place = self.asked_place(seat)?;
        if seat == self.terms.host {
            refuse!("the host keeps a seat; resign instead");
        }
        if place.has_moved || place.is_retired {
            refuse!("{} has begun to play, so that seat can no longer change hands", self.seat_name(seat));
        }
        Ok(Deed::Seated { seat, holder })
    }

    fn asked_place(&self, seat: Seat) -> Result<&Place> {
        let last = self.places.len() - 1;
        self.places.get(seat).ok_or_else(|| Error::input(format!("there is no seat {seat}; they go from 0 to {last}")))
    }

    fn nickname(&self, seat: Seat) -> Option<&str> {
        match &self.places[seat].holder {
            Holder::Person { nickname, .. } => Some(nickname),
            Holder::Free | Holder::Bot(_) => None,
        }
    }

    fn check_unfinished(&self) -> Result<()> {
        self.outcome.as_ref().map_or(Ok(()), |_| refuse!("the game is over"))
    }

    fn check_playing(&self, seat: Seat) -> Result<()> {
        self.check_unfinished()?;
        if self.places[seat].is_retired {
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

    /// Who must agree to an offer. Bots are not asked.
    fn deciders(&self, kind: OfferKind) -> Seats {
        match kind {
            OfferKind::Draw => self.contenders().iter().filter(|&seat| self.places[seat].is_person()).collect(),
            OfferKind::Takeback => self.seats_where(Place::is_playing_person),
            OfferKind::Rematch => self.seats_where(Place::is_person),
        }
    }

    /// The seats that could still win.
    fn contenders(&self) -> Seats {
        let knocked_out = self.timeline.position().knocked_out();
        self.seats_where(|place| !place.is_retired).iter().filter(|&seat| !knocked_out.contains(seat)).collect()
    }

    fn leaders(&self) -> Seats {
        let (scores, contenders) = (self.timeline.position().scores(), self.contenders());
        let best = contenders.iter().map(|seat| scores[seat]).max();
        contenders.iter().filter(|&seat| Some(scores[seat]) == best).collect()
    }
}

fn ended(winners: Seats, reason: Reason) -> Deed {
    Deed::Ended { outcome: Outcome { winners: winners.iter().collect(), reason } }
}
