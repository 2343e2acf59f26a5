//! Noticing that the whole pattern repeats, perhaps in another place, so that a long run can skip its periods.
//!
//! This is Brent's method: each generation is compared with a mark, which moves up whenever the run has doubled in length.

use num_bigint::{BigInt, BigUint};
use quadrille_core::{Result, refuse};

use super::{Corner, Ranged};
use crate::engine::Backend;
use crate::rect::MAX_COORDINATE;
use crate::rule::Surface;
use crate::{Cells, Rect};

/// Looking may take this share of the work, and each of its three copies of the cells this share of the memory.
const WORK_SHARE: f64 = 0.1;
const MEMORY_DIVISOR: u64 = 32;
/// The estimated nanoseconds to count a tile's cell, and to copy it.
const COUNT_COST: f64 = 0.03;
const COPY_COST: f64 = 0.3;

#[derive(Default)]
pub(super) struct Search {
    age: u64,
    /// The work that may still go on looking.
    credit: f64,
    mark: Option<Mark>,
    /// The period, and how far the pattern moves in it.
    found: Option<(u64, Corner)>,
}

struct Mark {
    age: u64,
    due: Rect,
    population: BigUint,
    cells: Cells,
}

impl Search {
    pub(super) fn bytes(&self) -> usize {
        self.mark.as_ref().map_or(0, |mark| mark.cells.bytes())
    }
}

impl Ranged {
    /// Follows each generation, which took `work`. Returns whether the cycle has just been found.
    pub(super) fn look_for_cycle(&mut self, work: f64) -> bool {
        self.search.age += 1;
        self.search.credit += WORK_SHARE * work;
        // A period and a shift are kept even, since a background may flash and triangles alternate.
        let Search { age, credit: 0.0.., found: None, .. } = self.search else { return false };
        let Some(due) = (age % 2 == 0).then(|| self.due.values().copied().reduce(Rect::joined)).flatten() else {
            return false;
        };
        let size = self.tiles.len() as f64 * self.layout.side.pow(2) as f64;
        let memory = self.memory.divided_by(MEMORY_DIVISOR);
        let Some(mark) = self.search.mark.as_ref().filter(|mark| age < 2 * mark.age) else {
            self.search.credit -= COPY_COST * size;
            self.search.mark =
                self.cells(memory).ok().map(|cells| Mark { age, due, population: cells.population().0, cells });
            return false;
        };
        let (dx, dy) = (due.x - mark.due.x, due.y - mark.due.y);
        let may_move = self.layout.surface == Surface::Open && (dx + dy) % 2 == 0;
        if mark.due.moved(dx, dy) != due || !(may_move || (dx, dy) == (0, 0)) {
            return false;
        }
        self.search.credit -= COUNT_COST * size;
        if self.population() != mark.population {
            return false;
        }
        self.search.credit -= 2.0 * COPY_COST * size;
        if matches!((mark.cells.moved(dx, dy, memory), self.cells(memory)), (Ok(before), Ok(now)) if before == now) {
            (self.search.found, self.search.mark) = (Some((age - mark.age, (dx, dy))), None);
        }
        self.search.found.is_some()
    }

    /// Skips the whole periods in `limit` generations, if there are any, and returns their length.
    pub(super) fn skip_periods(&mut self, limit: &BigUint) -> Result<Option<BigUint>> {
        let Some((period, (dx, dy))) = self.search.found.filter(|found| *limit >= found.0.into()) else {
            return Ok(None);
        };
        let (periods, origin) = (BigInt::from(limit / period), self.layout.origin);
        let ends = [&periods * dx + origin[0], &periods * dy + origin[1]]
            .map(|end| i64::try_from(end).ok().filter(|end| end.unsigned_abs() < MAX_COORDINATE as u64));
        let [Some(x), Some(y)] = ends else {
            refuse!("the pattern would travel further than 2^{} from the origin", MAX_COORDINATE.ilog2())
        };
        let (dx, dy) = (x - origin[0], y - origin[1]);
        self.layout.origin = [x, y];
        self.tiles = self.tiles.drain().map(|((x, y), tile)| ((x + dx, y + dy), tile)).collect();
        self.due = self.due.drain().map(|((x, y), due)| ((x + dx, y + dy), due.moved(dx, dy))).collect();
        Ok(Some(limit - limit % period))
    }
}
