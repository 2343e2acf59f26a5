//! Breeding a virus to beat a field of others.
//!
//! Each round, every virus of a population fights on the same fresh seeds. The best few stay, and the rest are replaced
//! by their mutants and by strangers, since a counter is often nothing like the best so far.

#![doc(hidden)]

use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::game::{Random, Rng};
use rayon::prelude::*;

use super::fight::Dish;
use super::traits::{BUDGET, DIE, NEIGHBOURS, Name, OLDEST, SHAPE, Virus};

const POPULATION: usize = 64;
const KEPT: usize = 8;
const STRANGERS: usize = 16;
/// The first round has only strangers, and this many times the usual number.
const FIRST_ROUND: usize = 6;
/// The fights for each virus in a round, or one for each of the field if that is more.
const FIGHTS: usize = 4;
/// The same for the last few, twice: to choose among them, and then to measure the chosen one without bias.
const FINAL_FIGHTS: usize = 200;

pub struct Evolution<'a> {
    pub field: &'a [Virus],
    pub dish: Dish,
    pub seed: u64,
    pub rounds: u64,
    pub name: Name,
    /// Once this is set, no more fights begin.
    pub stop: &'a AtomicBool,
}

pub struct Bred {
    pub virus: Virus,
    /// Its wins against each of the field, in `fights` that had no part in choosing it. A stopped run has none.
    pub wins: Vec<usize>,
    pub fights: usize,
}

#[derive(Clone, Copy)]
struct Contender {
    virus: Virus,
    /// The sum of its marks, and how many there are.
    marks: (f64, f64),
}

impl Contender {
    /// A little is taken from one that has been seen less, as it may have been lucky.
    fn fitness(&self) -> f64 {
        self.marks.0 / (self.marks.1 + 0.1)
    }
}

impl Evolution<'_> {
    /// The result is the same on any number of threads. `watch` is told the rounds done.
    pub fn run(&self, mut watch: impl FnMut(u64)) -> Bred {
        let mut rng = Rng::new(self.seed);
        let fresh = |virus| Contender { virus, marks: (0.0, 0.0) };
        let mut population: Vec<_> = (0..FIRST_ROUND * POPULATION).map(|_| fresh(self.stranger(&mut rng))).collect();
        for round in 1.. {
            self.rank(&mut population, FIGHTS, &mut rng);
            population.truncate(KEPT);
            watch(round);
            if self.is_stopped() || round >= self.rounds {
                break;
            }
            population.extend((0..STRANGERS).map(|_| fresh(self.stranger(&mut rng))));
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
        let wins = self.field.iter().map(wins_over).collect();
        match self.is_stopped() {
            true => Bred { virus, wins: Vec::new(), fights: 0 },
            false => Bred { virus, wins, fights: FINAL_FIGHTS },
        }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// A contender whose fights are cut short keeps the marks that it had.
    fn rank(&self, population: &mut [Contender], fights: usize, rng: &mut Rng) {
        let seeds = seeds(fights.next_multiple_of(self.field.len()), rng);
        population.par_iter_mut().for_each(|Contender { virus, marks }| {
            let each = seeds.iter().zip(self.field.iter().cycle());
            let mark = |(&seed, &rival)| (!self.is_stopped()).then(|| self.mark(*virus, rival, seed));
            if let Some(sum) = each.map(mark).sum::<Option<f64>>() {
                *marks = (marks.0 + sum / seeds.len() as f64, marks.1 + 1.0);
            }
        });
        population.sort_by(|one, other| other.fitness().total_cmp(&one.fitness()));
    }

    /// From 0 to 1: half for the result, and half for its share of the area over time, which tells losers apart.
    fn mark(&self, virus: Virus, rival: Virus, seed: u32) -> f64 {
        let share = |areas: &[u16]| f64::from(areas[0]) / f64::from(areas[0] + areas[1]).max(1.0);
        let mut shares = 0.0;
        let end = self.dish.fight(&[virus, rival], seed, |field| shares += share(field.areas()));
        shares += share(&end.areas) * f64::from(self.dish.generations - end.generations);
        (f64::from(end.winners().sole() == Some(0)) + shares / (f64::from(self.dish.generations) + 1.0)) / 2.0
    }

    fn stranger(&self, rng: &mut Rng) -> Virus {
        let plain = Virus {
            name: self.name,
            birth: 1 << (1 + rng.below(3)),
            survival: 0,
            aggressiveness: 0,
            reproduction: 1,
            ageing: DIE,
            lifespan: 1,
            breeding: [1, 1],
            shape: 0b00100_01110_00100 << SHAPE,
        };
        // Each has its own tastes, or all would spend alike.
        let tastes: Vec<usize> = (0..10).map(|_| rng.below(TRAITS)).chain([1, 5]).collect();
        (0..200).fold(plain, |virus, _| {
            let next = changed(virus, tastes[rng.below(tastes.len())], rng);
            if next.price() > virus.price() && next.check().is_ok() { next } else { virus }
        })
    }
}

fn seeds(count: usize, rng: &mut Rng) -> Vec<u32> {
    (0..count).map(|_| rng.bits() as u32).collect()
}

const TRAITS: usize = 9;

/// One small change, which may put a trait out of its range.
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
            virus.breeding[1] = virus.lifespan.min(if breeds_to_the_end { OLDEST } else { virus.breeding[1] });
        }
        6 | 7 => nudge(&mut virus.breeding[which - 6], rng),
        _ => virus.shape ^= 1 << rng.below(SHAPE * SHAPE),
    }
    virus
}

/// A few changes, and then savings until it is within the budget.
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
