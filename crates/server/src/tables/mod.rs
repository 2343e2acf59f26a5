//! The routes of tables. Whoever knows a table's address may play every seat that a bot does not.

pub(super) mod messages;
mod table;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, State};
use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_core::game::{Advice, Record};
use quadrille_core::registry::{Frame, Match};
use quadrille_core::{Error, Result};

use super::Server;
use super::analysis::{self, Onwards, Review};
use super::history::{At, History};
use super::journal::{Journal, Slot, in_memory};
use super::messages::{Hint, Saves};
use super::refusal::{ApiError, ApiResult};
use super::routes::{Asked, Body, Caller, Shared, caller_and_id};
use super::visitors::{Rate, Visitor};
use messages::{Action, NewTable, Request, TableView};
use table::Event;
pub(super) use table::Table;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/tables", post(create))
        .route("/api/tables/load", post(load).layer(DefaultBodyLimit::max(Record::MAX_BYTES)))
        .route("/api/tables/{id}", get(show))
        .route("/api/tables/{id}/actions", post(act))
        .route("/api/tables/{id}/frames", get(frames))
        .route("/api/tables/{id}/saves", get(saves))
        .route("/api/tables/{id}/export", post(export))
        .route("/api/tables/{id}/advice", post(advice))
        .route("/api/tables/{id}/hint", post(hint))
        .route("/api/tables/{id}/review", get(review))
        .route("/api/tables/{id}/what-if", post(what_if))
}

/// Stores a new table. It waits for the disk.
pub(super) fn add(server: &Server, visitor: &Visitor, game: Match, players: &[Option<String>]) -> ApiResult<TableView> {
    let mut table = Journal::<Table>::new(game.rewound(0)?);
    table.record(table.story.opening(game, players)?, server.store.now())?;
    visitor.spend(Rate::Tables)?;
    table.save(server, Some(visitor))?;
    Ok(table.story.view(server.store.now()))
}

/// One visitor's dealings with one table.
struct Visit {
    server: Arc<Server>,
    visitor: Arc<Visitor>,
    slot: Arc<Slot<Table>>,
}

impl FromRequestParts<Arc<Server>> for Visit {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let (visitor, id) = caller_and_id(parts).await?;
        let slot = in_memory(server, &server.tables, &visitor, id, Slot::new, |slot| slot).await?;
        Ok(Self { server: Arc::clone(server), visitor, slot })
    }
}

impl Visit {
    async fn history(&self) -> ApiResult<History> {
        self.slot.peek(&self.server, &self.visitor, Table::history).await
    }

    /// Changes the table as it was at `version`.
    async fn change(
        &self,
        version: usize,
        decide: impl FnOnce(&Table) -> Result<Event> + Send + 'static,
    ) -> ApiResult<TableView> {
        let visitor = Arc::clone(&self.visitor);
        let change = move |table: &mut Journal<Table>, server: &Server| {
            check_version(&table.story, version)?;
            table.record(decide(&table.story)?, server.store.now())?;
            table.save(server, Some(&visitor))?;
            Ok(table.story.change(server.store.now()))
        };
        self.slot.with(&self.server, &self.visitor, change).await
    }

    /// The table is not held while the bot thinks, and a turn that was cut short by a closed page is not kept.
    async fn let_bot_play(&self, version: usize) -> ApiResult<TableView> {
        let turn = move |table: &Table| check_version(table, version).and_then(|()| Ok(table.bots_turn()?));
        let (bot, game) = self.slot.peek(&self.server, &self.visitor, turn).await??;
        let thought = self.server.play_turn(&self.visitor, bot, game).await?;
        let view = self.change(version, move |table| table.bot_played(&thought.turn)).await?;
        Ok(TableView { remark: thought.remark, ..view })
    }

    /// Gives help, once the table has been marked as having had it.
    async fn assist<T: Send + 'static>(&self, help: impl FnOnce(&Table) -> Result<T> + Send + 'static) -> ApiResult<T> {
        let assist = move |table: &mut Journal<Table>, server: &Server| {
            let given = help(&table.story)?;
            if let Some(event) = table.story.assistance() {
                table.record(event, server.store.now())?;
            }
            table.save(server, None).map(|_| given)
        };
        self.slot.with(&self.server, &self.visitor, assist).await
    }
}

fn check_version(table: &Table, version: usize) -> ApiResult<()> {
    (table.version() == version).then_some(()).ok_or_else(ApiError::stale)
}

async fn create(State(server): Shared, Extension(visitor): Caller, new: Body<NewTable>) -> ApiResult<Json<TableView>> {
    let (Json(new), worker) = (new?, visitor.worker().await);
    worker.run(move || add(&server, &visitor, server.start(&new.game, &new.options)?, &new.players)).await.map(Json)
}

async fn load(
    State(server): Shared,
    Extension(visitor): Caller,
    request: axum::extract::Request,
) -> ApiResult<Json<TableView>> {
    // The worker comes first, so that a visitor cannot fill the memory with saves that wait for one.
    let worker = visitor.worker().await;
    let save = Bytes::from_request(request, &()).await?;
    let load = move || add(&server, &visitor, server.registry.replay(&server.registry.read(&save)?)?, &[]);
    worker.run(load).await.map(Json)
}

async fn show(visit: Visit) -> ApiResult<Json<TableView>> {
    let Visit { server, visitor, slot } = visit;
    slot.with(&server, &visitor, |table, server| Ok(table.story.view(server.store.now()))).await.map(Json)
}

async fn act(visit: Visit, request: Body<Request>) -> ApiResult<Json<TableView>> {
    let Json(Request { version, action }) = request?;
    let view = match action {
        Action::Play { moves } => visit.change(version, move |table| table.play(&moves)).await,
        Action::Bot => visit.let_bot_play(version).await,
        Action::Undo => visit.change(version, Table::undo).await,
        Action::Redo => visit.change(version, Table::redo).await,
        Action::Rewind { to } => visit.change(version, move |table| table.rewind(to)).await,
        Action::Players { players } => visit.change(version, move |table| table.seat(&players)).await,
    };
    view.map(Json)
}

async fn frames(visit: Visit, query: Asked<At<String>>) -> ApiResult<Json<Vec<Frame>>> {
    let (query, history) = (query?, visit.history().await?);
    visit.visitor.work(move || Ok(Json(history.frames(&query.at)?))).await
}

async fn saves(visit: Visit, query: Asked<At>) -> ApiResult<Json<Saves>> {
    let (query, history) = (query?, visit.history().await?);
    visit.visitor.work(move || Ok(Json(history.saves(query.at)?))).await
}

async fn export(visit: Visit, asked: Body<At>) -> ApiResult<Json<Saves>> {
    let place = asked?.at;
    let export = move |table: &Table| {
        let history = table.history();
        let past = history.timeline.match_at(history.place(place))?;
        Ok(Json(Saves::of(Some(past.record()), past.position().open_exports())))
    };
    visit.assist(export).await
}

async fn advice(visit: Visit, asked: Body<At>) -> ApiResult<Json<Advice>> {
    let place = asked?.at;
    let advise = move |table: &Table| {
        let history = table.history();
        let past = history.timeline.position_at(history.place(place))?;
        let advice = table.is_person(past.turn().seat()).then(|| past.advice()).flatten();
        advice.map(Json).ok_or_else(|| Error::input("there is no hint to give here"))
    };
    visit.assist(advise).await
}

async fn hint(visit: Visit, asked: Body<At>) -> ApiResult<Json<Hint>> {
    let (place, analyst) = (asked?.at, analysis::analyst_of(&visit.server, &visit.history().await?.timeline)?);
    let find = move |table: &Table| {
        let history = table.history();
        let past = history.timeline.start().resumed(history.timeline.position_at(history.place(place))?);
        let is_wanted = table.is_person(past.position().turn().seat());
        is_wanted.then_some(past).ok_or_else(|| Error::input("there is no hint to give here"))
    };
    analysis::hint(&visit.server, &visit.visitor, &analyst, visit.assist(find).await?).await.map(Json)
}

async fn review(visit: Visit, query: Asked<Onwards>) -> ApiResult<Json<Review>> {
    analysis::review(&visit.server, &visit.visitor, visit.history().await?, query?.0).await.map(Json)
}

async fn what_if(visit: Visit, asked: Body<At>) -> ApiResult<Json<TableView>> {
    let place = asked?.at;
    let fork = visit.assist(move |table| table.history().what_if(place)).await?;
    let Visit { server, visitor, .. } = visit;
    visitor.worker().await.run(move || add(&server, &visitor, fork, &[])).await.map(Json)
}
