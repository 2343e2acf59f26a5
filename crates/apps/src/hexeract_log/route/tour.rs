//! Which mountains to climb, and in what order. It is a travelling salesman's problem, so this is a beam search.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use quadrille_core::Result;
use quadrille_games::hexeract::action::Who;
use quadrille_games::hexeract::shape::{MOST_DIMENSIONS, Place};
use quadrille_games::hexeract::ways::Ways;
use quadrille_games::hexeract::world::{JUMP_FEE, Passage, World};

const STEP: u32 = 10;
const BEAM: usize = 100;
/// What it may add to a step that it takes the weekly move, what a Fencehop may weigh, and whether to think of jumps.
const OUTLOOKS: [(u32, u32, bool); 6] =
    [(1, 1, false), (1, 1, true), (1, 8, true), (1, 25, true), (1, 10_000, false), (10_000, 1, false)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tour {
    weight: u64,
    climbed: [u64; (1 << MOST_DIMENSIONS) / 64],
    last: usize,
    /// Its place in the beam before.
    before: usize,
}

/// Every place on each of a few light ways to enough Vertokens.
pub(super) fn paths(world: &World, who: Who, may_jump: bool, stop: &AtomicBool) -> Result<Vec<Vec<Place>>> {
    let mut paths = Vec::new();
    for (weekly, fencehop, jumps) in OUTLOOKS {
        super::go_on_unless(stop)?;
        paths.push(path(world, who, weekly, fencehop, jumps && may_jump));
    }
    paths.dedup();
    Ok(paths)
}

fn path(world: &World, who: Who, weekly: u32, fencehop: u32, may_jump: bool) -> Vec<Place> {
    let wanted = world.mountains().filter(|&mountain| !world.spaces.holds(who, mountain));
    let stops: Vec<_> = wanted.map(|mountain| world.spaces.place(mountain)).chain([world.place_of(who)]).collect();
    let weigh = |_, passage| match passage {
        Passage::Open => STEP,
        // It cannot be ridden into.
        Passage::Own => STEP + weekly,
        Passage::Barred(price) => STEP + weekly + fencehop * price as u32,
    };
    let jump = may_jump.then_some(STEP + weekly + fencehop * JUMP_FEE as u32);
    let ways: Vec<_> = stops.iter().map(|&from| Ways::explore(world, who, from, weigh, jump, |_, _| true)).collect();

    let start = stops.len() - 1;
    let mut beams = vec![vec![Tour { weight: 0, climbed: [0; _], last: start, before: 0 }]];
    for _ in world.person(who).vertokens..world.variant.win {
        let (mut longer, mut seen) = (Vec::new(), HashSet::new());
        for (before, tour) in beams[beams.len() - 1].iter().enumerate() {
            for next in (0..start).filter(|next| tour.climbed[next / 64] >> (next % 64) & 1 == 0) {
                let (weight, mut climbed) =
                    (tour.weight + u64::from(ways[tour.last].weight(stops[next])), tour.climbed);
                climbed[next / 64] |= 1 << (next % 64);
                longer.push(Tour { weight, climbed, last: next, before });
            }
        }
        longer.sort_unstable();
        beams.push(longer.into_iter().filter(|tour| seen.insert((tour.climbed, tour.last))).take(BEAM).collect());
    }

    let (mut path, mut at) = (Vec::new(), 0);
    for pair in beams.windows(2).rev() {
        let Tour { last, before, .. } = pair[1][at];
        path.extend(ways[pair[0][before].last].back_from(stops[last]));
        at = before;
    }
    path.reverse();
    path
}
