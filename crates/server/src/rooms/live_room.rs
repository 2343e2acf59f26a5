//! A room in memory: changing it, notifying its subscribers, and running its bots.

use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use quadrille_core::registry::Match;
use tokio::sync::watch;
use tokio::task::AbortHandle;

use super::create;
use super::event::{Event, EventKind};
use super::messages::{RoomAction, RoomRequest, RoomView, StoredSummary};
use super::presence::Presence;
use super::room::Room;
use crate::error::{ApiError, ApiResult};
use crate::history::History;
use crate::history_routes::HistorySource;
use crate::journal::{Journal, SharedJournal, address_prefix, load_cached};
use crate::store::Stamp;
use crate::token::Digest;
use crate::visitors::{Rate, Visitor};
use crate::{Server, locked};

const RECEIPT_LENGTH: usize = 16;

pub(crate) struct LiveRoom {
    journal: SharedJournal<Room>,
    /// Signals a change, but carries no data. Each subscriber reads what it lacks, so a slow one builds up no queue.
    pub(super) changes: watch::Sender<()>,
    pub(super) presence: watch::Sender<Presence>,
    /// The bot that is thinking, the version that it is thinking about, and the handle that cancels it.
    running_bot: Mutex<Option<((String, usize), AbortHandle)>>,
}

/// One visitor's access to one room, for the length of a request or a socket.
#[derive(Clone)]
pub(crate) struct RoomSession {
    pub(super) server: Arc<Server>,
    pub(super) visitor: Arc<Visitor>,
    pub(super) live_room: Arc<LiveRoom>,
    pub(super) token: Option<Digest>,
}

impl RoomSession {
    /// Loads the room, and starts any bot that is to move. Bots move only while their room is in memory.
    pub(crate) async fn open(server: Arc<Server>, visitor: Arc<Visitor>, id: String) -> ApiResult<Self> {
        let (changes, presence, running_bot) = Default::default();
        let make = |id: &str| LiveRoom { journal: SharedJournal::new(id), changes, presence, running_bot };
        let live_room = load_cached(&server, &server.rooms, &visitor, id, make, |live_room| &live_room.journal).await?;
        let session = Self { server, visitor, live_room, token: None };
        session.ensure_bot_started().await.map(|()| session)
    }

    pub(super) async fn view(&self, after: usize) -> ApiResult<RoomView> {
        let Self { server, token, .. } = self.clone();
        self.peek(move |room| room.view(room.seat_of(token.as_ref()), after, server.store.now().uptime)).await
    }

    /// Its scores come from the game's rules, so this is no quick read.
    pub(super) async fn summary(&self) -> ApiResult<StoredSummary> {
        self.live_room.journal.with(&self.server, &self.visitor, |room, _| Ok(room.state.stored_summary())).await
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
            // A player who leaves is a spectator by the time of a retry, so the receipt must be a spectator's.
            let sender = seat.filter(|_| !matches!(request.action, RoomAction::Leave));
            let kind = room.decide(seat, request.action)?;
            Ok((Some(Event { kind, receipt: receipt.map(|receipt| (sender, receipt)) }), room.number()))
        })
        .await
    }

    /// Deletes the room. Its sockets are woken, find it gone, and close.
    pub(super) async fn delete(&self) -> ApiResult<()> {
        let live_room = Arc::clone(&self.live_room);
        let delete = move |room: &mut Journal<Room>, server: &Server| {
            room.delete(server)?;
            locked(&live_room.running_bot).take().inspect(|(_, running)| running.abort());
            live_room.changes.send_replace(());
            Ok(())
        };
        self.live_room.journal.with(&self.server, &self.visitor, delete).await
    }

    /// Deletes the remark that is event `number`.
    pub(super) async fn erase(&self, number: usize) -> ApiResult<()> {
        let session = self.clone();
        let erase = move |room: &mut Journal<Room>, server: &Server| {
            if !room.state.remarks.iter().any(|&remark| remark as usize == number) {
                return Err(ApiError::new(StatusCode::NOT_FOUND, "this room has no such remark"));
            }
            room.record(EventKind::Erased { number }.into(), server.store.now())?;
            room.rewrite(number, &EventKind::Blank.into())?;
            session.commit(room, server.store.now())
        };
        self.live_room.journal.with(&self.server, &self.visitor, erase).await
    }

    /// Ends the game of a player whose time is up.
    pub(crate) async fn check_clock(&self) -> ApiResult<()> {
        self.change(|_| Ok((None, ()))).await
    }

    /// Starts the bot that is to move, unless it is already thinking.
    pub(super) async fn ensure_bot_started(&self) -> ApiResult<()> {
        let session = self.clone();
        self.peek(move |room| session.start_bot(room)).await
    }

    /// Stores the event that `decide` returns, if any, and the automatic events after it. Then it notifies subscribers.
    pub(super) async fn change<T: Send + 'static>(
        &self,
        decide: impl FnOnce(&Room) -> ApiResult<(Option<Event>, T)> + Send + 'static,
    ) -> ApiResult<T> {
        let (session, notifier) = (self.clone(), self.clone());
        let change = move |room: &mut Journal<Room>, server: &Server| {
            // A clock that ran out before this request is handled first, and is stored even if the request fails.
            let now = server.store.now();
            session.commit(room, now)?;
            let (event, answer) = decide(&room.state)?;
            if let Some(event) = event {
                room.record(event, now)?;
                session.record_consequences(room, now)?;
            }
            Ok(answer)
        };
        self.live_room.journal.change(&self.server, &self.visitor, change, move |room| notifier.notify(room)).await
    }

    pub(super) async fn peek<T: Send + 'static>(&self, read: impl FnOnce(&Room) -> T + Send + 'static) -> ApiResult<T> {
        self.live_room.journal.peek(&self.server, &self.visitor, read).await
    }

    /// Saves the room with any events that follow by themselves, and notifies subscribers if it changed.
    fn commit(&self, room: &mut Journal<Room>, now: Stamp) -> ApiResult<()> {
        self.record_consequences(room, now)?;
        if room.save(&self.server, None)? {
            self.notify(&room.state);
        }
        Ok(())
    }

    /// Records any automatic events, and an agreed rematch.
    fn record_consequences(&self, room: &mut Journal<Room>, now: Stamp) -> ApiResult<()> {
        while let Some(kind) = room.state.automatic_event(now.uptime) {
            room.record(kind.into(), now)?;
        }
        if let Some((terms, holders)) = room.state.agreed_rematch() {
            let next = create::add_rematch(&self.server, &self.visitor, room.state.timeline.start(), terms, holders)?;
            room.record(EventKind::Rematched { room: next }.into(), now)?;
        }
        Ok(())
    }

    fn notify(&self, room: &Room) {
        self.live_room.changes.send_replace(());
        self.start_bot(room);
    }

    fn bot_task(&self, room: &Room) -> Option<(String, usize)> {
        let substitute = || Some(room.timeline.start().kind().about().usual_bot.into());
        room.bot_to_move(substitute).map(|bot| (bot, room.version))
    }

    /// Call this with the room locked, so that the last call always sees the latest state.
    fn start_bot(&self, room: &Room) {
        let (wanted, mut running_bot) = (self.bot_task(room), locked(&self.live_room.running_bot));
        if running_bot.as_ref().is_some_and(|(task, running)| Some(task) == wanted.as_ref() && !running.is_finished()) {
            return;
        }
        if let Some((_, running)) = running_bot.take() {
            running.abort();
        }
        *running_bot = wanted.map(|task| {
            let (session, game, name) = (self.clone(), room.timeline.trial(), address_prefix(&room.address).to_owned());
            let turn = session.let_bot_play(task.clone(), game);
            let report = async move {
                if let Err(error) = turn.await {
                    tracing::warn!(room = name, error = error.failure().error, "a bot could not move");
                }
            };
            (task, tokio::spawn(report).abort_handle())
        });
    }

    async fn let_bot_play(self, task: (String, usize), game: Match) -> ApiResult<()> {
        let bot_turn = self.server.play_turn(&self.visitor, task.0.clone(), game).await?;
        let session = self.clone();
        let decide = move |room: &Room| {
            let is_wanted = session.bot_task(room) == Some(task);
            Ok((is_wanted.then(|| room.bot_played(&bot_turn.turn)).flatten().map(Event::from), ()))
        };
        self.change(decide).await
    }
}

impl HistorySource for RoomSession {
    async fn history(&self) -> ApiResult<History> {
        let token = self.token.clone();
        self.peek(move |room| room.history(room.seat_of(token.as_ref()))).await
    }
}

/// A digest that identifies a retried request. A move is identified by its version and text. Any other action has a
/// receipt only if the client gave it a key.
fn receipt_for(request: &RoomRequest) -> Option<String> {
    let text = match &request.action {
        RoomAction::Play { .. } => serde_json::to_string(&request.action).ok()?,
        _ => request.key.as_ref().and(serde_json::to_string(request).ok())?,
    };
    Some(Digest::of(&text).0[..RECEIPT_LENGTH].to_owned())
}
