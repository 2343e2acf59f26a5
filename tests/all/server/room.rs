//! A client of rooms, by HTTP and by WebSocket.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::{Reply, Server};

/// A room's id and a token. A spectator's token matches no seat.
#[derive(Clone)]
pub(super) struct Seat {
    pub(super) id: String,
    pub(super) token: String,
}

impl Server {
    pub(super) fn open(&self, room: Value) -> Seat {
        Seat::from(self.post("rooms", &room).ok())
    }

    /// A room with its first two seats taken.
    pub(super) fn pair(&self, room: Value) -> [Seat; 2] {
        let host = self.open(room);
        let guest = host.invite(self);
        [host, guest]
    }

    pub(super) fn tictactoe(&self) -> [Seat; 2] {
        self.pair(json!({ "game": "tictactoe" }))
    }
}

impl From<Value> for Seat {
    fn from(seat_token: Value) -> Self {
        let text = |field: &str| seat_token[field].as_str().unwrap().to_owned();
        Self { id: text("id"), token: text("token") }
    }
}

impl Seat {
    pub(super) fn spectator(&self) -> Self {
        Self { id: self.id.clone(), token: "none".to_owned() }
    }

    /// The same token in the rematch.
    pub(super) fn follow(&self, view: &Value) -> Self {
        Self { id: view["rematch"].as_str().unwrap().to_owned(), token: self.token.clone() }
    }

    pub(super) fn invite(&self, server: &Server) -> Self {
        Self::from(self.spectator().post(server, "seats", json!({})).ok())
    }

    pub(super) fn get(&self, server: &Server, rest: &str) -> Reply {
        self.ask(server, rest, None)
    }

    pub(super) fn post(&self, server: &Server, route: &str, message: Value) -> Reply {
        self.ask(server, &format!("/{route}"), Some(&message))
    }

    pub(super) fn view(&self, server: &Server) -> Value {
        self.get(server, "").ok()
    }

    pub(super) fn act(&self, server: &Server, action: Value) -> Reply {
        self.post(server, "actions", action)
    }

    pub(super) fn try_play(&self, server: &Server, moves: &str) -> Reply {
        self.act(server, json!({ "action": "play", "version": self.view(server)["version"], "moves": moves }))
    }

    #[track_caller]
    pub(super) fn play(&self, server: &Server, moves: &str) -> Value {
        self.try_play(server, moves).ok()
    }

    pub(super) fn play_any(&self, server: &Server) -> Value {
        self.play(server, self.view(server)["frame"]["legal"][0].as_str().unwrap())
    }

    pub(super) fn offer(&self, server: &Server, kind: &str) -> Reply {
        self.act(server, json!({ "action": "offer", "kind": kind }))
    }

    /// Accepts or declines the offer in `view`.
    pub(super) fn answer(&self, server: &Server, action: &str, view: &Value) -> Reply {
        self.act(server, json!({ "action": action, "offer": view["offer"]["number"] }))
    }

    pub(super) fn resign(&self, server: &Server) -> Value {
        self.act(server, json!({ "action": "resign" })).ok()
    }

    pub(super) fn connect(&self, server: &Server, after: u64) -> Socket {
        let mut socket = Socket::to(server, &self.id).unwrap();
        socket.send(&json!({ "token": self.token, "after": after }));
        socket
    }

    fn ask(&self, server: &Server, rest: &str, message: Option<&Value>) -> Reply {
        let bearer = format!("Bearer {}", self.token);
        server.ask(&format!("rooms/{}{rest}", self.id), &[("authorization", &bearer)], message)
    }
}

/// A room's socket. It rebuilds the log from the messages alone, as a client should.
pub(super) struct Socket {
    pub(super) inner: WebSocket<TcpStream>,
    pub(super) log: Vec<Value>,
    number: u64,
}

impl Socket {
    pub(super) fn to(server: &Server, id: &str) -> Result<Self, String> {
        Self::open(server, format!("{}/api/rooms/{id}/socket", server.address.replace("http", "ws")))
    }

    pub(super) fn open(server: &Server, request: impl tungstenite::client::IntoClientRequest) -> Result<Self, String> {
        let stream = TcpStream::connect(&server.address["http://".len()..]).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let (inner, _) = tungstenite::client(request, stream).map_err(|error| error.to_string())?;
        Ok(Self { inner, log: Vec::new(), number: 0 })
    }

    pub(super) fn send(&mut self, message: &Value) {
        self.inner.send(Message::text(message.to_string())).unwrap();
    }

    /// Waits for the next message of one of these space-separated types.
    #[track_caller]
    pub(super) fn next(&mut self, types: &str) -> Value {
        loop {
            let Message::Text(text) = self.inner.read().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == "room" {
                assert!(self.number == 0 || message["after"] == self.number, "an event was skipped or repeated");
                self.number = message["number"].as_u64().unwrap();
                self.log.truncate(message["kept"].as_u64().unwrap() as usize);
                self.log.extend_from_slice(message["log"].as_array().unwrap());
            }
            if types.split(' ').any(|wanted| message["type"] == wanted) {
                return message;
            }
        }
    }

    pub(super) fn act(&mut self, action: Value) -> Value {
        self.send(&action);
        self.next("done refused")
    }

    /// Returns the log, once the socket has received every event that `view` includes.
    pub(super) fn catch_up_to(&mut self, view: &Value) -> Value {
        while self.number < view["number"].as_u64().unwrap() {
            self.next("room");
        }
        json!(self.log)
    }
}

/// The players' moves in a log.
pub(super) fn moves(log: &Value) -> String {
    let made = log.as_array().unwrap().iter().filter(|entry| !entry["seat"].is_null());
    made.map(|entry| entry["text"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
