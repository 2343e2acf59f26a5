//! A person's secret key, and encryption with it.

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::Server;
use crate::token::{self, Digest};

const NONCE_BYTES: usize = 24;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Key(String);

impl Key {
    pub(super) fn draw() -> Self {
        Self(token::draw())
    }

    /// Only a whole key is taken, so that a link which was cut off is noticed.
    pub(super) fn parse(text: &str) -> Option<Self> {
        token::is_well_formed(text).then(|| Self(text.to_owned()))
    }

    /// The key that leads to whoever has opened the host's link.
    pub(super) fn of_host(server: &Server) -> Self {
        Self::private("host", server)
    }

    /// A key that no client can send, since [`Key::parse`] refuses it. It changes with the host's token.
    pub(super) fn private(purpose: &str, server: &Server) -> Self {
        Self(format!("{purpose}:{}", server.host_token()))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn digest(&self) -> String {
        Digest::of(&self.0).0
    }

    /// Where a value is stored. It does not reveal the name, which may hold a game's address or a token.
    pub(super) fn slot(&self, name: &str) -> String {
        Digest::of(&format!("{} {name}", self.0)).0
    }

    /// Encrypts a value as JSON, after a random nonce.
    pub(super) fn seal(&self, value: &impl Serialize) -> Vec<u8> {
        let (nonce, json) = (rand::random::<[u8; NONCE_BYTES]>(), serde_json::to_vec(value).unwrap_or_default());
        [&nonce[..], &self.cipher().encrypt(&nonce.into(), &json[..]).unwrap_or_default()].concat()
    }

    /// Returns `None` unless this key sealed exactly these bytes.
    pub(super) fn open<T: DeserializeOwned>(&self, sealed: &[u8]) -> Option<T> {
        let (&nonce, encrypted) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        serde_json::from_slice(&self.cipher().decrypt(&nonce.into(), encrypted).ok()?).ok()
    }

    /// The prefix keeps the cipher's key apart from the digest, which is stored.
    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&Sha256::digest(format!("seal {}", self.0)))
    }
}

#[test]
fn only_the_key_that_sealed_a_value_opens_it_and_only_if_it_is_whole() {
    let (key, other) = (Key::draw(), Key::draw());
    let sealed = key.seal(&"a secret");
    assert_eq!((key.open(&sealed), other.open::<String>(&sealed)), (Some("a secret".to_owned()), None));
    assert_ne!(key.seal(&"a secret"), sealed);
    for index in 0..sealed.len() {
        let mut changed = sealed.clone();
        changed[index] ^= 1;
        assert_eq!((key.open::<String>(&changed), key.open::<String>(&sealed[..index])), (None, None));
    }
}
