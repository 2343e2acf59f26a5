//! Bearer tokens: those of seats, tables and people, of which only the digests are stored, and the host's.

use axum::http::{HeaderMap, header};
use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// 190 bits. That is enough for a fast hash with no salt, and the timing of a comparison of digests reveals nothing.
const LENGTH: usize = 32;

pub fn draw() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), LENGTH)
}

/// The form in which an app stores a key.
pub fn digest(key: &str) -> String {
    Digest::of(key).0
}

/// Whether [`draw`] could have made it.
pub(super) fn is_well_formed(token: &str) -> bool {
    token.len() == LENGTH && token.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// A request's bearer token. Other schemes are ignored, since they may be meant for a proxy.
pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

pub(super) fn bearer_digest(headers: &HeaderMap) -> Option<Digest> {
    bearer(headers).map(Digest::of)
}

/// SHA-256, in hexadecimal.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Digest(pub(super) String);

impl Digest {
    pub(super) fn of(text: &str) -> Self {
        Self(Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect())
    }
}
