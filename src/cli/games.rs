//! `quadrille games`

use quadrille_core::Result;
use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::registry::{Kind, Registry};
use quadrille_lab::ugi::EngineSpec;
use serde_json::json;

use super::output::{Report, columns, merge};
use super::rule_file;

/// List the games, or one game's rules, options and bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille games sparklies")]
pub(super) struct Args {
    /// The game or rule file to describe
    game: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    if let Some(name) = &args.game {
        return describe(&*rule_file::game(name, registry)?);
    }
    let games: Vec<_> = registry.kinds().map(Kind::about).collect();
    let [own, library] = [false, true].map(|has_rules| {
        let listed = registry.kinds().filter(|kind| kind.rules().is_some() == has_rules).map(Kind::about);
        columns(&listed.map(|about| [about.name.to_string(), about.summary.to_string()]).collect::<Vec<_>>())
    });
    let heading = "\nThe library of rule files. `quadrille new FILE --from GAME` copies one for you to change.\n";
    let heading = if library.is_empty() { "" } else { heading };
    let text = format!("{own}{heading}{library}\n`quadrille games GAME` lists a game's options and bots.");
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
    let by = if about.authors.is_empty() { String::new() } else { format!(", by {}", about.authors) };
    // A rule file's text starts with its summary.
    let rules = start.rules_text();
    let introduction = if rules.is_empty() { about.summary.to_string() } else { rules.join("\n") };
    let option_list = if options.is_empty() { "  There are none.\n".to_owned() } else { columns(&option_rows) };
    let text = format!(
        "{}{by}\n{introduction}\n\nOptions (--set KEY=VALUE)\n{option_list}\nBots (--bot NAME[:KEY=VALUE]...)\n{}",
        about.title,
        columns(&bot_rows),
    );
    let mut json = json!(about);
    merge(&mut json, json!({ "options": options, "bots": bots, "rules": rules }));
    Ok(Report { text, json })
}

fn option_row(prefix: &str, option: &OptionSpec) -> [String; 2] {
    let default = option.default.as_ref().map_or(String::new(), |default| format!("; default {default}"));
    [format!("{prefix}{}", option.name), format!("{} [{}{default}]", option.help, option.kind)]
}
