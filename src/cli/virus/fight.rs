//! `quadrille virus fight`

use quadrille_apps::virus::labels;
use quadrille_apps::virus::results::FightRecord;
use quadrille_core::text::counted;
use quadrille_core::{Result, refuse};
use quadrille_games::virus::MAX_COLONIES;
use serde_json::json;

use super::args::{FightArgs, VirusArgs};
use crate::cli::output::{Report, columns};
use crate::cli::progress::Meter;

/// Set two to four viruses against each other, and count the wins
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille virus fight mine.virus Mould --fights 1000")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    viruses: VirusArgs,
    /// How many fights
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    fights: u32,
    #[command(flatten)]
    fight: FightArgs,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let viruses = args.viruses.load()?;
    if args.viruses.is_empty() || !(2..=MAX_COLONIES).contains(&viruses.len()) {
        refuse!("name 2 to {MAX_COLONIES} viruses; quadrille virus show lists the ready-made ones");
    }
    let (meter, fights, mut done, mut generations) = (Meter::new(), u64::from(args.fights), 0, 0);
    let mut totals = vec![(FightRecord::default(), 0); viruses.len()];
    args.fight.runner(&viruses)?.fights(fights, |fight| {
        for (virus, (record, area)) in totals.iter_mut().enumerate() {
            record.add(virus, fight.winners());
            *area += u64::from(fight.performance(virus).0);
        }
        (done, generations) = (done + 1, generations + u64::from(fight.outcome.generations));
        meter.show_words(done, fights, format!("{done}/{fights} fights"));
        Ok(())
    })?;
    let mean = |sum: u64| sum as f64 / fights as f64;
    let labels = labels(&viruses);
    let mut rows = vec![["", "Won", "Drawn", "Lost", "Mean area"].map(str::to_owned)];
    rows.extend(labels.iter().zip(&totals).map(|(label, &(FightRecord { won, drawn, lost }, area))| {
        let wins = format!("{won} ({:.0}%)", 100.0 * mean(won.into()));
        [label.clone(), wins, drawn.to_string(), lost.to_string(), format!("{:.0}", mean(area))]
    }));
    let lead = format!("{}, of {:.0} generations on average", counted(fights as usize, "fight"), mean(generations));
    Ok(Report {
        text: format!("{lead}\n{}", columns(&rows)),
        json: json!({
            "fights": fights,
            "names": labels,
            "wins": totals.iter().map(|(record, _)| record.won).collect::<Vec<_>>(),
            "draws": totals.iter().map(|(record, _)| record.drawn).collect::<Vec<_>>(),
            "mean_areas": totals.iter().map(|&(_, area)| mean(area)).collect::<Vec<_>>(),
            "mean_generations": mean(generations),
            "seconds": meter.seconds(),
        }),
    })
}
