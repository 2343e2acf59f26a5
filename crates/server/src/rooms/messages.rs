//! The JSON messages about rooms. `docs/developing/rooms-api.md` describes the protocol.

use std::collections::BTreeMap;
use std::sync::Arc;

use quadrille_core::game::Seat;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::messages::{Failure, LogEntry, Options};
use crate::token::Digest;

/// A room to open, with a seat in it for whoever asks.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct NewRoom {
    pub game: String,
    #[serde(default)]
    pub options: Options,
    /// For each seat a bot, or `null` for a person. The last one fills any seats that are left.
    #[serde(default)]
    pub players: Vec<Option<String>>,
    /// The default is the first seat for a person.
    pub seat: Option<Seat>,
    pub nickname: Option<String>,
    /// A name by which others can find the room.
    pub name: Option<String>,
    /// Whether to show it among the open rooms.
    pub listed: Option<bool>,
    pub clock: Option<TimeControl>,
}

/// The time that each person has on the clock.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct TimeControl {
    pub seconds: u32,
    /// Seconds added after each turn.
    #[serde(default)]
    pub increment: u32,
    /// Whether `seconds` is for each turn, and not for the whole game.
    #[serde(default)]
    pub per_turn: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct SeatRequest {
    /// The default is the first free seat.
    pub seat: Option<Seat>,
    pub nickname: Option<String>,
}

/// The token that holds a seat. The server stores only its digest, so it cannot be sent again.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SeatToken {
    pub id: String,
    pub seat: Seat,
    pub token: String,
}

/// The first message on a socket.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct Hello {
    /// A spectator has none.
    pub token: Option<String>,
    /// The number of the last event that the client has received.
    pub after: Option<usize>,
    /// A spectator's nickname, for the list of who is present.
    pub nickname: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum RoomAction {
    /// Makes all of these moves or none, in the position that had this `version`.
    Play {
        version: usize,
        moves: String,
    },
    /// A player speaks under the seat's nickname, and a spectator under the one given.
    Say {
        text: String,
        nickname: Option<String>,
    },
    Offer {
        kind: OfferKind,
    },
    /// `offer` is the offer's `number`.
    Accept {
        offer: usize,
    },
    /// Turns the offer down, or withdraws one's own.
    Decline {
        offer: usize,
    },
    Resign,
    Rename {
        nickname: String,
    },
    /// Frees one's seat, before it has moved.
    Leave,
    /// The host frees another seat or gives it to a bot, before it has moved.
    Assign {
        seat: Seat,
        bot: Option<String>,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RoomRequest {
    /// Any text. It comes back in the answer, and an action that is sent again with the same key counts once.
    pub key: Option<String>,
    #[serde(flatten)]
    pub action: RoomAction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum OfferKind {
    Draw,
    /// Takes back the asker's last play, and everything after it.
    Takeback,
    Rematch,
}

/// A message from the server on a socket.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum RoomMessage {
    Room(Box<RoomView>),
    /// Who has a socket open. Only the first few spectators are named.
    Presence {
        seats: Vec<Seat>,
        spectators: usize,
        nicknames: Vec<String>,
    },
    /// The action is on disk, and the `room` message before this one showed it.
    Done {
        key: Option<String>,
    },
    Refused {
        key: Option<String>,
        /// The status that the same error would have over HTTP.
        status: u16,
        #[serde(flatten)]
        failure: Failure,
    },
    /// A heartbeat, since a page cannot see WebSocket pings.
    Pulse,
}

/// A room as one viewer may see it, with what the events from `after` up to `number` added.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoomView {
    pub after: usize,
    pub number: usize,
    /// What never changes. It is sent only when `after` is 0.
    pub setup: Option<RoomSetup>,
    /// The viewer's seat. A spectator has none.
    pub seat: Option<Seat>,
    pub host: Seat,
    pub players: Vec<RoomPlayer>,
    /// The seats that have moved.
    pub started: Vec<Seat>,
    /// The seats that have resigned or run out of time. If the game goes on, a bot plays them.
    pub retired: Vec<Seat>,
    /// The seats that the rules have put out of the game.
    pub knocked_out: Vec<Seat>,
    /// Goes up whenever the position changes.
    pub version: usize,
    /// How many entries of the log are unchanged since event `after`. `log` holds the entries after them.
    pub kept: usize,
    pub log: Vec<LogEntry>,
    #[cfg_attr(test, ts(as = "quadrille_core::registry::Frame"))]
    pub frame: Arc<RawValue>,
    pub chat: Vec<ChatLine>,
    /// The numbers of the remarks that the server's host has deleted.
    pub erased: Vec<usize>,
    pub clocks: Option<Clocks>,
    pub offer: Option<Offer>,
    /// What the viewer could offer now.
    pub can_offer: Vec<OfferKind>,
    /// If this is set the game is over, whatever the frame says.
    pub outcome: Option<Outcome>,
    /// The next room, in which the same tokens hold the seats.
    pub rematch: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoomSetup {
    pub id: String,
    pub name: Option<String>,
    pub game: String,
    /// Only a rule file's is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub title: Option<String>,
    /// The options that were given explicitly, without the defaults.
    pub options: BTreeMap<String, String>,
    pub seats: Vec<String>,
    pub clock: Option<TimeControl>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum RoomPlayer {
    Free,
    Person { nickname: String },
    Bot { bot: String },
}

/// A chat message or, if it has no nickname, the server's notice of an event.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ChatLine {
    pub number: usize,
    /// Milliseconds since 1970.
    pub time: i64,
    pub seat: Option<Seat>,
    pub nickname: Option<String>,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Clocks {
    /// What each seat had left when this was sent.
    pub milliseconds: Vec<i64>,
    pub running: Option<Seat>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Offer {
    pub number: usize,
    pub kind: OfferKind,
    pub by: Seat,
    /// The seats that have yet to accept.
    pub waiting: Vec<Seat>,
    /// The ply that a takeback would go back to.
    pub to: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Outcome {
    /// A draw has several winners.
    pub winners: Vec<Seat>,
    pub reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reason {
    Rules,
    Resignation,
    Time,
    Agreement,
    /// The host left while a seat was free.
    Cancelled,
    /// A bot's turn would have passed the limit on a game's length.
    Length,
}

/// A room in a list. It is stored as it is, so a new field needs a default.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoomSummary {
    /// Long options are cut short.
    #[serde(flatten)]
    pub setup: RoomSetup,
    pub players: Vec<RoomPlayer>,
    pub retired: Vec<Seat>,
    #[serde(default)]
    pub knocked_out: Vec<Seat>,
    pub to_move: Option<Seat>,
    pub scores: Vec<i64>,
    pub offer: Option<Offer>,
    pub outcome: Option<Outcome>,
    pub rematch: Option<String>,
    /// When anything last happened, in milliseconds since 1970.
    pub changed: i64,
    /// For each seat, the token that holds it, if the request had that token.
    #[serde(default)]
    pub tokens: Vec<Option<String>>,
}

/// A summary as the database has it.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredSummary {
    #[serde(flatten)]
    pub(super) summary: RoomSummary,
    /// The digest of each seat's token. A summary from the first release has none.
    pub(super) holders: Option<Vec<Option<Digest>>>,
}
