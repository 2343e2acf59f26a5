//! What the app and the server say to each other.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Export, OptionSpec, Record, Seat};
use crate::registry::{About, Frame};

/// A game that can be played here.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameInfo {
    #[serde(flatten)]
    pub(super) about: About,
    pub(super) options: Vec<OptionSpec>,
    /// How many play, under the default options.
    pub(super) seats: usize,
}

/// A game to start.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct NewTable {
    pub(super) game: String,
    #[serde(default)]
    pub(super) options: BTreeMap<String, OptionValue>,
    /// For each seat a bot, or `null` for a person. The last one fills any seats that are left.
    #[serde(default)]
    pub(super) players: Vec<Option<String>>,
}

/// Scripts write numbers as numbers, and forms write them as text.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, expecting = "an option's value must be text or a number")]
pub(super) enum OptionValue {
    Text(String),
    Number(f64),
}

impl std::fmt::Display for OptionValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// Moves to try out, with nothing stored. Any chance is always the same.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct Trial {
    pub(super) game: String,
    #[serde(default)]
    pub(super) options: BTreeMap<String, OptionValue>,
    #[serde(default)]
    pub(super) moves: String,
}

/// Where a trial leads.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Preview {
    pub(super) seats: Vec<&'static str>,
    pub(super) frame: Frame,
    /// The moves as a Record has them, with shortcuts spelled out.
    pub(super) moves: Vec<String>,
}

/// A change to a table.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "lowercase")]
pub(super) enum Action {
    /// A person's moves, which one undo takes back together.
    Play {
        moves: String,
    },
    /// Lets the bot that is to move play its turn.
    Bot,
    /// Takes back a person's last play, and any bot's answer to it.
    Undo,
    Redo,
    /// Takes back all but the first `to` entries of the log.
    Rewind {
        to: usize,
    },
    /// Seats other players, given as in `NewTable`.
    Players {
        players: Vec<Option<String>>,
    },
}

/// An action, and the version of the table that it was meant for.
#[derive(Deserialize)]
pub(super) struct Request {
    pub(super) version: i64,
    #[serde(flatten)]
    pub(super) action: Action,
}

/// A table, as the people at it may see it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TableView {
    pub(super) id: String,
    /// Goes up with every action.
    pub(super) version: i64,
    pub(super) game: &'static str,
    /// The options that were given.
    pub(super) options: BTreeMap<&'static str, String>,
    pub(super) seats: Vec<&'static str>,
    pub(super) players: Vec<Option<String>>,
    /// How many entries of the log stand from the version before. `log` follows them.
    pub(super) kept: usize,
    pub(super) log: Vec<LogEntry>,
    pub(super) frame: Frame,
    pub(super) can_undo: bool,
    pub(super) can_redo: bool,
    /// Whether it was loaded, or has had an undo, a hint, an export of its secrets or a change of player.
    pub(super) assisted: bool,
    /// From the first move until now, or until the move that ended it.
    pub(super) milliseconds: Option<i64>,
    /// What a bot said of the turn that it has just played.
    pub(super) remark: Option<&'static str>,
}

/// A move, or a chance outcome if it has no seat. A secret one has no text.
#[derive(Serialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogEntry {
    pub(super) seat: Option<Seat>,
    pub(super) text: Option<String>,
}

/// One position in every form that it can leave in. There is no Record while it holds a secret, unless that is asked for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Saves {
    pub(super) record: Option<String>,
    /// A path on any Quadrille server.
    pub(super) link: Option<String>,
    pub(super) exports: Vec<Export>,
}

impl Saves {
    pub(super) fn of(record: Option<Record>, exports: Vec<Export>) -> Self {
        let link = record.as_ref().map(|record| format!("/open#{}", record.link_fragment()));
        Self { record: record.map(|record| record.to_string()), link, exports }
    }
}

/// Why a request was refused.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Failure {
    /// The place and the cause.
    pub(super) error: String,
    /// The cause alone.
    pub(super) cause: String,
}

#[test]
fn the_app_knows_these_types() {
    let sent = crate::typescript::Declarations::default().with::<NewTable>().with::<Trial>().with::<Action>();
    let all = sent
        .with::<GameInfo>()
        .with::<Preview>()
        .with::<TableView>()
        .with::<Saves>()
        .with::<Failure>()
        .with::<crate::game::Advice>();
    all.check("web/messages.generated.d.ts");
}
