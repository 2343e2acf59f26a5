//! `quadrille think`

use std::time::Instant;

use quadrille_core::game::{Rng, Turn};
use quadrille_core::registry::Registry;
use quadrille_core::search::Thinking;
use quadrille_core::{Result, refuse};
use quadrille_lab::play_turn;
use serde_json::json;

use super::output::Report;
use super::position::PositionArgs;

/// Show a bot's moves, until another seat is to move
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
    let mut thinking = Thinking::new(Rng::stream(args.position.seed, &[0]));
    thinking.threads =
        args.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    game.position().prepare();
    let (known, started) = (game.log().len(), Instant::now());
    play_turn(args.bot.as_deref().unwrap_or(&usual), &mut game, &mut thinking, &mut chance)?;
    let seconds = started.elapsed().as_secs_f64();

    let made = game.log()[known..].iter().filter(|entry| entry.mover != Turn::Chance);
    let moves: Vec<_> = made.map(|entry| entry.text.as_str()).collect();
    let (simulations, scores) = (thinking.simulations, game.position().scores());
    Ok(Report {
        text: moves.join(" ") + &thinking.remark.map_or(String::new(), |remark| format!("  # {remark}")),
        json: json!({ "moves": moves, "remark": thinking.remark, "chances": thinking.chances, "scores": scores, "simulations": simulations, "seconds": seconds }),
    })
}
