//! `quadrille print`

use std::path::PathBuf;

use quadrille_apps::print::{Paper, Printout, printout};
use quadrille_core::game::{Record, split_assignment};
use quadrille_core::registry::Registry;
use quadrille_core::text::counted;
use quadrille_core::{Result, refuse};
use serde_json::json;

use super::output::Report;
use super::{files, rule_file};

/// Lay out a game's rules, board and pieces, to print from any browser
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  quadrille print mine.game --out mine.html\n  quadrille print sparklies --set size=5 --paper letter --out sparklies.html"
)]
pub(super) struct Args {
    /// A rule file, a game of the library, or sparklies
    game: String,
    /// Set an option; `quadrille games GAME` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The size of the pages
    #[arg(long, value_enum, ignore_case = true, default_value = "a4")]
    paper: Paper,
    /// The web page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    if !args.out.extension().is_some_and(|end| ["html", "htm"].iter().any(|known| end.eq_ignore_ascii_case(known))) {
        refuse!("--out: this writes a web page, so end its name with .html; a browser can then save it as a PDF");
    }
    let given = args
        .set
        .iter()
        .map(|each| split_assignment(each))
        .collect::<Result<Vec<_>>>()
        .map_err(|error| error.at("--set"))?;
    let game = registry.replay(&Record::of(&*rule_file::game(&args.game, registry)?).with(given))?;
    let Printout { html, board_sheets, pieces } = printout(&game, args.paper)?;
    files::write(&args.out, html)?;
    let file = args.out.to_string_lossy();
    let text = format!(
        "Wrote {file}: the rules, a board on {} and {}. Open it in a browser to print it.",
        counted(board_sheets, "sheet"),
        counted(pieces, "piece")
    );
    Ok(Report { text, json: json!({ "file": file, "board_sheets": board_sheets, "pieces": pieces }) })
}
