//! What the kernels that take a byte for each cell work on: a rectangle's rows, as one long list.

use bytemuck::{Pod, Zeroable, cast, cast_slice_mut};

use crate::Rect;

/// Rows are a multiple of this apart, which suits vectors.
pub(super) const ALIGNMENT: usize = 32;
/// A list is made of blocks of this many cells, and starts with as many zeros.
pub(super) const BLOCK: usize = 64;
/// About this many cells go through all the passes together, so that they stay in the L1 cache.
pub(super) const BAND: usize = 2048;

/// Bytes that start a cache line, so that fewer vectors straddle two.
#[derive(Default)]
pub(crate) struct Aligned(Vec<Line>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; BLOCK]);

impl Aligned {
    /// The first `length` bytes. Any that are new are zeros.
    #[inline(always)]
    pub(crate) fn first(&mut self, length: usize) -> &mut [u8] {
        self.0.resize(self.0.len().max(length.div_ceil(BLOCK)), Line::zeroed());
        &mut cast_slice_mut(&mut self.0)[..length]
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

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
            (written + ALIGNMENT).next_multiple_of(BLOCK),
        ]
    }

    /// Where the area's own first cell is among those that are read.
    pub(super) fn first(self) -> usize {
        self.margin() + self.reach * (self.pitch() + 1)
    }

    /// The bounds of the cells that differ between two lists, each of which starts at the area's first cell.
    #[inline(always)]
    pub(super) fn differences(self, one: &[u8], other: &[u8]) -> Option<Rect> {
        let (width, height) = (self.rect.width as usize, self.rect.height as usize);
        let (pitch, strips) = (self.pitch() / ALIGNMENT, width.div_ceil(ALIGNMENT));
        let [one, other] = [one, other].map(|list| &list.as_chunks::<ALIGNMENT>().0[..height * pitch]);
        let mut mask_of_last: Strip = [0; ALIGNMENT];
        mask_of_last[..width - (strips - 1) * ALIGNMENT].fill(u8::MAX);
        let mask_of_last: Words = cast(mask_of_last);
        let (mut top, mut bottom, mut left, mut right) = (0, height, 0, strips);
        // The edges of an area seldom change, so each side is closed in until it meets a change.
        while top < bottom && !differs_in_row(&one[top * pitch..][..strips], &other[top * pitch..], mask_of_last) {
            top += 1;
        }
        if top == bottom {
            return None;
        }
        while !differs_in_row(&one[(bottom - 1) * pitch..][..strips], &other[(bottom - 1) * pitch..], mask_of_last) {
            bottom -= 1;
        }
        let (one, other) = (&one[top * pitch..bottom * pitch], &other[top * pitch..bottom * pitch]);
        let mask = |strip: usize| u32::MAX >> ((strip + 1) * ALIGNMENT).saturating_sub(width);
        let mut found = [0; 2];
        while found[0] == 0 {
            found[0] = differing_columns(&one[left..], &other[left..], pitch) & mask(left);
            left += 1;
        }
        while found[1] == 0 {
            right -= 1;
            found[1] = differing_columns(&one[right..], &other[right..], pitch) & mask(right);
        }
        let left = (left - 1) * ALIGNMENT + found[0].trailing_zeros() as usize;
        let right = right * ALIGNMENT + found[1].ilog2() as usize + 1;
        let found = Rect::between((left as i64, top as i64), (right as i64, bottom as i64));
        Some(found.moved(self.rect.x, self.rect.y))
    }
}

type Strip = [u8; ALIGNMENT];
/// A strip as words, which the compiler vectorises more readily than bytes.
type Words = [u64; ALIGNMENT / 8];

#[inline(always)]
fn with_differences([a, b, c, d]: Words, one: Strip, other: Strip) -> Words {
    let (one, other): (Words, Words) = (cast(one), cast(other));
    [a | (one[0] ^ other[0]), b | (one[1] ^ other[1]), c | (one[2] ^ other[2]), d | (one[3] ^ other[3])]
}

/// `mask` is for the last strip.
#[inline(always)]
fn differs_in_row(one: &[Strip], other: &[Strip], mask: Words) -> bool {
    let last = one.len() - 1;
    let [a, b, c, d] = with_differences([0; _], one[last], other[last]);
    let mut any = [a & mask[0], b & mask[1], c & mask[2], d & mask[3]];
    for (&one, &other) in one[..last].iter().zip(other) {
        any = with_differences(any, one, other);
    }
    any != [0; _]
}

/// A bit for each column of every `pitch`th strip.
#[inline(always)]
fn differing_columns(one: &[Strip], other: &[Strip], pitch: usize) -> u32 {
    let (mut any, mut at) = ([0; _], 0);
    while at < one.len().min(other.len()) {
        (any, at) = (with_differences(any, one[at], other[at]), at + pitch);
    }
    let any: Strip = cast(any);
    (0..ALIGNMENT).fold(0, |columns, x| columns | u32::from(any[x] != 0) << x)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(300))]

        #[test]
        fn differences_are_bounded_exactly(width in 1..100u64, height in 1..9u64, places: [usize; 3], count in 0..=3usize) {
            let area = Area { rect: Rect { x: -5, y: 3, width, height }, reach: 4, is_first_flipped: false };
            let (pitch, one) = (area.pitch(), vec![1; area.lengths()[1]]);
            let places = places.map(|place| place % one.len());
            let mut other = one.clone();
            places[..count].iter().for_each(|&place| other[place] = 3);
            let cell = |&place: &usize| Rect { x: (place % pitch) as i64 - 5, y: (place / pitch) as i64 + 3, width: 1, height: 1 };
            let inside = places[..count].iter().map(cell).filter(|&cell| area.rect.margin_around(cell) >= 0);
            prop_assert_eq!(area.differences(&one, &other), inside.reduce(Rect::joined));
        }
    }
}
