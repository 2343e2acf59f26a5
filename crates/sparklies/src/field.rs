//! The cells' colours, owners and activity, and the capture rule.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell, Symmetry};

use super::colour::Colour;
use super::shape::Shape;

pub(super) const MAX_PLAYERS: usize = 6;
pub(super) const SEAT_NAMES: [&str; MAX_PLAYERS] = ["Black", "White", "Purple", "Orange", "Sky", "Umber"];
/// A rotating quadrille returns to its first colours after this many steps.
const PERIOD: u16 = 6;

/// For each cell, the set of its neighbours and the set of that cell alone. The second is quicker to load than to
/// build.
#[derive(Debug)]
pub(super) struct Neighbours<const N: usize>(Box<[(Bits<N>, Bits<N>)]>);

impl<const N: usize> Neighbours<N> {
    pub(super) fn of(shape: &Shape) -> Self {
        Self(shape.board.cells().map(|cell| (shape.neighbours(cell).collect(), Bits::only(cell))).collect())
    }

    #[inline]
    pub(super) fn around(&self, cell: Cell) -> Bits<N> {
        self.0[usize::from(cell)].0
    }

    #[inline]
    pub(super) fn only(&self, cell: Cell) -> Bits<N> {
        self.0[usize::from(cell)].1
    }
}

/// The colour, owner and activity of every cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Field<const N: usize> {
    colours: [Bits<N>; 3],
    owned: [Bits<N>; MAX_PLAYERS],
    pub(super) free: Bits<N>,
    pub(super) active: Bits<N>,
}

impl<const N: usize> Field<N> {
    /// Cells with these owners, and no colours yet.
    pub(super) fn new(owners: impl Iterator<Item = (Cell, Option<Seat>)>) -> Self {
        let mut field = Self {
            colours: [Bits::EMPTY; 3],
            owned: [Bits::EMPTY; MAX_PLAYERS],
            free: Bits::EMPTY,
            active: Bits::EMPTY,
        };
        for (cell, owner) in owners {
            owner.map_or(&mut field.free, |seat| &mut field.owned[seat]).insert(cell);
        }
        field
    }

    pub(super) fn deal(&mut self, colours: impl Iterator<Item = (Cell, Colour)>) {
        colours.for_each(|(cell, colour)| self.colours[colour as usize].insert(cell));
    }

    pub(super) fn swap_first_two(&mut self) {
        self.owned.swap(0, 1);
    }

    #[inline]
    pub(super) fn coloured(&self, colour: Colour) -> Bits<N> {
        self.colours[colour as usize]
    }

    #[inline]
    pub(super) fn owned_by(&self, seat: Seat) -> &Bits<N> {
        &self.owned[seat]
    }

    /// A cell has no colour before the deal.
    pub(super) fn colour(&self, cell: Cell) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.coloured(colour).contains(cell))
    }

    pub(super) fn owner(&self, cell: Cell) -> Option<Seat> {
        self.owned.iter().position(|cells| cells.contains(cell))
    }

    /// Gives `seat` some cells that no other seat owns.
    #[inline]
    pub(super) fn take(&mut self, cells: Bits<N>, seat: Seat) {
        self.free -= cells;
        self.owned[seat] |= cells;
    }

    /// A score for comparing moves. It rises by one for each free cell that `seat` takes, and by two for each of a
    /// rival's.
    #[inline]
    pub(super) fn material(&self, seat: Seat) -> u32 {
        2 * self.owned[seat].len() + self.free.len()
    }

    #[inline]
    pub(super) fn activated(mut self, cell: Cell) -> Self {
        self.active.insert(cell);
        self
    }

    /// Gives `seat` these cells as a chequer, which is how rotating leaves them.
    #[inline]
    pub(super) fn chequer(&mut self, cells: Bits<N>, seat: Seat, dark: Bits<N>, colour: Colour) {
        self.owned.iter_mut().chain(&mut self.colours).for_each(|set| *set -= cells);
        self.take(cells, seat);
        self.colours[colour as usize] |= cells & dark;
        self.colours[colour.prey() as usize] |= cells - dark;
    }

    /// A quick hash of the colours, the active cells, and the cells of the first `seats` seats.
    #[inline]
    pub(super) fn key(&self, seats: usize) -> u64 {
        let appearance = self.active.mixed_into(self.colours[1].mixed_into(self.colours[0].mixed_into(0)));
        appearance ^ self.owned[..seats].iter().fold(1, |key, cells| cells.mixed_into(key))
    }

    /// Enough sets to tell one field of a game for two from another.
    #[inline]
    pub(super) fn sets_of_two(&self) -> [Bits<N>; 5] {
        [self.colours[0], self.colours[1], self.owned[0], self.owned[1], self.active]
    }

    /// The same with its board turned or mirrored.
    pub(super) fn image(&self, symmetry: &Symmetry) -> Self {
        let image = |cells| symmetry.of_set(cells);
        Self {
            colours: self.colours.map(image),
            owned: self.owned.map(image),
            free: image(self.free),
            active: image(self.active),
        }
    }

    /// What `seat` would capture by deactivating `cell` to `colour`.
    #[inline]
    pub(super) fn captures(&self, near: &Neighbours<N>, seat: Seat, cell: Cell, colour: Colour) -> Bits<N> {
        let allies = (*self.owned_by(seat) & self.coloured(colour)) - near.only(cell);
        let threatened = near.around(cell) & self.coloured(colour.prey());
        let mut captured = Bits::EMPTY;
        threatened.for_each(|prey| {
            if near.around(prey).meets(allies) {
                captured |= near.only(prey);
            }
        });
        captured
    }

    /// Deactivates `cell` to `colour`, and makes the captures.
    #[inline]
    pub(super) fn deactivate(&mut self, near: &Neighbours<N>, seat: Seat, cell: Cell, colour: Colour) {
        let captured = self.captures(near, seat, cell, colour);
        let only = near.only(cell);
        for cells in &mut self.colours {
            *cells -= only;
        }
        self.colours[colour as usize] |= only;
        self.active -= only;
        if !captured.is_empty() {
            self.active |= captured;
            for owned in &mut self.owned {
                *owned -= captured;
            }
            self.take(captured, seat);
        }
    }

    /// The number of steps of cycling `area`, starting with `first`, after which it captures nothing new.
    pub(super) fn growing_steps(mut self, near: &Neighbours<N>, seat: Seat, area: Bits<N>, first: Colour) -> u16 {
        let mut last_gain = 0;
        for (step, from) in (1..).zip(first.cycle()) {
            let held = *self.owned_by(seat);
            for cell in area & self.active & self.coloured(from) {
                self.deactivate(near, seat, cell, from.prey());
            }
            if *self.owned_by(seat) != held {
                last_gain = step;
            }
            if step - last_gain == PERIOD || self.free.is_empty() {
                break;
            }
        }
        last_gain
    }
}
