//! The routes, each a thin layer over a [`Table`].

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{HeaderValue, header};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use tower_http::set_header::SetResponseHeaderLayer;

use super::messages::{Action, GameInfo, NewTable, OptionValue, Preview, Request, Saves, TableView, Trial};
use super::refusal::{Answer, blocking};
use super::table::Table;
use super::{Server, assets};
use crate::error::{Error, Result, refuse};
use crate::game::{Advice, Record, Rng};
use crate::registry::{Frame, Kind, Match};
use crate::search::Thinking;
use crate::text::quoted;

const MAX_MESSAGE_BYTES: usize = 1 << 20;
const MAX_FRAMES: usize = 64;

type Shared = State<Arc<Server>>;
type Body<T> = std::result::Result<Json<T>, JsonRejection>;
type Asked<T> = std::result::Result<Query<T>, QueryRejection>;

pub(super) fn router(server: Arc<Server>) -> Router {
    let always = |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    let policy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
    Router::new()
        .route("/api/games", get(games))
        .route("/api/games/{game}/puzzles/{kind}/{seed}", get(puzzle))
        .route("/api/previews", post(preview))
        .route("/api/tables", post(create))
        .route("/api/tables/load", post(load).layer(DefaultBodyLimit::max(Record::MAX_BYTES)))
        .route("/api/tables/{id}", get(show))
        .route("/api/tables/{id}/actions", post(act))
        .route("/api/tables/{id}/frames", get(frames))
        .route("/api/tables/{id}/saves", get(saves))
        .route("/api/tables/{id}/export", post(export))
        .route("/api/tables/{id}/advice", post(advice))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MAX_MESSAGE_BYTES))
        .layer(always(header::CONTENT_SECURITY_POLICY, policy))
        .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        // A table's address is its key.
        .layer(always(header::REFERRER_POLICY, "no-referrer"))
        .layer(always(header::CACHE_CONTROL, "private, no-cache"))
        .with_state(server)
}

impl Server {
    fn start(&self, game: &str, options: &BTreeMap<String, OptionValue>) -> Result<Match> {
        self.registry.replay(&Record::new(game, options.iter().map(|(key, value)| (key, value.to_string()))))
    }

    fn add_table(&self, game: Match, players: &[Option<String>]) -> Answer<Json<TableView>> {
        let mut table = Table::new(game, players)?;
        table.save(&self.store)?;
        Ok(Json(table.view(&[])))
    }

    fn table(&self, id: &str) -> Answer<Table> {
        Table::load(&self.store, &self.registry, id)
    }
}

async fn games(State(server): Shared) -> Answer<Json<Vec<GameInfo>>> {
    let describe = |kind: &dyn Kind| {
        let usual = server.registry.replay(&Record::new::<&str, &str>(kind.about().name, []))?;
        Ok(GameInfo { about: kind.about(), options: kind.options(), seats: usual.position().seat_names().len() })
    };
    server.registry.kinds().map(describe).collect::<Answer<_>>().map(Json)
}

async fn puzzle(
    State(server): Shared,
    Path((game, kind, seed)): Path<(String, String, String)>,
) -> Answer<Json<serde_json::Value>> {
    let seed =
        seed.parse().map_err(|_| Error::input(format!("a puzzle's seed is a whole number, not {}", quoted(&seed))))?;
    blocking(move || Ok(Json(server.registry.kind(&game)?.puzzle(&kind, seed)?))).await
}

async fn preview(State(server): Shared, trial: Body<Trial>) -> Answer<Json<Preview>> {
    let Json(trial) = trial?;
    blocking(move || {
        let mut game = server.start(&trial.game, &trial.options)?;
        game.play(&trial.moves, &mut Rng::new(0))?;
        let (position, made) = (game.position(), game.log().iter().filter(|entry| entry.mover.seat().is_some()));
        let moves = made.map(|entry| entry.text.clone()).collect();
        Ok(Json(Preview {
            seats: position.seat_names().to_vec(),
            frame: position.frame(position.turn().seat()),
            moves,
        }))
    })
    .await
}

async fn create(State(server): Shared, new: Body<NewTable>) -> Answer<Json<TableView>> {
    let Json(new) = new?;
    blocking(move || server.add_table(server.start(&new.game, &new.options)?, &new.players)).await
}

async fn load(State(server): Shared, save: std::result::Result<Bytes, BytesRejection>) -> Answer<Json<TableView>> {
    blocking(move || server.add_table(server.registry.replay(&server.registry.read(&save?)?)?, &[])).await
}

async fn show(State(server): Shared, Path(id): Path<String>) -> Answer<Json<TableView>> {
    blocking(move || Ok(Json(server.table(&id)?.view(&[])))).await
}

async fn act(State(server): Shared, Path(id): Path<String>, request: Body<Request>) -> Answer<Json<TableView>> {
    let Json(Request { version, action }) = request?;
    let (is_slow, reader) = (matches!(action, Action::Bot), Arc::clone(&server));
    let work = move |thinking: &mut Thinking| {
        let mut table = reader.table(&id)?;
        let known = table.log();
        table.act(version, action, thinking)?;
        Ok((table, known))
    };
    // Saving comes after the wait, so a turn that was cut short by a closed page is not kept.
    let (mut table, known) = match is_slow {
        true => server.bots.think(work).await?,
        false => blocking(move || work(&mut Thinking::new(Rng::new(0)))).await?,
    };
    blocking(move || table.save(&server.store).map(|()| Json(table.view(&known)))).await
}

#[derive(Deserialize)]
struct At<T> {
    at: T,
}

async fn frames(State(server): Shared, Path(id): Path<String>, query: Asked<At<String>>) -> Answer<Json<Vec<Frame>>> {
    let places = read_places(&query?.at)?;
    blocking(move || Ok(Json(server.table(&id)?.frames(&places)?))).await
}

fn read_places(list: &str) -> Result<Vec<usize>> {
    if list.split(',').count() > MAX_FRAMES {
        refuse!("at: that is over the limit of {MAX_FRAMES} places in one request");
    }
    let unfit = |place| Error::input(format!("at: expected a number of moves, not {}", quoted(place)));
    list.split(',').map(|place| place.parse().map_err(|_| unfit(place))).collect()
}

async fn saves(State(server): Shared, Path(id): Path<String>, query: Asked<At<Option<usize>>>) -> Answer<Json<Saves>> {
    let place = query?.at;
    blocking(move || Ok(Json(server.table(&id)?.saves(place)?))).await
}

async fn export(State(server): Shared, Path(id): Path<String>, asked: Body<At<Option<usize>>>) -> Answer<Json<Saves>> {
    let place = asked?.at;
    blocking(move || Ok(Json(server.table(&id)?.open_saves(place, &server.store)?))).await
}

async fn advice(State(server): Shared, Path(id): Path<String>, asked: Body<At<Option<usize>>>) -> Answer<Json<Advice>> {
    let place = asked?.at;
    blocking(move || Ok(Json(server.table(&id)?.advice(place, &server.store)?))).await
}
