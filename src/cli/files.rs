//! Reading and writing the files that a command names.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
pub(super) use crate::files::{failure, write};
use crate::game::Record;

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

/// A folder that other users of the machine cannot read, unless it is already there.
pub(super) fn create_private_folder(path: &Path) -> Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|error| failure("create", path, &error))
}
