//! What the app and the server say to each other, whether of a table, a room or neither.

use std::collections::BTreeMap;

use quadrille_core::Name;
use quadrille_core::game::{Export, OptionSpec, Record, Seat};
use quadrille_core::registry::{About, Frame};
use serde::{Deserialize, Serialize};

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

pub(super) type Options = BTreeMap<String, OptionValue>;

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
    pub(super) options: Options,
    #[serde(default)]
    pub(super) moves: String,
}

/// Where a trial leads.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Preview {
    pub(super) seats: Vec<Name>,
    pub(super) frame: Frame,
    /// The moves as a Record has them, with shortcuts spelled out.
    pub(super) moves: Vec<String>,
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

/// What the game's analyst would play.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Hint {
    pub(super) moves: Vec<String>,
    /// Each seat's chance of winning after them, from 0 to 1.
    pub(super) chances: Vec<f32>,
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

/// How the server is doing.
#[derive(Serialize)]
pub(super) struct Health {
    pub(super) version: &'static str,
    /// Those in memory.
    pub(super) rooms: usize,
    pub(super) tables: usize,
}

#[test]
fn the_app_knows_these_types() {
    use super::{rooms, studies, tables};
    let all = quadrille_core::testing::Declarations::default()
        .with::<GameInfo>()
        .with::<Trial>()
        .with::<Preview>()
        .with::<Saves>()
        .with::<Failure>()
        .with::<Hint>()
        .with::<super::analysis::Review>()
        .with::<quadrille_core::game::Advice>()
        .with::<tables::messages::NewTable>()
        .with::<tables::messages::Action>()
        .with::<tables::messages::TableView>()
        .with::<rooms::messages::NewRoom>()
        .with::<rooms::messages::SeatWanted>()
        .with::<rooms::messages::Ticket>()
        .with::<rooms::messages::RoomSummary>()
        .with::<rooms::messages::Hello>()
        .with::<rooms::messages::RoomAction>()
        .with::<rooms::messages::News>()
        .with::<studies::messages::StudyOutline>()
        .with::<studies::messages::StudyHeading>()
        .with::<studies::messages::StudyView>();
    all.check("web/messages.generated.d.ts");
}
