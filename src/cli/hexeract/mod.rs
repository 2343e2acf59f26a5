//! `quadrille hexeract`

mod act;
mod report;
mod route;

use std::io::Read;
use std::path::Path;

use quadrille_apps::hexeract_log::log::{Log, MAX_LOG_BYTES, when};
use quadrille_core::text::decode;
use quadrille_core::{Result, refuse};
use quadrille_games::hexeract::calendar::Moment;

use super::files::failure;
use super::output::Report;

/// Keep the record of a game of the Hexeract on the real calendar
#[derive(clap::Subcommand)]
#[command(
    after_help = "Example:\n  quadrille hexeract do game.log alice register && quadrille hexeract report game.log"
)]
pub(super) enum Command {
    Report(report::Args),
    Do(act::Args),
    Route(route::Args),
}

pub(super) fn run(command: &Command, as_json: bool) -> Result<Report> {
    match command {
        Command::Report(args) => report::run(args, as_json),
        Command::Do(args) => act::run(args),
        Command::Route(args) => route::run(args),
    }
}

fn moment(at: Option<&str>) -> Result<Option<Moment>> {
    at.map(when::parse).transpose().map_err(|error| error.at("--at"))
}

fn read(source: impl Read, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_LOG_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| failure("read", path, &error))?;
    if bytes.len() > MAX_LOG_BYTES {
        refuse!("{} is over the limit of {} MB", path.display(), MAX_LOG_BYTES >> 20);
    }
    Ok(bytes)
}

/// Reads and replays a log. The path `-` is standard input.
fn open(path: &Path, at: Option<&str>) -> Result<Log> {
    let until = moment(at)?;
    let bytes = match path == Path::new("-") {
        true => read(std::io::stdin(), path)?,
        false => {
            let file = std::fs::File::open(path).map_err(|error| failure("read", path, &error))?;
            // Wait for any running `do`, whose lock would fail the read on Windows. Ignore errors: a pipe may not
            // support locks.
            let _ = file.lock_shared();
            read(file, path)?
        }
    };
    Log::replay(&decode(&bytes), until).map_err(|error| error.at(path.display()))
}
