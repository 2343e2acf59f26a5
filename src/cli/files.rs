//! Reading and writing the files that a command names.

use std::path::PathBuf;

pub(super) use quadrille_core::files::{create_private_folder, failure, write};
use quadrille_core::{Error, Result};

/// The folder that was named with `--data`, or else the system's usual one.
pub(super) fn data_folder(named: Option<PathBuf>) -> Result<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "quadrille")?.data_dir().to_owned());
    named.or_else(usual).ok_or_else(|| Error::input("there is no home folder to keep games in; name one with --data"))
}

/// The folder for what bots have learned: the one that `QUADRILLE_CACHE` names, or else the system's usual one.
pub(super) fn cache_folder() -> Option<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "quadrille")?.cache_dir().to_owned());
    std::env::var_os("QUADRILLE_CACHE").filter(|named| !named.is_empty()).map(PathBuf::from).or_else(usual)
}
