//! Breeding a virus to beat the given rivals.
//!
//! In each iteration, the whole population fights on the same new seeds. The best few are kept. The rest are replaced
//! by mutants of them and by random viruses, since a good counter is often nothing like the best so far.

#![doc(hidden)]

use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::game::{Random, Rng};
use rayon::prelude::*;

use super::fight::Dish;
use super::traits::{BUDGET, DIE_SIDES, MAX_LIFESPAN, NEIGHBOURS, Name, SHAPE_SIDE, Virus};

const POPULATION: usize = 64;
const KEPT: usize = 8;
const RANDOM_PER_ITERATION: usize = 16;
/// The first iteration has only random viruses, and its population is this many times larger.
const FIRST_POPULATION_FACTOR: usize = 6;
/// The fights for each virus in an iteration. It is rounded up to a multiple of the number of rivals.
const FIGHTS: usize = 4;
/// The fights used to choose among the finalists, and again, on new seeds, to measure the winner without bias.
const FINAL_FIGHTS: usize = 200;

pub struct Evolution<'a> {
    pub rivals: &'a [Virus],
    pub dish: Dish,
    pub seed: u64,
    pub iterations: u64,
    pub name: Name,
    /// Once this is set, no more fights begin.
    pub stop: &'a AtomicBool,
}

pub struct Evolved {
    pub virus: Virus,
    /// The wins against each rival, out of `fights` new fights. It is empty if the run was stopped.
    pub wins: Vec<usize>,
    pub fights: usize,
}

#[derive(Clone, Copy)]
struct Contender {
    virus: Virus,
    /// The sum of the scores, and their count.
    scores: (f64, f64),
}

impl Contender {
    /// The mean score, discounted slightly for a contender with few scores, which may have been lucky.
    fn fitness(&self) -> f64 {
        self.scores.0 / (self.scores.1 + 0.1)
    }
}

impl Evolution<'_> {
    /// The result is the same on any number of threads. `watch` is called with the number of iterations done.
    pub fn run(&self, mut watch: impl FnMut(u64)) -> Evolved {
        let mut rng = Rng::new(self.seed);
        let fresh = |virus| Contender { virus, scores: (0.0, 0.0) };
        let mut population: Vec<_> =
            (0..FIRST_POPULATION_FACTOR * POPULATION).map(|_| fresh(self.random_virus(&mut rng))).collect();
        for iteration in 1.. {
            self.rank(&mut population, FIGHTS, &mut rng);
            population.truncate(KEPT);
            watch(iteration);
            if self.is_stopped() || iteration >= self.iterations {
                break;
            }
            population.extend((0..RANDOM_PER_ITERATION).map(|_| fresh(self.random_virus(&mut rng))));
            while population.len() < POPULATION {
                let parent = population[rng.below(KEPT).min(rng.below(KEPT))].virus;
                let child = mutant(parent, &mut rng);
                if population.iter().all(|other| other.virus != child) {
                    population.push(fresh(child));
                }
            }
        }
        let mut finalists: Vec<_> = population.iter().map(|contender| fresh(contender.virus)).collect();
        self.rank(&mut finalists, FINAL_FIGHTS, &mut rng);
        let virus = if self.is_stopped() { population[0].virus } else { finalists[0].virus };
        let seeds = seeds(FINAL_FIGHTS, &mut rng);
        let wins_over = |&rival: &Virus| {
            let wins = |&&seed: &&u32| {
                !self.is_stopped() && self.dish.fight(&[virus, rival], seed, |_| ()).winners().sole() == Some(0)
            };
            seeds.par_iter().filter(wins).count()
        };
        let wins = self.rivals.iter().map(wins_over).collect();
        match self.is_stopped() {
            true => Evolved { virus, wins: Vec::new(), fights: 0 },
            false => Evolved { virus, wins, fights: FINAL_FIGHTS },
        }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Scores the population and sorts it, best first. A contender whose fights are stopped keeps its earlier scores.
    fn rank(&self, population: &mut [Contender], fights: usize, rng: &mut Rng) {
        let seeds = seeds(fights.next_multiple_of(self.rivals.len()), rng);
        population.par_iter_mut().for_each(|Contender { virus, scores }| {
            let each = seeds.iter().zip(self.rivals.iter().cycle());
            let score = |(&seed, &rival)| (!self.is_stopped()).then(|| self.score(*virus, rival, seed));
            if let Some(sum) = each.map(score).sum::<Option<f64>>() {
                *scores = (scores.0 + sum / seeds.len() as f64, scores.1 + 1.0);
            }
        });
        population.sort_by(|one, other| other.fitness().total_cmp(&one.fitness()));
    }

    /// Scores one fight from 0 to 1: half for winning, and half for the mean share of the area, which ranks the losers.
    fn score(&self, virus: Virus, rival: Virus, seed: u32) -> f64 {
        let share = |areas: &[u16]| f64::from(areas[0]) / f64::from(areas[0] + areas[1]).max(1.0);
        let mut shares = 0.0;
        let end = self.dish.fight(&[virus, rival], seed, |field| shares += share(field.areas()));
        shares += share(&end.areas) * f64::from(self.dish.generations - end.generations);
        (f64::from(end.winners().sole() == Some(0)) + shares / (f64::from(self.dish.generations) + 1.0)) / 2.0
    }

    fn random_virus(&self, rng: &mut Rng) -> Virus {
        let plain = Virus {
            name: self.name,
            birth: 1 << (1 + rng.below(3)),
            survival: 0,
            aggressiveness: 0,
            reproduction: 1,
            ageing: DIE_SIDES,
            lifespan: 1,
            breeding: [1, 1],
            shape: 0b00100_01110_00100 << SHAPE_SIDE,
        };
        // Each random virus favours its own set of traits. Otherwise they would all spend the budget alike.
        let favoured: Vec<usize> = (0..10).map(|_| rng.below(TRAITS)).chain([1, 5]).collect();
        (0..200).fold(plain, |virus, _| {
            let next = changed(virus, favoured[rng.below(favoured.len())], rng);
            if next.price() > virus.price() && next.check().is_ok() { next } else { virus }
        })
    }
}

fn seeds(count: usize, rng: &mut Rng) -> Vec<u32> {
    (0..count).map(|_| rng.bits() as u32).collect()
}

const TRAITS: usize = 9;

/// Makes one small change to a trait, which may put it out of range.
fn changed(mut virus: Virus, which: usize, rng: &mut Rng) -> Virus {
    let nudge = |value: &mut u8, rng: &mut Rng| *value = value.saturating_add_signed([-2, -1, 1, 2][rng.below(4)]);
    match which {
        0 => virus.birth ^= 2 << rng.below(NEIGHBOURS.into()),
        1 => virus.survival ^= 1 << rng.below(usize::from(NEIGHBOURS) + 1),
        2 => nudge(&mut virus.aggressiveness, rng),
        3 => nudge(&mut virus.reproduction, rng),
        4 => nudge(&mut virus.ageing, rng),
        5 => {
            let breeds_to_the_end = virus.breeding[1] == virus.lifespan && rng.below(4) > 0;
            nudge(&mut virus.lifespan, rng);
            virus.breeding[1] = virus.lifespan.min(if breeds_to_the_end { MAX_LIFESPAN } else { virus.breeding[1] });
        }
        6 | 7 => nudge(&mut virus.breeding[which - 6], rng),
        _ => virus.shape ^= 1 << rng.below(SHAPE_SIDE * SHAPE_SIDE),
    }
    virus
}

/// Makes a few random changes, and then more that lower the price until it is within the budget.
pub fn mutant(mut virus: Virus, rng: &mut Rng) -> Virus {
    let mut changes = 1 + rng.below(4);
    while changes > 0 || virus.price() > BUDGET {
        let next = changed(virus, rng.below(TRAITS), rng);
        if next.check_ranges().is_ok() && (changes > 0 || next.price() < virus.price()) {
            (virus, changes) = (next, changes.saturating_sub(1));
        }
    }
    virus
}
