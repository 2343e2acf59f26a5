//! `quadrille new`

use std::path::PathBuf;
use std::sync::Arc;

use quadrille_core::game::Record;
use quadrille_core::registry::Registry;
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result, refuse};
use quadrille_games::rules::{PRELUDE, TEMPLATES};
use serde_json::json;

use super::output::Report;
use super::{files, rule_file};

/// Write a rule file to start a game of your own from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quadrille new mine.game\n  quadrille new mine.game --from sparklies")]
pub(super) struct Args {
    /// The file to write, which must not be there yet
    file: PathBuf,
    /// Copy a game of the library, sparklies, riskit, the rules in a saved game, or the prelude
    /// [default: a small game with notes]
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    let rules = source(args.from.as_deref().unwrap_or("starter"), registry).map_err(|error| error.at("--from"))?;
    // Without its extension, the file could be taken for a game's name or for a study.
    let path = match rule_file::has_extension(&args.file.file_name().unwrap_or_default().to_string_lossy()) {
        true => args.file.clone(),
        false => args.file.with_added_extension(rule_file::EXTENSION),
    };
    if path.symlink_metadata().is_ok() {
        refuse!("{} is there already; choose another name", path.display());
    }
    files::write(&path, &*rules)?;
    let name = path.to_string_lossy();
    let word = shell_words::quote(&name);
    let text = match &*rules {
        PRELUDE => format!("Wrote {name}. It is for reading: every game already has these definitions."),
        _ => format!(
            "Wrote {name}. Change it in any editor, and then:\n  quadrille check {word}\n  quadrille show {word}\n  quadrille sweep {word}"
        ),
    };
    Ok(Report { text, json: json!({ "file": name }) })
}

fn source(from: &str, registry: &Registry) -> Result<Arc<str>> {
    if rule_file::has_extension(from) {
        return Ok(rule_file::text(from.as_ref())?.into());
    } else if rule_file::is_path(from) || from.contains('=') {
        let Record { rules, .. } = super::position::read_record(from, registry)?;
        return rules.ok_or_else(|| Error::input("that saved game has no rule file in it"));
    }
    let library = registry.kinds().filter_map(|kind| Some((kind.about().name.to_string(), kind.rules()?)));
    let others = TEMPLATES.iter().chain(&[("prelude", PRELUDE)]).map(|&(name, text)| (name.to_owned(), text.into()));
    let all: Vec<_> = library.chain(others).collect();
    let found = all.iter().find(|(name, _)| name.eq_ignore_ascii_case(from));
    found
        .map(|(_, rules)| Arc::clone(rules))
        .ok_or_else(|| unknown("rule file", from, all.iter().map(|(name, _)| name)))
}
