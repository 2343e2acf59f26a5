//! Logic circuits for the totalistic rules, in which only the number of live cells among the eight neighbours matters.
//!
//! Each three adjacent cells of a row are summed once, and the sum serves all three output rows that need it. Two
//! output rows are computed together, since they share the two middle rows of sums.

use super::lanes::Lanes;
use crate::rule::Counts;

/// A circuit's summary of three adjacent cells in a row. The last element is always the middle cell itself.
pub(super) type Triple<V> = [V; 3];

pub(super) trait Circuit<V: Lanes> {
    /// Encodes the sum as whether it is odd and whether the cells differ, which takes one gate fewer than binary.
    #[inline(always)]
    fn triple(west: V, centre: V, east: V) -> Triple<V> {
        let unlike = west ^ centre;
        [unlike ^ east, unlike | (centre ^ east), centre]
    }

    /// Returns the next generation of the two middle rows.
    fn next_rows(&mut self, rows: [Triple<V>; 4]) -> [V; 2];
}

/// Defines the circuit for one well-known rule. These were minimised by a computer search, so the individual gates have
/// no meaning. The compiler shares the gates that read only the middle rows between the two outputs.
macro_rules! circuit {
    ($name:ident, |$a:pat, $b:pat, $outer:pat, $cell:pat_param| $gates:block) => {
        pub(super) struct $name;

        impl<V: Lanes> Circuit<V> for $name {
            #[inline(always)]
            fn next_rows(&mut self, [above, upper, lower, below]: [Triple<V>; 4]) -> [V; 2] {
                #[inline(always)]
                fn next_state<V: Lanes>($a: Triple<V>, $b: Triple<V>, $outer: Triple<V>, $cell: V) -> V {
                    $gates
                }
                [next_state(upper, lower, above, upper[2]), next_state(upper, lower, below, lower[2])]
            }
        }
    };
}

circuit!(Conway, |a, b, outer, cell| {
    let g1 = outer[0] ^ a[0];
    let g2 = a[0] ^ b[0];
    let g3 = a[1] ^ a[0];
    let g4 = b[1] ^ g3;
    let g5 = (cell | (g1 ^ b[0])).without(g4 ^ ((g2 & g1) ^ outer[1]));
    ((g3 & (b[0] ^ b[1])) ^ (g1 | (g4 | g2))) & g5
});

circuit!(HighLife, |a, b, outer, cell| {
    let g1 = a[0] ^ outer[0];
    let g2 = a[0] ^ b[0];
    let g3 = (b[1] ^ outer[1]) ^ (g1 | g2);
    let g4 = (g1 | (a[1] ^ g2.without(b[1]))) ^ (outer[1] ^ a[1]).without(g2 ^ g3);
    g4 & (cell.without(g1) ^ ((a[1] ^ (b[0] & cell)) ^ g3))
});

circuit!(DayAndNight, |a, b, outer, cell| {
    let g1 = a[0] ^ b[0];
    let g2 = (g1 ^ a[1]) | b[1];
    let g3 = g2 ^ b[0];
    let g4 = ((cell ^ b[1]) ^ a[1]) ^ g3;
    let g5 = ((g1 ^ (cell ^ outer[0])) | (outer[1] ^ g4)).without((outer[0] ^ g3).without(g2.without(g1)) ^ g4);
    g5 ^ (outer[1] ^ outer[0])
});

circuit!(Seeds, |a, b, outer, cell| {
    let g1 = a[0] ^ b[0];
    let g2 = a[1] ^ a[0];
    let g3 = b[1] ^ g2;
    let g4 = g3.without(g1);
    let g5 = (cell | (g1 ^ outer[0])) | ((g3 ^ b[0]) | g2).without(g4);
    (g4 ^ outer[1]).without(g5)
});

/// The circuit for any totalistic rule. It sums the nine cells in binary, and evaluates the rule on the sum's bits.
pub(super) struct Totalistic<V> {
    /// The next state for sums up to 7, as an XOR of products of the sum's three bits (algebraic normal form). Each
    /// entry is a product's coefficient for a dead cell, and what to XOR into that for a live cell.
    terms: [[V; 2]; 8],
    /// Corrections for the sums that overflow three bits: 8 with a dead cell, and 9 with a live one.
    overflow: [V; 2],
}

impl<V: Lanes> Totalistic<V> {
    #[inline(always)]
    pub(super) fn new(Counts { birth, survival }: Counts) -> Self {
        let bit = |set: u32, sum: usize| 0u64.wrapping_sub(u64::from(set >> sum & 1));
        // The sum includes a live cell itself, so it is never 0 for one. Bit 0 is therefore free for the sum of 8.
        let live = survival << 1 | survival >> 7 & 1;
        let factors =
            |set: u32| [(1, 0x55), (2, 0x33), (4, 0x0F)].iter().fold(set, |set, (by, low)| set ^ (set & low) << by);
        let (dead, change) = (factors(birth), factors(birth ^ live));
        let mut terms = [[V::splat(0); 2]; 8];
        for (at, term) in terms.iter_mut().enumerate() {
            *term = [V::splat(bit(dead, at)), V::splat(bit(change, at))];
        }
        Self { terms, overflow: [V::splat(bit(birth, 8)), V::splat(bit(live, 9) ^ bit(live, 1))] }
    }

    #[inline(always)]
    fn next_state(&self, pair: [V; 3], [odd, mixed, _]: Triple<V>, cell: V) -> V {
        let (many, ones, carry) = (odd ^ mixed, pair[0] ^ odd, pair[0] & odd);
        let (twos, carry) = (pair[1] ^ many ^ carry, (pair[1] ^ many).choose(carry, many));
        let (fours, eights) = (pair[2] ^ carry, pair[2] & carry);
        let mut terms = [cell; 8];
        for (term, [dead, change]) in terms.iter_mut().zip(&self.terms) {
            *term = *dead ^ (cell & *change);
        }
        let low = terms[0] ^ (ones & terms[1]) ^ (twos & (terms[2] ^ (ones & terms[3])));
        let high = terms[4] ^ (ones & terms[5]) ^ (twos & (terms[6] ^ (ones & terms[7])));
        low ^ (fours & high) ^ (eights & (self.overflow[0].without(cell) | (ones & self.overflow[1])))
    }
}

impl<V: Lanes> Circuit<V> for Totalistic<V> {
    #[inline(always)]
    fn next_rows(&mut self, [above, upper, lower, below]: [Triple<V>; 4]) -> [V; 2] {
        let (many, more, carry) = (upper[0] ^ upper[1], lower[0] ^ lower[1], upper[0] & lower[0]);
        let pair = [upper[0] ^ lower[0], many ^ more ^ carry, (many ^ more).choose(carry, many)];
        [self.next_state(pair, above, upper[2]), self.next_state(pair, below, lower[2])]
    }
}
