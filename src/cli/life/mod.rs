//! `quadrille life`

mod genetics;
mod identify;
mod line;
mod outputs;
mod run;
mod start;
mod watch;

use quadrille_core::Result;

use super::output::Report;

/// Run Conway's Life and its family, on Golly's files
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  quadrille life run --soup 256x256 --generations 1000 --out ash.png")]
pub(super) enum Command {
    Run(run::Args),
    Identify(identify::Args),
    Line(line::Args),
    Genetics(genetics::Args),
}

pub(super) fn run(command: &Command) -> Result<Report> {
    match command {
        Command::Run(args) => run::run(args),
        Command::Identify(args) => identify::run(args),
        Command::Line(args) => line::run(args),
        Command::Genetics(args) => genetics::run(args),
    }
}
