//! `quadrille virus show`

use std::path::{Path, PathBuf};

use quadrille_core::files::{self, failure};
use quadrille_core::{Result, refuse};
use quadrille_games::virus::{BUDGET, Design, READY_MADE, Virus};
use serde_json::{Value, json};

use super::args::{EXTENSION, VirusArgs};
use crate::cli::output::{Report, columns};

/// Check viruses and show what they cost, or list the ready-made ones
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quadrille virus show --out viruses\n  quadrille virus show mine.virus")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    viruses: VirusArgs,
    /// Write each as a file in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let viruses = args.viruses.load()?;
    if let Some(folder) = &args.out {
        std::fs::create_dir_all(folder).map_err(|error| failure("create", folder, &error))?;
        viruses.iter().try_for_each(|virus| write_into(folder, virus))?;
    }
    let listed = |(virus, (_, about)): (&Virus, (_, &str))| [virus.name.to_string(), about.to_owned()];
    let text = match args.viruses.is_empty() {
        true => columns(&viruses.iter().zip(READY_MADE).map(listed).collect::<Vec<_>>()),
        false => viruses.iter().map(described).collect::<Vec<_>>().join("\n"),
    };
    Ok(Report { text, json: json!({ "viruses": viruses.iter().map(as_json).collect::<Vec<_>>() }) })
}

pub(super) fn as_json(virus: &Virus) -> Value {
    json!({ "design": Design::of(virus), "word": virus.to_string(), "price": virus.price() })
}

/// The virus's file, with its price and its word in comments. The text is still a valid virus file.
pub(super) fn described(virus: &Virus) -> String {
    let prices = virus.prices().map(|(name, price)| format!("{name} {price}")).join(", ");
    format!("{}# It costs {} of {BUDGET}: {prices}\n# As one word: {virus}\n", virus.file(), virus.price())
}

fn write_into(folder: &Path, virus: &Virus) -> Result<()> {
    let stem = virus.name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
    let path = folder.join(format!("{stem}.{EXTENSION}"));
    if std::fs::read(&path).is_ok_and(|there| there != virus.file().as_bytes()) {
        refuse!("{} already holds something else; move it, or name another folder", path.display());
    }
    files::write(&path, virus.file())
}
