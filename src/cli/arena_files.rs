//! What `quadrille arena --out` writes, and reads again to resume.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use quadrille_core::files::{self, Draft, failure};
use quadrille_core::registry::{Match, Registry};
use quadrille_core::text::decode;
use quadrille_core::{Result, refuse};
use quadrille_lab::{Arena, ArenaReport, Bout, Chronicle, Faults, Folder, Forfeit, Manifest, Standings};
use serde_json::Value;

const SUMMARY: &str = "summary.json";
const REPORT: &str = "report.html";
const KNOCKOUTS: &str = "knockouts.csv";
/// Starts the comment that tells of a forfeit, which goes on with the seat and the reason.
const FORFEIT: &str = "# Forfeit: ";
/// Starts the comment that counts each seat's late moves.
const LATE: &str = "# Late moves: ";

pub(super) struct Files<'a> {
    folder: Folder,
    arena: &'a Arena,
    registry: &'a Registry,
    digits: usize,
}

impl<'a> Files<'a> {
    /// Another tournament must be neither overwritten nor mixed with this one.
    pub(super) fn open(path: &Path, arena: &'a Arena, registry: &'a Registry) -> Result<Self> {
        if path.join(SUMMARY).exists() {
            refuse!(
                "--out: {} is there already; choose another folder, or empty this one",
                path.join(SUMMARY).display()
            );
        }
        let Arena { start, bots, games, format, sprt, seed, fixed_seats, random_moves, move_cap, .. } = arena;
        let plan =
            format!("{}{:?}", start.record(), (bots, games, format, sprt, seed, fixed_seats, random_moves, move_cap));
        let is_ours =
            |name: &str| [REPORT, KNOCKOUTS].contains(&name) || (name.starts_with("game-") && name.ends_with(".txt"));
        let folder =
            Folder::claim(path, &Manifest::new(&plan, (0, 1), "")?, is_ours).map_err(|error| error.at("--out"))?;
        Ok(Self { folder, arena, registry, digits: (arena.planned_games() - 1).to_string().len() })
    }

    /// The table of knock-outs, which every run makes afresh from the games.
    pub(super) fn knockouts(&self) -> Result<Draft> {
        Draft::new(&self.folder.path.join(KNOCKOUTS))
    }

    fn place_of(&self, number: u64) -> PathBuf {
        self.folder.path.join(format!("game-{number:0digits$}.txt", digits = self.digits))
    }

    pub(super) fn recall(&self, number: u64) -> Result<Option<(Match, Faults)>> {
        let path = self.place_of(number);
        let bytes = match File::open(&path).and_then(super::files::read_save) {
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
            Some(Forfeit::new(seats.iter().position(|&seat| seat == name)?, reason.to_owned()))
        });
        let late = text.lines().find_map(|line| line.strip_prefix(LATE)).unwrap_or_default();
        let late_moves = late.split(", ").map_while(|moves| moves.parse().ok()).collect();
        Ok(Some((game, Faults { forfeit, late_moves })))
    }

    pub(super) fn add_game(
        &self,
        Bout { number, bots, game, forfeit, late_moves, .. }: &Bout,
        chronicle: &mut Chronicle,
        knockouts: &mut Draft,
    ) -> Result<()> {
        let seats = game.position().seat_names();
        let title: Vec<_> =
            seats.iter().zip(bots).map(|(seat, &bot)| format!("{seat}: {}", self.arena.bots[bot])).collect();
        let forfeit = forfeit.iter().map(|Forfeit { seat, reason, .. }| format!("{FORFEIT}{}: {reason}", seats[*seat]));
        let late: Vec<_> = late_moves.iter().map(u64::to_string).collect();
        let comments: String = [format!("# {}", title.join(", "))]
            .into_iter()
            .chain(forfeit)
            .chain((!late.is_empty()).then(|| format!("{LATE}{}", late.join(", "))))
            .map(|line| line.replace(['\n', '\r'], " ") + "\n")
            .collect();
        files::write(&self.place_of(*number), format!("{comments}{}", game.record()))?;

        let written = knockouts.write_all(chronicle.add(*number, game)?.as_bytes());
        written.map_err(|error| failure("write", &self.folder.path.join(KNOCKOUTS), &error))
    }

    /// Writes the report and, if the tournament is over, the summary. It says where they are.
    pub(super) fn finish(
        self,
        standings: &Standings,
        chronicle: &Chronicle,
        knockouts: Draft,
        summary: &Value,
    ) -> Result<String> {
        let (title, path) = (self.registry.kind(self.arena.start.game())?.about().title, self.folder.path.join(REPORT));
        files::write(&path, ArenaReport { title, arena: self.arena, standings, chronicle }.html()?)?;
        if chronicle.has_knockouts() {
            knockouts.publish()?;
        }
        if standings.finished {
            files::write(&self.folder.path.join(SUMMARY), format!("{summary:#}\n"))?;
        }
        Ok(format!(
            "{}\nThe report is {}",
            if standings.finished { "" } else { "\nThe same command resumes it." },
            path.display()
        ))
    }
}
