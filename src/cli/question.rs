//! A study that is given by flags, for a question too small to need a file.

use serde_json::json;

use crate::error::Result;
use crate::game::split_assignment;

#[derive(clap::Args)]
#[command(next_help_heading = "With a GAME in place of a file")]
pub(super) struct Question {
    /// An option that is the same throughout
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// An option's values, each of which is played. Use ; between values that have commas, and an empty one to leave it unset
    #[arg(long, value_name = "KEY=A,B")]
    vary: Vec<String>,
    /// The bot, or one for each seat [default: the game's usual one]
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// The games of each combination [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Where all chance comes from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Question {
    pub(super) fn is_asked(&self) -> bool {
        self.set.len() + self.vary.len() + self.bots.len() > 0 || self.games.or(self.seed).is_some()
    }

    /// The file that asks the same. JSON's strings and lists are TOML's too.
    pub(super) fn file(&self, game: &str) -> Result<String> {
        let mut lines = vec![format!("game = {}", json!(game))];
        lines.extend((!self.bots.is_empty()).then(|| format!("bots = {}", json!(self.bots))));
        lines.extend(self.games.map(|games| format!("games = {games}")));
        lines.extend(self.seed.map(|seed| format!("seed = \"{seed}\"")));
        for (table, assignments) in [("set", &self.set), ("vary", &self.vary)] {
            lines.push(format!("[{table}]"));
            for assignment in assignments {
                let (key, value) = split_assignment(assignment).map_err(|error| error.at(format_args!("--{table}")))?;
                let values = value.split(if value.contains(';') { ';' } else { ',' }).map(str::trim);
                let value = if table == "set" { json!(value) } else { values.collect() };
                lines.push(format!("{} = {value}", json!(key)));
            }
        }
        Ok(lines.join("\n") + "\n")
    }
}
