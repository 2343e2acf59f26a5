//! What is known about each cell, and the deductions that follow from single numbers. Flags are ignored.

use quadrille_core::grid::Cell;

use super::super::field::{Field, Tile};
use super::super::setup::Minefield;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Status {
    Unknown,
    Mine,
    /// No mine, but not open yet.
    Safe,
    Open(u8),
}

#[derive(Debug, Clone, Copy)]
struct Facts {
    status: Status,
    mines_near: u8,
    unknown_near: u8,
}

#[derive(Debug, Clone)]
pub(in super::super) struct Knowledge {
    cells: Vec<Facts>,
    /// The tiles as they were at the last update.
    seen: Vec<Tile>,
    /// Numbers that may still touch an unknown cell.
    clues: Vec<Cell>,
    /// Numbers whose surroundings have changed since they were last looked at.
    dirty: Vec<Cell>,
    safe: Vec<Cell>,
    pub(in super::super) unknown: usize,
    /// This is negative only under a false assumption in [`Self::suppose`].
    pub(in super::super) mines_left: isize,
}

impl Knowledge {
    pub(in super::super) fn new(rules: &Minefield) -> Self {
        let facts =
            |cell| Facts { status: Status::Unknown, mines_near: 0, unknown_near: rules.around.of(cell).len() as u8 };
        Self {
            cells: rules.board.cells().map(facts).collect(),
            seen: vec![Tile::COVERED; rules.board.cell_count()],
            clues: Vec::new(),
            dirty: Vec::new(),
            safe: Vec::new(),
            unknown: rules.board.cell_count(),
            mines_left: rules.mines as isize,
        }
    }

    #[inline]
    pub(in super::super) fn status(&self, cell: Cell) -> Status {
        self.cells[usize::from(cell)].status
    }

    #[inline]
    pub(in super::super) fn is_unknown(&self, cell: Cell) -> bool {
        self.status(cell) == Status::Unknown
    }

    pub(in super::super) fn unknown_around(&self, rules: &Minefield, cell: Cell) -> impl Iterator<Item = Cell> {
        rules.around.of(cell).iter().copied().filter(|&other| self.is_unknown(other))
    }

    #[inline]
    pub(super) fn unknown_near(&self, cell: Cell) -> u8 {
        self.cells[usize::from(cell)].unknown_near
    }

    #[inline]
    pub(super) fn mines_near(&self, cell: Cell) -> u8 {
        self.cells[usize::from(cell)].mines_near
    }

    /// How many more mines a number needs.
    #[inline]
    pub(in super::super) fn need(&self, clue: Cell) -> i8 {
        match self.status(clue) {
            Status::Open(number) => number as i8 - self.mines_near(clue) as i8,
            _ => 0,
        }
    }

    /// The numbers that touch an unknown cell.
    pub(in super::super) fn clues(&mut self) -> Vec<Cell> {
        self.clues.retain(|&clue| self.cells[usize::from(clue)].unknown_near > 0);
        self.clues.clone()
    }

    /// Records the cells opened since the last view. It starts afresh if the view is of another game.
    pub(in super::super) fn update_from(&mut self, rules: &Minefield, view: &Field) {
        // Few cells change from one move to the next, and whole runs compare quickly.
        const RUN: usize = 32;
        if self.seen.len() != view.tiles.len() {
            *self = Self::new(rules);
        }
        for (start, tiles) in (0..).step_by(RUN).zip(view.tiles.chunks(RUN)) {
            if tiles.iter().zip(&self.seen[start..]).fold(0, |changes, (now, before)| changes | now.0 ^ before.0) == 0 {
                continue;
            }
            for (cell, &tile) in (start..).zip(tiles) {
                match (std::mem::replace(&mut self.seen[cell], tile).number(), tile.number()) {
                    (None, Some(number)) if self.cells[cell].status != Status::Mine => {
                        self.open(rules, cell as Cell, number)
                    }
                    (before, now) if before != now => {
                        *self = Self::new(rules);
                        return self.update_from(rules, view);
                    }
                    _ => {}
                }
            }
        }
    }

    pub(in super::super) fn open(&mut self, rules: &Minefield, cell: Cell, number: u8) {
        if self.is_unknown(cell) {
            self.learn(rules, cell, Status::Open(number));
        }
        self.cells[usize::from(cell)].status = Status::Open(number);
        if self.unknown_near(cell) > 0 {
            self.clues.push(cell);
            self.dirty.push(cell);
        }
    }

    /// Records the status of a cell that was unknown.
    pub(in super::super) fn learn(&mut self, rules: &Minefield, cell: Cell, status: Status) {
        self.count(rules, cell, status, 1);
        let is_clue = |other: &&Cell| {
            let facts = self.cells[usize::from(**other)];
            matches!(facts.status, Status::Open(_)) && facts.unknown_near > 0
        };
        self.dirty.extend(rules.around.of(cell).iter().filter(is_clue));
        if status == Status::Safe {
            self.safe.push(cell);
        }
    }

    /// Deduces the cells around every number that has all its mines, or needs a mine in all its unknown cells.
    pub(in super::super) fn follow_numbers(&mut self, rules: &Minefield) {
        while let Some(clue) = self.dirty.pop() {
            let status = match (self.need(clue), self.unknown_near(clue) as i8) {
                (_, 0) => continue,
                (0, _) => Status::Safe,
                (need, room) if need == room => Status::Mine,
                _ => continue,
            };
            for &cell in rules.around.of(clue) {
                if self.is_unknown(cell) {
                    self.learn(rules, cell, status);
                }
            }
        }
    }

    pub(super) fn next_safe(&mut self) -> Option<Cell> {
        while self.status(*self.safe.last()?) != Status::Safe {
            self.safe.pop();
        }
        self.safe.last().copied()
    }

    /// Calls `ask` with some unknown cells temporarily given these statuses.
    pub(super) fn suppose<T>(
        &mut self,
        rules: &Minefield,
        cells: &[(Cell, Status)],
        ask: impl FnOnce(&Self) -> T,
    ) -> T {
        cells.iter().for_each(|&(cell, status)| self.count(rules, cell, status, 1));
        let answer = ask(self);
        cells.iter().for_each(|&(cell, status)| self.count(rules, cell, status, -1));
        answer
    }

    /// Sets a cell's status and updates the counts when `sign` is 1, and undoes that when it is -1.
    #[inline]
    fn count(&mut self, rules: &Minefield, cell: Cell, status: Status, sign: i8) {
        let mines = if status == Status::Mine { sign } else { 0 };
        self.cells[usize::from(cell)].status = if sign > 0 { status } else { Status::Unknown };
        self.unknown = self.unknown.wrapping_add_signed((-sign).into());
        self.mines_left -= isize::from(mines);
        for &other in rules.around.of(cell) {
            let facts = &mut self.cells[usize::from(other)];
            facts.unknown_near = facts.unknown_near.wrapping_add_signed(-sign);
            facts.mines_near = facts.mines_near.wrapping_add_signed(mines);
        }
    }
}
