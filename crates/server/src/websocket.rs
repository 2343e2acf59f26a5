//! A WebSocket that gives up on a client that is silent, or that does not read.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, Interval, interval_at, timeout};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::accept::Connection;
use super::refusal::{ApiError, ApiResult};
use super::{MAX_MESSAGE_BYTES, Server};

/// Short enough to keep a proxy from closing a quiet socket.
const PULSE: Duration = Duration::from_secs(15);
/// A client that has not even answered a ping for this long is gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(50);
/// For a first message to come, and for each message to be taken.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// The library's own size would be 640 MB for 5,000 sockets. A larger message still fits.
const BUFFER: usize = 1024;

/// Why a socket ends.
pub enum Closed {
    Gone,
    Refused(ApiError),
}

impl<T: Into<ApiError>> From<T> for Closed {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}

/// A request for a socket.
pub struct Upgrade {
    upgrade: WebSocketUpgrade,
    held: (Arc<Connection>, TaskTrackerToken),
}

impl FromRequestParts<Arc<Server>> for Upgrade {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let upgrade = WebSocketUpgrade::from_request_parts(parts, server).await;
        let upgrade = upgrade.map_err(|why| ApiError::new(why.status(), format!("this needs a WebSocket: {why}")))?;
        let connection = parts.extensions.get().cloned().ok_or_else(ApiError::busy)?;
        Ok(Self { upgrade, held: (connection, server.tasks.token()) })
    }
}

impl Upgrade {
    pub fn accept<F: Future<Output = ()> + Send>(self, serve: impl FnOnce(Socket) -> F + Send + 'static) -> Response {
        let upgrade = self.upgrade.read_buffer_size(BUFFER).write_buffer_size(0);
        upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES).on_upgrade(async move |socket| {
            serve(Socket { socket, last_sign: Instant::now() }).await;
            drop(self.held);
        })
    }
}

pub struct Socket {
    socket: WebSocket,
    last_sign: Instant,
}

/// Ticks whenever it is time for [`Socket::ping`].
pub fn heartbeat() -> Interval {
    let mut heartbeat = interval_at(Instant::now() + PULSE, PULSE);
    heartbeat.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    heartbeat
}

impl Socket {
    /// The next message, unless it is a ping or a pong.
    pub async fn receive(&mut self) -> Result<Option<Message>, Closed> {
        let message = self.socket.recv().await;
        self.last_sign = Instant::now();
        match message {
            Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => Ok(Some(message)),
            Some(Ok(_)) => Ok(None),
            Some(Err(error)) if is_too_large(&error) => Err(ApiError::too_large().into()),
            Some(Err(_)) | None => Err(Closed::Gone),
        }
    }

    /// Pages cannot see pings, and answer them without knowing.
    pub async fn ping(&mut self) -> Result<(), Closed> {
        if self.last_sign.elapsed() > LONGEST_SILENCE {
            return Err(Closed::Gone);
        }
        self.send(Message::Ping(Default::default())).await
    }

    pub async fn send_json(&mut self, news: &impl Serialize) -> Result<(), Closed> {
        self.send(Message::text(serde_json::to_string(news).unwrap_or_default())).await
    }

    pub async fn send(&mut self, message: Message) -> Result<(), Closed> {
        timeout(PATIENCE, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(Closed::Gone)
    }

    /// A refusal comes on the socket and not before it, since a browser cannot read why a handshake failed.
    pub async fn close<N: Serialize>(mut self, end: Closed, news_of: impl FnOnce(&ApiError) -> N) {
        let Closed::Refused(refusal) = end else { return };
        let code = if refusal.status().is_server_error() { close_code::AGAIN } else { close_code::POLICY };
        let last_words = serde_json::to_string(&news_of(&refusal)).unwrap_or_default();
        let _ = timeout(Duration::from_secs(1), async {
            self.send(Message::text(last_words)).await?;
            self.send(Message::Close(Some(CloseFrame { code, reason: Default::default() }))).await
        })
        .await;
    }
}

pub fn read<T: DeserializeOwned>(message: &[u8]) -> ApiResult<T> {
    let unreadable =
        |error| ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, format!("the message cannot be read: {error}"));
    serde_json::from_slice(message).map_err(unreadable)
}

fn is_too_large(error: &axum::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}
