//! What becomes of a pattern.

mod describe;
mod repeat;
mod settling;
mod shape;
mod source;
#[cfg(test)]
mod tests;
mod trend;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::ControlFlow;

use quadrille_core::{Result, refuse};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::objects::Separator;
use super::rule::{Family, Surface};
use super::{Engine, Pattern, Rect, Settings, Universe};
use repeat::first_repeat;
use shape::Shape;
pub(crate) use source::find as find_source;
pub(crate) use trend::Trend;

const MAX_GENERATIONS: u64 = 10_000_000;
/// The memory is split ten ways: two engines, the hash tables, and seven copies of the cells in [`first_repeat`].
const MEMORY_SHARES: u64 = 10;
/// The average size of an entry in a hash table.
const BYTES_PER_ENTRY: usize = 20;
/// A fingerprint costs far more than a generation. Past either limit, a shape gets one only if its population is the
/// first one's, or if its last few populations have come in a row before.
const MAX_ALWAYS_FINGERPRINTED: u64 = 2000;
const LAST_ALWAYS_FINGERPRINTED: u64 = 10_000;
const RECENT_POPULATIONS: usize = 8;
/// Its objects are first looked at in this generation, and then whenever it is a quarter older.
const FIRST_LOOK: u64 = 64;
/// The objects of a larger pattern are not looked at.
const MAX_SEPARATED_POPULATION: u64 = 1_000_000;
/// What separating takes for each cell.
const BYTES_PER_SEPARATED_CELL: u64 = 256;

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
    /// It becomes separate objects, which are proved never to meet again. Usually some are spaceships.
    #[non_exhaustive]
    Settles {
        /// The first generation that has just those objects.
        from: u64,
        /// The period of those that stay, or if none does, of the spaceships.
        period: u64,
        /// How many of them are spaceships.
        ships: u64,
        /// How many there are of each, by apgcode.
        objects: BTreeMap<String, u64>,
    },
    /// It keeps making objects. A gun stays where it is, a puffer moves, and a rake is a puffer that makes spaceships.
    #[non_exhaustive]
    Emits {
        /// The generation from which its population grows steadily.
        from: u64,
        /// The generations after which it is the same again, apart from what it has made.
        period: u64,
        /// How far it moves in that time, to the right and down.
        shift: (i64, i64),
        /// The spaceships that it makes in that time.
        ships: u64,
        /// The still lifes and oscillators that it makes in that time.
        debris: u64,
        /// How many there are of each of those, by apgcode.
        objects: BTreeMap<String, u64>,
        /// A generation at which it was seen to work, and where its working parts were then.
        seen: (u64, Rect),
    },
    /// Its population has grown steadily, for some other reason. It may be stretching a wick, or be several puffers.
    #[non_exhaustive]
    Grows {
        /// The generation from which it has.
        from: u64,
        /// The generations after which the growth repeats.
        period: u64,
        /// The cells that it gains in that time.
        cells: u64,
    },
    /// None of those was found in the generations that were run.
    #[non_exhaustive]
    Unknown {
        /// The generations that were run.
        after: u64,
    },
}

/// Runs a pattern until its fate is known, for at most `generations`. `watch` is called with each generation's number,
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
    let generation = std::cell::Cell::new(0);
    let mut watch = || watch(generation.get());
    let mut runs = Runs::new(&settings, &mut watch);
    match watch_until_known(pattern, generations, &generation, &mut runs) {
        _ if runs.is_stopped => Ok(Fate::Unknown { after: generation.get() }),
        fate => fate,
    }
}

/// Runs copies of a pattern, for as long as the caller allows.
pub(crate) struct Runs<'a> {
    settings: &'a Settings,
    watch: &'a mut dyn FnMut() -> ControlFlow<()>,
    is_stopped: bool,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(settings: &'a Settings, watch: &'a mut dyn FnMut() -> ControlFlow<()>) -> Self {
        Self { settings, watch, is_stopped: false }
    }

    fn goes_on(&mut self) -> bool {
        self.is_stopped = self.is_stopped || (self.watch)().is_break();
        !self.is_stopped
    }

    fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<()> {
        universe.advance_watched(&generations.into(), |_| {
            if self.goes_on() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if self.is_stopped { refuse!("it was stopped") } else { Ok(()) }
    }

    fn after(&mut self, pattern: &Pattern, generations: u64) -> Result<Pattern> {
        let mut universe = Universe::new(pattern.clone(), self.settings)?;
        self.advance(&mut universe, generations)?;
        universe.pattern()
    }
}

fn watch_until_known(given: &Pattern, last: u64, now: &std::cell::Cell<u64>, runs: &mut Runs) -> Result<Fate> {
    let has_marks = |pattern: &Pattern| matches!(pattern.rule.family, Family::History | Family::Super);
    let (pattern, memory) =
        (&if has_marks(given) { given.without_marks() } else { given.clone() }, runs.settings.memory);
    let mut separator =
        Separator::new(&pattern.rule).filter(|_| pattern.rule.surface == Surface::Open && !has_marks(pattern));
    let mut universe = Universe::new(pattern.clone(), runs.settings)?;
    let (mut populations, mut seen, mut shapes) = (Vec::new(), FxHashSet::default(), FxHashMap::default());
    let mut next_look = FIRST_LOOK;
    for generation in 0..=last {
        now.set(generation);
        let population = universe.population().to_u64().unwrap_or(u64::MAX);
        populations.push(population.min(1 << 60) as i64);
        let recent = &populations[populations.len() - if generation < FIRST_LOOK { 1 } else { RECENT_POPULATIONS }..];
        let is_familiar = !seen.insert(FxBuildHasher.hash_one(recent)) || recent.last() == populations.first();
        let is_cheap = population <= MAX_ALWAYS_FINGERPRINTED && generation <= LAST_ALWAYS_FINGERPRINTED;
        if is_familiar || is_cheap || population == 0 || has_marks(pattern) {
            let shape = Shape::of(&universe.pattern()?);
            if shape.is_empty() {
                return Ok(Fate::Dies { at: generation });
            }
            if let Some(earlier) = shapes.insert(shape.fingerprint(memory)?, generation) {
                // The shape may have come back in between, before its populations were familiar.
                let (gap, at) = (generation - earlier, |generation: u64| populations[generation as usize]);
                let periods =
                    (1..=RECENT_POPULATIONS as u64 + 1).rev().filter(|times| gap % times == 0).map(|times| gap / times);
                for period in periods.filter(|period| has_marks(pattern) || at(earlier + period) == at(earlier)) {
                    if let Some(fate) = first_repeat(pattern, period, earlier, &given.rule, runs)? {
                        return Ok(fate);
                    }
                }
            }
        }
        memory.check_fits(
            (populations.len() + seen.len() + shapes.len()) * BYTES_PER_ENTRY,
            "remembering so many generations",
        )?;
        let is_small = population <= MAX_SEPARATED_POPULATION.min(memory.bytes() / BYTES_PER_SEPARATED_CELL);
        if let Some(separator) =
            separator.as_mut().filter(|_| is_small && (generation == next_look || generation == last))
        {
            next_look += next_look / 4;
            if let Some(fate) = look(pattern, &universe.pattern()?, &populations, generation == last, separator, runs)?
            {
                return Ok(fate);
            }
        }
        runs.advance(&mut universe, (generation < last).into())?;
    }
    Ok(Fate::Unknown { after: last })
}

/// Looks at the objects that `start` has become, after it has had these populations.
fn look(
    start: &Pattern,
    now: &Pattern,
    populations: &[i64],
    is_last: bool,
    separator: &mut Separator,
    runs: &mut Runs,
) -> Result<Option<Fate>> {
    let (watched, trend) = (populations.len() as u64 - 1, Trend::of(populations, FIRST_LOOK as usize / 2));
    if let Some(Trend { from, period, growth: growth @ 1.. }) = trend {
        let (from, period) = (from as u64, period as u64);
        return Ok(match find_source(now, period, separator, runs)? {
            Some(source::Source { period, shift: [dx, dy], ships, debris, objects, bounds }) => {
                Some(Fate::Emits { from, period, shift: (dx, dy), ships, debris, objects, seen: (watched, bounds) })
            }
            None => (is_last && from < watched / 2).then_some(Fate::Grows { from, period, cells: growth as u64 }),
        });
    }
    let clusters =
        (trend.is_some() || is_last).then(|| settling::clusters(now, watched, separator)).transpose()?.flatten();
    // If they move together the whole will repeat, which says more, unless its period is too long to wait for.
    let clusters = clusters
        .filter(|clusters| if settling::move_together(clusters) { is_last && clusters.len() > 1 } else { true });
    clusters.map(|clusters| settling::fate(start, watched, &clusters, runs)).transpose()
}
