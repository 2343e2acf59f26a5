//! The folder of results of a tournament or a study. Only the same plan, played by the same build, may add to it.
//!
//! Both have a manifest, a lock, a report and a summary. They differ in how their games are kept.

#![doc(hidden)]

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use quadrille_core::files::{self, failure};
use quadrille_core::format::Versioned;
use quadrille_core::{Error, Result, refuse};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub const REPORT: &str = "report.html";
pub const SUMMARY: &str = "summary.json";
const MANIFEST: &str = "manifest.json";
const LOCK: &str = ".lock";
const FORMAT: Versioned = Versioned { name: "results", noun: "folder of results", version: 1 };
const MAX_MANIFEST_BYTES: u64 = 16 << 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// The version, and a hash of the executable, since any change to a bot or a rule could change the games.
    build: String,
    /// A hash of everything that decides which games are played.
    plan: String,
    /// Which shard this is, and of how many.
    pub(crate) shard: (usize, usize),
    /// The text of the study's file. It is empty for a tournament.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub study: String,
    /// The rule file of the game, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rules: Option<String>,
}

impl Manifest {
    pub(crate) fn new(plan: &str, shard: (usize, usize), study: &str, rules: Option<&str>) -> Result<Self> {
        Ok(Self {
            format: FORMAT.version,
            build: crate::program::build()?,
            plan: format!("{:016x}", hash_of(&[plan, rules.unwrap_or_default()].concat())),
            shard,
            study: study.to_owned(),
            rules: rules.map(str::to_owned),
        })
    }

    /// Reads a folder's manifest without locking the folder.
    pub fn of(folder: &Path) -> Result<Self> {
        let path = folder.join(MANIFEST);
        if folder.is_dir() && !path.exists() {
            refuse!("{} holds no study: it has no {MANIFEST}", folder.display());
        }
        let file = File::open(&path).map_err(|error| failure("read", folder, &error))?;
        Self::read(&file, &path)?.ok_or_else(|| Error::input(format!("{} is empty", path.display())))
    }

    /// When a folder's manifest was last written, which is normally when its first run began.
    pub fn written(folder: &Path) -> Option<std::time::SystemTime> {
        folder.join(MANIFEST).metadata().and_then(|file| file.modified()).ok()
    }

    pub(crate) fn check_build(&self, folder: &Path) -> Result<()> {
        let ours = crate::program::build()?;
        if self.build != ours {
            refuse!(
                "{} was played by another build of Quadrille ({}, and this is {ours}), whose games may differ; use that build, or play it afresh in a new folder",
                folder.display(),
                self.build.escape_debug()
            );
        }
        Ok(())
    }

    pub(crate) fn fingerprint(&self) -> String {
        format!("{:08x}", hash_of(&format!("{} {}", self.build, self.plan)) as u32)
    }

    pub(crate) fn has_plan_of(&self, other: &Self) -> bool {
        self.plan == other.plan
    }

    fn read(file: &File, path: &Path) -> Result<Option<Self>> {
        let mut bytes = Vec::new();
        file.take(MAX_MANIFEST_BYTES).read_to_end(&mut bytes).map_err(|error| failure("read", path, &error))?;
        let damaged = |error| Error::input(format!("{} is damaged, or is not ours: {error}", path.display()));
        let format = serde_json::from_slice(&bytes).ok().and_then(|any: serde_json::Value| any["format"].as_u64());
        if let Some(format) = format {
            FORMAT.check(&format.to_string()).map_err(|error| error.at(path.display()))?;
        }
        (!bytes.is_empty()).then(|| serde_json::from_slice(&bytes).map_err(damaged)).transpose()
    }
}

/// A locked folder. No other run can use it until this is dropped.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Locks an existing folder without checking its contents.
    pub(crate) fn lock(path: &Path) -> Result<Self> {
        let lock = files::open_lock(&path.join(LOCK)).map_err(|error| failure("use the folder", path, &error))?;
        // Some clusters' file systems have no locks, and there we do without.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            refuse!("another run is using {}", path.display());
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// Creates or resumes the folder, and locks it. `is_ours` recognises the other files that the run will write. A
    /// folder that has such a file but no manifest is refused, so that nothing of the user's is overwritten.
    pub(crate) fn claim(path: &Path, wanted: &Manifest, is_ours: impl Fn(&str) -> bool) -> Result<Self> {
        const ADVICE: &str = "choose another folder, or empty this one";
        let manifest_path = path.join(MANIFEST);
        let entries = std::fs::create_dir_all(path).and_then(|()| path.read_dir());
        let mut entries = entries.map_err(|error| failure("use the folder", path, &error))?.flatten();
        let is_ours = |name: &str| [REPORT, SUMMARY].contains(&name) || is_ours(name);
        if !manifest_path.exists()
            && let Some(found) = entries.find(|entry| is_ours(&entry.file_name().to_string_lossy()))
        {
            refuse!("{} is there already; {ADVICE}", found.path().display());
        }
        let folder = Self::lock(path)?;
        let found = match File::open(&manifest_path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
            file => Manifest::read(&file.map_err(|error| failure("read", &manifest_path, &error))?, &manifest_path)?,
        };
        match &found {
            Some(found) if found.rules != wanted.rules => {
                refuse!("{} holds games under other rules, since the rule file has changed; {ADVICE}", path.display())
            }
            Some(found) if !found.has_plan_of(wanted) => {
                refuse!(
                    "{} holds other games than these, since the options, bots, seed or number of games differ; {ADVICE}",
                    path.display()
                )
            }
            Some(Manifest { shard, .. }) if *shard != wanted.shard => {
                refuse!(
                    "{} holds shard {}/{}, not {}/{}; {ADVICE}",
                    path.display(),
                    shard.0,
                    shard.1,
                    wanted.shard.0,
                    wanted.shard.1
                )
            }
            Some(found) => found.check_build(path)?,
            None => {}
        }
        // The study's text may have changed without changing its plan, for example in its title.
        if found.as_ref() != Some(wanted) {
            files::write(&manifest_path, format!("{:#}\n", serde_json::json!(wanted)))?;
        }
        Ok(folder)
    }

    pub(crate) fn write_report(&self, html: String) -> Result<()> {
        files::write(&self.path.join(REPORT), html)
    }

    pub(crate) fn write_summary(&self, summary: &serde_json::Value) -> Result<()> {
        files::write(&self.path.join(SUMMARY), format!("{summary:#}\n"))
    }
}

/// A hash that is the same on every machine.
pub(super) fn hash_of(text: &str) -> u64 {
    first_word(&Sha256::digest(text))
}

pub(crate) fn first_word(hash: &[u8]) -> u64 {
    hash.iter().take(8).fold(0, |word, &byte| word << 8 | u64::from(byte))
}
