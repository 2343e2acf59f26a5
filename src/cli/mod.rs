//! The command line. Results go to standard output, and progress and errors to standard error.

mod arena;
mod backup;
mod check;
mod completions;
mod files;
mod games;
mod hexeract;
#[doc(hidden)]
pub mod hosted;
mod life;
mod logs;
mod new;
mod output;
mod perft;
mod position;
mod print;
mod progress;
mod rule_file;
mod serve;
mod show;
mod solve;
mod study_flags;
mod sweep;
mod think;
mod ugi;
mod virus;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use quadrille_core::Result;
use quadrille_core::registry::Registry;

use output::Report;

const FAILURE: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Play, study and balance games on grids. With no command, it opens the app in your browser.
#[derive(Parser)]
#[command(name = "quadrille", version, after_help = "Example:\n  quadrille sweep sparklies --set size=5 --games 100")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print the result as one JSON object
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    Backup(backup::Args),
    Games(games::Args),
    New(new::Args),
    Check(check::Args),
    Show(show::Args),
    Print(print::Args),
    Perft(perft::Args),
    Think(think::Args),
    Solve(solve::Args),
    Arena(arena::Args),
    Sweep(sweep::Args),
    Tune(sweep::TuneArgs),
    Merge(sweep::MergeArgs),
    Ugi(ugi::Args),
    #[command(subcommand)]
    Life(life::Command),
    #[command(subcommand)]
    Virus(virus::Command),
    #[command(subcommand)]
    Hexeract(hexeract::Command),
    Completions(completions::Args),
}

/// Runs the program's command line over the games in `registry`. The app shows those with a page of their own, or the common one.
///
/// The status is 0 on success, 2 for bad input, 130 for work that Ctrl-C stopped, and 1 for any other failure.
pub fn run(registry: Registry) -> ExitCode {
    status(Cli::parse(), registry).into()
}

fn status(cli: Cli, registry: Registry) -> u8 {
    dispatch(cli, registry).unwrap_or_else(|error| {
        // If standard error is closed, the error cannot be reported.
        let _ = writeln!(std::io::stderr(), "error: {error}");
        if error.is_bad_input() { BAD_INPUT } else { FAILURE }
    })
}

/// As many as were asked for, or else one for each core.
fn threads(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}

fn dispatch(cli: Cli, registry: Registry) -> Result<u8> {
    hosted::keep_learning();
    let is_output_taken = matches!(&cli.command, Some(Command::Life(command)) if command.writes_to_standard_output());
    let Some(report) = report(cli.command, registry, cli.json)? else { return Ok(0) };
    if is_output_taken { report.print_to(std::io::stderr(), cli.json) } else { report.print(cli.json) }?;
    Ok(if report.json["finished"] == false { progress::INTERRUPTED } else { 0 })
}

/// Runs a command. One that talks as it goes has no report.
fn report(command: Option<Command>, registry: Registry, as_json: bool) -> Result<Option<Report>> {
    Ok(Some(match command.unwrap_or_else(|| Command::Serve(serve::Args::default())) {
        Command::Serve(args) => return serve::run(args, registry, as_json).map(|()| None),
        Command::Ugi(args) => return ugi::run(&args, &registry).map(|()| None),
        Command::Life(command) => life::run(&command)?,
        Command::Virus(command) => virus::run(&command)?,
        Command::Hexeract(command) => hexeract::run(&command, as_json)?,
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Backup(args) => backup::run(&args)?,
        Command::Games(args) => games::run(&args, &registry)?,
        Command::New(args) => new::run(&args, &registry)?,
        Command::Check(args) => check::run(&args, &registry)?,
        Command::Show(args) => show::run(&args, &registry)?,
        Command::Print(args) => print::run(&args, &registry)?,
        Command::Perft(args) => perft::run(&args, &registry)?,
        Command::Think(args) => think::run(&args, &registry)?,
        Command::Arena(args) => arena::run(&args, &registry)?,
        Command::Sweep(args) => sweep::run(&args, false, &registry)?,
        Command::Tune(args) => sweep::run(&args.study, true, &registry)?,
        Command::Solve(args) => solve::run(&args, &registry)?,
        Command::Merge(args) => sweep::merge(&args, &registry)?,
    }))
}
