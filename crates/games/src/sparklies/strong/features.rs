//! What the nets are shown: counts of shapes and threats, for one seat and for its rivals.
//!
//! Areas are shares of the board and fights are counted in cells, so that one net serves every size.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Lattice, once_and_twice};
use quadrille_core::search::learning::{INPUTS, Inputs};
use quadrille_core::search::vectorised;

use super::super::engine::{Engine, State};
use super::super::field::Field;
use super::super::order::Step;
use super::ground::Ground;

/// How many describe one side.
const SIDE: usize = 33;
/// How far ahead to look for the end of a round.
const HORIZON: usize = 24;

type Side = [f32; SIDE];

#[inline(never)]
pub(super) fn of<const N: usize>(engine: &Engine<N>, state: &State<N>, seat: Seat) -> Inputs {
    vectorised(
        #[inline(always)]
        || count(engine, state, seat),
    )
}

#[inline(always)]
fn count<const N: usize>(engine: &Engine<N>, state: &State<N>, seat: Seat) -> Inputs {
    let field = &state.field;
    let scales =
        Scales { area: 4.0 / engine.lattice.cells.len() as f32, length: 2.0 / f32::from(engine.shape.board.width()) };
    let view = View { engine, field, ground: Ground::new(&engine.lattice, field), scales };
    // Several rivals are as dangerous in each way as the most dangerous of them.
    let (mut ours, mut theirs, mut lands, mut most) = ([0.0; SIDE], [0.0; SIDE], [Bits::EMPTY; 2], 0);
    for other in 0..engine.players {
        let own = *field.owned_by(other);
        let (side, land) = if engine.is_classic() { view.in_turns(own) } else { view.in_rounds(own) };
        lands[usize::from(other != seat)] |= land;
        if other == seat {
            ours = side;
        } else {
            most = most.max(own.len());
            for (theirs, side) in theirs.iter_mut().zip(side) {
                *theirs = if side > *theirs { side } else { *theirs };
            }
        }
    }
    let (margin, free) = (field.owned_by(seat).len() as f32 - most as f32, field.free.len() as f32);
    let territory = territory(&engine.lattice, lands, field.free);
    let (ticks, leader) = engine.order.outlook(state.slot(), &state.clock, engine.players, HORIZON);
    let wait = |mover: Seat| ((seat + engine.players - mover) % engine.players) as f32 / (engine.players - 1) as f32;
    let both: [f32; INPUTS - 2 * SIDE] = [
        free * scales.area / 2.0,
        4.0 / (free + 1.0),
        margin * scales.area * 2.0,
        (2.0 * margin / (free + 6.0)).clamp(-3.0, 3.0),
        territory[0].len() as f32 * scales.area,
        territory[1].len() as f32 * scales.area,
        scales.length * 4.0,
        f32::from(engine.lattice.wraps),
        2.0 - 4.0 / engine.players as f32,
        wait(state.mover),
        wait(leader),
        f32::from(state.step == Step::Control),
        f32::from(state.step == Step::Activate),
        ticks as f32 / (4 * engine.players) as f32,
    ];
    let mut inputs = [0.0; INPUTS];
    inputs[..SIDE].copy_from_slice(&ours);
    inputs[SIDE..2 * SIDE].copy_from_slice(&theirs);
    inputs[2 * SIDE..].copy_from_slice(&both);
    inputs
}

#[derive(Clone, Copy)]
struct Scales {
    area: f32,
    length: f32,
}

struct View<'a, const N: usize> {
    engine: &'a Engine<N>,
    field: &'a Field<N>,
    ground: Ground<'a, N>,
    scales: Scales,
}

impl<const N: usize> View<'_, N> {
    /// One side of a classic game, and the land that it could hold. All turns on how far its rotation reaches.
    #[inline(always)]
    fn in_turns(&self, own: Bits<N>) -> (Side, Bits<N>) {
        let (lattice, ground, free) = (self.ground.lattice, &self.ground, self.field.free);
        let (foes, helped) = (lattice.cells - free - own, ground.helped(own));
        let seeds = ground.seeds(&helped);
        let reach = ground.reach(seeds & own, &helped, Bits::EMPTY);
        let hull = hull(lattice, own | reach, if lattice.is_hex { 1 } else { usize::MAX });
        let (beside, by_free) = (lattice.touching(hull).0 - hull, ground.helped(free - hull));
        let next = lattice.touching(beside).0 - beside - hull;
        // One control move would open these to the rotation.
        let bites = ground.prey(reach, &by_free) - reach;
        let sparks = (seeds & free) | (ground.seeds(&by_free) & own);
        let (at_once, with_help, by_control) =
            (ground.prey(own, &helped), ground.prey(own, &by_free), ground.prey(free - hull, &helped));
        let (rows, columns) = extent(lattice, hull);
        // As if it had every control move nearby at once.
        let dream = ground.reach(
            reach,
            &ground.helped(own | free & (hull | beside | next)),
            lattice.cells - hull - beside - next,
        );
        let edges = [0, 1, 2, 3].map(|way| hull.meets(lattice.edge(way)));
        let side = [
            self.area(own),
            few(own),
            f32::from(seeds.meets(own)),
            self.area(reach),
            self.area(reach & free),
            self.area(reach & foes),
            self.area(hull),
            self.area(hull & foes),
            few(hull),
            rows.max(columns) as f32 * self.scales.length,
            rows.min(columns) as f32 * self.scales.length,
            self.length(beside & free),
            self.length(beside & foes),
            self.length(next & free),
            self.length(next & foes),
            few(bites & free),
            few(bites & foes),
            few(sparks),
            few(at_once & free),
            few(at_once & foes),
            few(at_once & own),
            few(with_help & free),
            few(with_help & foes),
            few(by_control & free),
            few(by_control & foes),
            self.length(dream & next),
            self.length(dream & foes),
            self.area(hull & self.engine.inland[1]),
            few(own & self.engine.inland[2]),
            edges.into_iter().filter(|&is_met| is_met).count() as f32 / 2.0,
            f32::from(edges[0] && edges[2] || edges[1] && edges[3]),
            self.area(own - lattice.grown(foes, 2)),
            few(own - lattice.touching(own).0),
        ];
        (side, hull)
    }

    /// One side of a game in rounds, and its land. All turns on its active cells, and what they threaten.
    #[inline(always)]
    fn in_rounds(&self, own: Bits<N>) -> (Side, Bits<N>) {
        let (lattice, ground, Field { free, active, .. }) = (self.ground.lattice, &self.ground, *self.field);
        let (foes, awake, helped) = (lattice.cells - free - own, own & active, ground.helped(own));
        let ((beside, between), (beside_awake, between_awake)) = (lattice.touching(own), lattice.touching(awake));
        // Those that one deactivation could capture, and those that an activation would put in that danger.
        let (helped_once, helped_twice) = once_and_twice(&helped);
        let mut unhelped = lattice.ways(awake);
        for (way, helped) in unhelped.iter_mut().zip(helped) {
            *way -= helped;
        }
        let now = beside_awake & helped_twice | once_and_twice(&unhelped).0 & helped_once;
        let (soon, slowly) = (between & helped_once, between_awake - now);
        let (seeds, then) = (ground.seeds(&helped) & own, ground.prey(awake | now, &helped) - now - between_awake);
        let hull = hull(lattice, own | between, 2);
        let ((rows, columns), near_foes) = (extent(lattice, hull), lattice.touching(foes).0);
        let side = [
            self.area(own),
            few(awake),
            awake.len() as f32 / 8.0,
            few(now & free),
            few(now & foes),
            few(now & foes & active),
            few((now & own) - active),
            few(slowly - own),
            few((slowly & own) - active),
            few(then - own),
            few(awake & lattice.touching(now - awake).0),
            few(awake & lattice.touching(now - awake).1),
            few(awake & near_foes),
            few(now & free & near_foes),
            few(between_awake & own),
            few(between_awake & foes & active),
            few(awake - lattice.touching(between).0),
            few(own - beside),
            few(soon & foes & active),
            few(then & foes),
            (rows + columns) as f32 * self.scales.length / 2.0,
            few(soon & free),
            few(soon & foes),
            few(soon & own),
            few(between & foes),
            few(seeds & active),
            few(seeds),
            self.area(hull & free),
            self.area(hull & foes),
            self.length(beside & free),
            self.area(own & between),
            self.area(own & self.engine.inland[1]),
            few(own & self.engine.inland[2]),
        ];
        (side, own)
    }

    #[inline(always)]
    fn area(&self, cells: Bits<N>) -> f32 {
        cells.len() as f32 * self.scales.area
    }

    #[inline(always)]
    fn length(&self, cells: Bits<N>) -> f32 {
        cells.len() as f32 * self.scales.length / 2.0
    }
}

/// A count in which the first few matter most.
#[inline(always)]
fn few<const N: usize>(cells: Bits<N>) -> f32 {
    const COUNTS: [f32; 16] = [0.0, 0.5, 0.85, 1.1, 1.3, 1.45, 1.6, 1.7, 1.8, 1.9, 2.0, 2.05, 2.1, 2.15, 2.2, 2.25];
    COUNTS[(cells.len() as usize).min(COUNTS.len() - 1)]
}

/// Adds every cell that touches two, so many times. No chain gets further, and on squares it makes rectangles.
#[inline(always)]
fn hull<const N: usize>(lattice: &Lattice<N>, mut cells: Bits<N>, times: usize) -> Bits<N> {
    for _ in 0..times {
        let fresh = lattice.touching(cells).1 - cells;
        if fresh.is_empty() {
            break;
        }
        cells |= fresh;
    }
    cells
}

/// The rows and the columns that some rectangles take up.
#[inline(always)]
fn extent<const N: usize>(lattice: &Lattice<N>, cells: Bits<N>) -> (u32, u32) {
    ((cells - lattice.facing(0, cells)).len(), (cells - lattice.facing(1, cells)).len())
}

/// The free cells that are nearer to one land than to the other.
#[inline(always)]
fn territory<const N: usize>(
    lattice: &Lattice<N>,
    [mut ours, mut theirs]: [Bits<N>; 2],
    free: Bits<N>,
) -> [Bits<N>; 2] {
    loop {
        let open = free - ours - theirs;
        let fresh = [lattice.touching(ours).0 & open, lattice.touching(theirs).0 & open];
        if (fresh[0] | fresh[1]).is_empty() {
            return [(ours - theirs) & free, (theirs - ours) & free];
        }
        (ours, theirs) = (ours | fresh[0], theirs | fresh[1]);
    }
}
