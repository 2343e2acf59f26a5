//! The arguments that the `virus` commands share: which viruses, and the settings for their fights.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use quadrille_apps::virus::{MAX_ENTRANTS, Runner};
use quadrille_core::files::failure;
use quadrille_core::{Result, refuse};
use quadrille_games::virus::{Design, Dish, MAX_FILE_BYTES, Virus, ready_made};

pub(super) const EXTENSION: &str = "virus";

#[derive(clap::Args)]
pub(super) struct VirusArgs {
    /// Files, folders of them, links, words or ready-made names [default: the ready-made ones]
    #[arg(value_name = "VIRUS")]
    names: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct FightArgs {
    /// The cells along each side of the field
    #[arg(long, value_name = "N", default_value_t = Dish::USUAL.size.into())]
    size: u64,
    /// A fight's time limit
    #[arg(long, value_name = "N", default_value_t = Dish::USUAL.generations.into())]
    generations: u64,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// How many fights at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl FightArgs {
    pub(super) fn runner<'a>(&self, viruses: &'a [Virus]) -> Result<Runner<'a>> {
        let dish = Dish::new(self.size, self.generations)?;
        Ok(Runner { viruses, dish, seed: self.seed, threads: self.threads.map(usize::from), stop: Default::default() })
    }
}

impl VirusArgs {
    pub(super) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub(super) fn load(&self) -> Result<Vec<Virus>> {
        if self.is_empty() {
            return Ok(ready_made().to_vec());
        }
        let mut names = Vec::new();
        for name in &self.names {
            names.extend(if name.is_dir() { files_in(name)? } else { vec![name.clone()] });
        }
        if names.len() > MAX_ENTRANTS {
            refuse!("{} viruses are over the limit of {MAX_ENTRANTS}", names.len());
        }
        names.iter().map(|name| read(name)).collect()
    }
}

/// The virus files in a folder, sorted so that a seed gives the same draw on every machine. `.virus.txt` counts too,
/// since some editors add `.txt`.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_virus = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && name.trim_end_matches(".txt").ends_with(&format!(".{EXTENSION}"))
    };
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<_> = entries.map_err(|error| failure("read", folder, &error))?;
    files.retain(is_virus);
    files.sort();
    if files.is_empty() {
        refuse!("there is no .{EXTENSION} file in {}", folder.display());
    }
    Ok(files)
}

fn read(path: &Path) -> Result<Virus> {
    let (mut bytes, typed) = (Vec::new(), path.to_string_lossy());
    let opened: std::io::Result<Box<dyn Read>> =
        if typed == "-" { Ok(Box::new(std::io::stdin())) } else { File::open(path).map(|file| Box::new(file) as _) };
    match opened.and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => {
            let stem = path.file_prefix().filter(|_| typed != "-").unwrap_or_default().to_string_lossy();
            Design::read(&bytes, &stem).and_then(|design| design.virus()).map_err(|error| error.at(path.display()))
        }
        Err(error) if path.exists() || (typed.contains('.') && !typed.contains('#')) => {
            Err(failure("read", path, &error))
        }
        Err(_) => Design::read(typed.as_bytes(), "")?.virus(),
    }
}
