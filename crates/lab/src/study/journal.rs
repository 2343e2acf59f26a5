//! `games.jsonl`: a line for each game, with its Record. It is append-only, so a crash loses only its last lines.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use quadrille_core::files::failure;
use quadrille_core::game::Record;
use quadrille_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::combination::Part;
use super::game_metrics::GameMetrics;
use super::plan::Study;
use super::schedule::GameId;
use crate::play::Ending;

pub(super) const JOURNAL: &str = "games.jsonl";
const MAX_LINE_BYTES: u64 = 4 * Record::MAX_BYTES as u64;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) combination: usize,
    pub(super) part: Part,
    pub(super) game: u64,
    /// The bot in each seat.
    pub(super) bots: Vec<String>,
    pub(super) ending: Ending,
    /// Only the main games are measured.
    #[serde(rename = "course", default, skip_serializing_if = "Option::is_none")]
    pub(super) metrics: Option<GameMetrics>,
    pub(super) record: String,
}

impl Line {
    pub(super) fn text(&self) -> Result<Vec<u8>> {
        let mut text =
            serde_json::to_vec(self).map_err(|error| Error::system(format!("cannot write a game down: {error}")))?;
        text.push(b'\n');
        Ok(text)
    }

    fn is_game(&self, game_id: GameId, study: &Study) -> bool {
        let series = &study.series[game_id.series];
        (self.combination, self.part, self.game) == (series.combination, series.part, game_id.number)
            && self.ending.winners.is_sorted_by(|one, next| one < next)
            && self.ending.winners.iter().all(|&seat| seat < series.bots.len())
    }
}

pub(super) struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    lines: u64,
    /// The last line read.
    pub(super) text: Vec<u8>,
}

impl Reader {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(JOURNAL);
        let file = File::open(&path).map_err(|error| failure("read", &path, &error))?;
        Ok(Self { path, file: BufReader::new(file), lines: 0, text: Vec::new() })
    }

    /// Reads the next game, which must be the one that `game_id` returns. A truncated last line is ignored.
    pub(super) fn next(
        &mut self,
        study: &Study,
        game_id: impl FnOnce() -> Option<GameId>,
    ) -> Result<Option<(GameId, Line)>> {
        let Some(line) = self.read()? else { return Ok(None) };
        match game_id().filter(|&game_id| line.is_game(game_id, study)) {
            Some(game_id) => Ok(Some((game_id, line))),
            None => Err(self.damaged("this is not the game that comes next")),
        }
    }

    pub(super) fn at(&mut self, offset: u64) -> Result<Line> {
        self.file.seek(SeekFrom::Start(offset)).map_err(|error| failure("read", &self.path, &error))?;
        self.read()?.ok_or_else(|| self.damaged("it ends too soon"))
    }

    fn read(&mut self) -> Result<Option<Line>> {
        self.text.clear();
        self.lines += 1;
        let read = self.file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.text);
        if read.map_err(|error| failure("read", &self.path, &error))? < MAX_LINE_BYTES as usize
            && !self.text.ends_with(b"\n")
        {
            return Ok(None);
        }
        serde_json::from_slice(&self.text).map(Some).map_err(|_| self.damaged("this is not a game"))
    }

    fn damaged(&self, how: &str) -> Error {
        let advice = "delete it and the lines after it, and sweep will play them again";
        Error::input(format!("{}: line {}: {how}; {advice}", self.path.display(), self.lines))
    }
}

pub(super) struct Writer {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Writer {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(JOURNAL);
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        Ok(Self {
            file: BufWriter::with_capacity(1 << 16, file.map_err(|error| failure("write", &path, &error))?),
            path,
        })
    }

    /// Truncates the journal to `bytes` bytes. Later lines are written from there.
    pub(super) fn truncate(&mut self, bytes: u64) -> Result<()> {
        let kept = self.file.seek(SeekFrom::Start(bytes)).and_then(|_| self.file.get_ref().set_len(bytes));
        kept.map_err(|error| failure("write", &self.path, &error))
    }

    pub(super) fn add(&mut self, text: &[u8]) -> Result<()> {
        self.file.write_all(text).map_err(|error| failure("write", &self.path, &error))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.file.flush().map_err(|error| failure("write", &self.path, &error))
    }

    /// Writes the journal to disk, so that no summary counts games that a power cut could lose.
    pub(super) fn sync(&mut self) -> Result<()> {
        self.flush()?;
        self.file.get_ref().sync_all().map_err(|error| failure("write", &self.path, &error))
    }
}
