//! Learning an evaluation by self-play.
//!
//! Each generation plays games with the best net so far, and fits a learner to how they went. The
//! learner becomes the best only by beating it in paired games. Every game has a generator of its own
//! and a budget of work, so the result does not depend on the threads or the clock.

mod fit;
mod net;
mod practice;

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;

pub use net::{INPUTS, Inputs, Net, chance};

use super::{Bot, Search};
use crate::Result;
use crate::game::{Game, OptionSpec, Rng, Seat, Settings, split_assignment};
use fit::Fitting;

/// The learner learns from the games of this many generations.
const REMEMBERED: usize = 4;
/// Examples drawn, for each new one.
const DRAWS: usize = 10;
const RATE: f32 = 0.003;

/// What there is to learn, and how it is played.
pub trait TrainingTask: Sync {
    type Game: Search;

    /// Games are shared evenly among these.
    fn variants(&self) -> &[Self::Game];

    /// A bot that plays by `net`, and says what it makes of each seat's chances.
    fn learner(&self, net: &Arc<Net>) -> Box<dyn Bot<Self::Game>>;

    /// A bot that plays what the learner would not, so that it learns what is wrong with that.
    fn explorer(&self, net: &Arc<Net>) -> Box<dyn Bot<Self::Game>>;

    /// What the net is shown to judge a seat's chances, if it is ever asked about that seat there.
    fn inputs(&self, game: &Self::Game, state: &<Self::Game as Game>::State, seat: Seat) -> Option<Inputs>;
}

/// How long a course lasts.
#[derive(Debug, Clone, Copy)]
pub struct TrainingPlan {
    pub generations: u64,
    pub games: u64,
    /// Rounds of the match between the learner and the best. In a round the learner takes each seat.
    pub rotations: u64,
    /// One plan in so many is the explorer's.
    pub explore_one_in: usize,
    /// How much of a position's target is that of the next, rather than what search made of it.
    pub lambda: f32,
    /// The moves after which a game goes to whoever is ahead.
    pub move_cap: usize,
}

/// Reads a variant, written as `KEY=VALUE` words.
pub fn settings_of(options: &[OptionSpec], variant: &str) -> Result<Settings> {
    Settings::read(options, variant.split_whitespace().map(split_assignment).collect::<Result<Vec<_>>>()?)
}

/// Teaches the courses whose nets are wanted, and keeps each net's file and bytes.
pub struct Trainer<'a> {
    pub wanted: &'a str,
    pub report: &'a mut dyn FnMut(&str),
    pub nets: Vec<(String, Vec<u8>)>,
}

impl Trainer<'_> {
    pub fn train(&mut self, file: &str, course: &impl TrainingTask, training: TrainingPlan) {
        if file.contains(self.wanted) {
            let report = |generation, gain: f32| {
                let fate = if gain > 0.0 { "kept" } else { "dropped" };
                (self.report)(&format!("{file}: generation {generation} scores {:+.1}%, and is {fate}", 100.0 * gain));
            };
            self.nets.push((file.to_owned(), learn(course, training, report).to_bytes()));
        }
    }
}

/// Learns from nothing. `report` is told each generation's number, and how far above par its learner scored.
fn learn(course: &impl TrainingTask, training: TrainingPlan, mut report: impl FnMut(u64, f32)) -> Net {
    let mut rng = Rng::new(0);
    let mut fitting = Fitting::new(Net::untrained(&mut rng));
    let (mut best, mut lessons) = (Arc::new(fitting.net.clone()), VecDeque::new());
    for generation in 0..training.generations {
        let practise = |game| practice::self_play(course, training, &best, Rng::stream(0, &[generation, game]));
        let lesson: Vec<_> = (0..training.games).into_par_iter().flat_map_iter(practise).collect();
        let draws = DRAWS * lesson.len();
        lessons.push_front(lesson);
        lessons.truncate(REMEMBERED);
        let rate = RATE * (1.0 - 0.8 * generation as f32 / training.generations as f32);
        fitting.fit(&lessons.iter().flatten().collect::<Vec<_>>(), draws, rate, &mut rng);

        let learner = Arc::new(fitting.net.clone());
        let challenge =
            |round| practice::round(course, training, &learner, &best, &Rng::stream(1, &[generation, round]));
        let scores: Vec<_> = (0..training.rotations).into_par_iter().map(challenge).collect();
        let gain = scores.iter().sum::<f32>() / training.rotations as f32;
        report(generation + 1, gain);
        if gain > 0.0 {
            best = learner;
        }
    }
    Arc::unwrap_or_clone(best)
}
