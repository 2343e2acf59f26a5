//! The HTTP handler that gives one key's viruses and championships to another, for a person who has come to have both.

use axum::Json;
use quadrille_games::virus::{Virus, name};
use quadrille_server::{ApiResult, Body, Owner, token};
use rusqlite::{Connection, Result, params};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OtherKey {
    key: String,
}

pub(super) async fn merge(owner: Owner, other: Body<OtherKey>) -> ApiResult<Json<bool>> {
    let (from, to) = (token::digest(&other?.key), owner.digest.clone());
    let merge = move |owner: &Owner| {
        let any = "SELECT 1 FROM viruses WHERE owner = ?1 UNION ALL SELECT 1 FROM championships WHERE owner = ?1";
        if from != to && owner.server.store.read(|database| database.prepare_cached(any)?.exists([&from]))? {
            owner.server.store.change(move |database| move_all(database, &from, &to).map(|()| true))?;
        }
        Ok(Json(true))
    };
    owner.work(merge).await
}

fn move_all(database: &Connection, from: &str, to: &str) -> Result<()> {
    let copies = "DELETE FROM viruses WHERE owner = ? AND virus IN (SELECT virus FROM viruses WHERE owner = ?)";
    database.execute(copies, [from, to])?;
    database.execute("UPDATE OR IGNORE viruses SET owner = ? WHERE owner = ?", [to, from])?;
    let mut namesakes = database.prepare("SELECT virus FROM viruses WHERE owner = ?")?;
    let namesakes: Vec<String> = namesakes.query_map([from], |row| row.get(0))?.collect::<Result<_>>()?;
    for (virus, word) in namesakes.iter().filter_map(|word| Some((word.parse().ok()?, word))) {
        move_with_a_number(database, virus, word, from, to)?;
    }
    database.execute("UPDATE championships SET owner = ? WHERE owner = ?", [to, from]).map(drop)
}

/// Moves a virus whose name the new owner has already used, and its record with it.
fn move_with_a_number(database: &Connection, virus: Virus, word: &str, from: &str, to: &str) -> Result<()> {
    let stem: String = virus.name.chars().take(20).collect();
    let rename = "UPDATE OR IGNORE viruses SET owner = ?, name = ?, virus = ? WHERE owner = ? AND virus = ?";
    let records = "UPDATE virus_records SET virus = ?
        WHERE virus = ? AND championship_id IN (SELECT id FROM championships WHERE owner = ?)";
    for name in (2..1000).filter_map(|number| name(&format!("{stem} {number}")).ok()) {
        let renamed = Virus { name, ..virus }.to_string();
        if database.execute(rename, params![to, name.as_str(), renamed, from, word])? > 0 {
            return database.execute(records, [&renamed, word, from]).map(drop);
        }
    }
    Ok(())
}
