//! `quadrille ugi`

use quadrille_core::Result;
use quadrille_core::registry::Registry;
use quadrille_lab::ugi;

use super::position::PositionArgs;

/// Play as a UGI engine, on standard input and output
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'position startpos moves b2\\ngo nodes 1000\\n' | quadrille ugi tictactoe --bot strong"
)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The bot, as NAME[:KEY=VALUE]...; the limit in each `go` replaces its budget [default: the game's usual one]
    #[arg(long)]
    bot: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<()> {
    let (start, _) = args.position.unsettled(registry)?;
    let usual = start.kind().about().usual_bot;
    let bot = args.bot.as_deref().unwrap_or(&usual);
    ugi::serve(registry, &start, (bot, args.position.seed), std::io::stdin().lock(), std::io::stdout())
}
