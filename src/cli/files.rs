//! Reading and writing the files that a command names.

use std::io::{self, Read};
use std::path::PathBuf;

pub(super) use quadrille_core::files::{create_private_folder, failure, write};
use quadrille_core::game::Record;
use quadrille_core::{Error, Result};

/// Reads no more than it takes to see that a save is over the limit.
pub(super) fn read_save(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The folder that was named with `--data`, or else the system's usual one.
pub(super) fn data_folder(named: Option<PathBuf>) -> Result<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "quadrille")?.data_dir().to_owned());
    named.or_else(usual).ok_or_else(|| Error::input("there is no home folder to keep games in; name one with --data"))
}
