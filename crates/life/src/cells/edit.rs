//! Edits: moving, clipping and combining cells. Each returns new cells that share what did not change.

use std::array;

use quadrille_core::Result;
use quadrille_core::grid::{low_bits, set_bits};
use rustc_hash::FxHashMap;

use super::{
    Bitmap, Cells, CellsBuilder, FoldNode, MAX_ADDRESSABLE_LEVEL, Quad, Subtree, TILE, quarter, quarter_rects, square,
    state_in,
};
use crate::{Memory, Rect};

impl Cells {
    /// Returns the cells moved `dx` to the right and `dy` down.
    #[doc(hidden)]
    pub fn moved(&self, dx: i64, dy: i64, memory: Memory) -> Result<Self> {
        let Some(bounds) = self.bounds()? else { return Ok(Self::default()) };
        let memory = memory.minus(self.bytes());
        self.check_fits_expanded(memory)?;
        let mut builder = CellsBuilder::new(memory);
        self.copy_to(&mut builder, bounds, dx, dy)?;
        builder.finish()
    }

    /// Fails if the cells would exceed `memory` once every occurrence of a shared tile had its own copy.
    pub(crate) fn check_fits_expanded(&self, memory: Memory) -> Result<()> {
        memory.check_fits(
            self.tile_counts().0.saturating_mul(size_of::<Bitmap>() as u64),
            "the pattern, written out in full,",
        )
    }

    /// Adds the cells inside `window` to `builder`, moved by (`dx`, `dy`).
    pub(crate) fn copy_to(&self, builder: &mut CellsBuilder, window: Rect, dx: i64, dy: i64) -> Result<()> {
        let mut drawn = Ok(());
        self.tiles_in(window, &mut |square, planes| {
            let part = square.overlap(window);
            let rows = (0..planes.len()).flat_map(|plane| (part.y..part.bottom()).map(move |y| (plane, y)));
            let draw = |(plane, y): (usize, i64)| {
                let bits = planes[plane][(y - square.y) as usize] >> (part.x - square.x) & low_bits(part.width);
                builder.draw(part.x.saturating_add(dx), y.saturating_add(dy), plane, bits)
            };
            if drawn.is_ok() {
                drawn = rows.into_iter().try_for_each(draw);
            }
        });
        drawn
    }

    /// Returns the cells inside `window`.
    #[doc(hidden)]
    pub fn clipped(&self, window: Rect) -> Self {
        let level = self.level.min(MAX_ADDRESSABLE_LEVEL);
        Self::from_tree(Clipper::new(window, true).clip(&self.root_at(level), square(level)), level)
    }

    /// Returns the cells outside `window`. Cells too far out to have coordinates are dropped too.
    #[doc(hidden)]
    pub fn without(&self, window: Rect) -> Self {
        let level = self.level.min(MAX_ADDRESSABLE_LEVEL);
        Self::from_tree(Clipper::new(window, false).clip(&self.root_at(level), square(level)), level)
    }

    /// Returns these cells, cleared wherever `others` has a cell.
    #[doc(hidden)]
    pub fn masked_by(&self, others: &Self) -> Self {
        Self::from_tree(masked(&self.root, &others.root_at(self.level)), self.level)
    }

    /// Returns these cells together with `others`. Where both have a cell, it gets the bits of both states.
    #[doc(hidden)]
    pub fn union(&self, others: &Self) -> Self {
        let level = self.level.max(others.level);
        Self::from_tree(merged(&self.root_at(level), &others.root_at(level)), level)
    }

    /// Returns the cells with `change` applied to each state other than 0.
    #[doc(hidden)]
    pub fn map_states(&self, change: impl Fn(u8) -> u8) -> Self {
        let root = self.fold(|part| match part {
            FoldNode::Split(_, quarters) => Quad::split(quarters.map(Option::flatten)),
            FoldNode::Tile(planes) => {
                let mut changed: Vec<Bitmap> = vec![[0; _]; 8];
                let cells = |row| set_bits(super::occupied(planes, row)).map(move |column| (column, row));
                for (column, row) in (0..TILE as usize).flat_map(cells) {
                    let state = change(state_in(planes, column, row));
                    set_bits(state.into()).for_each(|plane| changed[plane as usize][row] |= 1 << column);
                }
                changed.truncate(changed.iter().rposition(|plane| *plane != [0; _]).map_or(0, |last| last + 1));
                changed.shrink_to_fit();
                Quad::tile(changed)
            }
        });
        Self::from_tree(root.flatten(), self.level)
    }

    /// The highest state that any cell is in.
    pub(crate) fn last_state(&self) -> u8 {
        let highest = |planes: &[Bitmap]| {
            let mut candidates = [u64::MAX; TILE as usize];
            planes.iter().rev().fold(0, |state, plane| {
                let narrowed: Bitmap = array::from_fn(|row| candidates[row] & plane[row]);
                let is_set = narrowed != [0; _];
                candidates = if is_set { narrowed } else { candidates };
                state << 1 | u8::from(is_set)
            })
        };
        let state = self.fold(|part| match part {
            FoldNode::Tile(planes) => highest(planes),
            FoldNode::Split(_, states) => states.into_iter().flatten().max().unwrap_or(0),
        });
        state.unwrap_or(0)
    }

    /// Returns a tree of the given level with the same centre: the root padded with empty space, or cropped.
    pub(super) fn root_at(&self, level: u32) -> Subtree {
        let mut quarters: [Subtree; 4] = array::from_fn(|at| quarter(&self.root, at).clone());
        for _ in level..self.level {
            quarters = array::from_fn(|at| quarter(&quarters[at], 3 - at).clone());
        }
        for _ in self.level..level {
            quarters = array::from_fn(|at| {
                Quad::split(array::from_fn(|inner| quarters[at].clone().filter(|_| inner == 3 - at)))
            });
        }
        Quad::split(quarters)
    }
}

struct Clipper {
    window: Rect,
    keeps_inside: bool,
    /// Earlier results. A subtree may recur millions of times along an edge, and is cut the same way each time.
    cache: FxHashMap<(*const Quad, Rect), Subtree>,
}

impl Clipper {
    fn new(window: Rect, keeps_inside: bool) -> Self {
        Self { window, keeps_inside, cache: FxHashMap::default() }
    }

    fn clip(&mut self, subtree: &Subtree, square: Rect) -> Subtree {
        let (quad, part) = (subtree.as_deref()?, square.overlap(self.window));
        if part.area() == 0 || part == square {
            return subtree.clone().filter(|_| (part == square) == self.keeps_inside);
        }
        let part = part.moved(-square.x, -square.y);
        if let Some(cache) = self.cache.get(&(quad, part)) {
            return cache.clone();
        }
        let clipped = match quad {
            Quad::Tile(planes) => {
                let columns = low_bits(part.width) << part.x;
                let inside = |row: usize| if (part.y..part.bottom()).contains(&(row as i64)) { columns } else { 0 };
                let kept = |row| if self.keeps_inside { inside(row) } else { !inside(row) };
                Quad::tile(planes.iter().map(|plane| array::from_fn(|row| plane[row] & kept(row))).collect())
            }
            Quad::Split(quarters) => {
                let squares = quarter_rects(square);
                Quad::split(array::from_fn(|at| self.clip(&quarters[at], squares[at])))
            }
        };
        self.cache.insert((quad, part), clipped.clone());
        clipped
    }
}

fn masked(subtree: &Subtree, mask: &Subtree) -> Subtree {
    match (subtree.as_deref()?, mask.as_deref()) {
        (_, None) => subtree.clone(),
        (Quad::Tile(planes), Some(Quad::Tile(mask))) => Quad::tile(
            planes.iter().map(|plane| array::from_fn(|row| plane[row] & !super::occupied(mask, row))).collect(),
        ),
        _ => Quad::split(array::from_fn(|at| masked(quarter(subtree, at), quarter(mask, at)))),
    }
}

fn merged(one: &Subtree, other: &Subtree) -> Subtree {
    match (one.as_deref(), other.as_deref()) {
        (None, _) => other.clone(),
        (_, None) => one.clone(),
        (Some(Quad::Tile(one)), Some(Quad::Tile(other))) => {
            let word = |planes: &[Bitmap], plane: usize, row: usize| planes.get(plane).map_or(0, |rows| rows[row]);
            let planes = 0..one.len().max(other.len());
            Quad::tile(
                planes.map(|plane| array::from_fn(|row| word(one, plane, row) | word(other, plane, row))).collect(),
            )
        }
        _ => Quad::split(array::from_fn(|at| merged(quarter(one, at), quarter(other, at)))),
    }
}
