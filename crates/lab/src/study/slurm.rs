//! A study as a Slurm job array. Every node must see this program and the folder at the same paths.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use quadrille_core::files::{self, failure};
use quadrille_core::text::{counted, decode};
use quadrille_core::{Error, Result, refuse};

use super::journal::JOURNAL;
use super::plan::Study;
use super::results::Progress;
use super::run::{CSV, Run};
use super::shard::Shard;
use super::slurm_job::Job;
use crate::folder::Manifest;

const MAX_ATTEMPTS: usize = 3;
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The interval between calls of `squeue` grows up to this, since the whole cluster shares the scheduler.
const MAX_SQUEUE_INTERVAL: Duration = Duration::from_secs(30);
const MAX_SQUEUE_FAILURES: usize = 20;

pub struct Slurm<'a> {
    pub study: &'a Study,
    pub shards: usize,
    /// The number of threads for each shard.
    pub threads: usize,
    /// More arguments for `sbatch`.
    pub arguments: Vec<String>,
    pub stop: &'a AtomicBool,
    pub tell: &'a dyn Fn(&str),
    pub watch: &'a dyn Fn(Progress),
}

impl Slurm<'_> {
    /// Gives the shards' folders once all are finished, or `None` if it was stopped first.
    pub fn play(&self, out: &Path) -> Result<Option<Vec<PathBuf>>> {
        if which::which("sbatch").is_err() {
            refuse!("--on slurm needs sbatch, which is not on the path; run this on the cluster's login node");
        }
        let _claimed = Run::claim(self.study, out, Shard::WHOLE)?;
        let shards_folder =
            std::path::absolute(out.join("shards")).and_then(|path| std::fs::create_dir_all(&path).map(|()| path));
        let shards_folder = shards_folder.map_err(|error| failure("use the folder", out, &error))?;
        let folders: Vec<_> = (0..self.shards).map(|index| shards_folder.join(index.to_string())).collect();
        if let Some(found) =
            folders.iter().find_map(|folder| Manifest::of(folder).ok()).filter(|found| found.shard.1 != self.shards)
        {
            refuse!(
                "{} was begun in {}; give --shards {}",
                out.display(),
                counted(found.shard.1, "shard"),
                found.shard.1
            );
        }
        let (mut counter, job_file) = (GameCounter::new(&folders), shards_folder.join("job"));
        // The job of a run that was killed may still be going.
        let mut job = std::fs::read_to_string(&job_file).ok().and_then(|job| Job::read(&job));
        for attempts in 0.. {
            if let Some(job) = job.take() {
                self.wait_for(&job, &mut counter)?;
                let _ = std::fs::remove_file(&job_file);
            }
            let left = self.unfinished(&folders)?;
            let Some(first) = left.first() else { break };
            if self.stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            if attempts == MAX_ATTEMPTS {
                let log = shards_folder.join(format!("{first}.log"));
                let output = decode(&std::fs::read(&log).unwrap_or_default());
                let (failed, last) = (counted(left.len(), "shard"), output.lines().last().unwrap_or("(nothing)"));
                return Err(Error::system(format!(
                    "{failed} failed {MAX_ATTEMPTS} times; {} ends: {last}",
                    log.display()
                )));
            }
            let submitted = self.submit(&shards_folder, &left)?;
            files::write(&job_file, submitted.to_string())?;
            (self.tell)(&format!(
                "Slurm job {} {} {}.",
                submitted.number,
                if attempts == 0 { "plays" } else { "retries" },
                counted(left.len(), "shard")
            ));
            job = Some(submitted);
        }
        Ok(Some(folders))
    }

    fn unfinished(&self, folders: &[PathBuf]) -> Result<Vec<usize>> {
        let mut left = Vec::new();
        for (index, folder) in folders.iter().enumerate() {
            let shard = Shard { index, count: self.shards };
            if !(folder.join(CSV).exists() && Run::open(self.study, folder, shard)?.is_finished) {
                left.push(index);
            }
        }
        Ok(left)
    }

    fn submit(&self, shards_folder: &Path, shards: &[usize]) -> Result<Job> {
        let (study, script) = (shards_folder.join("study.toml"), shards_folder.join("shard.sh"));
        let word = |path: &Path| match path.to_str() {
            Some(path) => Ok(shell_words::quote(path).into_owned()),
            None => refuse!("{} is not UTF-8, so it cannot go in a script", path.display()),
        };
        let (folder, count, threads) = (word(shards_folder)?, self.shards, self.threads);
        let program = crate::program::command()?.iter().map(|part| word(part)).collect::<Result<Vec<_>>>()?.join(" ");
        let mut command = format!("{program} sweep {} --allow-engines --threads {threads}", word(&study)?);
        files::write(&study, &self.study.text)?;
        // The designer may go on editing the rule file while the job waits in the queue.
        if let Some(rules) = &self.study.rules {
            let copy = shards_folder.join("rules.game");
            files::write(&copy, &**rules)?;
            command += &format!(" --rules {}", word(&copy)?);
        }
        files::write(
            &script,
            format!(
                "#!/bin/sh\nshard=$SLURM_ARRAY_TASK_ID\nexec {command} --shard \"$shard/{count}\" --out {folder}/\"$shard\"\n"
            ),
        )?;

        let shards: Vec<_> = shards.iter().map(usize::to_string).collect();
        let log = format!("--output={}/%a.log", shards_folder.display().to_string().replace('%', "%%"));
        let ours = ["--open-mode=append".to_owned(), log, format!("--array={}", shards.join(","))];
        Job::submit(&[&[format!("--cpus-per-task={threads}")], &self.arguments[..], &ours].concat(), &script)
    }

    fn wait_for(&self, job: &Job, counter: &mut GameCounter<'_>) -> Result<()> {
        let (began, mut failures, mut is_cancelled) = (Instant::now(), 0, false);
        loop {
            match job.is_live() {
                Ok(false) => return Ok(()),
                Err(why) if failures == MAX_SQUEUE_FAILURES || is_cancelled => {
                    return Err(Error::system(format!(
                        "squeue does not answer ({why}); run this again to go on waiting for job {}",
                        job.number
                    )));
                }
                answer => failures = if answer.is_ok() { 0 } else { failures + 1 },
            }
            (self.watch)(counter.progress(self.study.games()));
            let next = Instant::now() + (began.elapsed() / 10).clamp(5 * POLL_INTERVAL, MAX_SQUEUE_INTERVAL);
            while Instant::now() < next {
                std::thread::sleep(POLL_INTERVAL);
                if self.stop.load(Ordering::Relaxed) && !std::mem::replace(&mut is_cancelled, true) {
                    job.cancel()?;
                    break;
                }
            }
        }
    }
}

/// Counts the lines of the shards' journals as they grow.
struct GameCounter<'a> {
    folders: &'a [PathBuf],
    read: Vec<u64>,
    games: u64,
    /// When the count of games first rose, and its value then.
    first: Option<(Instant, u64)>,
}

impl<'a> GameCounter<'a> {
    fn new(folders: &'a [PathBuf]) -> Self {
        let mut counter = Self { folders, read: vec![0; folders.len()], games: 0, first: None };
        counter.count();
        counter
    }

    fn count(&mut self) {
        let mut buffer = vec![0; 1 << 16];
        for (folder, read) in self.folders.iter().zip(&mut self.read) {
            let Ok(mut file) = File::open(folder.join(JOURNAL)) else { continue };
            while let Ok(length @ 1..) = file.seek(SeekFrom::Start(*read)).and_then(|_| file.read(&mut buffer)) {
                self.games += buffer[..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
                *read += length as u64;
            }
        }
    }

    fn progress(&mut self, planned: u64) -> Progress {
        let before = self.games;
        self.count();
        let done = self.games.min(planned);
        let seconds_per_game = self
            .first
            .filter(|&(_, first)| done > first)
            .map(|(since, first)| since.elapsed().as_secs_f64() / (done - first) as f64);
        self.first = self.first.or((done > before).then(|| (Instant::now(), done)));
        Progress { done, planned, seconds_left: seconds_per_game.map(|each| each * (planned - done) as f64) }
    }
}
