//! The JSON messages that are not specific to tables, rooms or studies.

use std::collections::BTreeMap;

use quadrille_core::game::{Export, OptionSpec, Record, Seat};
use quadrille_core::registry::{About, Frame};
use quadrille_core::{Error, Name, Result, refuse};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAX_SUMMARIES: usize = 200;
const MAX_LISTED_OPTION_BYTES: usize = 40;

/// A game that can be played here.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameInfo {
    #[serde(flatten)]
    pub(super) about: About,
    pub(super) options: Vec<OptionSpec>,
    /// The number of seats under the default options.
    pub(super) seats: usize,
    /// Whether it is a rule file.
    pub(super) has_rules: bool,
}

/// A rule file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleText {
    pub text: String,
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

/// A game with some of its options.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Variant {
    pub(super) game: String,
    #[serde(default)]
    pub(super) options: Options,
}

/// Moves to try out without storing anything. Chance outcomes come from a fixed seed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct PreviewRequest {
    pub(super) game: String,
    #[serde(default)]
    pub(super) options: Options,
    #[serde(default)]
    pub(super) moves: String,
}

/// The position that a `PreviewRequest` leads to.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Preview {
    pub(super) seats: Vec<Name>,
    pub(super) frame: Frame,
    /// The moves as a Record has them, with shortcuts spelled out.
    pub(super) moves: Vec<String>,
    /// The rules under these options, in paragraphs, if the game has no page of its own to tell them.
    pub(super) rules: Vec<String>,
}

/// A move, or a chance outcome if it has no seat. A secret one has no text.
#[derive(Serialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogEntry {
    pub(super) seat: Option<Seat>,
    pub(super) text: Option<String>,
}

/// A position in every format that it can be saved in. A Record that would reveal a secret is left out, except by the
/// `export` route.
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
    /// The error's location and its cause.
    pub(super) error: String,
    /// The cause alone.
    pub(super) cause: String,
}

/// The options that were given, for a list of games. Long ones are cut short.
pub(super) fn in_brief(mut options: BTreeMap<String, String>) -> BTreeMap<String, String> {
    options.values_mut().for_each(|value| *value = cut_short(value, MAX_LISTED_OPTION_BYTES));
    options
}

pub(super) fn cut_short(text: &str, bytes: usize) -> String {
    if text.len() > bytes { format!("{}…", &text[..text.floor_char_boundary(bytes)]) } else { text.to_owned() }
}

/// The games to summarise.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SummariesRequest {
    pub(super) ids: Vec<String>,
    /// Seats' tokens, to find out where they sit.
    #[serde(default)]
    pub(super) tokens: Vec<String>,
}

impl SummariesRequest {
    pub(super) fn check(self, what: &str) -> Result<Self> {
        if self.ids.len().max(self.tokens.len()) > MAX_SUMMARIES {
            refuse!("that is over the limit of {MAX_SUMMARIES} {what} in one request");
        }
        Ok(self)
    }
}

/// Parses a summary from the database.
pub(super) fn from_json<T: DeserializeOwned>(stored: &str) -> Result<T> {
    serde_json::from_str(stored).map_err(|error| Error::system(format!("a stored game is damaged: {error}")))
}

/// The response of `/api/health`.
#[derive(Serialize)]
pub(super) struct Health {
    pub(super) version: &'static str,
    /// The numbers of rooms and of tables that are in memory.
    pub(super) rooms: usize,
    pub(super) tables: usize,
}

/// Serialises a message or a stored value.
pub(super) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::system(format!("cannot write JSON: {error}")))
}

#[test]
fn the_generated_typescript_types_are_up_to_date() {
    use super::{people, rooms, studies, tables};
    let all = quadrille_core::testing::Declarations::default()
        .with::<GameInfo>()
        .with::<PreviewRequest>()
        .with::<Preview>()
        .with::<Saves>()
        .with::<Failure>()
        .with::<Hint>()
        .with::<super::analysis::Review>()
        .with::<quadrille_core::game::Advice>()
        .with::<people::messages::Arrival>()
        .with::<people::messages::Welcome>()
        .with::<tables::messages::TableSummary>()
        .with::<tables::messages::NewTable>()
        .with::<tables::messages::Action>()
        .with::<tables::messages::TableView>()
        .with::<rooms::messages::NewRoom>()
        .with::<rooms::messages::SeatRequest>()
        .with::<rooms::messages::SeatToken>()
        .with::<rooms::messages::RoomSummary>()
        .with::<rooms::messages::Hello>()
        .with::<rooms::messages::RoomAction>()
        .with::<rooms::messages::RoomMessage>()
        .with::<studies::messages::StudyOutline>()
        .with::<studies::messages::StudyHeading>()
        .with::<studies::messages::StudyView>();
    all.check("web/messages.generated.d.ts");
}
