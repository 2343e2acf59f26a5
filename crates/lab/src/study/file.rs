//! Parses a study's file.

use std::sync::Arc;

use quadrille_core::format::Versioned;
use quadrille_core::game::{OptionSpec, Record, Settings};
use quadrille_core::registry::{Kind, Registry};
use quadrille_core::text::{quoted, unknown};
use quadrille_core::{Error, Name, Result, refuse};

use super::entries::{self, Entry};
use crate::play::{MAX_GAMES, MAX_MOVE_CAP};

pub const MAX_BYTES: usize = 1 << 20;
const FORMAT: Versioned = Versioned { name: "study", noun: "study", version: 1 };
pub(super) const MAX_EFFORT: f64 = 1000.0;
const MAX_DOUBLINGS: u32 = 20;

const KEYS: [&str; 19] = [
    "title",
    "game",
    "bots",
    "effort",
    "games",
    "precision",
    "seed",
    "set",
    "vary",
    "case",
    "fixed_seats",
    "random_moves",
    "max_moves",
    "skill_games",
    "doublings",
    "opening_games",
    "skip_invalid",
    "format",
    "tune",
];
const CASE_KEYS: [&str; 4] = ["name", "set", "bots", "games"];

/// An option and its value. An empty value leaves it unset.
pub(super) type Choice = (Name, String);

#[derive(Default)]
pub(super) struct StudyConfig {
    /// As it is written: a name, or a rule file's path.
    pub(super) game: String,
    pub(super) title: Option<String>,
    /// The settings of every case that does not override them.
    pub(super) common: Case,
    pub(super) cases: Vec<Case>,
    pub(super) vary: Vec<Vec<Choice>>,
    /// The maximum half-width of a share's interval, as a fraction.
    pub(super) precision: Option<f64>,
    /// How many times harder than usual the game's own bot is to think.
    pub(super) effort: Option<f64>,
    pub(super) seed: u64,
    pub(super) fixed_seats: bool,
    pub(super) random_moves: usize,
    pub(super) max_moves: Option<usize>,
    pub(super) skill_games: Option<u64>,
    pub(super) doublings: Option<u32>,
    pub(super) opening_games: Option<u64>,
    pub(super) skip_invalid: bool,
    pub(super) tune: bool,
    pub(super) game_line: usize,
    pub(super) tune_line: Option<usize>,
}

#[derive(Default)]
pub(super) struct Case {
    pub(super) name: Option<String>,
    pub(super) set: Vec<Choice>,
    pub(super) bots: Vec<String>,
    /// The line on which the bots are named.
    pub(super) bots_line: usize,
    pub(super) games: Option<u64>,
}

/// Gives the game that a study's `game` stands for, if that is not a registered name.
pub type GameFinder<'a> = &'a dyn Fn(&str) -> Option<Result<Arc<dyn Kind>>>;

pub(super) fn read(text: &str, registry: &Registry, find_game: GameFinder) -> Result<(Arc<dyn Kind>, StudyConfig)> {
    let entries = entries::read(text, &KEYS)?;
    let find = |key| entries.iter().find(|entry| entry.key == key);
    if let Some(format) = find("format") {
        FORMAT.check(format.text()?).map_err(|error| format.locate(error))?;
    }
    let game = find("game").map(Entry::text).transpose()?;
    let kind = find("game").zip(game).map(|(entry, game)| {
        find_game(game).unwrap_or_else(|| registry.kind_of(&Record::new(game)).map_err(|error| entry.locate(error)))
    });
    let kind = kind.transpose()?;
    let specs = kind.as_deref().map(Kind::options).unwrap_or_default();
    check_keys(&entries, &KEYS, &specs, "under [set] or [vary]")?;
    let Some(kind) = kind else {
        refuse!(
            "the study names no game: it needs a line such as game = \"{}\" at its top",
            registry.kinds().next().map(|kind| kind.about().name).unwrap_or_default()
        )
    };

    let game = game.unwrap_or_default().to_owned();
    let mut config = StudyConfig { game, common: case(&entries, &specs)?, ..StudyConfig::default() };
    for entry in &entries {
        match &*entry.key {
            "title" => config.title = Some(entry.text()?.to_owned()),
            "precision" => config.precision = Some(entry.number(0.1, 50.0)? / 100.0),
            "effort" => config.effort = Some(entry.number(0.001, MAX_EFFORT)?),
            "seed" => config.seed = entry.number(0, u64::MAX)?,
            "fixed_seats" => config.fixed_seats = entry.boolean()?,
            "random_moves" => config.random_moves = entry.number(0, MAX_MOVE_CAP as usize)?,
            "max_moves" => config.max_moves = Some(entry.number(1, MAX_MOVE_CAP as usize)?),
            "skill_games" => config.skill_games = Some(entry.number(0, MAX_GAMES)?),
            "doublings" => config.doublings = Some(entry.number(0, MAX_DOUBLINGS)?),
            "opening_games" => config.opening_games = Some(entry.number(0, MAX_GAMES)?),
            "tune" => (config.tune, config.tune_line) = (entry.boolean()?, Some(entry.line)),
            "game" => config.game_line = entry.line,
            "skip_invalid" => config.skip_invalid = entry.boolean()?,
            "case" => {
                for one in entry.list()? {
                    check_keys(one.table()?, &CASE_KEYS, &specs, "in the case's set = { … }")?;
                    config.cases.push(case(one.table()?, &specs)?);
                }
            }
            _ => {}
        }
    }
    if let Some(entry) = find("precision").filter(|_| config.tune) {
        return Err(entry.error("a tuning shares its games out by itself, so it takes games and not precision"));
    }
    let is_named = |case: &Case| !case.bots.is_empty();
    if let Some(effort) = find("effort")
        && (is_named(&config.common) || (!config.cases.is_empty() && config.cases.iter().all(is_named)))
    {
        return Err(effort.error("effort is for a study that names no bot; give a named one its own sims"));
    }
    for entry in find("vary").map(Entry::table).transpose()?.unwrap_or_default() {
        config.vary.push(varied(entry, &specs, &config)?);
    }
    Ok((kind, config))
}

fn check_keys(entries: &[Entry], keys: &[&str], specs: &[OptionSpec], where_options_go: &str) -> Result<()> {
    match entries.iter().find(|entry| !keys.contains(&&*entry.key)) {
        Some(entry) if specs.iter().any(|spec| spec.name == *entry.key) => {
            Err(entry.error(format!("{} is one of the game's options, so it belongs {where_options_go}", entry.key)))
        }
        Some(entry) => Err(unknown_key(entry, "key", keys.iter().copied())),
        None => Ok(()),
    }
}

/// The error for an unknown key. In TOML a key added at the end of the file falls into the last table, so a key of the
/// whole study gets a message of its own.
fn unknown_key<'a>(entry: &Entry, what: &str, known: impl Iterator<Item = &'a str>) -> Error {
    match KEYS.contains(&&*entry.key) {
        true => {
            entry.error(format!("{} is a key of the whole study, so it belongs above the first [table]", entry.key))
        }
        false => entry.locate(unknown(what, &entry.key, known)),
    }
}

fn case(entries: &[Entry], specs: &[OptionSpec]) -> Result<Case> {
    let mut case = Case::default();
    for entry in entries {
        match &*entry.key {
            "name" => case.name = Some(entry.text()?.to_owned()),
            "games" => case.games = Some(entry.number(1, MAX_GAMES)?),
            "set" => case.set = entry.table()?.iter().map(|entry| choice(entry, specs)).collect::<Result<_>>()?,
            "bots" => {
                case.bots = entry.list()?.iter().map(|bot| bot.text().map(str::to_owned)).collect::<Result<_>>()?;
                case.bots_line = entry.line;
            }
            _ => {}
        }
    }
    Ok(case)
}

/// Reads an option's value. The items of a list are joined with commas.
fn choice(entry: &Entry, specs: &[OptionSpec]) -> Result<Choice> {
    let spec = specs.iter().find(|spec| spec.name == *entry.key);
    let spec = spec.ok_or_else(|| unknown_key(entry, "option", specs.iter().map(|spec| &*spec.name)))?;
    let text = entry.list()?.iter().map(Entry::text).collect::<Result<Vec<_>>>()?.join(",");
    if text.is_empty() {
        return Ok((spec.name.clone(), text));
    }
    let settings = Settings::read(specs, [(&spec.name, &text)]).map_err(|error| entry.locate(error))?;
    Ok((spec.name.clone(), settings.text(&spec.name).unwrap_or_default().to_owned()))
}

fn varied(entry: &Entry, specs: &[OptionSpec], config: &StudyConfig) -> Result<Vec<Choice>> {
    let choices = entry.list()?.iter().map(|value| choice(value, specs)).collect::<Result<Vec<_>>>()?;
    if [&config.common].into_iter().chain(&config.cases).flat_map(|case| &case.set).any(|(name, _)| *name == *entry.key)
    {
        return Err(entry.error(format!("{} is both set and varied", entry.key)));
    }
    let mut seen = std::collections::BTreeSet::new();
    match choices.iter().find(|(_, value)| !seen.insert(value)) {
        Some((name, value)) => Err(entry.error(format!("{name} has the value {} twice", quoted(value)))),
        None => Ok(choices),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::study::Study;

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(512))]

        #[test]
        fn anything_is_read_or_refused(
            lines in proptest::collection::vec(
                r#"\[(set|vary|\[case\])\]|(games|bots|line|width|set|name|precision|doublings|é) ?= ?(0|2|3\.5|true|''|'mcts'|\[\]|\[2, ?3\]|\[\[1\]\]|\{\}|\{line=2\}|“)"#,
                0..6,
            ),
        ) {
            let text = format!("A title\ngame = 'tictactoe'\n{}", lines.join("\n"));
            match Study::read(text.as_bytes(), &quadrille_games::registry()) {
                Ok(study) => prop_assert!(study.games() > 0),
                Err(error) => prop_assert!(error.is_bad_input() && (error.to_string().contains("line") || error.to_string().contains("combinations")), "{error}"),
            }
        }
    }
}
