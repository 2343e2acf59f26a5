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
/// Two engines, the tables, and seven copies of the cells while it looks for the first repeat.
const THINGS_HELD: u64 = 10;
/// An entry of a hash table, on average.
const BYTES_TO_REMEMBER: usize = 20;
/// A larger pattern's shape is looked at only when its population has been seen before.
const SMALL: u64 = 2000;
/// Catagolue names objects of up to this side and period.
const APGCODE_SIDE: u64 = 40;
const APGCODE_PERIOD: u64 = 4096;

/// What becomes of a pattern. Generations count from the pattern as it was given.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// No cell is left.
    #[non_exhaustive]
    Dies {
        /// The first generation with none.
        at: u64,
    },
    /// Its shape comes round for ever: it is still, it oscillates, or it travels.
    #[non_exhaustive]
    Repeats {
        /// The first generation that comes round again.
        from: u64,
        /// The generations that it takes.
        period: u64,
        /// How far it moves in that time, to the right and down.
        shift: (i64, i64),
        /// Its name in Catagolue, if it is the kind of object that has one.
        apgcode: Option<String>,
    },
    /// It did neither.
    #[non_exhaustive]
    Unknown {
        /// The generations that were run.
        after: u64,
    },
}

/// Runs a pattern until it dies or repeats, for at most `generations`. `watch` is told each one, and may stop it.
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
    // HashLife is slow a generation at a time.
    settings.engine = if settings.engine == Engine::Auto { Engine::Sparse } else { settings.engine };
    if std::mem::take(&mut settings.counts_copies) {
        settings.memory = settings.memory.less(pattern.cells.bytes()).shared_by(THINGS_HELD);
    }
    let mut universe = Universe::new(pattern.clone(), &settings)?;
    let (mut populations, mut shapes) = (FxHashSet::default(), FxHashMap::default());
    for generation in 0..=generations {
        let population = universe.population().to_u64().unwrap_or(u64::MAX);
        let is_marked = pattern.rule.family == Family::History;
        if !populations.insert(population) || population <= SMALL || generation == 0 || is_marked {
            let shape = Shape::of(&universe.pattern()?);
            if shape.is_empty() {
                return Ok(Fate::Dies { at: generation });
            }
            if let Some(earlier) = shapes.insert(shape.fingerprint(settings.memory)?, generation) {
                let mut is_stopped = false;
                let mut go_on = || watch(generation).map_break(|()| is_stopped = true);
                match first_repeat(pattern, generation - earlier, earlier, &settings, &mut go_on) {
                    _ if is_stopped => return Ok(Fate::Unknown { after: generation }),
                    Ok(None) => {}
                    Ok(Some(fate)) => return Ok(fate),
                    Err(error) => return Err(error),
                }
            }
        }
        let remembered = populations.len() + shapes.len();
        settings.memory.allow(remembered * BYTES_TO_REMEMBER, "remembering so many generations")?;
        if generation == generations || watch(generation).is_break() {
            return Ok(Fate::Unknown { after: generation });
        }
        universe.advance(&1.into())?;
    }
    Ok(Fate::Unknown { after: generations })
}

/// Compares the cells themselves, since a fingerprint can deceive, and finds when they first repeat.
fn first_repeat(
    pattern: &Pattern,
    period: u64,
    latest: u64,
    settings: &Settings,
    go_on: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<Option<Fate>> {
    let mut run = |pattern: &Pattern, generations: u64| {
        let mut universe = Universe::new(pattern.clone(), settings)?;
        if !universe.advance_watched(&generations.into(), |_| go_on())? {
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
    // What has repeated once always does, so the first time can be found by halving. `pair` is at `before`.
    let (mut before, mut from) = (0, if repeats(&pair, shift)? { 0 } else { latest });
    while before + 1 < from {
        let step = (from - before) / 2;
        let middle = [run(&pair[0], step)?, run(&pair[1], step)?];
        if repeats(&middle, shift)? { from = before + step } else { (pair, before) = (middle, before + step) }
    }
    let apgcode = apgcode(Universe::new(settled[0].clone(), settings)?, period, shift != (0, 0), go_on)?;
    Ok(Some(Fate::Repeats { from, period, shift, apgcode }))
}

/// The shortest of the codes of every phase in every orientation, and of those the first in the alphabet.
fn apgcode(
    mut universe: Universe,
    period: u64,
    travels: bool,
    go_on: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<Option<String>> {
    if !has_apgcodes(universe.rule()) || period > APGCODE_PERIOD {
        return Ok(None);
    }
    let mut codes = Vec::new();
    for _ in (0..period).take_while(|_| go_on().is_continue()) {
        let cells = universe.cells()?;
        if let Some(bounds) = cells.bounds()?.filter(|bounds| bounds.width.max(bounds.height) <= APGCODE_SIDE) {
            let (width, height, mut live) = (bounds.width as i64, bounds.height as i64, Vec::new());
            for (square, planes) in cells.tiles() {
                let row = |y: i64| {
                    set_bits(planes[0][y as usize])
                        .map(move |x| (square.x + i64::from(x) - bounds.x, square.y + y - bounds.y))
                };
                live.extend((0..TILE).flat_map(row));
            }
            codes.extend((0..8).map(|way| {
                let flip = |(x, y): (i64, i64)| {
                    (if way & 1 == 0 { x } else { width - 1 - x }, if way & 2 == 0 { y } else { height - 1 - y })
                };
                apgcode::write(
                    &live
                        .iter()
                        .copied()
                        .map(flip)
                        .map(|(x, y)| if way & 4 == 0 { (x, y) } else { (y, x) })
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

/// A code stands for all eight orientations, so they must behave alike.
fn has_apgcodes(rule: &Rule) -> bool {
    rule.family == Family::Plain && rule.surface == Surface::Open && !rule.table.lives(0) && rule.is_isotropic()
}
