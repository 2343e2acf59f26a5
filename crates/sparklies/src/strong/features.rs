//! The nets' inputs: counts of shapes and threats, for one seat and for its rivals.
//!
//! Fights are counted in cells, so that one net serves every size. In the classic game areas are shares of the board. With
//! ticks a net's output is in cells, so areas are scaled less.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Lattice, once_and_twice};
use quadrille_core::search::learning::{INPUTS, Inputs};
use quadrille_core::search::vectorised;

use super::super::engine::{Engine, State};
use super::super::field::Field;
use super::super::order::Step;
use super::threats::Threats;

/// The number of inputs that describe one side.
const SIDE_INPUTS: usize = 33;
/// How far ahead to look for the end of a round.
const HORIZON: usize = 24;

type Side = [f32; SIDE_INPUTS];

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
    let (cells, width) = (engine.lattice.cells.len() as f32, f32::from(engine.shape.board.width()));
    let scales = match engine.is_classic() {
        true => Scales { area: 4.0 / cells, length: 2.0 / width },
        false => Scales { area: 4.0 / 9.0 / cells.sqrt(), length: 2.0 / 3.0 / width.sqrt() },
    };
    let view = View { engine, field, threats: Threats::new(&engine.lattice, field), scales };
    // With several rivals, each input is the maximum over them.
    let (mut ours, mut theirs, mut lands, mut best_rival) =
        ([0.0; SIDE_INPUTS], [0.0; SIDE_INPUTS], [Bits::EMPTY; 2], 0);
    for other in 0..engine.players {
        let own = *field.owned_by(other);
        let (side, land) = if engine.is_classic() { view.classic_side(own) } else { view.ticks_side(own) };
        lands[usize::from(other != seat)] |= land;
        if other == seat {
            ours = side;
        } else {
            best_rival = best_rival.max(own.len());
            for (theirs, side) in theirs.iter_mut().zip(side) {
                *theirs = if side > *theirs { side } else { *theirs };
            }
        }
    }
    let (margin, free) = (field.owned_by(seat).len() as f32 - best_rival as f32, field.free.len() as f32);
    let territory = territory(&engine.lattice, lands, field.free);
    let (ticks, leader) = engine.order.ticks_before_control(state.player_step(), &state.clock, engine.players, HORIZON);
    let wait = |mover: Seat| ((seat + engine.players - mover) % engine.players) as f32 / (engine.players - 1) as f32;
    let both: [f32; INPUTS - 2 * SIDE_INPUTS] = [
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
    inputs[..SIDE_INPUTS].copy_from_slice(&ours);
    inputs[SIDE_INPUTS..2 * SIDE_INPUTS].copy_from_slice(&theirs);
    inputs[2 * SIDE_INPUTS..].copy_from_slice(&both);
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
    threats: Threats<'a, N>,
    scales: Scales,
}

impl<const N: usize> View<'_, N> {
    /// One side's inputs in the classic game, and the land that it could hold. Most measure how far its rotation
    /// reaches.
    #[inline(always)]
    fn classic_side(&self, own: Bits<N>) -> (Side, Bits<N>) {
        let (lattice, threats, free) = (self.threats.lattice, &self.threats, self.field.free);
        let (foes, helped) = (lattice.cells - free - own, threats.helped(own));
        let starters = threats.starters(&helped);
        let reach = threats.reach(starters & own, &helped, Bits::EMPTY);
        let hull = hull(lattice, own | reach, if lattice.is_hex { 1 } else { usize::MAX });
        let (beside, by_free) = (lattice.touching(hull).0 - hull, threats.helped(free - hull));
        let next = lattice.touching(beside).0 - beside - hull;
        // One control move would open these to the rotation.
        let opened_by_control = threats.prey(reach, &by_free) - reach;
        let starters_by_control = (starters & free) | (threats.starters(&by_free) & own);
        let (at_once, with_help, by_control) =
            (threats.prey(own, &helped), threats.prey(own, &by_free), threats.prey(free - hull, &helped));
        let (rows, columns) = extent(lattice, hull);
        // The reach if this side owned every free cell nearby.
        let best_case = threats.reach(
            reach,
            &threats.helped(own | free & (hull | beside | next)),
            lattice.cells - hull - beside - next,
        );
        let edges = [0, 1, 2, 3].map(|way| hull.meets(lattice.edge(way)));
        let side = [
            self.area(own),
            soft_count(own),
            f32::from(starters.meets(own)),
            self.area(reach),
            self.area(reach & free),
            self.area(reach & foes),
            self.area(hull),
            self.area(hull & foes),
            soft_count(hull),
            rows.max(columns) as f32 * self.scales.length,
            rows.min(columns) as f32 * self.scales.length,
            self.length(beside & free),
            self.length(beside & foes),
            self.length(next & free),
            self.length(next & foes),
            soft_count(opened_by_control & free),
            soft_count(opened_by_control & foes),
            soft_count(starters_by_control),
            soft_count(at_once & free),
            soft_count(at_once & foes),
            soft_count(at_once & own),
            soft_count(with_help & free),
            soft_count(with_help & foes),
            soft_count(by_control & free),
            soft_count(by_control & foes),
            self.length(best_case & next),
            self.length(best_case & foes),
            self.area(hull & self.engine.interior[1]),
            soft_count(own & self.engine.interior[2]),
            edges.into_iter().filter(|&is_met| is_met).count() as f32 / 2.0,
            f32::from(edges[0] && edges[2] || edges[1] && edges[3]),
            self.area(own - lattice.grown(foes, 2)),
            soft_count(own - lattice.touching(own).0),
        ];
        (side, hull)
    }

    /// One side's inputs in a game with ticks, and its land. Most measure its active cells and what they threaten.
    #[inline(always)]
    fn ticks_side(&self, own: Bits<N>) -> (Side, Bits<N>) {
        let (lattice, threats, Field { free, active, .. }) = (self.threats.lattice, &self.threats, *self.field);
        let (foes, own_active, helped) = (lattice.cells - free - own, own & active, threats.helped(own));
        let ((beside, between), (beside_active, between_active)) =
            (lattice.touching(own), lattice.touching(own_active));
        // `now` is the cells that one deactivation could capture, and `soon` is those that need an activation first.
        let (helped_once, helped_twice) = once_and_twice(&helped);
        let mut unhelped = lattice.facing_all(own_active);
        for (way, helped) in unhelped.iter_mut().zip(helped) {
            *way -= helped;
        }
        let now = beside_active & helped_twice | once_and_twice(&unhelped).0 & helped_once;
        let (soon, slowly) = (between & helped_once, between_active - now);
        let (starters, then) =
            (threats.starters(&helped) & own, threats.prey(own_active | now, &helped) - now - between_active);
        let hull = hull(lattice, own | between, 2);
        let ((rows, columns), near_foes) = (extent(lattice, hull), lattice.touching(foes).0);
        let side = [
            self.area(own),
            soft_count(own_active),
            own_active.len() as f32 / 8.0,
            soft_count(now & free),
            soft_count(now & foes),
            soft_count(now & foes & active),
            soft_count((now & own) - active),
            soft_count(slowly - own),
            soft_count((slowly & own) - active),
            soft_count(then - own),
            soft_count(own_active & lattice.touching(now - own_active).0),
            soft_count(own_active & lattice.touching(now - own_active).1),
            soft_count(own_active & near_foes),
            soft_count(now & free & near_foes),
            soft_count(between_active & own),
            soft_count(between_active & foes & active),
            soft_count(own_active - lattice.touching(between).0),
            soft_count(own - beside),
            soft_count(soon & foes & active),
            soft_count(then & foes),
            (rows + columns) as f32 * self.scales.length / 2.0,
            soft_count(soon & free),
            soft_count(soon & foes),
            soft_count(soon & own),
            soft_count(between & foes),
            soft_count(starters & active),
            soft_count(starters),
            self.area(hull & free),
            self.area(hull & foes),
            self.length(beside & free),
            self.area(own & between),
            self.area(own & self.engine.interior[1]),
            soft_count(own & self.engine.interior[2]),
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

/// Counts cells on a concave scale, so that the first few matter most.
#[inline(always)]
fn soft_count<const N: usize>(cells: Bits<N>) -> f32 {
    const COUNTS: [f32; 16] = [0.0, 0.5, 0.85, 1.1, 1.3, 1.45, 1.6, 1.7, 1.8, 1.9, 2.0, 2.05, 2.1, 2.15, 2.2, 2.25];
    COUNTS[(cells.len() as usize).min(COUNTS.len() - 1)]
}

/// Adds every cell that touches two of `cells`, up to `times` times. No chain can pass the hull, which on squares is
/// made of rectangles.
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
