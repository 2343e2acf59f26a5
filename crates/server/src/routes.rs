//! The top-level router and its middleware, and the routes that belong to no table or room.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{HeaderValue, header};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use quadrille_core::Error;
use quadrille_core::game::{Record, Rng};
use quadrille_core::registry::Kind;
use quadrille_core::text::quoted;
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::error::ApiResult;
use super::extract::{Body, Caller, Shared};
use super::messages::{GameInfo, Health, Preview, PreviewRequest};
use super::{
    MAX_MESSAGE_BYTES, Server, access, assets, drain_body, people, retries, rooms, studies, tables, usual_values,
};

/// Allows only scripts and styles that this server sent as files, and forbids making HTML from strings.
const CONTENT_POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";
const MAX_BODY_PAUSE: Duration = Duration::from_secs(20);

pub(super) fn router(server: Arc<Server>) -> Router {
    let always = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    Router::new()
        .route("/api/health", get(health))
        .route("/api/games", get(games))
        .route("/api/games/{game}/puzzles/{kind}/{seed}", get(puzzle))
        .route("/api/previews", post(preview))
        .merge(people::routes())
        .route("/api/usual-values", post(usual_values::route))
        .merge(tables::routes())
        .merge(rooms::routes())
        .merge(studies::routes())
        .merge(server.apps.iter().fold(Router::new(), |routes, app| routes.merge(app.routes.clone())))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MAX_MESSAGE_BYTES))
        .layer(RequestBodyTimeoutLayer::new(MAX_BODY_PAUSE))
        .layer(middleware::from_fn_with_state(Arc::clone(&server), retries::middleware))
        .layer(middleware::from_fn_with_state(Arc::clone(&server), access::admit))
        .layer(middleware::from_fn(drain_body::middleware))
        .layer(always(header::CONTENT_SECURITY_POLICY, CONTENT_POLICY))
        .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        // Anybody who knows a table's address can play at it, so the address must not leak to other sites.
        .layer(always(header::REFERRER_POLICY, "same-origin"))
        .layer(always(header::CACHE_CONTROL, "private, no-cache"))
        .with_state(server)
}

async fn health(State(server): Shared) -> ApiResult<Json<Health>> {
    server.store.health()?;
    Ok(Json(Health { version: env!("CARGO_PKG_VERSION"), rooms: server.rooms.len(), tables: server.tables.len() }))
}

async fn games(State(server): Shared) -> ApiResult<Json<Vec<GameInfo>>> {
    let describe = |kind: &dyn Kind| {
        let usual = server.registry.replay(&Record::new(kind.about().name))?;
        Ok(GameInfo { about: kind.about(), options: kind.options(), seats: usual.position().seat_names().len() })
    };
    server.registry.kinds().map(describe).collect::<ApiResult<_>>().map(Json)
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
    let Json(request) = request?;
    visitor
        .work(move || {
            let mut game = server.start(&request.game, &request.options)?;
            game.play(&request.moves, &mut Rng::new(0))?;
            let (position, made) = (game.position(), game.log().iter().filter(|entry| entry.mover.seat().is_some()));
            let moves = made.map(|entry| entry.text.clone()).collect();
            Ok(Json(Preview {
                seats: position.seat_names().to_vec(),
                frame: position.try_frame(position.turn().seat())?,
                moves,
            }))
        })
        .await
}
