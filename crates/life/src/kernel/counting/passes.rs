//! The passes over an area's rows, which are treated as one long list. Each is a plain loop that the compiler vectorises.

use bytemuck::Pod;
use num_traits::{AsPrimitive, WrappingAdd, WrappingMul, WrappingSub};

use crate::kernel::area::{ALIGNMENT, BLOCK};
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

/// From `start` on, the sums of `side` cells in a row, of which the last is the sum's own. All cells before `start` are
/// empty. A sum is the one 32 before, with the 32 cells that have come in, and without the 32 that have gone out.
#[inline(always)]
pub(super) fn sum_across(sixteens: &[u8], side: usize, start: usize, sums: &mut [u8]) {
    let [a, b, c, d] = [0, 16, side, side + 16].map(|back| sixteens[start - back..].as_chunks::<ALIGNMENT>().0);
    let mut sum = [0u8; ALIGNMENT];
    for (sums, ((a, b), (c, d))) in sums[start..].as_chunks_mut().0.iter_mut().zip(a.iter().zip(b).zip(c.iter().zip(d)))
    {
        for x in 0..ALIGNMENT {
            sum[x] = sum[x].wrapping_add(a[x].wrapping_add(b[x]).wrapping_sub(c[x].wrapping_add(d[x])));
        }
        *sums = sum;
    }
}

/// Adds up rows that are as long as `totals`.
#[inline(always)]
pub(super) fn add_rows<T: Sum>(rows: &[u8], totals: &mut [T]) {
    totals.fill(T::default());
    for row in rows.chunks(totals.len()) {
        totals.iter_mut().zip(row).for_each(|(total, &own)| *total = total.wrapping_add(&own.into()));
    }
}

/// Each row of `counts` becomes the total of `side` of the `rows`. `partial` holds all but the last of those for the
/// first row, and is left so for the row that would come next.
#[inline(always)]
pub(super) fn slide_down<T: Sum>(rows: &[u8], side: usize, partial: &mut [T], counts: &mut [T]) {
    let pitch = partial.len();
    for (counts, at) in counts.chunks_mut(pitch).zip((0..).step_by(pitch)) {
        let [going, coming] = [0, side - 1].map(|down| rows[at + down * pitch..].as_chunks::<ALIGNMENT>().0);
        let totals = partial.as_chunks_mut::<ALIGNMENT>().0.iter_mut().zip(counts.as_chunks_mut::<ALIGNMENT>().0);
        for ((partial, counts), (&going, &coming)) in totals.zip(going.iter().zip(coming)) {
            let total: [T; ALIGNMENT] = std::array::from_fn(|x| partial[x].wrapping_add(&coming[x].into()));
            (*counts, *partial) = (total, std::array::from_fn(|x| total[x].wrapping_sub(&going[x].into())));
        }
    }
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
    let test = |span: Option<&[i32; 2]>| {
        span.map_or((T::default(), T::default(), false), |&[first, last]| {
            (T::wrapped(first), T::wrapped(last - first), true)
        })
    };
    let ((birth, birth_width, has_birth), (survival, survival_width, has_survival)) = (test(birth), test(survival));
    for (lives, (count, &state)) in lives.iter_mut().zip(counts.iter().zip(states)) {
        let is_born = has_birth & (count.wrapping_sub(&birth) <= birth_width);
        let survives = has_survival & (count.wrapping_sub(&survival) <= survival_width);
        *lives = (u8::from(KEEPS_MARKS) & *lives) | u8::from(if state == 0 { is_born } else { survives });
    }
}

/// Turns those marks into states.
#[inline(always)]
pub(super) fn fade(states: &[u8], oldest: u8, next: &mut [u8]) {
    next.iter_mut().zip(states).for_each(|(next, &state)| *next = fading(state, *next != 0, oldest));
}
