//! Stores children, their diaries and their galleries. A child is only ever looked up through its family.

use quadrille_server::{ApiResult, Owner};
use rusqlite::types::Type;
use rusqlite::{Connection, Row, params};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::diary::Entry;
use super::exam::Exam;
use super::settings::Settings;

/// Enough for a school class.
pub(super) const MAX_CHILDREN: usize = 40;
pub(super) const MAX_DIARY_ENTRIES: usize = 10_000;

pub(super) struct Child {
    pub(super) id: u32,
    pub(super) name: String,
    pub(super) settings: Settings,
    /// The exam in progress, or else the last finished one.
    pub(super) exam: Option<Exam>,
    pub(super) revision: u32,
    /// Each picture that has been won, and how often.
    pub(super) gallery: Vec<(String, u32)>,
}

fn parsed<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}

impl Child {
    /// Loads the family's child with this id, or all its children if `id` is `None`.
    pub(super) fn load(family: &Owner, id: Option<u32>) -> ApiResult<Vec<Self>> {
        family.server.store.read(|database| {
            let sql = "SELECT name, wins FROM calculator_pictures WHERE child_id = ? ORDER BY id";
            let mut pictures = database.prepare_cached(sql)?;
            let child = |row: &Row<'_>| {
                let id = row.get(0)?;
                let gallery =
                    pictures.query_map([id], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
                Ok(Self {
                    id,
                    name: row.get(1)?,
                    settings: parsed(row, 2)?,
                    exam: parsed(row, 3)?,
                    revision: row.get(4)?,
                    gallery,
                })
            };
            let sql = "SELECT id, name, settings, exam, revision FROM calculator_children
                WHERE family = ? AND id = coalesce(?, id) ORDER BY id";
            database.prepare_cached(sql)?.query_map(params![family.digest, id], child)?.collect()
        })
    }

    /// Adds a child. Returns false if the family is full or already has that name.
    pub(super) fn create(family: &Owner, name: &str, settings: &Settings) -> ApiResult<bool> {
        let row = (family.digest.clone(), name.to_owned(), json!(settings).to_string(), MAX_CHILDREN as u32);
        let sql = "INSERT INTO calculator_children (family, name, settings) SELECT ?1, ?2, ?3
            WHERE (SELECT count(*) < ?4 AND total(name = ?2) = 0 FROM calculator_children WHERE family = ?1)";
        family.server.store.change(move |database| Ok(database.execute(sql, row.clone())? > 0))
    }

    /// Saves the child. With `has_finished`, it also adds the exam to the diary and its picture to the gallery. Returns
    /// false if the row has changed since it was read.
    pub(super) fn save(&self, family: &Owner, has_finished: bool) -> ApiResult<bool> {
        let (id, settings, exam) = (self.id, json!(self.settings).to_string(), json!(self.exam).to_string());
        let row = (self.name.clone(), settings, exam, id, self.revision);
        let finished = self.exam.as_ref().filter(|_| has_finished);
        let completed = finished.map(|exam| (json!(exam.entry()).to_string(), exam.picture.clone()));
        family.server.store.change(move |database| {
            let sql = "UPDATE calculator_children SET name = ?, settings = ?, exam = ?, revision = revision + 1
                WHERE id = ? AND revision = ?";
            let is_saved = database.execute(sql, row.clone())? > 0;
            if let Some((entry, picture)) = completed.as_ref().filter(|_| is_saved) {
                database
                    .execute("INSERT INTO calculator_entries (child_id, entry) VALUES (?, ?)", params![id, entry])?;
                let sql = "INSERT INTO calculator_pictures (child_id, name, wins) VALUES (?, ?, 1)
                    ON CONFLICT DO UPDATE SET wins = wins + 1";
                database.execute(sql, params![id, picture])?;
            }
            Ok(is_saved)
        })
    }

    pub(super) fn entry_count(&self, family: &Owner) -> ApiResult<usize> {
        let sql = "SELECT count(*) FROM calculator_entries WHERE child_id = ?";
        family
            .server
            .store
            .read(|database| database.query_row(sql, [self.id], |row| Ok(row.get::<_, u32>(0)? as usize)))
    }

    /// The latest `limit` diary entries, oldest first.
    pub(super) fn entries(&self, family: &Owner, limit: usize) -> ApiResult<Vec<Entry>> {
        let sql = "SELECT entry FROM (SELECT * FROM calculator_entries WHERE child_id = ? ORDER BY id DESC LIMIT ?) ORDER BY id";
        let read = |database: &Connection| {
            database.prepare_cached(sql)?.query_map([self.id, limit as u32], |row| parsed(row, 0))?.collect()
        };
        family.server.store.read(read)
    }

    pub(super) fn clear_diary(&self, family: &Owner) -> ApiResult<()> {
        let id = self.id;
        let clear = move |database: &Connection| {
            // A finished exam is kept only to show its result, so clear it with the diary.
            let sql = "UPDATE calculator_children SET exam = 'null', revision = revision + 1
                WHERE id = ? AND json_array_length(exam, '$.queue') = 0";
            database.execute(sql, [id])?;
            database.execute("DELETE FROM calculator_entries WHERE child_id = ?", [id]).map(|_| true)
        };
        family.server.store.change(clear).map(drop)
    }

    pub(super) fn remove(&self, family: &Owner) -> ApiResult<()> {
        let id = self.id;
        let remove = move |database: &Connection| {
            database.execute("DELETE FROM calculator_entries WHERE child_id = ?", [id])?;
            database.execute("DELETE FROM calculator_pictures WHERE child_id = ?", [id])?;
            database.execute("DELETE FROM calculator_children WHERE id = ?", [id]).map(|_| true)
        };
        family.server.store.change(remove).map(drop)
    }
}
