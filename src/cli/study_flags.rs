//! A study given by command-line flags instead of a file.

use quadrille_core::game::split_assignment;
use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};
use serde_json::json;

#[derive(clap::Args)]
#[command(next_help_heading = "With a GAME in place of a file")]
pub(super) struct StudyFlags {
    /// An option that is the same throughout
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// An option's values, each of which is played. Use ; between values that have commas, and an empty one to leave it
    /// unset
    #[arg(long, value_name = "KEY=A,B")]
    vary: Vec<String>,
    /// The bot, or one for each seat [default: the game's strongest, at several efforts]
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// With no bot named: how many times harder than usual the bots think [default: 1]
    #[arg(long, value_name = "TIMES")]
    effort: Option<f64>,
    /// The games of each combination, at each effort [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Play each combination until its shares are known to within this many percentage points
    #[arg(long, value_name = "POINTS")]
    precision: Option<f64>,
    /// Open each game with this many random moves
    #[arg(long, value_name = "N")]
    random_moves: Option<u64>,
    /// Count a game as unfinished after this many moves [default: the game's own cap]
    #[arg(long, value_name = "N")]
    max_moves: Option<u64>,
    /// Where all chance comes from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl StudyFlags {
    pub(super) fn any_given(&self) -> bool {
        self.set.len() + self.vary.len() + self.keys().len() > 0
    }

    /// The TOML lines for the flags that correspond to top-level keys.
    fn keys(&self) -> Vec<String> {
        let keys = [
            ("bots", (!self.bots.is_empty()).then(|| json!(self.bots))),
            ("effort", self.effort.map(|effort| json!(effort.to_string()))),
            ("games", self.games.map(|games| json!(games))),
            ("precision", self.precision.map(|points| json!(points.to_string()))),
            ("random_moves", self.random_moves.map(|moves| json!(moves))),
            ("max_moves", self.max_moves.map(|moves| json!(moves))),
            ("seed", self.seed.map(|seed| json!(seed.to_string()))),
        ];
        keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect()
    }

    /// The equivalent study file. JSON's strings and arrays are also valid TOML.
    pub(super) fn file(&self, game: &str) -> Result<String> {
        let mut lines = vec![format!("game = {}", json!(game))];
        lines.extend(self.keys());
        for (table, assignments) in [("set", &self.set), ("vary", &self.vary)] {
            lines.push(format!("[{table}]"));
            for assignment in assignments {
                let (key, value) = split_assignment(assignment).map_err(|error| error.at(format_args!("--{table}")))?;
                let value = if table == "set" { json!(value) } else { json!(varied(key, value)?) };
                lines.push(format!("{} = {value}", json!(key)));
            }
        }
        Ok(lines.join("\n") + "\n")
    }
}

/// Splits the values of a `--vary`. It refuses two spellings that an option which takes a list would misread.
fn varied<'a>(key: &str, text: &'a str) -> Result<Vec<&'a str>> {
    let separator = if text.contains(';') { ';' } else { ',' };
    let values: Vec<_> = text.split(separator).map(str::trim).collect();
    for value in &values {
        let words: Vec<_> = value.split_whitespace().collect();
        if separator == ',' && words.len() > 1 && words.iter().all(|word| word.parse::<f64>().is_ok()) {
            refuse!("--vary: {} is one value; to compare these, write {key}={}", quoted(value), words.join(","));
        }
        if value.matches(['[', '(', '{']).count() != value.matches([']', ')', '}']).count() {
            refuse!(
                "--vary: {} has half a pair of brackets; write {key}=A,B, or put ; between values that have commas",
                quoted(value)
            );
        }
    }
    Ok(values)
}
