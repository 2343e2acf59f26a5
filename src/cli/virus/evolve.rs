//! `quadrille virus evolve`

use std::path::PathBuf;

use quadrille_apps::virus::labels;
use quadrille_core::files::AtomicFile;
use quadrille_core::{Error, Result};
use quadrille_games::virus::{Evolution, name};
use serde_json::json;

use super::args::{FightArgs, VirusArgs};
use super::show::{as_json, described};
use crate::cli::output::{Report, merge};
use crate::cli::progress::{Meter, stop_on_interrupt};

/// Breed a virus to beat the given rivals
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille virus evolve rival.virus --name Antidote --out antidote.virus")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    viruses: VirusArgs,
    /// How many iterations of breeding; Ctrl-C stops early and keeps the best so far
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    rounds: u64,
    /// What to call it
    #[arg(long, default_value = "Evolved")]
    name: String,
    /// Save it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    fight: FightArgs,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let rivals = args.viruses.load()?;
    let (runner, name) = (args.fight.runner(&rivals)?, name(&args.name).map_err(|error| error.at("--name"))?);
    let draft = args.out.as_deref().map(AtomicFile::new).transpose()?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(runner.threads.unwrap_or(0)).build();
    let threads = threads.map_err(|error| Error::system(format!("cannot start the threads: {error}")))?;
    let (meter, stop) = (Meter::new(), stop_on_interrupt()?);
    let evolution = Evolution {
        rivals: &rivals,
        dish: runner.dish,
        seed: runner.seed.into(),
        iterations: args.rounds,
        name,
        stop: &stop,
    };
    let show = |done| meter.show_words(done, args.rounds, format!("{done}/{} iterations", args.rounds));
    let evolved = threads.install(|| evolution.run(show));
    draft.map_or(Ok(()), |draft| draft.finish_with(evolved.virus.file().as_bytes()))?;
    let against = labels(&rivals).into_iter().zip(&evolved.wins);
    let trials =
        against.map(|(rival, wins)| format!("# It won {wins} of {} fresh fights with {rival}\n", evolved.fights));
    let mut json = as_json(&evolved.virus);
    let seconds = meter.seconds();
    merge(
        &mut json,
        json!({ "wins": evolved.wins, "fights": evolved.fights, "seconds": seconds, "finished": evolved.fights > 0 }),
    );
    Ok(Report { text: described(&evolved.virus) + &trials.collect::<String>(), json })
}
