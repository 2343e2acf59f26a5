//! Finding a small circuit for any two-state rule.
//!
//! It follows Matthew Kwan's method for the S-boxes of DES. To make a function, look for a wire that has it already, and
//! then for one gate on two wires. Failing that, pick a wire, make the function where that wire is off, and correct it
//! where the wire is on. Each half has fewer cases to get right. This is tried with many random choices of wires.

use std::array;

use quadrille_core::game::{Random, Rng};

use crate::rule::{Neighbourhood, TransitionTable};

/// The wires that may be looked at in all the trials. It takes about two milliseconds.
const BUDGET: usize = 100_000;
const MAX_TRIALS: usize = 1000;
/// What a gate costs, in sixths. One that reads a single row serves three cells, and one that reads a pair serves two.
const ROW: u32 = 2;
const PAIR: u32 = 3;
const OWN: u32 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Op {
    And,
    Or,
    Xor,
    /// The first, without the second.
    AndNot,
}

impl Op {
    #[inline(always)]
    pub(super) fn apply(self, one: u64, other: u64) -> u64 {
        match self {
            Self::And => one & other,
            Self::Or => one | other,
            Self::Xor => one ^ other,
            Self::AndNot => one & !other,
        }
    }
}

/// The first nine wires are the cells in reading order, and each gate adds one.
pub(super) struct Netlist {
    pub(super) gates: Vec<(Op, usize, usize)>,
    pub(super) output: usize,
}

/// A bit for each of the 512 squares.
type Truth = [u64; 8];

#[inline(always)]
fn combined(op: Op, one: &Truth, other: &Truth) -> Truth {
    array::from_fn(|word| op.apply(one[word], other[word]))
}

#[inline(always)]
fn is_none(op: Op, one: &Truth, other: &Truth) -> bool {
    (0..8).fold(0, |any, word| any | op.apply(one[word], other[word])) == 0
}

#[derive(Clone)]
struct Builder {
    truths: Vec<Truth>,
    gates: Vec<(Op, usize, usize)>,
    costs: Vec<u32>,
    /// The wires to split on, best first.
    selectors: Vec<usize>,
    work: usize,
}

/// `table` must not give birth on no neighbours (B0).
pub(super) fn netlist(table: &TransitionTable) -> Netlist {
    let cells = (0..9).map(|cell| TransitionTable::new(|square| square >> (8 - cell) & 1 == 1).words());
    let bare =
        Builder { truths: cells.collect(), gates: Vec::new(), costs: Vec::new(), selectors: (0..9).collect(), work: 0 };
    let (summed, is_totalistic) = (bare.clone().with_sums(), table.counts(Neighbourhood::All).is_some());
    let (on, mut rng, mut work, mut best) = (table.words(), Rng::new(0), 0, (u32::MAX, bare.clone(), 0));
    for trial in 0..MAX_TRIALS {
        let mut builder = if is_totalistic || trial % 2 == 0 { summed.clone() } else { bare.clone() };
        let sums = builder.selectors.len() - 8;
        builder.selectors[..sums].sort_by_cached_key(|_| rng.bits());
        builder.selectors[if sums == 1 { 0 } else { sums }..].sort_by_cached_key(|_| rng.bits());
        let output =
            builder.make(&on, &on.map(|word| !word), &mut rng).unwrap_or_else(|| builder.gate(Op::Xor, 0, 0, OWN));
        work += builder.work;
        let cost = builder.cost(output);
        if cost < best.0 {
            best = (cost, builder, output);
        }
        if work > BUDGET {
            break;
        }
    }
    Netlist { gates: best.1.gates, output: best.2 }
}

impl Builder {
    fn gate(&mut self, op: Op, one: usize, other: usize, cost: u32) -> usize {
        self.truths.push(combined(op, &self.truths[one], &self.truths[other]));
        self.gates.push((op, one, other));
        self.costs.push(cost);
        self.truths.len() - 1
    }

    /// Adds wires that count the nine cells, in several ways. Those that go unused cost nothing.
    fn with_sums(mut self) -> Self {
        let rows = [0, 3, 6].map(|west| {
            let (unlike, other) = (self.gate(Op::Xor, west, west + 2, ROW), self.gate(Op::Xor, west, west + 1, ROW));
            let (odd, mixed) = (self.gate(Op::Xor, unlike, west + 1, ROW), self.gate(Op::Or, unlike, other, ROW));
            [odd, self.gate(Op::Xor, odd, mixed, ROW)]
        });
        // The lower two rows are the pair that the cell below shares.
        let [ones, twos] = [0, 1].map(|digit| {
            let [outer, one, other] = rows.map(|row| row[digit]);
            let (unlike, both) = (self.gate(Op::Xor, one, other, PAIR), self.gate(Op::And, one, other, PAIR));
            let (differs, carried) = (self.gate(Op::Xor, one, outer, OWN), self.gate(Op::And, unlike, outer, OWN));
            [
                self.gate(Op::Xor, unlike, outer, OWN),
                self.gate(Op::Or, unlike, differs, OWN),
                self.gate(Op::Or, both, carried, OWN),
            ]
        });
        let (second, carry) = (self.gate(Op::Xor, ones[2], twos[0], OWN), self.gate(Op::And, ones[2], twos[0], OWN));
        let third = self.gate(Op::Xor, twos[2], carry, OWN);
        self.selectors = [&ones[..], &twos, &[second, third, 4, 0, 1, 2, 3, 5, 6, 7, 8]].concat();
        self
    }

    fn cost(&self, output: usize) -> u32 {
        let (mut is_used, mut cost) = (vec![false; self.truths.len()], 0);
        is_used[output] = true;
        for (at, &(_, one, other)) in self.gates.iter().enumerate().rev() {
            if is_used[9 + at] {
                (is_used[one], is_used[other], cost) = (true, true, cost + self.costs[at]);
            }
        }
        cost
    }

    /// A wire that is set in the squares `on`, and clear in the squares `off`. It is `None` if no wire is needed.
    fn make(&mut self, on: &Truth, off: &Truth, rng: &mut Rng) -> Option<usize> {
        if *on == Truth::default() {
            return None;
        }
        self.work += self.truths.len();
        let wires = |keep: &dyn Fn(&Truth) -> bool| {
            (0..self.truths.len()).filter(|&wire| keep(&self.truths[wire])).collect::<Vec<_>>()
        };
        let covering = wires(&|truth| is_none(Op::AndNot, on, truth));
        let (within, outside) =
            (wires(&|truth| is_none(Op::And, truth, off)), wires(&|truth| is_none(Op::And, truth, on)));
        if let Some(&wire) = covering.iter().find(|wire| within.contains(wire)) {
            return Some(wire);
        }
        let ways = [(Op::And, &covering, &covering), (Op::AndNot, &covering, &outside), (Op::Or, &within, &within)];
        let mut pairs = ways.into_iter().flat_map(|(op, ones, others)| {
            ones.iter().flat_map(move |&one| others.iter().map(move |&other| (op, one, other)))
        });
        let fits = |&(op, one, other): &(Op, usize, usize)| {
            let (one, other) = (&self.truths[one], &self.truths[other]);
            (0..8).all(|word| op.apply(one[word], other[word]) & (on[word] | off[word]) == on[word])
        };
        if let Some((op, one, other)) = pairs.find(fits).or_else(|| self.differences(on, off).into_iter().find(fits)) {
            return Some(self.gate(op, one, other, OWN));
        }

        // One gate can dispose of all the squares on one side of a wire, if they agree.
        let care = combined(Op::Or, on, off);
        let sides = [(Op::And, &covering, Op::AndNot), (Op::AndNot, &outside, Op::And), (Op::Or, &within, Op::And)];
        let count = |truth: Truth| truth.iter().map(|word| word.count_ones()).sum::<u32>();
        let removed = sides.into_iter().flat_map(|(op, wires, side)| wires.iter().map(move |&wire| (op, wire, side)));
        let best = removed
            .map(|(op, wire, side)| (count(combined(side, &care, &self.truths[wire])), op, wire))
            .max_by_key(|way| way.0);
        if let Some((_, op, wire)) = best.filter(|way| way.0 as usize * (2 + rng.below(6)) > count(care) as usize) {
            let [on, off] = [on, off]
                .map(|set| combined(if op == Op::And { Op::And } else { Op::AndNot }, set, &self.truths[wire]));
            return Some(self.make(&on, &off, rng).map_or(wire, |rest| self.gate(op, rest, wire, OWN)));
        }

        let splits = |&&wire: &&usize| {
            !is_none(Op::And, &care, &self.truths[wire]) && !is_none(Op::AndNot, &care, &self.truths[wire])
        };
        let Some(&selector) = self.selectors.iter().find(splits) else { return covering.first().copied() };
        let ([first, second], truth) =
            (if rng.below(2) == 0 { [Op::And, Op::AndNot] } else { [Op::AndNot, Op::And] }, self.truths[selector]);
        let base = self.make(&combined(first, on, &truth), &combined(first, off, &truth), rng);
        let wrong = base.map_or(*on, |base| combined(Op::Xor, on, &self.truths[base]));
        let half = combined(second, &care, &truth);
        let Some(correction) = self.make(&combined(Op::And, &half, &wrong), &combined(Op::AndNot, &half, &wrong), rng)
        else {
            return base;
        };
        let correction = if correction == selector && second == Op::And {
            selector
        } else {
            self.gate(second, correction, selector, OWN)
        };
        Some(base.map_or(correction, |base| self.gate(Op::Xor, base, correction, OWN)))
    }

    /// The pairs of wires whose XOR is probably what is wanted. A fingerprint of an XOR is the XOR of the fingerprints.
    fn differences(&self, on: &Truth, off: &Truth) -> Vec<(Op, usize, usize)> {
        let print = |truth: &Truth| {
            (0..8).fold(0u64, |print, word| print.rotate_left(23) ^ print << 7 ^ truth[word] & (on[word] | off[word]))
        };
        let mut prints: Vec<_> = self.truths.iter().map(print).zip(0..).collect();
        prints.sort_unstable();
        let wanted = print(on);
        let partner = |&(own, one): &(u64, usize)| {
            Some((Op::Xor, one, prints[prints.binary_search_by_key(&(own ^ wanted), |other| other.0).ok()?].1))
        };
        prints.iter().filter_map(partner).collect()
    }
}
