//! The counts of a plain square, which most rules have. Each column's sum slides down the rows, and those sums are added
//! up across. It takes a band of rows at a time, so that everything stays in the L1 cache.

use bytemuck::cast_slice_mut;

use super::passes::Sum;
use crate::kernel::area::{ALIGNMENT, Aligned};

/// A column's sum fits in a byte.
pub(super) const MAX_SIDE: usize = 255;
/// Each list has so many zeros before the band, and as much room after it.
const PADDING: usize = 320;
/// How many sums a vector holds, when a square is too large for its counts to be bytes.
const LANES: usize = 16;

#[derive(Default)]
pub(super) struct Square {
    /// For each column, the sum of all but the last row of the next square down.
    partial: Vec<u8>,
    columns: Aligned,
    /// Sums of four columns and of sixteen, and then the counts.
    sums: [Aligned; 3],
}

impl Square {
    /// Starts at the top of an area. `rows` are all but the last row of its first squares.
    #[inline(always)]
    pub(super) fn start(&mut self, rows: &[u8], pitch: usize) {
        self.partial.clear();
        self.partial.resize(pitch, 0);
        for row in rows.chunks(pitch) {
            for (sum, &cell) in self.partial.iter_mut().zip(row) {
                *sum = sum.wrapping_add(cell);
            }
        }
    }

    /// Returns the next `length` counts. `rows` starts at the top left corner of the first one's square.
    #[inline(always)]
    pub(super) fn counts<T: Sum>(&mut self, rows: &[u8], side: usize, length: usize) -> &mut [T] {
        self.slide_down(rows, side, length);
        let (padded, [fours, sixteens, counts]) = (length + 2 * PADDING, &mut self.sums);
        let [fours, sixteens, counts]: [&mut [T]; 3] =
            [sums(fours, padded), sums(sixteens, padded), sums(counts, padded)];
        let columns = self.columns.first(padded);
        let band = PADDING..PADDING + length;
        sum_four(columns, 1, &mut fours[band.clone()]);
        if size_of::<T>() == 1 {
            // The side is odd, so it is a few fours and one column more or less. Here `sixteens` stays all zeros.
            let four = |at: usize| if at < (side + 1) / 4 { &fours[PADDING + side - 1 - 4 * at..] } else { &*sixteens };
            let single = &columns[PADDING - usize::from(side % 4 == 3)..];
            add_up(std::array::from_fn(four), single, side % 4 == 1, &mut counts[..length]);
            return &mut counts[..length];
        }
        sum_four(fours, 4, &mut sixteens[band]);
        // A count is the one sixteen before, with the columns that have come in, and without those that have gone out.
        let [coming, going] = [0, side].map(|back| sixteens[PADDING - back..].as_chunks::<LANES>().0);
        let mut sum = [T::default(); LANES];
        for (counts, (coming, going)) in counts[..length].as_chunks_mut().0.iter_mut().zip(coming.iter().zip(going)) {
            sum = std::array::from_fn(|x| sum[x].wrapping_add(&coming[x].wrapping_sub(&going[x])));
            *counts = sum;
        }
        &mut counts[side - 1..][..length]
    }

    #[inline(always)]
    fn slide_down(&mut self, rows: &[u8], side: usize, length: usize) {
        let partial = self.partial.as_chunks_mut::<ALIGNMENT>().0;
        let (columns, rows) =
            (self.columns.first(PADDING + length)[PADDING..].as_chunks_mut().0, rows.as_chunks::<ALIGNMENT>().0);
        let (pitch, count) = (partial.len(), columns.len());
        let (going, coming) = (&rows[..count], &rows[(side - 1) * pitch..][..count]);
        // One strip at a time, so that its sums stay in a register.
        for (strip, partial) in partial.iter_mut().enumerate() {
            let (mut sums, mut at) = (*partial, strip);
            while at < count {
                let whole: [u8; ALIGNMENT] = std::array::from_fn(|x| sums[x].wrapping_add(coming[at][x]));
                sums = std::array::from_fn(|x| whole[x].wrapping_sub(going[at][x]));
                (columns[at], at) = (whole, at + pitch);
            }
            *partial = sums;
        }
    }
}

#[inline(always)]
fn sums<T: Sum>(list: &mut Aligned, length: usize) -> &mut [T] {
    cast_slice_mut(list.first(length * size_of::<T>()))
}

/// Adds four entries of the band that are `apart`, of which the last is the sum's own.
#[inline(always)]
fn sum_four<S: Copy, T: Sum + From<S>>(list: &[S], apart: usize, sums: &mut [T]) {
    let [a, b, c, d] = [0, 1, 2, 3].map(|back| &list[PADDING - back * apart..]);
    for (sum, ((&a, &b), (&c, &d))) in sums.iter_mut().zip(a.iter().zip(b).zip(c.iter().zip(d))) {
        *sum = T::from(a).wrapping_add(&b.into()).wrapping_add(&T::from(c).wrapping_add(&d.into()));
    }
}

/// Adds up the fours, and adds or takes away a single column.
#[inline(always)]
fn add_up<T: Sum>([a, b, c, d]: [&[T]; 4], single: &[u8], is_added: bool, counts: &mut [T]) {
    let (fours, sign) = (a.iter().zip(b).zip(c.iter().zip(d)), if is_added { 0 } else { u8::MAX });
    for ((count, single), ((a, b), (c, d))) in counts.iter_mut().zip(single).zip(fours) {
        let single = T::from((single ^ sign).wrapping_sub(sign));
        *count = a.wrapping_add(b).wrapping_add(&c.wrapping_add(d)).wrapping_add(&single);
    }
}
