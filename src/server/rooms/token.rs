//! The secrets that hold seats. Only their digests are kept.

use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// 190 bits. With so many, a quick hash needs no salt, and timing a comparison of digests tells nothing.
const LENGTH: usize = 32;

pub(super) fn draw() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), LENGTH)
}

/// SHA-256, in hexadecimal.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Digest(pub(super) String);

impl Digest {
    pub(super) fn of(text: &str) -> Self {
        Self(Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect())
    }
}
