//! Learning an evaluation by self-play.
//!
//! Each generation plays games with the best net so far, and fits a learner to how they went. The
//! learner becomes the best only by beating it in paired games. Every game has a generator of its own
//! and a budget of work, so the result does not depend on the threads or the clock.

mod fit;
mod net;
mod self_play;

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;

pub use net::{INPUTS, Inputs, Net, chance};
pub use self_play::chance_result;

use super::{Bot, Search};
use crate::Result;
use crate::game::{Game, OptionSpec, Rng, Seat, Settings, split_assignment};
use fit::{Adam, Example};

/// The learner learns from the games of this many generations.
const REPLAY_GENERATIONS: usize = 4;
const LEARNING_RATE: f32 = 0.003;

/// The games that a net learns, and the bots that play them.
pub trait TrainingTask: Sync {
    type Game: Search;

    /// Games are shared evenly among these.
    fn variants(&self) -> &[Self::Game];

    /// A bot that plays by `net`. In place of each seat's chances it reports whatever [`TrainingTask::result`] measures.
    fn learner(&self, net: &Arc<Net>) -> Box<dyn Bot<Self::Game>>;

    /// A bot that plays what the learner would not, so that it learns what is wrong with that.
    fn explorer(&self, net: &Arc<Net>) -> Box<dyn Bot<Self::Game>>;

    /// The net's inputs for a seat's chances, or `None` if the bot never evaluates that seat in this state.
    fn inputs(&self, game: &Self::Game, state: &<Self::Game as Game>::State, seat: Seat) -> Option<Inputs>;

    /// What a game came to, for a seat.
    fn result(&self, game: &Self::Game, end: &<Self::Game as Game>::State, seat: Seat) -> f32 {
        self_play::chance_result(game, end, seat)
    }

    /// The chance that the net should give, for a position that is expected to come to `result`. It may discount that.
    fn target(&self, _game: &Self::Game, _state: &<Self::Game as Game>::State, _seat: Seat, result: &mut f32) -> f32 {
        *result
    }
}

/// A [`TrainingTask`] of any game, so that one net can learn from games of several types.
pub trait ExampleSource: Sync {
    fn examples(&self, training: TrainingPlan, net: &Arc<Net>, rng: Rng) -> Result<Vec<Example>>;
}

impl<T: TrainingTask> ExampleSource for T {
    fn examples(&self, training: TrainingPlan, net: &Arc<Net>, rng: Rng) -> Result<Vec<Example>> {
        self_play::examples(self, training, net, rng)
    }
}

/// How long training lasts, and its hyperparameters.
#[derive(Debug, Clone, Copy)]
pub struct TrainingPlan {
    pub generations: u64,
    pub games: u64,
    /// The length of the match between the learner and the best net. In a rotation the learner takes each seat once.
    /// With none, every generation is kept.
    pub rotations: u64,
    /// How many examples are sampled for fitting, for each new one.
    pub samples_per_example: usize,
    /// The explorer makes one plan in this many.
    pub explore_one_in: usize,
    /// The λ of TD(λ): the weight of the next position's target, against the search's estimate of this one.
    pub lambda: f32,
    /// The moves after which a game goes to whoever is ahead.
    pub move_cap: usize,
}

/// Reads a variant, written as `KEY=VALUE` words.
pub fn settings_of(options: &[OptionSpec], variant: &str) -> Result<Settings> {
    Settings::read(options, variant.split_whitespace().map(split_assignment).collect::<Result<Vec<_>>>()?)
}

/// Trains the nets whose file names contain `wanted`, and keeps each net's file and bytes.
pub struct Trainer<'a> {
    pub wanted: &'a str,
    pub report: &'a mut dyn FnMut(&str),
    pub nets: Vec<(String, Vec<u8>)>,
}

impl Trainer<'_> {
    /// Each of `others` adds so many games of its own to a generation.
    pub fn train(
        &mut self,
        file: &str,
        task: &impl TrainingTask,
        others: &[(&dyn ExampleSource, u64)],
        training: TrainingPlan,
    ) -> Result<()> {
        if file.contains(self.wanted) {
            let report = |generation, gain: f32| {
                let fate = if gain > 0.0 { "kept" } else { "dropped" };
                (self.report)(&match training.rotations {
                    0 => format!("{file}: generation {generation}"),
                    _ => format!("{file}: generation {generation} scores {:+.1}%, and is {fate}", 100.0 * gain),
                });
            };
            self.nets.push((file.to_owned(), learn(task, others, training, report)?.to_bytes()));
        }
        Ok(())
    }
}

/// Trains a net from random weights. `report` is told each generation's number, and how far above an even share its learner scored.
fn learn(
    task: &impl TrainingTask,
    others: &[(&dyn ExampleSource, u64)],
    training: TrainingPlan,
    mut report: impl FnMut(u64, f32),
) -> Result<Net> {
    let mut rng = Rng::new(0);
    let mut optimiser = Adam::new(Net::untrained(&mut rng));
    let (mut best, mut history) = (Arc::new(optimiser.net.clone()), VecDeque::new());
    for generation in 0..training.generations {
        let sources = others.iter().copied().chain([(task as _, training.games)]);
        let sources: Vec<_> = sources.flat_map(|(source, games)| (0..games).map(move |_| source)).collect();
        let play = |(game, source): (usize, &dyn ExampleSource)| {
            source.examples(training, &best, Rng::stream(0, &[generation, game as u64]))
        };
        let games: Vec<_> = sources.into_par_iter().enumerate().with_max_len(1).map(play).collect::<Result<_>>()?;
        let examples: Vec<_> = games.into_iter().flatten().collect();
        let samples = training.samples_per_example * examples.len();
        history.push_front(examples);
        history.truncate(REPLAY_GENERATIONS);
        let rate = LEARNING_RATE * (1.0 - 0.8 * generation as f32 / training.generations as f32);
        optimiser.fit(&history.iter().flatten().collect::<Vec<_>>(), samples, rate, &mut rng);

        let learner = Arc::new(optimiser.net.clone());
        let challenge =
            |rotation| self_play::rotation(task, training, &learner, &best, &Rng::stream(1, &[generation, rotation]));
        let scores: Vec<_> = (0..training.rotations).into_par_iter().map(challenge).collect::<Result<_>>()?;
        let gain = scores.iter().sum::<f32>() / training.rotations.max(1) as f32;
        report(generation + 1, gain);
        if gain > 0.0 || training.rotations == 0 {
            best = learner;
        }
    }
    Ok(Arc::unwrap_or_clone(best))
}
