//! A position spelled out cell by cell, for the page and `show --json`.

use std::collections::BTreeMap;

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, CellName, Surface};
use serde::{Serialize, Serializer};

use super::colour::Colour;
use super::engine::{Engine, State};
use super::order::{PlayerStep, RoundLength, Step};

const STEPS_AHEAD: usize = 24;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Scene {
    width: u16,
    height: u16,
    surface: Surface,
    step: Step,
    /// The current round, in a game with ticks or a schedule. The classic game has none.
    round: Option<Round>,
    /// This step and those after it, as far as they can be foreseen. One with no legal move will be skipped.
    ahead: Vec<PlayerStep>,
    /// By name, in reading order. Empty before the deal.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(test, ts(as = "BTreeMap<String, SceneCell>"))]
    cells: Vec<(CellName, SceneCell)>,
    /// For each cell that the mover could deactivate next, what each colour would capture, if anything.
    #[cfg_attr(test, ts(as = "BTreeMap<String, BTreeMap<Colour, Vec<String>>>"))]
    captures: BTreeMap<CellName, BTreeMap<Colour, Vec<CellName>>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SceneCell {
    owner: Option<Seat>,
    colour: Colour,
    active: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Round {
    /// The round's number, from 1.
    number: usize,
    /// The number of steps so far in this round.
    steps: usize,
    /// The ticks left in this round, unless it is open (has no fixed length).
    ticks_left: Option<usize>,
    /// What ends an open round.
    until: Option<&'static str>,
    /// The position has occurred twice, and a third time will end the round.
    repeated: bool,
}

impl Round {
    fn of<const N: usize>(engine: &Engine<N>, state: &State<N>) -> Self {
        let until = engine.order.open_end().map(|length| match length {
            RoundLength::Agreement => "agreement",
            RoundLength::Quiet => "quiet",
            _ => "repetition",
        });
        let (clock, ticks_left) = (&state.clock, engine.order.ticks_left(&state.clock, engine.players));
        Self { number: clock.round + 1, steps: clock.index, ticks_left, until, repeated: clock.has_repeated }
    }
}

impl Scene {
    pub(super) fn of<const N: usize>(engine: &Engine<N>, state: &State<N>) -> Self {
        let (board, field) = (&engine.shape.board, &state.field);
        let describe = |cell| {
            let (owner, active) = (field.owner(cell), field.active.contains(cell));
            Some((board.inline_name(cell), SceneCell { owner, colour: field.colour(cell)?, active }))
        };
        let turnable = match state.step {
            Step::Activate => *field.owned_by(state.mover),
            Step::Deactivate => state.movers_active_cells(),
            _ => Bits::EMPTY,
        };
        let mut captures: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for (cell, colour) in turnable.into_iter().flat_map(|cell| Colour::ALL.map(|colour| (cell, colour))) {
            for prey in field.captures(&engine.near, state.mover, cell, colour) {
                captures
                    .entry(board.inline_name(cell))
                    .or_default()
                    .entry(colour)
                    .or_default()
                    .push(board.inline_name(prey));
            }
        }
        let cells = board.cells().filter_map(describe).collect();
        let (round, ahead) = (
            (!engine.is_classic()).then(|| Round::of(engine, state)),
            engine.steps_ahead(state).take(STEPS_AHEAD).collect(),
        );
        Self {
            width: board.width(),
            height: board.height(),
            surface: engine.shape.surface,
            step: state.step,
            round,
            ahead,
            cells,
            captures,
        }
    }
}

fn as_object<S: Serializer>(cells: &[(CellName, SceneCell)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(cells.iter().map(|(name, cell)| (name, cell)))
}

#[test]
fn the_page_knows_these_types() {
    quadrille_core::testing::Declarations::default()
        .with::<Scene>()
        .with::<super::puzzles::Puzzle>()
        .check("web/games/sparklies/scene.generated.d.ts");
}
