//! The read-only routes that tables and rooms share: `frames`, `saves` and `review`.

use std::sync::Arc;

use axum::extract::{FromRequestParts, State};
use axum::routing::get;
use axum::{Extension, Json, Router};
use quadrille_core::registry::Frame;

use super::Server;
use super::analysis::{self, Review, ReviewQuery};
use super::error::ApiResult;
use super::extract::{Caller, QueryParams, Shared};
use super::history::{AtPly, History};
use super::messages::Saves;

/// An extractor for the table or room that a request names.
pub(super) trait HistorySource: FromRequestParts<Arc<Server>> + Send + 'static {
    /// The game's history, as far as this caller may see it.
    fn history(&self) -> impl Future<Output = ApiResult<History>> + Send;
}

/// `game_path` is the route of one table or room, such as `/api/tables/{id}`.
pub(super) fn routes<S: HistorySource>(game_path: &str) -> Router<Arc<Server>> {
    Router::new()
        .route(&format!("{game_path}/frames"), get(frames::<S>))
        .route(&format!("{game_path}/saves"), get(saves::<S>))
        .route(&format!("{game_path}/review"), get(review::<S>))
}

async fn frames<S: HistorySource>(
    source: S,
    State(server): Shared,
    Extension(visitor): Caller,
    query: QueryParams<AtPly<String>>,
) -> ApiResult<Json<Vec<Frame>>> {
    let (query, history) = (query?, source.history().await?);
    let worker = visitor.worker_for(server.trust_in(history.timeline.game())).await;
    worker.run(move || Ok(Json(history.frames(&query.at)?))).await
}

async fn saves<S: HistorySource>(
    source: S,
    State(server): Shared,
    Extension(visitor): Caller,
    query: QueryParams<AtPly>,
) -> ApiResult<Json<Saves>> {
    let (query, history) = (query?, source.history().await?);
    let worker = visitor.worker_for(server.trust_in(history.timeline.game())).await;
    worker.run(move || Ok(Json(history.saves(query.at)?))).await
}

async fn review<S: HistorySource>(
    source: S,
    State(server): Shared,
    Extension(visitor): Caller,
    query: QueryParams<ReviewQuery>,
) -> ApiResult<Json<Review>> {
    let history = source.history().await?;
    analysis::review(&server, &visitor, history, query?.0).await.map(Json)
}
