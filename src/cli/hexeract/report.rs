//! `quadrille hexeract report`

use std::path::PathBuf;

use quadrille_apps::hexeract_log::report::{self, Format};
use quadrille_core::files;
use quadrille_core::{Result, refuse};
use serde_json::Value;

use crate::cli::output::Report;

/// Replay a log, and print the Hexor's weekly report
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille hexeract report game.log --at now --out report.html")]
pub(in crate::cli) struct Args {
    /// The log, or - for standard input
    log: PathBuf,
    /// A date, a date and time, or "now" [default: the last line's time]
    #[arg(long, value_name = "WHEN")]
    at: Option<String>,
    /// The report's format [default: by the extension of --out, or else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write it to a file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, as_json: bool) -> Result<Report> {
    let log = super::open(&args.log, args.at.as_deref())?;
    let report = report::Report::new(&log);
    let text = match &args.out {
        None if as_json => String::new(),
        None => report.written(args.format.unwrap_or(Format::Text)),
        Some(path) => {
            if path.canonicalize().is_ok_and(|out| args.log.canonicalize().is_ok_and(|input| input == out)) {
                refuse!("--out would write over the log itself");
            }
            let implied = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("svg") => Format::Svg,
                Some("html" | "htm") => Format::Html,
                Some("json") => Format::Json,
                _ => Format::Text,
            };
            files::write(path, report.written(args.format.unwrap_or(implied)))?;
            format!("Wrote {}.", path.display())
        }
    };
    Ok(Report { text: if as_json { report.written(Format::Json) } else { text }, json: Value::Null })
}
