//! The size of the sparse engine's tiles, and what they cost to run. The dense engine and `auto` need these too, to
//! estimate whether the sparse engine would be faster.

use super::Setup;
use crate::kernel::Window;

/// How many cells a tile copies from its neighbours on each side.
pub(super) const HALO: usize = 4;
/// The side of the square of cells that a tile owns.
pub(super) const CORE: usize = Window::SIDE - 2 * HALO;
/// The generations in a full step: as many as the halo allows.
pub(super) const STEP_GENERATIONS: u64 = HALO as u64;

/// Estimates the sparse engine's nanoseconds per generation, with `awake` tiles awake.
pub(super) fn sparse_cost(setup: &Setup, awake: f64) -> f64 {
    let each = 20.0 * setup.stepper.planes() as f64 + 24.0 * setup.stepper.relative_cost();
    (awake + 1.0) * each / STEP_GENERATIONS as f64
}
