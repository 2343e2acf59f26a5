//! Separating a pattern into objects: still lifes, oscillators and spaceships.
//!
//! Cells that are near enough to affect a common neighbour form a cluster, and each cluster is run alone. If every
//! cluster repeats, and no two can ever come near each other, the pattern has *settled*: that is all it will ever do.
//! Most clusters have been seen before, so they are looked up by their shape.

mod codes;
mod count;
mod cycle;
mod names;
mod patch;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{Rect, Rule};
pub(crate) use codes::{Coder, MAX_SIDE as MAX_CODED_SIDE};
pub use count::{ObjectCount, count_objects};
use cycle::Cycle;
pub(crate) use cycle::Path;
pub use names::{common_name, fate_of_object, object_name};
pub(crate) use patch::{Cell, bounds, listed, shift_between};
use patch::{Runner, Sets, clusters};

/// What is known is forgotten when it has this many cells.
const MAX_REMEMBERED_CELLS: usize = 1 << 20;

/// How hard to look.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) max_period: u64,
    /// A cluster that does not repeat may be a piece of an object that comes apart in some phases. It is joined to its
    /// nearest neighbours, as many as this, that are within this gap times the rule's range.
    pub(crate) joins: usize,
    pub(crate) max_gap: i64,
}

pub(crate) struct Object {
    /// Its apgcode. If it is too large for one, or has more than two states, this is `ov_` and a code's prefix.
    pub(crate) code: Rc<str>,
    pub(crate) period: u64,
    pub(crate) travels: bool,
}

/// What a cluster does, from its first cell.
pub(crate) struct Behaviour {
    cycle: Cycle,
    path: Path,
    pub(crate) objects: Vec<Object>,
}

pub(crate) struct Cluster {
    pub(crate) cells: Vec<Cell>,
    /// If it repeats.
    pub(crate) behaviour: Option<Rc<Behaviour>>,
}

impl Cluster {
    fn origin(&self) -> [i64; 2] {
        [self.cells[0].x, self.cells[0].y]
    }

    pub(crate) fn path(&self) -> Option<Path> {
        Some(self.behaviour.as_ref()?.path.moved(self.origin()))
    }

    pub(crate) fn objects(&self) -> &[Object] {
        self.behaviour.as_ref().map_or(&[], |behaviour| &behaviour.objects)
    }

    /// Its cells so many generations from now, or ago, if it repeats.
    pub(crate) fn at(&self, generation: i64) -> impl Iterator<Item = Cell> {
        self.behaviour
            .iter()
            .flat_map(move |behaviour| behaviour.cycle.at(generation))
            .map(|cell| cell.moved(self.origin()))
    }

    /// Whether two that move together, and whose boxes are near, could affect each other.
    fn touches(&self, other: &Self, distance: i64) -> bool {
        let (Some(one), Some(two)) = (&self.behaviour, &other.behaviour) else { return false };
        let cells = |cluster: &Self, cycle: &Cycle| {
            let mut cells: Vec<_> =
                cycle.phases.iter().flatten().map(|cell| Cell { state: 1, ..cell.moved(cluster.origin()) }).collect();
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        // Still lifes that were near enough would be one cluster already.
        one.cycle.shift != [0, 0]
            || (one.cycle.period().max(two.cycle.period()) > 1 && {
                let (mine, theirs) = (cells(self, &one.cycle), cells(other, &two.cycle));
                mine.iter().any(|cell| theirs.iter().any(|&other| cell.distance(other) <= distance))
            })
    }
}

/// What a shape does, or the longest period that has been ruled out.
type Known = Result<Rc<Behaviour>, u64>;

pub(crate) struct Separator {
    runner: Runner,
    coder: Option<Coder>,
    flashes: bool,
    /// By the generation's parity, and then by shape.
    known: [FxHashMap<Vec<Cell>, Known>; 2],
    remembered_cells: usize,
    shape: Vec<Cell>,
}

impl Separator {
    /// There is none for triangles, where a shape's fate depends on its place.
    pub(crate) fn new(rule: &Rule) -> Option<Self> {
        let rule = Some(rule.simplified()).filter(|rule| !rule.is_triangular())?;
        let (runner, coder, flashes) = (Runner::new(&rule), Coder::new(&rule), rule.flashes());
        Some(Self { runner, coder, flashes, known: Default::default(), remembered_cells: 0, shape: Vec::new() })
    }

    /// The furthest that two cells can be apart and still have a neighbour in common.
    pub(crate) fn distance(&self) -> i64 {
        2 * self.runner.reach
    }

    /// Sorts cells, which are in reading order, into clusters. `go_on` is asked about each that does not repeat, and may
    /// give up.
    pub(crate) fn clusters(
        &mut self,
        cells: &[Cell],
        is_odd: bool,
        effort: Effort,
        mut go_on: impl FnMut() -> bool,
    ) -> Option<Vec<Cluster>> {
        let is_odd = is_odd && self.flashes;
        let mut all: Vec<_> =
            clusters(cells, self.distance()).into_iter().map(|cells| Cluster { cells, behaviour: None }).collect();
        let mut boxes = None;
        for at in 0..all.len() {
            if !all[at].cells.is_empty() {
                all[at].behaviour = self.behaviour(&all[at].cells, is_odd, effort.max_period);
                if all[at].behaviour.is_none() {
                    let boxes = boxes
                        .get_or_insert_with(|| all.iter().map(|cluster| bounds(&cluster.cells)).collect::<Vec<_>>());
                    (self.complete(&mut all, boxes, at, is_odd, effort) || go_on()).then_some(())?;
                }
            }
        }
        all.retain(|cluster| !cluster.cells.is_empty());
        loop {
            let (mut sets, mut is_joined) = (Sets::new(all.len()), false);
            for (one, other) in companions(&all, self.distance())
                .into_iter()
                .filter(|&(one, other)| all[one].touches(&all[other], self.distance()))
            {
                sets.join(one, other);
                is_joined = true;
            }
            if !is_joined {
                return Some(all);
            }
            let joined = |mut group: Vec<Cluster>| {
                if group.len() == 1 {
                    return group.pop();
                }
                let mut cells: Vec<_> = group.into_iter().flat_map(|cluster| cluster.cells).collect();
                cells.sort_unstable();
                let behaviour = self.behaviour(&cells, is_odd, effort.max_period);
                (behaviour.is_some() || go_on()).then_some(Cluster { cells, behaviour })
            };
            all = sets.groups(all).into_iter().map(joined).collect::<Option<_>>()?;
        }
    }

    /// Joins a cluster to its nearest neighbours if that makes it repeat, and leaves those empty.
    fn complete(&mut self, all: &mut [Cluster], boxes: &[Rect], at: usize, is_odd: bool, effort: Effort) -> bool {
        let (mut members, mut cells) = (vec![at], all[at].cells.clone());
        for _ in 0..effort.joins {
            let rect = bounds(&cells);
            let gap = |other: &Rect| {
                (other.x - rect.right())
                    .max(rect.x - other.right())
                    .max(other.y - rect.bottom())
                    .max(rect.y - other.bottom())
            };
            let near = boxes.iter().map(gap).zip(0..).filter(|&(gap, _)| gap <= effort.max_gap * self.runner.reach);
            let Some((_, nearest)) =
                near.filter(|(_, other)| !members.contains(other) && !all[*other].cells.is_empty()).min()
            else {
                break;
            };
            members.push(nearest);
            cells.extend(&all[nearest].cells);
            cells.sort_unstable();
            if let Some(behaviour) = self.behaviour(&cells, is_odd, effort.max_period) {
                members.iter().for_each(|&member| all[member].cells.clear());
                all[at] = Cluster { cells, behaviour: Some(behaviour) };
                return true;
            }
        }
        false
    }

    /// The answer does not depend on what has been asked before.
    fn behaviour(&mut self, cells: &[Cell], is_odd: bool, max_period: u64) -> Option<Rc<Behaviour>> {
        self.shape.clear();
        self.shape.extend(cells.iter().map(|cell| cell.moved([-cells[0].x, -cells[0].y])));
        match self.known[usize::from(is_odd)].get(&self.shape) {
            Some(Ok(behaviour)) => {
                return Some(Rc::clone(behaviour)).filter(|known| known.cycle.period() <= max_period);
            }
            Some(&Err(ruled_out)) if ruled_out >= max_period => return None,
            _ => {}
        }
        let behaviour = Cycle::of(&mut self.runner, &self.shape, is_odd, self.flashes, max_period).map(|cycle| {
            let objects = cycle.parts(&mut self.runner, self.flashes).iter().map(|part| self.object(part)).collect();
            Rc::new(Behaviour { path: cycle.path(), objects, cycle })
        });
        self.remembered_cells +=
            cells.len() * (1 + behaviour.as_ref().map_or(0, |behaviour| behaviour.cycle.phases.len()));
        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            (self.known, self.remembered_cells) = Default::default();
        }
        self.known[usize::from(is_odd)].insert(self.shape.clone(), behaviour.clone().ok_or(max_period));
        behaviour
    }

    fn object(&self, cycle: &Cycle) -> Object {
        let (period, travels) = (cycle.period(), cycle.shift != [0, 0]);
        // A code stands for an even generation, which matters if the background flashes.
        let phases = cycle.phases.iter().skip(cycle.starts_odd.into()).step_by(1 + usize::from(self.flashes));
        let code = self.coder.as_ref().and_then(|coder| coder.code(phases, period, travels));
        let code = code.unwrap_or_else(|| format!("ov_{}", codes::prefix(cycle.phases[0].len(), period, travels)));
        Object { code: code.into(), period, travels }
    }

    /// Which of the clusters that repeat could some day be hit by another.
    pub(crate) fn on_collision_course(&self, clusters: &[Cluster]) -> Vec<bool> {
        let (paths, mut are_hit) = (by_speed(clusters), vec![false; clusters.len()]);
        let mut later = &paths[..];
        for alike in paths.chunk_by(|one, other| one.1.speed == other.1.speed) {
            later = &later[alike.len()..];
            for ((one, path), (other, other_path)) in
                alike.iter().flat_map(|one| later.iter().map(move |other| (one, other)))
            {
                if path.meets(other_path, self.distance()) {
                    (are_hit[*one], are_hit[*other]) = (true, true);
                }
            }
        }
        are_hit
    }

    /// The clusters, if the cells have settled.
    pub(crate) fn settled(&mut self, cells: &[Cell], is_odd: bool, effort: Effort) -> Option<Vec<Cluster>> {
        self.clusters(cells, is_odd, effort, || false)
            .filter(|clusters| !self.on_collision_course(clusters).contains(&true))
    }
}

/// The indices and paths of the clusters that repeat, in order of speed, and then from the top.
fn by_speed(clusters: &[Cluster]) -> Vec<(usize, Path)> {
    let mut paths: Vec<_> =
        clusters.iter().enumerate().filter_map(|(at, cluster)| Some((at, cluster.path()?))).collect();
    let key = |path: &Path| (path.speed.map(f64::to_bits), path.low[1].floor() as i64);
    paths.sort_unstable_by_key(|(at, path)| (key(path), *at));
    paths
}

/// The pairs of clusters that move together, with their boxes within `distance`.
fn companions(clusters: &[Cluster], distance: i64) -> Vec<(usize, usize)> {
    let (paths, mut pairs) = (by_speed(clusters), Vec::new());
    for (at, (one, path)) in paths.iter().enumerate() {
        let is_level = |(_, other): &&(usize, Path)| {
            other.speed == path.speed && other.low[1] < path.high[1] + distance as f64 + 2.0
        };
        let near = paths[at + 1..].iter().take_while(is_level).filter(|(_, other)| path.meets(other, distance));
        pairs.extend(near.map(|(other, _)| (*one, *other)));
    }
    pairs
}
