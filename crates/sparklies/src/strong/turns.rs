//! Lists the classic turns that are worth searching. Each is sketched in about a microsecond.
//!
//! Short chains are found move by move. Once a quadrille is going, what it will capture is worked
//! out for the whole board at once, and the moves are left for `waves.rs` to find.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell};

use super::super::colour::Colour;
use super::super::engine::Engine;
use super::super::field::Field;
use super::super::notation::Move;
use super::short_chains::{ShortChain, ShortChains};
use super::threats::Threats;

/// The most captures tried in the search for short chains, for each control move.
const MAX_TRIES: usize = 40;
/// With this many free cells or fewer, each is tried as the last to be taken.
const FEW_FREE: u32 = 6;

/// Which free cells are tried as the control move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Breadth {
    /// Near enough to capture with.
    Near,
    /// Also beside the rivals, or anywhere once few cells are free.
    Wide,
    All,
}

/// A turn in outline: its first moves, and the expected result of any rotation that follows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sketch<'a, const N: usize> {
    pub(super) control: Option<Cell>,
    /// The activation and the first deactivations. If there are none, a rotation begins at one of `Threats::starters`.
    pub(super) moves: &'a [Move],
    /// The cells that the rotation is expected to hold at its end.
    pub(super) reach: Option<Bits<N>>,
    /// The free cell that it must take last, since that ends the game.
    pub(super) last: Option<Cell>,
}

/// A way to start a quadrille without using the control move.
struct Start<const N: usize> {
    chain: ShortChain<N>,
    rotating: Bits<N>,
    reach: Bits<N>,
}

pub(super) type Report<'a, const N: usize> = &'a mut dyn FnMut(&Field<N>, Sketch<N>);

pub(super) struct Turns<'a, const N: usize> {
    engine: &'a Engine<N>,
    seat: Seat,
    field: &'a Field<N>,
    threats: Threats<'a, N>,
    breadth: Breadth,
    /// The results of the rotations so far, to skip duplicates: many control moves lead to the same result.
    reached: Vec<Bits<N>>,
    report: Report<'a, N>,
}

impl<'a, const N: usize> Turns<'a, N> {
    pub(super) fn new(
        engine: &'a Engine<N>,
        seat: Seat,
        field: &'a Field<N>,
        breadth: Breadth,
        report: Report<'a, N>,
    ) -> Self {
        Self {
            engine,
            seat,
            field,
            threats: Threats::new(&engine.lattice, field),
            breadth,
            reached: Vec::new(),
            report,
        }
    }

    /// Reports at least one turn, with the field that it leaves.
    pub(super) fn list(mut self, has_control: bool) {
        let (field, lattice, own) = (self.field, self.threats.lattice, *self.field.owned_by(self.seat));
        if has_control && field.free.len() == 1 {
            let control = field.free.first();
            let full = self.controlled(field, control);
            return (self.report)(&full, Sketch { control, ..Sketch::default() });
        }
        let (starts, endings) = self.starts();
        let rotated = starts.iter().fold(Bits::EMPTY, |all, start| all | start.reach);
        let close = lattice.grown(own | rotated, 2) & field.free;
        let controls = if has_control { self.controls(close) } else { Bits::EMPTY };
        for start in &starts {
            // A cell that the rotation takes anyway is a wasted control move, unless the order matters.
            let ends_game = (field.free - start.reach).len() <= 1;
            let wasted = if ends_game { Bits::EMPTY } else { controls & start.reach };
            let tried = (controls - wasted).into_iter().chain(wasted.first()).map(Some);
            for control in tried.chain((!has_control).then_some(None)) {
                self.rotate(&start.chain, control, start.rotating, start.reach);
            }
        }
        for control in controls.into_iter().map(Some).chain((!has_control).then_some(None)) {
            let only = control.map_or(Bits::EMPTY, Bits::only);
            let field = self.controlled(field, control);
            if only.meets(close) {
                let nearby = lattice.grown(only, if self.breadth == Breadth::All { 6 } else { 2 });
                self.chains_from(&field, control, (own - rotated) & nearby | only);
            }
            if starts.is_empty() {
                for ending in endings.iter().take(if only.meets(close) || !has_control { usize::MAX } else { 1 }) {
                    self.end(ending, control);
                }
            }
            if starts.is_empty() || self.breadth == Breadth::All {
                self.recolour(&field, control, own);
            }
        }
    }

    fn controls(&self, close: Bits<N>) -> Bits<N> {
        let (free, lattice) = (self.field.free, self.threats.lattice);
        let interior = free & self.engine.interior[1];
        match self.breadth {
            Breadth::All => free,
            _ if free.len() <= 2 * FEW_FREE => free,
            _ if close.is_empty() && interior.is_empty() => free,
            _ if close.is_empty() => interior,
            Breadth::Near => close,
            Breadth::Wide => close | lattice.grown(lattice.cells - free, 1) & free,
        }
    }

    fn controlled(&self, field: &Field<N>, control: Option<Cell>) -> Field<N> {
        let mut field = *field;
        field.take(control.map_or(Bits::EMPTY, Bits::only), self.seat);
        field
    }

    /// One start for each part of the mover's land that can rotate, and the best chains that die out.
    fn starts(&self) -> (Vec<Start<N>>, Vec<ShortChain<N>>) {
        let (field, own, mut starts) = (self.field, *self.field.owned_by(self.seat), Vec::new());
        let mut openings = if field.active.is_empty() { own } else { Bits::EMPTY };
        let helped = self.threats.helped(own);
        let starters = self.threats.starters(&helped);
        while let Some(rotating) = (openings & starters).first().map(Bits::only) {
            let reach = self.threats.reach(rotating, &helped, Bits::EMPTY);
            starts.push(Start { chain: ShortChain { field: *field, moves: Vec::new() }, rotating, reach });
            openings -= reach;
        }
        let openings = self.able_to_capture(openings, own);
        let chains = ShortChains::search(&self.engine.near, self.seat, field, openings, 4 * MAX_TRIES);
        if let Some(chain) = chains.endless {
            let (rotating, reach) = (chain.field.active, self.reach_of(&chain));
            starts.push(Start { chain, rotating, reach });
        }
        (starts, chains.endings)
    }

    /// Those of `openings` that could capture something.
    fn able_to_capture(&self, openings: Bits<N>, own: Bits<N>) -> Bits<N> {
        openings & self.threats.lattice.touching(self.threats.prey(openings, &self.threats.helped(own))).0
    }

    fn reach_of(&self, chain: &ShortChain<N>) -> Bits<N> {
        self.threats.reach(chain.field.active, &self.threats.helped(*chain.field.owned_by(self.seat)), Bits::EMPTY)
    }

    /// Reports the chains that the control move makes possible.
    fn chains_from(&mut self, field: &Field<N>, control: Option<Cell>, openings: Bits<N>) {
        let openings = self.able_to_capture(openings, *field.owned_by(self.seat));
        if openings.is_empty() {
            return;
        }
        let chains = ShortChains::search(&self.engine.near, self.seat, field, openings, MAX_TRIES);
        if let Some(chain) = &chains.endless {
            self.rotate(chain, control, chain.field.active, chain.field.active);
        }
        // A rotation may fall short of its sketch, so at the root the chains that die out, which are exact, are listed
        // too.
        if chains.endless.is_none() || self.breadth == Breadth::All {
            chains.endings.iter().for_each(|ending| self.end(ending, control));
        }
    }

    /// Reports a rotation that starts from `rotating`, and is already known to reach `sure`.
    fn rotate(&mut self, chain: &ShortChain<N>, control: Option<Cell>, rotating: Bits<N>, sure: Bits<N>) {
        let mut field = self.controlled(&chain.field, control);
        let own = *field.owned_by(self.seat);
        let helped = self.threats.helped(own);
        let (mut reach, mut last) = (self.threats.reach(sure, &helped, Bits::EMPTY), None);
        if field.free.is_empty() {
            reach = rotating;
        } else if (field.free - reach).is_empty() {
            // The game ends with the last free cell, so take all else first.
            let latest = self.threats.reach_and_last(rotating, &helped, Bits::EMPTY, field.free).1;
            let others = if field.free.len() <= FEW_FREE { field.free } else { Bits::EMPTY };
            let (all, mut max_gain) = (reach, 0);
            for cell in latest.into_iter().chain(others) {
                let taken = self.threats.reach(rotating, &helped, Bits::only(cell)) | Bits::only(cell);
                if (field.free - taken).is_empty() && (taken - own).len() > max_gain {
                    (max_gain, reach, last) = ((taken - own).len(), taken, Some(cell));
                }
                if taken == all {
                    break;
                }
            }
        }
        if self.breadth == Breadth::All || !self.reached.contains(&(reach | own)) {
            if reach != sure || self.reached.is_empty() {
                self.reached.push(reach | own);
            }
            // A rotation can stop in any of its six phases, and which one matters to the turns that follow.
            let phases = if self.breadth == Breadth::All || reach == sure || last.is_some() { 1 } else { 6 };
            for phase in 0..phases {
                let dark =
                    if phase % 2 == 0 { self.engine.dark } else { self.threats.lattice.cells - self.engine.dark };
                field.chequer(reach, self.seat, dark, Colour::ALL[phase % 3]);
                (self.report)(&field, Sketch { control, moves: &chain.moves, reach: Some(reach), last });
            }
        }
    }

    /// Reports a chain that has died out, once for each colour that its remaining active cells could take.
    fn end(&mut self, ending: &ShortChain<N>, control: Option<Cell>) {
        let start = self.controlled(&ending.field, control);
        let mut moves = ending.moves.clone();
        if start.free.is_empty() || start.active.is_empty() {
            return (self.report)(&start, Sketch { control, moves: &moves, ..Sketch::default() });
        }
        for colour in Colour::ALL {
            let mut field = start;
            moves.truncate(ending.moves.len());
            for cell in start.active - start.coloured(colour) {
                if !field.free.is_empty() {
                    field.deactivate(&self.engine.near, self.seat, cell, colour);
                    moves.push(Move::Deactivate(cell, colour));
                }
            }
            (self.report)(&field, Sketch { control, moves: &moves, ..Sketch::default() });
        }
    }

    /// Reports the turns that only change one cell's colour: the newly controlled cell, or an own cell nearby.
    fn recolour(&mut self, field: &Field<N>, control: Option<Cell>, own: Bits<N>) {
        if !field.active.is_empty() {
            return self.end(&ShortChain { field: *field, moves: Vec::new() }, control);
        }
        let only = control.map_or(own, Bits::only);
        let nearby = if self.breadth > Breadth::Near && own.len() < 4 {
            own & self.threats.lattice.grown(only, 2)
        } else {
            Bits::EMPTY
        };
        for (cell, colour) in (only | nearby).into_iter().flat_map(|cell| Colour::ALL.map(|colour| (cell, colour))) {
            if only.contains(cell) || !field.coloured(colour).contains(cell) {
                let mut field = field.activated(cell);
                field.deactivate(&self.engine.near, self.seat, cell, colour);
                let moves = &[Move::Activate(cell), Move::Deactivate(cell, colour)];
                (self.report)(&field, Sketch { control, moves, ..Sketch::default() });
            }
        }
    }
}
