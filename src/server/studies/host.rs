//! The host's token. A study takes every core and any amount of disk, so only whoever runs the server may start one.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::server::Server;
use crate::server::refusal::{Answer, Refusal};
use crate::server::token::{self, Digest};

const FILE: &str = "host-token";
const SHORTEST: usize = 16;

/// The one kept in the data folder, or else a new one. If that cannot be kept, it lasts until the server stops.
pub(super) fn token_in(data: &Path) -> String {
    let path = data.join(FILE);
    let kept = std::fs::read_to_string(&path).map(|text| text.trim().to_owned());
    kept.ok()
        .filter(|kept| kept.len() >= SHORTEST && kept.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        .unwrap_or_else(|| {
            let (fresh, mut options) = (token::draw(), std::fs::File::options());
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let _ = std::fs::remove_file(&path);
            if let Err(error) =
                options.write(true).create_new(true).open(&path).and_then(|mut file| writeln!(file, "{fresh}"))
            {
                tracing::warn!(%error, "the host's token cannot be kept, so it will change at the next start");
            }
            fresh
        })
}

/// A request that bears the token.
pub(super) struct Host(pub(super) Arc<Server>);

impl FromRequestParts<Arc<Server>> for Host {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Answer<Self> {
        // Hashes are compared, so the time that it takes tells nothing of the token.
        match token::borne_by(&parts.headers) == Some(Digest::of(&server.lab.token)) {
            true => Ok(Self(Arc::clone(server))),
            false => Err(Refusal::forbidden(
                "the lab is for whoever runs this server; open the lab's address that it printed when it started",
            )),
        }
    }
}
