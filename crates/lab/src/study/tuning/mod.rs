//! Tuning: a study that looks for the best of its rule sets, and spends few games on the rest.
//!
//! It is successive halving. Each round shares its games among the rule sets that are left, and drops the worse half.
//!
//! 1. *Heats* of up to 16 rule sets are played by bots with less effort, until four are left in each. They do not depend
//!    on each other, so shards can play them.
//! 2. Those meet in a *final*, at the full effort and on new games, where skill is measured too.
//! 3. The winner of many was probably lucky, so it is *checked* on new games at a higher effort. If that shows it to
//!    be uneven, the runner-up is checked, and then the third.

mod findings;
mod race;

pub use findings::Best;
pub(super) use findings::{best, findings, next};
pub(super) use race::Race;

use super::combination::Part;
use crate::folder::hash_of;

/// The games for each rule set, on average, and the least in all, unless the study says.
const DEFAULT_GAMES: u64 = 160;
const MIN_DEFAULT_TOTAL: u64 = 2000;
const HEAT_SIZE: usize = 16;
const HEAT_ROUNDS: usize = 2;
const KEPT_PER_HEAT: usize = 4;
/// With no more rule sets than this, all are in the final.
const MAX_WITHOUT_HEATS: usize = 8;
const MAX_CHECKS: usize = 3;
const CHECK_GAMES: std::ops::RangeInclusive<u64> = 200..=4000;
const MAX_DEPTH_GAMES: u64 = 48;
/// In so many games each bot has each seat equally often, for all but five seats.
const WHOLE_ROTATIONS: u64 = 12;
/// The weaker bots' budget in a game of `Depth`, as a share of the study's own.
pub(super) const DEPTH_EFFORT: f64 = 0.0625;

/// A part's budget, as a share of the study's own.
pub(super) fn effort_of(part: Part) -> f64 {
    match part {
        Part::Heat => 0.25,
        Part::Check(_) => 4.0,
        _ => 1.0,
    }
}

/// Each rule set that is left plays these games of one of its series.
pub(super) struct Round {
    pub(super) part: Part,
    pub(super) games: std::ops::Range<u64>,
    /// How many rule sets play it, at most.
    pub(super) players: usize,
}

pub(super) struct Tuning {
    /// Each rule set's heat. It is empty if there are none.
    pub(super) heats: Vec<usize>,
    pub(super) heat_count: usize,
    pub(super) rounds: Vec<Round>,
}

/// How many are left of so many, after a round of a heat.
fn after_heat_round(players: usize) -> usize {
    players.div_ceil(2).max(KEPT_PER_HEAT)
}

impl Tuning {
    /// `games` is for each rule set, on average.
    pub(super) fn new(labels: &[&str], games: Option<u64>) -> Self {
        let count = labels.len();
        let total = games
            .map_or((DEFAULT_GAMES * count as u64).max(MIN_DEFAULT_TOTAL), |games| games.saturating_mul(count as u64));
        let heat_count = if count > MAX_WITHOUT_HEATS { count.div_ceil(HEAT_SIZE) } else { 0 };
        // Neighbours in a study are often alike, and should not all meet at once.
        let (mut shuffled, mut heats): (Vec<_>, _) = ((0..count).collect(), vec![0; count * heat_count.min(1)]);
        shuffled.sort_by_cached_key(|&index| hash_of(labels[index]));
        shuffled.iter().zip((0..heat_count).cycle()).for_each(|(&index, heat)| heats[index] = heat);

        let (mut sizes, mut racing): (Vec<_>, _) =
            ((0..heat_count).map(|heat| (count - heat).div_ceil(heat_count)).collect(), Vec::new());
        for _ in 0..HEAT_ROUNDS * heat_count.min(1) {
            racing.push((Part::Heat, sizes.iter().sum()));
            sizes.iter_mut().for_each(|size| *size = after_heat_round(*size));
        }
        let finalists = if heat_count > 0 { sizes.iter().sum() } else { count };
        let halved = std::iter::successors(Some(finalists), |&players| (players > 2).then(|| players.div_ceil(2)));
        racing.extend(halved.filter(|&players| players > 1).map(|players| (Part::Main, players)));

        let checks = finalists.min(MAX_CHECKS);
        let check_games =
            (total / 24).clamp(*CHECK_GAMES.start(), *CHECK_GAMES.end()).min(total / 3 / checks as u64).max(1);
        let depth_games = (total / 10 / finalists as u64).clamp(1, MAX_DEPTH_GAMES);
        let depth_games =
            if depth_games > WHOLE_ROTATIONS { depth_games / WHOLE_ROTATIONS * WHOLE_ROTATIONS } else { depth_games };
        let left = total.saturating_sub(check_games * checks as u64 + depth_games * finalists as u64);
        let mut rounds: Vec<Round> = Vec::new();
        for &(part, players) in &racing {
            let first = rounds.last().filter(|last| last.part == part).map_or(0, |last| last.games.end);
            rounds.push(Round { part, games: first..first + (left / (racing.len() * players) as u64).max(1), players });
        }
        let depth = Round { part: Part::Depth, games: 0..depth_games, players: finalists };
        rounds.insert(rounds.partition_point(|round| round.part == Part::Heat), depth);
        rounds.extend((0..checks as u32).map(|place| Round {
            part: Part::Check(place),
            games: 0..check_games,
            players: 1,
        }));
        Self { heats, heat_count, rounds }
    }

    /// Each part, with the most games that one rule set could play of it.
    pub(super) fn parts(&self) -> impl Iterator<Item = (Part, u64)> {
        let lasts = self.rounds.chunk_by(|one, next| one.part == next.part).filter_map(<[Round]>::last);
        lasts.map(|round| (round.part, round.games.end))
    }
}

impl Round {
    pub(super) fn planned(&self) -> u64 {
        (self.games.end - self.games.start) * self.players as u64
    }
}

#[test]
fn a_plan_keeps_to_its_games_and_ends_with_four_in_each_heat() {
    for (count, games) in [1, 2, 8, 9, 16, 17, 33, 60, 1000].into_iter().flat_map(|count| [(count, 30), (count, 400)]) {
        let labels: Vec<_> = (0..count).map(|index| index.to_string()).collect();
        let tuning = Tuning::new(&labels.iter().map(String::as_str).collect::<Vec<_>>(), Some(games));
        let planned: u64 = tuning.rounds.iter().map(Round::planned).sum();
        assert!(
            planned <= games * count as u64 && (count == 1 || 10 * planned >= 8 * games * count as u64),
            "{count}: {planned}"
        );
        let finalists = tuning.rounds.iter().find(|round| round.part == Part::Depth).unwrap().players;
        assert_eq!(finalists, if count > MAX_WITHOUT_HEATS { KEPT_PER_HEAT * tuning.heat_count } else { count });
        assert!(
            (0..tuning.heat_count).all(|heat| tuning.heats.iter().filter(|&&own| own == heat).count() <= HEAT_SIZE)
        );
    }
}
