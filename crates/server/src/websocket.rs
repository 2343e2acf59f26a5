//! A WebSocket that disconnects a client that is silent or that does not read.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use futures_util::SinkExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, Interval, interval_at, timeout};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::accept::Connection;
use super::error::{ApiError, ApiResult};
use super::messages::to_json;
use super::{MAX_MESSAGE_BYTES, Server};

/// Short enough to keep a proxy from closing a quiet socket.
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(15);
/// A client that has sent nothing for this long, not even a pong, is disconnected.
const MAX_SILENCE: Duration = Duration::from_secs(50);
/// How long to wait for a client's first message, and for each send to complete.
pub(super) const MESSAGE_TIMEOUT: Duration = Duration::from_secs(20);
/// The library's default would take 640 MB for 5,000 sockets. Larger messages can still be read.
const READ_BUFFER_BYTES: usize = 1024;
/// A longer message is written at once, even if it was only queued.
const MAX_QUEUED_BYTES: usize = 16 << 10;

/// Why a socket ends.
pub enum Closed {
    Gone,
    Refused(ApiError),
}

impl<T: Into<ApiError>> From<T> for Closed {
    fn from(error: T) -> Self {
        Self::Refused(error.into())
    }
}

/// The extractor for a request to open a WebSocket.
pub struct Upgrade {
    upgrade: WebSocketUpgrade,
    guards: (Arc<Connection>, TaskTrackerToken),
}

impl FromRequestParts<Arc<Server>> for Upgrade {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let upgrade = WebSocketUpgrade::from_request_parts(parts, server).await;
        let upgrade = upgrade.map_err(|why| ApiError::new(why.status(), format!("this needs a WebSocket: {why}")))?;
        let connection = parts.extensions.get().cloned().ok_or_else(ApiError::busy)?;
        Ok(Self { upgrade, guards: (connection, server.tasks.token()) })
    }
}

impl Upgrade {
    pub fn accept<F: Future<Output = ()> + Send>(self, serve: impl FnOnce(Socket) -> F + Send + 'static) -> Response {
        let upgrade = self.upgrade.read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(MAX_QUEUED_BYTES);
        upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES).on_upgrade(async move |socket| {
            serve(Socket { socket, last_received: Instant::now() }).await;
            drop(self.guards);
        })
    }
}

pub struct Socket {
    socket: WebSocket,
    last_received: Instant,
}

/// Ticks whenever it is time for [`Socket::ping`].
pub fn heartbeat() -> Interval {
    // Sockets that open together, as they do after a restart, must not all beat together.
    let first = rand::random_range(Duration::from_secs(1)..=HEARTBEAT_INTERVAL);
    let mut heartbeat = interval_at(Instant::now() + first, HEARTBEAT_INTERVAL);
    heartbeat.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    heartbeat
}

impl Socket {
    /// Waits for the next message. It returns `None` for a control frame, such as a ping or a pong.
    pub async fn receive(&mut self) -> Result<Option<Message>, Closed> {
        let message = self.socket.recv().await;
        self.last_received = Instant::now();
        match message {
            Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => Ok(Some(message)),
            Some(Ok(_)) => Ok(None),
            Some(Err(error)) if is_too_large(&error) => Err(ApiError::too_large().into()),
            Some(Err(_)) | None => Err(Closed::Gone),
        }
    }

    /// Sends a ping, or fails if the client has been silent too long. Browsers answer pings by themselves.
    pub async fn ping(&mut self) -> Result<(), Closed> {
        if self.last_received.elapsed() > MAX_SILENCE {
            return Err(Closed::Gone);
        }
        self.send(Message::Ping(Default::default())).await
    }

    pub async fn send_json(&mut self, message: &impl Serialize) -> Result<(), Closed> {
        self.send(Message::text(to_json(message)?)).await
    }

    /// The message goes with the next that is sent, which saves a system call.
    pub async fn queue_json(&mut self, message: &impl Serialize) -> Result<(), Closed> {
        let queued = self.socket.feed(Message::text(to_json(message)?));
        timeout(MESSAGE_TIMEOUT, queued).await.ok().and_then(Result::ok).ok_or(Closed::Gone)
    }

    pub async fn send(&mut self, message: Message) -> Result<(), Closed> {
        timeout(MESSAGE_TIMEOUT, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(Closed::Gone)
    }

    /// Sends the error, if there is one, and closes. Errors are sent as messages because a browser cannot read why a
    /// handshake failed.
    pub async fn close<N: Serialize>(mut self, end: Closed, message_for: impl FnOnce(&ApiError) -> N) {
        let Closed::Refused(error) = end else { return };
        let code = if error.status().is_server_error() { close_code::AGAIN } else { close_code::POLICY };
        let last_message = to_json(&message_for(&error));
        let _ = timeout(Duration::from_secs(1), async {
            match last_message {
                Ok(text) => self.send(Message::text(text)).await?,
                Err(error) => tracing::error!(%error, "a socket's last message could not be sent"),
            }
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
