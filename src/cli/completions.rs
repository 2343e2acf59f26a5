//! `quadrille completions`

use clap_complete::Shell;
use serde_json::json;

use super::output::Report;

/// Print the script with which a shell completes commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(quadrille completions bash)    # in ~/.bashrc, and likewise for zsh
  quadrille completions fish > ~/.config/fish/completions/quadrille.fish")]
pub(super) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: &Args, mut command: clap::Command) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "quadrille", &mut script);
    let text = String::from_utf8_lossy(&script).into_owned();
    Report { json: json!({ "script": text }), text }
}
