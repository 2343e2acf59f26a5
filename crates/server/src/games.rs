//! The games that can be played here: the program's own, and the rule files that visitors have sent.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_core::Error;
use quadrille_core::game::{Random, Record, Rng};
use quadrille_core::registry::{Frame, Kind, Match};
use quadrille_core::text::quoted;

use super::Server;
use super::error::{ApiError, ApiResult};
use super::extract::{Body, Caller, Shared};
use super::host::Host;
use super::messages::{GameInfo, Preview, PreviewRequest, RuleText};
use super::untrusted::Trust;
use super::visitors::Visitor;
use super::work::blocking;

/// For a message with a rule file in it, which JSON's escapes make longer.
pub const MAX_RULES_MESSAGE_BYTES: usize = 1 << 20;
/// A sample is this far into a random game, or two thirds of the way through a shorter one.
const SAMPLE_MOVES: usize = 30;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/games", get(list).post(add).layer(DefaultBodyLimit::max(MAX_RULES_MESSAGE_BYTES)))
        .route("/api/games/{game}", get(show).delete(delete))
        .route("/api/games/{game}/rules", get(rules))
        .route("/api/games/{game}/sample", get(sample))
        .route("/api/games/{game}/puzzles/{kind}/{seed}", get(puzzle))
        .route("/api/previews", post(preview))
}

impl Server {
    pub(super) fn trust_in(&self, game: &str) -> Trust {
        if self.registry.has(game) { Trust::Trusted } else { Trust::Untrusted }
    }

    pub(super) fn trust_in_rules(&self, rules: Option<&str>) -> Trust {
        let is_ours = |rules| self.registry.kinds().any(|kind| kind.rules().as_deref() == Some(rules));
        if rules.is_none_or(is_ours) { Trust::Trusted } else { Trust::Untrusted }
    }

    /// Runs work with the game of this name, within the limits that suit it.
    pub(super) async fn work_on<T: Send + 'static>(
        self: &Arc<Self>,
        visitor: &Arc<Visitor>,
        game: String,
        work: impl FnOnce(&Self, &str) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        let (worker, server) = (visitor.worker_for(self.trust_in(&game)).await, Arc::clone(self));
        worker.run(move || work(&server, &game)).await
    }

    pub(super) fn kind(&self, game: &str) -> ApiResult<Arc<dyn Kind>> {
        if self.registry.has(game) || !game.contains('-') {
            return Ok(self.registry.kind_of(&Record::new(game))?);
        }
        let missing =
            || ApiError::new(StatusCode::NOT_FOUND, format!("this server has no game called {}", quoted(game)));
        Ok(self.registry.kind_with_rules(&self.store.rule_file(&game.to_lowercase())?.ok_or_else(missing)?)?)
    }

    /// Sets up a game with an empty log.
    pub fn start(&self, game: &str, options: &BTreeMap<String, impl Display>) -> ApiResult<Match> {
        let record = Record::of(&*self.kind(game)?).with(options.iter().map(|(key, value)| (key, value.to_string())));
        Ok(self.registry.replay(&record)?)
    }

    /// Stores a visitor's rule file, so that its name leads to it from now on.
    pub(super) fn keep_rules(&self, kind: &dyn Kind, author: Option<&Visitor>) -> ApiResult<()> {
        let name = kind.about().name.to_string();
        match kind.rules() {
            Some(rules) if !self.registry.has(&name) && self.store.rule_file(&name)?.is_none() => {
                author.map_or(Ok(()), |author| author.spend_storage(rules.len()))?;
                self.store.add_rule_file(name, rules)
            }
            _ => Ok(()),
        }
    }

    fn describe(&self, kind: &dyn Kind) -> ApiResult<GameInfo> {
        let seats = self.registry.replay(&Record::of(kind))?.position().seat_names().len();
        Ok(GameInfo { about: kind.about(), options: kind.options(), seats, has_rules: kind.rules().is_some() })
    }
}

async fn list(State(server): Shared, Extension(visitor): Caller) -> ApiResult<Json<Vec<GameInfo>>> {
    visitor.work(move || server.registry.kinds().map(|kind| server.describe(kind)).collect()).await.map(Json)
}

async fn add(State(server): Shared, Extension(visitor): Caller, request: Body<RuleText>) -> ApiResult<Json<GameInfo>> {
    let (Json(RuleText { text }), author) = (request?, Arc::clone(&visitor));
    let add = move || {
        let kind = server.registry.kind_with_rules(&text)?;
        server.keep_rules(&*kind, Some(&author))?;
        server.describe(&*kind)
    };
    visitor.work_untrusted(add).await.map(Json)
}

async fn show(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(game): Path<String>,
) -> ApiResult<Json<GameInfo>> {
    server.work_on(&visitor, game, |server, game| server.describe(&*server.kind(game)?)).await.map(Json)
}

async fn delete(Host(server): Host, Path(game): Path<String>) -> ApiResult<Json<bool>> {
    let was_there = blocking(move || server.store.delete_rule_file(game)).await?;
    was_there.then_some(Json(true)).ok_or_else(ApiError::no_game)
}

async fn rules(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(game): Path<String>,
) -> ApiResult<Json<RuleText>> {
    let find = |server: &Server, game: &str| {
        let rules = server.kind(game)?.rules().ok_or_else(|| Error::input(format!("{game} is not a rule file")))?;
        Ok(Json(RuleText { text: rules.to_string() }))
    };
    server.work_on(&visitor, game, find).await
}

/// A position to show the game by. It is the same every time.
async fn sample(State(server): Shared, Extension(visitor): Caller, Path(game): Path<String>) -> ApiResult<Json<Frame>> {
    let play = |server: &Server, game: &str| {
        let (mut game, mut rng) = (server.start(game, &BTreeMap::<_, String>::new())?, Rng::new(1));
        game.settle(&mut rng)?;
        let mut positions = vec![game.position().clone()];
        while game.position().turn().seat().is_some() && positions.len() <= SAMPLE_MOVES * 3 / 2 {
            let legal = game.position().try_frame(game.position().turn().seat())?.legal;
            game.play(&legal[rng.below(legal.len())], &mut rng)?;
            positions.push(game.position().clone());
        }
        Ok(Json(positions[positions.len() * 2 / 3].try_frame(None)?))
    };
    server.work_on(&visitor, game, play).await
}

async fn puzzle(
    State(server): Shared,
    Extension(visitor): Caller,
    Path((game, kind, seed)): Path<(String, String, String)>,
) -> ApiResult<Json<serde_json::Value>> {
    let seed =
        seed.parse().map_err(|_| Error::input(format!("a puzzle's seed is a whole number, not {}", quoted(&seed))))?;
    visitor.work(move || Ok(Json(server.registry.kind(&game)?.puzzle(&kind, seed)?))).await
}

async fn preview(
    State(server): Shared,
    Extension(visitor): Caller,
    request: Body<PreviewRequest>,
) -> ApiResult<Json<Preview>> {
    let Json(PreviewRequest { game, options, moves }) = request?;
    let play = move |server: &Server, game: &str| {
        let mut game = server.start(game, &options)?;
        game.play(&moves, &mut Rng::new(0))?;
        let (position, made) = (game.position(), game.log().iter().filter(|entry| entry.mover.seat().is_some()));
        Ok(Json(Preview {
            seats: position.seat_names().to_vec(),
            frame: position.try_frame(position.turn().seat())?,
            moves: made.map(|entry| entry.text.clone()).collect(),
            rules: position.rules_text(),
        }))
    };
    server.work_on(&visitor, game, play).await
}
