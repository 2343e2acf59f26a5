//! Writing files atomically, and saying why one could not be used.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::{Error, Result};

/// As many as Linux follows.
const MAX_SYMLINKS: usize = 40;

/// Whoever reads the file, even after a crash, finds all of it or what was there before.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    AtomicFile::new(path)?.finish_with(contents.as_ref())
}

/// The same, for a file that other users of the machine must not read.
pub fn write_private(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    AtomicFile::private(path)?.finish_with(contents.as_ref())
}

/// Adds to the end of a file that is open for writing. If it cannot all be written, none of it stays.
pub fn append(mut file: &File, contents: &[u8]) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    file.write_all(contents).and_then(|()| file.sync_all()).inspect_err(|_| drop(file.set_len(length)))
}

/// Opens a file that exists only to be locked. Windows lets nobody else read a locked file, and cannot lock one that
/// is open only for appending.
pub fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Creates a file that other users of the machine cannot read, unless something is there already.
pub fn create_private(path: &Path) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(failure("create", path, &error)),
        _ => Ok(()),
    }
}

/// The same for a folder, and any that it is to be in.
pub fn create_private_folder(path: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|error| failure("create", path, &error))
}

/// Takes other users' access to a file or folder away, if it exists. Windows has no modes, and follows the folder's rules.
pub fn make_private(path: &Path) -> Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if let Ok(mode) = path.metadata().map(|found| found.permissions().mode())
            && mode & 0o077 != 0
        {
            let changed = fs::set_permissions(path, fs::Permissions::from_mode(mode & !0o077));
            changed.map_err(|error| failure("keep other users out of", path, &error))?;
        }
    }
    #[cfg(not(unix))]
    let _ = path;
    Ok(())
}

static UNPUBLISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unpublished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNPUBLISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unpublished file, for a program that is about to exit without unwinding.
pub fn discard_unpublished() {
    unpublished().iter().for_each(|path| drop(fs::remove_file(path)));
}

/// A file that is written under a temporary name beside its target, and is removed unless it is published.
pub struct AtomicFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// There is none for a device or a pipe, such as `/dev/stdout`, which is written directly.
    temporary: Option<Temporary>,
}

struct Temporary {
    path: TempPath,
    /// The file to replace, at the end of any symlinks.
    target: PathBuf,
    _listed: Listed,
}

/// An entry in [`UNPUBLISHED`].
struct Listed(PathBuf);

impl AtomicFile {
    /// It keeps the mode of any file that it replaces.
    pub fn new(path: &Path) -> Result<Self> {
        Self::open(path, false).map_err(|error| failure("write", path, &error))
    }

    pub fn private(path: &Path) -> Result<Self> {
        Self::open(path, true).map_err(|error| failure("write", path, &error))
    }

    fn open(path: &Path, is_private: bool) -> io::Result<Self> {
        // Renaming would replace a read-only file too, so first ask whether it may be written.
        let old = match File::options().write(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let old = match old {
            Some((old, file)) if !old.is_file() => {
                return Ok(Self { path: path.to_owned(), file: BufWriter::new(file), temporary: None });
            }
            old => old.map(|(old, _)| old).filter(|_| !is_private),
        };
        let target = std::path::absolute(behind_symlinks(path))?;
        let mut builder = tempfile::Builder::new();
        // A temporary file starts private. A new one should have what the umask allows.
        #[cfg(unix)]
        if old.is_none() && !is_private {
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let made = builder.prefix(".quadrille-").suffix(".part").tempfile_in(target.parent().unwrap_or(&target));
        // The library's message names the temporary file, which means nothing to the user.
        let (file, temporary) = made.map_err(|error| io::Error::from(error.kind()))?.into_parts();
        if let Some(old) = old {
            // Only root can give a file away, and some file systems have neither owners nor modes.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, None, Some(old.gid())).and_then(|()| fchown(&file, Some(old.uid()), None));
            }
            let _ = file.set_permissions(old.permissions());
        }
        unpublished().push(temporary.to_path_buf());
        let temporary = Temporary { _listed: Listed(temporary.to_path_buf()), path: temporary, target };
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), temporary: Some(temporary) })
    }

    /// Where it is until it is published, for a library that writes by name.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.as_ref().map_or(&self.path, |temporary| &temporary.path)
    }

    /// Writes the rest, and publishes it.
    pub fn finish_with(mut self, contents: &[u8]) -> Result<()> {
        self.write_all(contents).map_err(|error| failure("write", &self.path, &error))?;
        self.publish()
    }

    pub fn publish(self) -> Result<()> {
        let Self { path, file, temporary } = self;
        let replace = || {
            let file = file.into_inner()?;
            let Some(Temporary { path, target, _listed }) = temporary else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            path.persist(&target)?;
            // The new name lasts once its folder is synced, which not every system allows.
            let _ = File::open(target.parent().unwrap_or(&target)).and_then(|folder| folder.sync_all());
            Ok(())
        };
        replace().map_err(|error| failure("write", &path, &error))
    }
}

/// Unlike `canonicalize`, this follows a link to a file that is not there yet.
fn behind_symlinks(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_SYMLINKS + 1).last().unwrap_or_default()
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        unpublished().retain(|path| *path != self.0);
    }
}

/// A wrong path is the user's to fix; a full or broken disk is not.
pub fn failure(verb: &str, path: &Path, error: &io::Error) -> Error {
    use io::ErrorKind::{
        AlreadyExists, InvalidFilename, IsADirectory, NotADirectory, NotFound, PermissionDenied, ReadOnlyFilesystem,
    };
    let message = format!("cannot {verb} {}: {error}", path.display());
    let failure = match error.kind() {
        NotFound | PermissionDenied | IsADirectory | NotADirectory | AlreadyExists | InvalidFilename
        | ReadOnlyFilesystem => Error::input(message),
        _ => Error::system(message),
    };
    failure.of_file(error.kind())
}
