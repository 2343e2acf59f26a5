//! `quadrille think`

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use quadrille_core::game::{Rng, Turn};
use quadrille_core::registry::{Position, Registry};
use quadrille_core::search::{Thinking, Value};
use quadrille_core::{Result, refuse};
use quadrille_lab::play_turn;
use serde_json::json;

use super::output::Report;
use super::position::PositionArgs;
use super::progress::Meter;

/// The work that goes into proving the position. If the bot is sure of the result, it is a few times the bot's own.
const PROOF_WORK: u64 = 200_000;
const WORK_PER_SURE_SIMULATION: u64 = 4;
const SURE: f32 = 0.999;
/// That takes a twentieth of a second, unless the rules are far slower than they first seem.
const MAX_PROOF_SECONDS: f64 = 3.0;

/// Show a bot's moves, until another seat is to move, and whether the position's result is proved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille think sparklies --from game.txt --bot chain:ms=500")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The bot, as NAME[:KEY=VALUE]... [default: the game's usual one]
    #[arg(long)]
    bot: Option<String>,
    /// Threads for a bot with a time budget [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    let (mut game, mut chance) = args.position.settled(registry)?;
    let usual = game.kind().about().usual_bot;
    if game.position().turn() == Turn::Over {
        refuse!("the game is over in this position, so there is no move to think about");
    }
    let (bot, start) = (args.bot.clone().unwrap_or_else(|| usual.into()), game.position().clone());
    let mut thinking = Thinking::new(Rng::stream(args.position.seed, &[0]));
    thinking.threads = super::threads(args.threads);
    Meter::new().prepare(&start, std::slice::from_ref(&bot), &Default::default());
    let (known, started) = (game.log().len(), Instant::now());
    play_turn(&bot, &mut game, &mut thinking, &mut chance)?;
    let (seconds, simulations) = (started.elapsed().as_secs_f64(), thinking.simulations);

    let is_sure = thinking.chances.iter().any(|&chance| chance > SURE);
    let work = PROOF_WORK.max(if is_sure { WORK_PER_SURE_SIMULATION * simulations } else { 0 });
    let limit = MAX_PROOF_SECONDS + seconds * WORK_PER_SURE_SIMULATION as f64;
    let value = proved_value(&start, work, limit);
    let spoilt = value.and_then(|value| proved_value(game.position(), work, limit).filter(|&after| after != value));
    let result = |value| super::solve::result(value, start.seat_names());
    let proof = match (value, spoilt) {
        (Some(value), None) => Some(format!("proved: {} with perfect play", result(value))),
        (Some(value), Some(after)) => {
            Some(format!("proved: {} with perfect play, but this is a mistake ({})", result(value), result(after)))
        }
        (None, _) => start.check_solvable().is_ok().then(|| "not proved".to_owned()),
    };

    let made = game.log()[known..].iter().filter(|entry| entry.mover != Turn::Chance);
    let moves: Vec<_> = made.map(|entry| entry.text.as_str()).collect();
    let remarks: Vec<_> = thinking.remark.into_iter().chain(proof.as_deref()).collect();
    let mut json = json!({
        "moves": moves, "remark": thinking.remark, "chances": thinking.chances, "scores": game.position().scores(),
        "simulations": simulations, "seconds": seconds, "proved": value.is_some(),
    });
    value.into_iter().for_each(|value| json["winner"] = json!(value.winner()));
    spoilt.into_iter().for_each(|value| json["winner_after"] = json!(value.winner()));
    let comment = if remarks.is_empty() { String::new() } else { format!("  # {}", remarks.join("; ")) };
    Ok(Report { text: moves.join(" ") + &comment, json })
}

fn proved_value(position: &Position, work: u64, seconds: f64) -> Option<Value> {
    let stop = Arc::<AtomicBool>::default();
    let watch = |taken| stop.store(taken > seconds, Ordering::Relaxed);
    Meter::new().during(watch, || position.proved_value(work, &mut Thinking::stoppable(Rng::new(0), Arc::clone(&stop))))
}
