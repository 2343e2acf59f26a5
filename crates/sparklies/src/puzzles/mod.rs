//! The designers' four kinds of puzzle. Random positions are drawn from a seed until one makes a puzzle that can be
//! solved.
//!
//! A puzzle's link holds only its kind and seed, so the puzzle that a seed gives must never change.

mod solver;

use std::collections::BTreeMap;

use quadrille_core::game::{Random, Rng, Seat};
use quadrille_core::grid::{Cell, Surface};
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result};
use serde::Serialize;

use super::colour::Colour;
use super::engine::{Engine, State};
use super::goal::GoalSpec;
use super::notation::Move;
use super::order::Step;
use super::setup::Setup;
use super::shape::Shape;
use super::shortcuts;

type Draw = fn(&mut Rng) -> Option<Puzzle>;

/// Most positions that are drawn make no puzzle. No seed is known to need this many.
const MAX_DRAWS: usize = 100_000;
const KINDS: [(&str, Draw); 4] = [("pair", pair), ("rotate", rotate), ("enlarge", enlarge), ("chequer", chequer)];

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Puzzle {
    /// The game's options, which hold the position and any goal.
    options: BTreeMap<&'static str, String>,
    /// The fewest deactivations that solve it. For `enlarge`, the most cells that Black can end with.
    best: usize,
    answer: String,
    /// For `enlarge`: the moves that follow from claiming each free cell.
    outcomes: BTreeMap<String, String>,
}

pub(super) fn make(kind: &str, seed: u64) -> Result<Puzzle> {
    let found = (0..).zip(KINDS).find(|(_, (name, _))| name.eq_ignore_ascii_case(kind));
    let (number, (_, draw)) = found.ok_or_else(|| unknown("puzzle", kind, KINDS.map(|(name, _)| name)))?;
    let mut rng = Rng::stream(seed, &[number]);
    (0..MAX_DRAWS).find_map(|_| draw(&mut rng)).ok_or_else(|| Error::input("this seed gives no puzzle; try another"))
}

/// A random position that may become a puzzle.
struct Draft {
    shape: Shape,
    colours: Vec<Colour>,
    owners: Vec<Option<Seat>>,
    active: Vec<Cell>,
}

impl Draft {
    /// Of every ten cells, about `black` are Black's and `white` are White's.
    fn new(size: u16, black: usize, white: usize, rng: &mut Rng) -> Self {
        let shape = Shape::new(Surface::Flat, size);
        let colours = shape.cells().map(|_| Colour::ALL[rng.below(3)]).collect();
        let owners = shape
            .cells()
            .map(|_| Some(rng.below(10)).filter(|&roll| roll < black + white).map(|roll| usize::from(roll >= black)))
            .collect();
        Self { shape, colours, owners, active: Vec::new() }
    }

    /// Puts a quadrille of Black's away from the edge. Returns its cells, starting with the diagonal whose colour beats
    /// the other's.
    fn add_quadrille(&mut self, rng: &mut Rng) -> [Cell; 4] {
        let side = self.shape.board.width();
        let [x, y] = [0; 2].map(|_| 1 + rng.below(usize::from(side) - 3) as u16);
        let (corner, colour) = (y * side + x, Colour::ALL[rng.below(3)]);
        let mut cells = [corner, corner + side + 1, corner + 1, corner + side];
        cells.rotate_left(2 * rng.below(2));
        for (cell, colour) in cells.into_iter().zip([colour, colour, colour.prey(), colour.prey()]) {
            (self.colours[usize::from(cell)], self.owners[usize::from(cell)]) = (colour, Some(0));
        }
        cells
    }

    /// The engine and options that start this position at `step`, or `None` if the game would already be over.
    fn finish(&self, step: &'static str, goal: Option<&str>) -> Option<(Engine<2>, BTreeMap<&'static str, String>)> {
        let owners = self.owners.iter().map(|owner| owner.map_or(0, |seat| seat + 1).to_string()).collect();
        let colours = self.colours.iter().map(|colour| colour.letter()).collect();
        let mut options = BTreeMap::from([
            ("size", self.shape.board.width().to_string()),
            ("colours", colours),
            ("owners", owners),
            ("step", step.to_owned()),
        ]);
        options.extend(goal.map(|goal| ("goal", goal.to_owned())));
        options.extend(
            (!self.active.is_empty()).then(|| ("active", self.shape.board.names(self.active.clone()).join(" "))),
        );
        let setup = Setup {
            colours: Some(self.colours.clone()),
            owners: self.owners.clone(),
            active: self.active.clone(),
            step: super::setup::read_step(step),
            goal: goal.map(|goal| GoalSpec::read(goal, &self.shape)).transpose().ok()?,
            ..Setup::classic(self.shape.clone())
        };
        Some((Engine::new(setup), options)).filter(|(engine, _)| engine.initial.step != Step::Over)
    }

    fn solved(&self, step: &'static str, goal: &str) -> Option<Puzzle> {
        let (engine, options) = self.finish(step, Some(goal))?;
        let moves = solver::shortest(&engine)?;
        let best = moves.iter().filter(|mv| matches!(mv, Move::Deactivate(..))).count();
        Some(Puzzle { options, best, answer: written(&engine, &moves), outcomes: BTreeMap::new() })
    }
}

fn written(engine: &Engine<2>, moves: &[Move]) -> String {
    moves.iter().map(|mv| mv.write(&engine.shape.board)).collect::<Vec<_>>().join(" ")
}

/// Claim one cell and recolour one. Just one block on the board can be made a quadrille that way.
fn pair(rng: &mut Rng) -> Option<Puzzle> {
    let draft = Draft::new(6, 2, 2, rng);
    let (engine, _) = draft.finish("control", Some("quadrille"))?;
    let (patterns, mut made) = (&engine.goal.as_ref()?.0, Vec::new());
    for (_, start) in solver::openings(&engine) {
        for (_, field) in solver::deactivations(&engine, &start) {
            made.extend((0..patterns.len()).filter(|&index| patterns[index].is_met(&field)));
        }
    }
    made.sort_unstable();
    made.dedup();
    (made.len() == 1).then(|| draft.solved("control", "quadrille"))?
}

/// Rotate a quadrille until it has the colours that are shown.
fn rotate(rng: &mut Rng) -> Option<Puzzle> {
    let mut draft = Draft::new(4, 0, 5, rng);
    let cells = draft.add_quadrille(rng);
    draft.active = cells[2..].to_vec();
    let steps = 2 + rng.below(4);
    let wanted = cells.into_iter().enumerate().map(|(index, cell)| {
        // The active diagonal turns first, and then the two alternate.
        let (turns, is_active) =
            if index < 2 { (steps / 2, steps % 2 == 1) } else { (steps.div_ceil(2), steps.is_multiple_of(2)) };
        let colour = (0..turns).fold(draft.colours[usize::from(cell)], |colour, _| colour.prey());
        format!("{}{}{}", draft.shape.board.name(cell), colour.letter(), if is_active { "*" } else { "" })
    });
    draft.solved("deactivate", &wanted.collect::<Vec<_>>().join(" "))
}

/// Claim the one cell that lets a cycling quadrille grow largest.
fn enlarge(rng: &mut Rng) -> Option<Puzzle> {
    let mut draft = Draft::new(7, 1, 1, rng);
    let [trigger, ..] = draft.add_quadrille(rng);
    let (engine, options) = draft.finish("control", None)?;
    let outcome = |cell| {
        let mut moves = vec![
            Move::Control(cell),
            Move::Activate(trigger),
            Move::Deactivate(trigger, draft.colours[usize::from(trigger)]),
        ];
        let after = |moves: &[Move]| {
            moves.iter().fold(engine.initial.clone(), |mut state: State<2>, &mv| {
                engine.make(&mut state, mv);
                state
            })
        };
        moves.extend(shortcuts::expand(&engine, &after(&moves), "cycle").and_then(Result::ok).unwrap_or_default());
        (after(&moves).field.owned_by(0).len() as usize, cell, written(&engine, &moves))
    };
    let mut outcomes: Vec<_> = engine.initial.field.free.into_iter().map(outcome).collect();
    outcomes.sort_unstable();
    let [(second, ..), (best, _, answer)] = outcomes.last_chunk()?.clone();
    let outcomes = outcomes.into_iter().map(|(_, cell, moves)| (draft.shape.board.name(cell), moves)).collect();
    (best >= second + 2).then_some(Puzzle { options, best, answer, outcomes })
}

/// Turn a whole 4×4 of one's own into an active chequer, from one activation.
fn chequer(rng: &mut Rng) -> Option<Puzzle> {
    // Boards that are further from the goal take the solver too long, and it gives up on nearly all of them.
    const MAX_DISTANCE: u32 = 6;
    let draft = Draft::new(4, 10, 0, rng);
    let (engine, _) = draft.finish("activate", Some("chequer"))?;
    (engine.goal.as_ref()?.distance(&engine.initial.field, &engine.near) <= MAX_DISTANCE)
        .then(|| draft.solved("activate", "chequer"))?
}
