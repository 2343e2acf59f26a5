//! A room's WebSocket, which sends the room's changes and receives actions.

use tokio::time::timeout;

use super::live_room::RoomSession;
use super::messages::{Hello, RoomMessage, RoomRequest};
use super::presence::PresenceEntry;
use super::sanitise;
use crate::error::{ApiError, ApiResult};
use crate::token::Digest;
use crate::visitors::Rate;
use crate::websocket::{Closed, MESSAGE_TIMEOUT, Socket, heartbeat, read};

/// Pongs are buffered and no rate limit applies before the hello, so the number of pings must be limited.
const MAX_PINGS_BEFORE_HELLO: usize = 8;
const MAX_KEY_BYTES: usize = 64;

pub(super) async fn serve(mut websocket: Socket, session: ApiResult<RoomSession>) {
    let end = match session {
        Ok(session) => {
            let stopping = session.server.stopping.clone();
            let followed = stopping.run_until_cancelled(follow(&mut websocket, session)).await;
            followed.map_or(Closed::Refused(ApiError::stopping()), |Err(end)| end)
        }
        Err(error) => Closed::Refused(error),
    };
    websocket.close(end, |error| refused(None, error)).await;
}

async fn hello(websocket: &mut Socket) -> Result<Hello, Closed> {
    for _ in 0..=MAX_PINGS_BEFORE_HELLO {
        if let Some(message) = websocket.receive().await? {
            return Ok(read(&message.into_data())?);
        }
    }
    Err(Closed::Gone)
}

async fn follow(websocket: &mut Socket, mut session: RoomSession) -> Result<std::convert::Infallible, Closed> {
    let _permit = session.visitor.socket_permit()?;
    let hello = timeout(MESSAGE_TIMEOUT, hello(websocket)).await.map_err(|_| Closed::Gone)??;
    session.token = hello.token.as_deref().map(Digest::of);
    let (mut changes, mut presence) = (session.live_room.changes.subscribe(), session.live_room.presence.subscribe());
    let first = session.view(hello.after.unwrap_or(0)).await?;
    let presence_entry =
        PresenceEntry::join(&session.live_room.presence, first.seat, sanitise::nickname(hello.nickname.as_deref())?)?;
    let mut subscriber = Subscriber { last_sent: first.number, websocket, session, presence_entry };
    subscriber.websocket.send_json(&RoomMessage::Room(Box::new(first))).await?;

    let mut heartbeat = heartbeat();
    loop {
        tokio::select! {
            _ = changes.changed() => {
                if let Some(news) = subscriber.news().await? {
                    subscriber.websocket.send_json(&news).await?;
                }
            }
            _ = presence.changed() => {
                let message = presence.borrow_and_update().message();
                subscriber.websocket.send_json(&message).await?;
            }
            message = subscriber.websocket.receive() => {
                subscriber.session.visitor.wait_for(Rate::Requests).await;
                if let Some(message) = message? {
                    subscriber.answer(&message.into_data()).await?;
                }
            }
            _ = heartbeat.tick() => {
                subscriber.websocket.queue_json(&RoomMessage::Pulse).await?;
                subscriber.websocket.ping().await?;
                // A bot whose turn could not be stored gets another try.
                subscriber.session.ensure_bot_started().await?;
            }
        }
    }
}

struct Subscriber<'a> {
    websocket: &'a mut Socket,
    session: RoomSession,
    presence_entry: PresenceEntry,
    /// The number of the last event that was sent to the client.
    last_sent: usize,
}

impl Subscriber<'_> {
    /// What the client has not been sent yet.
    async fn news(&mut self) -> ApiResult<Option<RoomMessage>> {
        let view = self.session.view(self.last_sent).await?;
        if std::mem::replace(&mut self.last_sent, view.number) == view.number {
            return Ok(None);
        }
        self.presence_entry.set_seat(view.seat);
        Ok(Some(RoomMessage::Room(Box::new(view))))
    }

    async fn answer(&mut self, message: &[u8]) -> Result<(), Closed> {
        let request = read::<RoomRequest>(message).and_then(|request| check_key(&request).map(|()| request));
        let (key, done) = match request {
            Ok(request) => (request.key.clone(), self.session.act(request).await),
            Err(error) => (read::<Keyed>(message).ok().map(|keyed| keyed.key), Err(error)),
        };
        if let Some(news) = self.news().await? {
            self.websocket.queue_json(&news).await?;
        }
        let reply = match done {
            Ok(_) => RoomMessage::Done { key },
            Err(error) => refused(key, &error),
        };
        self.websocket.send_json(&reply).await
    }
}

/// The key of an invalid request, which is sent back so that the client can tell which request was refused.
#[derive(serde::Deserialize)]
struct Keyed {
    key: String,
}

pub(super) fn check_key(request: &RoomRequest) -> ApiResult<()> {
    let too_long = || quadrille_core::Error::input(format!("a key is over the limit of {MAX_KEY_BYTES} bytes")).into();
    request.key.as_ref().filter(|key| key.len() > MAX_KEY_BYTES).map_or(Ok(()), |_| Err(too_long()))
}

fn refused(key: Option<String>, error: &ApiError) -> RoomMessage {
    RoomMessage::Refused { key, status: error.status().as_u16(), failure: error.failure() }
}
