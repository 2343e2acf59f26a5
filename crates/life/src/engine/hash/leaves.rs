//! The bottom of HashLife's recursion, where four leaves are run by a kernel.
//!
//! Under a bit-sliced rule a leaf is 16 by 16 cells. A rule table's kernel is far slower for each cell, so its leaves
//! are only 4 by 4, and more of the work is shared.

use quadrille_core::grid::set_bits;

use super::store::{Id, Leaf, Store};
use crate::cells::{Bitmap, state_in};
use crate::engine::Setup;
use crate::kernel::{Lookup, Stepper, Window};

const BIT_SIDE: usize = 16;
const BYTE_SIDE: usize = 4;
const MAX_PLANES: usize = 8;
/// The most squares that a kernel runs at once.
pub(super) const MAX_SQUARES: usize = 8;
/// The estimated nanoseconds to run four leaves, under Conway's rule and under a table.
const WINDOW_COST: f64 = 60.0;
const BYTES_COST: f64 = 100.0;

/// What a [`Leaf`] holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// One plane of 16 by 16 cells. The rows are interleaved as in a window: 0, 4, 8, 12, then 1, 5, 9, 13, and so on.
    Bits,
    /// 4 by 4 states in reading order, and then zeros.
    Bytes,
}

fn leaf_row(y: usize) -> usize {
    y % 4 * 4 + y / 4
}

impl Form {
    pub(super) fn level(self) -> u32 {
        (if self == Self::Bits { BIT_SIDE } else { BYTE_SIDE }).ilog2()
    }

    /// Fills a leaf's planes from the part of a tile that starts at (x, top).
    pub(super) fn read(self, bitmaps: &[Bitmap], x: usize, top: usize, planes: &mut [Leaf]) {
        planes.fill(Leaf::default());
        if self == Self::Bytes {
            let states = &mut bytemuck::cast_mut::<_, [u8; 32]>(&mut planes[0])[..BYTE_SIDE * BYTE_SIDE];
            for (at, state) in states.iter_mut().enumerate() {
                *state = state_in(bitmaps, (x + at % BYTE_SIDE) as u32, top + at / BYTE_SIDE);
            }
            return;
        }
        for (leaf, bitmap) in planes.iter_mut().zip(bitmaps) {
            (0..BIT_SIDE).for_each(|y| leaf[leaf_row(y)] = (bitmap[top + y] >> x) as u16);
        }
    }

    /// The reverse of [`Form::read`].
    pub(super) fn write(self, planes: &[Leaf], x: usize, top: usize, bitmaps: &mut [Bitmap]) {
        if self == Self::Bytes {
            for (at, state) in bytemuck::cast::<_, [u8; 32]>(planes[0]).into_iter().enumerate() {
                set_bits(state.into())
                    .for_each(|plane| bitmaps[plane as usize][top + at / BYTE_SIDE] |= 1 << (x + at % BYTE_SIDE));
            }
            return;
        }
        for (bitmap, leaf) in bitmaps.iter_mut().zip(planes) {
            (0..BIT_SIDE).for_each(|y| bitmap[top + y] |= u64::from(leaf[leaf_row(y)]) << x);
        }
    }

    pub(super) fn population(self, planes: &[Leaf]) -> u64 {
        if self == Self::Bytes {
            return bytemuck::cast::<_, [u8; 32]>(planes[0]).into_iter().filter(|&state| state != 0).count() as u64;
        }
        let words = planes.iter().map(|&leaf| bytemuck::cast::<_, [u64; 4]>(leaf));
        let occupied = words.fold([0; 4], |any, words| [0, 1, 2, 3].map(|at| any[at] | words[at]));
        occupied.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

pub(super) enum Kernel {
    Bits(Stepper, Vec<Window>),
    Bytes(Lookup),
}

impl Kernel {
    pub(super) fn new(setup: &Setup) -> (Self, Store) {
        let planes = setup.rule.planes();
        match setup.stepper.is_bit_sliced() {
            true => (
                Self::Bits(setup.stepper.clone(), vec![Window::EMPTY; MAX_SQUARES * planes]),
                Store::new(Form::Bits, planes),
            ),
            false => (Self::Bytes(Lookup::new(&setup.rule, false)), Store::new(Form::Bytes, planes)),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        if let Self::Bytes(lookup) = self { lookup.bytes() } else { 0 }
    }

    /// The estimated nanoseconds that so many runs took.
    pub(super) fn take_work(&mut self, runs: u64) -> f64 {
        match self {
            Self::Bits(stepper, _) => runs as f64 * WINDOW_COST * stepper.relative_cost(),
            Self::Bytes(lookup) => runs as f64 * BYTES_COST + std::mem::take(&mut lookup.work),
        }
    }

    /// Finds the middle of each square of four leaves after so many generations, which may be none.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        store: &mut Store,
        squares: &[[Id; 4]],
        generations: u32,
        is_odd: bool,
        results: &mut [Id],
    ) {
        let (stepper, scratch) = match self {
            Self::Bits(stepper, scratch) => (stepper, scratch),
            Self::Bytes(lookup) => {
                for (&four, result) in squares.iter().zip(results) {
                    let leaf =
                        run_bytes(lookup, four.map(|leaf| bytemuck::cast(store.planes_of(leaf)[0])), generations);
                    *result = store.intern_leaf(&[leaf]);
                }
                return;
            }
        };
        let (count, planes) = (squares.len(), store.planes);
        let windows = &mut scratch[..count * planes];
        for (index, &four) in squares.iter().enumerate() {
            (0..planes).for_each(|plane| fill_window(store, four, plane, &mut windows[plane * count + index]));
        }
        if generations > 0 {
            stepper.step_windows(is_odd, generations, windows);
        }
        for (index, result) in results[..count].iter_mut().enumerate() {
            // With one plane, the compiler can keep the leaf in a register.
            *result = if planes == 1 {
                store.intern_leaf(&[middle_of(&windows[index])])
            } else {
                let mut leaf = [Leaf::default(); MAX_PLANES];
                (0..planes).for_each(|plane| leaf[plane] = middle_of(&windows[plane * count + index]));
                store.intern_leaf(&leaf[..planes])
            };
        }
    }
}

#[inline(always)]
fn run_bytes(lookup: &mut Lookup, four: [[u32; 8]; 4], generations: u32) -> Leaf {
    /// One generation of the cells that are `margin` or more from the edge. A row is a word.
    #[inline(always)]
    fn step(lookup: &mut Lookup, rows: [u64; 8], margin: usize) -> [u64; 8] {
        let mut next = [0; 8];
        for (y, next) in (margin..).zip(&mut next[margin..8 - margin]) {
            for x in margin..8 - margin {
                let row = |y: usize| (rows[y] >> (8 * (x - 1))) as u32;
                *next |= u64::from(lookup.next([row(y - 1), row(y), row(y + 1)])) << (8 * x);
            }
        }
        next
    }
    let half = |leaf: usize, y: usize| u64::from(u32::from_le(four[y / 4 * 2 + leaf][y % 4]));
    let mut rows = std::array::from_fn(|y| half(0, y) | half(1, y) << 32);
    if generations == 2 {
        rows = step(lookup, rows, 1);
    }
    if generations > 0 {
        rows = step(lookup, rows, 2);
    }
    bytemuck::cast::<[u32; 8], _>(std::array::from_fn(|y| if y < 4 { ((rows[y + 2] >> 16) as u32).to_le() } else { 0 }))
}

#[inline(always)]
fn fill_window(store: &Store, leaves: [Id; 4], plane: usize, window: &mut Window) {
    let rows: &mut [u32; Window::SIDE] = bytemuck::cast_mut(&mut window.0);
    for half in 0..2 {
        let (west, east) = (store.planes_of(leaves[2 * half])[plane], store.planes_of(leaves[2 * half + 1])[plane]);
        for at in 0..BIT_SIDE {
            rows[at / 4 * 8 + half * 4 + at % 4] = u32::from(west[at]) | u32::from(east[at]) << BIT_SIDE;
        }
    }
}

#[inline(always)]
fn middle_of(window: &Window) -> Leaf {
    let rows: &[u32; Window::SIDE] = bytemuck::cast_ref(&window.0);
    std::array::from_fn(|at| (rows[at / 4 * 8 + 2 + at % 4] >> (BIT_SIDE / 2)) as u16)
}
