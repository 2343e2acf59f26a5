//! What the server offers to an app: something that is more than a game, with routes and tables of its own.

use std::sync::Arc;

use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::Serialize;

use super::refusal::{ApiError, ApiResult};
use super::visitors::Visitor;
use super::{Server, token};

pub struct App {
    pub name: &'static str,
    /// SQL, of which a database has run some first few. A released one never changes.
    pub migrations: &'static [&'static str],
    pub routes: Router<Arc<Server>>,
}

/// A browser, or a script, known only by a key that it made up. What is stored under that key is its own.
pub struct Owner {
    pub server: Arc<Server>,
    pub visitor: Arc<Visitor>,
    /// The key itself is never kept.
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
        let digest = token::borne_by(&parts.headers).ok_or_else(|| ApiError::new(StatusCode::FORBIDDEN, advice))?.0;
        let visitor = parts.extensions.get().cloned().ok_or_else(ApiError::busy)?;
        Ok(Self { server: Arc::clone(server), visitor, digest })
    }
}

/// A heading in JSON, after its length in four bytes from the lowest, and then bytes that would be too bulky as JSON.
pub fn packet(heading: &impl Serialize, bytes: &[u8]) -> Vec<u8> {
    let heading = serde_json::to_vec(heading).unwrap_or_default();
    [&(heading.len() as u32).to_le_bytes()[..], &heading, bytes].concat()
}
