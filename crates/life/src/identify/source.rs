//! Recognising guns, puffers and rakes.
//!
//! Such a pattern is a *source*, and the objects that it has made. The source is whatever does not repeat when left
//! alone, or is about to be hit. If that comes back three times in the same shape, each time with the same new objects
//! around it, and nothing is heading for it, then it is taken to go on for ever.

use std::collections::BTreeMap;
use std::rc::Rc;

use quadrille_core::Result;

use super::Runs;
use crate::objects::{Cell, Effort, Path, Separator, bounds, listed, shift_between};
use crate::{Pattern, Rect};

const EFFORT: Effort = Effort { max_period: 64, joins: 3, max_gap: 8 };
const REPEATS: u64 = 3;
/// The population can repeat sooner than the shape, as when a source mirrors itself halfway. It can also repeat later,
/// if the source makes oscillators. So the periods that are tried are the factors of this many times its period.
const MULTIPLE: u64 = 24;
const MAX_MULTIPLE: u64 = 8;
/// Objects within this many cells of the source may be parts of it that are not being touched just now.
const MARGIN: i64 = 32;

pub(crate) struct Source {
    pub(crate) period: u64,
    pub(crate) shift: [i64; 2],
    /// What it makes in each period.
    pub(crate) ships: u64,
    pub(crate) debris: u64,
    pub(crate) objects: BTreeMap<String, u64>,
    pub(crate) bounds: Rect,
}

struct Sighting {
    source: Vec<Cell>,
    /// The objects that travel and those that do not, and where they are going.
    counts: [i64; 2],
    paths: Vec<Path>,
    by_code: BTreeMap<Rc<str>, u64>,
}

impl Sighting {
    fn of(pattern: &Pattern, separator: &mut Separator, runs: &mut Runs) -> Result<Option<Self>> {
        let cells = pattern.cells.bounds()?.map(|bounds| listed(&pattern.cells, bounds)).unwrap_or_default();
        let Some(clusters) = separator.clusters(&cells, pattern.generation.is_odd(), EFFORT, || runs.goes_on()) else {
            return Ok(None);
        };
        let mut sighting = Self { source: Vec::new(), counts: [0; 2], paths: Vec::new(), by_code: BTreeMap::new() };
        for (cluster, is_hit) in clusters.iter().zip(separator.on_collision_course(&clusters)) {
            match cluster.path().filter(|_| !is_hit) {
                Some(path) => {
                    sighting.paths.push(path);
                    for object in cluster.objects() {
                        sighting.counts[usize::from(!object.travels)] += 1;
                        *sighting.by_code.entry(Rc::clone(&object.code)).or_default() += 1;
                    }
                }
                None => sighting.source.extend(&cluster.cells),
            }
        }
        sighting.source.sort_unstable();
        Ok(Some(sighting))
    }

    /// How far the source has moved to be the later one, and how many objects it has made.
    fn change(&self, later: &Self) -> Option<([i64; 2], [i64; 2])> {
        Some((shift_between(&self.source, &later.source)?, [0, 1].map(|kind| later.counts[kind] - self.counts[kind])))
    }

    fn objects_since(&self, earlier: &Self) -> BTreeMap<String, u64> {
        let new = |(code, count): (&Rc<str>, &u64)| {
            (code.to_string(), count.saturating_sub(earlier.by_code.get(code).copied().unwrap_or(0)))
        };
        self.by_code.iter().map(new).filter(|(_, count)| *count > 0).collect()
    }

    fn is_source_in_danger(&self, shift: [i64; 2], period: u64, distance: i64) -> bool {
        let rect = bounds(&self.source);
        let (low, high) = ([rect.x, rect.y].map(|at| at as f64), [rect.right(), rect.bottom()].map(|at| at as f64));
        let (source, margin) = (
            Path { low, high, speed: shift.map(|shift| shift as f64 / period as f64) },
            MARGIN * distance / 2 + shift[0].abs().max(shift[1].abs()),
        );
        self.paths
            .iter()
            .any(|path| source.meets(path, distance) && !Path { speed: path.speed, ..source }.meets(path, margin))
    }
}

/// Looks for a source in a pattern whose population grows steadily with this period.
pub(crate) fn find(
    pattern: &Pattern,
    population_period: u64,
    separator: &mut Separator,
    runs: &mut Runs,
) -> Result<Option<Source>> {
    let Some(first) = Sighting::of(pattern, separator, runs)? else { return Ok(None) };
    let (mut later, mut elapsed) = (pattern.clone(), 0);
    let step = 1 + u64::from(pattern.rule.flashes());
    for period in (1..=MAX_MULTIPLE * population_period)
        .filter(|period| (MULTIPLE * population_period).is_multiple_of(*period) && period % step == 0)
    {
        (later, elapsed) = (runs.after(&later, period - elapsed)?, period);
        // Separating takes long, so first see whether the source is there at all.
        if !could_hold(&later, &first.source, period)? {
            continue;
        }
        let Some(mut last) = Sighting::of(&later, separator, runs)? else { return Ok(None) };
        let is_growth = |(_, made): &(_, [i64; 2])| made[0].min(made[1]) >= 0 && *made != [0, 0];
        let Some(change @ (shift, made)) = first.change(&last).filter(is_growth) else { continue };
        let (mut ahead, mut repeats, objects) = (later.clone(), 1, last.objects_since(&first));
        while repeats < REPEATS {
            ahead = runs.after(&ahead, period)?;
            match Sighting::of(&ahead, separator, runs)? {
                Some(next) if last.change(&next) == Some(change) => (last, repeats) = (next, repeats + 1),
                _ => break,
            }
        }
        if repeats == REPEATS {
            let source = Source {
                period,
                shift,
                ships: made[0] as u64,
                debris: made[1] as u64,
                objects,
                bounds: bounds(&first.source),
            };
            return Ok(Some(source).filter(|_| !last.is_source_in_danger(shift, period, separator.distance())));
        }
    }
    Ok(None)
}

/// Whether these cells are among the pattern's, no further off than they could have moved.
fn could_hold(pattern: &Pattern, cells: &[Cell], generations: u64) -> Result<bool> {
    let (Some(first), reach) = (cells.first(), generations as i64 * pattern.rule.reach()) else { return Ok(false) };
    let near = listed(&pattern.cells, bounds(cells).grown(reach));
    let fits = |start: &Cell| {
        cells.iter().all(|cell| near.binary_search(&cell.moved([start.x - first.x, start.y - first.y])).is_ok())
    };
    Ok(near.iter().any(fits))
}
