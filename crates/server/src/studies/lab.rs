//! The server's studies. Each is a folder in the format that `sweep` writes. The host runs one at a time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::UNIX_EPOCH;

use axum::http::StatusCode;
use quadrille_core::files::{self, failure};
use quadrille_core::registry::Registry;
use quadrille_core::{Error, Result, refuse};
use quadrille_lab::study::{Study, catch_up};
use quadrille_lab::{Manifest, SUMMARY};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::job::{Job, Task};
use super::messages::{StudyHeading, StudyView};
use super::small::SmallStudies;
use crate::error::{ApiError, ApiResult};
use crate::{Server, locked};

const MAX_COMBINATIONS: usize = 200;
const MAX_STUDIES: usize = 1000;
/// A study names a visitor's rule file as it would be downloaded, so that `sweep` takes the same text.
pub(super) const RULE_FILE_EXTENSION: &str = ".game";

pub(crate) struct Lab {
    root: PathBuf,
    pub(super) small: SmallStudies,
    hosts_permit: Arc<Semaphore>,
    /// The studies that are running, and those that have ended since one was last started.
    jobs: Mutex<HashMap<String, Arc<Job>>>,
}

/// Parses a study that came over the network. Whoever sent it, it may not start an outside program or open a file.
pub(super) fn read(text: &str, server: &Server) -> Result<Study> {
    let find_game = |game: &str| {
        let name = game.strip_suffix(RULE_FILE_EXTENSION).filter(|name| name.contains('-'))?;
        Some(server.kind(name).map_err(|error| Error::input(error.to_string())))
    };
    let study = Study::read_finding(text.as_bytes(), &server.registry, &find_game)?;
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

/// A stored study, under the rules that it began with.
pub(super) fn reread(folder: &Path, registry: &Registry) -> Result<Study> {
    let study = Study::stored(&Manifest::of(folder)?, registry)?;
    if !study.programs().is_empty() {
        refuse!("the app starts no outside engines; run this study with quadrille sweep");
    }
    Ok(study)
}

impl Lab {
    pub(crate) fn open(data: &Path, registry: &Registry, visitors_may_study: bool) -> Result<Self> {
        let root = data.join("studies");
        files::create_private_folder(&root)?;
        files::make_private(&root)?;
        // If the server was killed during a study, that study's summary lacks some of its games.
        for folder in root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            if let Err(error) = catch_up(&folder, registry) {
                tracing::warn!(%error, "a study's summary could not be brought up to date");
            }
        }
        let small = SmallStudies::new(data, visitors_may_study);
        Ok(Self { root, small, hosts_permit: Arc::new(Semaphore::new(1)), jobs: Mutex::default() })
    }

    pub(super) fn folder(&self, id: &str) -> ApiResult<PathBuf> {
        let root = if SmallStudies::has(id) { &self.small.root } else { &self.root };
        let folder = Some(root.join(id))
            .filter(|folder| id.bytes().all(|byte| byte.is_ascii_alphanumeric()) && folder.join(SUMMARY).exists());
        folder.ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "this server has no study at that address"))
    }

    pub(super) fn is_running(&self, id: &str) -> bool {
        locked(&self.jobs).get(id).is_some_and(|job| job.is_running())
    }

    pub(super) fn view(&self, id: &str) -> ApiResult<StudyView> {
        let job = locked(&self.jobs).get(id).cloned();
        let view = job.and_then(|job| locked(&job.view).clone());
        view.map_or_else(|| Ok(stored(&self.folder(id)?, id, SmallStudies::has(id))?), Ok)
    }

    /// Lists the host's studies, newest first.
    pub(super) fn list(&self) -> Vec<StudyHeading> {
        let entries = self.root.read_dir().into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut headings: Vec<_> = ids.filter_map(|id| Some(self.view(&id).ok()?.heading)).collect();
        headings.sort_by_key(|heading| std::cmp::Reverse(heading.began));
        headings
    }

    /// Stops the study `id`, or with `None` every study.
    pub(crate) fn cancel(&self, id: Option<&str>) {
        locked(&self.jobs).iter().filter(|(own, _)| id.is_none_or(|id| id == *own)).for_each(|(_, job)| job.cancel());
    }

    pub(super) fn delete(&self, id: &str) -> ApiResult<()> {
        let (mut jobs, folder) = (locked(&self.jobs), self.folder(id)?);
        if jobs.get(id).is_some_and(|job| job.is_running()) {
            return Err(ApiError::conflict("cancel the study before you delete it"));
        }
        jobs.remove(id);
        Ok(std::fs::remove_dir_all(&folder).map_err(|error| failure("delete", &folder, &error))?)
    }

    /// Starts or resumes one of the host's studies.
    pub(super) fn play(server: &Arc<Server>, id: &str, study: Study) -> ApiResult<StudyView> {
        let (lab, folder) = (&server.lab, server.lab.root.join(id));
        let busy = |_| ApiError::conflict("another study is running; wait for it, or cancel it");
        let permit = Arc::clone(&lab.hosts_permit).try_acquire_owned().map_err(busy)?;
        if !folder.exists() && lab.root.read_dir().is_ok_and(|studies| studies.count() >= MAX_STUDIES) {
            return Err(ApiError::conflict(format!("the limit is {MAX_STUDIES} studies; delete some")));
        }
        Ok(lab.add_job(id, vec![permit])?.start(server, Task { id: id.to_owned(), folder, study, limits: None })?)
    }

    pub(super) fn add_job(&self, id: &str, permits: Vec<OwnedSemaphorePermit>) -> ApiResult<Arc<Job>> {
        let mut jobs = locked(&self.jobs);
        jobs.retain(|_, job| job.is_running());
        if jobs.contains_key(id) {
            return Err(ApiError::conflict("this study is running already"));
        }
        Ok(Arc::clone(jobs.entry(id.to_owned()).or_insert(Arc::new(Job::new(permits)))))
    }
}

pub(super) fn stored(folder: &Path, id: &str, is_small: bool) -> Result<StudyView> {
    let (manifest, path) = (Manifest::of(folder)?, folder.join(SUMMARY));
    let bytes = std::fs::read(&path).map_err(|error| failure("read", &path, &error))?;
    let summary = serde_json::from_slice(&bytes)
        .map_err(|error| Error::system(format!("the study's {SUMMARY} is damaged: {error}")))?;
    let began = Manifest::written(folder).and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    Ok(StudyView::new(id, began.as_millis() as u64, &manifest.study, is_small, summary))
}
