//! `quadrille hexeract route`

use std::path::PathBuf;

use quadrille_apps::hexeract_log::planner::{self, Route};
use quadrille_core::Result;
use quadrille_core::text::counted;
use quadrille_games::hexeract::action::{Amount, Currency};
use serde_json::json;

use crate::cli::output::Report;

/// Give a player's quickest and cheapest routes to a space, or to a win
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille hexeract route game.log alice --to 000222")]
pub(in crate::cli) struct Args {
    /// The log, or - for standard input
    log: PathBuf,
    /// The player to plan for
    player: String,
    /// A location such as [0,0,0,2,2,2] or 000222, or "win"
    #[arg(long, default_value = "win", value_name = "GOAL")]
    to: String,
    /// When to set out: a date, a date and time, or "now" [default: the last line's time]
    #[arg(long, value_name = "WHEN")]
    at: Option<String>,
    /// Keep to one step a week, with no rides, jumps or swaps
    #[arg(long)]
    single_steps: bool,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let log = super::open(&args.log, args.at.as_deref())?;
    // Nothing is written, so Ctrl-C simply ends the program.
    let routes = planner::plan(&log, log.player(&args.player)?, &args.to, args.single_steps, &false.into())?;
    let text = match routes.quickest == routes.cheapest {
        true => describe("The quickest and cheapest way", &routes.quickest),
        false => {
            describe("The quickest way", &routes.quickest) + "\n" + &describe("The cheapest way", &routes.cheapest)
        }
    };
    Ok(Report { text, json: json!(routes) })
}

fn describe(title: &str, route: &Route) -> String {
    let (moves, weeks) = (counted(route.moves, "move"), counted(route.weeks as usize, "week"));
    let (movies, fencehops) = (Amount(route.movies, Currency::Movie), Amount(route.fencehops, Currency::Fencehop));
    let lines: String = route.lines.iter().map(|line| format!("{line}\n")).collect();
    format!("# {title}: {moves} in {weeks}, for {movies} and {fencehops}\n{lines}")
}
