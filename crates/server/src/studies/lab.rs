//! The server's studies. Each is a folder in the format that `sweep` writes, and only one runs at a time.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::UNIX_EPOCH;

use axum::http::StatusCode;
use quadrille_core::files::{self, failure};
use quadrille_core::registry::Registry;
use quadrille_core::{Error, Result, refuse};
use quadrille_lab::study::{Results, Run, Shard, Study, Summary, catch_up};
use quadrille_lab::{Manifest, SUMMARY};

use super::messages::{StudyHeading, StudyState, StudyView};
use crate::error::{ApiError, ApiResult};
use crate::{Server, bots, locked};

const MAX_COMBINATIONS: usize = 200;
const MAX_STUDIES: usize = 1000;

pub(crate) struct Lab {
    root: PathBuf,
    /// The study that is running, or else the last one that ran.
    job: Mutex<Option<Arc<Job>>>,
}

struct Job {
    id: String,
    stop: Arc<AtomicBool>,
    view: Mutex<StudyView>,
}

impl Job {
    fn is_running(&self) -> bool {
        locked(&self.view).heading.state == StudyState::Running
    }
}

/// Parses a study that came over the network. Whoever sent it, it may not start an outside program.
pub(super) fn read(text: &str, registry: &Registry) -> Result<Study> {
    let study = Study::read(text.as_bytes(), registry)?;
    if !study.programs().is_empty() {
        refuse!("the app starts no outside engines; run this study with quadrille sweep");
    }
    match study.labels().len() {
        many if many > MAX_COMBINATIONS => {
            refuse!("{many} combinations are over the app's limit of {MAX_COMBINATIONS}; quadrille sweep takes more")
        }
        _ => Ok(study),
    }
}

impl Lab {
    pub(crate) fn open(data: &Path, registry: &Registry) -> Result<Self> {
        let root = data.join("studies");
        files::create_private_folder(&root)?;
        files::make_private(&root)?;
        // If the server was killed during a study, that study's summary lacks some of its games.
        for folder in root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            if let Err(error) = catch_up(&folder, registry) {
                tracing::warn!(%error, "a study's summary could not be brought up to date");
            }
        }
        Ok(Self { root, job: Mutex::default() })
    }

    pub(super) fn folder(&self, id: &str) -> ApiResult<PathBuf> {
        let folder = Some(self.root.join(id))
            .filter(|folder| id.bytes().all(|byte| byte.is_ascii_alphanumeric()) && folder.join(SUMMARY).exists());
        folder.ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "this server has no study at that address"))
    }

    fn job_of(&self, id: &str) -> Option<Arc<Job>> {
        locked(&self.job).clone().filter(|job| job.id == id)
    }

    pub(super) fn view(&self, id: &str) -> ApiResult<StudyView> {
        self.job_of(id).map_or_else(|| Ok(stored(&self.folder(id)?, id)?), |job| Ok(locked(&job.view).clone()))
    }

    /// Lists the studies, newest first.
    pub(super) fn list(&self) -> Vec<StudyHeading> {
        let ids = self
            .root
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        let mut headings: Vec<_> = ids.filter_map(|id| Some(self.view(&id).ok()?.heading)).collect();
        headings.sort_by_key(|heading| std::cmp::Reverse(heading.began));
        headings
    }

    /// Stops the study `id`, or with `None` whichever study is running.
    pub(crate) fn cancel(&self, id: Option<&str>) {
        if let Some(job) = locked(&self.job).as_ref().filter(|job| id.is_none_or(|id| id == job.id)) {
            job.stop.store(true, Ordering::Relaxed);
        }
    }

    pub(super) fn delete(&self, id: &str) -> ApiResult<()> {
        let (mut job, folder) = (locked(&self.job), self.folder(id)?);
        if job.as_ref().is_some_and(|job| job.id == id && job.is_running()) {
            return Err(ApiError::conflict("cancel the study before you delete it"));
        }
        job.take_if(|job| job.id == id);
        Ok(std::fs::remove_dir_all(&folder).map_err(|error| failure("delete", &folder, &error))?)
    }

    /// Starts or resumes a study on a new thread. It returns once the study's folder is ready.
    pub(super) fn play(server: &Arc<Server>, id: &str, study: Study) -> ApiResult<StudyView> {
        let (mut current, folder) = (locked(&server.lab.job), server.lab.root.join(id));
        if current.as_ref().is_some_and(|job| job.is_running()) {
            return Err(ApiError::conflict("another study is running; wait for it, or cancel it"));
        }
        if !folder.exists() && server.lab.root.read_dir().is_ok_and(|studies| studies.count() >= MAX_STUDIES) {
            return Err(ApiError::conflict(format!("the limit is {MAX_STUDIES} studies; delete some")));
        }
        let ((ready, opened), id, server, task) =
            (mpsc::channel(), id.to_owned(), Arc::clone(server), server.tasks.token());
        let work = move || {
            let begun = Run::open(&study, &folder, Shard::WHOLE).and_then(|run| {
                run.publish(&server.registry)?;
                let mut view = stored(&folder, &id)?;
                view.heading.state = StudyState::Running;
                Ok((run, Arc::new(Job { id, stop: Arc::default(), view: Mutex::new(view) })))
            });
            let _ = ready.send(begun.as_ref().map(|(_, job)| Arc::clone(job)).map_err(Error::clone));
            if let Ok((run, job)) = begun {
                bots::lower_thread_priority();
                job.run_to_end(run, &server.registry);
            }
            drop(task);
        };
        let failed = || Error::system("the study could not be started");
        std::thread::Builder::new().name("study".to_owned()).spawn(work).map_err(|_| failed())?;
        let job = current.insert(opened.recv().map_err(|_| failed())??);
        Ok(locked(&job.view).clone())
    }
}

impl Job {
    fn run_to_end(&self, mut run: Run<'_>, registry: &Registry) {
        let first = locked(&self.view).clone();
        let view_of = |summary| StudyView::new(&self.id, first.heading.began, &first.text, summary);
        let watch = |results: &Results<'_>| {
            let mut view = view_of(Summary::of(results, false));
            (view.heading.state, view.progress) = (StudyState::Running, results.progress());
            *locked(&self.view) = view;
        };
        // Catch a bot's panic, which would otherwise leave the study marked as running for ever.
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run.play(None, &self.stop, watch)));
        let published = run.publish(registry);
        // Release the folder's lock first, so that a client that sees the study stop can resume it at once.
        drop(run);
        let error =
            played.unwrap_or_else(|_| Err(Error::system("a bot failed"))).err().or(published.as_ref().err().cloned());
        let mut view = published.map_or_else(|_| first.clone(), view_of);
        if view.heading.state == StudyState::Running {
            view.heading.state = StudyState::Stopped;
        }
        view.error = error.map(|error| error.to_string());
        *locked(&self.view) = view;
    }
}

fn stored(folder: &Path, id: &str) -> Result<StudyView> {
    let (manifest, path) = (Manifest::of(folder)?, folder.join(SUMMARY));
    let bytes = std::fs::read(&path).map_err(|error| failure("read", &path, &error))?;
    let summary = serde_json::from_slice(&bytes)
        .map_err(|error| Error::system(format!("the study's {SUMMARY} is damaged: {error}")))?;
    let began = Manifest::written(folder).and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    Ok(StudyView::new(id, began.as_millis() as u64, &manifest.study, summary))
}
