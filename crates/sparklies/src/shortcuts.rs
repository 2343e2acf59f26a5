//! Rotate All and cycling. They are shortcuts, not rules, and are recorded as their single moves.
//!
//! `rotate:d4-h8:RG` turns the active red cells of a rectangle green. `cycle:d4-h8` repeats that
//! through the colours for as long as it captures new cells; `cycle:d4-h8:RG` says where to start.

use quadrille_core::game::Seat;
use quadrille_core::grid::Bits;
use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use super::colour::Colour;
use super::engine::{Engine, State};
use super::notation::Move;
use super::order::Step;

pub(super) fn expand<const N: usize>(engine: &Engine<N>, state: &State<N>, text: &str) -> Option<Result<Vec<Move>>> {
    let mut parts = text.split(':');
    let name = parts.next()?;
    let cycles = name.eq_ignore_ascii_case("cycle");
    (cycles || name.eq_ignore_ascii_case("rotate")).then(|| {
        let area = read_area(engine, parts.next())?;
        let step = parts.next().map(read_step).transpose()?;
        if let Some(extra) = parts.next() {
            refuse!("{} is one part too many: write it like rotate:d4-h8:RG", quoted(extra));
        }
        if !engine.is_classic() {
            refuse!("{name} needs a classic turn, since here the other players move between your ticks");
        }
        if state.step != Step::Deactivate {
            refuse!("there is nothing to rotate until a cell is active");
        }
        let mut run = Run::new(engine, state, area);
        match step {
            Some((from, to)) if !cycles => run.rotate(from, to),
            None if !cycles => refuse!("rotate needs a rectangle and two colours, as in rotate:d4-h8:RG"),
            Some((from, to)) if to != from.prey() => refuse!("a cycle starts with RG, GB or BR"),
            Some((from, _)) => run.cycle(from),
            None => run = best_cycle(engine, state, area),
        }
        match run.moves.is_empty() {
            true if cycles => refuse!("cycling this area would capture no new cell"),
            true => refuse!("this area has no active cell of that colour"),
            false => Ok(run.moves),
        }
    })
}

/// A rectangle given by two corners, or else the whole board.
fn read_area<const N: usize>(engine: &Engine<N>, text: Option<&str>) -> Result<Bits<N>> {
    let shape = &engine.shape;
    let Some(text) = text else { return Ok(shape.cells().collect()) };
    let (one, other) = text.split_once('-').unwrap_or((text, text));
    Ok(shape.rectangle(shape.board.read_cell(one)?, shape.board.read_cell(other)?).into_iter().collect())
}

fn read_step(text: &str) -> Result<(Colour, Colour)> {
    let mut colours = text.chars().map(Colour::from_letter);
    match (colours.next(), colours.next(), colours.next()) {
        (Some(Some(from)), Some(Some(to)), None) => Ok((from, to)),
        _ => refuse!("{} is not a step: write two colours, as in RG for red to green", quoted(text)),
    }
}

/// The cycle that gains most, in the fewest moves.
fn best_cycle<'a, const N: usize>(engine: &'a Engine<N>, state: &State<N>, area: Bits<N>) -> Run<'a, N> {
    let mut best = Run::new(engine, state, area);
    for first in Colour::ALL {
        let mut run = Run::new(engine, state, area);
        run.cycle(first);
        if (run.held(), best.moves.len()) > (best.held(), run.moves.len()) {
            best = run;
        }
    }
    best
}

/// Moves made so far inside one area, and where they lead.
struct Run<'a, const N: usize> {
    engine: &'a Engine<N>,
    area: Bits<N>,
    seat: Seat,
    state: State<N>,
    moves: Vec<Move>,
}

impl<'a, const N: usize> Run<'a, N> {
    fn new(engine: &'a Engine<N>, state: &State<N>, area: Bits<N>) -> Self {
        Self { engine, area, seat: state.mover, state: state.clone(), moves: Vec::new() }
    }

    fn held(&self) -> u32 {
        self.state.field.owned_by(self.seat).len()
    }

    /// Deactivates the area's active cells of colour `from`. Cells that this activates wait for the next step.
    fn rotate(&mut self, from: Colour, to: Colour) {
        for cell in self.area & self.state.field.active & self.state.field.coloured(from) {
            if self.state.step != Step::Deactivate {
                break;
            }
            self.moves.push(Move::Deactivate(cell, to));
            self.engine.make(&mut self.state, Move::Deactivate(cell, to));
        }
    }

    fn cycle(&mut self, first: Colour) {
        let steps = self.state.field.growing_steps(&self.engine.near, self.seat, self.area, first);
        for from in first.cycle().take(steps.into()) {
            self.rotate(from, from.prey());
        }
    }
}
