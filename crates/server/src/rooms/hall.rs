//! A room while it is in memory: changing it, telling those who follow it, and letting its bots move.

use std::sync::{Arc, Mutex};

use quadrille_core::registry::Match;
use tokio::sync::watch;
use tokio::task::AbortHandle;

use super::event::{Deed, Event};
use super::lobby;
use super::messages::{RoomAction, RoomRequest, RoomView};
use super::presence::Guests;
use super::room::Room;
use crate::history::History;
use crate::journal::{Journal, Slot, in_memory, short};
use crate::refusal::ApiResult;
use crate::store::Stamp;
use crate::token::Digest;
use crate::visitors::{Rate, Visitor};
use crate::{Server, locked};

const RECEIPT_LENGTH: usize = 16;

pub(crate) struct Hall {
    slot: Slot<Room>,
    /// Only says that there is news. Each follower then reads what it lacks, so a slow one has no queue to grow.
    pub(super) news: watch::Sender<()>,
    pub(super) guests: watch::Sender<Guests>,
    /// The bot that is thinking, and the version that it is thinking about.
    thinker: Mutex<Option<((String, usize), AbortHandle)>>,
}

/// One visitor's dealings with one room.
#[derive(Clone)]
pub(crate) struct Visit {
    pub(super) server: Arc<Server>,
    pub(super) visitor: Arc<Visitor>,
    pub(super) hall: Arc<Hall>,
    pub(super) token: Option<Digest>,
}

impl Visit {
    /// Brings the room into memory. Its bots move only while it is there.
    pub(crate) async fn to(server: Arc<Server>, visitor: Arc<Visitor>, id: String) -> ApiResult<Self> {
        let (news, guests, thinker) = Default::default();
        let make = |id: &str| Hall { slot: Slot::new(id), news, guests, thinker };
        let hall = in_memory(&server, &server.rooms, &visitor, id, make, |hall| &hall.slot).await?;
        let visit = Self { server, visitor, hall, token: None };
        visit.rouse().await.map(|()| visit)
    }

    pub(super) async fn view(&self, after: usize) -> ApiResult<RoomView> {
        let Self { server, token, .. } = self.clone();
        self.peek(move |room| room.view(room.seat_of(token.as_ref()), after, server.store.now().uptime)).await
    }

    pub(super) async fn history(&self) -> ApiResult<History> {
        let token = self.token.clone();
        self.peek(move |room| room.history(room.seat_of(token.as_ref()))).await
    }

    /// Returns once the action is on disk, with the number of the last event before it.
    pub(super) async fn act(&self, request: RoomRequest) -> ApiResult<usize> {
        let Self { visitor, token, .. } = self.clone();
        self.change(move |room| {
            let (seat, receipt) = (room.seat_of(token.as_ref()), receipt_for(&request));
            if receipt.as_ref().is_some_and(|receipt| room.has_receipt(seat, receipt)) {
                return Ok((None, room.number()));
            }
            if !matches!(request.action, RoomAction::Play { .. } | RoomAction::Resign) {
                visitor.spend(Rate::Talk)?;
            }
            // Whoever leaves is a spectator by the time that the request is sent again.
            let sender = seat.filter(|_| !matches!(request.action, RoomAction::Leave));
            let deed = room.decide(seat, request.action)?;
            Ok((Some(Event { deed, receipt: receipt.map(|receipt| (sender, receipt)) }), room.number()))
        })
        .await
    }

    /// Ends the game of a player whose time is up.
    pub(crate) async fn watch_clock(&self) -> ApiResult<()> {
        self.change(|_| Ok((None, ()))).await
    }

    /// Starts the bot that is to move, unless it is already thinking.
    pub(super) async fn rouse(&self) -> ApiResult<()> {
        let visit = self.clone();
        self.peek(move |room| visit.start_bot(room)).await
    }

    /// Stores the event that `decide` gives, if any, with all that follows from it. Only then is anybody told.
    pub(super) async fn change<T: Send + 'static>(
        &self,
        decide: impl FnOnce(&Room) -> ApiResult<(Option<Event>, T)> + Send + 'static,
    ) -> ApiResult<T> {
        let visit = self.clone();
        let change = move |room: &mut Journal<Room>, server: &Server| {
            // Time that ran out before this came counts first, and stands even if this is refused.
            let now = server.store.now();
            visit.conclude(room, now, None)?;
            let (event, answer) = decide(&room.story)?;
            if let Some(event) = event {
                room.record(event, now)?;
                visit.conclude(room, now, Some(&visit.visitor))?;
            }
            Ok(answer)
        };
        self.hall.slot.with(&self.server, &self.visitor, change).await
    }

    async fn peek<T: Send + 'static>(&self, look: impl FnOnce(&Room) -> T + Send + 'static) -> ApiResult<T> {
        self.hall.slot.peek(&self.server, &self.visitor, look).await
    }

    fn conclude(&self, room: &mut Journal<Room>, now: Stamp, author: Option<&Visitor>) -> ApiResult<()> {
        while let Some(deed) = room.story.consequence(now.uptime) {
            room.record(deed.into(), now)?;
        }
        if let Some((terms, holders)) = room.story.agreed_rematch() {
            let next = lobby::add_rematch(&self.server, &self.visitor, room.story.timeline.start(), terms, holders)?;
            room.record(Deed::Rematched { room: next }.into(), now)?;
        }
        if room.save(&self.server, author)? {
            self.hall.news.send_replace(());
            self.start_bot(&room.story);
        }
        Ok(())
    }

    fn bots_task(&self, room: &Room) -> Option<(String, usize)> {
        let stand_in = || Some(self.server.registry.kind(room.timeline.game()).ok()?.about().usual_bot.into());
        room.bot_to_move(stand_in).map(|bot| (bot, room.version))
    }

    /// The room must be held, so that the last call is about its latest state.
    fn start_bot(&self, room: &Room) {
        let (wanted, mut thinker) = (self.bots_task(room), locked(&self.hall.thinker));
        if thinker.as_ref().is_some_and(|(task, running)| Some(task) == wanted.as_ref() && !running.is_finished()) {
            return;
        }
        if let Some((_, running)) = thinker.take() {
            running.abort();
        }
        *thinker = wanted.map(|task| {
            let (visit, game, name) = (self.clone(), room.timeline.trial(), short(&room.address).to_owned());
            let turn = visit.let_bot_play(task.clone(), game);
            let report = async move {
                if let Err(refusal) = turn.await {
                    tracing::warn!(room = name, error = refusal.failure().error, "a bot could not move");
                }
            };
            (task, tokio::spawn(report).abort_handle())
        });
    }

    async fn let_bot_play(self, task: (String, usize), game: Match) -> ApiResult<()> {
        let thought = self.server.play_turn(&self.visitor, task.0.clone(), game).await?;
        let visit = self.clone();
        let decide = move |room: &Room| {
            let is_wanted = visit.bots_task(room) == Some(task);
            Ok((is_wanted.then(|| room.bot_played(&thought.turn)).flatten().map(Event::from), ()))
        };
        self.change(decide).await
    }
}

/// A move is known by its version, with or without a key.
fn receipt_for(request: &RoomRequest) -> Option<String> {
    let text = match &request.action {
        RoomAction::Play { .. } => serde_json::to_string(&request.action).ok()?,
        _ => request.key.as_ref().and(serde_json::to_string(request).ok())?,
    };
    Some(Digest::of(&text).0[..RECEIPT_LENGTH].to_owned())
}
