//! `quadrille check`

use quadrille_core::game::{Game, split_assignment};
use quadrille_core::registry::{Kind, Registry};
use quadrille_core::text::counted;
use quadrille_core::{Error, Result};
use quadrille_games::rules::{RuleFile, Trial, Warning, WarningKind};
use serde_json::json;

use super::output::{Report, merge};
use super::rule_file;

/// Check a rule file, and play random games of it to find what looks like a mistake
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille check mine.game --set size=5")]
pub(super) struct Args {
    /// The rule file, or a game of the library
    file: String,
    /// Set an option
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Seeds the random games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    let text = match registry.kind(&args.file) {
        Ok(kind) => kind.rules().ok_or_else(|| Error::input(format!("{} is not a rule file", args.file)))?,
        Err(_) => rule_file::text(args.file.as_ref())?.into(),
    };
    let file = RuleFile::read(&text).map_err(|error| error.at(&args.file))?;
    let given = args
        .set
        .iter()
        .map(|each| split_assignment(each))
        .collect::<Result<Vec<_>>>()
        .map_err(|error| error.at("--set"))?;
    let game = file.game(&file.settings(given)?).map_err(|error| error.at(&args.file))?;
    let (trial, title) = (game.trial(args.seed), file.about().title);
    let seats: Vec<_> = game.seat_names().iter().map(AsRef::as_ref).collect();

    let warnings: String = trial.warnings.iter().map(shown).collect();
    let verdict = match trial.warnings.len() {
        0 => "no mistakes found".to_owned(),
        count => format!("it can be played, with {}", counted(count, "warning")),
    };
    let mut json = json!({ "title": title, "seats": seats });
    merge(&mut json, json!(trial));
    Ok(Report { text: format!("{warnings}{title}: {verdict}.\n{}", results(&trial, &seats)), json })
}

fn shown(Warning { kind, message, line, moves, .. }: &Warning) -> String {
    let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    let label = match kind {
        WarningKind::NeverLegal | WarningKind::NeverHappens => "A game without it",
        WarningKind::NeverEnds => "One such game begins",
        _ => "For example",
    };
    let moves = if moves.is_empty() { String::new() } else { format!("  {label}: {}\n", moves.join(" ")) };
    format!("warning: {line}{message}.\n{moves}\n")
}

fn results(trial: &Trial, seats: &[&str]) -> String {
    if trial.games == 0 {
        return String::new();
    }
    let wins = seats.iter().zip(&trial.wins).map(|(seat, wins)| format!("{seat} won {wins}"));
    let rest = [(trial.draws, "drawn"), (trial.unfinished, "unfinished")].into_iter().filter(|&(count, _)| count > 0);
    let parts: Vec<_> = wins.chain(rest.map(|(count, what)| format!("{count} {what}"))).collect();
    format!(
        "In {} of about {}: {}.\nRandom play says little about fairness; `quadrille sweep` finds that out.",
        counted(trial.games, "random game"),
        counted((trial.moves + trial.games / 2) / trial.games, "move"),
        parts.join(", ")
    )
}
