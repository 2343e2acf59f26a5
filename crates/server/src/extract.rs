//! The extractors that handlers share.

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::request::Parts;
use axum::{Extension, Json, RequestPartsExt};

use super::Server;
use super::error::{ApiError, ApiResult};
use super::visitors::Visitor;

pub type Shared = State<Arc<Server>>;
pub type Caller = Extension<Arc<Visitor>>;
/// A JSON body. The handler applies `?` to it, so that a rejection is sent as an [`ApiError`].
pub type Body<T> = Result<Json<T>, JsonRejection>;
/// A query string, which is used like [`Body`].
pub(super) type QueryParams<T> = Result<Query<T>, QueryRejection>;

/// The visitor who sent the request, and the table's or room's id from its path.
pub(super) async fn caller_and_id(parts: &mut Parts) -> ApiResult<(Arc<Visitor>, String)> {
    let Path(id) = parts.extract().await.map_err(|_| ApiError::no_game())?;
    Ok((parts.extensions.get().cloned().ok_or_else(ApiError::busy)?, id))
}
