//! The routes of tables. Whoever knows a table's address may play every seat that a bot does not.

pub(super) mod messages;
mod table;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, State};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_core::game::{Advice, Record};
use quadrille_core::registry::Match;
use quadrille_core::{Error, Result, work_limits};

use super::Server;
use super::analysis;
use super::error::{ApiError, ApiResult};
use super::extract::{Body, Caller, Shared, caller_and_id};
use super::history::{AtPly, History};
use super::history_routes::{self, HistorySource};
use super::journal::{Journal, SharedJournal, load_cached};
use super::messages::{Hint, Saves, SummariesRequest, from_json};
use super::token::{self, Digest};
use super::untrusted::Trust;
use super::visitors::{Rate, Visitor};
use super::work::blocking;
use messages::{Action, NewTable, Request, TableSummary, TableView, WhatIf};
pub(super) use table::Table;
use table::{Event, Origin};

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/tables", post(create))
        .route("/api/tables/load", post(load).layer(DefaultBodyLimit::max(Record::MAX_BYTES)))
        .route("/api/tables/summaries", post(summaries))
        .route("/api/tables/{id}", get(show).delete(delete))
        .route("/api/tables/{id}/actions", post(act))
        .route("/api/tables/{id}/export", post(export))
        .route("/api/tables/{id}/advice", post(advice))
        .route("/api/tables/{id}/hint", post(hint))
        .route("/api/tables/{id}/what-if", post(what_if))
        .merge(history_routes::routes::<TableSession>("/api/tables/{id}"))
}

/// Stores a new table. It blocks until the table is on disk.
fn add(
    server: &Server,
    visitor: &Visitor,
    game: Match,
    players: &[Option<String>],
    is_what_if: bool,
) -> ApiResult<TableView> {
    server.keep_rules(game.kind(), Some(visitor))?;
    let (mut table, key) = (Journal::<Table>::new(game.rewound(0)?), token::draw());
    let origin = Origin { owner: Some(Digest::of(&key)), is_what_if };
    table.record(table.state.first_event(game, players, origin)?, server.store.now())?;
    visitor.spend(Rate::Tables)?;
    table.save(server, Some(visitor))?;
    Ok(TableView { key: Some(key), ..work_limits::pause(|| table.state.view(server.store.now()))? })
}

pub(super) fn add_what_if(
    server: &Server,
    visitor: &Visitor,
    game: Match,
    players: &[Option<String>],
) -> ApiResult<TableView> {
    add(server, visitor, game, players, true)
}

/// One visitor's access to one table, for the length of a request.
struct TableSession {
    server: Arc<Server>,
    visitor: Arc<Visitor>,
    journal: Arc<SharedJournal<Table>>,
}

impl FromRequestParts<Arc<Server>> for TableSession {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let (visitor, id) = caller_and_id(parts).await?;
        Self::open(server, visitor, id).await
    }
}

impl HistorySource for TableSession {
    async fn history(&self) -> ApiResult<History> {
        self.journal.peek(&self.server, &self.visitor, Table::history).await
    }
}

impl TableSession {
    async fn open(server: &Arc<Server>, visitor: Arc<Visitor>, id: String) -> ApiResult<Self> {
        let journal = load_cached(server, &server.tables, &visitor, id, SharedJournal::new, |journal| journal).await?;
        Ok(Self { server: Arc::clone(server), visitor, journal })
    }

    /// Stores the event that `decide` returns. It fails if the table is no longer at `version`.
    async fn change(
        &self,
        version: usize,
        decide: impl FnOnce(&Table) -> Result<Event> + Send + 'static,
    ) -> ApiResult<TableView> {
        let visitor = Arc::clone(&self.visitor);
        let change = move |table: &mut Journal<Table>, server: &Server| {
            check_version(&table.state, version)?;
            table.record(decide(&table.state)?, server.store.now())?;
            table.save(server, Some(&visitor))?;
            // Now that the change is stored, it must not be reported as too slow.
            Ok(work_limits::pause(|| table.state.view_of_change(server.store.now()))?)
        };
        self.journal.with(&self.server, &self.visitor, change).await
    }

    /// The table is not locked while the bot thinks. If the client disconnects meanwhile, the turn is discarded.
    async fn let_bot_play(&self, version: usize) -> ApiResult<TableView> {
        let turn = move |table: &Table| check_version(table, version).and_then(|()| Ok(table.bots_turn()?));
        let (bot, game) = self.journal.peek(&self.server, &self.visitor, turn).await??;
        let bot_turn = self.server.play_turn(&self.visitor, bot, game).await?;
        let view = self.change(version, move |table| table.bot_played(&bot_turn.turn)).await?;
        Ok(TableView { remark: bot_turn.remark, ..view })
    }

    /// Runs `help`, and returns its result only after the table has been marked as assisted.
    async fn assist<T: Send + 'static>(&self, help: impl FnOnce(&Table) -> Result<T> + Send + 'static) -> ApiResult<T> {
        let assist = move |table: &mut Journal<Table>, server: &Server| {
            let given = help(&table.state)?;
            if let Some(event) = table.state.assistance() {
                table.record(event, server.store.now())?;
            }
            table.save(server, None).map(|_| given)
        };
        self.journal.with(&self.server, &self.visitor, assist).await
    }
}

fn check_version(table: &Table, version: usize) -> ApiResult<()> {
    (table.version() == version).then_some(()).ok_or_else(ApiError::stale)
}

async fn create(State(server): Shared, Extension(visitor): Caller, new: Body<NewTable>) -> ApiResult<Json<TableView>> {
    let (Json(NewTable { game, options, players }), author) = (new?, Arc::clone(&visitor));
    let create =
        move |server: &Server, game: &str| add(server, &author, server.start(game, &options)?, &players, false);
    server.work_on(&visitor, game, create).await.map(Json)
}

async fn load(
    State(server): Shared,
    Extension(visitor): Caller,
    request: axum::extract::Request,
) -> ApiResult<Json<TableView>> {
    // Take the permit before reading the body, so that a visitor cannot fill the memory with queued saves.
    let worker = visitor.worker().await;
    let save = Bytes::from_request(request, &()).await?;
    let reader = Arc::clone(&server);
    let (record, worker) = blocking(move || Ok((reader.registry.read(&save)?, worker))).await?;
    let (trust, author) = (server.trust_in_rules(record.rules.as_deref()), Arc::clone(&visitor));
    let load = move || add(&server, &author, server.registry.replay(&record)?, &[], false);
    match trust {
        Trust::Trusted => worker.run(load).await.map(Json),
        Trust::Untrusted => visitor.work_untrusted(load).await.map(Json),
    }
}

async fn show(session: TableSession) -> ApiResult<Json<TableView>> {
    let TableSession { server, visitor, journal } = session;
    journal.with(&server, &visitor, |table, server| Ok(table.state.view(server.store.now())?)).await.map(Json)
}

async fn summaries(
    State(server): Shared,
    Extension(visitor): Caller,
    request: Body<SummariesRequest>,
) -> ApiResult<Json<Vec<TableSummary>>> {
    let (ids, reader) = (request?.0.check("tables")?.ids, Arc::clone(&server));
    let mut summaries = Vec::new();
    for (id, stored) in visitor.work(move || reader.store.tables(&ids)).await? {
        match stored {
            Some(stored) => summaries.push(from_json(&stored)?),
            // A table from the first release is replayed. If it is damaged, the others are still listed.
            None => {
                if let Ok(table) = TableSession::open(&server, Arc::clone(&visitor), id).await {
                    summaries.push(table.journal.peek(&server, &visitor, Table::summary).await?);
                }
            }
        }
    }
    Ok(Json(summaries))
}

async fn delete(session: TableSession, headers: HeaderMap) -> ApiResult<Json<bool>> {
    let TableSession { server, visitor, journal } = session;
    let is_host = token::bearer(&headers).is_some_and(|token| server.is_host_token(token));
    let delete = move |table: &mut Journal<Table>, server: &Server| {
        if !is_host && !table.state.may_be_deleted_by(token::bearer_digest(&headers).as_ref()) {
            return Err(ApiError::forbidden("only whoever started this game may delete it"));
        }
        table.delete(server).map(|()| Json(true))
    };
    journal.with(&server, &visitor, delete).await
}

async fn act(session: TableSession, request: Body<Request>) -> ApiResult<Json<TableView>> {
    let Json(Request { version, action }) = request?;
    let view = match action {
        Action::Play { moves } => session.change(version, move |table| table.play(&moves)).await,
        Action::Bot => session.let_bot_play(version).await,
        Action::Undo => session.change(version, Table::undo).await,
        Action::Redo => session.change(version, Table::redo).await,
        Action::Rewind { to } => session.change(version, move |table| table.rewind(to)).await,
        Action::Resign => session.change(version, Table::resign).await,
        Action::Players { players } => session.change(version, move |table| table.seat(&players)).await,
    };
    view.map(Json)
}

async fn export(session: TableSession, request: Body<AtPly>) -> ApiResult<Json<Saves>> {
    let ply = request?.at;
    let export = move |table: &Table| {
        let history = table.history();
        let past = history.timeline.match_at(history.ply_or_current(ply))?;
        Ok(Json(Saves::of(Some(past.record()), past.position().open_exports())))
    };
    session.assist(export).await
}

async fn advice(session: TableSession, request: Body<AtPly>) -> ApiResult<Json<Advice>> {
    let ply = request?.at;
    let advise = move |table: &Table| {
        let history = table.history();
        let past = history.timeline.position_at(history.ply_or_current(ply))?;
        let advice = table.is_person(past.turn().seat()).then(|| past.advice()).flatten();
        advice.map(Json).ok_or_else(|| Error::input("there is no hint to give here"))
    };
    session.assist(advise).await
}

async fn hint(session: TableSession, request: Body<AtPly>) -> ApiResult<Json<Hint>> {
    let (ply, analyst) = (request?.at, analysis::analyst_of(&session.history().await?.timeline)?);
    let find = move |table: &Table| {
        let history = table.history();
        let past = history.timeline.start().resumed(history.timeline.position_at(history.ply_or_current(ply))?);
        let is_wanted = table.is_person(past.position().turn().seat());
        is_wanted.then_some(past).ok_or_else(|| Error::input("there is no hint to give here"))
    };
    analysis::hint(&session.server, &session.visitor, &analyst, session.assist(find).await?).await.map(Json)
}

async fn what_if(session: TableSession, request: Body<WhatIf>) -> ApiResult<Json<TableView>> {
    let Json(WhatIf { at, players }) = request?;
    let fork = session.assist(move |table| table.history().what_if(at)).await?;
    let TableSession { server, visitor, .. } = session;
    let worker = visitor.worker_for(server.trust_in(fork.game())).await;
    worker.run(move || add_what_if(&server, &visitor, fork, &players)).await.map(Json)
}
