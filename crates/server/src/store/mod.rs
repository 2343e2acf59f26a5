//! The SQLite database, in which games outlive the page and the server.
//!
//! A game is a heading and a list of events that only grows. One thread writes, and puts all the
//! changes that are waiting into one commit, so that many moves share one wait for the disk.

mod backup;
mod disk;
mod fault;
mod opening;
mod rows;
mod uptime;
mod writer;

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};

use quadrille_core::Result;
use rusqlite::Connection;

use super::refusal::{ApiError, ApiResult};
use super::{App, locked};
pub use backup::back_up;
use fault::{Fault, Health};
pub(super) use rows::{Change, Heading, Listing, Row, Stamp};
use uptime::Uptime;
use writer::Writer;

const FILE: &str = "quadrille.sqlite";

/// Every method but [`Store::now`] and [`Store::health`] waits for the disk.
pub struct Store {
    reader: Mutex<Connection>,
    writer: Writer,
    health: Arc<Health>,
    uptime: Arc<Uptime>,
    /// Last, so that it is held until the database is closed.
    _lock: File,
}

impl Store {
    pub(super) fn open(folder: &Path, apps: &[App]) -> Result<Self> {
        let lock = opening::lock(folder)?;
        let path = folder.join(FILE);
        opening::make_private(&path)?;
        let opened = opening::for_writing(&path, apps, disk::is_local(folder));
        let (connection, uptime) = opened.map_err(|error| error.at(path.display()))?;
        let reader = Mutex::new(opening::for_reading(&path).map_err(|error| error.at(path.display()))?);
        let (health, uptime) = (Arc::default(), Arc::new(Uptime::from(uptime)));
        let writer = Writer::start(connection, Arc::clone(&health), Arc::clone(&uptime))?;
        Ok(Self { reader, writer, health, uptime, _lock: lock })
    }

    pub fn now(&self) -> Stamp {
        let time = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64);
        Stamp { time, uptime: self.uptime.now() }
    }

    /// Why nothing can be written, if the last attempt failed.
    pub(super) fn health(&self) -> ApiResult<()> {
        self.health.fault().map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Returns once the change is on disk. If it fails, none of it was made.
    pub(super) fn write(&self, change: Change) -> ApiResult<()> {
        match self.change(move |database| rows::make(database, &change))? {
            true => Ok(()),
            false => Err(ApiError::conflict("a game is already under way in a room of that name")),
        }
    }

    /// The same for any statements, which may be run twice. They say whether they made their change.
    pub fn change(&self, make: impl Fn(&Connection) -> rusqlite::Result<bool> + Send + 'static) -> ApiResult<bool> {
        Ok(self.writer.write(Box::new(make))?)
    }

    /// Writes down the uptime if a player's clock is running, or to learn whether a fault has cleared.
    pub(super) fn keep_time(&self) -> ApiResult<()> {
        if self.health.fault().is_some() || self.read(rows::is_any_due)? {
            self.change(|_| Ok(true))?;
        }
        Ok(())
    }

    pub(super) fn game(&self, kind: &str, address: &str) -> ApiResult<Option<(Heading, Vec<Row>)>> {
        self.read(|connection| rows::game(connection, kind, address))
    }

    pub(super) fn room_named(&self, name: &str) -> ApiResult<Option<String>> {
        self.read(|connection| rows::room_named(connection, name, self.now().time))
    }

    /// The summaries of the latest listed rooms with a free seat.
    pub(super) fn open_rooms(&self, most: usize) -> ApiResult<Vec<String>> {
        self.read(|connection| rows::open_rooms(connection, most, self.now().time))
    }

    /// The summaries of those of these rooms that exist.
    pub(super) fn rooms(&self, addresses: &[String]) -> ApiResult<Vec<String>> {
        self.read(|connection| rows::rooms(connection, addresses))
    }

    /// The addresses of rooms in which time ran out between two uptimes.
    pub(super) fn rooms_due(&self, from: i64, to: i64) -> ApiResult<Vec<String>> {
        self.read(|connection| rows::rooms_due(connection, from, to))
    }

    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> ApiResult<T> {
        query(&locked(&self.reader)).map_err(|error| {
            let fault = Fault::from(error);
            if fault == Fault::Damaged {
                self.health.note(Some(&fault), &self.uptime);
            }
            fault.into()
        })
    }
}
