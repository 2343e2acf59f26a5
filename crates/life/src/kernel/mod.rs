//! Kernels: a rule applied to hundreds of cells at once, a bit for each, by logic gates.
//!
//! - A [`circuit`] works out two rows of fates from four rows of cells.
//! - A [`plan`] is the best circuit for a two-state rule.
//! - A [`sweep`] runs a plan over a grid, for the dense engine, or over a window of 32 by 32, for the other two.
//! - A [`Stepper`] makes a whole rule out of sweeps. A state is a binary number, with a plane of bits for each digit.

mod circuit;
mod decisions;
mod lanes;
mod plan;
mod states;
mod stepper;
mod sweep;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use lanes::{Instructions, Job, Lanes, Rows, WIDEST};
pub(crate) use stepper::Stepper;
pub(crate) use sweep::{Grid, Window};

/// Starts fetching memory that will soon be read.
#[inline(always)]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(place);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
