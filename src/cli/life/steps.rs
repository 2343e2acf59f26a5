//! Running a pattern in steps, for a GIF's frames or a CSV's rows.

use num_bigint::BigUint;
use quadrille_core::{Result, refuse};
use quadrille_life::{Count, Universe};

use super::watch::Watch;

/// The limits on a GIF's frames and a CSV's rows: first without `--step`, and then with it.
pub(super) const MAX_FRAMES: [u32; 2] = [300, 10_000];
pub(super) const MAX_ROWS: [u32; 2] = [100_000, 100_000_000];

/// Returns the generations between steps.
pub(super) fn between(
    planned: &BigUint,
    given: Option<&Count>,
    [default_limit, limit]: [u32; 2],
    what: &str,
) -> Result<BigUint> {
    match given {
        Some(Count(step)) if step * limit < *planned || *step == BigUint::ZERO => {
            refuse!("--step {step} would make more than the limit of {limit} {what}")
        }
        Some(Count(step)) => Ok(step.clone()),
        // A power of two suits HashLife.
        None => Ok(BigUint::from(1u8) << ((planned.max(&1u8.into()) - 1u8) / default_limit).bits()),
    }
}

/// Runs `end` generations, and calls `visit` at the start, after every `step` and at the end. Returns how many it ran,
/// which is fewer after Ctrl-C.
pub(super) fn run(
    universe: &mut Universe,
    end: &BigUint,
    step: &BigUint,
    watch: &mut Watch,
    mut visit: impl FnMut(&Universe, &Count) -> Result<()>,
) -> Result<Count> {
    let first = universe.generation().0.clone();
    let done = |universe: &Universe| Count(&universe.generation().0 - &first);
    visit(universe, &Count::default())?;
    loop {
        let stride = Count((end - done(universe).0).min(step.clone()));
        let ran = universe.advance_watched(&stride, |universe| watch.at(|| done(universe)));
        ran.map_err(|error| error.at(format_args!("generation {}", done(universe).brief())))?;
        if stride != Count::default() {
            visit(universe, &done(universe))?;
        }
        if done(universe).0 == *end || watch.was_stopped() {
            return Ok(done(universe));
        }
    }
}
