//! The SIMD vector traits that kernels are written against, and their portable implementation.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor};

/// The most words in any vector.
pub(crate) const MAX_VECTOR_WORDS: usize = 8;

/// A SIMD vector of bits, with one cell in each.
pub(crate) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    const WORDS: usize;
    fn splat(word: u64) -> Self;
    /// Loads a vector from the start of the slice.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ Self::splat(u64::MAX))
    }

    /// Takes each bit from `set` where `self` has a 1, and from `clear` where it has a 0.
    #[inline(always)]
    fn choose(self, set: Self, clear: Self) -> Self {
        clear ^ (self & (set ^ clear))
    }
}

/// A vector of 256 bits, seen as eight rows of 32 cells.
pub(crate) trait Rows: Lanes {
    /// Moves every cell to a higher column.
    fn right(self, columns: u32) -> Self;
    fn left(self, columns: u32) -> Self;
    /// Rotates the rows, so that row `i` becomes what row `(i + BY) % 8` was.
    fn rotated<const BY: i32>(self) -> Self;
    /// A bit for each row that has any cells.
    fn occupied(self) -> u8;
}

/// Work that is compiled once for each instruction set. Only code that is inlined into `run` uses those instructions.
pub(crate) trait Job {
    type Output;
    fn run<V: Lanes, R: Rows>(self) -> Self::Output;
}

#[inline(never)]
pub(super) fn run_portable<J: Job, const N: usize>(job: J) -> J::Output {
    job.run::<Portable<N>, Portable<4>>()
}

/// A vector of plain words, which the compiler vectorises with the target's baseline instructions.
#[derive(Clone, Copy)]
struct Portable<const N: usize>([u64; N]);

macro_rules! word_by_word {
    ($($operation:ident $method:ident),*) => {$(
        impl<const N: usize> $operation for Portable<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for at in 0..N {
                    self.0[at] = self.0[at].$method(other.0[at]);
                }
                self
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Lanes for Portable<N> {
    const WORDS: usize = N;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; N])
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let mut loaded = [0; N];
        loaded.copy_from_slice(&words[..N]);
        Self(loaded)
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..N].copy_from_slice(&self.0);
    }
}

impl Portable<4> {
    #[inline(always)]
    fn rows(self, row: impl Fn(&[u32; 8], usize) -> u32) -> Self {
        let rows = bytemuck::cast(self.0);
        Self(bytemuck::cast::<[u32; 8], _>(array::from_fn(|at| row(&rows, at))))
    }
}

impl Rows for Portable<4> {
    #[inline(always)]
    fn right(self, columns: u32) -> Self {
        self.rows(|rows, at| rows[at] << columns)
    }

    #[inline(always)]
    fn left(self, columns: u32) -> Self {
        self.rows(|rows, at| rows[at] >> columns)
    }

    #[inline(always)]
    fn rotated<const BY: i32>(self) -> Self {
        self.rows(|rows, at| rows[(at + BY as usize) % 8])
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        bytemuck::cast::<_, [u32; 8]>(self.0).into_iter().rfold(0, |bits, row| bits << 1 | u8::from(row != 0))
    }
}
