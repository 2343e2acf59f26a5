//! The passes over an area's rows, which are treated as one long list. Each is a plain loop that the compiler vectorises.

use bytemuck::Pod;
use num_traits::{AsPrimitive, WrappingAdd, WrappingMul, WrappingSub};

use crate::kernel::area::BLOCK;
use crate::rule::fading;

pub(super) trait Sum:
    Pod + Default + Ord + From<u8> + WrappingAdd + WrappingSub + WrappingMul + AsPrimitive<usize>
{
    fn wrapped(number: i32) -> Self;
}

macro_rules! sum {
    ($($type:ty),*) => {$(
        impl Sum for $type {
            #[inline(always)]
            fn wrapped(number: i32) -> Self {
                number as Self
            }
        }
    )*};
}
sum!(u8, u16, u32);

/// Adds four cells that are `apart`, of which the last is the sum's own. No sum here is over 255.
#[inline(always)]
fn sum_fours(cells: &[u8], apart: usize, sums: &mut [u8]) {
    let terms = cells[BLOCK..]
        .iter()
        .zip(&cells[BLOCK - apart..])
        .zip(cells[BLOCK - 2 * apart..].iter().zip(&cells[BLOCK - 3 * apart..]));
    for (sum, ((a, b), (c, d))) in sums[BLOCK..].iter_mut().zip(terms) {
        *sum = u8::wrapping_add(a.wrapping_add(b), c.wrapping_add(d));
    }
}

/// Fills the second list with the sums of sixteen cells that are `stride` apart. The first is scratch space.
#[inline(always)]
pub(super) fn sum_sixteens(cells: &[u8], stride: usize, [fours, sixteens]: &mut [Vec<u8>; 2]) {
    for list in [&mut *fours, &mut *sixteens] {
        list.resize(list.len().max(cells.len()), 0);
    }
    sum_fours(cells, stride, fours);
    sum_fours(&fours[..cells.len()], 4 * stride, sixteens);
}

/// Running sums of every `stride`th cell. A sum is the one a block before, and the cells between. So no sum waits for
/// the one beside it.
#[inline(always)]
pub(super) fn sum_rows<T: Sum>(sixteens: &[u8], stride: usize, sums: &mut [T]) {
    // With a stride of two, sixteen cells span half a block already.
    let ([b, c, d], keep) = ([16, 32, 48].map(|back| &sixteens[BLOCK - back..]), if stride == 1 { u8::MAX } else { 0 });
    for (sum, ((a, b), (c, d))) in sums[BLOCK..].iter_mut().zip(sixteens[BLOCK..].iter().zip(b).zip(c.iter().zip(d))) {
        let [a, b, c, d]: [T; 4] = [(*a).into(), (b & keep).into(), (*c).into(), (d & keep).into()];
        *sum = a.wrapping_add(&b).wrapping_add(&c.wrapping_add(&d));
    }
    let mut before = [T::default(); BLOCK];
    for block in sums.as_chunks_mut::<BLOCK>().0 {
        before.iter_mut().zip(&*block).for_each(|(before, own)| *before = before.wrapping_add(own));
        *block = before;
    }
}

/// Running sums of every `distance`th entry.
#[inline(always)]
pub(super) fn sum_along<T: Sum>(list: &[T], distance: usize, sums: &mut [T]) {
    let mut rows = sums.chunks_mut(distance).zip(list.chunks(distance));
    let Some((mut before, first)) = rows.next() else { return };
    before.copy_from_slice(first);
    for (sums, own) in rows {
        sums.iter_mut().zip(own.iter().zip(&*before)).for_each(|(sum, (own, before))| *sum = own.wrapping_add(before));
        before = sums;
    }
}

/// Where taps start, and their weights. Most come in fours of which two are added and two taken away.
#[derive(Default)]
pub(super) struct Placed {
    pub(super) fours: Vec<[usize; 4]>,
    pub(super) others: Vec<(usize, i32)>,
}

#[inline(always)]
pub(super) fn add_taps<T: Sum>(tables: &[T], taps: &Placed, counts: &mut [T]) {
    counts.fill(T::default());
    for &[a, b, c, d] in &taps.fours {
        let terms = tables[a..].iter().zip(&tables[b..]).zip(tables[c..].iter().zip(&tables[d..]));
        for (count, ((a, b), (c, d))) in counts.iter_mut().zip(terms) {
            *count = count.wrapping_add(&a.wrapping_add(b).wrapping_sub(&c.wrapping_add(d)));
        }
    }
    for &(start, weight) in &taps.others {
        let weight = T::wrapped(weight);
        counts
            .iter_mut()
            .zip(&tables[start..])
            .for_each(|(count, sum)| *count = count.wrapping_add(&sum.wrapping_mul(&weight)));
    }
}

/// Marks the cells whose counts are in a span: `birth` if they are dead, and `survival` if not.
#[inline(always)]
pub(super) fn mark_living<T: Sum, const KEEPS_MARKS: bool>(
    counts: &[T],
    states: &[u8],
    birth: Option<&[i32; 2]>,
    survival: Option<&[i32; 2]>,
    lives: &mut [u8],
) {
    let bounds = |span: Option<&[i32; 2]>| {
        span.map(|&[first, last]| (T::wrapped(first), T::wrapped(last + 1 - first))).unwrap_or_default()
    };
    let (birth, survival) = (bounds(birth), bounds(survival));
    for (lives, (count, &state)) in lives.iter_mut().zip(counts.iter().zip(states)) {
        let (first, width) = if state == 0 { birth } else { survival };
        *lives = (u8::from(KEEPS_MARKS) & *lives) | u8::from(count.wrapping_sub(&first) < width);
    }
}

/// Turns those marks into states.
#[inline(always)]
pub(super) fn fade(states: &[u8], oldest: u8, next: &mut [u8]) {
    next.iter_mut().zip(states).for_each(|(next, &state)| *next = fading(state, *next != 0, oldest));
}
