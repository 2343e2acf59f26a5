//! Playing a study on a thread of its own.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use quadrille_core::registry::Registry;
use quadrille_core::{Error, Result};
use quadrille_lab::study::{Results, Run, Shard, Study, Summary};
use tokio::sync::OwnedSemaphorePermit;

use super::lab::stored;
use super::messages::{StudyState, StudyView};
use crate::work::{LOWEST_PRIORITY, set_thread_priority};
use crate::{Server, locked};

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
    pub(super) is_small: bool,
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
            set_thread_priority(LOWEST_PRIORITY);
            match task.open(&server.registry) {
                Ok((run, view)) => {
                    *locked(&job.view) = Some(view.clone());
                    let _ = ready.send(Ok(view.clone()));
                    job.run_to_end(run, &view, task.is_small.then_some(1), &server.registry);
                }
                Err(error) => drop(ready.send(Err(error))),
            }
            drop(token);
        };
        let failed = || Error::system("the study could not be started");
        let spawned = std::thread::Builder::new().name("study".to_owned()).spawn(work).map_err(|_| failed());
        spawned.and_then(|_| opened.recv().map_err(|_| failed())?).inspect_err(|_| locked(&self.permits).clear())
    }

    fn run_to_end(&self, mut run: Run<'_>, first: &StudyView, threads: Option<usize>, registry: &Registry) {
        let watch = |results: &Results<'_>| {
            let mut view = first.with(Summary::of(results, false));
            (view.heading.state, view.progress) = (StudyState::Running, results.progress());
            *locked(&self.view) = Some(view);
        };
        // Catch a bot's panic, which would otherwise leave the study marked as running for ever.
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run.play(threads, &self.stop, watch)));
        let published = run.publish(registry);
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

impl Task {
    fn open(&self, registry: &Registry) -> Result<(Run<'_>, StudyView)> {
        let open = || Run::open(&self.study, &self.folder, Shard::WHOLE);
        // A small study that another build began is soon played again.
        let run = open().or_else(|error| match self.is_small && std::fs::remove_dir_all(&self.folder).is_ok() {
            true => open(),
            false => Err(error),
        })?;
        run.publish(registry)?;
        let mut view = stored(&self.folder, &self.id, self.is_small)?;
        view.heading.state = StudyState::Running;
        Ok((run, view))
    }
}
