//! The HTTP handlers for an owner's saved viruses. A list also has the ready-made viruses, and each virus's record in
//! that owner's championships.

use std::collections::HashMap;

use axum::Json;
use quadrille_games::virus::{Design, READY_MADE, VERSION, Virus};
use quadrille_server::{ApiError, ApiResult, Body, Owner};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::results::FightRecord;

const MAX_SAVED_VIRUSES: u32 = 500;
/// An estimate of the size of a row and its index, for the storage quota.
const ROW_BYTES: usize = 512;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListedVirus {
    design: Design,
    /// The virus as one word, which is also its move.
    word: String,
    /// The description of a ready-made virus. It is null for a saved one.
    about: Option<&'static str>,
    record: FightRecord,
    titles: u32,
}

#[derive(Deserialize)]
pub(super) struct DeleteRequest {
    name: String,
}

pub(super) async fn list(owner: Owner) -> ApiResult<Json<Vec<ListedVirus>>> {
    owner.work(list_for).await
}

/// Saves a virus, replacing any with the same name.
pub(super) async fn save(owner: Owner, design: Body<Design>) -> ApiResult<Json<Vec<ListedVirus>>> {
    let (virus, digest) = (design?.virus()?, owner.digest.clone());
    owner.visitor.spend_storage(ROW_BYTES)?;
    let save = move |database: &Connection| {
        let sql = "REPLACE INTO viruses (owner, name, version, virus) SELECT ?1, ?2, ?3, ?4
            WHERE (SELECT count(*) FROM viruses WHERE owner = ?1 AND name != ?2) < ?5";
        Ok(database
            .execute(sql, params![digest, virus.name.as_str(), VERSION, virus.to_string(), MAX_SAVED_VIRUSES])?
            > 0)
    };
    let full = || ApiError::conflict(format!("the limit is {MAX_SAVED_VIRUSES} saved viruses; delete some"));
    owner.work(move |owner| if owner.server.store.change(save)? { list_for(owner) } else { Err(full()) }).await
}

pub(super) async fn delete(owner: Owner, request: Body<DeleteRequest>) -> ApiResult<Json<Vec<ListedVirus>>> {
    let row = (owner.digest.clone(), request?.0.name);
    let delete = move |database: &Connection| {
        Ok(database.execute("DELETE FROM viruses WHERE owner = ? AND name = ?", [&row.0, &row.1])? > 0)
    };
    owner.work(move |owner| owner.server.store.change(delete).and_then(|_| list_for(owner))).await
}

/// The owner's viruses, latest first, and then the ready-made ones.
fn list_for(Owner { server, digest, .. }: &Owner) -> ApiResult<Json<Vec<ListedVirus>>> {
    let (saved, records) = server.store.read(|database| Ok((saved(database, digest)?, records(database, digest)?)))?;
    // An exact copy of a ready-made virus is the same virus, with the same record, so it is listed once.
    let uncopied = READY_MADE.iter().filter(|(word, _)| !saved.iter().any(|own| own == word));
    let ready_made = uncopied.map(|&(word, about)| (word, Some(about)));
    let listed = |(word, about): (&str, _)| {
        let (record, titles) = records.get(word).copied().unwrap_or_default();
        Ok(ListedVirus { design: Design::of(&word.parse::<Virus>()?), word: word.to_owned(), about, record, titles })
    };
    saved.iter().map(|word| (word.as_str(), None)).chain(ready_made).map(listed).collect::<ApiResult<_>>().map(Json)
}

fn saved(database: &Connection, owner: &str) -> rusqlite::Result<Vec<String>> {
    let mut query = database.prepare_cached("SELECT virus FROM viruses WHERE owner = ? ORDER BY id DESC")?;
    query.query_map([owner], |row| row.get(0))?.collect()
}

fn records(database: &Connection, owner: &str) -> rusqlite::Result<HashMap<String, (FightRecord, u32)>> {
    let sql = "SELECT virus, sum(won), sum(drawn), sum(lost), sum(is_champion)
        FROM virus_records JOIN championships ON id = championship_id WHERE owner = ? GROUP BY virus";
    let record = |row: &rusqlite::Row<'_>| {
        Ok((row.get(0)?, (FightRecord { won: row.get(1)?, drawn: row.get(2)?, lost: row.get(3)? }, row.get(4)?)))
    };
    database.prepare_cached(sql)?.query_map([owner], record)?.collect()
}
