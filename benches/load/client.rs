//! Rooms and their sockets, used as `docs/developing/rooms-api.md` describes.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use quadrille::game::{Random, Rng};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;

use crate::Outcome;
use crate::server::{Api, address_of};

/// Longer than the server's heartbeat interval, so that it expires only if something is wrong.
const RECEIVE_TIMEOUT: Duration = Duration::from_secs(40);

/// A room with all its seats taken, by one visitor.
#[derive(Clone)]
pub(crate) struct Room {
    pub(crate) id: String,
    pub(crate) tokens: Vec<String>,
    visitor: u32,
}

impl Room {
    pub(crate) fn open(api: &Api, visitor: u32, room: &Value) -> Outcome<Self> {
        let text = |seat_token: &Value, field: &str| seat_token[field].as_str().unwrap_or_default().to_owned();
        let host = api.post(visitor, "rooms", "", room)?;
        let (id, mut tokens) = (text(&host, "id"), vec![text(&host, "token")]);
        if room["players"].is_null() {
            tokens.push(text(&api.post(visitor, &format!("rooms/{id}/seats"), "", &json!({}))?, "token"));
        }
        Ok(Self { id, tokens, visitor })
    }

    /// Connects as the holder of `seat`, or with `None` as a spectator.
    pub(crate) async fn connect(&self, api: &Api, seat: Option<usize>) -> Outcome<Socket> {
        let mut request = format!("ws://{}/api/rooms/{}/socket", api.host, self.id).into_client_request()?;
        request.headers_mut().insert("x-forwarded-for", address_of(self.visitor).parse()?);
        // One address has too few ports for all the sockets.
        let unconnected = TcpSocket::new_v4()?;
        unconnected.bind(([127, 0, 0, 1 + (self.visitor % 200) as u8], 0).into())?;
        let stream = unconnected.connect(api.host.parse()?).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(8192);
        let (stream, _) = tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await?;
        let mut socket = Socket { stream, version: 0, frame: Frame::default(), moves: Vec::new(), spectators: 0 };
        socket.send(&json!({ "token": seat.map(|seat| &self.tokens[seat]) })).await?;
        socket.wait_for_version(1).await.map(|()| socket)
    }

    pub(crate) async fn players(&self, api: &Api) -> Outcome<[Socket; 2]> {
        Ok([self.connect(api, Some(0)).await?, self.connect(api, Some(1)).await?])
    }
}

/// Sparklies with fifteen ticks and a clock. With random moves, a game lasts several hundred moves.
pub(crate) fn ticks() -> Value {
    json!({ "game": "sparklies", "options": { "ticks": 15 }, "clock": { "seconds": 86_400 } })
}

#[derive(Default, Deserialize)]
pub(crate) struct Frame {
    pub(crate) to_move: Option<usize>,
    /// Only the player to move needs them read.
    legal: Box<RawValue>,
}

/// The fields that the tool needs, of all the kinds of message.
#[derive(Default, Deserialize)]
#[serde(default)]
struct RoomMessage {
    r#type: String,
    version: usize,
    kept: usize,
    log: Vec<Entry>,
    frame: Frame,
    spectators: usize,
    error: String,
}

#[derive(Deserialize)]
struct Entry {
    text: String,
}

pub(crate) struct Socket {
    stream: WebSocketStream<TcpStream>,
    pub(crate) version: usize,
    pub(crate) frame: Frame,
    /// The whole log, as this socket received it.
    pub(crate) moves: Vec<String>,
    pub(crate) spectators: usize,
}

impl Socket {
    pub(crate) fn any_move(&self, rng: &mut Rng) -> Outcome<String> {
        let legal: Vec<&str> = serde_json::from_str(self.frame.legal.get())?;
        Ok((*legal.get(rng.below(legal.len())).ok_or("a game ended too soon")?).to_owned())
    }

    pub(crate) async fn send_move(&mut self, version: usize, mv: &str) -> Outcome {
        self.send(&json!({ "action": "play", "version": version, "moves": mv })).await
    }

    pub(crate) async fn wait_for_version(&mut self, version: usize) -> Outcome {
        while self.version < version {
            self.receive().await?;
        }
        Ok(())
    }

    pub(crate) async fn acknowledged(&mut self) -> Outcome {
        while self.receive().await? != "done" {}
        Ok(())
    }

    /// Receives one message, and returns its type.
    pub(crate) async fn receive(&mut self) -> Outcome<String> {
        let message =
            tokio::time::timeout(RECEIVE_TIMEOUT, self.stream.next()).await?.ok_or("the socket was closed")??;
        let Message::Text(text) = message else { return Ok(String::new()) };
        let received: RoomMessage = serde_json::from_str(&text)?;
        match received.r#type.as_str() {
            "room" => {
                self.moves.truncate(received.kept);
                self.moves.extend(received.log.into_iter().map(|entry| entry.text));
                (self.version, self.frame) = (received.version, received.frame);
            }
            "presence" => self.spectators = received.spectators,
            "refused" => return Err(format!("refused: {}", received.error).into()),
            _ => {}
        }
        Ok(received.r#type)
    }

    async fn send(&mut self, message: &Value) -> Outcome {
        Ok(self.stream.send(Message::text(message.to_string())).await?)
    }
}

/// The player to move makes `mv`. It returns the milliseconds from `since` until the opponent received it.
pub(crate) async fn exchange(players: &mut [Socket; 2], mv: &str, since: std::time::Instant) -> Outcome<f64> {
    let (mover, version) = (players[0].frame.to_move.ok_or("the game is over")?, players[0].version);
    players[mover].send_move(version, mv).await?;
    players[1 - mover].wait_for_version(version + 1).await?;
    let delay = crate::milliseconds_since(since);
    players[mover].acknowledged().await?;
    crate::require(
        players.iter().all(|player| player.moves.last().is_some_and(|last| last == mv)),
        "a move went astray",
    )?;
    Ok(delay)
}
