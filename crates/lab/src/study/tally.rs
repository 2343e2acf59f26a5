//! One combination's games, added up in constant memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use quadrille_core::game::Seat;

use super::combination::{Combination, Part};
use super::game_metrics::GameMetrics;
use super::measures::Measure;
use super::proof::Proof;
use crate::bots::budget_of;
use crate::play::Ending;
use crate::stats::{Confidence, Estimate, Sums, elo_of};

/// The typical game is chosen from this many games at the start.
const MAX_SAMPLES: usize = 100;

/// A game, and where its line starts in the journal.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) ending: Ending,
    pub(super) metrics: GameMetrics,
    pub(super) offset: u64,
}

/// Each seat's wins and scores at one effort.
#[derive(Default)]
pub(super) struct SeatTally {
    pub(super) wins: Vec<Sums>,
    pub(super) scores: Vec<Sums>,
    /// The games that were left out, since their rotations had a forfeit.
    pub(super) discarded: u64,
}

impl SeatTally {
    fn new(seats: usize) -> Self {
        Self { wins: vec![Sums::default(); seats], scores: vec![Sums::default(); seats], discarded: 0 }
    }

    fn add(&mut self, rotation: &[Game]) {
        let seats = self.wins.len();
        for seat in 0..seats {
            self.wins[seat].add(rotation.iter().map(|game| f64::from(game.ending.winner() == Some(seat))));
            self.scores[seat].add(rotation.iter().map(|game| game.ending.score(seat, seats)));
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.wins[0].games()
    }
}

#[derive(Default)]
pub(super) struct Tally {
    /// In a tuning, the main games are those of the latest part that the combination has reached.
    pub(super) main_part: Option<Part>,
    pub(super) main: SeatTally,
    /// In a tuning, a bot's scores against itself with far less thinking.
    pub(super) depth: Sums,
    pub(super) proof: Option<Proof>,
    /// The games of every part, and where the first few of each part start in the journal.
    pub(super) games: u64,
    pub(super) listed: BTreeMap<Part, Vec<u64>>,
    /// The lower efforts, by their number of steps below the top one.
    pub(super) lower: BTreeMap<u32, SeatTally>,
    /// Each bot's scores. A bot's index is its seat in the first game of a rotation.
    pub(super) bot_scores: Vec<Sums>,
    pub(super) forfeits: u64,
    pub(super) late_moves: u64,
    pub(super) skill_steps: BTreeMap<u32, Sums>,
    /// The first mover's scores, by the class of the cell that it took.
    pub(super) classes: BTreeMap<usize, Sums>,
    /// The first mover's scores, by that cell's distance from the edge.
    pub(super) rings: BTreeMap<u16, Sums>,
    /// The first mover's scores over all forced openings.
    pub(super) openings: Sums,
    middle: Sums,
    sums: [Sums; Measure::ALL.len()],
    was_led: bool,
    samples: Vec<Game>,
    closest: Option<Game>,
    longest: Option<Game>,
}

impl Tally {
    pub(super) fn new(seats: usize) -> Self {
        Self { main: SeatTally::new(seats), bot_scores: vec![Sums::default(); seats], ..Self::default() }
    }

    /// Where the games to list start in the journal, with the main ones first.
    pub(super) fn games_to_list(&self) -> impl Iterator<Item = u64> {
        let (main, rest): (Vec<_>, Vec<_>) = self.listed.iter().partition(|&(&part, _)| Some(part) == self.main_part);
        main.into_iter().chain(rest).flat_map(|(_, offsets)| offsets).copied()
    }

    pub(super) fn add_rotation(&mut self, combination: &Combination, part: Part, number: u64, rotation: &[Game]) {
        let seats = self.bot_scores.len();
        if part.is_main() && self.main_part.replace(part).is_some_and(|earlier| earlier != part) {
            let Self { depth, games, listed, forfeits, late_moves, .. } = std::mem::take(self);
            *self = Self { main_part: Some(part), depth, games, listed, forfeits, late_moves, ..Self::new(seats) };
        }
        let of_seat = |seat| rotation.iter().map(move |game| game.ending.score(seat, seats));
        let of_bot = |bot| {
            rotation
                .iter()
                .enumerate()
                .map(move |(shift, game)| game.ending.score((bot + seats - shift) % seats, seats))
        };
        let forfeits = rotation.iter().filter(|game| game.ending.forfeit.is_some()).count() as u64;
        self.forfeits += forfeits;
        self.late_moves += rotation.iter().flat_map(|game| &game.ending.late_moves).sum::<u64>();
        // A forfeit says nothing about the rules, and the rest of its rotation would be unbalanced, so discard it all.
        if forfeits > 0 {
            self.main.discarded += if part.is_main() { rotation.len() as u64 } else { 0 };
            return;
        }
        match (part, &combination.openings) {
            // A bot with no budget has no weaker copy.
            (Part::Depth, _) if budget_of(&combination.bots[0], combination.start.position()).is_none() => {}
            (Part::Depth, _) => self.depth.add(of_bot(0)),
            (Part::Main | Part::Heat | Part::Check(_), _) => {
                self.main.add(rotation);
                self.bot_scores.iter_mut().enumerate().for_each(|(bot, sums)| sums.add(of_bot(bot)));
                Measure::ALL
                    .iter()
                    .zip(&mut self.sums)
                    .for_each(|(measure, sums)| sums.add(rotation.iter().filter_map(|game| amount(*measure, game))));
                rotation.iter().for_each(|game| self.update_examples(game));
            }
            (Part::Effort(step), _) => self.lower.entry(step).or_insert_with(|| SeatTally::new(seats)).add(rotation),
            (Part::Skill(halvings), _) => {
                self.skill_steps.entry(halvings).or_default().add(of_bot(0));
                self.sums[Measure::Skill as usize].add(of_bot(0));
            }
            (Part::Opening, Some(openings)) => {
                let class = openings.class_in(number);
                let depth = openings.map.depth(openings.classes[class][0]);
                let middle = (depth > 0 && 2 * depth >= openings.map.deepest()).then_some(&mut self.middle);
                let sums =
                    [self.classes.entry(class).or_default(), self.rings.entry(depth).or_default(), &mut self.openings];
                sums.into_iter().chain(middle).for_each(|sums| sums.add(of_seat(openings.seat)));
            }
            (Part::Opening, None) => {}
        }
    }

    fn update_examples(&mut self, game: &Game) {
        self.was_led |= game.metrics.was_led;
        if self.samples.len() < MAX_SAMPLES {
            self.samples.push(game.clone());
        }
        if self.longest.as_ref().is_none_or(|longest| game.ending.length > longest.ending.length) {
            self.longest = Some(game.clone());
        }
        let distance = |Game { metrics, .. }: &Game| (metrics.margin, Reverse((metrics.lead_changes, metrics.decided)));
        if game.ending.finished && self.closest.as_ref().is_none_or(|closest| distance(game) < distance(closest)) {
            self.closest = Some(game.clone());
        }
    }

    /// Returns the number of games at the effort of `part`, and the largest half-width among the intervals of their
    /// outcomes (wins, bots' scores, draws and unfinished games).
    pub(super) fn precision(&self, part: Part) -> (u64, f64) {
        let endings = [Measure::Draws, Measure::Unfinished].map(|measure| &self.sums[measure as usize]);
        let shares: Vec<_> = match part {
            Part::Effort(step) => self.lower.get(&step).into_iter().flat_map(|seat_tally| &seat_tally.wins).collect(),
            _ => self.main.wins.iter().chain(&self.bot_scores).chain(endings).collect(),
        };
        let half_widths =
            shares.iter().map(|sums| sums.share(Confidence::NINETY_FIVE).map_or(1.0, Estimate::half_width));
        (shares.first().map_or(0, |sums| sums.games()), half_widths.reduce(f64::max).unwrap_or(1.0))
    }

    /// Returns `None` if the measure does not apply to this game, or if there are too few games.
    pub(super) fn estimate(&self, measure: Measure, confidence: Confidence) -> Option<Estimate> {
        use Measure::*;
        let (sums, seats) = (&self.sums[measure as usize], self.bot_scores.len());
        match measure {
            Advantage | Draws if seats == 1 => None,
            Margin | LeadChanges | Comebacks | Decided if !self.was_led => None,
            Advantage => Some(self.main.scores[0].share(confidence)?.map(|score| score - 1.0 / seats as f64)),
            Draws | Unfinished | Comebacks | Decided | Skill => sums.share(confidence),
            Length | Rounds | Branching | Margin | LeadChanges => sums.mean(confidence),
            Centre => Some(self.middle.share(confidence)?.minus(self.rings.get(&0)?.share(confidence)?)),
        }
    }

    /// The first seat's advantage in Elo, if there are two seats. Returns `None` for a score of 0 or 1, where it is
    /// infinite.
    pub(super) fn elo(&self) -> Option<Estimate> {
        let score = self.main.scores[0].share(Confidence::NINETY_FIVE).filter(|_| self.bot_scores.len() == 2)?;
        (score.value > 0.0 && score.value < 1.0).then(|| score.map(elo_of))
    }

    /// The games to replay in the report: each one's title and its offset in the journal.
    pub(super) fn examples(&self) -> Vec<(&'static str, u64)> {
        let off_by = |measure: Measure, game: &Game| {
            let sums = &self.sums[measure as usize];
            let mean = sums.total() / sums.games().max(1) as f64;
            amount(measure, game).map_or(1.0, |amount| (amount - mean).abs() / mean.max(1.0))
        };
        let alike = |winner: Option<Seat>| self.samples.iter().filter(|game| game.ending.winner() == winner).count();
        let oddness = |game: &Game| {
            off_by(Measure::Length, game) + off_by(Measure::Margin, game)
                - alike(game.ending.winner()) as f64 / self.samples.len() as f64
        };
        let typical = self.samples.iter().min_by(|one, other| oddness(one).total_cmp(&oddness(other)));
        let closest = self.closest.as_ref().filter(|_| self.bot_scores.len() > 1);
        let games =
            [("A typical game", typical), ("The closest game", closest), ("The longest game", self.longest.as_ref())];
        games.into_iter().filter_map(|(title, game)| Some((title, game?.offset))).collect()
    }
}

/// What a main game adds to a measure, if it counts towards it.
fn amount(measure: Measure, Game { ending, metrics, .. }: &Game) -> Option<f64> {
    let is_won = ending.finished && ending.winner().is_some();
    match measure {
        Measure::Draws => Some(f64::from(ending.is_drawn())),
        Measure::Unfinished => Some(f64::from(!ending.finished)),
        Measure::Length => Some(ending.length as f64),
        Measure::Rounds => Some(metrics.rounds as f64),
        Measure::Branching => (ending.length > 0).then(|| metrics.choices as f64 / ending.length as f64),
        Measure::Margin => ending.finished.then_some(metrics.margin as f64),
        Measure::LeadChanges => ending.finished.then_some(metrics.lead_changes as f64),
        Measure::Comebacks => is_won.then_some(f64::from(metrics.comeback)),
        Measure::Decided => is_won.then(|| metrics.decided as f64 / metrics.turns.max(1) as f64),
        Measure::Advantage | Measure::Skill | Measure::Centre => None,
    }
}
