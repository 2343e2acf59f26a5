//! What becomes of a pattern.

mod describe;
mod shape;

use std::ops::ControlFlow;

use quadrille_core::grid::set_bits;
use quadrille_core::{Error, Result, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::TILE;
use super::files::apgcode;
use super::rule::{Family, Surface};
use super::{Count, Engine, Pattern, Rule, Settings, Universe};
use shape::Shape;

const MAX_GENERATIONS: u64 = 10_000_000;
/// The memory is split ten ways: two engines, the hash tables, and seven copies of the cells in [`first_repeat`].
const MEMORY_SHARES: u64 = 10;
/// The average size of an entry in a hash table.
const BYTES_PER_ENTRY: usize = 20;
/// Above this population, a shape is fingerprinted only if the same population has occurred before.
const MAX_ALWAYS_FINGERPRINTED: u64 = 2000;
/// Catagolue names objects of up to this side and period.
const MAX_APGCODE_SIDE: u64 = 40;
const MAX_APGCODE_PERIOD: u64 = 4096;

/// What becomes of a pattern. Generations count from the pattern as it was given.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// No cell is left.
    #[non_exhaustive]
    Dies {
        /// The first generation that is empty.
        at: u64,
    },
    /// Its shape repeats for ever: it is a still life, an oscillator or a spaceship.
    #[non_exhaustive]
    Repeats {
        /// The first generation of the cycle.
        from: u64,
        /// The length of the cycle, in generations.
        period: u64,
        /// How far it moves in that time, to the right and down.
        shift: (i64, i64),
        /// Its name in Catagolue, if it is the kind of object that has one.
        apgcode: Option<String>,
    },
    /// It neither died nor repeated in the generations that were run.
    #[non_exhaustive]
    Unknown {
        /// The generations that were run.
        after: u64,
    },
}

/// Runs a pattern until it dies or repeats, for at most `generations`. `watch` is called with each generation's number,
/// and may stop the run.
///
/// ```
/// use quadrille_life::{Fate, Settings, identify};
///
/// let fate = identify(&"bo$2bo$3o!".parse()?, 100, &Settings::default(), |_| std::ops::ControlFlow::Continue(()))?;
/// assert!(matches!(fate, Fate::Repeats { period: 4, shift: (1, 1), .. }));
/// # Ok::<(), quadrille_core::Error>(())
/// ```
pub fn identify(
    pattern: &Pattern,
    generations: u64,
    settings: &Settings,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Fate> {
    if generations > MAX_GENERATIONS {
        refuse!("a pattern is watched for at most {MAX_GENERATIONS} generations");
    }
    let (mut settings, pattern) = (*settings, &Pattern { comments: Vec::new(), ..pattern.clone() });
    // HashLife is slow when it runs one generation at a time.
    settings.engine = if settings.engine == Engine::Auto { Engine::Sparse } else { settings.engine };
    if std::mem::take(&mut settings.counts_copies) {
        settings.memory = settings.memory.minus(pattern.cells.bytes()).divided_by(MEMORY_SHARES);
    }
    let mut universe = Universe::new(pattern.clone(), &settings)?;
    let (mut populations, mut shapes) = (FxHashSet::default(), FxHashMap::default());
    for generation in 0..=generations {
        let population = universe.population().to_u64().unwrap_or(u64::MAX);
        let is_marked = pattern.rule.family == Family::History;
        if !populations.insert(population) || population <= MAX_ALWAYS_FINGERPRINTED || generation == 0 || is_marked {
            let shape = Shape::of(&universe.pattern()?);
            if shape.is_empty() {
                return Ok(Fate::Dies { at: generation });
            }
            if let Some(earlier) = shapes.insert(shape.fingerprint(settings.memory)?, generation) {
                let mut is_stopped = false;
                let mut keep_going = || watch(generation).map_break(|()| is_stopped = true);
                match first_repeat(pattern, generation - earlier, earlier, &settings, &mut keep_going) {
                    _ if is_stopped => return Ok(Fate::Unknown { after: generation }),
                    Ok(None) => {}
                    Ok(Some(fate)) => return Ok(fate),
                    Err(error) => return Err(error),
                }
            }
        }
        let remembered = populations.len() + shapes.len();
        settings.memory.check_fits(remembered * BYTES_PER_ENTRY, "remembering so many generations")?;
        if generation == generations || watch(generation).is_break() {
            return Ok(Fate::Unknown { after: generation });
        }
        universe.advance(&1.into())?;
    }
    Ok(Fate::Unknown { after: generations })
}

/// Confirms a repeat by comparing the cells, since fingerprints can collide, and finds the generation where it begins.
fn first_repeat(
    pattern: &Pattern,
    period: u64,
    latest: u64,
    settings: &Settings,
    keep_going: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<Option<Fate>> {
    let mut run = |pattern: &Pattern, generations: u64| {
        let mut universe = Universe::new(pattern.clone(), settings)?;
        if !universe.advance_watched(&generations.into(), |_| keep_going())? {
            refuse!("it was stopped");
        }
        universe.pattern()
    };
    let repeats = |[early, late]: &[Pattern; 2], shift| {
        Ok::<_, Error>(Shape::of(early).moved(shift, settings.memory)? == Shape::of(late))
    };
    let mut pair = [pattern.clone(), run(pattern, period)?];
    let settled = [run(&pair[0], latest)?, run(&pair[1], latest)?];
    let shift = Shape::of(&settled[0]).shift_to(&Shape::of(&settled[1]), settings.memory)?;
    if !repeats(&settled, shift)? {
        return Ok(None);
    }
    // Once a pattern repeats it always does, so a binary search finds the start. `pair` is at generation `before`.
    let (mut before, mut from) = (0, if repeats(&pair, shift)? { 0 } else { latest });
    while before + 1 < from {
        let step = (from - before) / 2;
        let middle = [run(&pair[0], step)?, run(&pair[1], step)?];
        if repeats(&middle, shift)? { from = before + step } else { (pair, before) = (middle, before + step) }
    }
    let apgcode = apgcode(Universe::new(settled[0].clone(), settings)?, period, shift != (0, 0), keep_going)?;
    Ok(Some(Fate::Repeats { from, period, shift, apgcode }))
}

/// Returns the canonical apgcode: the shortest over all phases and orientations, with ties broken alphabetically.
fn apgcode(
    mut universe: Universe,
    period: u64,
    travels: bool,
    keep_going: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<Option<String>> {
    if !has_apgcodes(universe.rule()) || period > MAX_APGCODE_PERIOD {
        return Ok(None);
    }
    let mut codes = Vec::new();
    for _ in (0..period).take_while(|_| keep_going().is_continue()) {
        let cells = universe.cells()?;
        if let Some(bounds) = cells.bounds()?.filter(|bounds| bounds.width.max(bounds.height) <= MAX_APGCODE_SIDE) {
            let (width, height, mut live) = (bounds.width as i64, bounds.height as i64, Vec::new());
            for (square, planes) in cells.tiles() {
                let row = |y: i64| {
                    set_bits(planes[0][y as usize])
                        .map(move |x| (square.x + i64::from(x) - bounds.x, square.y + y - bounds.y))
                };
                live.extend((0..TILE).flat_map(row));
            }
            codes.extend((0..8).map(|orientation| {
                let flip = |(x, y): (i64, i64)| {
                    (
                        if orientation & 1 == 0 { x } else { width - 1 - x },
                        if orientation & 2 == 0 { y } else { height - 1 - y },
                    )
                };
                apgcode::write(
                    &live
                        .iter()
                        .copied()
                        .map(flip)
                        .map(|(x, y)| if orientation & 4 == 0 { (x, y) } else { (y, x) })
                        .collect::<Vec<_>>(),
                )
            }));
        }
        universe.advance(&Count::from(1))?;
    }
    let kind = match (travels, period) {
        (true, _) => format!("xq{period}"),
        (false, 1) => format!("xs{}", universe.population()),
        (false, _) => format!("xp{period}"),
    };
    Ok(codes
        .into_iter()
        .min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
        .map(|code| format!("{kind}_{code}")))
}

/// One code stands for all eight orientations, so the rule must treat them alike.
fn has_apgcodes(rule: &Rule) -> bool {
    rule.family == Family::Plain && rule.surface == Surface::Open && !rule.table.lives(0) && rule.is_isotropic()
}
