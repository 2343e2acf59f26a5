//! The SQLite database, in which tables outlive the page and the server.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};

use super::refusal::{Answer, Refusal};
use crate::error::{Error, Result, refuse};

const FILE: &str = "quadrille.sqlite";
/// A released migration never changes. `tests/data` keeps a database of each version.
const MIGRATIONS: &[M<'static>] = &[M::up(include_str!("migrations/1.sql"))];

/// A table as its rows hold it. `migrations/1.sql` describes the fields.
pub(super) struct Stored {
    pub(super) address: String,
    pub(super) game: String,
    pub(super) options: Vec<(String, String)>,
    pub(super) players: Vec<Option<String>>,
    pub(super) standing: usize,
    pub(super) version: i64,
    pub(super) assisted: bool,
    pub(super) began: Option<i64>,
    pub(super) ended: Option<i64>,
    pub(super) moves: Vec<StoredMove>,
}

pub(super) struct StoredMove {
    pub(super) text: String,
    pub(super) joined: bool,
}

pub(super) struct Store(Mutex<Connection>);

impl Store {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        connect(&path).map(|connection| Self(Mutex::new(connection))).map_err(|error| error.at(path.display()))
    }

    pub(super) fn load(&self, address: &str) -> Answer<Stored> {
        let found = read_table(&mut self.connection(), address).map_err(failure)?;
        found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "this server has no game at that address"))
    }

    /// Writes a new table, or the next version of one whose first `unchanged` moves are as they were.
    pub(super) fn save(&self, table: &Stored, unchanged: usize) -> Answer<()> {
        let saved = write_table(&mut self.connection(), table, unchanged).map_err(failure)?;
        saved.then_some(()).ok_or_else(Refusal::stale)
    }

    /// This makes no new version, since it can cross no move.
    pub(super) fn mark_assisted(&self, address: &str) -> Result<()> {
        let marked =
            self.connection().execute("UPDATE tables SET assisted = 1 WHERE address = ? AND NOT assisted", [address]);
        marked.map(drop).map_err(failure)
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let mut connection = Connection::open(path).map_err(failure)?;
    match Migrations::from_slice(MIGRATIONS).to_latest(&mut connection) {
        Ok(()) => {}
        Err(rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead)) => {
            refuse!("a newer Quadrille made this database; use that one, or another folder with --data")
        }
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => return Err(failure(err)),
        Err(error) => return Err(failure(error)),
    }
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL").map_err(failure)?;
    Ok(connection)
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::system(format!("the database cannot be used: {error}"))
}

fn read_table(connection: &mut Connection, address: &str) -> rusqlite::Result<Option<Stored>> {
    let snapshot = connection.transaction()?;
    let read = |row: &Row<'_>| {
        let mut moves = snapshot.prepare_cached("SELECT text, joined FROM moves WHERE table_id = ? ORDER BY number")?;
        let moves = moves
            .query_map([row.get::<_, i64>("id")?], |row| Ok(StoredMove { text: row.get(0)?, joined: row.get(1)? }))?;
        Ok(Stored {
            address: address.to_owned(),
            game: row.get("game")?,
            options: from_json(row, "options")?,
            players: from_json(row, "players")?,
            standing: row.get::<_, u32>("standing")? as usize,
            version: row.get("version")?,
            assisted: row.get("assisted")?,
            began: row.get("began")?,
            ended: row.get("ended")?,
            moves: moves.collect::<rusqlite::Result<_>>()?,
        })
    };
    snapshot.prepare_cached("SELECT * FROM tables WHERE address = ?")?.query_row([address], read).optional()
}

fn from_json<T: serde::de::DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    let parsed = serde_json::from_str(row.get_ref(column)?.as_str()?);
    Ok(parsed.map_err(|error| rusqlite::types::FromSqlError::Other(error.into()))?)
}

/// Says whether it was written, which it is not if another request wrote this version first.
fn write_table(connection: &mut Connection, table: &Stored, unchanged: usize) -> rusqlite::Result<bool> {
    const UPSERT: &str = "
        INSERT INTO tables (address, game, options, players, standing, version, assisted, began, ended)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (address) DO UPDATE
        SET players = excluded.players, standing = excluded.standing, version = excluded.version, changed = unixepoch(),
            assisted = assisted OR excluded.assisted, began = excluded.began, ended = excluded.ended
        WHERE version = excluded.version - 1
        RETURNING id";
    let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let (options, players) =
        (serde_json::json!(table.options).to_string(), serde_json::json!(table.players).to_string());
    let Stored { address, game, standing, version, assisted, began, ended, .. } = table;
    let fields = params![address, game, options, players, *standing as i64, version, assisted, began, ended];
    let Some(id) = change.prepare_cached(UPSERT)?.query_row(fields, |row| row.get::<_, i64>(0)).optional()? else {
        return Ok(false);
    };
    change.prepare_cached("DELETE FROM moves WHERE table_id = ? AND number >= ?")?.execute([id, unchanged as i64])?;
    for (number, mv) in (0_i64..).zip(&table.moves).skip(unchanged) {
        change
            .prepare_cached("INSERT INTO moves VALUES (?, ?, ?, ?)")?
            .execute(params![id, number, mv.text, mv.joined])?;
    }
    change.commit()?;
    Ok(true)
}
