//! Counting the objects in a pattern as it is now.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use quadrille_core::{Result, refuse};

use super::{Effort, Separator, bounds, listed};
use crate::{Pattern, Rect};

const MAX_POPULATION: u64 = 1_000_000;
const EFFORT: Effort = Effort { max_period: 64, joins: 3, max_gap: 8 };
/// An object that lies over a torus's edge is found if it is no wider than this.
const SEAM: i64 = 48;

/// What [`count_objects`] found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectCount {
    /// How many there are of each, by apgcode.
    pub objects: BTreeMap<String, u64>,
    /// The cells that are not part of anything that repeats within 64 generations.
    pub other_cells: u64,
}

/// Counts the still lifes, oscillators and spaceships. `watch` is called now and then, and may give up.
///
/// ```
/// let count = quadrille_life::count_objects(&"2ob2o$2ob2o!".parse()?, || std::ops::ControlFlow::Continue(()))?;
/// assert_eq!(count.objects["xs4_33"], 2);
/// # Ok::<(), quadrille_core::Error>(())
/// ```
pub fn count_objects(pattern: &Pattern, mut watch: impl FnMut() -> ControlFlow<()>) -> Result<ObjectCount> {
    let Pattern { cells, rule, generation, .. } = pattern.without_marks();
    let Some(mut separator) = Separator::new(&rule) else { refuse!("objects on triangles cannot be counted") };
    let Some(population) = cells.population().to_u64().filter(|&population| population <= MAX_POPULATION) else {
        refuse!("objects are counted among at most {MAX_POPULATION} cells")
    };
    let whole = cells.bounds()?.unwrap_or(Rect::centred(0, 0));
    let (mut list, torus) = (listed(&cells, whole), rule.surface.rect().filter(|_| rule.surface.wraps()));
    if let Some(torus) = torus {
        let shifts = (0..9)
            .filter(|&at| at != 4)
            .map(|at| [(at % 3 - 1) * torus.width as i64, (at / 3 - 1) * torus.height as i64]);
        let copies = shifts.flat_map(|[dx, dy]| {
            listed(&cells, torus.grown(SEAM).moved(-dx, -dy)).into_iter().map(move |cell| cell.moved([dx, dy]))
        });
        list.extend(copies);
        list.sort_unstable();
    }
    let Some(clusters) = separator.clusters(&list, generation.is_odd(), EFFORT, || watch().is_continue()) else {
        refuse!("too much is still changing to count it in time; let it run on first")
    };
    let mut count = ObjectCount { other_cells: population, ..ObjectCount::default() };
    for cluster in clusters.iter().filter(|cluster| cluster.behaviour.is_some()) {
        let rect = bounds(&cluster.cells);
        if torus.is_none_or(|torus| torus.contains(rect.x, rect.y) && torus.grown(SEAM / 2).margin_around(rect) >= 0) {
            count.other_cells = count.other_cells.saturating_sub(cluster.cells.len() as u64);
            cluster.objects().iter().for_each(|object| *count.objects.entry(object.code.to_string()).or_default() += 1);
        }
    }
    Ok(count)
}
