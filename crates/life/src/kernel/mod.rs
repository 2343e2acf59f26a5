//! The kernels, which every engine uses to apply a rule to cells.
//!
//! They are bit-sliced: each bit of a SIMD vector is one cell, and the rule is a circuit of AND, OR and XOR gates, so
//! one instruction works on hundreds of cells. A state is a binary number, with one *plane* of bits for each digit.
//!
//! - A [`circuit`] computes two rows of the next generation from four rows of this one.
//! - A [`plan`] is the fastest circuit for a given two-state rule. On x86-64 most rules are `compiled` instead.
//! - A [`sweep`] runs a plan over a grid (for the dense engine) or over 32 by 32 windows (for the other two).
//! - A [`Stepper`] runs a whole rule. For more than two states it combines sweeps with the passes in [`states`].
//! - [`Instructions`] picks the machine's widest vectors at run time.
//!
//! Two kinds of rule have a byte for each cell instead. [`lookup`] runs a table for one cell, and [`indexed`] for a
//! whole [`area`]. [`counting`] runs Larger than Life on an area.

mod area;
mod circuit;
#[cfg(target_arch = "x86_64")]
mod compiled;
mod counting;
mod decision_diagram;
mod indexed;
mod instructions;
mod lanes;
mod lookup;
mod plan;
mod states;
mod stepper;
mod sweep;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use area::{Aligned, Area, AreaKernel};
pub(crate) use counting::Counter;
pub(crate) use indexed::Indexed;
pub(crate) use instructions::Instructions;
pub(crate) use lanes::{Job, Lanes, MAX_VECTOR_WORDS, Rows};
pub(crate) use lookup::Lookup;
pub(crate) use stepper::Stepper;
pub(crate) use sweep::{Ends, Grid, Window};

/// Prefetches memory that will soon be read.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(address);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
