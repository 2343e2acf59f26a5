//! The one engine for Larger than Life, and the dense one for rule tables. Cells are bytes, in tiles that are several
//! times as wide as the range.
//!
//! A cell can change only if something within its range has just changed. So each tile has a rectangle that is *due*,
//! and only that is computed.

mod cycle;
mod trim;

use num_bigint::BigUint;
use quadrille_core::Result;
use quadrille_core::search::vectorised;
use rustc_hash::FxHashMap;

use super::{Backend, Engine, FlatCosts, Progress, SLICE_NANOS, Setup, cellwise, saturating_u64};
use crate::cells::CellsBuilder;
use crate::kernel::{Aligned, Area, AreaKernel, Indexed, Instructions};
use crate::rule::Surface;
use crate::{Cells, Memory, Rect, Rule};

const WHAT: &str = "the pattern";
/// The estimated nanoseconds for an area, apart from its cells.
const AREA_COST: f64 = 400.0;
/// A tile's side is this many times the range, so that the cells around it add little work.
const SIDE_PER_REACH: i64 = 8;
const SIDES: [i64; 2] = [256, 1024];

/// A tile's top left cell.
type Corner = (i64, i64);

pub(super) struct Ranged {
    kernel: Box<dyn AreaKernel>,
    instructions: Instructions,
    /// The name that it goes by.
    engine: Engine,
    memory: Memory,
    layout: Layout,
    tiles: FxHashMap<Corner, Vec<u8>>,
    due: FxHashMap<Corner, Rect>,
    /// Empty tiles are set aside when there are more tiles than this. Using one again is quicker than touching new memory.
    prune_threshold: usize,
    spare_tiles: Vec<Vec<u8>>,
    /// One area with its neighbours, and the next generation of all the areas.
    cells: Aligned,
    next: Aligned,
    search: cycle::Search,
    fewest_for_birth: Option<u32>,
}

#[derive(Clone, Copy)]
struct Layout {
    surface: Surface,
    reach: i64,
    /// A power of two.
    side: i64,
    /// Some tile's corner.
    origin: [i64; 2],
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

impl Layout {
    /// Cuts a rectangle at the edges of the tiles and of the surface. Each piece comes with where it is on the surface,
    /// and its tile.
    fn pieces(self, rect: Rect) -> impl Iterator<Item = (Rect, Rect, Corner)> {
        let rect = if let Surface::Walled(walls) = self.surface { rect.overlap(walls) } else { rect };
        let cut = move |axis: usize, mut from: i64, end: i64| {
            let length = self.surface.rect().map(|surface| [surface.width, surface.height][axis] as i64);
            std::iter::from_fn(move || {
                let at =
                    length.map_or(from - self.origin[axis], |length| (from - self.origin[axis]).rem_euclid(length));
                let start = at & -self.side;
                let size = Some((end - from).min((start + self.side).min(length.unwrap_or(i64::MAX)) - at))
                    .filter(|&size| size > 0)?;
                from += size;
                Some((from - size, size as u64, at + self.origin[axis], start + self.origin[axis]))
            })
        };
        cut(1, rect.y, rect.bottom()).flat_map(move |(y, height, real_y, top)| {
            cut(0, rect.x, rect.right()).map(move |(x, width, real_x, left)| {
                (Rect { x, y, width, height }, Rect { x: real_x, y: real_y, width, height }, (left, top))
            })
        })
    }

    fn area(self, rect: Rect) -> Area {
        // Triangles alternate from a bounded grid's corner, as they do in Golly.
        let parity = self.surface.rect().map_or(0, |surface| (surface.x + surface.y) & 1);
        Area { rect, reach: self.reach as usize, is_first_flipped: (rect.x + rect.y + parity) & 1 == 1 }
    }
}

/// Copies a rectangle of the size of `rect`. Each side is some rows, their pitch, and the rectangle's offset in them.
fn copy(
    rect: Rect,
    (from, from_pitch, source): (&[u8], usize, Corner),
    (to, to_pitch, target): (&mut [u8], usize, Corner),
) {
    let (source, target) =
        (source.1 as usize * from_pitch + source.0 as usize, target.1 as usize * to_pitch + target.0 as usize);
    let (width, height) = (rect.width as usize, rect.height as usize);
    let (from, to) = ((&from[source..], from_pitch), (&mut to[target..], to_pitch));
    // Rows are short, and a call for each would take longer than the copying.
    vectorised(
        #[inline(always)]
        || match width {
            ..4 => copy_columns::<1>(from, to, width, height),
            4..8 => copy_columns::<4>(from, to, width, height),
            8..16 => copy_columns::<8>(from, to, width, height),
            16..64 => copy_columns::<16>(from, to, width, height),
            _ => copy_columns::<64>(from, to, width, height),
        },
    );
}

/// Copies `N` columns at a time, of which the last may overlap the others.
#[inline(always)]
fn copy_columns<const N: usize>(
    (from, from_pitch): (&[u8], usize),
    (to, to_pitch): (&mut [u8], usize),
    width: usize,
    height: usize,
) {
    let (mut source, mut target) = (0, 0);
    for _ in 0..height {
        let (from, to, mut x) = (&from[source..][..width], &mut to[target..][..width], 0);
        to[width - N..].copy_from_slice(&from[width - N..]);
        while x + N < width {
            to[x..][..N].copy_from_slice(&from[x..][..N]);
            x += N;
        }
        (source, target) = (source + from_pitch, target + to_pitch);
    }
}

fn offset(rect: Rect, (x, y): Corner) -> Corner {
    (rect.x - x, rect.y - y)
}

impl Ranged {
    pub(super) fn new(setup: &Setup, kernel: Box<dyn AreaKernel>, engine: Engine, cells: &Cells) -> Result<Self> {
        let (surface, reach, bounds) =
            (setup.rule.surface, setup.rule.reach(), cells.bounds()?.unwrap_or(Rect::centred(0, 0)));
        let side = (((SIDE_PER_REACH * reach) as u64).next_power_of_two() as i64).clamp(SIDES[0], SIDES[1]);
        // A small pattern starts in the middle of a tile.
        let centred = [bounds.x + (bounds.width as i64 - side) / 2, bounds.y + (bounds.height as i64 - side) / 2];
        let layout = Layout { surface, reach, side, origin: surface.rect().map_or(centred, |rect| [rect.x, rect.y]) };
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
            search,
            fewest_for_birth: trim::fewest_for_birth(&setup.rule),
        };
        cells.check_fits_expanded(setup.memory)?;
        for (square, _) in cells.tiles() {
            for (piece, _, corner) in layout.pieces(square.overlap(bounds)) {
                setup.memory.check_fits(ranged.bytes(), WHAT)?;

                let tile = ranged.tiles.entry(corner).or_insert_with(|| vec![0; (side * side) as usize]);
                cells.for_each_in(piece, |x, y, state| tile[((y - corner.1) * side + x - corner.0) as usize] = state);
                ranged.note_change(piece);
            }
        }
        Ok(ranged)
    }

    fn note_change(&mut self, changed: Rect) {
        for (_, piece, corner) in self.layout.pieces(changed.grown(self.layout.reach)) {
            self.due.entry(corner).and_modify(|due| *due = due.joined(piece)).or_insert(piece);
        }
    }

    /// Runs one generation. It fails before it changes anything.
    fn step(&mut self, is_odd: bool, tally: &mut Tally) -> Result<()> {
        if self.tiles.len() > self.prune_threshold {
            let is_empty = |tile: &[u8]| tile.chunks(4096).all(|run| run.iter().fold(0, |any, state| any | state) == 0);
            self.spare_tiles.extend(self.tiles.extract_if(|_, tile| is_empty(tile)).map(|(_, tile)| tile));
            self.prune_threshold = 2 * self.tiles.len() + 2;
            self.spare_tiles.truncate(self.prune_threshold + 1 - self.tiles.len());
        }
        let (layout, side) = (self.layout, self.layout.side as usize);
        let trimmed = |rect| self.fewest_for_birth.map_or(Some(rect), |fewest| self.trimmed(rect, fewest));
        let areas: Vec<_> =
            self.due.iter().filter_map(|(&corner, &rect)| Some((corner, layout.area(trimmed(rect)?)))).collect();
        let written: usize = areas.iter().map(|(_, area)| area.lengths()[1]).sum();
        let tiles = self.tiles.len() + areas.iter().filter(|(corner, _)| !self.tiles.contains_key(corner)).count();
        let tiles = tiles.max(self.tiles.len() + self.spare_tiles.len());
        let scratch = areas.iter().map(|&(_, area)| self.kernel.bytes_for(area)).max().unwrap_or(0);
        self.memory.check_fits(tiles * side * side + written + scratch + self.search.bytes(), WHAT)?;
        let next = self.next.first(written);
        let (mut changes, mut start) = (Vec::with_capacity(areas.len()), 0);
        for (corner, area) in areas {
            let (around, [read, written]) = (area.rect.grown(layout.reach), area.lengths());
            let cells = self.cells.first(read);
            cells.fill(0);
            for (piece, real, corner) in layout.pieces(around) {
                if let Some(tile) = self.tiles.get(&corner) {
                    let to = (&mut cells[area.margin()..], area.pitch(), offset(piece, (around.x, around.y)));
                    copy(piece, (tile, side, offset(real, corner)), to);
                }
            }
            let stepped = self.kernel.step(area, is_odd, cells, &mut next[start..start + written]);
            changes.extend(stepped.changed.map(|changed| (corner, area, start, changed)));
            start += written;
            tally.work += AREA_COST + stepped.work;
            tally.cache_work += stepped.cache_work;
            tally.changed_cells += u64::from(stepped.changed_cells);
        }
        self.due.clear();
        for (corner, area, start, changed) in changes {
            let tile = self
                .tiles
                .entry(corner)
                .or_insert_with(|| self.spare_tiles.pop().unwrap_or_else(|| vec![0; side * side]));
            let from = (&self.next.first(written)[start..], area.pitch(), offset(changed, (area.rect.x, area.rect.y)));
            copy(changed, from, (tile, side, offset(changed, corner)));
            self.note_change(changed);
        }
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
        self.tiles.values().flat_map(|tile| tile.as_chunks().0).map(count).sum::<u64>().into()
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        let mut builder = CellsBuilder::new(memory);
        for (&(left, top), tile) in &self.tiles {
            (top..)
                .zip(tile.chunks(self.layout.side as usize))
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
