//! The field during a fight, as bit planes. `tests.rs` implements the same rules one cell at a time.

#![doc(hidden)]

use std::array;

use quadrille_core::game::{Random, Rng, Seat};
use quadrille_core::grid::{low_bits, set_bits};
use quadrille_core::search::vectorised;

use super::planes::{Counter, Layout, all, at_most, spread};
use super::{MAX_COLONIES, starts};
use crate::traits::Virus;

type Plane = Vec<u64>;

struct Colony {
    virus: Virus,
    cells: Plane,
    /// The cells that the colony claims in this generation.
    claims: Plane,
}

pub struct Field {
    size: usize,
    layout: Layout,
    generation: u16,
    rng: Rng,
    colonies: Vec<Colony>,
    areas: Vec<u16>,
    /// The bits that are cells of the field, and not padding.
    in_bounds: Plane,
    /// The cells that any colony holds.
    occupied: Plane,
    /// Each cell's age minus one.
    ages: [Plane; 4],
    /// Each cell's two dice, minus one: the first for claims on the cell, and the second for ageing.
    dice: [[Plane; 3]; 2],
    counter: Counter,
    survivors: Plane,
    contested: Plane,
}

#[inline(always)]
fn cut<const N: usize>(planes: &[Plane; N], words: usize) -> [&[u64]; N] {
    array::from_fn(|at| &planes[at][..words])
}

impl Field {
    pub(super) fn new(viruses: &[Virus], size: usize, seed: u32) -> Self {
        let (layout, mut rng) = (Layout::new(size), Rng::new(seed.into()));
        let plane = || vec![0; layout.words];
        let colony = |(&virus, start): (&Virus, Vec<(usize, usize)>)| {
            let mut cells = plane();
            start.into_iter().map(|(x, y)| layout.locate(x, y)).for_each(|(word, bit)| cells[word] |= bit);
            Colony { virus, cells, claims: plane() }
        };
        let colonies = viruses.iter().zip(starts(viruses, size, &mut rng)).map(colony).collect();
        let in_bounds = |at: usize| all(at % layout.pitch < size) & low_bits((size - at / layout.pitch * 64) as u64);
        let mut field = Self {
            size,
            layout,
            generation: 0,
            rng,
            colonies,
            areas: vec![0; viruses.len()],
            in_bounds: (0..layout.words).map(in_bounds).collect(),
            occupied: plane(),
            ages: array::from_fn(|_| plane()),
            dice: array::from_fn(|_| array::from_fn(|_| plane())),
            counter: Counter::new(layout),
            survivors: plane(),
            contested: plane(),
        };
        field.count_cells();
        field
    }

    pub fn generation(&self) -> u16 {
        self.generation
    }

    pub fn areas(&self) -> &[u16] {
        &self.areas
    }

    /// The owner and age of the cell, if it is alive.
    pub fn cell(&self, x: usize, y: usize) -> Option<(Seat, u8)> {
        let (word, bit) = self.layout.locate(x, y);
        let seat = self.colonies.iter().position(|colony| colony.cells[word] & bit != 0)?;
        Some((seat, 1 + self.ages.iter().rev().fold(0, |age, plane| age << 1 | u8::from(plane[word] & bit != 0))))
    }

    /// Each cell in reading order: 0 if it is empty, and otherwise its owner's seat plus 1.
    pub(crate) fn owners(&self) -> impl Iterator<Item = u8> {
        let owner = |at: usize| self.cell(at % self.size, at / self.size).map_or(0, |(seat, _)| seat as u8 + 1);
        (0..self.size * self.size).map(owner)
    }

    pub(super) fn step(&mut self) {
        vectorised(
            #[inline(always)]
            || {
                self.roll();
                for seat in 0..self.colonies.len() {
                    if self.areas[seat] > 0 {
                        self.claim(seat);
                        self.age_and_survive(seat);
                    }
                }
                self.break_ties();
                self.add_newborns();
                self.count_cells();
            },
        );
        self.generation += 1;
    }

    #[inline(always)]
    fn roll(&mut self) {
        // A local copy lets the generator live in registers.
        let mut rng = self.rng.clone();
        for plane in self.dice.as_flattened_mut() {
            plane.fill_with(|| rng.bits());
        }
        self.rng = rng;
    }

    #[inline(always)]
    fn claim(&mut self, seat: Seat) {
        let (words, Colony { virus, cells, claims }) = (self.layout.words, &mut self.colonies[seat]);
        let (ages, die, cells) = (cut(&self.ages, words), cut(&self.dice[0], words), &cells[..words]);
        let [first, last] = virus.breeding.map(|age| spread(u16::from(age) - 1));
        let breeders = &mut self.counter.plane()[..words];
        for at in 0..words {
            let age = [ages[0][at], ages[1][at], ages[2][at], ages[3][at]];
            breeders[at] = cells[at] & at_most(first, age) & at_most(age, last);
        }
        self.counter.find(virus.birth, claims);
        let (claims, occupied, in_bounds) = (&mut claims[..words], &self.occupied[..words], &self.in_bounds[..words]);
        let [settles, attacks] =
            [virus.reproduction, virus.aggressiveness.max(1)].map(|limit| spread((limit - 1).into()));
        let is_aggressive = all(virus.aggressiveness > 0);
        for at in 0..words {
            let die = [die[0][at], die[1][at], die[2][at]];
            let attacked = occupied[at] & !cells[at] & at_most(die, attacks) & is_aggressive;
            claims[at] &= in_bounds[at] & !occupied[at] & at_most(die, settles) | attacked;
        }
    }

    /// Ages the colony's cells, and removes those that die.
    #[inline(always)]
    fn age_and_survive(&mut self, seat: Seat) {
        let (words, Colony { virus, cells, .. }) = (self.layout.words, &mut self.colonies[seat]);
        self.counter.plane().copy_from_slice(cells);
        self.counter.find(virus.survival << 1, &mut self.survivors);
        let (die, cells, survivors) = (cut(&self.dice[1], words), &mut cells[..words], &self.survivors[..words]);
        let [ones, twos, fours, eights] = self.ages.each_mut().map(|plane| &mut plane[..words]);
        let (speed, oldest) = (spread((virus.ageing - 1).into()), spread((virus.lifespan - 1).into()));
        for at in 0..words {
            let age = [ones[at], twos[at], fours[at], eights[at]];
            let grows = cells[at] & at_most([die[0][at], die[1][at], die[2][at]], speed);
            cells[at] &= survivors[at] & !(grows & at_most(oldest, age));
            ones[at] ^= grows;
            twos[at] ^= grows & age[0];
            fours[at] ^= grows & age[0] & age[1];
            eights[at] ^= grows & age[0] & age[1] & age[2];
        }
    }

    /// Picks one claim at random for each contested cell, and overwrites `occupied` with all the claimed cells.
    #[inline(always)]
    fn break_ties(&mut self) {
        let words = self.layout.words;
        let (claimed, contested) = (&mut self.occupied[..words], &mut self.contested[..words]);
        claimed.fill(0);
        contested.fill(0);
        for claims in self.colonies.iter().map(|colony| &colony.claims[..words]) {
            for at in 0..words {
                contested[at] |= claimed[at] & claims[at];
                claimed[at] |= claims[at];
            }
        }
        for (at, &ties) in contested.iter().enumerate() {
            for bit in set_bits(ties) {
                let (mut rivals, mut count) = ([0; MAX_COLONIES + 1], 0);
                for (seat, colony) in self.colonies.iter_mut().enumerate() {
                    rivals[count] = seat;
                    count += (colony.claims[at] >> bit & 1) as usize;
                    colony.claims[at] &= !(1 << bit);
                }
                self.colonies[rivals[self.rng.below(count)]].claims[at] |= 1 << bit;
            }
        }
    }

    /// Puts a newborn on each claimed cell.
    #[inline(always)]
    fn add_newborns(&mut self) {
        for Colony { cells, claims, .. } in &mut self.colonies {
            for ((cells, claims), claimed) in cells.iter_mut().zip(claims).zip(&self.occupied) {
                *cells = *cells & !claimed | std::mem::take(claims);
            }
        }
        for plane in &mut self.ages {
            plane.iter_mut().zip(&self.occupied).for_each(|(age, claimed)| *age &= !claimed);
        }
    }

    #[inline(always)]
    fn count_cells(&mut self) {
        self.occupied.fill(0);
        for (colony, area) in self.colonies.iter().zip(&mut self.areas) {
            self.occupied.iter_mut().zip(&colony.cells).for_each(|(occupied, cells)| *occupied |= cells);
            *area = colony.cells.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u16;
        }
    }
}
