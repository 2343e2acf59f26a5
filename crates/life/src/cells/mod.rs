//! The cells of a pattern, in the form that files and engines exchange.
//!
//! It is a quadtree whose leaves are tiles of 64 by 64, with a bitmap for each bit of a state. Branches are shared and
//! never changed, so a copy is free and a macrocell file of trillions of cells stays small.

mod edit;
#[doc(hidden)]
mod sketch;
mod soup;
#[cfg(test)]
mod tests;
mod turn;
mod view;

use std::sync::Arc;
use std::{array, fmt};

use num_bigint::BigUint;
use quadrille_core::search::vectorised;
use quadrille_core::{Result, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rect::MAX_COORDINATE;
use super::{Count, Rect};
pub use sketch::Sketch;
pub use turn::Mirror;
pub use view::View;

pub(crate) const TILE_LEVEL: u32 = 6;
pub(crate) const TILE: i64 = 1 << TILE_LEVEL;
/// Whatever walks the tree recurses this deep.
pub(crate) const MAX_LEVEL: u32 = 2048;
/// The tree's centre is the top left corner of cell (0, 1), as in a macrocell file.
const CENTRE_Y: i64 = 1;
/// The highest level at which cells still have coordinates.
const NEAR_LEVEL: u32 = MAX_COORDINATE.ilog2() + 1;

/// A row a word, with the leftmost cell in the lowest bit.
pub(crate) type Bitmap = [u64; TILE as usize];
/// Nothing, where there are no cells.
pub(crate) type Branch = Option<Arc<Quad>>;

pub(crate) enum Quad {
    /// The last bitmap is not empty.
    Tile(Vec<Bitmap>),
    /// In reading order.
    Split([Branch; 4]),
}

impl Quad {
    /// What a quad takes on the heap, apart from any bitmaps.
    pub(crate) const BYTES: usize = 80;

    pub(crate) fn tile(mut planes: Vec<Bitmap>) -> Branch {
        while planes.last().is_some_and(|plane| plane.iter().all(|&row| row == 0)) {
            planes.pop();
        }
        (!planes.is_empty()).then(|| Arc::new(Self::Tile(planes)))
    }

    pub(crate) fn split(quarters: [Branch; 4]) -> Branch {
        quarters.iter().any(Option::is_some).then(|| Arc::new(Self::Split(quarters)))
    }
}

fn quarter(branch: &Branch, index: usize) -> &Branch {
    match branch.as_deref() {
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

/// What [`Cells::fold`] is shown: a tile, or a level with what its quarters came to.
pub(crate) enum Part<'a, T> {
    Tile(&'a [Bitmap]),
    Split(u32, [Option<T>; 4]),
}

/// Every cell's state, on a plane of any size. All but finitely many are 0.
#[derive(Clone)]
pub struct Cells {
    root: Branch,
    /// The root's side is 2 to this power: the least that holds the cells, and more than a tile's.
    level: u32,
}

impl Cells {
    /// A tree of the given level, which is above a tile's, around the centre.
    pub(crate) fn from_tree(mut root: Branch, mut level: u32) -> Self {
        let is_central = |root: &Branch| {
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
            Part::Tile(planes) => {
                let rows = 0..TILE as usize;
                BigUint::from(vectorised(|| rows.map(|row| occupied(planes, row).count_ones()).sum::<u32>()))
            }
            Part::Split(_, counts) => counts.into_iter().flatten().sum(),
        });
        Count(count.unwrap_or_default())
    }

    /// The smallest rectangle around the cells, if there are any. It is an error if they are 2⁶¹ from the origin.
    pub fn bounds(&self) -> Result<Option<Rect>> {
        if self.level > NEAR_LEVEL {
            refuse!("the pattern reaches further than 2^{} cells from the origin", NEAR_LEVEL - 1);
        }
        let relative = self.fold(|part| match part {
            Part::Tile(planes) => {
                let rows = (0..TILE as usize).map(|row| (row, occupied(planes, row)));
                let (across, down) =
                    rows.fold((0, 0), |(across, down), (y, row)| (across | row, down | u64::from(row != 0) << y));
                let (first, beyond) =
                    (|bits: u64| i64::from(bits.trailing_zeros()), |bits: u64| TILE - i64::from(bits.leading_zeros()));
                Some(Rect::between((first(across), first(down)), (beyond(across), beyond(down))))
            }
            Part::Split(level, quarters) => {
                let placed = |(at, rect): (i64, Option<Option<Rect>>)| {
                    Some(rect??.moved((at % 2) << (level - 1), (at / 2) << (level - 1)))
                };
                (0..).zip(quarters).filter_map(placed).reduce(Rect::joined)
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

    /// Shows the column, row and state of each cell in `window` that is not empty, in no set order.
    ///
    /// ```
    /// let (cells, mut seen) = (quadrille_life::Cells::from_states([(-1, 70, 2)])?, Vec::new());
    /// cells.for_each_in(cells.bounds()?.expect("there is one"), |x, y, state| seen.push((x, y, state)));
    /// assert_eq!(seen, [(-1, 70, 2)]);
    /// # Ok::<(), quadrille_core::Error>(())
    /// ```
    pub fn for_each_in(&self, window: Rect, mut visit: impl FnMut(i64, i64, u8)) {
        self.tiles_in(window, &mut |tile, planes| {
            let part = tile.overlap(window);
            for y in (0..part.height as i64).map(|down| part.y + down) {
                for x in (0..part.width as i64).map(|across| part.x + across) {
                    match state_in(planes, (x - tile.x) as u32, (y - tile.y) as usize) {
                        0 => {}
                        state => visit(x, y, state),
                    }
                }
            }
        });
    }

    /// How many tiles there are, wherever they recur, and how many are stored.
    #[doc(hidden)]
    pub fn tile_counts(&self) -> (u64, u64) {
        let mut stored = 0;
        let all = self.fold(|part| match part {
            Part::Tile(_) => {
                stored += 1;
                1
            }
            Part::Split(_, counts) => counts.into_iter().flatten().fold(0, u64::saturating_add),
        });
        (all.unwrap_or(0), stored)
    }

    /// What it takes on the heap, counting any branches that it shares with other cells.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        let mut bytes = 0;
        self.fold(|part| bytes += Quad::BYTES + if let Part::Tile(planes) = part { size_of_val(planes) } else { 0 });
        bytes
    }

    /// Sums the tree up from its tiles. A branch that recurs is shown only once.
    pub(crate) fn fold<T: Clone>(&self, mut sum: impl FnMut(Part<T>) -> T) -> Option<T> {
        self.try_fold(|part| Ok::<_, std::convert::Infallible>(sum(part))).unwrap_or_else(|never| match never {})
    }

    pub(crate) fn try_fold<T: Clone, E>(
        &self,
        mut sum: impl FnMut(Part<T>) -> std::result::Result<T, E>,
    ) -> std::result::Result<Option<T>, E> {
        fold(&self.root, self.level, &mut FxHashMap::default(), &mut sum)
    }

    /// Shows each tile that has cells and overlaps `window`, with its square.
    pub(crate) fn tiles_in<'a>(&'a self, window: Rect, visit: &mut dyn FnMut(Rect, &'a [Bitmap])) {
        let mut quarters: [&Branch; 4] = array::from_fn(|at| quarter(&self.root, at));
        for _ in NEAR_LEVEL..self.level {
            quarters = array::from_fn(|at| quarter(quarters[at], 3 - at));
        }
        for (branch, square) in quarters.into_iter().zip(quartered(square(self.level.min(NEAR_LEVEL)))) {
            tiles_in(branch, square, window, visit);
        }
    }

    /// The tiles in reading order. The caller has checked that there are not too many.
    pub(crate) fn tiles(&self) -> Vec<(Rect, &[Bitmap])> {
        let mut tiles = Vec::new();
        self.tiles_in(square(NEAR_LEVEL), &mut |square, planes| tiles.push((square, planes)));
        tiles.sort_by_key(|(square, _)| (square.y, square.x));
        tiles
    }
}

/// Where a root of this level lies.
fn square(level: u32) -> Rect {
    Rect::centred(1 << level, 1 << level).moved(0, CENTRE_Y)
}

fn quartered(square: Rect) -> [Rect; 4] {
    let half = square.width / 2;
    let first = Rect { width: half, height: half, ..square };
    [0, 1, 2, 3].map(|at| first.moved(at % 2 * half as i64, at / 2 * half as i64))
}

fn tiles_in<'a>(branch: &'a Branch, square: Rect, window: Rect, visit: &mut dyn FnMut(Rect, &'a [Bitmap])) {
    match branch.as_deref().filter(|_| square.overlap(window).area() > 0) {
        None => {}
        Some(Quad::Tile(planes)) => visit(square, planes),
        Some(Quad::Split(quarters)) => {
            quarters.iter().zip(quartered(square)).for_each(|(branch, square)| tiles_in(branch, square, window, visit));
        }
    }
}

fn fold<T: Clone, E>(
    branch: &Branch,
    level: u32,
    known: &mut FxHashMap<*const Quad, T>,
    sum: &mut impl FnMut(Part<T>) -> std::result::Result<T, E>,
) -> std::result::Result<Option<T>, E> {
    let Some(quad) = branch else { return Ok(None) };
    let may_recur = Arc::strong_count(quad) > 1;
    if may_recur && let Some(value) = known.get(&Arc::as_ptr(quad)) {
        return Ok(Some(value.clone()));
    }
    let value = match &**quad {
        Quad::Tile(planes) => sum(Part::Tile(planes))?,
        Quad::Split(quarters) => {
            let mut values = [const { None }; 4];
            for (value, branch) in values.iter_mut().zip(quarters) {
                *value = fold(branch, level - 1, known, sum)?;
            }
            sum(Part::Split(level, values))?
        }
    };
    if may_recur {
        known.insert(Arc::as_ptr(quad), value.clone());
    }
    Ok(Some(value))
}

fn are_equal(one: &Branch, other: &Branch, compared: &mut FxHashSet<[*const Quad; 2]>) -> bool {
    let (Some(one), Some(other)) = (one, other) else { return one.is_none() && other.is_none() };
    // A pair that was met before was equal, or the comparison would have ended there.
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
