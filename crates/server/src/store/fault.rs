//! What can go wrong with the database, in words, and whether it is wrong now.

use std::fmt;
use std::sync::Mutex;

use axum::http::StatusCode;
use quadrille_core::Error;
use rusqlite::{ErrorCode, ffi};

use super::uptime::Uptime;
use crate::locked;
use crate::refusal::ApiError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Fault {
    Full,
    Damaged,
    Other(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        // Over a quota or a limit on file size, SQLite says only that a write failed.
        let no_room = [ffi::SQLITE_FULL, ffi::SQLITE_IOERR_WRITE, ffi::SQLITE_IOERR_SHMSIZE];
        match error.sqlite_error() {
            Some(cause) if no_room.contains(&cause.extended_code) => Self::Full,
            Some(cause) if matches!(cause.code, ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl fmt::Display for Fault {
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

pub(super) fn unusable(fault: impl Into<Fault>) -> Error {
    Error::system(fault.into().to_string())
}

impl From<Fault> for ApiError {
    fn from(fault: Fault) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, fault.to_string())
    }
}

/// How the last write went. Damage is never forgotten, since writing on could spread it.
#[derive(Default)]
pub(super) struct Health(Mutex<Option<Fault>>);

impl Health {
    pub(super) fn fault(&self) -> Option<Fault> {
        locked(&self.0).clone()
    }

    /// Nobody can move while nothing can be written, so that time counts as downtime.
    pub(super) fn note(&self, fault: Option<&Fault>, uptime: &Uptime) {
        let mut known = locked(&self.0);
        if known.as_ref() == fault || *known == Some(Fault::Damaged) {
            return;
        }
        match fault {
            Some(fault) => tracing::error!(%fault, "the database takes no changes"),
            None => tracing::warn!("the database takes changes again"),
        }
        uptime.set_running(fault.is_none());
        *known = fault.cloned();
    }
}
