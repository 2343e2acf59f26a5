//! Bots against bots, on every core.
//!
//! Games come in rounds. Those of one round draw the same chance, so they have the same board, and
//! the bots move one seat along for each. Every generator is named by the seed and the game's
//! number, so no result depends on which thread played it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::tally::{Ending, Standings, Tally};
use crate::error::{Error, Result, refuse};
use crate::game::{Record, Rng, Seats, Turn};
use crate::registry::Match;
use crate::search::Thinking;
use crate::text::counted;

const MAX_GAMES: u64 = 1_000_000_000;
const MAX_THREADS: usize = 1024;
/// Leaves room in a Record for chance outcomes.
const MAX_MOVE_CAP: usize = Record::MAX_MOVES / 2;

const CHANCE_STREAM: u64 = 0;
const BOT_STREAM: u64 = 1;

/// A tournament from one starting position.
///
/// ```
/// use quadrille::game::Record;
/// use quadrille::lab::Arena;
///
/// let start = quadrille::games::registry().replay(&Record::new("sparklies", [("size", "5")]))?;
/// let standings = Arena::new(start, ["chain:sims=200", "random"], 10).run(|_, _| Ok(()))?;
/// assert!(standings.wins[0] > standings.wins[1]);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Arena {
    /// Where every game starts. Chance that it has not drawn yet is drawn afresh for each round.
    pub start: Match,
    /// One bot for each seat, as `NAME[:KEY=VALUE]...`.
    pub bots: Vec<String>,
    /// How many games to play.
    pub games: u64,
    /// Seeds all chance and all bots.
    pub seed: u64,
    /// How many games to play at once; by default one for each core.
    pub threads: Option<usize>,
    /// Keeps each bot in the seat that it was given for.
    pub fixed_seats: bool,
    /// The moves after which a game is unfinished; by default the game's own cap.
    pub move_cap: usize,
}

impl Arena {
    /// A tournament with seed 0, in which the bots take each seat in turn.
    pub fn new<S: Into<String>>(start: Match, bots: impl IntoIterator<Item = S>, games: u64) -> Self {
        let (bots, move_cap) = (bots.into_iter().map(Into::into).collect(), start.position().move_cap());
        Self { start, bots, games, seed: 0, threads: None, fixed_seats: false, move_cap }
    }

    /// Says what is wrong with the tournament, if anything, without playing it.
    pub fn check(&self) -> Result<()> {
        let position = self.start.position();
        let seats = position.seat_names().len();
        self.bots.iter().try_for_each(|bot| position.player(bot).map(drop))?;
        if self.bots.len() != seats {
            refuse!(
                "this game has {}, so it needs {}, not {}",
                counted(seats, "seat"),
                counted(seats, "bot"),
                self.bots.len()
            );
        }
        if position.turn() == Turn::Over {
            refuse!("the game is already over in this position");
        }
        within("games", self.games, MAX_GAMES)?;
        within("threads", self.threads.unwrap_or(1) as u64, MAX_THREADS as u64)?;
        within("the move cap", self.move_cap as u64, MAX_MOVE_CAP as u64)
    }

    /// Which bot takes a seat in a game, by its place in [`Arena::bots`]. Games count from 0.
    pub fn bot_in(&self, seat: usize, game: u64) -> usize {
        (seat + (game % self.round_size()) as usize) % self.bots.len()
    }

    /// Plays it. `on_game` is given each game as it ends, with its number, and can stop the run.
    pub fn run(&self, on_game: impl Fn(u64, &Match) -> Result<()> + Sync) -> Result<Standings> {
        self.check()?;
        let pool = (rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build())
            .map_err(|error| Error::system(format!("cannot start the arena's threads: {error}")))?;
        let tally = Mutex::new(Tally::new(self.bots.len()));
        let size = self.round_size();
        // Rounds are handed out one at a time, since some take a hundred times as long as others.
        let next_game = AtomicU64::new(0);
        let take_round = || Some(next_game.fetch_add(size, Ordering::Relaxed)).filter(|&first| first < self.games);
        let play_rounds = |_| {
            while let Some(first) = take_round() {
                let games = (first..self.games.min(first + size)).into_par_iter();
                let round: Result<Vec<_>> = games.map(|number| self.play(number, &on_game)).collect();
                let round = round.inspect_err(|_| next_game.store(self.games, Ordering::Relaxed))?;
                tally.lock().unwrap_or_else(PoisonError::into_inner).add_round(&round);
            }
            Ok(())
        };
        pool.install(|| (0..pool.current_num_threads()).into_par_iter().try_for_each(play_rounds))?;
        Ok(tally.into_inner().unwrap_or_else(PoisonError::into_inner).standings())
    }

    fn round_size(&self) -> u64 {
        if self.fixed_seats { 1 } else { self.bots.len() as u64 }
    }

    fn play(&self, number: u64, on_game: &impl Fn(u64, &Match) -> Result<()>) -> Result<(Ending, u64)> {
        let mut game = self.start.clone();
        let mut chance = Rng::stream(self.seed, &[CHANCE_STREAM, number / self.round_size()]);
        let mut seated = Vec::new();
        for seat in 0..self.bots.len() {
            let thinking = Thinking::new(Rng::stream(self.seed, &[BOT_STREAM, number, seat as u64]));
            seated.push((game.position().player(&self.bots[self.bot_in(seat, number)])?, thinking));
        }
        let mut length = 0;
        let ending = loop {
            game.settle(&mut chance)?;
            match game.position().turn() {
                Turn::Seat(_) if length == self.move_cap => break Ending::Unfinished,
                Turn::Seat(seat) => {
                    let (player, thinking) = &mut seated[seat];
                    length += game.let_play(player, thinking, self.move_cap - length)?;
                }
                Turn::Chance | Turn::Over => break self.ending(game.position().winners(), number),
            }
        };
        on_game(number, &game)?;
        Ok((ending, length as u64))
    }

    fn ending(&self, winners: Seats, game: u64) -> Ending {
        match winners.sole() {
            Some(seat) => Ending::Won { seat, bot: self.bot_in(seat, game) },
            None if winners == Seats::NONE => Ending::Lost,
            None => Ending::Drawn,
        }
    }
}

fn within(what: &str, value: u64, most: u64) -> Result<()> {
    if !(1..=most).contains(&value) {
        refuse!("{what} must be from 1 to {most}, not {value}");
    }
    Ok(())
}
