//! `quadrille life identify`

use quadrille_core::Result;
use quadrille_life::{Count, identify};
use serde_json::json;

use super::start::Start;
use super::watch::Watch;
use crate::cli::output::{Report, merge};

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
    let mut report = Report { text: fate.to_string(), json: json!(fate) };
    merge(&mut report.json, json!({ "rule": pattern.rule.to_string(), "finished": !watch.was_stopped() }));
    Ok(report)
}
