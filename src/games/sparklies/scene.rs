//! A position spelled out cell by cell, for the page and `show --json`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::colour::Colour;
use super::engine::{Engine, State, Step};
use crate::game::Seat;
use crate::grid::Bits;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Scene {
    width: u16,
    height: u16,
    step: Step,
    /// By name, in reading order. Empty before the deal.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(test, ts(as = "BTreeMap<String, SceneCell>"))]
    cells: Vec<(String, SceneCell)>,
    /// For each cell that the mover could turn next, what each colour would capture, if anything.
    captures: BTreeMap<String, BTreeMap<Colour, Vec<String>>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SceneCell {
    owner: Option<Seat>,
    colour: Colour,
    active: bool,
}

impl Scene {
    pub(super) fn of<const N: usize>(engine: &Engine<N>, state: &State<N>) -> Self {
        let (board, field) = (&engine.board, &state.field);
        let describe = |cell| {
            let (owner, active) = (field.owner(cell), field.active.contains(cell));
            Some((board.name(cell), SceneCell { owner, colour: field.colour(cell)?, active }))
        };
        let turnable = match state.step {
            Step::Activate => *field.owned_by(state.mover),
            Step::Deactivate => field.active,
            _ => Bits::EMPTY,
        };
        let mut captures: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for (cell, colour) in turnable.into_iter().flat_map(|cell| Colour::ALL.map(|colour| (cell, colour))) {
            for prey in field.captures(&engine.near, state.mover, cell, colour) {
                captures.entry(board.name(cell)).or_default().entry(colour).or_default().push(board.name(prey));
            }
        }
        let cells = board.cells().filter_map(describe).collect();
        Self { width: board.width(), height: board.height(), step: state.step, cells, captures }
    }
}

fn as_object<S: Serializer>(cells: &[(String, SceneCell)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(cells.iter().map(|(name, cell)| (name, cell)))
}

#[test]
fn the_page_knows_these_types() {
    crate::typescript::Declarations::default().with::<Scene>().check("web/games/sparklies/scene.generated.d.ts");
}
