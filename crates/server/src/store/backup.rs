//! Copying the database, whether or not a server is using it.

use std::path::Path;

use quadrille_core::files::AtomicFile;
use quadrille_core::{Error, Result, refuse};

use super::error::{StoreError, unusable};
use super::{FILE, opening};

/// Copies a consistent snapshot of the database in `folder` to a new file, and returns the number of games.
pub fn back_up(folder: &Path, target: &Path) -> Result<i64> {
    let source = folder.join(FILE);
    if !source.is_file() {
        refuse!("there is no {FILE} in {}; name the server's folder with --data", folder.display());
    }
    if target.exists() {
        refuse!("{} already exists; a backup never replaces a file", target.display());
    }
    // A backup holds every game's address and secrets.
    let draft = AtomicFile::private(target)?;
    let games = copy(&source, draft.temporary_path(), target)?;
    draft.publish().map(|()| games)
}

fn copy(source: &Path, partial: &Path, target: &Path) -> Result<i64> {
    let database = opening::for_reading(source).map_err(|error| error.at(source.display()))?;
    let explain = |error| match StoreError::from(error) {
        StoreError::Full => Error::system(format!("cannot write {}: the disk is full", target.display())),
        error => unusable(error).at(source.display()),
    };
    // SQLite treats a path that starts with `file:` as a URI. An absolute path never starts that way.
    let full_path = std::path::absolute(partial).ok().and_then(|path| path.into_os_string().into_string().ok());
    let Some(full_path) = full_path else { refuse!("the path of {} must be valid Unicode", target.display()) };
    database.execute("VACUUM INTO ?", [full_path]).map_err(explain)?;

    let copy = opening::for_reading(partial)?;
    if copy.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0)).map_err(explain)? != "ok" {
        return Err(unusable(StoreError::Damaged).at(source.display()));
    }
    copy.query_row("SELECT count(*) FROM games", [], |row| row.get(0)).map_err(explain)
}
