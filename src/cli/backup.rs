//! `quadrille backup`

use std::path::PathBuf;

use quadrille_core::Result;
use quadrille_core::text::counted;
use quadrille_server::back_up;
use serde_json::json;

use super::files;
use super::output::Report;

/// Copy the server's database to a new file, even while the server runs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille backup games-monday.sqlite --data ./games")]
pub(super) struct Args {
    /// The file to write
    file: PathBuf,
    /// The folder that keeps the games [default: your system's usual one]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let games = back_up(&files::data_folder(args.data.clone())?, &args.file)?;
    Ok(Report {
        text: format!("Copied {} to {}", counted(games as usize, "game"), args.file.display()),
        json: json!({ "file": args.file.to_string_lossy(), "games": games }),
    })
}
