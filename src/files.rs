//! Writing files, and saying why one could not be used.

use std::io;
use std::path::Path;

use crate::error::{Error, Result};

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, contents).map_err(|error| failure("write", path, &error))
}

/// Whoever reads the file, even after a kill, finds all of it or what was there before.
pub(crate) fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let draft = path.with_added_extension("part");
    write(&draft, contents)?;
    std::fs::rename(&draft, path).map_err(|error| failure("write", path, &error))
}

/// A wrong path is the user's to fix; a full or broken disk is not.
pub(crate) fn failure(verb: &str, path: &Path, error: &io::Error) -> Error {
    use io::ErrorKind::{
        AlreadyExists, InvalidFilename, IsADirectory, NotADirectory, NotFound, PermissionDenied, ReadOnlyFilesystem,
    };
    let message = format!("cannot {verb} {}: {error}", path.display());
    match error.kind() {
        NotFound | PermissionDenied | IsADirectory | NotADirectory | AlreadyExists | InvalidFilename
        | ReadOnlyFilesystem => Error::input(message),
        _ => Error::system(message),
    }
}
