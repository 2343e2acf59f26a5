//! `quadrille life identify`

use quadrille_core::Result;
use quadrille_life::{Count, Fate, identify, object_name};
use serde_json::json;

use super::start::Start;
use super::watch::Watch;
use crate::cli::output::{Report, columns, merge};

const KINDS_SHOWN: usize = 20;

/// Say whether a pattern dies, is still, oscillates, travels, settles, or is a gun or a puffer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'bo2bo$o$o3bo$4o!' | quadrille life identify -")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    start: Start,
    /// How many generations to watch it for
    #[arg(long, value_name = "N", default_value = "10000")]
    generations: Count,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let settings = args.start.settings();
    let pattern = args.start.pattern(settings.memory)?;
    let mut watch = Watch::new(args.generations.clone())?;
    let limit = args.generations.to_u64().unwrap_or(u64::MAX);
    let fate = identify(&pattern, limit, &settings, |generation| watch.at(|| generation.into()))?;
    let more = match &fate {
        Fate::Unknown { .. } if watch.was_stopped() => " It was stopped.".to_owned(),
        Fate::Unknown { .. } => " A larger --generations may tell.".to_owned(),
        Fate::Settles { objects, .. } | Fate::Emits { objects, .. } => {
            let mut ranked = Vec::from_iter(objects);
            ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let row =
                |&(code, count): &(&String, &u64)| [count.to_string(), object_name(code, &pattern.rule), code.clone()];
            let rest = Some(ranked.len().saturating_sub(KINDS_SHOWN)).filter(|&rest| rest > 0);
            let rest = rest.map(|rest| format!("  and {rest} more")).unwrap_or_default();
            format!("\n{}{rest}", columns(&ranked.iter().take(KINDS_SHOWN).map(row).collect::<Vec<_>>()))
        }
        _ => String::new(),
    };
    let mut report = Report { text: format!("{fate}{more}"), json: json!(fate) };
    merge(&mut report.json, json!({ "rule": pattern.rule.to_string(), "finished": !watch.was_stopped() }));
    Ok(report)
}
