//! `quadrille perft`

use std::time::Instant;

use quadrille_core::Result;
use quadrille_core::registry::Registry;
use serde_json::json;

use super::output::Report;
use super::position::PositionArgs;

/// Count the sequences of exactly N moves from a position
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille perft sparklies --set size=5 --depth 6")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many moves
    #[arg(long, value_name = "N")]
    depth: usize,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    let (game, chance) = args.position.settled(registry)?;
    let started = Instant::now();
    let nodes = game.position().perft(args.depth, &chance)?;
    let seconds = started.elapsed().as_secs_f64();
    Ok(Report {
        text: format!("{nodes} sequences at depth {}, counted in {seconds:.3} s", args.depth),
        json: json!({ "depth": args.depth, "nodes": nodes, "seconds": seconds }),
    })
}
