//! Running a circuit over a grid or a window.
#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use super::circuit::{Circuit, Triple};
use super::lanes::{Job, Lanes, Rows};
use super::plan::{CircuitTask, Plan};

/// The layout of a grid of words in which a cell's neighbours are the same bit of the eight surrounding words, so that
/// a sweep needs no shifts.
///
/// A slice of a grid holds whole rows. A sweep only reads the first and the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Grid {
    /// The words from one row to the next.
    pub(crate) stride: usize,
    /// The first word of a row that is written. The one before it is read.
    pub(crate) first: usize,
    /// How many words of a row are written, which is a whole number of vectors. The word after them is read.
    pub(crate) words: usize,
    /// If this is given, the sweep also writes each row's two padding words: before the row, its last word moved one bit
    /// left, and after it, its first word moved one bit right. That is nearly free here, while the vector units are busy.
    pub(crate) ends: Option<Ends>,
}

/// What becomes of the bit that is moved out of a padding word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ends {
    Wrapped,
    Walled,
}

pub(super) struct GridSweep<'a> {
    pub(super) grid: Grid,
    pub(super) from: &'a [u64],
    pub(super) to: &'a mut [u64],
}

impl Job for (&mut Plan, GridSweep<'_>) {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, R: Rows>(self) {
        self.0.run::<V>(self.1);
    }
}

impl<V: Lanes> CircuitTask<V> for GridSweep<'_> {
    /// Goes down each column of vectors, so that the rows above stay in registers.
    #[inline(always)]
    fn run(self, mut circuit: impl Circuit<V>) {
        let Self { grid: Grid { stride, first, words, ends }, from, to } = self;
        let rows = from.len() / stride;
        let ends = ends.map(|ends| if ends == Ends::Wrapped { [u64::MAX; 2] } else { [u64::MAX << 1, u64::MAX >> 1] });
        assert!(rows >= 3 && to.len() == from.len() && first >= 1 && words % V::WORDS == 0 && first + words < stride);
        for column in (first..first + words).step_by(V::WORDS) {
            let ends = ends.filter(|_| column + V::WORDS == first + words);
            // SAFETY: every offset that is passed to `triple` or `store` is `row * stride + column` with `row < rows`.
            // The first two reads are of rows 0 and 1, and `rows >= 3`. The loop runs `(rows - 2) / 2` times, so it
            // reads up to row `rows - 1` if `rows` is even. If it is odd, the loop stops at row `rows - 2`, and the
            // last block reads one more. Only rows that have been read are stored to, and `to` is as long as `from`. By
            // the assertion, `first >= 1` and `column + V::WORDS <= first + words < stride`, so the vector and one word
            // on each side lie within the row. `ends` is set only for the row's last vector.
            unsafe {
                let mut above = triple(&circuit, from, column);
                let mut at = column + stride;
                let mut upper = triple(&circuit, from, at);
                for _ in 0..(rows - 2) / 2 {
                    let (lower, below) = (triple(&circuit, from, at + stride), triple(&circuit, from, at + 2 * stride));
                    let next_rows = circuit.next_rows([above, upper, lower, below]);
                    store(next_rows[0], to, at, words, ends);
                    store(next_rows[1], to, at + stride, words, ends);
                    (above, upper, at) = (lower, below, at + 2 * stride);
                }
                if rows % 2 == 1 {
                    let lower = triple(&circuit, from, at + stride);
                    store(circuit.next_rows([above, upper, lower, lower])[0], to, at, words, ends);
                }
            }
        }
    }
}

/// Loads the vector at `at`, with its west and east neighbours.
///
/// # Safety
///
/// `at >= 1` and `at + V::WORDS < words.len()`, so that the vector and one word on each side are in bounds.
#[inline(always)]
unsafe fn triple<V: Lanes, C: Circuit<V>>(_: &C, words: &[u64], at: usize) -> Triple<V> {
    // SAFETY: the caller's promise is that this range is in bounds.
    let words = unsafe { words.get_unchecked(at - 1..at + V::WORDS + 1) };
    C::triple(V::load(words), V::load(&words[1..]), V::load(&words[2..]))
}

/// Stores a vector at `at`. If `ends` is given, it also fills the row's two padding words, under those masks.
///
/// # Safety
///
/// `at + V::WORDS <= to.len()`. If `ends` is given, the vector must be the last in a row of `words` words, and `to`
/// must also hold the word before that row and the word after it.
#[inline(always)]
unsafe fn store<V: Lanes>(cells: V, to: &mut [u64], at: usize, words: usize, ends: Option<[u64; 2]>) {
    let after = at + V::WORDS;
    // SAFETY: the caller's promise covers `at..after`, and with `ends` also `after - words - 1..=after`.
    unsafe {
        cells.store(to.get_unchecked_mut(at..after));
        if let Some([low, high]) = ends {
            *to.get_unchecked_mut(after) = to.get_unchecked(after - words).rotate_right(1) & high;
            *to.get_unchecked_mut(after - words - 1) = to.get_unchecked(after - 1).rotate_left(1) & low;
        }
    }
}

/// One plane of 32 by 32 cells. With each generation, one more cell in from every edge becomes invalid.
///
/// It is stored as four vectors, and vector `i` holds rows `i`, `i + 4`, `i + 8` and so on. The row below a row is
/// therefore in the same lane of the next vector.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Window(pub(crate) [u64; 16]);

impl Window {
    pub(crate) const SIDE: usize = 32;
    pub(crate) const EMPTY: Self = Self([0; _]);

    pub(crate) const fn with_full_row(mut self, y: usize) -> Self {
        let is_high = (y / 4 % 2 == 1) == cfg!(target_endian = "little");
        self.0[y % 4 * 4 + y / 8] |= (u32::MAX as u64) << if is_high { 32 } else { 0 };
        self
    }

    /// The leftmost cell is the lowest bit.
    #[inline(always)]
    pub(crate) fn row(&self, y: usize) -> u32 {
        bytemuck::cast_ref::<_, [u32; 32]>(&self.0)[y % 4 * 8 + y / 4]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut bytemuck::cast_mut::<_, [u32; 32]>(&mut self.0)[y % 4 * 8 + y / 4]
    }

    #[inline(always)]
    pub(crate) fn vector<R: Rows>(&self, index: usize) -> R {
        R::load(&self.0[index * 4..])
    }

    #[inline(always)]
    pub(crate) fn set_vector<R: Rows>(&mut self, index: usize, rows: R) {
        rows.store(&mut self.0[index * 4..]);
    }
}

pub(super) struct WindowSweep<'a> {
    pub(super) windows: &'a mut [Window],
    pub(super) generations: u32,
}

impl Job for (&mut Plan, WindowSweep<'_>) {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, R: Rows>(self) {
        self.0.run::<R>(self.1);
    }
}

impl<R: Rows> CircuitTask<R> for WindowSweep<'_> {
    /// One generation of a window is a long dependency chain, so alternating between windows keeps the processor
    /// busier.
    #[inline(always)]
    fn run(self, mut circuit: impl Circuit<R>) {
        for _ in 0..self.generations {
            for window in self.windows.iter_mut() {
                let (first, last) = (shifted(&circuit, window.vector(0)), shifted(&circuit, window.vector(3)));
                let (second, third) = (shifted(&circuit, window.vector(1)), shifted(&circuit, window.vector(2)));
                let upper = circuit.next_rows([rotated::<R, 7>(last), first, second, third]);
                let lower = circuit.next_rows([second, third, last, rotated::<R, 1>(first)]);
                for (index, rows) in [upper[0], upper[1], lower[0], lower[1]].into_iter().enumerate() {
                    window.set_vector(index, rows);
                }
            }
        }
    }
}

#[inline(always)]
fn shifted<R: Rows, C: Circuit<R>>(_: &C, rows: R) -> Triple<R> {
    C::triple(rows.right(1), rows, rows.left(1))
}

#[inline(always)]
fn rotated<R: Rows, const BY: i32>([first, second, third]: Triple<R>) -> Triple<R> {
    [first.rotated::<BY>(), second.rotated::<BY>(), third.rotated::<BY>()]
}
