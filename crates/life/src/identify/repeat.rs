//! When a whole pattern repeats.

use quadrille_core::{Error, Result};

use super::shape::Shape;
use super::{Fate, Runs};
use crate::objects::{Coder, MAX_CODED_SIDE, listed};
use crate::rule::{Family, Surface};
use crate::{Pattern, Rule, Universe};

/// Catagolue names objects of up to this period.
const MAX_APGCODE_PERIOD: u64 = 4096;

/// Confirms a repeat by comparing the cells, since fingerprints can collide, and finds the generation where it begins.
/// `rule` is the pattern's own, before any marks were taken off.
pub(super) fn first_repeat(
    pattern: &Pattern,
    period: u64,
    latest: u64,
    rule: &Rule,
    runs: &mut Runs,
) -> Result<Option<Fate>> {
    let memory = runs.settings.memory;
    let repeats =
        |[early, late]: &[Pattern; 2], shift| Ok::<_, Error>(Shape::of(early).moved(shift, memory)? == Shape::of(late));
    let mut pair = [pattern.clone(), runs.after(pattern, period)?];
    let settled = [runs.after(&pair[0], latest)?, runs.after(&pair[1], latest)?];
    let shift = Shape::of(&settled[0]).shift_to(&Shape::of(&settled[1]), memory)?;
    if !repeats(&settled, shift)? {
        return Ok(None);
    }
    // Once a pattern repeats it always does, so a binary search finds the start. `pair` is at generation `before`.
    let (mut before, mut from) = (0, if repeats(&pair, shift)? { 0 } else { latest });
    while before + 1 < from {
        let step = (from - before) / 2;
        let middle = [runs.after(&pair[0], step)?, runs.after(&pair[1], step)?];
        if repeats(&middle, shift)? { from = before + step } else { (pair, before) = (middle, before + step) }
    }
    let is_coded = matches!(rule.family, Family::Plain | Family::Larger(_))
        && rule.surface == Surface::Open
        && !rule.has_live_background(true);
    let coder = Coder::new(rule).filter(|coder| is_coded && coder.is_isotropic() && period <= MAX_APGCODE_PERIOD);
    let Some(coder) = coder else { return Ok(Some(Fate::Repeats { from, period, shift, apgcode: None })) };
    let (mut universe, mut phases) = (Universe::new(settled[0].clone(), runs.settings)?, Vec::new());
    for _ in 0..period {
        let cells = universe.cells()?;
        phases.extend(
            cells
                .bounds()?
                .filter(|bounds| bounds.width.max(bounds.height) <= MAX_CODED_SIDE)
                .map(|bounds| listed(&cells, bounds)),
        );
        runs.advance(&mut universe, 1)?;
    }
    Ok(Some(Fate::Repeats { from, period, shift, apgcode: coder.code(&phases, period, shift != (0, 0)) }))
}
