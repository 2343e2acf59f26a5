//! The one engine for Larger than Life, and the dense one for rule tables. Cells are bytes, in tiles that are several
//! times as wide as the range.
//!
//! A cell can change only if something within its range has just changed. So each tile has a rectangle that is *due*,
//! and only that is computed.

mod cycle;
mod tiles;
mod trim;

use num_bigint::BigUint;
use quadrille_core::Result;

use rustc_hash::FxHashMap;

use super::{Backend, Engine, FlatCosts, Progress, SLICE_NANOS, Setup, cellwise, saturating_u64};
use crate::cells::CellsBuilder;
use crate::kernel::{Aligned, Area, AreaKernel, Indexed, Instructions};
use crate::rule::Surface;
use crate::{Cells, Memory, Rect, Rule};
use tiles::{Corner, Layout, Piece, SIDES, Tile, copy};

const WHAT: &str = "the pattern";
/// The estimated nanoseconds for an area, apart from its cells.
const AREA_COST: f64 = 400.0;

pub(super) struct Ranged {
    kernel: Box<dyn AreaKernel>,
    instructions: Instructions,
    /// The name that it goes by.
    engine: Engine,
    memory: Memory,
    layout: Layout,
    tiles: FxHashMap<Corner, Tile>,
    due: FxHashMap<Corner, Rect>,
    /// Empty tiles are set aside when there are more tiles than this. Using one again is quicker than touching new memory.
    prune_threshold: usize,
    spare_tiles: Vec<Tile>,
    /// One area with its neighbours, and the next generation of all the areas.
    cells: Aligned,
    next: Aligned,
    /// The areas of one generation, and what changed in each. They are kept to save allocating.
    areas: Vec<(Corner, Area, Option<Rect>)>,
    search: cycle::Search,
    fewest_for_birth: Option<u32>,
}

/// What some generations took, in estimated nanoseconds, and how many cells they changed.
#[derive(Default)]
struct Tally {
    work: f64,
    cache_work: f64,
    changed_cells: u64,
}

pub(super) fn supports(surface: Surface) -> bool {
    !matches!(surface, Surface::Joined(..))
}

/// The most that a generation of a rule table costs, if its changes are within `bounds` and touch so many tiles.
pub(super) fn table_cost(rule: &Rule, bounds: Option<Rect>, tiles: f64) -> f64 {
    let area = bounds.map_or(0.0, |bounds| (bounds.width as f64 + 32.0) * (bounds.height as f64 + 2.0));
    let cells = area.min(tiles * SIDES[0].pow(2) as f64);
    if supports(rule.surface) { AREA_COST + cells * Indexed::cell_cost(rule) } else { FlatCosts::PROHIBITIVE }
}

impl Ranged {
    pub(super) fn new(setup: &Setup, kernel: Box<dyn AreaKernel>, engine: Engine, cells: &Cells) -> Result<Self> {
        let bounds = cells.bounds()?.unwrap_or(Rect::centred(0, 0));
        let layout = Layout::new(&setup.rule, bounds);
        let (tiles, due, next, search) = Default::default();
        let mut ranged = Self {
            kernel,
            instructions: setup.stepper.instructions(),
            engine,
            memory: setup.memory,
            layout,
            tiles,
            due,
            prune_threshold: 0,
            spare_tiles: Vec::new(),
            cells: Aligned::default(),
            next,
            areas: Vec::new(),
            search,
            fewest_for_birth: trim::fewest_for_birth(&setup.rule),
        };
        cells.check_fits_expanded(setup.memory)?;
        for (square, _) in cells.tiles() {
            setup.memory.check_fits(ranged.bytes(), WHAT)?;
            layout.for_each_piece(square.overlap(bounds), |Piece { corner: (left, top), in_tile, .. }| {
                let tile = ranged.tiles.entry((left, top)).or_insert_with(|| Tile::new(layout.side));
                tile.occupy(in_tile);
                cells.for_each_in(in_tile.moved(left, top), |x, y, state| {
                    tile.states[((y - top) * layout.side + x - left) as usize] = state;
                });
            });
            ranged.note_change(square.overlap(bounds));
        }
        Ok(ranged)
    }

    fn note_change(&mut self, changed: Rect) {
        self.layout.for_each_piece(changed.grown(self.layout.reach), |Piece { corner, in_tile, .. }| {
            let piece = in_tile.moved(corner.0, corner.1);
            self.due.entry(corner).and_modify(|due| *due = due.joined(piece)).or_insert(piece);
        });
    }

    fn prune(&mut self) {
        let is_empty = |tile: &Tile| {
            tile.occupied.is_none()
                || tile.states.chunks(4096).all(|run| run.iter().fold(0, |any, state| any | state) == 0)
        };
        let empty = self.tiles.extract_if(|_, tile| is_empty(tile));
        self.spare_tiles.extend(empty.map(|(_, tile)| Tile { occupied: None, ..tile }));
        self.prune_threshold = 2 * self.tiles.len() + 2;
        self.spare_tiles.truncate(self.prune_threshold + 1 - self.tiles.len());
    }

    /// Runs one generation. It fails before it changes anything.
    fn step(&mut self, is_odd: bool, tally: &mut Tally) -> Result<()> {
        if self.tiles.len() > self.prune_threshold {
            self.prune();
        }
        let (layout, side, mut areas) = (self.layout, self.layout.side as usize, std::mem::take(&mut self.areas));
        areas.clear();
        for (&corner, &rect) in &self.due {
            let rect = self
                .fewest_for_birth
                .map_or(Some(rect), |fewest| trim::trimmed(&mut self.tiles, layout, self.instructions, rect, fewest));
            areas.extend(rect.map(|rect| (corner, layout.area(rect), None)));
        }
        let written: usize = areas.iter().map(|(_, area, _)| area.lengths()[1]).sum();
        let tiles = self.tiles.len() + areas.iter().filter(|(corner, ..)| !self.tiles.contains_key(corner)).count();
        let tiles = tiles.max(self.tiles.len() + self.spare_tiles.len());
        let scratch = areas.iter().map(|&(_, area, _)| self.kernel.bytes_for(area)).max().unwrap_or(0);
        self.memory.check_fits(tiles * side * side + written + scratch + self.search.bytes(), WHAT)?;

        let (next, mut start) = (self.next.first(written), 0);
        for (_, area, changed) in &mut areas {
            let [read, written] = area.lengths();
            let cells = self.cells.first(read);
            cells.fill(0);
            layout.for_each_piece(area.rect.grown(layout.reach), |piece| {
                let Some(tile) = self.tiles.get(&piece.corner) else { return };
                let Some(part) = tile.occupied_part(piece) else { return };
                let to = (&mut cells[area.margin()..], area.pitch(), (part.x + piece.shift.0, part.y + piece.shift.1));
                copy(part, (&tile.states, side, (part.x, part.y)), to);
            });
            let stepped = self.kernel.step(*area, is_odd, cells, &mut next[start..start + written]);
            (*changed, start) = (stepped.changed, start + written);
            tally.work += AREA_COST + stepped.work;
            tally.cache_work += stepped.cache_work;
            tally.changed_cells += u64::from(stepped.changed_cells);
        }

        self.due.clear();
        for &(corner, area, changed) in areas.iter().rev() {
            start -= area.lengths()[1];
            let Some(changed) = changed else { continue };
            let tile = self
                .tiles
                .entry(corner)
                .or_insert_with(|| self.spare_tiles.pop().unwrap_or_else(|| Tile::new(layout.side)));
            let in_tile = changed.moved(-corner.0, -corner.1);
            let from =
                (&self.next.first(written)[start..], area.pitch(), (changed.x - area.rect.x, changed.y - area.rect.y));
            copy(changed, from, (&mut tile.states, side, (in_tile.x, in_tile.y)));
            tile.occupy(in_tile);
            self.note_change(changed);
        }
        self.areas = areas;
        Ok(())
    }
}

impl Backend for Ranged {
    fn engine(&self) -> Engine {
        self.engine
    }

    fn run(&mut self, limit: &BigUint, is_odd: bool) -> Result<Progress> {
        if let Some(generations) = self.skip_periods(limit)? {
            return Ok(Progress { generations, work: 0.0, costs: None });
        }
        let (mut done, mut tally) = (0, Tally::default());
        while done < saturating_u64(limit) && tally.work + tally.cache_work < SLICE_NANOS && !self.due.is_empty() {
            let before = tally.work;
            match self.step(is_odd ^ (done % 2 == 1), &mut tally) {
                Ok(()) => done += 1,
                Err(error) if done == 0 => return Err(error),
                Err(_) => break,
            }
            if self.look_for_cycle(tally.work - before) {
                break;
            }
        }
        let [dense, sparse] =
            [tally.work, cellwise::CHANGE_COST * tally.changed_cells as f64].map(|all| all / done.max(1) as f64);
        Ok(Progress {
            generations: if self.due.is_empty() { limit.clone() } else { done.into() },
            work: tally.work + tally.cache_work,
            costs: Some(FlatCosts { dense, sparse }),
        })
    }

    fn population(&self) -> BigUint {
        // Counts that fit in bytes are added up in the widest vectors.
        let count = |run: &[u8; 128]| u64::from(run.iter().map(|&state| u8::from(state != 0)).sum::<u8>());
        self.tiles.values().flat_map(|tile| tile.states.as_chunks().0).map(count).sum::<u64>().into()
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        let mut builder = CellsBuilder::new(memory);
        for (&(left, top), tile) in &self.tiles {
            let Some(occupied) = tile.occupied else { continue };
            let rows = (top..).zip(tile.states.chunks(self.layout.side as usize));
            rows.skip(occupied.y as usize)
                .take(occupied.height as usize)
                .try_for_each(|(y, row)| builder.draw_bytes(left, y, row))?;
        }
        builder.finish()
    }

    fn bytes(&self) -> usize {
        (self.tiles.len() + self.spare_tiles.len()) * (self.layout.side * self.layout.side) as usize
            + self.cells.bytes()
            + self.next.bytes()
            + self.search.bytes()
    }

    fn shrink(&mut self) {
        (self.cells, self.next, self.spare_tiles) = Default::default();
    }
}
