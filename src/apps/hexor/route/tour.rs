//! Which mountains to climb, and in what order. It is a travelling salesman's problem, so this is a beam search.

use std::collections::HashSet;

use crate::games::hexeract::action::Who;
use crate::games::hexeract::shape::{MOST_DIMENSIONS, Place};
use crate::games::hexeract::ways::Ways;
use crate::games::hexeract::world::{JUMP_FEE, Passage, World};

const STEP: u32 = 10;
const BEAM: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tour {
    weight: u64,
    climbed: [u64; (1 << MOST_DIMENSIONS) / 64],
    last: usize,
    /// Its place in the beam before.
    before: usize,
}

/// Every place on a light way to enough Vertokens, when a Fencehop weighs so much and a step weighs 10.
pub(super) fn path(world: &World, who: Who, fencehop: u32, may_jump: bool) -> Vec<Place> {
    let wanted = world.mountains().filter(|&mountain| !world.spaces.holds(who, mountain));
    let stops: Vec<_> = wanted.map(|mountain| world.spaces.place(mountain)).chain([world.place_of(who)]).collect();
    let weigh = |_, passage| match passage {
        Passage::Open => STEP,
        // It cannot be ridden into.
        Passage::Own => STEP + 1,
        Passage::Barred(price) => STEP + 1 + fencehop * price as u32,
    };
    let jump = may_jump.then_some(STEP + 1 + fencehop * JUMP_FEE as u32);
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
