//! Bit-sliced arithmetic on 64 cells at once. A number is an array of words, one for each bit, lowest first.

use std::array;

/// Every bit set, or none.
#[inline(always)]
pub(super) fn all(is_set: bool) -> u64 {
    0u64.wrapping_sub(is_set.into())
}

/// The same constant in every cell.
#[inline(always)]
pub(super) fn spread<const BITS: usize>(number: u16) -> [u64; BITS] {
    array::from_fn(|bit| all(number >> bit & 1 == 1))
}

/// The cells in which `number` is at most `limit`.
#[inline(always)]
pub(super) fn at_most<const BITS: usize>(number: [u64; BITS], limit: [u64; BITS]) -> u64 {
    let mut holds = u64::MAX;
    for bit in 0..BITS {
        holds = choose(number[bit] ^ limit[bit], limit[bit], holds);
    }
    holds
}

#[inline(always)]
fn choose(condition: u64, yes: u64, no: u64) -> u64 {
    no ^ (condition & (yes ^ no))
}

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> [u64; 2] {
    [a ^ b ^ c, choose(a ^ b, c, a)]
}

/// The layout of a plane. The field is cut into strips 64 cells wide, which are stored one after another with an empty
/// word between them.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The offset from a word to the word on its right.
    pub(super) pitch: usize,
    pub(super) words: usize,
}

impl Layout {
    pub(super) fn new(size: usize) -> Self {
        Self { pitch: size + 1, words: size.div_ceil(64) * (size + 1) - 1 }
    }

    /// A cell's word and bit.
    pub(super) fn locate(self, x: usize, y: usize) -> (usize, u64) {
        (x / 64 * self.pitch + y, 1 << (x % 64))
    }
}

/// Counts the set cells of a plane in each 3×3 neighbourhood.
pub(super) struct Counter {
    layout: Layout,
    /// The plane, with an empty strip on each side.
    padded: Vec<u64>,
    /// The sums of three cells across, with an empty row at each end.
    sums: [Vec<u64>; 2],
}

impl Counter {
    pub(super) fn new(layout: Layout) -> Self {
        let sums = array::from_fn(|_| vec![0; layout.words + 2]);
        Self { layout, padded: vec![0; layout.words + 2 * layout.pitch], sums }
    }

    /// The buffer for the plane to be counted.
    #[inline(always)]
    pub(super) fn plane(&mut self) -> &mut [u64] {
        &mut self.padded[self.layout.pitch..][..self.layout.words]
    }

    /// Marks in `found` each cell whose 3×3 count, including the cell itself, is in the bit set `counts`.
    #[inline(always)]
    pub(super) fn find(&mut self, counts: u16, found: &mut [u64]) {
        let Layout { pitch, words } = self.layout;
        let [left, middle, right] = [0, pitch, 2 * pitch].map(|start| &self.padded[start..][..words]);
        let [ones, twos] = self.sums.each_mut().map(|sums| &mut sums[1..][..words]);
        for at in 0..words {
            [ones[at], twos[at]] = add(middle[at] << 1 | left[at] >> 63, middle[at], middle[at] >> 1 | right[at] << 63);
        }
        let [ones, twos] = self.sums.each_ref().map(|sums| [0, 1, 2].map(|row| &sums[row..][..words]));
        let (wanted, found) = (spread::<10>(counts), &mut found[..words]);
        for at in 0..words {
            let [one, carry] = add(ones[0][at], ones[1][at], ones[2][at]);
            let [pair, four] = add(twos[0][at], twos[1][at], twos[2][at]);
            let (two, four, eight) = (pair ^ carry, four ^ pair & carry, four & pair & carry);
            let either = |even: usize| choose(one, wanted[even + 1], wanted[even]);
            let below_eight = choose(four, choose(two, either(6), either(4)), choose(two, either(2), either(0)));
            found[at] = choose(eight, either(8), below_eight);
        }
    }
}
