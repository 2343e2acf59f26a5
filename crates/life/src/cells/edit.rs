//! New cells from old.

use std::array;

use quadrille_core::Result;
use quadrille_core::grid::{low_bits, set_bits};
use rustc_hash::FxHashMap;

use super::{Bitmap, Branch, Cells, NEAR_LEVEL, Part, Quad, Sketch, TILE, quarter, quartered, square, state_in};
use crate::{Memory, Rect};

impl Cells {
    /// The same cells, `dx` to the right and `dy` down.
    #[doc(hidden)]
    pub fn moved(&self, dx: i64, dy: i64, memory: Memory) -> Result<Self> {
        let Some(bounds) = self.bounds()? else { return Ok(Self::default()) };
        let memory = memory.less(self.bytes());
        self.allow_in_full(memory)?;
        let mut sketch = Sketch::new(memory);
        self.copy_to(&mut sketch, bounds, dx, dy)?;
        sketch.finish()
    }

    /// Refuses cells that would not fit with each tile written out wherever it recurs.
    pub(crate) fn allow_in_full(&self, memory: Memory) -> Result<()> {
        memory
            .allow(self.tile_counts().0.saturating_mul(size_of::<Bitmap>() as u64), "the pattern, written out in full,")
    }

    /// Draws the cells inside `window` on the sketch, moved.
    pub(crate) fn copy_to(&self, sketch: &mut Sketch, window: Rect, dx: i64, dy: i64) -> Result<()> {
        let mut drawn = Ok(());
        self.tiles_in(window, &mut |square, planes| {
            let part = square.overlap(window);
            let rows = (0..planes.len()).flat_map(|plane| (part.y..part.bottom()).map(move |y| (plane, y)));
            let draw = |(plane, y): (usize, i64)| {
                let bits = planes[plane][(y - square.y) as usize] >> (part.x - square.x) & low_bits(part.width);
                sketch.draw(part.x.saturating_add(dx), y.saturating_add(dy), plane, bits)
            };
            if drawn.is_ok() {
                drawn = rows.into_iter().try_for_each(draw);
            }
        });
        drawn
    }

    /// Only the cells inside `window`.
    #[doc(hidden)]
    pub fn clipped(&self, window: Rect) -> Self {
        let level = self.level.min(NEAR_LEVEL);
        Self::from_tree(Clipper::new(window, true).clip(&self.root_at(level), square(level)), level)
    }

    /// Only the cells outside `window`, of those that have coordinates.
    #[doc(hidden)]
    pub fn without(&self, window: Rect) -> Self {
        let level = self.level.min(NEAR_LEVEL);
        Self::from_tree(Clipper::new(window, false).clip(&self.root_at(level), square(level)), level)
    }

    /// Only the cells that are not where one of the others is.
    #[doc(hidden)]
    pub fn except(&self, others: &Self) -> Self {
        Self::from_tree(masked(&self.root, &others.root_at(self.level)), self.level)
    }

    /// These cells and the others, which are elsewhere.
    #[doc(hidden)]
    pub fn with(&self, others: &Self) -> Self {
        let level = self.level.max(others.level);
        Self::from_tree(merged(&self.root_at(level), &others.root_at(level)), level)
    }

    /// Every cell in the state that `change` gives for its own. State 0 stays.
    #[doc(hidden)]
    pub fn restated(&self, change: impl Fn(u8) -> u8) -> Self {
        let root = self.fold(|part| match part {
            Part::Split(_, quarters) => Quad::split(quarters.map(Option::flatten)),
            Part::Tile(planes) => {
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
            let mut leaders = [u64::MAX; TILE as usize];
            planes.iter().rev().fold(0, |state, plane| {
                let narrowed: Bitmap = array::from_fn(|row| leaders[row] & plane[row]);
                let is_set = narrowed != [0; _];
                leaders = if is_set { narrowed } else { leaders };
                state << 1 | u8::from(is_set)
            })
        };
        let state = self.fold(|part| match part {
            Part::Tile(planes) => highest(planes),
            Part::Split(_, states) => states.into_iter().flatten().max().unwrap_or(0),
        });
        state.unwrap_or(0)
    }

    /// The root with empty space around it, or the middle of it.
    pub(super) fn root_at(&self, level: u32) -> Branch {
        let mut quarters: [Branch; 4] = array::from_fn(|at| quarter(&self.root, at).clone());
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
    /// A branch may recur millions of times along an edge, and is cut the same way each time.
    known: FxHashMap<(*const Quad, Rect), Branch>,
}

impl Clipper {
    fn new(window: Rect, keeps_inside: bool) -> Self {
        Self { window, keeps_inside, known: FxHashMap::default() }
    }

    fn clip(&mut self, branch: &Branch, square: Rect) -> Branch {
        let (quad, part) = (branch.as_deref()?, square.overlap(self.window));
        if part.area() == 0 || part == square {
            return branch.clone().filter(|_| (part == square) == self.keeps_inside);
        }
        let part = part.moved(-square.x, -square.y);
        if let Some(known) = self.known.get(&(quad, part)) {
            return known.clone();
        }
        let clipped = match quad {
            Quad::Tile(planes) => {
                let columns = low_bits(part.width) << part.x;
                let inside = |row: usize| if (part.y..part.bottom()).contains(&(row as i64)) { columns } else { 0 };
                let kept = |row| if self.keeps_inside { inside(row) } else { !inside(row) };
                Quad::tile(planes.iter().map(|plane| array::from_fn(|row| plane[row] & kept(row))).collect())
            }
            Quad::Split(quarters) => {
                let squares = quartered(square);
                Quad::split(array::from_fn(|at| self.clip(&quarters[at], squares[at])))
            }
        };
        self.known.insert((quad, part), clipped.clone());
        clipped
    }
}

fn masked(branch: &Branch, mask: &Branch) -> Branch {
    match (branch.as_deref()?, mask.as_deref()) {
        (_, None) => branch.clone(),
        (Quad::Tile(planes), Some(Quad::Tile(mask))) => Quad::tile(
            planes.iter().map(|plane| array::from_fn(|row| plane[row] & !super::occupied(mask, row))).collect(),
        ),
        _ => Quad::split(array::from_fn(|at| masked(quarter(branch, at), quarter(mask, at)))),
    }
}

fn merged(one: &Branch, other: &Branch) -> Branch {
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
