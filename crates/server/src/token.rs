//! Bearer tokens: those for seats, of which only the digests are stored, and the one for the lab.

use axum::http::{HeaderMap, header};
use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// 190 bits. That is enough for a fast hash with no salt, and the timing of a comparison of digests reveals nothing.
const LENGTH: usize = 32;

pub fn draw() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), LENGTH)
}

/// The digest of a request's bearer token. Other schemes are ignored, since they may be meant for a proxy.
pub(super) fn bearer_digest(headers: &HeaderMap) -> Option<Digest> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Digest::of(token.trim()))
}

/// SHA-256, in hexadecimal.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Digest(pub(super) String);

impl Digest {
    pub(super) fn of(text: &str) -> Self {
        Self(Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect())
    }
}
