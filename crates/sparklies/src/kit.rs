//! Sparklies on paper. A cell's gem lies on its owner's tile, and a small ring marks it as active.

use quadrille_core::game::{Kit, KitPiece, Random, Rng};
use quadrille_core::grid::Surface;
use quadrille_core::text::{counted, listed};

use super::colour::Colour;
use super::drawing::{self, HALO, INKS, TILES};
use super::engine::Engine;
use super::field::SEAT_NAMES;
use super::order::{Extra, Order, PlayerStep, Step};

const GEM_SIDE: u16 = 60;
const RING_SIDE: u16 = 40;
/// A longer schedule is cut short.
const MAX_STEPS_LISTED: usize = 400;

const CAPTURE: &str = "To recolour an active cell, take its ring off and give it any gem, even the one that it has. It then \
    captures each neighbour whose colour it beats, if that neighbour also touches another cell of yours with the new \
    colour. A captured cell keeps its gem, becomes yours, and gets a ring. You can capture your own cells, to make them \
    active.";

pub(super) fn kit<const N: usize>(engine: &Engine<N>) -> Kit {
    let (shape, mut start) = (&engine.shape, engine.initial.clone());
    let (cells, is_dealt, mut rng) = (shape.cells().count(), start.step == Step::Deal, Rng::new(0));
    if is_dealt {
        engine.deal(&mut start, &shape.cells().map(|_| Colour::ALL[rng.below(3)]).collect::<Vec<_>>());
    }
    let piece = |label: String, count, drawing, side| KitPiece { label, count, drawing, size: (side, side) };
    let gems = Colour::ALL.into_iter().zip(["red", "green", "blue"]).map(|(colour, name)| {
        piece(format!("{name} gem"), (2 * cells).div_ceil(3), drawing::gem(colour).to_owned(), GEM_SIDE)
    });
    let tiles = (0..engine.players).map(|seat| {
        let (fill, ink, initial) = (TILES[seat], INKS[seat], &SEAT_NAMES[seat][..1]);
        let tile = format!(
            r#"<rect x="-41" y="-41" width="82" height="82" rx="8" fill="{fill}" stroke="black"/><text x="-34" y="-27" font-size="13" fill="{ink}">{initial}</text>"#
        );
        piece(format!("{}'s tile", SEAT_NAMES[seat]), cells, tile, KitPiece::SIDE)
    });
    let ring =
        piece("ring".to_owned(), cells.div_ceil(2), format!(r#"<g transform="scale(.42)">{HALO}</g>"#), RING_SIDE);
    Kit {
        board: shape.board.picture(shape.surface, "The board for Sparklies", |_| ("#f3efe6", String::new())),
        size: shape.board.picture_size(shape.surface),
        start: Some(drawing::picture(engine, &start.field)),
        is_dealt,
        pieces: tiles.chain(gems).chain([ring]).collect(),
        rules: rules(engine, is_dealt),
    }
}

fn rules<const N: usize>(engine: &Engine<N>, is_dealt: bool) -> Vec<String> {
    let names: Vec<_> = SEAT_NAMES[..engine.players].iter().map(|&name| name.to_owned()).collect();
    let gems = if is_dealt {
        "Mix the gems, and draw one for each cell."
    } else {
        "Put a gem on each cell, as in the picture."
    };
    let is_owned = engine.shape.cells().any(|cell| engine.initial.field.owner(cell).is_some());
    let tiles = if is_owned { " Some cells start with a tile, as in the picture." } else { "" };
    let joined =
        if engine.shape.surface == Surface::Wrap { ", and opposite edges of the board are joined" } else { "" };
    let end = match engine.goal {
        Some(_) => "This is a puzzle: Black has one turn in which to make the goal that is given above.",
        None => "The game ends the instant that the last free cell is taken. Whoever owns the most cells wins.",
    };
    let first = [
        format!(
            "{} play, in that order. {gems}{tiles} Cells that share a side are neighbours{joined}.",
            listed(&names)
        ),
        "Red beats green, green beats blue, and blue beats red.".to_owned(),
        "To claim a free cell, put one of your tiles under its gem. To activate any cell of yours, put a ring on it."
            .to_owned(),
        CAPTURE.to_owned(),
        order(&engine.order),
    ];
    first.into_iter().chain(engine.initial.extra.map(extra)).chain([end.to_owned()]).collect()
}

fn verb(step: Step) -> &'static str {
    match step {
        Step::Control => "claims",
        Step::Activate => "activates",
        _ => "recolours",
    }
}

fn order(order: &Order) -> String {
    const SKIPPING: &str = "You may pass instead of recolouring, and a step that you cannot take is skipped. Rings stay from round to round.";
    match order {
        Order::Classic => {
            "In your turn, claim a cell and then activate one. Then recolour your active cells, one at a time, \
            until none is left or you choose to stop. Take off any rings that are left."
                .to_owned()
        }
        Order::Ticks(rounds) => format!("{} {SKIPPING}", rounds.in_words()),
        Order::Schedule(steps) => {
            let said = |&PlayerStep { seat, step }: &PlayerStep| format!("{} {}", SEAT_NAMES[seat], verb(step));
            let shown: Vec<_> = steps.iter().take(MAX_STEPS_LISTED).map(said).collect();
            let more = if steps.len() > shown.len() { ", and so on, as in the schedule above" } else { "" };
            format!("Every round has these {}: {}{more}. {SKIPPING}", counted(steps.len(), "step"), shown.join(", "))
        }
    }
}

fn extra(extra: Extra) -> String {
    match extra {
        Extra::Swap => {
            "Instead of making a first move, White may take over Black's cells and place in the order of play."
                .to_owned()
        }
        Extra::Twice { seat, step } => {
            format!("The first time that {} {}, they do so twice.", SEAT_NAMES[seat], verb(step))
        }
        Extra::Placement { seat, depth: 0 } => {
            format!("Before the game, {} claims a cell at the edge.", SEAT_NAMES[seat])
        }
        Extra::Placement { seat, depth } => {
            format!(
                "Before the game, {} claims a cell at most {} from the edge.",
                SEAT_NAMES[seat],
                counted(depth.into(), "step")
            )
        }
    }
}
