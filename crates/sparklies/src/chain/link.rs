//! Links, the steps of the beam search: short runs of moves that usually capture something.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell};

use super::super::colour::Colour;
use super::super::field::{Field, Neighbours};
use super::super::notation::Move;

/// With this many active cells or fewer, a chain is ending, so recolouring without a capture is worth trying too.
const FEW_ACTIVE: u32 = 2;

/// A turn in progress.
#[derive(Clone, Copy)]
pub(super) struct Line<const N: usize> {
    pub(super) field: Field<N>,
    /// The cell that the turn's control move takes, once a link has needed it.
    pub(super) control: Option<Cell>,
    pub(super) control_unused: bool,
    pub(super) deactivations: i32,
}

#[derive(Clone, Copy)]
pub(super) enum Link {
    /// Activates a cell, spending the control move on it if it is free.
    Open(Cell),
    Single(Cell, Colour),
    /// A capture that needs `helper` as its second cell. An active helper is first deactivated to `colour`; a free one
    /// is taken by the control move.
    Helped {
        helper: Cell,
        cell: Cell,
        colour: Colour,
    },
    /// Rotates all active cells through the colours for this many steps, starting with this colour.
    Cycle(Colour, u16),
    /// Turns every active cell to one colour.
    Flood(Colour),
}

impl<const N: usize> Line<N> {
    pub(super) fn ends_game(&self) -> bool {
        self.field.free.len() <= self.control_unused.into()
    }

    /// The ways to activate a cell.
    pub(super) fn openings(&self, seat: Seat) -> impl Iterator<Item = Link> + use<N> {
        (*self.field.owned_by(seat) | self.controllable()).into_iter().map(Link::Open)
    }

    /// Adds the links that could come next.
    pub(super) fn links(&self, near: &Neighbours<N>, seat: Seat, links: &mut Vec<Link>) {
        let field = &self.field;
        let active = field.active.len();
        if active > FEW_ACTIVE {
            links.extend(Colour::ALL.map(Link::Flood));
        }
        for from in Colour::ALL.into_iter().filter(|&from| (field.active & field.coloured(from)).len() > 1) {
            let steps = field.growing_steps(near, seat, Bits::FULL, from);
            links.push(Link::Cycle(from, steps.max(1)));
        }
        for (cell, colour) in field.active.into_iter().flat_map(|cell| Colour::ALL.map(|colour| (cell, colour))) {
            let captured = field.captures(near, seat, cell, colour);
            if !captured.is_empty() || (active <= FEW_ACTIVE && !field.coloured(colour).contains(cell)) {
                links.push(Link::Single(cell, colour));
            }
            let uncaptured = (near.around(cell) & field.coloured(colour.prey())) - captured;
            let within_reach = uncaptured.into_iter().fold(Bits::EMPTY, |reach, prey| reach | near.around(prey));
            let helpers = (field.active - Bits::only(cell)) | (self.controllable() & field.coloured(colour));
            links.extend((within_reach & helpers).into_iter().map(|helper| Link::Helped { helper, cell, colour }));
        }
    }

    /// Plays a link, and reports each of its moves except the control move.
    pub(super) fn follow(&mut self, link: Link, near: &Neighbours<N>, seat: Seat, mut report: impl FnMut(Move)) {
        if let Link::Open(cell) | Link::Helped { helper: cell, .. } = link
            && self.field.free.contains(cell)
        {
            self.field.take(Bits::only(cell), seat);
            (self.control, self.control_unused) = (Some(cell), false);
        }
        let active = self.field.active;
        let mut turn = |line: &mut Self, cells: Bits<N>, colour| {
            for cell in cells {
                if !line.ends_game() {
                    line.field.deactivate(near, seat, cell, colour);
                    line.deactivations += 1;
                    report(Move::Deactivate(cell, colour));
                }
            }
        };
        match link {
            Link::Open(cell) => {
                self.field.active.insert(cell);
                report(Move::Activate(cell));
            }
            Link::Single(cell, colour) => turn(self, Bits::only(cell), colour),
            Link::Helped { helper, cell, colour } => {
                turn(self, active & Bits::only(helper), colour);
                turn(self, Bits::only(cell), colour);
            }
            Link::Cycle(first, steps) => {
                for from in first.cycle().take(steps.into()) {
                    turn(self, self.field.active & self.field.coloured(from), from.prey());
                }
            }
            Link::Flood(colour) => turn(self, active, colour),
        }
    }

    fn controllable(&self) -> Bits<N> {
        if self.control_unused { self.field.free } else { Bits::EMPTY }
    }
}
