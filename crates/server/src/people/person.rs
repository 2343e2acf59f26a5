//! What can be done with a person's key, within the limits.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use rusqlite::Connection;

use super::key::Key;
use super::messages::Stored;
use super::rows::{self, ROW_BYTES, Values};
use crate::error::{ApiError, ApiResult};
use crate::visitors::{Rate, Visitor};
use crate::{Server, token};

const MAX_PERSON_BYTES: usize = 16 << 20;

/// A request that bears a person's key. Every method waits for the disk.
pub(super) struct Person {
    pub(super) server: Arc<Server>,
    pub(super) visitor: Arc<Visitor>,
    pub(super) key: Key,
}

impl FromRequestParts<Arc<Server>> for Person {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let missing = || ApiError::forbidden("this needs \"Authorization: Bearer KEY\", with a key from /api/me");
        let key = token::bearer(&parts.headers).and_then(Key::parse).ok_or_else(missing)?;
        let visitor = parts.extensions.get().cloned().ok_or_else(ApiError::busy)?;
        let check =
            |person: &Self| match person.server.store.read(|database| rows::is_withdrawn(database, &person.key))? {
                true => Err(ApiError::forbidden("this browser was signed out from another device; reload the page")),
                false => Ok(()),
            };
        let person = Self { server: Arc::clone(server), visitor, key };
        person.visitor.worker().await.run(move || check(&person).map(|()| person)).await
    }
}

impl Person {
    pub(super) async fn work<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        self.visitor.worker().await.run(move || work(&self)).await
    }

    /// A cursor names the person as well as the revision, since a key that is joined to another has missed its values.
    pub(super) fn stored(&self, cursor: &str) -> ApiResult<Stored> {
        self.server.store.read(|database| {
            let snapshot = database.unchecked_transaction()?;
            let person = rows::person_of(&snapshot, &self.key)?;
            let tag = person.slot("");
            let after = cursor.strip_prefix(&tag).and_then(|revision| revision.parse().ok());
            let (values, revision) = rows::values(&snapshot, &person, after.unwrap_or(0))?;
            Ok(Stored { values, cursor: format!("{tag}{revision}") })
        })
    }

    pub(super) fn write(&self, values: Values) -> ApiResult<()> {
        let key = self.key.clone();
        let added: usize = values.iter().map(|(name, value)| name.len() + value.get().len() + ROW_BYTES).sum();
        let others = |database: &Connection| rows::size(database, &rows::person_of(database, &key)?, values.keys());
        let (before, after) = (self.size_of(&key)?, self.server.store.read(others)? + added);
        check_size(if after > before { after } else { 0 })?;
        // Only growth is charged, since a draft is written again at every edit.
        self.visitor.spend_storage(after.saturating_sub(before))?;
        let write = move |database: &Connection| {
            let person = rows::person_of(database, &key)?;
            values.iter().try_for_each(|(name, value)| rows::write(database, &person, name, value)).map(|()| true)
        };
        self.server.store.change(write).map(drop)
    }

    pub(super) fn join(&self, other: Key) -> ApiResult<()> {
        let (key, store) = (self.key.clone(), &self.server.store);
        if store.read(|database| Ok(rows::person_of(database, &key)? != rows::person_of(database, &other)?))? {
            check_size(self.size_of(&key)? + self.size_of(&other)?)?;
            self.visitor.spend(Rate::Talk)?;
            self.visitor.spend_storage(ROW_BYTES)?;
            store.change(move |database| rows::join(database, &key, &other).map(|()| true))?;
        }
        Ok(())
    }

    /// The host's token goes on leading to the host, so that they can always get back in.
    pub(super) fn replace_keys(&self, new: Key) -> ApiResult<()> {
        self.visitor.spend(Rate::Talk)?;
        self.visitor.spend_storage(ROW_BYTES)?;
        let (key, hosts) = (self.key.clone(), Key::of_host(&self.server));
        let replace = move |database: &Connection| {
            let is_new = !rows::is_known(database, &new)? && new != key;
            is_new.then(|| rows::replace_keys(database, &key, &new, &hosts)).transpose().map(|done| done.is_some())
        };
        self.server.store.change(replace)?.then_some(()).ok_or_else(|| ApiError::conflict("that key is not new"))
    }

    /// How many bytes of values a key leads to.
    pub(super) fn size_of(&self, key: &Key) -> ApiResult<usize> {
        self.server.store.read(|database| rows::size(database, &rows::person_of(database, key)?, [].iter()))
    }
}

fn check_size(bytes: usize) -> ApiResult<()> {
    let message = || format!("that is over the limit of {} MiB of lists and drafts", MAX_PERSON_BYTES >> 20);
    (bytes <= MAX_PERSON_BYTES).then_some(()).ok_or_else(|| ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, message()))
}
