//! One WebSocket: it follows a room, and may act in it.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, interval_at, timeout};

use super::hall::Visit;
use super::messages::{Hello, News, RoomRequest};
use super::presence::Guest;
use super::words;
use crate::server::refusal::{Answer, Refusal};
use crate::server::token::Digest;
use crate::server::visitors::Rate;

/// Short enough to keep a proxy from closing a quiet socket.
const PULSE: Duration = Duration::from_secs(15);
/// A client that has not even answered a ping for this long is gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(50);
/// For the hello to come, and for each message to be taken.
const PATIENCE: Duration = Duration::from_secs(20);
/// Their answers are buffered, and no rate applies until the hello.
const PINGS_BEFORE_HELLO: usize = 8;
const MAX_KEY_BYTES: usize = 64;

/// Why a socket ends.
enum End {
    Gone,
    Refused(Refusal),
}

impl<T: Into<Refusal>> From<T> for End {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}

/// A refusal comes on the socket and not before it, since a browser cannot read why a handshake failed.
pub(super) async fn serve(socket: WebSocket, visit: Answer<Visit>) {
    let mut line = Line(socket);
    let end = match visit {
        Ok(visit) => {
            let stopping = visit.server.stopping.clone();
            let followed = stopping.run_until_cancelled(follow(&mut line, visit)).await;
            followed.map_or(End::Refused(Refusal::stopping()), |Err(end)| end)
        }
        Err(refusal) => End::Refused(refusal),
    };
    if let End::Refused(refusal) = end {
        let code = if refusal.status().is_server_error() { close_code::AGAIN } else { close_code::POLICY };
        let _ = timeout(Duration::from_secs(1), async {
            line.tell(&refused(None, &refusal)).await?;
            line.send(Message::Close(Some(CloseFrame { code, reason: Default::default() }))).await
        })
        .await;
    }
}

async fn follow(line: &mut Line, mut visit: Visit) -> Result<std::convert::Infallible, End> {
    let _place = visit.visitor.open_socket()?;
    let hello: Hello = timeout(PATIENCE, line.hello()).await.map_err(|_| End::Gone)??;
    visit.token = hello.token.as_deref().map(Digest::of);
    let (mut news, mut guests) = (visit.hall.news.subscribe(), visit.hall.guests.subscribe());
    let first = visit.view(hello.after.unwrap_or(0)).await?;
    let guest = Guest::arrive(&visit.hall.guests, first.seat, words::nickname(hello.nickname.as_deref())?)?;
    let mut follower = Follower { heard: first.number, line, visit, guest };
    follower.line.tell(&News::Room(Box::new(first))).await?;

    let (mut pulse, mut last_sign) = (interval_at(Instant::now() + PULSE, PULSE), Instant::now());
    pulse.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            _ = news.changed() => follower.catch_up().await?,
            _ = guests.changed() => {
                let presence = guests.borrow_and_update().news();
                follower.line.tell(&presence).await?;
            }
            message = follower.line.receive() => {
                last_sign = Instant::now();
                follower.visit.visitor.wait_for(Rate::Requests).await;
                if let Some(text) = message? {
                    follower.answer(&text).await?;
                }
            }
            _ = pulse.tick() => {
                if last_sign.elapsed() > LONGEST_SILENCE {
                    return Err(End::Gone);
                }
                // Pages cannot see pings, and answer them without knowing.
                follower.line.send(Message::Ping(Default::default())).await?;
                follower.line.tell(&News::Pulse).await?;
                // A bot whose turn could not be stored gets another try.
                follower.visit.rouse().await?;
            }
        }
    }
}

struct Follower<'a> {
    line: &'a mut Line,
    visit: Visit,
    guest: Guest,
    /// The last event that it has been told of.
    heard: usize,
}

impl Follower<'_> {
    async fn catch_up(&mut self) -> Result<(), End> {
        let view = self.visit.view(self.heard).await?;
        if std::mem::replace(&mut self.heard, view.number) == view.number {
            return Ok(());
        }
        self.guest.set_seat(view.seat);
        self.line.tell(&News::Room(Box::new(view))).await
    }

    async fn answer(&mut self, text: &str) -> Result<(), End> {
        let request = read::<RoomRequest>(text).and_then(|request| check_key(&request).map(|()| request));
        let (key, done) = match request {
            Ok(request) => (request.key.clone(), self.visit.act(request).await),
            Err(refusal) => (read::<Keyed>(text).ok().map(|keyed| keyed.key), Err(refusal)),
        };
        self.catch_up().await?;
        let reply = match done {
            Ok(_) => News::Done { key },
            Err(refusal) => refused(key, &refusal),
        };
        self.line.tell(&reply).await
    }
}

/// All that is read of a request that makes no sense, so that its sender can tell which was refused.
#[derive(serde::Deserialize)]
struct Keyed {
    key: String,
}

pub(super) fn check_key(request: &RoomRequest) -> Answer<()> {
    let too_long = || crate::Error::input(format!("a key is over the limit of {MAX_KEY_BYTES} bytes")).into();
    request.key.as_ref().filter(|key| key.len() > MAX_KEY_BYTES).map_or(Ok(()), |_| Err(too_long()))
}

fn read<T: DeserializeOwned>(text: &str) -> Answer<T> {
    let unreadable =
        |error| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, format!("the message cannot be read: {error}"));
    serde_json::from_str(text).map_err(unreadable)
}

fn refused(key: Option<String>, refusal: &Refusal) -> News {
    News::Refused { key, status: refusal.status().as_u16(), failure: refusal.failure() }
}

struct Line(WebSocket);

impl Line {
    async fn hello(&mut self) -> Result<Hello, End> {
        for _ in 0..=PINGS_BEFORE_HELLO {
            if let Some(text) = self.receive().await? {
                return Ok(read(&text)?);
            }
        }
        Err(End::Gone)
    }

    /// The next message's text. A ping or a pong has none.
    async fn receive(&mut self) -> Result<Option<String>, End> {
        match self.0.recv().await {
            Some(Ok(Message::Text(text))) => Ok(Some(text.as_str().to_owned())),
            Some(Ok(Message::Binary(bytes))) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
            Some(Ok(_)) => Ok(None),
            Some(Err(error)) if is_too_large(&error) => Err(Refusal::too_large().into()),
            Some(Err(_)) | None => Err(End::Gone),
        }
    }

    async fn tell(&mut self, news: &News) -> Result<(), End> {
        self.send(Message::text(serde_json::to_string(news).unwrap_or_default())).await
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(PATIENCE, self.0.send(message)).await.ok().and_then(Result::ok).ok_or(End::Gone)
    }
}

fn is_too_large(error: &axum::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}
