//! What clients and the server say to each other about a room. `docs/developing/rooms-api.md` tells how they fit together.

use std::collections::BTreeMap;

use quadrille_core::game::Seat;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::messages::{Failure, LogEntry, Options};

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
    /// Without it, the first that is for a person.
    pub seat: Option<Seat>,
    pub nickname: Option<String>,
    /// A name by which others can find the room.
    pub name: Option<String>,
    /// Whether to show it among the open rooms.
    pub listed: Option<bool>,
    pub clock: Option<TimeControl>,
}

/// Each person's time.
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
pub(crate) struct SeatWanted {
    /// Without it, the first that is free.
    pub seat: Option<Seat>,
    pub nickname: Option<String>,
}

/// The right to a seat. The server cannot give the token again.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Ticket {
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
    /// The last event that the client has heard of.
    pub after: Option<usize>,
    /// A spectator's, for the list of who is here.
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
    /// Of the asker's last play, and all that came after it.
    Takeback,
    Rematch,
}

/// A message from the server on a socket.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum News {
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
        /// The one that HTTP would give.
        status: u16,
        #[serde(flatten)]
        failure: Failure,
    },
    /// A sign of life.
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
    /// The viewer's, unless a spectator.
    pub seat: Option<Seat>,
    pub host: Seat,
    pub players: Vec<RoomPlayer>,
    /// The seats that have moved.
    pub started: Vec<Seat>,
    /// The seats that have resigned or run out of time. If the game goes on, a bot plays them.
    pub retired: Vec<Seat>,
    /// Goes up whenever the position changes.
    pub version: usize,
    /// How many entries of the log stand from event `after`. `log` follows them.
    pub kept: usize,
    pub log: Vec<LogEntry>,
    #[cfg_attr(test, ts(as = "quadrille_core::registry::Frame"))]
    pub frame: Box<RawValue>,
    pub chat: Vec<ChatLine>,
    pub clocks: Option<Clocks>,
    pub offer: Option<Offer>,
    /// What the viewer could offer now.
    pub can_offer: Vec<OfferKind>,
    /// Once there is one the game is over, whatever the frame says.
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
    /// Those that were given.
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

/// Something said, or, with no nickname, a note of something done.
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Offer {
    pub number: usize,
    pub kind: OfferKind,
    pub by: Seat,
    /// The seats that have yet to accept.
    pub waiting: Vec<Seat>,
    /// The place in the log that a takeback would go back to.
    pub to: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Outcome {
    /// Several share a draw.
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
    pub to_move: Option<Seat>,
    pub scores: Vec<i64>,
    pub outcome: Option<Outcome>,
    pub rematch: Option<String>,
    /// When anything last happened, in milliseconds since 1970.
    pub changed: i64,
}
