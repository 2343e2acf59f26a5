//! A tournament's folder: a Record for each game, which a later run reads back in order to resume.

#![doc(hidden)]

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use quadrille_core::files::{self, AtomicFile, failure};
use quadrille_core::game::Record;
use quadrille_core::registry::{Match, Registry};
use quadrille_core::text::decode;
use quadrille_core::{Result, refuse};
use serde_json::Value;

use super::report::ArenaReport;
use super::report_data::ReportData;
use super::{Arena, Bout, Standings};
use crate::folder::{Folder, Manifest, SUMMARY};
use crate::play::{Forfeit, Violations};

const KNOCKOUTS: &str = "knockouts.csv";
/// The prefix of the comment that records a forfeit. The seat and the reason follow it.
const FORFEIT: &str = "# Forfeit: ";
/// The prefix of the comment that records each seat's late moves.
const LATE: &str = "# Late moves: ";

pub struct ArenaStore<'a> {
    folder: Folder,
    arena: &'a Arena,
    registry: &'a Registry,
    digits: usize,
}

impl<'a> ArenaStore<'a> {
    /// Creates or resumes the folder. Fails if it holds a finished tournament or a different one.
    pub fn open(path: &Path, arena: &'a Arena, registry: &'a Registry) -> Result<Self> {
        let summary = path.join(SUMMARY);
        if summary.exists() {
            refuse!("{} is there already; choose another folder, or empty this one", summary.display());
        }
        let Arena { start, bots, games, format, sprt, seed, fixed_seats, random_moves, move_cap, .. } = arena;
        let plan =
            format!("{}{:?}", start.record(), (bots, games, format, sprt, seed, fixed_seats, random_moves, move_cap));
        let is_ours = |name: &str| name == KNOCKOUTS || (name.starts_with("game-") && name.ends_with(".txt"));
        let folder = Folder::claim(path, &Manifest::new(&plan, (0, 1), "", start.kind().rules().as_deref())?, is_ours)?;
        Ok(Self { folder, arena, registry, digits: (arena.planned_games() - 1).to_string().len() })
    }

    /// Plays the games that the folder lacks, and writes the report. A finished tournament gets its `summary` too.
    ///
    /// `on_game` is given each game, and the number of games so far that were loaded instead of played.
    pub fn run(
        self,
        stop: &Arc<AtomicBool>,
        mut on_game: impl FnMut(&Bout, u64) + Send,
        summary: impl FnOnce(&Standings) -> Value,
    ) -> Result<Standings> {
        let (arena, knockouts_path, loaded) = (self.arena, self.folder.path.join(KNOCKOUTS), AtomicU64::new(0));
        // Every run makes the table of knock-outs afresh from the games.
        let (mut data, mut knockouts) = (ReportData::new(arena.start.position()), AtomicFile::new(&knockouts_path)?);
        let load_saved = |number| {
            let game = self.read_game(number)?;
            loaded.fetch_add(game.is_some().into(), Ordering::Relaxed);
            Ok(game)
        };
        let standings = arena.resume(&load_saved, stop, |bout| {
            on_game(bout, loaded.load(Ordering::Relaxed));
            self.write_game(bout)?;
            data.list(arena, bout);
            let rows = data.add(bout.number, &bout.game)?;
            knockouts.write_all(rows.as_bytes()).map_err(|error| failure("write", &knockouts_path, &error))
        })?;

        let title = &arena.start.kind().about().title;
        self.folder.write_report(ArenaReport { title, arena, standings: &standings, data: &data }.html()?)?;
        if data.has_knockouts() {
            knockouts.publish()?;
        }
        if standings.finished {
            self.folder.write_summary(&summary(&standings))?;
        }
        Ok(standings)
    }

    fn path_of(&self, number: u64) -> PathBuf {
        self.folder.path.join(format!("game-{number:0digits$}.txt", digits = self.digits))
    }

    fn read_game(&self, number: u64) -> Result<Option<(Match, Violations)>> {
        let path = self.path_of(number);
        let bytes = match File::open(&path).and_then(Record::read_bytes) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| failure("read", &path, &error))?,
        };
        let game = self
            .registry
            .read(&bytes)
            .and_then(|record| self.registry.replay(&record))
            .map_err(|error| error.at(path.display()))?;
        let seats = self.arena.start.position().seat_names();
        if game.position().seat_names() != seats {
            refuse!("{} is not a game of this tournament", path.display());
        }
        let text = decode(&bytes);
        let forfeit = text.lines().find_map(|line| {
            let (name, reason) = line.strip_prefix(FORFEIT)?.split_once(": ")?;
            Some(Forfeit { seat: seats.iter().position(|seat| seat == name)?, reason: reason.to_owned() })
        });
        let late = text.lines().find_map(|line| line.strip_prefix(LATE)).unwrap_or_default();
        let late_moves = late.split(", ").map_while(|moves| moves.parse().ok()).collect();
        Ok(Some((game, Violations { forfeit, late_moves })))
    }

    fn write_game(&self, Bout { number, bots, game, forfeit, late_moves }: &Bout) -> Result<()> {
        let seats = game.position().seat_names();
        let title: Vec<_> =
            seats.iter().zip(bots).map(|(seat, &bot)| format!("{seat}: {}", self.arena.bots[bot])).collect();
        let forfeit = forfeit.iter().map(|Forfeit { seat, reason }| format!("{FORFEIT}{}: {reason}", seats[*seat]));
        let late: Vec<_> = late_moves.iter().map(u64::to_string).collect();
        let comments: String = [format!("# {}", title.join(", "))]
            .into_iter()
            .chain(forfeit)
            .chain((!late.is_empty()).then(|| format!("{LATE}{}", late.join(", "))))
            .map(|line| line.replace(['\n', '\r'], " ") + "\n")
            .collect();
        files::write(&self.path_of(*number), format!("{comments}{}", game.record()))
    }
}
