//! The one thread that writes. Changes that arrive during a commit are batched into the next one.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use quadrille_core::{Error, Result};
use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;

use super::error::{Health, StoreError};
use super::opening;
use super::rows;
use super::uptime::Uptime;

type Outcome = std::result::Result<bool, StoreError>;

type Change = Box<dyn Fn(&Connection) -> rusqlite::Result<bool> + Send>;

struct Job {
    change: Change,
    /// Whether it deletes something that must not stay in the write-ahead log.
    is_erasure: bool,
    done: Box<dyn FnOnce(Outcome) + Send>,
}

/// Dropping it finishes the waiting changes and closes the database.
pub(super) struct Writer(Option<(Sender<Job>, JoinHandle<()>)>);

impl Writer {
    pub(super) fn start(connection: Connection, health: Arc<Health>, uptime: Arc<Uptime>) -> Result<Self> {
        let (sender, jobs) = mpsc::channel();
        let writer = WriterThread { connection, health, uptime };
        let thread = std::thread::Builder::new().name("store".to_owned()).spawn(move || writer.run(&jobs));
        Ok(Self(Some((sender, thread.map_err(|error| Error::system(format!("cannot start a thread: {error}")))?))))
    }

    /// Blocks until the change is on disk, and returns its result.
    pub(super) fn write(&self, change: Change, is_erasure: bool) -> Outcome {
        let (done, outcome) = mpsc::channel();
        self.send(Job { change, is_erasure, done: Box::new(move |outcome| drop(done.send(outcome))) });
        outcome.recv().unwrap_or_else(closed)
    }

    /// The same, without holding up a thread. The change is made even if the future is dropped.
    pub(super) async fn write_async(&self, change: Change, is_erasure: bool) -> Outcome {
        let (done, outcome) = oneshot::channel();
        self.send(Job { change, is_erasure, done: Box::new(move |outcome| drop(done.send(outcome))) });
        outcome.await.unwrap_or_else(closed)
    }

    fn send(&self, job: Job) {
        let _ = self.0.as_ref().map(|(jobs, _)| jobs.send(job));
    }
}

fn closed<E>(_: E) -> Outcome {
    Err(StoreError::Other("it is closed".to_owned()))
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

struct WriterThread {
    connection: Connection,
    health: Arc<Health>,
    uptime: Arc<Uptime>,
}

impl WriterThread {
    fn run(mut self, jobs: &Receiver<Job>) {
        while let Ok(first) = jobs.recv() {
            let batch: Vec<_> = std::iter::once(first).chain(jobs.try_iter()).collect();
            self.process(batch);
        }
        if self.health.error() != Some(StoreError::Damaged) {
            // If this fails, the log stays beside the file, and nothing is lost.
            let _ = opening::allow_checkpoint_on_close(&self.connection);
        }
    }

    fn process(&mut self, batch: Vec<Job>) {
        let outcomes = match self.health.error() {
            Some(StoreError::Damaged) => Err(StoreError::Damaged),
            _ => self.commit(&batch).map_err(StoreError::from),
        };
        if batch.len() > 1 && outcomes.as_ref().is_err_and(|error| *error != StoreError::Damaged) {
            // Retry each change alone, so that one failure does not fail the others.
            return batch.into_iter().for_each(|alone| self.process(vec![alone]));
        }
        if outcomes.is_ok() && batch.iter().any(|job| job.is_erasure) {
            // If a backup is reading the log, this fails, and later writes overwrite it.
            let _ = self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        }
        self.health.record(outcomes.as_ref().err(), &self.uptime);
        for (index, job) in batch.into_iter().enumerate() {
            (job.done)(outcomes.as_ref().map(|made| made[index]).map_err(StoreError::clone));
        }
    }

    fn commit(&mut self, batch: &[Job]) -> rusqlite::Result<Vec<bool>> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let made = batch.iter().map(|job| (job.change)(&transaction)).collect::<rusqlite::Result<_>>()?;
        rows::set_uptime(&transaction, self.uptime.now())?;
        transaction.commit().map(|()| made)
    }
}
