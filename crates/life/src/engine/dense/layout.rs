//! How the dense engine lays out a row: it is cut into 64 strips, and each strip takes one bit of every word.
//!
//! Cell `x` is bit `x / strip` of word `x % strip`. A cell's left and right neighbours are therefore the same bit of
//! the adjacent words, and only the two ends of a row need any shifting. In *plain order*, by contrast, cell `x` is bit
//! `x % 64` of word `x / 64`.

use quadrille_core::grid::low_bits;
use quadrille_core::search::vectorised;

use crate::kernel::{Ends, Grid, Stepper};

/// How many words of a row are packed or unpacked at once.
const BLOCK: usize = 32;

#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    width: usize,
    /// The number of cells in a strip, which is also the number of words in a row.
    strip: usize,
    wraps: bool,
    pub(super) grid: Grid,
}

impl Layout {
    pub(super) fn new(width: usize, wraps: bool, stepper: &Stepper) -> Self {
        let vector = stepper.instructions().words();
        let strip = width.div_ceil(64);
        let words = strip.next_multiple_of(vector);
        let ends = if wraps { Ends::Wrapped } else { Ends::Walled };
        let ends = Some(ends).filter(|_| width == 64 * words && stepper.is_single_sweep());
        Self { width, strip, wraps, grid: Grid { stride: words + vector, first: 1, words, ends } }
    }

    /// Fills the padding word at each end of each row with the neighbours of the word beside it.
    #[inline]
    pub(super) fn fill_padding(self, rows: &mut [u64]) {
        let (strip, rows) = (self.strip, rows.chunks_exact_mut(self.grid.stride));
        // The cell just past the row's end is overwritten in every generation, so any cells beyond it do not matter.
        let (last_word, last_bit, wraps) =
            ((self.width - 1) % strip + 1, (self.width - 1) / strip, u64::from(self.wraps));
        for row in rows {
            (row[0], row[strip + 1]) = (row[strip] << 1 | row[last_word] >> last_bit & wraps, row[1] >> 1);
            row[last_word + 1] = row[last_word + 1] & !(1 << last_bit) | (row[1] & wraps) << last_bit;
        }
    }

    /// The word of a row that holds a cell, and its bit.
    pub(super) fn place(self, x: usize) -> (usize, u32) {
        (1 + x % self.strip, (x / self.strip) as u32)
    }

    /// Returns a mask for each word of a row, of the bits that are cells and not padding.
    pub(super) fn cell_masks(self) -> Vec<u64> {
        let cells = |word: usize| low_bits(self.width.saturating_sub(word).div_ceil(self.strip) as u64);
        (0..self.grid.stride).map(|at| if (1..=self.strip).contains(&at) { cells(at - 1) } else { 0 }).collect()
    }

    /// How many words a row in plain order needs, with room to read past its end.
    pub(super) fn plain_words(self) -> usize {
        self.strip + 2
    }

    /// Converts a row from plain order to strips.
    pub(super) fn pack(self, plain: &[u64], row: &mut [u64]) {
        vectorised(
            #[inline(always)]
            || self.pack_inlined(plain, row),
        );
    }

    /// The reverse of [`Layout::pack`].
    pub(super) fn unpack(self, row: &[u64], plain: &mut [u64]) {
        vectorised(
            #[inline(always)]
            || self.unpack_inlined(row, plain),
        );
    }

    #[inline(always)]
    fn pack_inlined(self, plain: &[u64], row: &mut [u64]) {
        for (block, words) in row[1..=self.strip].chunks_mut(BLOCK).enumerate() {
            let piece = |strip: usize| {
                let x = strip * self.strip + block * BLOCK;
                (plain[x / 64] >> (x % 64) | plain[x / 64 + 1] << 1 << (63 - x % 64)) as u32
            };
            let mut matrix = [0; BLOCK];
            for (strip, pair) in matrix.iter_mut().enumerate() {
                *pair = u64::from(piece(strip)) | u64::from(piece(strip + BLOCK)) << BLOCK;
            }
            transpose(&mut matrix);
            words.copy_from_slice(&matrix[..words.len()]);
        }
    }

    #[inline(always)]
    fn unpack_inlined(self, row: &[u64], plain: &mut [u64]) {
        plain.fill(0);
        for (block, words) in row[1..=self.strip].chunks(BLOCK).enumerate() {
            let mut matrix = [0; BLOCK];
            matrix[..words.len()].copy_from_slice(words);
            transpose(&mut matrix);
            // The two halves go to words that are far apart, so that neither write waits for the other.
            for (strip, pair) in matrix.into_iter().enumerate() {
                for (strip, piece) in [(strip, pair & low_bits(BLOCK as u64)), (strip + BLOCK, pair >> BLOCK)] {
                    let x = strip * self.strip + block * BLOCK;
                    plain[x / 64] |= piece << (x % 64);
                    plain[x / 64 + 1] |= piece >> 1 >> (63 - x % 64);
                }
            }
        }
        plain[self.width / 64] &= low_bits(self.width as u64 % 64);
        plain[self.width / 64 + 1..].fill(0);
    }
}

/// Transposes the two 32 by 32 bit matrices that are in the low and high halves of these words.
#[inline(always)]
fn transpose(matrix: &mut [u64; BLOCK]) {
    #[inline(always)]
    fn swap_corners<const HALF: usize>(matrix: &mut [u64; BLOCK]) {
        let low = u64::MAX / ((1 << HALF) + 1);
        for (upper, lower) in matrix.chunks_exact_mut(2 * HALF).map(|rows| rows.split_at_mut(HALF)) {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> HALF ^ *lower) & low;
                (*upper, *lower) = (*upper ^ swapped << HALF, *lower ^ swapped);
            }
        }
    }
    swap_corners::<16>(matrix);
    swap_corners::<8>(matrix);
    swap_corners::<4>(matrix);
    swap_corners::<2>(matrix);
    swap_corners::<1>(matrix);
}
