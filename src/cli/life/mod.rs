//! `quadrille life`

mod census;
mod film;
mod genetics;
mod hosted;
mod identify;
mod line;
mod look;
mod outputs;
mod rules;
mod run;
mod start;
mod steps;
mod watch;

pub use hosted::{read_pattern, read_rule, write_pattern};
use quadrille_core::Result;

use super::output::Report;

/// Run Conway's Life and its family, on Golly's files
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  quadrille life run --soup 256x256 --generations 1000 --out ash.png")]
pub(super) enum Command {
    Run(Box<run::Args>),
    Identify(identify::Args),
    Census(census::Args),
    Line(line::Args),
    Genetics(genetics::Args),
}

impl Command {
    /// If it does, its report goes to standard error.
    pub(super) fn writes_to_standard_output(&self) -> bool {
        matches!(self, Self::Run(args) if args.writes_to_standard_output())
    }
}

pub(super) fn run(command: &Command) -> Result<Report> {
    match command {
        Command::Run(args) => run::run(args),
        Command::Identify(args) => identify::run(args),
        Command::Census(args) => census::run(args),
        Command::Line(args) => line::run(args),
        Command::Genetics(args) => genetics::run(args),
    }
}
