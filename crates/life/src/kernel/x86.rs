//! Vectors for AVX2 and AVX-512. With AVX-512 the compiler fuses a circuit's gates into three-input instructions.
//!
//! # Safety
//!
//! An intrinsic may run only on a processor that has its extension. The vector types are private, and other code gets
//! them only as the type arguments in `with_avx2` and `with_avx512`. Those are called only by [`Extension::run`], and
//! only [`Extension::detected`] makes an `Extension`, after checking the processor. So whenever a method of a vector
//! type runs, its extension is present.

#![doc(hidden)]
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Job, Lanes, Rows};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extension {
    pub(super) is_wide: bool,
}

impl Extension {
    pub(super) fn detected() -> impl Iterator<Item = Self> {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let has_avx512 = has_avx2
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw");
        [(has_avx2, false), (has_avx512, true)].into_iter().filter_map(|(has, is_wide)| has.then_some(Self { is_wide }))
    }

    pub(super) fn name(self) -> &'static str {
        if self.is_wide { "AVX-512" } else { "AVX2" }
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        // SAFETY: `self` came from `detected`, which found every feature that the chosen function enables.
        unsafe { if self.is_wide { with_avx512(job) } else { with_avx2(job) } }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<J: Job>(job: J) -> J::Output {
    job.run::<Avx2, Avx2>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl,avx512bw")]
fn with_avx512<J: Job>(job: J) -> J::Output {
    job.run::<Avx512, Avx2>()
}

macro_rules! vector {
    ($name:ident($inner:ty), $splat:ident, $load:ident, $store:ident; $($operation:ident $method:ident $intrinsic:ident),*) => {
        #[derive(Clone, Copy)]
        struct $name($inner);

        $(impl $operation for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the processor has the extension; see the top of the file.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*

        impl Lanes for $name {
            const WORDS: usize = size_of::<$inner>() / size_of::<u64>();

            #[inline(always)]
            fn splat(word: u64) -> Self {
                // SAFETY: the processor has the extension.
                Self(unsafe { $splat(word as i64) })
            }

            #[inline(always)]
            fn load(words: &[u64]) -> Self {
                // SAFETY: the processor has the extension. The slicing checks that there is a whole vector to read, and
                // this intrinsic allows any alignment.
                Self(unsafe { $load(words[..Self::WORDS].as_ptr().cast()) })
            }

            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: the processor has the extension. The slicing checks that there is a whole vector to write,
                // and this intrinsic allows any alignment.
                unsafe { $store(words[..Self::WORDS].as_mut_ptr().cast(), self.0) }
            }
        }
    };
}

vector!(Avx2(__m256i), _mm256_set1_epi64x, _mm256_loadu_si256, _mm256_storeu_si256;
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
vector!(Avx512(__m512i), _mm512_set1_epi64, _mm512_loadu_si512, _mm512_storeu_si512;
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Rows for Avx2 {
    #[inline(always)]
    fn right(self, columns: u32) -> Self {
        // SAFETY: the processor has the extension.
        Self(unsafe { _mm256_sllv_epi32(self.0, _mm256_set1_epi32(columns as i32)) })
    }

    #[inline(always)]
    fn left(self, columns: u32) -> Self {
        // SAFETY: the processor has the extension.
        Self(unsafe { _mm256_srlv_epi32(self.0, _mm256_set1_epi32(columns as i32)) })
    }

    #[inline(always)]
    fn rotated<const BY: i32>(self) -> Self {
        // SAFETY: the processor has the extension. Only an index's lowest three bits count.
        Self(unsafe {
            let order = _mm256_setr_epi32(BY, BY + 1, BY + 2, BY + 3, BY + 4, BY + 5, BY + 6, BY + 7);
            _mm256_permutevar8x32_epi32(self.0, order)
        })
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        // SAFETY: the processor has the extension.
        !unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) as u8 }
    }
}

#[inline(always)]
pub(super) fn prefetch<T>(address: *const T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}
