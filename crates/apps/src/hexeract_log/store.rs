//! Stores logs in the database.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use quadrille_server::{ApiError, ApiResult, Server};
use rusqlite::{Connection, OptionalExtension, params};

/// Each request replays the whole log, which takes about 0.1 s at this size.
pub(super) const MAX_LOG_BYTES: usize = 4 << 20;
const MAX_HELD_NAMES: usize = 500;
/// Adds nothing if the log has a piece with that number, which means that somebody else has changed it.
const ADD_PIECE: &str = "INSERT OR IGNORE INTO hexor_pieces SELECT id, ?2, ?3 FROM hexor_logs WHERE id = ?1";

fn check_length(bytes: usize) -> ApiResult<()> {
    if bytes > MAX_LOG_BYTES {
        let advice = "save its state, and open a new log with that";
        return Err(ApiError::conflict(format!("this log is at the limit of {} MB; {advice}", MAX_LOG_BYTES >> 20)));
    }
    Ok(())
}

pub(super) struct StoredLog {
    id: i64,
    pub(super) keeper: String,
    pub(super) title: String,
    pub(super) text: String,
    pub(super) pieces: u32,
    /// For each player name, the digest of the key that holds it.
    pub(super) holders: BTreeMap<String, String>,
}

impl StoredLog {
    pub(super) fn create(server: &Server, address: &str, keeper: &str, title: &str, text: String) -> ApiResult<()> {
        let heading = [address, keeper, title].map(str::to_owned);
        let insert = move |database: &Connection| {
            database.execute("INSERT INTO hexor_logs (address, keeper, title) VALUES (?, ?, ?)", heading.clone())?;
            Ok(database.execute("INSERT INTO hexor_pieces VALUES (last_insert_rowid(), 0, ?)", [&text])? > 0)
        };
        server.store.change(insert).map(drop)
    }

    pub(super) fn load(server: &Server, address: &str) -> ApiResult<Self> {
        let read = |database: &Connection| {
            let sql = "SELECT id, keeper, title FROM hexor_logs WHERE address = ?";
            let heading = database.query_row(sql, [address], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)));
            let Some((id, keeper, title)) = heading.optional()? else { return Ok(None) };
            let mut pieces =
                database.prepare_cached("SELECT text FROM hexor_pieces WHERE log_id = ? ORDER BY number")?;
            let pieces: Vec<String> = pieces.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
            let mut names = database.prepare_cached("SELECT name, holder FROM hexor_names WHERE log_id = ?")?;
            let holders = names.query_map([id], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
            Ok(Some(Self { id, keeper, title, text: pieces.concat(), pieces: pieces.len() as u32, holders }))
        };
        server
            .store
            .read(read)?
            .ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "this server has no log at that address"))
    }

    /// Appends a line. Returns false if another line has been added since the log was loaded.
    pub(super) fn append(&mut self, server: &Server, line: &str) -> ApiResult<bool> {
        let (id, number, piece) = (self.id, self.pieces, format!("{line}\n"));
        check_length(self.text.len() + piece.len())?;
        self.text += &piece;
        self.pieces += 1;
        server.store.change(move |database| Ok(database.execute(ADD_PIECE, params![id, number, piece])? > 0))
    }

    /// Replaces the whole text. Returns false if the log has changed since it was loaded.
    pub(super) fn rewrite(self, server: &Server, text: String) -> ApiResult<bool> {
        check_length(text.len())?;
        let (id, number) = (self.id, self.pieces);
        // The earlier pieces are emptied, not deleted, since the count of pieces is the log's version.
        let empty = "UPDATE hexor_pieces SET text = '' WHERE log_id = ? AND number < ? AND text != ''";
        server.store.change(move |database| {
            let is_current = database.execute(ADD_PIECE, params![id, number, text])? > 0;
            if is_current {
                database.execute(empty, params![id, number])?;
            }
            Ok(is_current)
        })
    }

    pub(super) fn claim_name(&mut self, server: &Server, name: &str, holder: &str) -> ApiResult<()> {
        if self.holders.get(name).is_some_and(|held| held == holder) {
            return Ok(());
        }
        if self.holders.len() >= MAX_HELD_NAMES {
            return Err(ApiError::conflict(format!("the limit is {MAX_HELD_NAMES} names in a log")));
        }
        let row = (self.id, name.to_owned(), holder.to_owned());
        let sql = "INSERT OR IGNORE INTO hexor_names SELECT id, ?2, ?3 FROM hexor_logs WHERE id = ?1";
        if !server.store.change(move |database| Ok(database.execute(sql, row.clone())? > 0))? {
            return Err(ApiError::conflict(
                "somebody else has that name; if it is yours, use your own link or ask the keeper to free it",
            ));
        }
        self.holders.insert(name.to_owned(), holder.to_owned());
        Ok(())
    }

    pub(super) fn release_name(&mut self, server: &Server, name: &str) -> ApiResult<()> {
        self.holders.remove(name);
        let (row, sql) = ((self.id, name.to_owned()), "DELETE FROM hexor_names WHERE log_id = ? AND name = ?");
        server.store.change(move |database| Ok(database.execute(sql, row.clone())? > 0)).map(drop)
    }

    pub(super) fn delete(self, server: &Server) -> ApiResult<()> {
        let delete = move |database: &Connection| {
            database.execute("DELETE FROM hexor_names WHERE log_id = ?", [self.id])?;
            database.execute("DELETE FROM hexor_pieces WHERE log_id = ?", [self.id])?;
            Ok(database.execute("DELETE FROM hexor_logs WHERE id = ?", [self.id])? > 0)
        };
        server.store.change(delete).map(drop)
    }
}
