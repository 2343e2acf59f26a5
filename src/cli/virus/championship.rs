//! `quadrille virus championship`

use std::cmp::Reverse;
use std::time::Instant;

use quadrille_apps::virus::labels;
use quadrille_apps::virus::results::{Championship, FightRecord, Meeting, Pool};
use quadrille_core::Result;
use serde_json::json;

use super::args::{FightArgs, VirusArgs};
use crate::cli::output::{Report, columns, merge};

/// Play four-way qualifiers, groups and a knockout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille virus championship ./viruses --seed 3")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    viruses: VirusArgs,
    #[command(flatten)]
    fight: FightArgs,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let (viruses, began) = (args.viruses.load()?, Instant::now());
    let played = args.fight.runner(&viruses)?.championship()?;
    let labels = labels(&viruses);
    let mut json = json!({ "winner": labels[played.champion], "seconds": began.elapsed().as_secs_f64() });
    merge(&mut json, json!(played));
    Ok(Report { text: summary(&played, &labels), json })
}

fn summary(played: &Championship, labels: &[String]) -> String {
    let name = |virus: usize| labels[virus].clone();
    let row = |virus, FightRecord { won, drawn, lost }| {
        vec![name(virus), won.to_string(), drawn.to_string(), lost.to_string()]
    };
    let heading = |titles: &[&str]| titles.iter().map(|&title| title.to_owned()).collect::<Vec<_>>();
    let pool = |pool: &Pool| {
        let mut rows = vec![heading(&[&pool.name, "Won", "Drawn", "Lost", "Points", "Area", ""])];
        rows.extend(pool.table.iter().map(|standing| {
            let mark = if standing.goes_on { "goes on" } else { "" };
            [
                row(standing.virus, standing.record),
                vec![standing.points.to_string(), standing.area.to_string(), mark.into()],
            ]
            .concat()
        }));
        columns(&rows)
    };
    let knockout_row = |Meeting { stage, viruses, wins, .. }: &Meeting| {
        [stage.clone(), name(viruses[0]), format!("{}–{}", wins[0], wins[1]), name(viruses[1])]
    };
    let mut ranked: Vec<_> = played.entrants.iter().map(|entrant| entrant.record).enumerate().collect();
    ranked.sort_by_key(|(_, record)| (Reverse(record.won), record.lost));
    let mut records = vec![heading(&["All fights", "Won", "Drawn", "Lost"])];
    records.extend(ranked.into_iter().map(|(virus, record)| row(virus, record)));
    let mut parts: Vec<_> = played.qualifiers.iter().chain(&played.groups).map(pool).collect();
    if !parts.is_empty() {
        parts.push("A tie on points goes to the larger area, summed over the pool's fights, and then by lot.\n".into());
    }
    parts.extend([columns(&played.knockout.iter().map(knockout_row).collect::<Vec<_>>()), columns(&records)]);
    format!("{}\n{} is the champion.", parts.join("\n"), name(played.champion))
}
