//! A slow and obvious implementation of Sparklies: the twin that the bit-set engine is tested against.

use std::collections::VecDeque;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cell {
    pub(crate) owner: Option<usize>,
    pub(crate) colour: char,
    pub(crate) active: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Move {
    Control(usize),
    Activate(usize),
    Deactivate(usize, char),
    Pass,
}

/// A seat, and `C`, `A` or `D`.
pub(crate) type Step = (usize, char);

/// The fields are the options of the same names. With no ticks, until or schedule it is classic.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rules {
    pub(crate) board: &'static str,
    pub(crate) size: i32,
    pub(crate) players: usize,
    pub(crate) ticks: Vec<usize>,
    pub(crate) until: &'static str,
    pub(crate) together: bool,
    pub(crate) leader: &'static str,
    pub(crate) schedule: Vec<Step>,
}

impl Rules {
    /// Each cell's column and row, in reading order.
    pub(crate) fn coordinates(&self) -> Vec<(i32, i32)> {
        let (size, is_hex) = (self.size, self.board == "hex");
        let side = if is_hex { 2 * size - 1 } else { size };
        let all = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
        all.filter(|(x, y)| !is_hex || (size - 1..=3 * size - 3).contains(&(x + y))).collect()
    }

    /// The controls and activations that open a round, with any first ticks among them.
    pub(crate) fn opening(&self, leader: usize) -> Vec<Step> {
        let seats = (0..self.players).map(|offset| (leader + offset) % self.players);
        match self.together {
            true => seats.flat_map(|seat| [(seat, 'C'), (seat, 'A'), (seat, 'D')]).collect(),
            false => seats.clone().map(|seat| (seat, 'C')).chain(seats.map(|seat| (seat, 'A'))).collect(),
        }
    }

    fn neighbours(&self) -> Vec<Vec<usize>> {
        let coordinates = self.coordinates();
        let ways = &[(0, -1), (-1, 0), (1, 0), (0, 1), (1, -1), (-1, 1)][..if self.board == "hex" { 6 } else { 4 }];
        let wrapped = |value: i32| if self.board == "wrap" { value.rem_euclid(self.size) } else { value };
        let at = |x, y| coordinates.binary_search_by_key(&(wrapped(y), wrapped(x)), |&(x, y)| (y, x)).ok();
        coordinates.iter().map(|(x, y)| ways.iter().filter_map(|(dx, dy)| at(x + dx, y + dy)).collect()).collect()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Plain {
    rules: std::rc::Rc<(Rules, Vec<Vec<usize>>)>,
    pub(crate) cells: Vec<Cell>,
    /// The step that is due, and those that are already decided.
    steps: VecDeque<Step>,
    round: usize,
    leader: usize,
    ticks_used: usize,
    passes: usize,
    seen: Vec<(Vec<Cell>, usize)>,
}

fn beats(colour: char, other: char) -> bool {
    matches!((colour, other), ('R', 'G') | ('G', 'B') | ('B', 'R'))
}

impl Plain {
    pub(crate) fn new(rules: &Rules, colours: &str) -> Self {
        let cells = colours.chars().map(|colour| Cell { owner: None, colour, active: false }).collect();
        let rules = std::rc::Rc::new((rules.clone(), rules.neighbours()));
        let mut plain = Self {
            rules,
            cells,
            steps: VecDeque::new(),
            round: 0,
            leader: 0,
            ticks_used: 0,
            passes: 0,
            seen: Vec::new(),
        };
        plain.begin_round();
        plain.skip_what_cannot_be_played();
        plain
    }

    pub(crate) fn mover(&self) -> usize {
        self.steps[0].0
    }

    pub(crate) fn score(&self, seat: usize) -> i64 {
        self.those(|cell| cell.owner == Some(seat)).count() as i64
    }

    /// Empty when the game is over.
    pub(crate) fn legal(&self) -> Vec<Move> {
        let mover = Some(self.mover());
        match self.steps[0].1 {
            _ if self.is_over() => Vec::new(),
            'C' => self.those(|cell| cell.owner.is_none()).map(Move::Control).collect(),
            'A' => self.those(|cell| cell.owner == mover).map(Move::Activate).collect(),
            _ => {
                let active = self.those(|cell| cell.active && cell.owner == mover);
                let mut moves: Vec<_> =
                    active.flat_map(|at| ['R', 'G', 'B'].map(|colour| Move::Deactivate(at, colour))).collect();
                moves.extend((!moves.is_empty()).then_some(Move::Pass));
                moves
            }
        }
    }

    pub(crate) fn apply(&mut self, mv: Move) {
        let mover = self.mover();
        match mv {
            Move::Control(at) => self.cells[at].owner = Some(mover),
            Move::Activate(at) => self.cells[at].active = true,
            Move::Deactivate(at, colour) => {
                self.cells[at].colour = colour;
                self.cells[at].active = false;
                for prey in self.captured_by(at) {
                    self.cells[prey].owner = Some(mover);
                    self.cells[prey].active = true;
                }
            }
            Move::Pass if self.is_classic() => self.cells.iter_mut().for_each(|cell| cell.active = false),
            Move::Pass => {}
        }
        self.passes = if mv == Move::Pass { self.passes + 1 } else { 0 };
        if !(self.is_classic() && self.steps[0].1 == 'D' && self.cells.iter().any(|cell| cell.active)) {
            self.next_step();
            self.skip_what_cannot_be_played();
        }
    }

    fn is_over(&self) -> bool {
        self.cells.iter().all(|cell| cell.owner.is_some())
    }

    fn is_classic(&self) -> bool {
        let rules = &self.rules.0;
        rules.ticks.is_empty() && rules.until.is_empty() && rules.schedule.is_empty()
    }

    fn skip_what_cannot_be_played(&mut self) {
        while !self.is_over() && self.steps[0].1 != 'C' && self.legal().is_empty() {
            self.passes += 1;
            self.next_step();
        }
    }

    fn begin_round(&mut self) {
        let rules = &self.rules.0;
        self.steps = match () {
            () if self.is_classic() => {
                (0..rules.players).flat_map(|seat| [(seat, 'C'), (seat, 'A'), (seat, 'D')]).collect()
            }
            () if rules.schedule.is_empty() => rules.opening(self.leader).into(),
            () => rules.schedule.clone().into(),
        };
        self.ticks_used = if rules.together { rules.players } else { 0 };
        self.seen.clear();
    }

    fn next_step(&mut self) {
        self.steps.pop_front();
        if !self.steps.is_empty() {
            return;
        }
        let rules = &self.rules.clone().0;
        let next = (self.leader + self.ticks_used) % rules.players;
        let goes_on = match rules.until {
            "agreement" => self.passes < rules.players,
            "quiet" => self.cells.iter().any(|cell| cell.active),
            "repetition" => {
                self.seen.push((self.cells.clone(), next));
                self.seen.iter().filter(|&seen| Some(seen) == self.seen.last()).count() < 3
            }
            _ => rules.ticks.get(self.round).or(rules.ticks.last()).is_some_and(|&ticks| self.ticks_used < ticks),
        };
        if goes_on {
            self.ticks_used += 1;
            return self.steps.push_back((next, 'D'));
        }
        let mut rotation = (1..=rules.players).map(|offset| (self.leader + offset) % rules.players);
        self.leader = match rules.leader {
            "fixed" => 0,
            "rotating" => rotation.next().unwrap(),
            "fewest" => rotation.min_by_key(|&seat| self.score(seat)).unwrap(),
            _ => next,
        };
        self.round += 1;
        self.begin_round();
    }

    fn captured_by(&self, at: usize) -> Vec<usize> {
        let (colour, neighbours) = (self.cells[at].colour, &self.rules.1);
        let is_ally = |&other: &usize| {
            other != at && self.cells[other].owner == Some(self.mover()) && self.cells[other].colour == colour
        };
        let is_prey = |&next: &usize| beats(colour, self.cells[next].colour) && neighbours[next].iter().any(is_ally);
        neighbours[at].iter().copied().filter(is_prey).collect()
    }

    fn those(&self, test: impl Fn(&Cell) -> bool) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&at| test(&self.cells[at]))
    }
}

impl Rules {
    pub(crate) fn options(&self) -> Vec<(&'static str, String)> {
        let ticks = self.ticks.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let schedule = self.schedule.iter().map(|(seat, step)| format!("{step}{}", seat + 1)).collect();
        let all = [
            ("board", self.board.to_owned()),
            ("size", self.size.to_string()),
            ("players", self.players.to_string()),
            ("ticks", ticks),
            ("until", self.until.to_owned()),
            ("opening", if self.together { "together" } else { "" }.to_owned()),
            ("leader", self.leader.to_owned()),
            ("schedule", schedule),
        ];
        all.into_iter().filter(|(_, value)| !value.is_empty()).collect()
    }
}
