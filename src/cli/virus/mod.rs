//! `quadrille virus`

mod args;
mod championship;
mod evolve;
mod fight;
mod show;

use quadrille_core::Result;

use super::output::Report;

/// Fight, rank and breed designed colonies
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  quadrille virus show --out viruses && quadrille virus championship viruses")]
pub(super) enum Command {
    Show(show::Args),
    Fight(fight::Args),
    Championship(championship::Args),
    Evolve(evolve::Args),
}

pub(super) fn run(command: &Command) -> Result<Report> {
    match command {
        Command::Show(args) => show::run(args),
        Command::Fight(args) => fight::run(args),
        Command::Championship(args) => championship::run(args),
        Command::Evolve(args) => evolve::run(args),
    }
}
