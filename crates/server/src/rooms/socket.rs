//! One WebSocket: it follows a room, and may act in it.

use tokio::time::timeout;

use super::hall::Visit;
use super::messages::{Hello, News, RoomRequest};
use super::presence::Guest;
use super::words;
use crate::refusal::{ApiError, ApiResult};
use crate::token::Digest;
use crate::visitors::Rate;
use crate::websocket::{Closed, PATIENCE, Socket, heartbeat, read};

/// Their answers are buffered, and no rate applies until the hello.
const PINGS_BEFORE_HELLO: usize = 8;
const MAX_KEY_BYTES: usize = 64;

pub(super) async fn serve(mut websocket: Socket, visit: ApiResult<Visit>) {
    let end = match visit {
        Ok(visit) => {
            let stopping = visit.server.stopping.clone();
            let followed = stopping.run_until_cancelled(follow(&mut websocket, visit)).await;
            followed.map_or(Closed::Refused(ApiError::stopping()), |Err(end)| end)
        }
        Err(refusal) => Closed::Refused(refusal),
    };
    websocket.close(end, |refusal| refused(None, refusal)).await;
}

async fn hello(websocket: &mut Socket) -> Result<Hello, Closed> {
    for _ in 0..=PINGS_BEFORE_HELLO {
        if let Some(message) = websocket.receive().await? {
            return Ok(read(&message.into_data())?);
        }
    }
    Err(Closed::Gone)
}

async fn follow(websocket: &mut Socket, mut visit: Visit) -> Result<std::convert::Infallible, Closed> {
    let _place = visit.visitor.open_socket()?;
    let hello = timeout(PATIENCE, hello(websocket)).await.map_err(|_| Closed::Gone)??;
    visit.token = hello.token.as_deref().map(Digest::of);
    let (mut news, mut guests) = (visit.hall.news.subscribe(), visit.hall.guests.subscribe());
    let first = visit.view(hello.after.unwrap_or(0)).await?;
    let guest = Guest::arrive(&visit.hall.guests, first.seat, words::nickname(hello.nickname.as_deref())?)?;
    let mut follower = Follower { heard: first.number, websocket, visit, guest };
    follower.websocket.send_json(&News::Room(Box::new(first))).await?;

    let mut heartbeat = heartbeat();
    loop {
        tokio::select! {
            _ = news.changed() => follower.catch_up().await?,
            _ = guests.changed() => {
                let presence = guests.borrow_and_update().news();
                follower.websocket.send_json(&presence).await?;
            }
            message = follower.websocket.receive() => {
                follower.visit.visitor.wait_for(Rate::Requests).await;
                if let Some(message) = message? {
                    follower.answer(&message.into_data()).await?;
                }
            }
            _ = heartbeat.tick() => {
                follower.websocket.ping().await?;
                follower.websocket.send_json(&News::Pulse).await?;
                // A bot whose turn could not be stored gets another try.
                follower.visit.rouse().await?;
            }
        }
    }
}

struct Follower<'a> {
    websocket: &'a mut Socket,
    visit: Visit,
    guest: Guest,
    /// The last event that it has been told of.
    heard: usize,
}

impl Follower<'_> {
    async fn catch_up(&mut self) -> Result<(), Closed> {
        let view = self.visit.view(self.heard).await?;
        if std::mem::replace(&mut self.heard, view.number) == view.number {
            return Ok(());
        }
        self.guest.set_seat(view.seat);
        self.websocket.send_json(&News::Room(Box::new(view))).await
    }

    async fn answer(&mut self, message: &[u8]) -> Result<(), Closed> {
        let request = read::<RoomRequest>(message).and_then(|request| check_key(&request).map(|()| request));
        let (key, done) = match request {
            Ok(request) => (request.key.clone(), self.visit.act(request).await),
            Err(refusal) => (read::<Keyed>(message).ok().map(|keyed| keyed.key), Err(refusal)),
        };
        self.catch_up().await?;
        let reply = match done {
            Ok(_) => News::Done { key },
            Err(refusal) => refused(key, &refusal),
        };
        self.websocket.send_json(&reply).await
    }
}

/// All that is read of a request that makes no sense, so that its sender can tell which was refused.
#[derive(serde::Deserialize)]
struct Keyed {
    key: String,
}

pub(super) fn check_key(request: &RoomRequest) -> ApiResult<()> {
    let too_long = || quadrille_core::Error::input(format!("a key is over the limit of {MAX_KEY_BYTES} bytes")).into();
    request.key.as_ref().filter(|key| key.len() > MAX_KEY_BYTES).map_or(Ok(()), |_| Err(too_long()))
}

fn refused(key: Option<String>, refusal: &ApiError) -> News {
    News::Refused { key, status: refusal.status().as_u16(), failure: refusal.failure() }
}
