//! The small study that any visitor may ask for: one set of rules, on one core, for a short time.
//!
//! The server writes the study's file itself, so a visitor chooses only the game and its options.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use quadrille_core::files;
use quadrille_core::registry::Match;
use quadrille_lab::Manifest;
use quadrille_lab::study::Study;
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::job::{Limits, Task};
use super::lab::{self, RULE_FILE_EXTENSION};
use super::messages::StudyView;
use crate::Server;
use crate::error::{ApiError, ApiResult};
use crate::messages::cut_short;
use crate::token::Digest;
use crate::visitors::{Rate, Visitor};

const ID_PREFIX: &str = "small";
const ID_DIGITS: usize = 32;
const GAMES: u32 = 100;
/// It then stops, and can be resumed.
const MAX_MINUTES: u64 = 2;
/// The bots think as hard as lets the games finish in about this time, from a sixteenth of the lab's effort to all.
const INTENDED_TIME: Duration = Duration::from_secs(40);
const MAX_HALVINGS: u32 = 4;
/// The games at the two lower efforts add a quarter and a sixteenth.
const WORK_PER_GAME: f64 = 1.3;
const MAX_TIMING: Duration = Duration::from_secs(1);
const RUNNING_PER_CORE: usize = 4;
/// Each game in a journal holds the rules. One visitor's allowance of studies must be a small part of all that is kept.
const MAX_JOURNAL_BYTES: u64 = 10_000_000;
/// Past either, the oldest are deleted.
const MAX_KEPT: usize = 1000;
const MAX_KEPT_BYTES: u64 = 1_000_000_000;

pub(super) struct SmallStudies {
    pub(super) root: PathBuf,
    /// There are none if the host has switched these studies off.
    permits: Option<Arc<Semaphore>>,
}

impl SmallStudies {
    pub(super) fn new(data: &Path, are_allowed: bool) -> Self {
        let running = RUNNING_PER_CORE * std::thread::available_parallelism().map_or(1, usize::from);
        Self { root: data.join("small-studies"), permits: are_allowed.then(|| Arc::new(Semaphore::new(running))) }
    }

    /// The host's studies have shorter ids.
    pub(super) fn has(id: &str) -> bool {
        id.starts_with(ID_PREFIX) && id.len() == ID_PREFIX.len() + ID_DIGITS
    }

    fn admit(&self, visitor: &Visitor) -> ApiResult<Vec<OwnedSemaphorePermit>> {
        let off = || ApiError::forbidden("whoever runs this server has switched off studies for visitors");
        let busy = "other visitors' studies are taking all the room; try again in a minute";
        let (shared, own) = (Arc::clone(self.permits.as_ref().ok_or_else(off)?), visitor.study_permit()?);
        let shared = shared.try_acquire_owned().map_err(|_| ApiError::new(StatusCode::SERVICE_UNAVAILABLE, busy))?;
        visitor.spend(Rate::Studies).map(|()| vec![own, shared])
    }
}

/// The same person who asks again about the same rules gets the same study, so a reload starts nothing.
pub(super) fn start(server: &Arc<Server>, visitor: &Visitor, asker: &str, game: &Match) -> ApiResult<StudyView> {
    let id = format!("{ID_PREFIX}{}", &Digest::of(&format!("{asker} {}", game.record())).0[..ID_DIGITS]);
    if let Ok(view) = server.lab.view(&id) {
        return Ok(view);
    }
    let permits = server.lab.small.admit(visitor)?;
    let study = |halvings| lab::read(&file_for(server, game, halvings), server);
    let (quickest, time_limit) = (study(MAX_HALVINGS)?, || stopped_after(MAX_TIMING, Arc::default()));
    // The first game includes learning the rules, which also grows with the effort.
    let (first, later) = (quickest.time_one_game(&time_limit())?, quickest.time_one_game(&time_limit())?);
    let timing = (first + later * (GAMES - 1)).mul_f64(WORK_PER_GAME);
    let time_at = |halvings: u32| timing * (1 << (MAX_HALVINGS - halvings));
    let halvings = (0..MAX_HALVINGS).find(|&halvings| time_at(halvings) <= INTENDED_TIME).unwrap_or(MAX_HALVINGS);
    files::create_private_folder(&server.lab.small.root)?;
    delete_oldest(server);
    play(server, id, study(halvings)?, permits)
}

pub(super) fn resume(server: &Arc<Server>, visitor: &Visitor, id: String) -> ApiResult<StudyView> {
    let (folder, permits) = (server.lab.folder(&id)?, server.lab.small.admit(visitor)?);
    play(server, id, lab::reread(&folder, &server.registry)?, permits)
}

fn play(server: &Arc<Server>, id: String, study: Study, permits: Vec<OwnedSemaphorePermit>) -> ApiResult<StudyView> {
    let (job, folder) = (server.lab.add_job(&id, permits)?, server.lab.small.root.join(&id));
    let limits = Limits { time: Duration::from_secs(60 * MAX_MINUTES), journal_bytes: MAX_JOURNAL_BYTES };
    stopped_after(limits.time, Arc::clone(&job.stop));
    Ok(job.start(server, Task { id, folder, study, limits: Some(limits) })?)
}

fn stopped_after(time: Duration, stop: Arc<AtomicBool>) -> Arc<AtomicBool> {
    let flag = Arc::clone(&stop);
    tokio::spawn(async move {
        tokio::time::sleep(time).await;
        flag.store(true, Ordering::Relaxed);
    });
    stop
}

/// Its first line tells the visitor its limits. A JSON string is also a TOML string.
fn file_for(server: &Server, game: &Match, halvings: u32) -> String {
    let extension = if server.registry.has(game.game()) { "" } else { RULE_FILE_EXTENSION };
    let thinking = match halvings {
        0 => "as hard as".to_owned(),
        _ => format!("1/{} as hard as", 1 << halvings),
    };
    let options: String =
        game.settings().given().map(|(key, value)| format!("{} = {}\n", json!(key), json!(value))).collect();
    format!(
        "# This is a small study: {GAMES} games at each effort, by bots that think {thinking} in a full one. \
         It stops after {MAX_MINUTES} minutes, and can then be resumed.\n\
         title = {}\ngame = {}\ngames = {GAMES}\neffort = {}\nskill_games = 0\nopening_games = 0\n\n[set]\n{options}",
        json!(format!("Is {} fair?", cut_short(&game.kind().about().title, 100))),
        json!(format!("{}{extension}", game.game())),
        0.5_f64.powi(halvings as i32),
    )
}

fn delete_oldest(server: &Server) {
    let entries = |folder: &Path| folder.read_dir().into_iter().flatten().flatten();
    let mut studies: Vec<_> = entries(&server.lab.small.root).collect();
    studies.sort_by_cached_key(|study| std::cmp::Reverse(Manifest::written(&study.path())));
    let mut bytes = 0;
    for (newer, study) in studies.iter().enumerate() {
        bytes += entries(&study.path()).filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum::<u64>();
        if (newer + 1 >= MAX_KEPT || bytes > MAX_KEPT_BYTES)
            && !server.lab.is_running(&study.file_name().to_string_lossy())
        {
            let _ = std::fs::remove_dir_all(study.path());
        }
    }
}

#[test]
fn four_run_for_each_core() {
    let studies = SmallStudies::new(Path::new(""), true);
    let admit = || studies.admit(&Visitor::new(std::num::NonZero::<u32>::MIN, crate::untrusted::Threads::new())).ok();
    let mut running: Vec<_> = std::iter::from_fn(admit).collect();
    assert_eq!(running.len(), 4 * std::thread::available_parallelism().unwrap().get());
    running.pop();
    assert!(admit().is_some());
}
