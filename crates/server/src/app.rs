//! The interface for apps. An app is more than a game: it has its own routes and database tables.

use std::sync::Arc;

use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::Serialize;

use super::error::{ApiError, ApiResult};
use super::visitors::Visitor;
use super::{Server, token};

pub struct App {
    pub name: &'static str,
    /// SQL scripts, which are run once each and in order. A released one must never change.
    pub migrations: &'static [&'static str],
    pub routes: Router<Arc<Server>>,
}

/// A client, identified only by a bearer key that it chose. It owns whatever is stored under that key.
pub struct Owner {
    pub server: Arc<Server>,
    pub visitor: Arc<Visitor>,
    /// The key's digest. The key itself is never stored.
    pub digest: String,
}

impl Owner {
    pub async fn work<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        self.visitor.worker().await.run(move || work(&self)).await
    }
}

impl FromRequestParts<Arc<Server>> for Owner {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let advice = "this needs \"Authorization: Bearer KEY\", with a key of your own making that nobody can guess";
        let digest =
            token::bearer_digest(&parts.headers).ok_or_else(|| ApiError::new(StatusCode::FORBIDDEN, advice))?.0;
        let visitor = parts.extensions.get().cloned().ok_or_else(ApiError::busy)?;
        Ok(Self { server: Arc::clone(server), visitor, digest })
    }
}

/// A binary message: the header's length as a little-endian `u32`, the header as JSON, and then `bytes`.
pub fn packet(header: &impl Serialize, bytes: &[u8]) -> Vec<u8> {
    let header = serde_json::to_vec(header).unwrap_or_default();
    [&(header.len() as u32).to_le_bytes()[..], &header, bytes].concat()
}
