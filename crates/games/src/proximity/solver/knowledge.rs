//! What is known of each cell, and what single numbers add to it. Flags are never believed.

use quadrille_core::grid::Cell;

use super::super::field::{Field, Look};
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
    /// The view that was last caught up with.
    seen: Vec<Look>,
    /// Numbers that may still touch an unknown cell.
    clues: Vec<Cell>,
    /// Numbers whose surroundings have changed since they were last looked at.
    stirred: Vec<Cell>,
    safe: Vec<Cell>,
    pub(in super::super) unknown: usize,
    /// Below zero only in a supposition that is false.
    pub(in super::super) mines_left: isize,
}

impl Knowledge {
    pub(in super::super) fn new(rules: &Minefield) -> Self {
        let facts =
            |cell| Facts { status: Status::Unknown, mines_near: 0, unknown_near: rules.around.of(cell).len() as u8 };
        Self {
            cells: rules.board.cells().map(facts).collect(),
            seen: vec![Look::COVERED; rules.board.cell_count()],
            clues: Vec::new(),
            stirred: Vec::new(),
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

    /// Takes in what has been opened since the last view. It starts afresh if this is another game.
    pub(in super::super) fn catch_up(&mut self, rules: &Minefield, view: &Field) {
        // Few cells change from one move to the next, and whole runs compare quickly.
        const RUN: usize = 32;
        if self.seen.len() != view.looks.len() {
            *self = Self::new(rules);
        }
        for (start, looks) in (0..).step_by(RUN).zip(view.looks.chunks(RUN)) {
            if looks.iter().zip(&self.seen[start..]).fold(0, |changes, (now, before)| changes | now.0 ^ before.0) == 0 {
                continue;
            }
            for (cell, &look) in (start..).zip(looks) {
                match (std::mem::replace(&mut self.seen[cell], look).number(), look.number()) {
                    (None, Some(number)) if self.cells[cell].status != Status::Mine => {
                        self.open(rules, cell as Cell, number)
                    }
                    (before, now) if before != now => {
                        *self = Self::new(rules);
                        return self.catch_up(rules, view);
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
            self.stirred.push(cell);
        }
    }

    /// Settles an unknown cell.
    pub(in super::super) fn learn(&mut self, rules: &Minefield, cell: Cell, status: Status) {
        self.count(rules, cell, status, 1);
        let is_clue = |other: &&Cell| {
            let facts = self.cells[usize::from(**other)];
            matches!(facts.status, Status::Open(_)) && facts.unknown_near > 0
        };
        self.stirred.extend(rules.around.of(cell).iter().filter(is_clue));
        if status == Status::Safe {
            self.safe.push(cell);
        }
    }

    /// Settles the cells around every number that has all its mines, or needs all its cells.
    pub(in super::super) fn follow_numbers(&mut self, rules: &Minefield) {
        while let Some(clue) = self.stirred.pop() {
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

    /// Asks a question as if some unknown cells were settled.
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

    /// Counts a cell as settled when `sign` is 1, and takes that back when it is -1.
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
