//! The host's token. It lets whoever runs the server start studies, which take every core, and delete others' games.

use std::path::Path;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use quadrille_core::Result;
use quadrille_core::files;
use quadrille_core::text::decode;

use crate::Server;
use crate::error::{ApiError, ApiResult};
use crate::token::{self, Digest};

const FILE: &str = "host-token";
const MIN_TOKEN_CHARS: usize = 16;

/// Reads the token from the data folder, or creates one. If a new one cannot be saved, it lasts until the server stops.
pub(super) fn token_in(data: &Path) -> Result<String> {
    let path = data.join(FILE);
    files::make_private(&path)?;
    let stored = decode(&std::fs::read(&path).unwrap_or_default()).trim().to_owned();
    if stored.len() >= MIN_TOKEN_CHARS && stored.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Ok(stored);
    }
    let fresh = token::draw();
    if let Err(error) = files::write_private(&path, format!("{fresh}\n")) {
        tracing::warn!(%error, "the host's token cannot be kept, so it will change at the next start");
    }
    Ok(fresh)
}

impl Server {
    /// Digests are compared, so that the timing reveals nothing about the token.
    pub(super) fn is_host_token(&self, token: &str) -> bool {
        Digest::of(token) == Digest::of(&self.host_token)
    }
}

/// The extractor for a request that has the host's token.
pub(super) struct Host(pub(super) Arc<Server>);

impl FromRequestParts<Arc<Server>> for Host {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        match token::bearer(&parts.headers).is_some_and(|token| server.is_host_token(token)) {
            true => Ok(Self(Arc::clone(server))),
            false => Err(ApiError::forbidden(
                "this is for whoever runs this server; open the lab's address that it printed when it started",
            )),
        }
    }
}
