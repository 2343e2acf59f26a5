//! UCT's upper confidence bounds, laid out so that many children can be compared at once.

use std::ops::Range;
use std::sync::LazyLock;

/// Children are compared this many at a time. The lists have this much padding, so that the last read stays inside.
const LANES: usize = 8;
/// A child's index within a chunk of this size replaces the low bits of its bound, so that one maximum finds both.
const CHUNK: usize = 256;
const TABULATED_VISITS: usize = 2048;

static TERMS: LazyLock<[Terms; TABULATED_VISITS]> =
    LazyLock::new(|| std::array::from_fn(|visits| Terms::of(visits as u32)));

/// The parts of a bound that depend on a number of visits, n.
#[derive(Clone, Copy)]
struct Terms {
    inverse: f32,
    inverse_root: f32,
    root_log: f32,
}

impl Terms {
    #[inline(never)]
    fn of(visits: u32) -> Self {
        let visits = visits.max(1) as f32;
        Self { inverse: 1.0 / visits, inverse_root: 1.0 / visits.sqrt(), root_log: libm::logf(visits).sqrt() }
    }
}

pub(super) struct Bounds {
    explore: f32,
    terms: &'static [Terms; TABULATED_VISITS],
    /// For each node, its mean reward plus one, so that no bound is negative,
    means: Vec<f32>,
    /// and one over the root of its visits.
    inverse_roots: Vec<f32>,
}

/// [`Bounds`] borrowed as slices, so that their pointers and lengths can stay in registers.
pub(super) struct Lists<'a> {
    explore: f32,
    terms: &'static [Terms; TABULATED_VISITS],
    means: &'a mut [f32],
    inverse_roots: &'a mut [f32],
}

impl Bounds {
    pub(super) const BYTES_PER_NODE: usize = 2 * size_of::<f32>();

    pub(super) fn new(explore: f32) -> Self {
        Self { explore, terms: &TERMS, means: Vec::new(), inverse_roots: Vec::new() }
    }

    pub(super) fn resize(&mut self, nodes: usize) {
        for list in [&mut self.means, &mut self.inverse_roots] {
            reserve_large(list);
            list.resize(nodes + LANES, 0.0);
        }
    }

    #[inline(always)]
    pub(super) fn lists(&mut self) -> Lists<'_> {
        Lists {
            explore: self.explore,
            terms: self.terms,
            inverse_roots: &mut self.inverse_roots[..self.means.len()],
            means: &mut self.means,
        }
    }
}

impl Lists<'_> {
    #[inline(always)]
    pub(super) fn update(&mut self, node: usize, reward: i32, visits: u32) {
        let (inverse, inverse_root) = match self.terms.get(visits as usize) {
            Some(terms) => (terms.inverse, terms.inverse_root),
            None => (1.0 / visits as f32, 1.0 / (visits as f32).sqrt()),
        };
        (self.means[node], self.inverse_roots[node]) = ((reward + visits as i32) as f32 * inverse, inverse_root);
    }

    /// The index among `children` of the one with the highest bound, to one part in 10,000. All must have been visited.
    #[inline(always)]
    pub(super) fn highest(&self, children: Range<usize>, parent_visits: u32) -> usize {
        let root_log = match self.terms.get(parent_visits as usize) {
            Some(terms) => terms.root_log,
            None => {
                let halvings = parent_visits.ilog2() + 1 - TABULATED_VISITS.ilog2();
                let known = self.terms[(parent_visits >> halvings) as usize % TABULATED_VISITS].root_log;
                (known * known + halvings as f32 * std::f32::consts::LN_2).sqrt()
            }
        };
        let exploration = self.explore * root_log;
        if children.len() <= LANES {
            return self.highest_in_chunk(children.start, children.len().clamp(1, LANES), exploration) as usize % CHUNK;
        }
        let mut best = (0, 0);
        for first in (0..children.len().div_ceil(CHUNK)).map(|chunk| chunk * CHUNK) {
            let top = self.highest_in_chunk(children.start + first, (children.len() - first).min(CHUNK), exploration);
            best = best.max((top, first + top as usize % CHUNK));
        }
        best.1
    }

    /// Gives the highest bound's bits with its index in the low ones. Floats that are not negative sort as their bits do.
    #[inline(always)]
    fn highest_in_chunk(&self, first: usize, count: usize, exploration: f32) -> i32 {
        let [means, inverse_roots] = [&self.means[first..], &self.inverse_roots[first..]];
        let blocks = (count - 1) / LANES + 1;
        let (mut tops, mut indices) = ([0; LANES], [0, 1, 2, 3, 4, 5, 6, 7]);
        for (means, inverse_roots) in
            means.as_chunks::<LANES>().0[..blocks].iter().zip(&inverse_roots.as_chunks::<LANES>().0[..blocks])
        {
            for lane in 0..LANES {
                let bound = (means[lane] + exploration * inverse_roots[lane]).to_bits() as i32;
                tops[lane] =
                    tops[lane].max((bound & -(CHUNK as i32) | indices[lane]) & (indices[lane] - count as i32) >> 31);
                indices[lane] += LANES as i32;
            }
        }
        tops.into_iter().fold(0, i32::max)
    }
}

/// A list that outgrows `SMALL_BYTES` reserves `LARGE_BYTES` at once, which costs no memory until it is touched. glibc
/// uses `mmap` for a block that large and returns it when freed, whereas smaller ones would fragment a server's heap.
const SMALL_BYTES: usize = 1 << 20;
const LARGE_BYTES: usize = 33 << 20;

pub(super) fn reserve_large<T>(list: &mut Vec<T>) {
    if (SMALL_BYTES..LARGE_BYTES).contains(&(list.capacity() * size_of::<T>())) {
        list.reserve(LARGE_BYTES / size_of::<T>());
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(256))]

        #[test]
        fn the_highest_is_the_formulas(children in vec((1..3000u32, -1.0..=1.0f64), 1..700), explore in 0.0..3.0f32) {
            let (mut bounds, total) = (Bounds::new(explore), children.iter().map(|child| child.0).sum());
            let reward = |(visits, mean): (u32, f64)| (mean * f64::from(visits)) as i32;
            bounds.resize(children.len() + 3);
            children.iter().enumerate().for_each(|(index, &child)| bounds.lists().update(index + 3, reward(child), child.0));
            let bound = |child: (u32, f64)| {
                let visits = f64::from(child.0);
                f64::from(reward(child)) / visits + f64::from(explore) * (f64::from(total).ln() / visits).sqrt()
            };
            let highest = children.iter().map(|&child| bound(child)).fold(f64::MIN, f64::max);
            let chosen = children[bounds.lists().highest(3..children.len() + 3, total)];
            prop_assert!(highest - bound(chosen) <= (highest + 1.0) / 10_000.0 + 1e-6);
        }
    }
}
