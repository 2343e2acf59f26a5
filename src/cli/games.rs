//! `quadrille games`

use quadrille_core::Result;
use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::registry::{Kind, Registry};
use quadrille_lab::ugi::EngineSpec;
use serde_json::json;

use super::output::{Report, columns, merge};

/// List the games, or one game's options and bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille games sparklies")]
pub(super) struct Args {
    /// The game to describe
    game: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    if let Some(name) = &args.game {
        return describe(registry.kind(name)?);
    }
    let games: Vec<_> = registry.kinds().map(Kind::about).collect();
    let rows: Vec<_> = games.iter().map(|about| [about.name.to_string(), about.summary.to_string()]).collect();
    let text = format!("{}\n`quadrille games GAME` lists a game's options and bots.", columns(&rows));
    Ok(Report { text, json: json!({ "games": games }) })
}

fn describe(kind: &dyn Kind) -> Result<Report> {
    let (about, options) = (kind.about(), kind.options());
    let start = kind.start(&Settings::read::<&str, &str>(&options, [])?)?;
    let bots = start.bots();
    let option_rows: Vec<_> = options.iter().map(|option| option_row("", option)).collect();
    let mut bot_rows = Vec::new();
    for bot in bots.iter().chain((!start.has_secrets()).then(EngineSpec::info).as_ref()) {
        bot_rows.push([bot.name.to_string(), bot.help.to_string()]);
        bot_rows.extend(bot.options.iter().map(|option| option_row("  :", option)));
    }
    let text = format!(
        "{}, by {}\n{}\n\nOptions (--set KEY=VALUE)\n{}\nBots (--bot NAME[:KEY=VALUE]...)\n{}",
        about.title,
        about.authors,
        about.summary,
        columns(&option_rows),
        columns(&bot_rows),
    );
    let mut json = json!(about);
    merge(&mut json, json!({ "options": options, "bots": bots }));
    Ok(Report { text, json })
}

fn option_row(prefix: &str, option: &OptionSpec) -> [String; 2] {
    let default = option.default.as_ref().map_or(String::new(), |default| format!("; default {default}"));
    [format!("{prefix}{}", option.name), format!("{} [{}{default}]", option.help, option.kind)]
}
