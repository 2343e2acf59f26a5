//! The vectors that kernels are written in, and the choice of instructions at run time.

#![doc(hidden)]

use std::array;
use std::ops::{BitAnd, BitOr, BitXor};

/// The most words in any vector.
pub(crate) const WIDEST: usize = 8;

/// Bits that are all treated alike.
pub(crate) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    const WORDS: usize;
    fn splat(word: u64) -> Self;
    /// From the start of the slice.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ Self::splat(u64::MAX))
    }

    /// `set` where this has a bit, and `clear` elsewhere.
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
    /// Each row is replaced by the one `BY` further on, counting round.
    fn rolled<const BY: i32>(self) -> Self;
}

/// Work that is compiled once for each set of instructions. Only what is inlined into `run` gains.
pub(crate) trait Job {
    type Output;
    fn run<V: Lanes, R: Rows>(self) -> Self::Output;
}

/// A set of instructions that this processor has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(super::x86::Extension),
    /// As wide as AVX-512, so that its layouts are tested on every machine.
    #[cfg(test)]
    PortableWide,
}

impl Instructions {
    /// The best is last.
    pub(crate) fn available() -> Vec<Self> {
        let mut all = vec![Self::Portable];
        #[cfg(test)]
        all.push(Self::PortableWide);
        #[cfg(target_arch = "x86_64")]
        all.extend(super::x86::Extension::detected().map(Self::X86));
        all
    }

    pub(crate) fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.name(),
            _ => "portable",
        }
    }

    /// How many words its widest vector has.
    pub(crate) fn words(self) -> usize {
        struct Width;
        impl Job for Width {
            type Output = usize;
            fn run<V: Lanes, R: Rows>(self) -> usize {
                V::WORDS
            }
        }
        self.run(Width)
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => portably::<J, 2>(job),
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.run(job),
            #[cfg(test)]
            Self::PortableWide => portably::<J, WIDEST>(job),
        }
    }
}

#[inline(never)]
fn portably<J: Job, const N: usize>(job: J) -> J::Output {
    job.run::<Portable<N>, Portable<4>>()
}

/// Plain words, which the compiler puts in whatever vectors every processor of the kind has.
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
    fn rolled<const BY: i32>(self) -> Self {
        self.rows(|rows, at| rows[(at + BY as usize) % 8])
    }
}
