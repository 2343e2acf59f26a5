//! The top-level router and its middleware.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, header};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};

use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::error::ApiResult;
use super::extract::Shared;
use super::messages::Health;
use super::{
    MAX_MESSAGE_BYTES, Server, access, assets, drain_body, games, people, retries, rooms, studies, tables, usual_values,
};

/// Allows only scripts and styles that this server sent as files, and forbids making HTML from strings.
const CONTENT_POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";
const MAX_BODY_PAUSE: Duration = Duration::from_secs(20);

pub(super) fn router(server: Arc<Server>) -> Router {
    let always = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    Router::new()
        .route("/api/health", get(health))
        .merge(games::routes())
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
