//! Locks a data folder and opens its database. A database that is damaged, too new or another program's is not changed.

use std::fs::{File, TryLockError};
use std::path::Path;

use quadrille_core::files;
use quadrille_core::{Error, Result, refuse};
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OpenFlags, OptionalExtension};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations, SchemaVersion};

use super::error::{StoreError, unusable};
use crate::App;

const LOCK_FILE: &str = "quadrille.lock";
/// As `migrations/1.sql` sets it.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Quad");
/// A released migration never changes. `tests/data` keeps a database of each version.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("migrations/1.sql")),
    M::up(include_str!("migrations/2.sql")),
    M::up(include_str!("migrations/3.sql")),
    M::up(include_str!("migrations/4.sql")),
    M::up(include_str!("migrations/5.sql")),
];

/// The operating system releases the lock when the process ends, even by a crash.
pub(super) fn lock(folder: &Path) -> Result<File> {
    let path = folder.join(LOCK_FILE);
    let failed = |error| Error::system(format!("cannot lock {}: {error}", path.display()));
    let file = files::open_lock(&path).map_err(failed)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => refuse!(
            "another Quadrille server is using {}; use that one, stop it, or name another folder with --data",
            folder.display()
        ),
        Err(TryLockError::Error(error)) => Err(failed(error)),
    }
}

/// Restricts the files to their owner, since they hold games' addresses and secrets. SQLite gives any new log file the
/// same mode as its database.
pub(super) fn make_private(path: &Path) -> Result<()> {
    files::create_private(path)?;
    ["sqlite", "sqlite-wal", "sqlite-shm", "sqlite-journal"]
        .into_iter()
        .try_for_each(|extension| files::make_private(&path.with_extension(extension)))
}

/// Creates or upgrades the database, and returns the connection and the stored uptime.
pub(super) fn for_writing(path: &Path, apps: &[App], is_local: bool) -> Result<(Connection, i64)> {
    let mut connection = Connection::open(path).map_err(unusable)?;
    // A checkpoint on closing would write to a file that may be damaged. The writer allows it after a healthy run.
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(unusable)?;
    check_owner(&connection)?;
    let migrations = Migrations::from_slice(MIGRATIONS);
    // An old database that is damaged must not be written to.
    if matches!(migrations.current_version(&connection), Ok(SchemaVersion::Inside(_))) {
        probe(&connection).map_err(unusable)?;
    }
    match migrations.to_latest(&mut connection) {
        Ok(()) => {}
        Err(rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead)) => {
            return Err(too_new());
        }
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => return Err(unusable(err)),
        Err(error) => return Err(unusable(StoreError::Other(error.to_string()))),
    }
    let uptime = probe(&connection).map_err(unusable)?;
    migrate(&mut connection, apps)?;
    // A write-ahead log needs shared memory, so it is unsafe on a network disk. A rollback journal is slower, but safe.
    let journal = if is_local { "WAL" } else { "TRUNCATE" };
    // Moves wait during a checkpoint, so make them rare. One every 32 MB copies hardly more pages than one at the
    // default 4 MB.
    let settings = format!(
        "PRAGMA journal_mode = {journal}; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
        PRAGMA wal_autocheckpoint = 8000; PRAGMA secure_delete = ON"
    );
    connection.execute_batch(&settings).map_err(unusable)?;
    Ok((connection, uptime))
}

fn too_new() -> Error {
    Error::input("a newer Quadrille made this database; use that one, or another folder with --data")
}

/// Runs all the apps' pending migrations in one transaction.
fn migrate(connection: &mut Connection, apps: &[App]) -> Result<()> {
    let transaction = connection.transaction().map_err(unusable)?;
    for App { name, migrations, .. } in apps {
        let version = transaction.query_row("SELECT version FROM apps WHERE name = ?", [name], |row| row.get(0));
        let version: u32 = version.optional().map_err(unusable)?.unwrap_or(0);
        for (sql, reached) in migrations.get(version as usize..).ok_or_else(too_new)?.iter().zip(version + 1..) {
            transaction.execute_batch(sql).map_err(unusable)?;
            transaction.execute("REPLACE INTO apps VALUES (?, ?)", (name, reached)).map_err(unusable)?;
        }
    }
    transaction.commit().map_err(unusable)
}

pub(super) fn for_reading(path: &Path) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(unusable)?;
    check_owner(&connection).map(|()| connection)
}

pub(super) fn allow_checkpoint_on_close(connection: &Connection) -> rusqlite::Result<()> {
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map(drop)
}

fn check_owner(connection: &Connection) -> Result<()> {
    let query = "SELECT application_id = ? OR NOT EXISTS (SELECT * FROM sqlite_schema) FROM pragma_application_id";
    if !connection.query_row(query, [APPLICATION_ID], |row| row.get(0)).map_err(unusable)? {
        refuse!("this is another program's database; move it, or name another folder with --data");
    }
    Ok(())
}

/// Checks quickly for damage by reading the last row of each table, and returns the uptime. A full check would make
/// starting slower with every stored game.
fn probe(connection: &Connection) -> rusqlite::Result<i64> {
    let query = "SELECT milliseconds, (SELECT max(id) FROM games), (SELECT max(address) FROM games),
        (SELECT max(game_id) FROM events), (SELECT max(game_id) FROM rooms) FROM uptime";
    connection.query_row(query, [], |row| row.get(0))
}

#[test]
fn a_database_that_moves_to_a_network_disk_and_back_changes_its_journal_and_keeps_its_rows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(super::FILE);
    for (uptime, (is_local, journal)) in (0..).zip([(true, "wal"), (false, "truncate"), (true, "wal")]) {
        let (connection, found) = for_writing(&path, &[], is_local).unwrap();
        connection.execute("UPDATE uptime SET milliseconds = milliseconds + 1", []).unwrap();
        let mode: String = connection.query_row("PRAGMA journal_mode", [], |row| row.get(0)).unwrap();
        assert_eq!((found, &*mode, path.with_extension("sqlite-wal").exists()), (uptime, journal, is_local));
        assert_eq!(probe(&for_reading(&path).unwrap()).unwrap(), uptime + 1);
    }
}
