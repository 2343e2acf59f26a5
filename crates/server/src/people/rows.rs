//! The statements that read and write people's values and keys.

use std::collections::BTreeMap;

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, OptionalExtension, Result, params};
use serde_json::value::RawValue;

use super::key::Key;

pub(super) type Values = BTreeMap<String, Box<RawValue>>;

/// The approximate size of a row and its indexes, apart from its name and value.
pub(super) const ROW_BYTES: usize = 256;

pub(super) fn is_withdrawn(database: &Connection, key: &Key) -> Result<bool> {
    database.prepare_cached("SELECT 1 FROM joined_keys WHERE digest = ? AND sealed ISNULL")?.exists([key.digest()])
}

/// Whether a key was joined or withdrawn, or another leads to it.
pub(super) fn is_known(database: &Connection, key: &Key) -> Result<bool> {
    database.prepare_cached("SELECT 1 FROM joined_keys WHERE digest = ?1 OR person = ?1")?.exists([key.digest()])
}

/// Follows a key to the one that its person's values are sealed with.
pub(super) fn person_of(database: &Connection, key: &Key) -> Result<Key> {
    let mut find = database.prepare_cached("SELECT sealed FROM joined_keys WHERE digest = ? AND sealed NOT NULL")?;
    let mut key = key.clone();
    while let Some(sealed) = find.query_row([key.digest()], |row| row.get::<_, Vec<u8>>(0)).optional()? {
        key = key.open(&sealed).ok_or_else(unreadable)?;
    }
    Ok(key)
}

/// The values that were written after a revision, and the latest revision.
pub(super) fn values(database: &Connection, person: &Key, after: i64) -> Result<(Values, i64)> {
    let rows = read(database, person, after)?;
    let latest = rows.last().map_or(after, |&(revision, ..)| revision);
    Ok((rows.into_iter().map(|(_, name, value)| (name, value)).collect(), latest))
}

/// How many bytes a person's values take, leaving out those with these names.
pub(super) fn size<'a>(database: &Connection, person: &Key, except: impl Iterator<Item = &'a String>) -> Result<usize> {
    let slots = serde_json::json!(except.map(|name| person.slot(name)).collect::<Vec<_>>()).to_string();
    let sum = "SELECT total(length(sealed) + ?) FROM person_values
        WHERE person = ? AND slot NOT IN (SELECT value FROM json_each(?))";
    let given = params![ROW_BYTES as i64, person.digest(), slots];
    database.prepare_cached(sum)?.query_row(given, |row| Ok(row.get::<_, f64>(0)? as usize))
}

pub(super) fn write(database: &Connection, person: &Key, name: &str, value: &RawValue) -> Result<()> {
    let write = "REPLACE INTO person_values (person, slot, sealed) VALUES (?, ?, ?)";
    let row = params![person.digest(), person.slot(name), person.seal(&(name, value))];
    database.prepare_cached(write)?.execute(row).map(drop)
}

/// Makes two keys lead to one person, who has the values of both. Of two values with one name, the later is kept.
pub(super) fn join(database: &Connection, one: &Key, other: &Key) -> Result<()> {
    let (one, other) = (person_of(database, one)?, person_of(database, other)?);
    if one == other {
        return Ok(());
    }
    // The person with fewer keys moves, so the way from any key stays logarithmic.
    let (kept, moved) =
        if key_count(database, &other)? > key_count(database, &one)? { (other, one) } else { (one, other) };
    move_values(database, &moved, &kept)?;
    database.execute("UPDATE joined_keys SET person = ? WHERE person = ?", [kept.digest(), moved.digest()])?;
    let row = params![moved.digest(), moved.seal(&kept), kept.digest()];
    database.execute("INSERT INTO joined_keys VALUES (?, ?, ?)", row).map(drop)
}

/// Gives a person's values to a new key, and withdraws their others, except for `spared`.
pub(super) fn replace_keys(database: &Connection, key: &Key, new: &Key, spared: &Key) -> Result<()> {
    let person = person_of(database, key)?;
    move_values(database, &person, new)?;
    let lead_to_new = "UPDATE joined_keys SET sealed = ?, person = ? WHERE digest = ? AND person = ?";
    database.execute(lead_to_new, params![spared.seal(new), new.digest(), spared.digest(), person.digest()])?;
    database.execute("UPDATE joined_keys SET sealed = NULL WHERE person = ?", [person.digest()])?;
    database.execute("REPLACE INTO joined_keys VALUES (?1, NULL, ?1)", [person.digest()]).map(drop)
}

fn move_values(database: &Connection, from: &Key, to: &Key) -> Result<()> {
    let mut has_later = database.prepare_cached("SELECT 1 FROM person_values WHERE slot = ? AND revision > ?")?;
    for (revision, name, value) in read(database, from, 0)? {
        if !has_later.exists(params![to.slot(&name), revision])? {
            write(database, to, &name, &value)?;
        }
    }
    database.execute("DELETE FROM person_values WHERE person = ?", [from.digest()]).map(drop)
}

fn read(database: &Connection, person: &Key, after: i64) -> Result<Vec<(i64, String, Box<RawValue>)>> {
    let find = "SELECT revision, sealed FROM person_values WHERE person = ? AND revision > ? ORDER BY revision";
    let open = |row: &rusqlite::Row<'_>| {
        let (name, value) = person.open(row.get_ref(1)?.as_blob()?).ok_or_else(unreadable)?;
        Ok((row.get(0)?, name, value))
    };
    database.prepare_cached(find)?.query_map(params![person.digest(), after], open)?.collect()
}

fn key_count(database: &Connection, person: &Key) -> Result<i64> {
    database.query_row("SELECT count(*) FROM joined_keys WHERE person = ?", [person.digest()], |row| row.get(0))
}

fn unreadable() -> FromSqlError {
    FromSqlError::Other("a person's stored value is damaged".into())
}
