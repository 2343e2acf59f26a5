//! What `quadrille arena --out` writes.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

use super::files;
use crate::error::{Result, refuse};
use crate::lab::{Arena, Chronicle, Report, Standings, Story};
use crate::registry::Match;

const SUMMARY: &str = "summary.json";
const REPORT: &str = "report.html";
const KNOCKOUTS: &str = "knockouts.csv";

pub(super) struct Folder<'a> {
    path: &'a Path,
    arena: &'a Arena,
    chronicle: Mutex<Chronicle>,
}

impl<'a> Folder<'a> {
    /// An earlier tournament must be neither overwritten nor mixed with this one.
    pub(super) fn prepare(path: &'a Path, arena: &'a Arena) -> Result<Self> {
        let entries = std::fs::create_dir_all(path).and_then(|()| path.read_dir());
        let mut entries = entries.map_err(|error| files::failure("use the folder", path, &error))?.flatten();
        let is_ours = |name: &str| {
            [SUMMARY, REPORT, KNOCKOUTS].contains(&name) || (name.starts_with("game-") && name.ends_with(".txt"))
        };
        if let Some(found) = entries.find(|entry| is_ours(&entry.file_name().to_string_lossy())) {
            refuse!("--out: {} is there already; choose another folder, or empty this one", found.path().display());
        }
        Ok(Self { path, arena, chronicle: Mutex::new(Chronicle::new(arena.start.position())) })
    }

    pub(super) fn add_game(&self, number: u64, game: &Match) -> Result<()> {
        let seated = game.position().seat_names().iter().enumerate();
        let title: Vec<_> = seated
            .map(|(seat, name)| format!("{name}: {}", self.arena.bots[self.arena.bot_in(seat, number)]))
            .collect();
        let digits = (self.arena.games - 1).to_string().len();
        let path = self.path.join(format!("game-{number:0digits$}.txt"));
        files::write(&path, format!("# {}\n{}", title.join(", "), game.record()))?;

        let story = Story::of(number, game)?;
        // The lock is held while writing, to keep the rows in order.
        let mut chronicle = self.chronicle.lock().unwrap_or_else(PoisonError::into_inner);
        let (rows, path) = (chronicle.add(story), self.path.join(KNOCKOUTS));
        if rows.is_empty() {
            return Ok(());
        }
        let file = OpenOptions::new().create(true).append(true).open(&path);
        file.and_then(|mut file| file.write_all(rows.as_bytes()))
            .map_err(|error| files::failure("write", &path, &error))
    }

    /// Writes the summary and the report, and says where that is.
    pub(super) fn finish(self, title: &str, standings: &Standings, summary: &Value) -> Result<String> {
        files::write(&self.path.join(SUMMARY), format!("{summary:#}\n"))?;
        let chronicle = &self.chronicle.into_inner().unwrap_or_else(PoisonError::into_inner);
        let path = self.path.join(REPORT);
        files::write(&path, Report { title, arena: self.arena, standings, chronicle }.html()?)?;
        Ok(format!("\nThe report is {}", path.display()))
    }
}
