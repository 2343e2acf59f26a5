//! The one thread that writes. Whatever arrives during a commit goes into the next one, together.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use quadrille_core::{Error, Result};
use rusqlite::{Connection, TransactionBehavior};

use super::fault::{Fault, Health};
use super::opening;
use super::rows;
use super::uptime::Uptime;

type Outcome = std::result::Result<bool, Fault>;

type Change = Box<dyn Fn(&Connection) -> rusqlite::Result<bool> + Send>;

struct Job {
    change: Change,
    done: Sender<Outcome>,
}

/// Dropping it finishes the waiting changes and closes the database.
pub(super) struct Writer(Option<(Sender<Job>, JoinHandle<()>)>);

impl Writer {
    pub(super) fn start(connection: Connection, health: Arc<Health>, uptime: Arc<Uptime>) -> Result<Self> {
        let (sender, jobs) = mpsc::channel();
        let scribe = Scribe { connection, health, uptime };
        let thread = std::thread::Builder::new().name("store".to_owned()).spawn(move || scribe.run(&jobs));
        Ok(Self(Some((sender, thread.map_err(|error| Error::system(format!("cannot start a thread: {error}")))?))))
    }

    /// Waits for the disk, and gives what the change said.
    pub(super) fn write(&self, change: Change) -> Outcome {
        let (done, outcome) = mpsc::channel();
        let sent = self.0.as_ref().and_then(|(jobs, _)| jobs.send(Job { change, done }).ok());
        sent.and_then(|()| outcome.recv().ok()).unwrap_or_else(|| Err(Fault::Other("it is closed".to_owned())))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

struct Scribe {
    connection: Connection,
    health: Arc<Health>,
    uptime: Arc<Uptime>,
}

impl Scribe {
    fn run(mut self, jobs: &Receiver<Job>) {
        while let Ok(first) = jobs.recv() {
            let group: Vec<_> = std::iter::once(first).chain(jobs.try_iter()).collect();
            self.finish(&group);
        }
        if self.health.fault() != Some(Fault::Damaged) {
            // If this fails, the log stays beside the file, and nothing is lost.
            let _ = opening::allow_checkpoint_on_close(&self.connection);
        }
    }

    fn finish(&mut self, group: &[Job]) {
        let outcomes = match self.health.fault() {
            Some(Fault::Damaged) => Err(Fault::Damaged),
            _ => self.commit(group).map_err(Fault::from),
        };
        if group.len() > 1 && outcomes.as_ref().is_err_and(|fault| *fault != Fault::Damaged) {
            // One change that does not fit must not take the others with it.
            return group.chunks(1).for_each(|alone| self.finish(alone));
        }
        self.health.note(outcomes.as_ref().err(), &self.uptime);
        for (index, job) in group.iter().enumerate() {
            let _ = job.done.send(outcomes.as_ref().map(|made| made[index]).map_err(Fault::clone));
        }
    }

    fn commit(&mut self, group: &[Job]) -> rusqlite::Result<Vec<bool>> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let made = group.iter().map(|job| (job.change)(&transaction)).collect::<rusqlite::Result<_>>()?;
        rows::set_uptime(&transaction, self.uptime.now())?;
        transaction.commit().map(|()| made)
    }
}
