//! Detects the processor's SIMD instructions at run time, and runs a [`Job`] with them.
#![doc(hidden)]

#[cfg(test)]
use super::lanes::MAX_VECTOR_WORDS;
use super::lanes::{Job, Lanes, Rows, run_portable};

/// An instruction set that this processor supports.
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
    /// Lists the supported instruction sets, with the fastest last.
    pub(crate) fn available() -> Vec<Self> {
        #[cfg_attr(not(target_arch = "x86_64"), allow(unused_mut))]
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

    /// Runs plain loops, for the compiler to vectorise. Only what is inlined into `work` gains.
    #[inline(always)]
    pub(crate) fn vectorise<T>(self, work: impl FnOnce() -> T) -> T {
        struct Loops<F>(F);
        impl<T, F: FnOnce() -> T> Job for Loops<F> {
            type Output = T;
            #[inline(always)]
            fn run<V: Lanes, R: Rows>(self) -> T {
                self.0()
            }
        }
        self.run(Loops(work))
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => run_portable::<J, 2>(job),
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.run(job),
            #[cfg(test)]
            Self::PortableWide => run_portable::<J, MAX_VECTOR_WORDS>(job),
        }
    }
}
