//! The cells of a pattern, in the form that files and engines exchange.
//!
//! [`Cells`] is a quadtree whose leaves are *tiles* of 64 by 64 cells. A node of *level* n covers a square whose side
//! is 2ⁿ. A state is a binary number, and a tile has one bitmap (a *plane*) for each of its bits.
//!
//! Subtrees are immutable and shared, so cloning is cheap and a macrocell file of trillions of cells stays small.

#[doc(hidden)]
mod builder;
mod bytes;
mod edit;
mod mirror;
mod soup;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;
use std::{array, fmt};

use num_bigint::BigUint;
use quadrille_core::search::vectorised;
use quadrille_core::{Result, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rect::MAX_COORDINATE;
use super::{Count, Rect};
pub use builder::CellsBuilder;
pub use mirror::Mirror;
pub use view::View;

pub(crate) const TILE_LEVEL: u32 = 6;
pub(crate) const TILE: i64 = 1 << TILE_LEVEL;
/// Limits the height of the tree, and so the depth of every recursion over it.
pub(crate) const MAX_LEVEL: u32 = 2048;
/// The tree's centre is the top left corner of cell (0, 1), as in a macrocell file.
const CENTRE_Y: i64 = 1;
/// The highest level at which every cell of the tree has coordinates.
const MAX_ADDRESSABLE_LEVEL: u32 = MAX_COORDINATE.ilog2() + 1;

/// One plane of a tile. Each word is a row, with the leftmost cell in the lowest bit.
pub(crate) type Bitmap = [u64; TILE as usize];
/// A node of the quadtree, or `None` for an empty square.
pub(crate) type Subtree = Option<Arc<Quad>>;

pub(crate) enum Quad {
    /// A leaf, as its planes from the lowest bit up. The last plane is never empty.
    Tile(Vec<Bitmap>),
    /// An inner node, as its north-west, north-east, south-west and south-east quarters.
    Split([Subtree; 4]),
}

impl Quad {
    /// The heap size of a quad, not counting its bitmaps.
    pub(crate) const BYTES: usize = 80;

    pub(crate) fn tile(mut planes: Vec<Bitmap>) -> Subtree {
        while planes.last().is_some_and(|plane| plane.iter().all(|&row| row == 0)) {
            planes.pop();
        }
        (!planes.is_empty()).then(|| Arc::new(Self::Tile(planes)))
    }

    pub(crate) fn split(quarters: [Subtree; 4]) -> Subtree {
        quarters.iter().any(Option::is_some).then(|| Arc::new(Self::Split(quarters)))
    }
}

fn quarter(subtree: &Subtree, index: usize) -> &Subtree {
    match subtree.as_deref() {
        Some(Quad::Split(quarters)) => &quarters[index],
        _ => &None,
    }
}

/// The cells of a tile's row that are in any state but 0.
#[inline(always)]
pub(crate) fn occupied(planes: &[Bitmap], row: usize) -> u64 {
    planes.iter().fold(0, |any, plane| any | plane[row])
}

pub(crate) fn state_in(planes: &[Bitmap], column: u32, row: usize) -> u8 {
    planes.iter().rev().fold(0, |state, plane| state << 1 | (plane[row] >> column & 1) as u8)
}

/// A node as [`Cells::fold`] passes it on: a tile, or an inner node's level and the values of its quarters.
pub(crate) enum FoldNode<'a, T> {
    Tile(&'a [Bitmap]),
    Split(u32, [Option<T>; 4]),
}

/// Every cell's state, on a plane of any size. All but finitely many are 0.
#[derive(Clone)]
pub struct Cells {
    root: Subtree,
    /// The root's level: the lowest that holds all the cells, but always above [`TILE_LEVEL`].
    level: u32,
}

impl Cells {
    /// Wraps a centred tree whose `level` is above [`TILE_LEVEL`], and trims empty space from around it.
    pub(crate) fn from_tree(mut root: Subtree, mut level: u32) -> Self {
        let is_central = |root: &Subtree| {
            (0..4).all(|at| (0..4).all(|inner| inner == 3 - at || quarter(quarter(root, at), inner).is_none()))
        };
        while level > TILE_LEVEL + 1 && is_central(&root) {
            root = Quad::split(array::from_fn(|at| quarter(quarter(&root, at), 3 - at).clone()));
            level -= 1;
        }
        Self { root, level }
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// How many cells are in any state but 0.
    pub fn population(&self) -> Count {
        let count = self.fold(|part| match part {
            FoldNode::Tile(planes) => {
                let rows = 0..TILE as usize;
                BigUint::from(vectorised(|| rows.map(|row| occupied(planes, row).count_ones()).sum::<u32>()))
            }
            FoldNode::Split(_, counts) => counts.into_iter().flatten().sum(),
        });
        Count(count.unwrap_or_default())
    }

    /// The smallest rectangle around the cells, if there are any. Fails if a cell is over 2⁶¹ from the origin.
    pub fn bounds(&self) -> Result<Option<Rect>> {
        if self.level > MAX_ADDRESSABLE_LEVEL {
            refuse!("the pattern reaches further than 2^{} cells from the origin", MAX_ADDRESSABLE_LEVEL - 1);
        }
        let relative = self.fold(|part| match part {
            FoldNode::Tile(planes) => {
                let rows = (0..TILE as usize).map(|row| (row, occupied(planes, row)));
                let (across, down) =
                    rows.fold((0, 0), |(across, down), (y, row)| (across | row, down | u64::from(row != 0) << y));
                let (first, beyond) =
                    (|bits: u64| i64::from(bits.trailing_zeros()), |bits: u64| TILE - i64::from(bits.leading_zeros()));
                Some(Rect::between((first(across), first(down)), (beyond(across), beyond(down))))
            }
            FoldNode::Split(level, quarters) => {
                let offset = |(at, rect): (i64, Option<Option<Rect>>)| {
                    Some(rect??.moved((at % 2) << (level - 1), (at / 2) << (level - 1)))
                };
                (0..).zip(quarters).filter_map(offset).reduce(Rect::joined)
            }
        });
        let whole = square(self.level);
        Ok(relative.flatten().map(|rect| rect.moved(whole.x, whole.y)))
    }

    /// The state of one cell.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        let mut state = 0;
        let cell = Rect { x: x.min(i64::MAX - 1), y: y.min(i64::MAX - 1), width: 1, height: 1 };
        if x.unsigned_abs().max(y.unsigned_abs()) <= MAX_COORDINATE as u64 {
            self.tiles_in(cell, &mut |tile, planes| {
                state = state_in(planes, (x - tile.x) as u32, (y - tile.y) as usize)
            });
        }
        state
    }

    /// Counts the tiles twice: first every occurrence, and then each shared tile only once.
    #[doc(hidden)]
    pub fn tile_counts(&self) -> (u64, u64) {
        let mut stored = 0;
        let all = self.fold(|part| match part {
            FoldNode::Tile(_) => {
                stored += 1;
                1
            }
            FoldNode::Split(_, counts) => counts.into_iter().flatten().fold(0, u64::saturating_add),
        });
        (all.unwrap_or(0), stored)
    }

    /// The heap size, including any subtrees that are shared with other `Cells`.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        let mut bytes = 0;
        self.fold(|part| {
            bytes += Quad::BYTES + if let FoldNode::Tile(planes) = part { size_of_val(planes) } else { 0 }
        });
        bytes
    }

    /// Computes a value for each node, from the tiles up to the root. A shared subtree is visited only once.
    pub(crate) fn fold<T: Clone>(&self, mut combine: impl FnMut(FoldNode<T>) -> T) -> Option<T> {
        self.try_fold(|part| Ok::<_, std::convert::Infallible>(combine(part))).unwrap_or_else(|never| match never {})
    }

    pub(crate) fn try_fold<T: Clone, E>(
        &self,
        mut combine: impl FnMut(FoldNode<T>) -> std::result::Result<T, E>,
    ) -> std::result::Result<Option<T>, E> {
        fold(&self.root, self.level, &mut FxHashMap::default(), &mut combine)
    }

    /// Calls `visit` with the square and the planes of each non-empty tile that overlaps `window`.
    pub(crate) fn tiles_in<'a>(&'a self, window: Rect, visit: &mut dyn FnMut(Rect, &'a [Bitmap])) {
        let mut quarters: [&Subtree; 4] = array::from_fn(|at| quarter(&self.root, at));
        for _ in MAX_ADDRESSABLE_LEVEL..self.level {
            quarters = array::from_fn(|at| quarter(quarters[at], 3 - at));
        }
        for (subtree, square) in quarters.into_iter().zip(quarter_rects(square(self.level.min(MAX_ADDRESSABLE_LEVEL))))
        {
            tiles_in(subtree, square, window, visit);
        }
    }

    /// Lists the tiles in reading order. The caller must first check that there are not too many.
    pub(crate) fn tiles(&self) -> Vec<(Rect, &[Bitmap])> {
        let mut tiles = Vec::new();
        self.tiles_in(square(MAX_ADDRESSABLE_LEVEL), &mut |square, planes| tiles.push((square, planes)));
        tiles.sort_by_key(|(square, _)| (square.y, square.x));
        tiles
    }
}

/// The square that a root of this level covers.
fn square(level: u32) -> Rect {
    Rect::centred(1 << level, 1 << level).moved(0, CENTRE_Y)
}

fn quarter_rects(square: Rect) -> [Rect; 4] {
    let half = square.width / 2;
    let first = Rect { width: half, height: half, ..square };
    [0, 1, 2, 3].map(|at| first.moved(at % 2 * half as i64, at / 2 * half as i64))
}

fn tiles_in<'a>(subtree: &'a Subtree, square: Rect, window: Rect, visit: &mut dyn FnMut(Rect, &'a [Bitmap])) {
    match subtree.as_deref().filter(|_| square.overlap(window).area() > 0) {
        None => {}
        Some(Quad::Tile(planes)) => visit(square, planes),
        Some(Quad::Split(quarters)) => {
            quarters
                .iter()
                .zip(quarter_rects(square))
                .for_each(|(subtree, square)| tiles_in(subtree, square, window, visit));
        }
    }
}

fn fold<T: Clone, E>(
    subtree: &Subtree,
    level: u32,
    cache: &mut FxHashMap<*const Quad, T>,
    combine: &mut impl FnMut(FoldNode<T>) -> std::result::Result<T, E>,
) -> std::result::Result<Option<T>, E> {
    let Some(quad) = subtree else { return Ok(None) };
    let is_shared = Arc::strong_count(quad) > 1;
    if is_shared && let Some(value) = cache.get(&Arc::as_ptr(quad)) {
        return Ok(Some(value.clone()));
    }
    let value = match &**quad {
        Quad::Tile(planes) => combine(FoldNode::Tile(planes))?,
        Quad::Split(quarters) => {
            let mut values = [const { None }; 4];
            for (value, subtree) in values.iter_mut().zip(quarters) {
                *value = fold(subtree, level - 1, cache, combine)?;
            }
            combine(FoldNode::Split(level, values))?
        }
    };
    if is_shared {
        cache.insert(Arc::as_ptr(quad), value.clone());
    }
    Ok(Some(value))
}

fn are_equal(one: &Subtree, other: &Subtree, compared: &mut FxHashSet<[*const Quad; 2]>) -> bool {
    let (Some(one), Some(other)) = (one, other) else { return one.is_none() && other.is_none() };
    // A pair that was compared before must be equal, or the comparison would have ended there.
    !compared.insert([one, other].map(Arc::as_ptr))
        || match (&**one, &**other) {
            (Quad::Tile(one), Quad::Tile(other)) => one == other,
            (Quad::Split(one), Quad::Split(other)) => one.iter().zip(other).all(|(a, b)| are_equal(a, b, compared)),
            _ => false,
        }
}

impl Default for Cells {
    fn default() -> Self {
        Self { root: None, level: TILE_LEVEL + 1 }
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level && are_equal(&self.root, &other.root, &mut FxHashSet::default())
    }
}

impl Eq for Cells {}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells in {:?}", self.population(), self.bounds().ok().flatten())
    }
}
