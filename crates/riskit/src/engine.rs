//! Growing, attacking and surrendering. A set of squares is one word, with a bit for each.

use std::hash::{Hash, Hasher};

use quadrille_core::game::{Random, Rng, Seat};
use quadrille_core::grid::{Bits, Board, Cell};

use super::dice::{Dice, Scoring};

pub(super) const SEATS: usize = 4;
pub(super) const SEAT_NAMES: [&str; SEATS] = ["Pink", "Cyan", "Yellow", "Green"];
pub(super) const SIDE: u16 = 8;
pub(super) const CELLS: usize = (SIDE * SIDE) as usize;
/// The offset from a square to each neighbour, in reading order.
pub(super) const DIRECTIONS: [i16; 4] = [-(SIDE as i16), -1, 1, SIDE as i16];

pub(super) type Squares = Bits<1>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Attack {
    pub(super) from: Cell,
    pub(super) to: Cell,
}

/// `None` is a pass.
pub(super) type Move = Option<Attack>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Battle {
    pub(super) turn: u32,
    pub(super) attack: Attack,
    pub(super) defender: Option<Seat>,
    /// The attacker's dice and the defender's. A surrender has none.
    pub(super) dice: Option<[Dice; 2]>,
    pub(super) won: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct State {
    /// The units on each square. The mover's stacks have already grown for this turn.
    pub(super) units: [u32; CELLS],
    pub(super) owned: [Squares; SEATS],
    pub(super) totals: [u32; SEATS],
    pub(super) mover: Seat,
    /// The mover's squares that are strong enough to attack.
    ready: Squares,
    /// The attack that is waiting for its dice.
    pub(super) rolling: Option<Attack>,
    pub(super) is_over: bool,
    pub(super) turn: u32,
    /// What each seat did on its last turn, to be shown.
    pub(super) battles: [Option<Battle>; SEATS],
    /// Who knocked out each seat that is out, and whether it surrendered.
    pub(super) knockouts: [Option<(Seat, bool)>; SEATS],
}

/// The dice are left out, so that a search treats all the rolls with the same outcome as one state.
impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.units, self.owned, self.mover, self.rolling).hash(hasher);
    }
}

impl State {
    #[inline]
    pub(super) fn owner(&self, cell: Cell) -> Option<Seat> {
        self.owned.iter().position(|squares| squares.contains(cell))
    }

    #[inline]
    pub(super) fn stack(&self, cell: Cell) -> u32 {
        self.units[usize::from(cell)]
    }

    /// For each of [`DIRECTIONS`], the squares that can attack in that direction.
    #[inline]
    fn attackers(&self) -> [Squares; 4] {
        const NOT_FIRST_COLUMN: u64 = 0xFEFE_FEFE_FEFE_FEFE;
        let targets = !self.owned[self.mover].word();
        [targets << SIDE, targets << 1 & NOT_FIRST_COLUMN, (targets & NOT_FIRST_COLUMN) >> 1, targets >> SIDE]
            .map(|squares| Squares::from_word(squares) & self.ready)
    }

    /// In reading order of the attacker, and then of the target.
    pub(super) fn attacks(&self) -> impl Iterator<Item = Attack> + use<> {
        let attackers = self.attackers();
        self.ready.into_iter().flat_map(move |from| {
            let open = DIRECTIONS.into_iter().zip(attackers).filter(move |(_, squares)| squares.contains(from));
            open.map(move |(offset, _)| Attack { from, to: from.wrapping_add_signed(offset) })
        })
    }

    fn set_stack(&mut self, cell: Cell, units: u32) {
        let before = std::mem::replace(&mut self.units[usize::from(cell)], units);
        if let Some(owner) = self.owner(cell) {
            self.totals[owner] = self.totals[owner] + units - before;
        }
    }

    /// Gives a square to the mover, with this many units on it.
    fn occupy(&mut self, cell: Cell, units: u32) {
        self.set_stack(cell, 0);
        self.owned.iter_mut().for_each(|squares| *squares -= Squares::only(cell));
        self.owned[self.mover].insert(cell);
        self.set_stack(cell, units);
    }
}

/// The rules, with every option chosen. The options are described in `kind.rs`.
#[derive(Debug)]
pub(super) struct Engine {
    pub(super) board: Board,
    pub(super) starts: Vec<Cell>,
    pub(super) scoring: Scoring,
    pub(super) keeps_ceded_units: bool,
    pub(super) start_units: u32,
    pub(super) neutral_units: u32,
    pub(super) growth: u32,
    pub(super) needs: u32,
    pub(super) may_pass: bool,
    pub(super) surrender: f64,
    pub(super) attacker_wins_ties: bool,
    pub(super) advances_half: bool,
    pub(super) keeps_half: bool,
}

impl Engine {
    pub(super) fn initial_state(&self) -> State {
        let mut state = State {
            units: [self.neutral_units; CELLS],
            owned: [Squares::EMPTY; SEATS],
            totals: [0; SEATS],
            mover: 0,
            ready: Squares::EMPTY,
            rolling: None,
            is_over: false,
            turn: 0,
            battles: [None; SEATS],
            knockouts: [None; SEATS],
        };
        for (seat, &cell) in self.starts.iter().enumerate() {
            state.mover = seat;
            state.occupy(cell, self.start_units);
        }
        self.next_turn(&mut state);
        state
    }

    pub(super) fn can_pass(&self, state: &State) -> bool {
        self.may_pass || state.attackers().iter().all(Squares::is_empty)
    }

    #[inline]
    pub(super) fn draw_move(&self, state: &State, rng: &mut Rng) -> Move {
        let attackers = state.attackers();
        let counts = attackers.map(|squares| squares.len() as usize);
        let mut choice = rng.below((counts.iter().sum::<usize>() + usize::from(self.may_pass)).max(1));
        for ((offset, squares), count) in DIRECTIONS.into_iter().zip(attackers).zip(counts) {
            if choice < count {
                let from = squares.pick(rng.bits());
                return Some(Attack { from, to: from.wrapping_add_signed(offset) });
            }
            choice -= count;
        }
        None
    }

    #[inline]
    pub(super) fn would_surrender(&self, state: &State, defender: Seat) -> bool {
        self.surrender > 0.0
            && f64::from(state.totals[state.mover]) > self.surrender * f64::from(state.totals[defender])
    }

    pub(super) fn make(&self, state: &mut State, mv: Move) {
        let Some(attack) = mv else {
            state.battles[state.mover] = None;
            return self.next_turn(state);
        };
        match state.owner(attack.to).filter(|&defender| self.would_surrender(state, defender)) {
            Some(defender) => {
                for cell in state.owned[defender] {
                    state.occupy(cell, if self.keeps_ceded_units { state.stack(cell) } else { 1 });
                }
                self.finish(
                    state,
                    Battle { turn: state.turn, attack, defender: Some(defender), dice: None, won: true },
                );
            }
            None => state.rolling = Some(attack),
        }
    }

    pub(super) fn fight(&self, state: &mut State, attack: Attack, dice: [Dice; 2]) {
        let order = self.scoring.compare(&dice[0], &dice[1]);
        self.conclude(state, attack, order.is_gt() || (self.attacker_wins_ties && order.is_eq()), dice);
    }

    /// Applies a battle's result. `won` decides it, and the dice are only recorded for display.
    #[inline]
    pub(super) fn conclude(&self, state: &mut State, attack: Attack, won: bool, dice: [Dice; 2]) {
        let (stack, defender) = (state.stack(attack.from), state.owner(attack.to));
        if won {
            let advancing = if self.advances_half { stack / 2 } else { stack - 1 };
            state.set_stack(attack.from, stack - advancing);
            state.occupy(attack.to, advancing);
        } else {
            state.set_stack(attack.from, if self.keeps_half { stack / 2 } else { 1 });
        }
        state.rolling = None;
        self.finish(state, Battle { turn: state.turn, attack, defender, dice: Some(dice), won });
    }

    fn finish(&self, state: &mut State, battle: Battle) {
        state.battles[state.mover] = Some(battle);
        if let Some(loser) = battle.defender.filter(|&defender| state.owned[defender].is_empty()) {
            state.knockouts[loser] = Some((state.mover, battle.dice.is_none()));
            state.is_over = state.knockouts.iter().flatten().count() == self.starts.len() - 1;
        }
        if !state.is_over {
            self.next_turn(state);
        }
    }

    fn next_turn(&self, state: &mut State) {
        state.mover = (state.mover + 1) % SEATS;
        while state.owned[state.mover].is_empty() {
            state.mover = (state.mover + 1) % SEATS;
        }
        state.turn += 1;
        let mut ready = 0;
        state.owned[state.mover].for_each(|cell| {
            let units = &mut state.units[usize::from(cell)];
            *units += self.growth;
            ready |= u64::from(*units >= self.needs) << cell;
        });
        state.ready = Squares::from_word(ready);
        state.totals[state.mover] += self.growth * state.owned[state.mover].len();
    }
}
