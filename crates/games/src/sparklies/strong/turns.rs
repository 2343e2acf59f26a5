//! The classic turns that are worth a look, each sketched in about a microsecond.
//!
//! Short chains are found move by move. Once a quadrille is going, what it will capture is worked
//! out for the whole board at once, and the moves are left for `waves.rs` to find.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell};

use super::super::colour::Colour;
use super::super::engine::Engine;
use super::super::field::Field;
use super::super::notation::Move;
use super::ground::Ground;
use super::sparks::{Spark, Sparks};

/// Captures tried in the search for short chains, from each control move.
const PATIENCE: usize = 40;
/// With so few free cells, each is tried as the last to be taken.
const FEW_FREE: u32 = 6;

/// How far from the action a control move may be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Breadth {
    /// Near enough to capture with.
    Near,
    /// Also beside the rivals, or anywhere once few cells are free.
    Wide,
    All,
}

/// A turn, in outline.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sketch<'a, const N: usize> {
    pub(super) control: Option<Cell>,
    /// The activation and the first deactivations. A rotation without any starts from a seed.
    pub(super) moves: &'a [Move],
    /// What rotating should then come to hold.
    pub(super) reach: Option<Bits<N>>,
    /// The free cell that it must take last, since that ends the game.
    pub(super) last: Option<Cell>,
}

/// A way to set a quadrille going that needs no control move.
struct Start<const N: usize> {
    spark: Spark<N>,
    wild: Bits<N>,
    reach: Bits<N>,
}

pub(super) type Report<'a, const N: usize> = &'a mut dyn FnMut(&Field<N>, Sketch<N>);

pub(super) struct Turns<'a, const N: usize> {
    engine: &'a Engine<N>,
    seat: Seat,
    field: &'a Field<N>,
    ground: Ground<'a, N>,
    breadth: Breadth,
    /// What the rotations so far have reached, since many control moves lead to the same.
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
        Self { engine, seat, field, ground: Ground::new(&engine.lattice, field), breadth, reached: Vec::new(), report }
    }

    /// Reports at least one turn, with the field that it leaves.
    pub(super) fn list(mut self, has_control: bool) {
        let (field, lattice, own) = (self.field, self.ground.lattice, *self.field.owned_by(self.seat));
        if has_control && field.free.len() == 1 {
            let control = field.free.first();
            let full = self.controlled(field, control);
            return (self.report)(&full, Sketch { control, ..Sketch::default() });
        }
        let (starts, endings) = self.starts();
        let rolling = starts.iter().fold(Bits::EMPTY, |all, start| all | start.reach);
        let close = lattice.grown(own | rolling, 2) & field.free;
        let controls = if has_control { self.controls(close) } else { Bits::EMPTY };
        for start in &starts {
            // A cell that the rotation takes anyway is a wasted control move, unless the order matters.
            let ends_game = (field.free - start.reach).len() <= 1;
            let wasted = if ends_game { Bits::EMPTY } else { controls & start.reach };
            let tried = (controls - wasted).into_iter().chain(wasted.first()).map(Some);
            for control in tried.chain((!has_control).then_some(None)) {
                self.roll(&start.spark, control, start.wild, start.reach);
            }
        }
        for control in controls.into_iter().map(Some).chain((!has_control).then_some(None)) {
            let only = control.map_or(Bits::EMPTY, Bits::only);
            let field = self.controlled(field, control);
            if only.meets(close) {
                let nearby = lattice.grown(only, if self.breadth == Breadth::All { 6 } else { 2 });
                self.spark_from(&field, control, (own - rolling) & nearby | only);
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
        let (free, lattice) = (self.field.free, self.ground.lattice);
        let inland = free & self.engine.inland[1];
        match self.breadth {
            Breadth::All => free,
            _ if free.len() <= 2 * FEW_FREE => free,
            _ if close.is_empty() && inland.is_empty() => free,
            _ if close.is_empty() => inland,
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
    fn starts(&self) -> (Vec<Start<N>>, Vec<Spark<N>>) {
        let (field, own, mut starts) = (self.field, *self.field.owned_by(self.seat), Vec::new());
        let mut openings = if field.active.is_empty() { own } else { Bits::EMPTY };
        let helped = self.ground.helped(own);
        let seeds = self.ground.seeds(&helped);
        while let Some(wild) = (openings & seeds).first().map(Bits::only) {
            let reach = self.ground.reach(wild, &helped, Bits::EMPTY);
            starts.push(Start { spark: Spark { field: *field, moves: Vec::new() }, wild, reach });
            openings -= reach;
        }
        let openings = self.able(openings, own);
        let sparks = Sparks::search(&self.engine.near, self.seat, field, openings, 4 * PATIENCE);
        if let Some(spark) = sparks.live {
            let (wild, reach) = (spark.field.active, self.reach_of(&spark));
            starts.push(Start { spark, wild, reach });
        }
        (starts, sparks.endings)
    }

    /// Those of `openings` that could capture something.
    fn able(&self, openings: Bits<N>, own: Bits<N>) -> Bits<N> {
        openings & self.ground.lattice.touching(self.ground.prey(openings, &self.ground.helped(own))).0
    }

    fn reach_of(&self, spark: &Spark<N>) -> Bits<N> {
        self.ground.reach(spark.field.active, &self.ground.helped(*spark.field.owned_by(self.seat)), Bits::EMPTY)
    }

    /// The chains that the control move makes possible.
    fn spark_from(&mut self, field: &Field<N>, control: Option<Cell>, openings: Bits<N>) {
        let openings = self.able(openings, *field.owned_by(self.seat));
        if openings.is_empty() {
            return;
        }
        let sparks = Sparks::search(&self.engine.near, self.seat, field, openings, PATIENCE);
        if let Some(spark) = &sparks.live {
            self.roll(spark, control, spark.field.active, spark.field.active);
        }
        // A rotation may fall short of its promise, so the bot's own turns include the sure things too.
        if sparks.live.is_none() || self.breadth == Breadth::All {
            sparks.endings.iter().for_each(|ending| self.end(ending, control));
        }
    }

    /// Rotates from `wild`, which is known to reach `sure`.
    fn roll(&mut self, spark: &Spark<N>, control: Option<Cell>, wild: Bits<N>, sure: Bits<N>) {
        let mut field = self.controlled(&spark.field, control);
        let own = *field.owned_by(self.seat);
        let helped = self.ground.helped(own);
        let (mut reach, mut last) = (self.ground.reach(sure, &helped, Bits::EMPTY), None);
        if field.free.is_empty() {
            reach = wild;
        } else if (field.free - reach).is_empty() {
            // The game ends with the last free cell, so take all else first.
            let latest = self.ground.reach_and_last(wild, &helped, Bits::EMPTY, field.free).1;
            let others = if field.free.len() <= FEW_FREE { field.free } else { Bits::EMPTY };
            let (all, mut most) = (reach, 0);
            for cell in latest.into_iter().chain(others) {
                let taken = self.ground.reach(wild, &helped, Bits::only(cell)) | Bits::only(cell);
                if (field.free - taken).is_empty() && (taken - own).len() > most {
                    (most, reach, last) = ((taken - own).len(), taken, Some(cell));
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
                let dark = if phase % 2 == 0 { self.engine.dark } else { self.ground.lattice.cells - self.engine.dark };
                field.chequer(reach, self.seat, dark, Colour::ALL[phase % 3]);
                (self.report)(&field, Sketch { control, moves: &spark.moves, reach: Some(reach), last });
            }
        }
    }

    /// A chain that has died out, with each colour for the cells that it left active.
    fn end(&mut self, ending: &Spark<N>, control: Option<Cell>) {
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

    /// Spends the activation on changing a colour: the new cell's, or one's own nearby.
    fn recolour(&mut self, field: &Field<N>, control: Option<Cell>, own: Bits<N>) {
        if !field.active.is_empty() {
            return self.end(&Spark { field: *field, moves: Vec::new() }, control);
        }
        let only = control.map_or(own, Bits::only);
        let nearby = if self.breadth > Breadth::Near && own.len() < 4 {
            own & self.ground.lattice.grown(only, 2)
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
