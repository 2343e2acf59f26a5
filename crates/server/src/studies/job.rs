//! Playing a study on a thread of its own.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use quadrille_core::registry::Registry;
use quadrille_core::{Error, Result, work_limits};
use quadrille_lab::study::{Results, Run, Shard, Study, Summary};
use tokio::sync::OwnedSemaphorePermit;

use super::lab::stored;
use super::messages::{StudyState, StudyView};
use crate::work::{LOWEST_PRIORITY, ThreadPriority};
use crate::{Server, locked, untrusted};

pub(super) struct Job {
    pub(super) stop: Arc<AtomicBool>,
    /// There is none until its folder is ready.
    pub(super) view: Mutex<Option<StudyView>>,
    /// They are given up as it ends.
    permits: Mutex<Vec<OwnedSemaphorePermit>>,
}

pub(super) struct Task {
    pub(super) id: String,
    pub(super) folder: PathBuf,
    pub(super) study: Study,
    /// A small study has limits, and the host's has none.
    pub(super) limits: Option<Limits>,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Duration,
    pub(super) journal_bytes: u64,
}

impl Job {
    pub(super) fn new(permits: Vec<OwnedSemaphorePermit>) -> Self {
        Self { stop: Arc::default(), view: Mutex::default(), permits: Mutex::new(permits) }
    }

    pub(super) fn is_running(&self) -> bool {
        !locked(&self.permits).is_empty()
    }

    pub(super) fn cancel(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Starts or resumes a study. It returns once the study's folder is ready.
    pub(super) fn start(self: &Arc<Self>, server: &Arc<Server>, task: Task) -> Result<StudyView> {
        let ((ready, opened), job, server, token) =
            (mpsc::channel(), Arc::clone(self), Arc::clone(server), server.tasks.token());
        let work = move || {
            ThreadPriority::own().set(LOWEST_PRIORITY);
            match task.open(&server.registry) {
                Ok((run, view)) => {
                    *locked(&job.view) = Some(view.clone());
                    let _ = ready.send(Ok(view.clone()));
                    job.run_to_end(run, &view, task.limits, &server.registry);
                }
                Err(error) => drop(ready.send(Err(error))),
            }
            drop(token);
        };
        let failed = || Error::system("the study could not be started");
        let spawned = std::thread::Builder::new().name("study".to_owned()).spawn(work).map_err(|_| failed());
        spawned.and_then(|_| opened.recv().map_err(|_| failed())?).inspect_err(|_| locked(&self.permits).clear())
    }

    fn run_to_end(&self, mut run: Run<'_>, first: &StudyView, limits: Option<Limits>, registry: &Registry) {
        run.max_journal_bytes = limits.map_or(u64::MAX, |limits| limits.journal_bytes);
        let watch = |results: &Results<'_>| {
            let mut view = first.with(Summary::of(results, false));
            (view.heading.state, view.progress) = (StudyState::Running, results.progress());
            *locked(&self.view) = Some(view);
        };
        // With one thread the games are played on this one, and so within its limit.
        let threads = limits.inspect(|limits| work_limits::start(limits.time + untrusted::MAX_TIME)).map(|_| 1);
        // Catch a bot's panic, which would otherwise leave the study marked as running for ever.
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run.play(threads, &self.stop, watch)));
        let published = publish(&run, limits, registry);
        // Release the folder's lock first, so that a client that sees the study stop can resume it at once.
        drop(run);
        let error =
            played.unwrap_or_else(|_| Err(Error::system("a bot failed"))).err().or(published.as_ref().err().cloned());
        let mut view = published.map_or_else(|_| first.clone(), |summary| first.with(summary));
        if view.heading.state == StudyState::Running {
            view.heading.state = StudyState::Stopped;
        }
        view.error = error.map(|error| error.to_string());
        let mut shown = locked(&self.view);
        locked(&self.permits).clear();
        *shown = Some(view);
    }
}

/// The report replays some games, which takes as long as their rules like.
fn publish(run: &Run<'_>, limits: Option<Limits>, registry: &Registry) -> Result<Summary> {
    if limits.is_some() {
        work_limits::start(untrusted::MAX_TIME);
    }
    run.publish(registry)
}

impl Task {
    fn open(&self, registry: &Registry) -> Result<(Run<'_>, StudyView)> {
        let open = || Run::open(&self.study, &self.folder, Shard::WHOLE);
        // A small study that another build began is soon played again.
        let run =
            open().or_else(|error| match self.limits.is_some() && std::fs::remove_dir_all(&self.folder).is_ok() {
                true => open(),
                false => Err(error),
            })?;
        publish(&run, self.limits, registry)?;
        let mut view = stored(&self.folder, &self.id, self.limits.is_some())?;
        view.heading.state = StudyState::Running;
        Ok((run, view))
    }
}
