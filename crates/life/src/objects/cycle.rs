//! What some cells do when they are left alone, if they repeat.

use super::patch::{Cell, Runner, bounds, clusters, shift_between};

/// Cells are not followed once they have spread to twice their size, and this many times the rule's range more.
const MAX_SPREAD: u64 = 24;
const MAX_AREA: u128 = 1 << 20;
/// The most cells in all of a cycle's phases.
const MAX_CELLS: usize = 1 << 19;
/// With more islands than this, not every way of grouping them is tried.
const MAX_ISLANDS: usize = 12;

pub(crate) struct Cycle {
    /// Each generation of one period.
    pub(crate) phases: Vec<Vec<Cell>>,
    pub(crate) shift: [i64; 2],
    pub(crate) starts_odd: bool,
}

/// A box that moves at a steady speed, with the first and last cell in each direction.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub(crate) low: [f64; 2],
    pub(crate) high: [f64; 2],
    pub(crate) speed: [f64; 2],
}

impl Path {
    pub(super) fn moved(self, by: [i64; 2]) -> Self {
        let [low, high] = [self.low, self.high].map(|corner| [0, 1].map(|axis| corner[axis] + by[axis] as f64));
        Self { low, high, ..self }
    }

    /// Whether the two come within `distance` of each other, now or later.
    pub(crate) fn meets(&self, other: &Self, distance: i64) -> bool {
        let (mut from, mut until, distance) = (0f64, f64::INFINITY, distance as f64 + 1e-6);
        for axis in 0..2 {
            let speed = self.speed[axis] - other.speed[axis];
            let gaps = [other.low[axis] - self.high[axis] - distance, other.high[axis] - self.low[axis] + distance];
            if speed != 0.0 {
                let [one, other] = gaps.map(|gap| gap / speed);
                (from, until) = (from.max(one.min(other)), until.min(one.max(other)));
            } else if gaps[0] > 0.0 || gaps[1] < 0.0 {
                return false;
            }
        }
        from <= until
    }
}

impl Cycle {
    /// Returns `None` unless these very cells come back within `max_period`. If `flashes`, a period is even.
    pub(super) fn of(
        runner: &mut Runner,
        cells: &[Cell],
        starts_odd: bool,
        flashes: bool,
        max_period: u64,
    ) -> Option<Self> {
        let (mut phases, mut total) = (vec![cells.to_vec()], 0);
        let start = bounds(cells);
        let max_side = 2 * start.width.max(start.height) + MAX_SPREAD * runner.reach as u64;
        for generation in 1..=max_period as usize {
            let last = &phases[generation - 1];
            let rect = bounds(last);
            total += last.len();
            if last.is_empty() || total > MAX_CELLS || rect.width.max(rect.height) > max_side || rect.area() > MAX_AREA
            {
                return None;
            }
            let next = runner.step(last, starts_odd ^ (generation % 2 == 0));
            let repeats = |earlier: usize| {
                shift_between(&phases[earlier], &next).filter(|_| !flashes || (generation - earlier).is_multiple_of(2))
            };
            if let Some(shift) = repeats(0) {
                return Some(Self { phases, shift, starts_odd });
            }
            // Brent's test, for cells that have turned into something else that repeats.
            if repeats(generation.next_power_of_two() / 2).is_some() {
                return None;
            }
            phases.push(next);
        }
        None
    }

    pub(crate) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// The cells at any generation, even an earlier one.
    pub(super) fn at(&self, generation: i64) -> impl Iterator<Item = Cell> {
        let period = self.period() as i64;
        let shift = self.shift.map(|shift| shift * generation.div_euclid(period));
        self.phases[generation.rem_euclid(period) as usize].iter().map(move |cell| cell.moved(shift))
    }

    pub(super) fn path(&self) -> Path {
        let speed = self.shift.map(|shift| shift as f64 / self.period() as f64);
        let mut path = Path { low: [f64::MAX; 2], high: [f64::MIN; 2], speed };
        for (generation, rect) in self.phases.iter().map(|phase| bounds(phase)).enumerate() {
            for (axis, (first, last)) in
                [(rect.x, rect.right() - 1), (rect.y, rect.bottom() - 1)].into_iter().enumerate()
            {
                let travelled = speed[axis] * generation as f64;
                path.low[axis] = path.low[axis].min(first as f64 - travelled);
                path.high[axis] = path.high[axis].max(last as f64 - travelled);
            }
        }
        path
    }

    /// Splits it into the most parts that would each do the same alone, as a traffic light is four blinkers.
    pub(super) fn parts(&self, runner: &mut Runner, flashes: bool) -> Vec<Self> {
        let mut islands = clusters(&self.phases[0], runner.reach);
        let (mut parts, period) = (Vec::new(), self.period());
        let mut alone = |islands: &mut dyn Iterator<Item = &Vec<Cell>>| {
            let mut cells: Vec<_> = islands.flatten().copied().collect();
            cells.sort_unstable();
            let fits = |cell: Cell, generation: u64| self.phases[generation as usize].binary_search(&cell).is_ok();
            // Nearly every wrong guess shows in the first generation, which saves running it for a whole period.
            let next = runner.step(&cells, self.starts_odd);
            if period > 1 && !next.into_iter().all(|cell| fits(cell, 1)) {
                return None;
            }
            Self::of(runner, &cells, self.starts_odd, flashes, period).filter(|part| {
                period % part.period() == 0
                    && part.shift.map(|shift| shift * (period / part.period()) as i64) == self.shift
                    && (0..period).all(|generation| part.at(generation as i64).all(|cell| fits(cell, generation)))
            })
        };
        let mut at = 0;
        while islands.len() > MAX_ISLANDS && at < islands.len() {
            match alone(&mut islands[at..=at].iter()).filter(|_| islands.len() > 1) {
                Some(part) => (parts.push(part), islands.remove(at)).0,
                None => at += 1,
            }
        }
        if islands.len() > MAX_ISLANDS {
            islands = vec![islands.concat()];
        }
        let mut known: Vec<Option<Option<Self>>> = (0..1 << islands.len()).map(|_| None).collect();
        let members =
            |set: usize| islands.iter().enumerate().filter(move |(at, _)| set >> at & 1 == 1).map(|(_, island)| island);
        let sets =
            cover(known.len() - 1, &mut |set| known[set].get_or_insert_with(|| alone(&mut members(set))).is_some());
        parts.extend(sets.into_iter().flatten().filter_map(|set| known[set].take().flatten()));
        // Parts that each keep going alone may still make a spark together.
        let total = |cycle: &Self| cycle.phases.iter().map(Vec::len).sum::<usize>() as u64 * (period / cycle.period());
        if parts.iter().map(total).sum::<u64>() == total(self) {
            parts
        } else {
            vec![Self { phases: self.phases.clone(), ..*self }]
        }
    }
}

/// Splits a set of bits into subsets that are allowed, preferring small ones.
fn cover(set: usize, is_allowed: &mut dyn FnMut(usize) -> bool) -> Option<Vec<usize>> {
    if set == 0 {
        return Some(Vec::new());
    }
    let lowest = set & set.wrapping_neg();
    let mut subsets: Vec<_> = (lowest..=set).filter(|subset| subset & !set == 0 && subset & lowest != 0).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    subsets.into_iter().find_map(|subset| {
        let mut rest = is_allowed(subset).then(|| cover(set ^ subset, is_allowed))??;
        rest.push(subset);
        Some(rest)
    })
}
