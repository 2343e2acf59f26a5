//! The sparse engine for rule tables and Super rules. Cells are bytes, and it computes only those beside a cell that has
//! just changed. So an ant on a vast field costs five cells a generation.
//!
//! A tile holds 64 by 64 cells, copies of the cells around them, and a bit for each cell that is *due* to be computed.
//! A surface's ghosts are cells like any other, except that they are never due.

use num_bigint::BigUint;
use quadrille_core::Result;
use quadrille_core::grid::{low_bits, set_bits};
use rustc_hash::FxHashMap;

use super::{Backend, Engine, FlatCosts, Progress, SLICE_NANOS, Setup, ranged, saturating_u64};
use crate::cells::CellsBuilder;
use crate::kernel::Lookup;
use crate::rule::Neighbourhood;
use crate::{Cells, Memory, Rect, Rule};

const WHAT: &str = "the sparse engine";
const SIDE: i64 = 64;
const PITCH: usize = SIDE as usize + 2;
/// The estimated nanoseconds for a generation, for each cell that is computed, and for each that is copied elsewhere.
const GENERATION_COST: f64 = 15.0;
pub(super) const CELL_COST: f64 = 4.0;
const COPY_COST: f64 = 30.0;
/// The most that a change is likely to cost, with the cells around it.
pub(super) const CHANGE_COST: f64 = 6.0 * CELL_COST;
const NONE: u32 = u32::MAX;

struct Tile {
    /// The lookup reads a little past the last cell.
    cells: [u8; PITCH * PITCH + 2],
    /// For each row, and for one more above and below.
    due: [u64; PITCH],
    due_rows: u64,
    corner: [i64; 2],
    /// The tiles around it in reading order, as far as they have been needed.
    around: [u32; 9],
    /// The columns and the rows that are on the surface, and those whose cells have copies elsewhere.
    inside: [u64; 2],
    copied: [u64; 2],
}

pub(super) struct Cellwise {
    lookup: Lookup,
    rule: Rule,
    has_diagonals: bool,
    memory: Memory,
    tiles: Vec<Tile>,
    index: FxHashMap<[i64; 2], u32>,
    /// The tiles that have cells due.
    awake: Vec<u32>,
    population: u64,
    /// Empty tiles are dropped when there are more tiles than this.
    prune_threshold: usize,
    /// A generation's changes: each one's tile, row and columns, and all their states in that order.
    changes: Vec<(u32, u32, u64)>,
    states: Vec<u8>,
}

impl Cellwise {
    pub(super) fn new(setup: &Setup, cells: &Cells) -> Result<Self> {
        let (tiles, index, awake, changes, states) = Default::default();
        let mut engine = Self {
            lookup: Lookup::new(&setup.rule, false),
            rule: setup.rule.clone(),
            has_diagonals: setup.rule.neighbourhood != Neighbourhood::Adjacent,
            memory: setup.memory,
            tiles,
            index,
            awake,
            population: 0,
            prune_threshold: 0,
            changes,
            states,
        };
        setup.memory.check_fits(cells.tile_counts().0.saturating_mul(size_of::<Tile>() as u64), WHAT)?;
        cells.bounds()?;
        for (square, _) in cells.tiles() {
            let id = engine.tile_at([square.x, square.y]);
            cells.for_each_in(square, |x, y, state| {
                engine.states.push(state);
                engine.changes.push((id, (y - square.y) as u32, 1 << (x - square.x)));
            });
            engine.apply_changes();
            engine.states.clear();
            setup.memory.check_fits(engine.bytes(), WHAT)?;
        }
        engine.prune_threshold = 2 * engine.tiles.len() + 64;
        Ok(engine)
    }

    /// The tile that holds a cell, which is created if necessary. Tiles lie as those of [`Cells`] do.
    #[cold]
    fn tile_at(&mut self, [x, y]: [i64; 2]) -> u32 {
        let corner = [x & -SIDE, ((y - 1) & -SIDE) + 1];
        *self.index.entry(corner).or_insert_with(|| {
            let square = Rect { x: corner[0], y: corner[1], width: SIDE as u64, height: SIDE as u64 };
            let masks = |margin| {
                let Some(rect) = self.rule.surface.rect().map(|rect| rect.grown(margin)) else { return [u64::MAX; 2] };
                let below = |end: i64, axis: usize| low_bits((end - corner[axis]).clamp(0, SIDE) as u64);
                [below(rect.right(), 0) & !below(rect.x, 0), below(rect.bottom(), 1) & !below(rect.y, 1)]
            };
            let copied = masks(-1).map(|far_from_edges| !far_from_edges | 1 | 1 << (SIDE - 1));
            let (corner, around) = ([square.x, square.y], [NONE; 9]);
            self.tiles.push(Tile { cells: [0; _], due: [0; _], due_rows: 0, corner, around, inside: masks(0), copied });
            self.tiles.len() as u32 - 1
        })
    }

    /// Marks cells as due: `beside` in row `y`, and `across` in the rows above and below. The row may be just outside.
    #[inline(always)]
    fn mark(&mut self, id: u32, y: i64, beside: u64, across: u64) {
        let tile = &mut self.tiles[id as usize];
        for (row, columns) in [(y, across), (y + 1, beside), (y + 2, across)] {
            tile.due.get_mut(row as usize).into_iter().for_each(|due| *due |= columns);
        }
        if tile.due_rows == 0 {
            self.awake.push(id);
        }
        tile.due_rows |= (7u128 << (y + 1) >> 2) as u64;
    }

    /// Sets a cell, and its copies in the tiles around.
    fn put(&mut self, id: u32, [x, y]: [i64; 2], state: u8) {
        let near = |at: i64| -i64::from(at == 0)..=i64::from(at == SIDE - 1);
        for (dx, dy) in near(y).flat_map(|dy| near(x).map(move |dx| (dx, dy))) {
            let direction = (4 + 3 * dy + dx) as usize;
            if self.tiles[id as usize].around[direction] == NONE {
                let [left, top] = self.tiles[id as usize].corner;
                self.tiles[id as usize].around[direction] = self.tile_at([left + dx * SIDE, top + dy * SIDE]);
            }
            let (other, x, y) = (self.tiles[id as usize].around[direction], x - dx * SIDE, y - dy * SIDE);
            self.tiles[other as usize].cells[(y + 1) as usize * PITCH + (x + 1) as usize] = state;
            let columns = (7u128 << (x + 1) >> 2) as u64;
            self.mark(other, y, columns, columns);
        }
    }

    #[inline(never)]
    fn copy_elsewhere(&mut self, id: u32, [x, y]: [i64; 2], state: u8) {
        self.put(id, [x, y], state);
        let cell = [0, 1].map(|axis| self.tiles[id as usize].corner[axis] + [x, y][axis]);
        if self.rule.surface.rect().is_some_and(|rect| !rect.grown(-1).contains(cell[0], cell[1])) {
            for ghost in self.rule.surface.ghosts_of(cell) {
                let id = self.tile_at(ghost);
                self.put(id, [0, 1].map(|axis| ghost[axis] - self.tiles[id as usize].corner[axis]), state);
            }
        }
    }

    /// Computes the cells that are due, and returns how many those were.
    #[inline(always)]
    fn find_changes(&mut self) -> u32 {
        let (mut computed, mut count) = (0, 0);
        for id in self.awake.drain(..) {
            let tile = &mut self.tiles[id as usize];
            for y in set_bits(std::mem::take(&mut tile.due_rows) & tile.inside[1]).map(|y| y as usize % 64) {
                if self.states.len() < count + SIDE as usize {
                    self.states.resize(2 * count + SIDE as usize, 0);
                }
                let (due, mut changed) = (std::mem::take(&mut tile.due[y + 1]) & tile.inside[0], 0);
                for x in set_bits(due).map(|x| x as usize % 64) {
                    let cells = &tile.cells[y * PITCH + x..];
                    let next = self.lookup.next_at(cells, PITCH);
                    // This is branchless, because which cells change is too random to predict.
                    self.states[count] = next;
                    let differs = next != cells[PITCH + 1];
                    (count, changed) = (count + usize::from(differs), changed | u64::from(differs) << x);
                    computed += 1;
                }
                if changed != 0 {
                    self.changes.push((id, y as u32, changed));
                }
            }
        }
        computed
    }

    /// Returns how many of them had copies elsewhere.
    #[inline(always)]
    fn apply_changes(&mut self) -> u32 {
        let (mut count, mut copies) = (0, 0);
        for at in 0..self.changes.len() {
            let (id, y, changed) = self.changes[at];
            let (tile, y) = (&mut self.tiles[id as usize], y as usize % 64);
            for x in set_bits(changed) {
                let old = std::mem::replace(&mut tile.cells[(y + 1) * PITCH + x as usize % 64 + 1], self.states[count]);
                self.population = self.population + u64::from(self.states[count] != 0) - u64::from(old != 0);
                count += 1;
            }
            let (copied, wide) = (
                if tile.copied[1] >> y & 1 == 1 { changed } else { changed & tile.copied[0] },
                changed | changed << 1 | changed >> 1,
            );
            self.mark(id, y as i64, wide, if self.has_diagonals { wide } else { changed });
            for x in set_bits(copied) {
                let state = self.tiles[id as usize].cells[(y + 1) * PITCH + x as usize + 1];
                self.copy_elsewhere(id, [x.into(), y as i64], state);
                copies += 1;
            }
        }
        self.changes.clear();
        copies
    }

    /// Drops the tiles that a spaceship has left behind.
    fn prune(&mut self) {
        self.tiles.retain(|tile| tile.due_rows != 0 || tile.cells != [0; _]);
        self.tiles.iter_mut().for_each(|tile| tile.around = [NONE; 9]);
        self.index = (0..).zip(&self.tiles).map(|(id, tile)| (tile.corner, id)).collect();
        self.awake = (0..).zip(&self.tiles).filter(|(_, tile)| tile.due_rows != 0).map(|(id, _)| id).collect();
        self.prune_threshold = 2 * self.tiles.len() + 64;
    }
}

impl Backend for Cellwise {
    fn engine(&self) -> Engine {
        Engine::Sparse
    }

    fn run(&mut self, limit: &BigUint, _: bool) -> Result<Progress> {
        let (most, mut done, mut work) = (saturating_u64(limit), 0, 0.0);
        if self.tiles.len() > self.prune_threshold || self.memory.check_fits(self.bytes(), WHAT).is_err() {
            self.prune();
            self.memory.check_fits(self.bytes(), WHAT)?;
        }
        while done < most && work + self.lookup.work < SLICE_NANOS && self.bytes() as u64 <= self.memory.bytes() {
            if self.awake.is_empty() {
                return Ok(Progress { generations: limit.clone(), work, costs: None });
            }
            let (computed, copied) = (self.find_changes(), self.apply_changes());
            (done, work) =
                (done + 1, work + GENERATION_COST + CELL_COST * f64::from(computed) + COPY_COST * f64::from(copied));
        }
        let square = |&id: &u32| {
            let [x, y] = self.tiles[id as usize].corner;
            Rect { x, y, width: SIDE as u64, height: SIDE as u64 }
        };
        let bounds = self.awake.iter().map(square).reduce(Rect::joined);
        let bounds = bounds.map(|bounds| self.rule.surface.rect().map_or(bounds, |surface| surface.overlap(bounds)));
        let costs = FlatCosts {
            dense: ranged::table_cost(&self.rule, bounds, self.awake.len() as f64),
            sparse: work / done.max(1) as f64,
        };
        Ok(Progress {
            generations: done.into(),
            work: work + std::mem::take(&mut self.lookup.work),
            costs: Some(costs),
        })
    }

    fn population(&self) -> BigUint {
        self.population.into()
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        let mut builder = CellsBuilder::new(memory);
        for Tile { cells, corner: [left, top], inside, .. } in self.tiles.iter().filter(|tile| tile.inside[0] != 0) {
            let (first, width) = (inside[0].trailing_zeros() as usize, inside[0].count_ones() as usize);
            for y in set_bits(inside[1]) {
                builder.draw_bytes(
                    left + first as i64,
                    top + i64::from(y),
                    &cells[(y as usize + 1) * PITCH + 1 + first..][..width],
                )?;
            }
        }
        builder.finish()
    }

    fn bytes(&self) -> usize {
        let changes = self.states.len() + self.changes.capacity() * size_of::<(u32, u32, u64)>();
        self.tiles.len() * (size_of::<Tile>() + 64) + changes + self.lookup.bytes()
    }

    fn shrink(&mut self) {
        (self.changes, self.states) = (Vec::new(), Vec::new());
    }
}
