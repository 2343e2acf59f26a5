//! Bots against bots, on every core.
//!
//! Games are played in rotations. The games of a rotation use the same chance outcomes, so they have the same board,
//! and the bots move one seat along for each game. Every random generator is derived from the seed and the number of
//! the game or rotation, and results are counted in order, so no result depends on which thread played a game.

mod format;
mod report;
mod report_data;
mod standings;
mod store;
mod tally;
mod wording;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::game::Turn;
use quadrille_core::registry::Match;
use quadrille_core::{Result, refuse};

use super::bots;
use super::ordered::{MAX_THREADS, in_order};
use super::play::{
    Ending, EnginePool, Forfeit, GameSpec, MAX_GAMES, MAX_MOVE_CAP, Violations, check_range, random_opening,
};
use super::stats::Sprt;
pub use format::Format;
use format::{Extent, Heat};
pub use standings::{Length, Meeting, Standings};
pub use store::ArenaStore;
use tally::Tally;

/// A tournament from one starting position.
///
/// ```
/// use quadrille_core::game::Record;
/// use quadrille_lab::Arena;
///
/// let start = quadrille_games::registry().replay(&Record::new("sparklies").with([("size", "5")]))?;
/// let standings = Arena::new(start, ["chain:sims=200", "random"], 10).run(|_| Ok(()))?;
/// assert!(standings.wins[0] > standings.wins[1]);
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Arena {
    /// Where every game starts. Chance that it has not drawn yet is drawn afresh for each rotation.
    pub start: Match,
    /// At least one bot for each seat, as `NAME[:KEY=VALUE]...`. A `ugi:` bot starts a program.
    pub bots: Vec<String>,
    /// How many games each set of bots plays. With [`Arena::sprt`], this is the maximum.
    pub games: u64,
    /// Who meets whom.
    pub format: Format,
    /// Ends a match between two as soon as this test has its answer.
    pub sprt: Option<Sprt>,
    /// Seeds all chance and all bots.
    pub seed: u64,
    /// How many games to play at once; by default one for each core.
    pub threads: Option<usize>,
    /// Seats the bots that meet in the order given, and keeps them there.
    pub fixed_seats: bool,
    /// How many moves are made at random before the bots take over, the same in all games of a rotation.
    pub random_moves: usize,
    /// The moves after which a game is unfinished; by default the game's own cap.
    pub move_cap: usize,
}

/// One game of a tournament.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Bout {
    /// Its number, from 0.
    pub number: u64,
    /// The bot in each seat, as an index into [`Arena::bots`].
    pub bots: Vec<usize>,
    /// Its moves.
    pub game: Match,
    /// Why it ended early, if an outside engine failed.
    pub forfeit: Option<Forfeit>,
    /// For each seat, the moves on which an outside engine overran its `ms`. It is empty if there were none.
    pub late_moves: Vec<u64>,
}

/// Loads a game by its number, if an earlier run of the same tournament has played it.
pub(crate) type LoadSaved<'a> = &'a (dyn Fn(u64) -> Result<Option<(Match, Violations)>> + Sync);

/// One game of the tournament's schedule.
#[derive(Clone, Copy)]
struct ScheduledGame {
    heat: usize,
    rotation: u64,
    number: u64,
    /// How many seats along the bots have moved.
    shift: usize,
    ends_rotation: bool,
}

impl Arena {
    /// A round robin with seed 0, in which the bots take each seat in turn.
    pub fn new<S: Into<String>>(start: Match, bots: impl IntoIterator<Item = S>, games: u64) -> Self {
        let (bots, move_cap) = (bots.into_iter().map(Into::into).collect(), start.position().move_cap());
        let format = Format::RoundRobin;
        Self {
            start,
            bots,
            games,
            format,
            sprt: None,
            seed: 0,
            threads: None,
            fixed_seats: false,
            random_moves: 0,
            move_cap,
        }
    }

    /// Says what is wrong with the tournament, if anything, without playing it.
    pub fn check(&self) -> Result<()> {
        self.bots.iter().try_for_each(|bot| bots::check(bot, self.start.position()))?;
        self.format.check(self.bots.len(), self.seats())?;
        if self.start.position().turn() == Turn::Over {
            refuse!("the game is already over in this position");
        }
        if let Some(sprt) = self.sprt {
            sprt.check()?;
            if (self.bots.len(), self.seats()) != (2, 2)
                || !matches!(self.format, Format::RoundRobin | Format::Gauntlet)
            {
                refuse!("an SPRT is a plain match between two bots, in a game for two");
            }
        }
        check_range("games", self.games, 1..=MAX_GAMES)?;
        check_range("threads", self.threads.unwrap_or(1) as u64, 1..=MAX_THREADS as u64)?;
        check_range("the move cap", self.move_cap as u64, 1..=MAX_MOVE_CAP)?;
        check_range("the games of all who meet", self.planned_games(), 1..=MAX_GAMES)
    }

    /// Plays it. `on_game` is given each game in order, and stops the run if it fails.
    pub fn run(&self, on_game: impl FnMut(&Bout) -> Result<()> + Send) -> Result<Standings> {
        self.run_until(&Arc::default(), on_game)
    }

    /// Like [`Arena::run`], but returns the standings so far once `stop` is set.
    pub fn run_until(
        &self,
        stop: &Arc<AtomicBool>,
        on_game: impl FnMut(&Bout) -> Result<()> + Send,
    ) -> Result<Standings> {
        self.resume(&|_| Ok(None), stop, on_game)
    }

    /// The name of each bot in the results. A bot that is entered more than once has its entry number added.
    #[doc(hidden)]
    pub fn names(&self) -> Vec<String> {
        let names: Vec<_> = self.bots.iter().map(|bot| bots::name_of(bot)).collect();
        let is_duplicate = |name| names.iter().filter(|&other| other == name).count() > 1;
        (1..)
            .zip(&names)
            .map(|(number, name)| if is_duplicate(name) { format!("{name} #{number}") } else { name.clone() })
            .collect()
    }

    /// How many games it has, leaving out any tiebreaks.
    #[doc(hidden)]
    pub fn planned_games(&self) -> u64 {
        let mut count = 0;
        self.format.play_stages(self.bots.len(), self.seats(), &mut |heats, _| {
            count += heats.len() as u64;
            Some(vec![(0..self.seats() as u64).collect(); heats.len()])
        });
        count * self.games
    }

    /// Plays the games that `load_saved` does not have, until the end or until `stop` is set.
    fn resume(
        &self,
        load_saved: LoadSaved<'_>,
        stop: &Arc<AtomicBool>,
        mut on_game: impl FnMut(&Bout) -> Result<()> + Send,
    ) -> Result<Standings> {
        self.check()?;
        let (mut tally, mut ran) = (Tally::new(self), Ok(()));
        let champion = self.format.play_stages(self.bots.len(), self.seats(), &mut |heats, extent| {
            let (schedule, mut rotation) = (self.schedule(heats.len(), extent, tally.next()), Vec::new());
            let mut points = vec![vec![0; self.seats()]; heats.len()];
            let play = |pool: &mut EnginePool, scheduled: ScheduledGame| {
                Ok((scheduled, self.play(scheduled, &heats[scheduled.heat], load_saved, pool, stop)?))
            };
            ran = in_order(self.threads, stop, schedule, play, |(scheduled, (bout, ending))| {
                on_game(&bout)?;
                tally.repeats.add(&bout);
                rotation.push(ending);
                if scheduled.ends_rotation {
                    let gained = tally.add_rotation(&heats[scheduled.heat], &std::mem::take(&mut rotation));
                    points[scheduled.heat].iter_mut().zip(gained).for_each(|(points, gained)| *points += gained);
                }
                Ok(if scheduled.ends_rotation && tally.is_decided() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            });
            (!stop.load(Ordering::Relaxed)).then_some(points)
        });
        ran.map(|()| tally.standings(champion, !stop.load(Ordering::Relaxed) || tally.is_decided()))
    }

    fn seats(&self) -> usize {
        self.start.position().seat_names().len()
    }

    /// Lists the games in order. The heats take turns to play a rotation, so that all have played about as many games
    /// if the tournament is stopped early.
    fn schedule(
        &self,
        heats: usize,
        extent: Extent,
        (rotation, number): (u64, u64),
    ) -> impl Iterator<Item = ScheduledGame> + use<> {
        let size = if self.fixed_seats { 1 } else { self.seats() };
        let games = if extent == Extent::Whole { self.games } else { size as u64 };
        let sizes = (0..games).step_by(size).map(move |first| (games - first).min(size as u64) as usize);
        let rotations = sizes.flat_map(move |size| (0..heats).map(move |heat| (heat, size))).zip(rotation..);
        let games = rotations.flat_map(|((heat, size), rotation)| {
            (0..size).map(move |shift| (heat, rotation, shift, shift + 1 == size))
        });
        games.zip(number..).map(|((heat, rotation, shift, ends_rotation), number)| ScheduledGame {
            heat,
            rotation,
            number,
            shift,
            ends_rotation,
        })
    }

    fn play(
        &self,
        scheduled: ScheduledGame,
        heat: &Heat,
        load_saved: LoadSaved<'_>,
        pool: &mut EnginePool,
        stop: &Arc<AtomicBool>,
    ) -> Result<(Bout, Ending)> {
        let ScheduledGame { rotation, number, shift, .. } = scheduled;
        let seated = [&heat.bots[shift..], &heat.bots[..shift]].concat();
        let (ending, game) = match load_saved(number)? {
            Some((game, violations)) => (Ending::of(&game, &self.start, violations), game),
            None => {
                let bots = seated.iter().map(|&bot| self.bots[bot].as_str()).collect();
                let spec =
                    GameSpec { start: &self.start, bots, seed: self.seed, rotation, number, move_cap: self.move_cap };
                let played = spec.play(&mut random_opening(self.random_moves), pool, stop)?;
                (played.ending, played.game)
            }
        };
        let (forfeit, late_moves) = (ending.forfeit.clone(), ending.late_moves.clone());
        Ok((Bout { number, bots: seated, game, forfeit, late_moves }, ending))
    }
}
