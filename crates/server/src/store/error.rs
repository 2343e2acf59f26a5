//! Database errors, and the store's current health.

use std::fmt;
use std::sync::Mutex;

use axum::http::StatusCode;
use quadrille_core::Error;
use rusqlite::{ErrorCode, ffi};

use super::uptime::Uptime;
use crate::error::ApiError;
use crate::locked;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum StoreError {
    Full,
    Damaged,
    Other(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        // Over a quota or a limit on file size, SQLite says only that a write failed.
        let disk_full = [ffi::SQLITE_FULL, ffi::SQLITE_IOERR_WRITE, ffi::SQLITE_IOERR_SHMSIZE];
        match error.sqlite_error() {
            Some(cause) if disk_full.contains(&cause.extended_code) => Self::Full,
            Some(cause) if matches!(cause.code, ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("the server's disk is full or cannot be written, so nothing was changed"),
            Self::Damaged => f.write_str(
                "the database is damaged, or is not a database, so it is left as it is; restore it from a backup",
            ),
            Self::Other(cause) => write!(f, "the database cannot be used: {cause}"),
        }
    }
}

pub(super) fn unusable(error: impl Into<StoreError>) -> Error {
    Error::system(error.into().to_string())
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, error.to_string())
    }
}

/// The error of the last write, if it failed. `Damaged` is never cleared, since more writes could spread the damage.
#[derive(Default)]
pub(super) struct Health(Mutex<Option<StoreError>>);

impl Health {
    pub(super) fn error(&self) -> Option<StoreError> {
        locked(&self.0).clone()
    }

    /// Records a write's result. Nobody can move while writes are failing, so the uptime clock stops until they
    /// succeed.
    pub(super) fn record(&self, error: Option<&StoreError>, uptime: &Uptime) {
        let mut known = locked(&self.0);
        if known.as_ref() == error || *known == Some(StoreError::Damaged) {
            return;
        }
        match error {
            Some(error) => tracing::error!(fault = %error, "the database takes no changes"),
            None => tracing::warn!("the database takes changes again"),
        }
        uptime.set_running(error.is_none());
        *known = error.cloned();
    }
}
