//! `quadrille virus evolve`

use std::path::PathBuf;

use quadrille_core::files::Draft;
use quadrille_core::{Error, Result};
use quadrille_games::virus::{Evolution, name};
use serde_json::json;

use super::field::{Named, Terms};
use super::show::{as_json, described};
use crate::cli::output::{Report, merge};
use crate::cli::progress::{Meter, stop_on_interrupt};

/// Breed a virus to beat a field of others
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille virus evolve rival.virus --name Antidote --out antidote.virus")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    named: Named,
    /// How many rounds of breeding; Ctrl-C stops early and keeps the best so far
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    rounds: u64,
    /// What to call it
    #[arg(long, default_value = "Evolved")]
    name: String,
    /// Save it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let field = args.named.viruses()?;
    let (terms, name) = (args.terms.between(&field)?, name(&args.name).map_err(|error| error.at("--name"))?);
    let draft = args.out.as_deref().map(Draft::new).transpose()?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(terms.threads.unwrap_or(0)).build();
    let threads = threads.map_err(|error| Error::system(format!("cannot start the threads: {error}")))?;
    let (meter, stop) = (Meter::new(), stop_on_interrupt()?);
    let evolution =
        Evolution { field: &field, dish: terms.dish, seed: terms.seed.into(), rounds: args.rounds, name, stop: &stop };
    let show = |done| meter.show_words(done, args.rounds, format!("{done}/{} rounds", args.rounds));
    let bred = threads.install(|| evolution.run(show));
    draft.map_or(Ok(()), |draft| draft.finish_with(bred.virus.file().as_bytes()))?;
    let against = field.iter().zip(&bred.wins);
    let trials =
        against.map(|(rival, wins)| format!("# It won {wins} of {} fresh fights with {}\n", bred.fights, rival.name));
    let mut json = as_json(&bred.virus);
    let seconds = meter.seconds();
    merge(
        &mut json,
        json!({ "wins": bred.wins, "fights": bred.fights, "seconds": seconds, "finished": bred.fights > 0 }),
    );
    Ok(Report { text: described(&bred.virus) + &trials.collect::<String>(), json })
}
