//! Which mountains to climb, and in what order. It is a travelling salesman's problem, so this is a beam search.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use quadrille_core::Result;
use quadrille_games::hexeract::action::Who;
use quadrille_games::hexeract::paths::ShortestPaths;
use quadrille_games::hexeract::shape::{MAX_DIMENSIONS, Point};
use quadrille_games::hexeract::world::{JUMP_FEE, Passage, World};

use super::check_stop;

const STEP: u32 = 10;
const BEAM_WIDTH: usize = 100;
/// Each weighting gives one candidate tour. It has the extra weight of a step that needs the weekly move, the weight of
/// a Fencehop, and whether to consider jumps.
const WEIGHTINGS: [(u32, u32, bool); 6] =
    [(1, 1, false), (1, 1, true), (1, 8, true), (1, 25, true), (1, 10_000, false), (10_000, 1, false)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tour {
    weight: u64,
    climbed: [u64; (1 << MAX_DIMENSIONS) / 64],
    last: usize,
    /// The index of this tour's parent in the previous beam.
    parent: usize,
}

/// A few low-weight tours that collect enough Vertokens to win, each as the list of points that it visits.
pub(super) fn paths(world: &World, who: Who, may_jump: bool, stop: &AtomicBool) -> Result<Vec<Vec<Point>>> {
    let mut paths = Vec::new();
    for (weekly, fencehop, jumps) in WEIGHTINGS {
        paths.push(path(world, who, weekly, fencehop, jumps && may_jump, stop)?);
    }
    paths.dedup();
    Ok(paths)
}

fn path(world: &World, who: Who, weekly: u32, fencehop: u32, may_jump: bool, stop: &AtomicBool) -> Result<Vec<Point>> {
    let wanted = world.mountains().filter(|&mountain| !world.spaces.holds(who, mountain));
    let stops: Vec<_> = wanted.map(|mountain| world.spaces.point(mountain)).chain([world.point_of(who)]).collect();
    let weigh = |_, passage| match passage {
        Passage::Open => STEP,
        // A Movie cannot enter a fenced space, so this needs the weekly move.
        Passage::Own => STEP + weekly,
        Passage::Barred(price) => STEP + weekly + fencehop * price as u32,
    };
    let jump = may_jump.then_some(STEP + weekly + fencehop * JUMP_FEE as u32);
    let mut shortest = Vec::new();
    for &from in &stops {
        check_stop(stop)?;
        shortest.push(ShortestPaths::explore(world, who, from, weigh, jump, |_, _| true));
    }

    let start = stops.len() - 1;
    let mut beams = vec![vec![Tour { weight: 0, climbed: [0; _], last: start, parent: 0 }]];
    for _ in world.person(who).vertokens..world.variant.win {
        check_stop(stop)?;
        let (mut longer, mut seen) = (Vec::new(), HashSet::new());
        for (parent, tour) in beams[beams.len() - 1].iter().enumerate() {
            for next in (0..start).filter(|next| tour.climbed[next / 64] >> (next % 64) & 1 == 0) {
                let (weight, mut climbed) =
                    (tour.weight + u64::from(shortest[tour.last].weight(stops[next])), tour.climbed);
                climbed[next / 64] |= 1 << (next % 64);
                longer.push(Tour { weight, climbed, last: next, parent });
            }
        }
        longer.sort_unstable();
        beams.push(longer.into_iter().filter(|tour| seen.insert((tour.climbed, tour.last))).take(BEAM_WIDTH).collect());
    }

    let (mut path, mut at) = (Vec::new(), 0);
    for pair in beams.windows(2).rev() {
        let Tour { last, parent, .. } = pair[1][at];
        path.extend(shortest[pair[0][parent].last].back_from(stops[last]));
        at = parent;
    }
    path.reverse();
    Ok(path)
}
