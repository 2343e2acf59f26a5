//! The secrets that hold seats, of which only the digests are kept, and the one that opens the lab.

use axum::http::{HeaderMap, header};
use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// 190 bits. With so many, a quick hash needs no salt, and timing a comparison of digests tells nothing.
const LENGTH: usize = 32;

pub fn draw() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), LENGTH)
}

/// The token that a request bears. Any scheme but `Bearer` is a proxy's own business.
pub(super) fn borne_by(headers: &HeaderMap) -> Option<Digest> {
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
