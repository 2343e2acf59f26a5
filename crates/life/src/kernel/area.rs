//! What the kernels that take a byte for each cell work on: a rectangle's rows, as one long list.

use crate::Rect;

/// Rows are a multiple of this apart, which suits vectors.
pub(super) const ALIGNMENT: usize = 32;
/// A list is made of blocks of this many cells, and starts with as many zeros.
pub(super) const BLOCK: usize = 64;
/// About this many cells go through all the passes together, so that they stay in the L1 cache.
pub(super) const BAND: usize = 2048;

/// A kernel that computes a whole area at once.
pub(crate) trait AreaKernel: Send {
    /// Writes the area's next generation.
    fn step(&mut self, area: Area, is_odd: bool, cells: &[u8], next: &mut [u8]) -> Stepped;

    /// The most memory that it takes to compute an area.
    fn bytes_for(&self, area: Area) -> usize;
}

pub(crate) struct Stepped {
    /// The bounds of the cells whose neighbours must be computed again.
    pub(crate) changed: Option<Rect>,
    /// The estimated nanoseconds, and those that went on filling a cache and will not be spent again.
    pub(crate) work: f64,
    pub(crate) cache_work: f64,
    /// Roughly how many cells changed, under a rule that has another engine to compare with.
    pub(crate) changed_cells: u32,
}

/// A rectangle of cells to compute, and the rows that hold it with all its neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub(crate) rect: Rect,
    pub(crate) reach: usize,
    /// On triangles, whether the top left cell is upside down.
    pub(crate) is_first_flipped: bool,
}

impl Area {
    /// The distance between rows, both those that are read and those that are written.
    pub(crate) fn pitch(self) -> usize {
        (self.rect.width as usize + 2 * self.reach).next_multiple_of(ALIGNMENT)
    }

    /// The zeros that come before the first row that is read.
    pub(crate) fn margin(self) -> usize {
        2 * self.pitch() + BLOCK
    }

    /// The bytes that are read, including room to run over, and those that are written.
    pub(crate) fn lengths(self) -> [usize; 2] {
        let written = self.rect.height as usize * self.pitch();
        [
            (self.margin() + written + 2 * self.reach * (self.pitch() + 1) + 16).next_multiple_of(BLOCK),
            written + ALIGNMENT,
        ]
    }

    /// Where the area's own first cell is among those that are read.
    pub(super) fn first(self) -> usize {
        self.margin() + self.reach * (self.pitch() + 1)
    }

    /// The bounds of the cells that differ between two lists, each of which starts at the area's first cell.
    #[inline(always)]
    pub(super) fn differences(self, one: &[u8], other: &[u8]) -> Option<Rect> {
        let (pitch, width, height) = (self.pitch(), self.rect.width as usize, self.rect.height as usize);
        let word = |list: &[u8], at: usize| list[at..].first_chunk().map_or(0, |&bytes| u128::from_le_bytes(bytes));
        let differing = |y: usize, x: usize| {
            (word(one, y * pitch + x) ^ word(other, y * pitch + x))
                & u128::MAX >> (8 * 16usize.saturating_sub(width - x))
        };
        let has_any = |y: &usize| (0..width).step_by(16).any(|x| differing(*y, x) != 0);
        let (top, bottom) = ((0..height).find(has_any)?, (0..height).rfind(has_any)?);
        let in_strip = |strip: usize| {
            Some((16 * strip, (top..=bottom).fold(0, |any, y| any | differing(y, 16 * strip))))
                .filter(|found| found.1 != 0)
        };
        let (left, right) =
            ((0..width.div_ceil(16)).find_map(in_strip)?, (0..width.div_ceil(16)).rev().find_map(in_strip)?);

        let (left, right) = (left.0 + left.1.trailing_zeros() as usize / 8, right.0 + right.1.ilog2() as usize / 8);
        let found = Rect::between((left as i64, top as i64), (right as i64 + 1, bottom as i64 + 1));
        Some(found.moved(self.rect.x, self.rect.y))
    }
}
