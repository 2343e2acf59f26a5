//! The rows of games, and every statement that reads or writes them.

use std::sync::Arc;

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, OptionalExtension, Result, params};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// A room that has been idle for this long loses its name.
const MAX_NAME_IDLE_MS: i64 = 30 * DAY_MS;
/// A room that has been idle for this long leaves the list of open rooms.
const MAX_LISTING_IDLE_MS: i64 = 3 * DAY_MS;

/// When something happened, in milliseconds. `time` counts from 1970, and `uptime` stops while the server is down.
#[derive(Debug, Clone, Copy)]
pub struct Stamp {
    pub time: i64,
    pub uptime: i64,
}

pub(crate) struct Header {
    pub game: String,
    pub rules: Option<Arc<str>>,
    pub options: Vec<(String, String)>,
}

pub(crate) struct Row {
    pub stamp: Stamp,
    pub body: String,
}

/// What can be asked of a game without replaying its events.
pub(crate) enum Listing {
    Room(RoomListing),
    Table { summary: String },
}

pub(crate) struct RoomListing {
    /// This is stored only when the room is created.
    pub name: Option<String>,
    pub open: bool,
    pub over: bool,
    pub due: Option<i64>,
    pub changed: i64,
    pub summary: String,
}

/// Some events of one game, which are stored all together or not at all.
pub(crate) struct Change {
    pub kind: &'static str,
    pub address: String,
    /// Only a new game has a header.
    pub header: Option<Header>,
    /// How many events come before these.
    pub after: usize,
    pub rows: Vec<Row>,
    /// New bodies for earlier events, by number.
    pub rewritten: Vec<(usize, String)>,
    pub listing: Listing,
}

/// Stores the change. It returns false, and stores nothing, if a new room's name is taken.
pub(super) fn apply(database: &Connection, change: &Change) -> Result<bool> {
    let name = match (&change.header, &change.listing) {
        (Some(_), Listing::Room(new)) => new.name.as_ref().map(|name| (name, new)),
        _ => None,
    };
    if let Some((name, new)) = name {
        let release = "UPDATE rooms SET name = NULL WHERE name = ? AND (over OR changed < ?)";
        database.prepare_cached(release)?.execute(params![name, new.changed - MAX_NAME_IDLE_MS])?;
        if database.prepare_cached("SELECT 1 FROM rooms WHERE name = ?")?.exists([name])? {
            return Ok(false);
        }
    }
    let id: i64 = match &change.header {
        Some(Header { game, rules, options }) => database
            .prepare_cached("INSERT INTO games (address, kind, game, rules, options) VALUES (?, ?, ?, ?, ?)")?
            .insert(params![change.address, change.kind, game, rules, serde_json::json!(options).to_string()])?,
        None => {
            database.prepare_cached("SELECT id FROM games WHERE address = ?")?.query_row([&change.address], first)?
        }
    };
    let mut add = database.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?, ?)")?;
    for (number, Row { stamp, body }) in (change.after as i64 + 1..).zip(&change.rows) {
        add.execute(params![id, number, stamp.time, stamp.uptime, body])?;
    }
    for (number, body) in &change.rewritten {
        let rewrite = "UPDATE events SET body = ? WHERE game_id = ? AND number = ?";
        database.execute(rewrite, params![body, id, *number as i64])?;
    }
    match &change.listing {
        Listing::Room(RoomListing { name: _, open, over, due, changed, summary }) => {
            let list = "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                ON CONFLICT (game_id) DO UPDATE SET open = ?3, over = ?4, due = ?5, changed = ?6, summary = ?7";
            let name = name.map(|(name, _)| name);
            database.prepare_cached(list)?.execute(params![id, name, open, over, due, changed, summary])?
        }
        Listing::Table { summary } => {
            database.prepare_cached("REPLACE INTO tables VALUES (?, ?)")?.execute(params![id, summary])?
        }
    };
    Ok(true)
}

pub(super) fn delete(database: &Connection, address: &str) -> Result<bool> {
    for table in ["events", "rooms", "tables"] {
        let delete = format!("DELETE FROM {table} WHERE game_id = (SELECT id FROM games WHERE address = ?)");
        database.execute(&delete, [address])?;
    }
    Ok(database.execute("DELETE FROM games WHERE address = ?", [address])? > 0)
}

pub(super) fn set_uptime(database: &Connection, milliseconds: i64) -> Result<()> {
    database.prepare_cached("UPDATE uptime SET milliseconds = ?")?.execute([milliseconds]).map(drop)
}

pub(super) fn game(database: &Connection, kind: &str, address: &str) -> Result<Option<(Header, Vec<Row>)>> {
    let read = |game: &rusqlite::Row<'_>| {
        let options = serde_json::from_str(game.get_ref(2)?.as_str()?);
        let options = options.map_err(|error| FromSqlError::Other(error.into()))?;
        let mut events =
            database.prepare_cached("SELECT time, uptime, body FROM events WHERE game_id = ? ORDER BY number")?;
        let rows = events.query_map([game.get::<_, i64>(0)?], |event| {
            Ok(Row { stamp: Stamp { time: event.get(0)?, uptime: event.get(1)? }, body: event.get(2)? })
        })?;
        Ok((Header { game: game.get(1)?, rules: game.get(3)?, options }, rows.collect::<Result<_>>()?))
    };
    let find = "SELECT id, game, options, rules FROM games WHERE address = ? AND kind = ?";
    database.prepare_cached(find)?.query_row([address, kind], read).optional()
}

pub(super) fn rules_of_game(database: &Connection, address: &str) -> Result<Option<String>> {
    database
        .prepare_cached("SELECT rules FROM games WHERE address = ? AND rules NOT NULL")?
        .query_row([address], first)
        .optional()
}

pub(super) fn rule_file(database: &Connection, name: &str) -> Result<Option<String>> {
    database.prepare_cached("SELECT rules FROM rule_files WHERE name = ?")?.query_row([name], first).optional()
}

pub(super) fn add_rule_file(database: &Connection, name: &str, rules: &str) -> Result<bool> {
    database.execute("INSERT OR IGNORE INTO rule_files VALUES (?, ?)", [name, rules]).map(|added| added > 0)
}

pub(super) fn delete_rule_file(database: &Connection, name: &str) -> Result<bool> {
    database.execute("DELETE FROM rule_files WHERE name = ?", [name]).map(|deleted| deleted > 0)
}

pub(super) fn room_named(database: &Connection, name: &str, now: i64) -> Result<Option<String>> {
    let find = "SELECT summary FROM rooms WHERE name = ? AND changed >= ?";
    database.prepare_cached(find)?.query_row(params![name, now - MAX_NAME_IDLE_MS], first).optional()
}

pub(super) fn open_rooms(database: &Connection, limit: usize, now: i64) -> Result<Vec<String>> {
    // The limit is applied before the age filter, so that the query never scans all the expired rooms.
    let find = "SELECT summary FROM (SELECT * FROM rooms WHERE open ORDER BY game_id DESC LIMIT ?) WHERE changed >= ?";
    database.prepare_cached(find)?.query_map([limit as i64, now - MAX_LISTING_IDLE_MS], first)?.collect()
}

pub(super) fn rooms(database: &Connection, addresses: &[String]) -> Result<Vec<String>> {
    let mut find = database.prepare_cached("SELECT summary FROM games JOIN rooms ON game_id = id WHERE address = ?")?;
    addresses.iter().filter_map(|address| find.query_row([address], first).optional().transpose()).collect()
}

pub(super) fn tables(database: &Connection, addresses: &[String]) -> Result<Vec<(String, Option<String>)>> {
    let find =
        "SELECT address, summary FROM games LEFT JOIN tables ON game_id = id WHERE address = ? AND kind = 'table'";
    let mut find = database.prepare_cached(find)?;
    addresses
        .iter()
        .filter_map(|address| find.query_row([address], |row| row.try_into()).optional().transpose())
        .collect()
}

pub(super) fn rooms_due(database: &Connection, from: i64, to: i64) -> Result<Vec<String>> {
    let find = "SELECT address FROM rooms JOIN games ON id = game_id WHERE due BETWEEN ? AND ?";
    database.prepare_cached(find)?.query_map([from, to], first)?.collect()
}

pub(super) fn is_any_due(database: &Connection) -> Result<bool> {
    database.prepare_cached("SELECT 1 FROM rooms WHERE due IS NOT NULL")?.exists([])
}

fn first<T: rusqlite::types::FromSql>(row: &rusqlite::Row<'_>) -> Result<T> {
    row.get(0)
}
