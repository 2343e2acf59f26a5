//! Playing a study into a folder.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use quadrille_core::files;
use quadrille_core::game::{Random, Rng};
use quadrille_core::registry::{Match, Registry};
use quadrille_core::{Error, Result, refuse};

use super::combination::Part;
use super::csv;
use super::game_metrics::GameMetrics;
use super::journal::{JOURNAL, Line, Reader, Writer};
use super::plan::Study;
use super::report::StudyReport;
use super::results::Results;
use super::schedule::GameId;
use super::shard::Shard;
use super::summary::Summary;
use crate::folder::{Folder, Manifest, SUMMARY};
use crate::ordered::in_order;
use crate::play::{EnginePool, GameSpec, random_opening};
use crate::report::games::{self, ListedGame};
use crate::report::replay::Example;

pub const CSV: &str = "summary.csv";
/// How often the journal is flushed and `watch` is called.
const FLUSH_INTERVAL: Duration = Duration::from_millis(250);

pub struct Run<'a> {
    pub results: Results<'a>,
    pub(super) journal: Writer,
    pub(super) folder: Folder,
    pub(super) is_finished: bool,
    /// Past this, playing fails.
    #[doc(hidden)]
    pub max_journal_bytes: u64,
}

impl<'a> Run<'a> {
    /// Creates the folder, or resumes one that holds part of the same study and reads its games.
    pub fn open(study: &'a Study, path: &Path, shard: Shard) -> Result<Self> {
        let mut run = Self::claim(study, path, shard)?;
        run.is_finished = run.results.read(path)?;
        if !run.is_finished {
            let _ = std::fs::remove_file(path.join(CSV));
        }
        run.journal.truncate(run.results.bytes).map(|()| run)
    }

    pub(super) fn claim(study: &'a Study, path: &Path, shard: Shard) -> Result<Self> {
        let folder = Folder::claim(path, &study.manifest(shard)?, |name| [JOURNAL, CSV].contains(&name))?;
        Ok(Self {
            results: Results::new(study, shard),
            journal: Writer::open(path)?,
            folder,
            is_finished: false,
            max_journal_bytes: u64::MAX,
        })
    }

    /// Plays the games that are left and looks for proofs, or until `stop` is set. `watch` is called a few times a second.
    pub fn play(
        &mut self,
        threads: Option<usize>,
        stop: &Arc<AtomicBool>,
        mut watch: impl FnMut(&Results<'_>) + Send,
    ) -> Result<()> {
        let Self { results, journal, max_journal_bytes, .. } = self;
        let (study, closed, mut last_flush) = (results.study, Arc::clone(&results.closed), Instant::now());
        let next = results.next_numbers();
        let schedule = study.schedule(results.shard, &closed).filter(|game_id| game_id.number >= next[game_id.series]);
        results.began = Instant::now();
        watch(results);
        let work = |pool: &mut EnginePool, game_id| {
            let (line, taken) = study.play(game_id, pool, stop)?;
            Ok((game_id, line.text()?, Line { record: String::new(), ..line }, taken))
        };
        let played = in_order(threads, stop, schedule, work, |(game_id, text, line, taken)| {
            if results.journal_bytes() > *max_journal_bytes {
                stop.store(true, Ordering::Relaxed);
                refuse!("its games are over the limit of {} MB in all", *max_journal_bytes / 1_000_000);
            }
            results.time(game_id, taken);
            if results.wants(game_id) {
                journal.add(&text)?;
                results.add(game_id, line, text.len());
            }
            if last_flush.elapsed() >= FLUSH_INTERVAL {
                journal.flush()?;
                watch(results);
                last_flush = Instant::now();
            }
            Ok(if results.broken_engine(false).is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        let played = played.and(self.journal.sync());
        let wants_proofs = self.results.shard.count == 1 && played.is_ok();
        let played = if wants_proofs { self.results.prove(threads, stop) } else { played };
        self.is_finished = !stop.load(Ordering::Relaxed);
        if let Some(cause) = self.results.broken_engine(self.is_finished) {
            // Empty the journal, so that the same command replays the games once the engine is fixed.
            return self.journal.truncate(0).and(Err(all_forfeited(cause)));
        }
        played
    }

    /// Writes the report and the summaries.
    pub fn publish(&self, registry: &Registry) -> Result<Summary> {
        self.results.publish(&self.folder, self.is_finished, registry)
    }
}

pub(super) fn all_forfeited(cause: &str) -> Error {
    Error::input(format!("every game was forfeited, so there is nothing to say about the rules: {cause}"))
}

/// Rewrites the report and the summaries from the journal, if the run that wrote it was killed. This plays no games, so
/// any build may do it.
pub fn catch_up(path: &Path, registry: &Registry) -> Result<()> {
    let written = |name| path.join(name).metadata().and_then(|file| file.modified()).ok();
    if path.join(CSV).exists() || written(JOURNAL) < written(SUMMARY) {
        return Ok(());
    }
    let folder = Folder::lock(path)?;
    let study = Study::stored(&Manifest::of(path)?, registry)?;
    let mut results = Results::new(&study, Shard::WHOLE);
    // Even with all its games it lacks its proofs, which resuming adds.
    results.read(path).and_then(|_| results.publish(&folder, false, registry)).map(drop)
}

impl Results<'_> {
    /// Adds the games in a folder's journal, and returns whether no games are left to play.
    fn read(&mut self, path: &Path) -> Result<bool> {
        let (study, closed) = (self.study, Arc::clone(&self.closed));
        let (mut schedule, mut reader) = (study.schedule(self.shard, &closed), Reader::open(path)?);
        while let Some((game_id, line)) = reader.next(study, || schedule.next())? {
            self.add(game_id, line, reader.text.len());
        }
        Ok(schedule.next().is_none())
    }

    /// The CSV file is written only once the study is finished, so that no script mistakes partial results for final
    /// ones.
    fn publish(&self, folder: &Folder, is_finished: bool, registry: &Registry) -> Result<Summary> {
        let summary = Summary::of(self, is_finished);
        let mut reader = Reader::open(&folder.path)?;
        let mut examples = |combination: usize| {
            let example = |(title, offset)| {
                let Line { game: number, bots, ending, record, .. } = reader.at(offset)?;
                Ok(Example { title, number, bots, ending, game: registry.replay(&registry.read(record.as_bytes())?)? })
            };
            self.tallies[combination].examples().into_iter().map(example).collect()
        };
        let mut reader = Reader::open(&folder.path)?;
        let mut listed = |combination: usize, mut bytes: usize| {
            let (seats, tally, mut games) =
                (self.study.combinations[combination].seats(), &self.tallies[combination], Vec::new());
            for offset in tally.games_to_list().take(self.study.games_listed()) {
                let Line { part, game, bots, ending, record, .. } = reader.at(offset)?;
                let listed = ListedGame::new(
                    format!("{} {game}", part.title()),
                    seats,
                    &bots,
                    &ending,
                    &registry.read(record.as_bytes())?,
                );
                let Some(left) = bytes.checked_sub(listed.bytes()) else { break };
                bytes = left;
                games.push(listed);
            }
            Ok(games::list(seats, &games, tally.games, JOURNAL))
        };
        let report = StudyReport { study: self.study, summary: &summary }.html(&mut examples, &mut listed)?;
        folder.write_report(report)?;
        folder.write_summary(&serde_json::json!(summary))?;
        if is_finished {
            files::write(&folder.path.join(CSV), csv::csv(self.study, &summary)?)?;
        }
        Ok(summary)
    }
}

impl Study {
    /// How long the bots think in its first game, or until `stop` is set.
    pub fn time_one_game(&self, stop: &Arc<AtomicBool>) -> Result<Duration> {
        self.play(GameId { series: 0, number: 0 }, &mut EnginePool::default(), stop).map(|(_, taken)| taken)
    }

    fn play(&self, game_id: GameId, pool: &mut EnginePool, stop: &Arc<AtomicBool>) -> Result<(Line, Duration)> {
        let (series, number) = (&self.series[game_id.series], game_id.number);
        let combination = &self.combinations[series.combination];
        let (rotation, shift) = (number / series.rotation_size, (number % series.rotation_size) as usize);
        let mut seated = series.bots_in(rotation, combination.start.position());
        seated.rotate_left(shift);
        let bots = seated.iter().map(String::as_str).collect();
        let spec = GameSpec {
            start: &combination.start,
            bots,
            seed: series.seed,
            rotation,
            number,
            move_cap: combination.move_cap,
        };

        let openings = combination.openings.as_ref().filter(|_| series.part == Part::Opening);
        let mut at_random = random_opening(self.random_moves);
        let mut opening = |game: &Match, made, rng: &mut Rng| match openings.filter(|_| made == 0) {
            Some(openings) => {
                let cells = &openings.classes[openings.class_in(rotation)];
                let cell = cells[rng.below(cells.len())];
                let mut moves = game.position().legal();
                moves.retain(|mv| game.position().cell_taken(mv) == Some(cell));
                // Where pieces move, several may reach one cell.
                let pick = if moves.len() > 1 { rng.below(moves.len()) } else { 0 };
                moves.into_iter().nth(pick)
            }
            None => at_random(game, made, rng),
        };
        let played = spec.play(&mut opening, pool, stop).map_err(|error| error.at(&combination.label))?;
        let metrics =
            series.part.is_main().then(|| GameMetrics::of(&played.game, played.ending.winner())).transpose()?;
        let (record, ending) = (played.game.record().to_string(), played.ending);
        Ok((
            Line {
                combination: series.combination,
                part: series.part,
                game: number,
                bots: seated,
                ending,
                metrics,
                record,
            },
            played.thinking_time,
        ))
    }
}
