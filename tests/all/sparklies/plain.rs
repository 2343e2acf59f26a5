//! Classic Sparklies written to be obviously right: the twin that the bit-set engine is held to.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cell {
    pub(crate) owner: Option<usize>,
    pub(crate) colour: char,
    pub(crate) active: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Move {
    Control(usize),
    Activate(usize),
    Deactivate(usize, char),
    Pass,
}

#[derive(Debug, Clone)]
pub(crate) struct Plain {
    size: usize,
    pub(crate) cells: Vec<Cell>,
    pub(crate) mover: usize,
    moves_this_turn: usize,
}

fn beats(colour: char, other: char) -> bool {
    matches!((colour, other), ('R', 'G') | ('G', 'B') | ('B', 'R'))
}

impl Plain {
    pub(crate) fn new(colours: &str) -> Self {
        let cells: Vec<_> = colours.chars().map(|colour| Cell { owner: None, colour, active: false }).collect();
        Self { size: cells.len().isqrt(), cells, mover: 0, moves_this_turn: 0 }
    }

    pub(crate) fn scores(&self) -> [i64; 2] {
        [0, 1].map(|seat| self.those(|cell| cell.owner == Some(seat)).count() as i64)
    }

    /// Empty when the game is over.
    pub(crate) fn legal(&self) -> Vec<Move> {
        if self.cells.iter().all(|cell| cell.owner.is_some()) {
            return Vec::new();
        }
        match self.moves_this_turn {
            0 => self.those(|cell| cell.owner.is_none()).map(Move::Control).collect(),
            1 => self.those(|cell| cell.owner == Some(self.mover)).map(Move::Activate).collect(),
            _ => (self.those(|cell| cell.active))
                .flat_map(|at| ['R', 'G', 'B'].map(|colour| Move::Deactivate(at, colour)))
                .chain([Move::Pass])
                .collect(),
        }
    }

    pub(crate) fn apply(&mut self, mv: Move) {
        match mv {
            Move::Control(at) => self.cells[at].owner = Some(self.mover),
            Move::Activate(at) => self.cells[at].active = true,
            Move::Deactivate(at, colour) => {
                self.cells[at].colour = colour;
                self.cells[at].active = false;
                for prey in self.captured_by(at) {
                    self.cells[prey].owner = Some(self.mover);
                    self.cells[prey].active = true;
                }
            }
            Move::Pass => self.cells.iter_mut().for_each(|cell| cell.active = false),
        }
        self.moves_this_turn += 1;
        if self.moves_this_turn > 2 && self.cells.iter().all(|cell| !cell.active) {
            self.mover = 1 - self.mover;
            self.moves_this_turn = 0;
        }
    }

    fn captured_by(&self, at: usize) -> Vec<usize> {
        let colour = self.cells[at].colour;
        let is_ally = |other: usize| {
            other != at && self.cells[other].owner == Some(self.mover) && self.cells[other].colour == colour
        };
        let is_prey = |&next: &usize| beats(colour, self.cells[next].colour) && self.neighbours(next).any(is_ally);
        self.neighbours(at).filter(is_prey).collect()
    }

    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        let (x, y, size) = (at % self.size, at / self.size, self.size);
        let sides = [
            (x > 0).then(|| at - 1),
            (x + 1 < size).then(|| at + 1),
            (y > 0).then(|| at - size),
            (y + 1 < size).then(|| at + size),
        ];
        sides.into_iter().flatten()
    }

    fn those(&self, test: impl Fn(&Cell) -> bool) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&at| test(&self.cells[at]))
    }
}
