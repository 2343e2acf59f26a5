//! The HTTP handlers that run and store championships. Anyone with a championship's address may view it.

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use quadrille_core::game::{Random, Rng, SecureRandom};
use quadrille_core::{Error, Result, refuse};
use quadrille_games::virus::{Design, Dish, Virus, mutant, name};
use quadrille_server::{ApiError, ApiResult, Body, Caller, Owner, Rate, Shared, StopOnDrop, token};
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::results::FightRecord;
use super::{Runner, labels};

const MAX_ENTRANTS: usize = 64;
const MAX_CHAMPIONSHIPS: u32 = 500;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChampionshipRequest {
    viruses: Vec<Design>,
    /// Mutants of `viruses` are added until there are this many entrants.
    #[serde(default)]
    at_least: usize,
    #[cfg_attr(test, ts(optional))]
    dish: Option<Dish>,
    #[cfg_attr(test, ts(optional))]
    seed: Option<u32>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChampionshipSummary {
    id: String,
    /// Milliseconds since 1970.
    time: i64,
    entrants: u32,
    champion: String,
}

impl ChampionshipRequest {
    fn entrants(&self, rng: &mut Rng) -> Result<Vec<Virus>> {
        // Mutants need at least one virus to be bred from.
        let count = if self.viruses.is_empty() { 0 } else { self.viruses.len().max(self.at_least) };
        if count < 2 {
            refuse!("a championship has 2 to {MAX_ENTRANTS} viruses, not {count}");
        }
        if count > MAX_ENTRANTS {
            refuse!(
                "{count} viruses are over the app's limit of {MAX_ENTRANTS}; quadrille virus championship takes more"
            );
        }
        let entered = self.viruses.iter().map(Design::virus).collect::<Result<Vec<_>>>()?;
        let numbered = (2..count + 2).flat_map(|number| entered.iter().map(move |&parent| (parent, number)));
        let mutants = numbered.take(count - entered.len()).map(|(parent, number)| {
            let stem: String = parent.name.chars().take(20).collect();
            Ok(Virus { name: name(&format!("{stem} {number}"))?, ..mutant(parent, rng) })
        });
        entered.iter().copied().map(Ok).chain(mutants).collect()
    }
}

pub(super) async fn create(owner: Owner, request: Body<ChampionshipRequest>) -> ApiResult<Json<ChampionshipSummary>> {
    let Json(request) = request?;
    owner.visitor.spend(Rate::Tournaments)?;
    let stop_on_drop = StopOnDrop::default();
    let stop = stop_on_drop.flag();
    owner
        .work(move |Owner { server, visitor, digest }| {
            let seed = request.seed.unwrap_or_else(|| SecureRandom.bits() as u32);
            let viruses = request.entrants(&mut Rng::stream(seed.into(), &[0]))?;
            let dish = request.dish.unwrap_or(Dish::USUAL);
            let played = Runner { viruses: &viruses, dish, seed, threads: Some(1), stop }.championship()?;
            let results = serde_json::to_string(&played).map_err(|error| Error::system(error.to_string()))?;
            visitor.spend_storage(results.len())?;
            let (champion, entrants) = (labels(&viruses).swap_remove(played.champion), viruses.len() as u32);
            let summary = ChampionshipSummary { id: token::draw(), time: server.store.now().time, entrants, champion };
            let (row, owner) = (summary.clone(), digest.clone());
            let store = move |database: &Connection| {
                let sql = "INSERT INTO championships (address, owner, time, entrants, champion, results)
                    SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE (SELECT count(*) FROM championships WHERE owner = ?2) < ?7";
                if database.execute(
                    sql,
                    params![row.id, owner, row.time, entrants, row.champion, results, MAX_CHAMPIONSHIPS],
                )? == 0
                {
                    return Ok(false);
                }
                let id = database.last_insert_rowid();
                let mut add = database.prepare_cached("INSERT INTO virus_records VALUES (?, ?, ?, ?, ?, ?)")?;
                for (index, (virus, entrant)) in viruses.iter().zip(&played.entrants).enumerate() {
                    // A second copy of a virus is another entrant, whose fights are not the first one's.
                    if viruses[..index].contains(virus) {
                        continue;
                    }
                    let FightRecord { won, drawn, lost } = entrant.record;
                    add.execute(params![id, virus.to_string(), index == played.champion, won, drawn, lost])?;
                }
                Ok(true)
            };
            match server.store.change(store)? {
                true => Ok(Json(summary)),
                false => {
                    Err(ApiError::conflict(format!("the limit is {MAX_CHAMPIONSHIPS} championships; delete some")))
                }
            }
        })
        .await
}

pub(super) async fn list(owner: Owner) -> ApiResult<Json<Vec<ChampionshipSummary>>> {
    owner.work(list_for).await
}

pub(super) async fn show(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(id): Path<String>,
) -> ApiResult<impl IntoResponse> {
    let find = move |database: &Connection| {
        database.query_row("SELECT results FROM championships WHERE address = ?", [id], |row| row.get(0)).optional()
    };
    let results: String = visitor.work(move || server.store.read(find)).await?.ok_or_else(not_found)?;
    Ok(([(header::CONTENT_TYPE, "application/json")], results))
}

/// Deletes a championship, and removes its fights from the viruses' records.
pub(super) async fn delete(owner: Owner, Path(id): Path<String>) -> ApiResult<Json<Vec<ChampionshipSummary>>> {
    let digest = owner.digest.clone();
    let delete = move |database: &Connection| {
        let sql = "DELETE FROM virus_records
            WHERE championship_id = (SELECT id FROM championships WHERE address = ? AND owner = ?)";
        database.execute(sql, [&id, &digest])?;
        Ok(database.execute("DELETE FROM championships WHERE address = ? AND owner = ?", [&id, &digest])? > 0)
    };
    owner.work(move |owner| if owner.server.store.change(delete)? { list_for(owner) } else { Err(not_found()) }).await
}

fn not_found() -> ApiError {
    ApiError::new(StatusCode::NOT_FOUND, "this server has no such championship")
}

/// The owner's championships, latest first.
fn list_for(Owner { server, digest, .. }: &Owner) -> ApiResult<Json<Vec<ChampionshipSummary>>> {
    let sql = "SELECT address, time, entrants, champion FROM championships WHERE owner = ? ORDER BY id DESC";
    let summary = |row: &rusqlite::Row<'_>| {
        Ok(ChampionshipSummary { id: row.get(0)?, time: row.get(1)?, entrants: row.get(2)?, champion: row.get(3)? })
    };
    server.store.read(|database| database.prepare_cached(sql)?.query_map([digest], summary)?.collect()).map(Json)
}
