//! Writing files, and saying why one could not be used.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, contents).map_err(|error| failure("write", path, &error))
}

/// Whoever reads the file, even after a kill, finds all of it or what was there before.
pub(crate) fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write_all(contents.as_ref()).map_err(|error| failure("write", path, &error))?;
    draft.publish()
}

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a program that is about to end without unwinding.
pub(crate) fn discard_drafts() {
    drafts().iter().for_each(|path| drop(std::fs::remove_file(path)));
}

/// A file that is written beside its place, and is removed unless it is published.
pub(crate) struct Draft {
    path: PathBuf,
    beside: PathBuf,
    file: BufWriter<File>,
}

impl Draft {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Err(failure("write", path, &io::ErrorKind::IsADirectory.into()));
        }
        let beside = path.with_added_extension("part");
        let file = File::create(&beside).map_err(|error| failure("write", path, &error))?;
        drafts().push(beside.clone());
        Ok(Self { path: path.to_owned(), beside, file: BufWriter::new(file) })
    }

    pub(crate) fn publish(mut self) -> Result<()> {
        let moved = self.file.flush().and_then(|()| std::fs::rename(&self.beside, &self.path));
        moved.map_err(|error| failure("write", &self.path, &error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // Once it is published there is nothing there.
        let _ = std::fs::remove_file(&self.beside);
        drafts().retain(|path| *path != self.beside);
    }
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
