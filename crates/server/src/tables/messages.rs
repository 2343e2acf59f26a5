//! The JSON messages about tables.

use std::collections::BTreeMap;

use quadrille_core::Name;
use quadrille_core::game::Seat;
use quadrille_core::registry::Frame;
use serde::{Deserialize, Serialize};

use crate::messages::{LogEntry, Options};

/// A game to start.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct NewTable {
    pub(super) game: String,
    #[serde(default)]
    pub(super) options: Options,
    /// For each seat a bot, or `null` for a person. The last one fills any seats that are left.
    #[serde(default)]
    pub(super) players: Vec<Option<String>>,
}

/// A copy of a game, to play on from one of its positions.
#[derive(Deserialize)]
pub(crate) struct WhatIf {
    /// The default is the latest ply.
    pub(crate) at: Option<usize>,
    /// As in `NewTable`.
    #[serde(default)]
    pub(crate) players: Vec<Option<String>>,
}

/// A change to a table.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Action {
    /// A person's moves, which one undo takes back together.
    Play {
        moves: String,
    },
    /// Lets the bot that is to move play its turn.
    Bot,
    /// Takes back a person's last play, and any bot's reply to it.
    Undo,
    Redo,
    /// Takes back all but the first `to` entries of the log.
    Rewind {
        to: usize,
    },
    /// Ends the game, for the person who is to move or else the only one.
    Resign,
    /// Seats other players, given as in `NewTable`.
    Players {
        players: Vec<Option<String>>,
    },
}

/// An action, and the version of the table that it was meant for.
#[derive(Deserialize)]
pub(super) struct Request {
    pub(super) version: usize,
    #[serde(flatten)]
    pub(super) action: Action,
}

/// A table, as the people at it may see it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TableView {
    pub(super) id: String,
    /// The key that lets its owner delete it. It is sent only once, when the table is made.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) key: Option<String>,
    /// Goes up with every action.
    pub(super) version: usize,
    pub(super) game: String,
    /// The options that were given.
    pub(super) options: BTreeMap<String, String>,
    pub(super) seats: Vec<Name>,
    pub(super) players: Vec<Option<String>>,
    /// How many entries of the log are unchanged since the previous version. `log` holds the entries after them.
    pub(super) kept: usize,
    pub(super) log: Vec<LogEntry>,
    pub(super) frame: Frame,
    /// The seats that the rules have put out of the game.
    pub(super) knocked_out: Vec<Seat>,
    pub(super) is_what_if: bool,
    pub(super) can_undo: bool,
    pub(super) can_redo: bool,
    pub(super) can_resign: bool,
    /// The seat whose resignation ended the game. The frame then still lists legal moves.
    pub(super) resigned: Option<Seat>,
    /// Whether it was loaded, or has had an undo, a hint, an export of its secrets, a what-if or a change of player.
    pub(super) assisted: bool,
    /// The time from the first move until now, or until the move that ended the game.
    pub(super) milliseconds: Option<i64>,
    /// What a bot said of the turn that it has just played.
    pub(super) remark: Option<&'static str>,
}

/// A table in a list. It is stored as it is, so a new field needs a default.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TableSummary {
    pub(super) id: String,
    pub(super) game: String,
    /// Only a rule file's is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) title: Option<String>,
    /// The options that were given. Long ones are cut short.
    pub(super) options: BTreeMap<String, String>,
    pub(super) seats: Vec<String>,
    pub(super) players: Vec<Option<String>>,
    pub(super) to_move: Option<Seat>,
    pub(super) knocked_out: Vec<Seat>,
    pub(super) scores: Vec<i64>,
    /// It is set once the game is over.
    pub(super) winners: Option<Vec<Seat>>,
    #[serde(default)]
    pub(super) resigned: Option<Seat>,
    pub(super) is_what_if: bool,
    /// Whether only its key deletes it. A table from the first release has no key.
    pub(super) has_owner: bool,
    /// When anything last happened, in milliseconds since 1970.
    pub(super) changed: i64,
}
