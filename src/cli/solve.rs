//! `quadrille solve`

use std::sync::atomic::Ordering;
use std::time::Duration;

use indicatif::HumanCount;
use quadrille_core::game::{Rng, Turn};
use quadrille_core::registry::Registry;
use quadrille_core::search::{Budget, Solution, Thinking, Value};
use quadrille_core::{Name, Result};
use serde_json::json;

use super::output::Report;
use super::position::PositionArgs;
use super::progress::{Meter, stop_on_interrupt};

/// Thirty days.
const MAX_SECONDS: f64 = 2_592_000.0;

/// Prove who wins with perfect play, in a game of two without chance or secrets
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille solve fourinarow --set width=6 --set height=4")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Give up after this long
    #[arg(long, value_name = "N", default_value = "300", value_parser = read_seconds)]
    seconds: Duration,
    /// The most memory to use for what it finds out
    #[arg(long, value_name = "MB", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    memory: u32,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn read_seconds(text: &str) -> std::result::Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("write a number from 0.001 to {MAX_SECONDS}"))
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    let (game, _) = args.position.settled(registry)?;
    let (position, meter) = (game.position(), Meter::new());
    let mut thinking = Thinking::stoppable(Rng::new(args.position.seed), stop_on_interrupt()?);
    (thinking.threads, thinking.memory) =
        (super::threads(args.threads), (args.memory as usize).saturating_mul(1_000_000));
    let (positions, limit) = (std::sync::Arc::clone(&thinking.progress), args.seconds.as_secs_f64());
    let show = |seconds: f64| {
        let words = format!(
            "{} positions, in {seconds:.0} s of at most {limit}",
            HumanCount(positions.load(Ordering::Relaxed))
        );
        meter.show_words(seconds as u64, limit as u64, words);
    };
    let solution = meter.during(show, || position.solve(Budget::Time(args.seconds), &mut thinking))?;

    let (seconds, is_stopped) = (meter.seconds(), thinking.must_stop() && solution.value.is_none());
    let (seats, positions) = (position.seat_names(), HumanCount(solution.positions));
    let mut text = match solution.value {
        Some(value) if position.turn() == Turn::Over => format!("The game is over: {}.", result(value, seats)),
        _ => format!("{}\nIt looked at {positions} positions in {seconds:.1} s.", describe(&solution, seats)),
    };
    if solution.value.is_none() && !is_stopped {
        text += " A larger --seconds or --memory may settle it.";
    }
    let Solution { value, cannot_win, line, ends, positions, symmetries, left_out, .. } = solution;
    let mut json =
        json!({ "proved": value.is_some(), "positions": positions, "seconds": seconds, "symmetries": symmetries });
    super::output::merge(
        &mut json,
        match value {
            Some(value) => json!({ "winner": value.winner(), "line": line, "ends": ends, "left_out": left_out }),
            None => json!({ "cannot_win": cannot_win, "finished": !is_stopped }),
        },
    );
    Ok(Report { text, json })
}

/// `Red wins`, or `a draw`.
pub(super) fn result(value: Value, seats: &[Name]) -> String {
    value.winner().map_or("a draw".to_owned(), |seat| format!("{} wins", seats[seat]))
}

fn describe(solution: &Solution, seats: &[Name]) -> String {
    let scope = solution.left_out.map(|moves| format!(", if nobody uses {moves}")).unwrap_or_default();
    let Some(value) = solution.value else {
        return solution.cannot_win.map_or("Not proved.".to_owned(), |seat| {
            format!("Not proved, but {} cannot force a win{scope}.", seats[seat])
        });
    };
    let line = match (&solution.line[..], solution.ends) {
        ([], _) => String::new(),
        (moves, true) => format!("\n{}", moves.join(" ")),
        (moves, false) => {
            let end = match (solution.repeats, value) {
                (false, _) => "",
                (true, Value::Draw) => ", without end",
                (true, Value::Win(_)) => "; whoever cannot end their turn loses",
            };
            format!("\n{}  # and so on{end}", moves.join(" "))
        }
    };
    format!("Proved: {} with perfect play{scope}.{line}", result(value, seats))
}
