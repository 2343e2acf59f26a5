//! Making moves, on bit sets. One engine plays every variant, with the board and the order as data.

use quadrille_core::game::{Random, Record, Rng, Seat};
use quadrille_core::grid::{Bits, Lattice, Symmetry};
use quadrille_core::{Result, refuse};

use super::colour::Colour;
use super::field::{Field, Neighbours, SEAT_NAMES};
use super::goal::Goal;
use super::notation::Move;
use super::order::{Clock, Extra, Order, PlayerStep, Step, next_seat};
use super::setup::Setup;
use super::shape::Shape;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct State<const N: usize> {
    pub(super) field: Field<N>,
    pub(super) mover: Seat,
    pub(super) step: Step,
    /// Only ordinary classic turns remain, so moves can take a fast path that ignores `clock` and `extra`.
    pub(super) is_plain: bool,
    pub(super) extra: Option<Extra>,
    pub(super) clock: Clock,
}

impl<const N: usize> State<N> {
    pub(super) fn player_step(&self) -> PlayerStep {
        PlayerStep { seat: self.mover, step: self.step }
    }

    /// The cells that the mover could deactivate.
    #[inline]
    pub(super) fn movers_active_cells(&self) -> Bits<N> {
        self.field.active & *self.field.owned_by(self.mover)
    }

    pub(super) fn may_swap(&self) -> bool {
        self.extra == Some(Extra::Swap) && self.mover == 1 && self.field.owned_by(0) != &Bits::EMPTY
    }
}

/// The rules for one board, whose cells fit in `N` words.
#[derive(Debug)]
pub(super) struct Engine<const N: usize> {
    pub(super) shape: Shape,
    pub(super) near: Neighbours<N>,
    pub(super) lattice: Lattice<N>,
    /// Three nested central regions: the cells off the edge, those at least halfway in, and those at the very centre.
    pub(super) interior: [Bits<N>; 3],
    /// The cells that would be dark on a chessboard.
    pub(super) dark: Bits<N>,
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) players: usize,
    pub(super) order: Order,
    /// With a goal, Black has one turn in which to reach it, even on a full board.
    pub(super) goal: Option<Goal<N>>,
    /// The first step of the game, after any handicap placement.
    opening: PlayerStep,
    pub(super) initial: State<N>,
    pub(super) move_cap: usize,
}

impl<const N: usize> Engine<N> {
    pub(super) fn new(setup: Setup) -> Self {
        let Setup { shape, players, order, extra, .. } = setup;
        let mut field = Field::new(shape.cells().zip(setup.owners));
        field.active = setup.active.into_iter().collect();
        let goal = setup.goal.map(|aim| Goal::new(&aim, &shape));
        let opening = setup.step.map_or(order.first(), |step| PlayerStep { seat: 0, step });
        let initial = State { field, mover: 0, step: Step::Deal, is_plain: false, extra, clock: Clock::default() };
        // Rotating a block across a large board takes many moves for each cell.
        let move_cap =
            (order.steps_per_control(players).max(200) * shape.cells().count()).clamp(10_000, Record::MAX_MOVES / 2);
        let (board, deepest) = (&shape.board, (shape.board.width() - 1) / 2);
        let lattice = Lattice::new(board, shape.surface);
        let interior = [1, deepest.div_ceil(2), deepest - deepest / 4]
            .map(|steps| shape.cells().filter(|&cell| shape.depth(cell) >= steps).collect());
        let dark =
            shape.cells().filter(|&cell| (board.coordinates(cell).0 + board.coordinates(cell).1) % 2 == 0).collect();
        let mut engine = Self {
            near: Neighbours::of(&shape),
            symmetries: Symmetry::all(&shape.board, shape.surface),
            lattice,
            interior,
            dark,
            shape,
            players,
            order,
            goal,
            opening,
            initial: initial.clone(),
            move_cap,
        };
        if let Some(colours) = &setup.colours {
            let mut dealt = initial;
            engine.deal(&mut dealt, colours);
            engine.initial = dealt;
        }
        engine
    }

    pub(super) fn is_classic(&self) -> bool {
        matches!(self.order, Order::Classic)
    }

    pub(super) fn deal(&self, state: &mut State<N>, colours: &[Colour]) {
        state.field.deal(self.shape.cells().zip(colours.iter().copied()));
        match state.extra {
            _ if self.has_ended(state) => state.step = Step::Over,
            Some(Extra::Placement { seat, .. }) => (state.mover, state.step) = (seat, Step::Control),
            _ => self.skip_to_playable(state, self.opening),
        }
    }

    /// Makes a legal move.
    #[inline(always)]
    pub(super) fn make(&self, state: &mut State<N>, mv: Move) {
        self.make_as(state.is_plain, state, mv);
    }

    pub(super) fn after(&self, state: &State<N>, mv: Move) -> State<N> {
        let mut next = state.clone();
        self.make(&mut next, mv);
        next
    }

    /// Plays up to `max_moves` random moves, and returns how many. Without `PLAIN` it stops once the state becomes
    /// plain. Compiling a separate loop for each case is about 10% faster.
    #[inline(never)]
    pub(super) fn random_run<const PLAIN: bool>(&self, state: &mut State<N>, rng: &mut Rng, max_moves: usize) -> usize {
        let (mut local_rng, mut left) = (rng.clone(), max_moves);
        while left > 0 && state.step != Step::Over && (PLAIN || !state.is_plain) {
            self.make_as(PLAIN, state, self.draw_as(PLAIN, state, local_rng.bits()));
            left -= 1;
        }
        *rng = local_rng;
        max_moves - left
    }

    // Inlining this into every bot would make a development build recompile them all after any change to the rules.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn make_as(&self, is_plain: bool, state: &mut State<N>, mv: Move) {
        let field = &mut state.field;
        match mv {
            Move::Control(cell) => {
                field.take(self.near.only(cell), state.mover);
                if is_plain {
                    return state.step = if field.free.is_empty() { Step::Over } else { Step::Activate };
                }
                if !field.free.is_empty() && self.advance_opening(state) {
                    return;
                }
            }
            Move::Activate(cell) => {
                field.active.insert(cell);
                if is_plain {
                    return state.step = Step::Deactivate;
                }
                if self.advance_opening(state) {
                    return;
                }
            }
            Move::Deactivate(cell, colour) => {
                field.deactivate(&self.near, state.mover, cell, colour);
                if is_plain {
                    if field.active.is_empty() {
                        self.end_turn(state);
                    } else if field.free.is_empty() {
                        state.step = Step::Over;
                    }
                    return;
                }
                if self.advance_tick(state) {
                    return;
                }
            }
            Move::Pass if is_plain => return self.end_turn(state),
            Move::Pass if self.advance_tick(state) => return,
            Move::Pass => {}
            Move::Swap => return self.swap(state),
        }
        self.advance(state, mv == Move::Pass);
    }

    /// The fast path through a round's opening, where the step after a control or an activation is always playable.
    /// Returns whether it applied.
    #[inline(always)]
    fn advance_opening(&self, state: &mut State<N>) -> bool {
        let Order::Ticks(rounds) = &self.order else { return false };
        let next = rounds.opening_step(state.clock.index + 1, &state.clock, self.players);
        let Some(player_step) = next.filter(|_| state.extra.is_none()) else { return false };
        (state.clock.index, state.clock.passes) = (state.clock.index + 1, 0);
        (state.mover, state.step) = (player_step.seat, player_step.step);
        true
    }

    /// The fast path from one tick to the next playable one in the same round. Returns whether it found one.
    #[inline(always)]
    fn advance_tick(&self, state: &mut State<N>) -> bool {
        let (field, clock) = (&state.field, &mut state.clock);
        if clock.index >= clock.last_tick || field.active.is_empty() || field.free.is_empty() || state.extra.is_some() {
            return false;
        }
        while clock.index < clock.last_tick {
            (clock.index, state.mover) = (clock.index + 1, next_seat(state.mover, self.players));
            if field.active.meets(*field.owned_by(state.mover)) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn end_turn(&self, state: &mut State<N>) {
        state.field.active = Bits::EMPTY;
        (state.mover, state.step) = (next_seat(state.mover, self.players), Step::Control);
    }

    /// Applies the swap rule: the players exchange positions, so Black takes the step that White was about to take.
    #[cold]
    fn swap(&self, state: &mut State<N>) {
        state.field.swap_first_two();
        state.clock.swap();
        state.extra = None;
        self.skip_to_playable(state, PlayerStep { seat: 0, step: state.step });
    }

    #[inline]
    fn has_ended(&self, state: &State<N>) -> bool {
        self.goal.as_ref().map_or(state.field.free.is_empty(), |goal| goal.is_met(&state.field))
    }

    /// The general path: finds the next step after a move in anything but a plain classic turn.
    fn advance(&self, state: &mut State<N>, passed: bool) {
        let done = state.player_step();
        state.clock.passes = if passed { state.clock.passes + 1 } else { 0 };
        if self.has_ended(state) {
            return state.step = Step::Over;
        }
        if let Some(player_step) = state.extra.and_then(|extra| self.use_extra(state, extra)) {
            return self.skip_to_playable(state, player_step);
        }
        if self.is_classic() && done.step == Step::Deactivate {
            if !passed && !state.field.active.is_empty() {
                return;
            }
            state.field.active = Bits::EMPTY;
            if self.goal.is_some() {
                return state.step = Step::Over;
            }
        }
        let next = self.order.after(done, &mut state.clock, &state.field, self.players);
        self.skip_to_playable(state, next);
    }

    /// Clears the extra if the last move used it up, and returns the step that it inserts, if any.
    #[cold]
    fn use_extra(&self, state: &mut State<N>, extra: Extra) -> Option<PlayerStep> {
        let (is_spent, player_step) = match extra {
            Extra::Placement { .. } => (true, Some(self.opening)),
            Extra::Twice { .. } if state.clock.round > 0 => (true, None),
            // A classic turn has no limit on its deactivations, so an extra one changes nothing.
            Extra::Twice { step: Step::Deactivate, .. } if self.is_classic() => (true, None),
            Extra::Twice { seat, step } => {
                (state.player_step() == PlayerStep { seat, step }, Some(state.player_step()))
            }
            Extra::Swap => (state.may_swap(), None),
        };
        state.extra = state.extra.filter(|_| !is_spent);
        player_step.filter(|_| is_spent)
    }

    /// Moves to `next`, or to the first step after it that has a legal move. A skipped step counts as a pass.
    #[inline(always)]
    fn skip_to_playable(&self, state: &mut State<N>, mut next: PlayerStep) {
        loop {
            let owned = *state.field.owned_by(next.seat);
            match next.step {
                Step::Activate if owned.is_empty() => {}
                Step::Deactivate if state.field.active.is_empty() => {
                    next = self.order.skip_idle_ticks(next, &mut state.clock, self.players)
                }
                Step::Deactivate if !state.field.active.meets(owned) => {}
                _ => break,
            }
            state.clock.passes += 1;
            next = self.order.after(next, &mut state.clock, &state.field, self.players);
        }
        (state.mover, state.step) = (next.seat, next.step);
        if self.is_classic() {
            state.is_plain = state.extra.is_none() && self.goal.is_none();
        }
    }

    /// This step and those after it, as far as they can be foreseen.
    pub(super) fn steps_ahead(&self, state: &State<N>) -> impl Iterator<Item = PlayerStep> {
        let is_placing = matches!(state.extra, Some(Extra::Placement { .. }));
        let (first, mut extra) = (if is_placing { self.opening } else { state.player_step() }, state.extra);
        let doubled = self.order.ahead(first, &state.clock, &state.field, self.players).flat_map(move |player_step| {
            let is_twice = extra
                .take_if(|extra| *extra == Extra::Twice { seat: player_step.seat, step: player_step.step })
                .is_some();
            std::iter::repeat_n(player_step, 1 + usize::from(is_twice))
        });
        let is_live = !matches!(state.step, Step::Deal | Step::Over);
        is_placing.then_some(state.player_step()).into_iter().chain(doubled).take_while(move |_| is_live)
    }

    fn controllable(&self, state: &State<N>) -> Bits<N> {
        match state.extra {
            Some(Extra::Placement { depth, .. }) => {
                state.field.free.into_iter().filter(|&cell| self.shape.depth(cell) <= depth).collect()
            }
            _ => state.field.free,
        }
    }

    pub(super) fn list_moves(&self, state: &State<N>, moves: &mut Vec<Move>) {
        match state.step {
            Step::Control => moves.extend(self.controllable(state).into_iter().map(Move::Control)),
            Step::Activate => moves.extend(state.field.owned_by(state.mover).into_iter().map(Move::Activate)),
            Step::Deactivate => {
                for cell in state.movers_active_cells() {
                    moves.extend(Colour::ALL.map(|colour| Move::Deactivate(cell, colour)));
                }
                moves.push(Move::Pass);
            }
            Step::Deal | Step::Over => return,
        }
        moves.extend(state.may_swap().then_some(Move::Swap));
    }

    #[inline(always)]
    pub(super) fn draw_move(&self, state: &State<N>, rng: &mut Rng) -> Move {
        self.draw_as(state.is_plain, state, rng.bits())
    }

    #[inline(always)]
    fn draw_as(&self, is_plain: bool, state: &State<N>, roll: u64) -> Move {
        let field = &state.field;
        let deactivation = |cells: &Bits<N>| match cells.pick_slot::<3>(roll) {
            Some((cell, colour)) => Move::Deactivate(cell, Colour::ALL[colour as usize]),
            None => Move::Pass,
        };
        match state.step {
            _ if !is_plain && state.extra.is_some() => self.draw_listed_move(state, roll),
            Step::Control => Move::Control(field.free.pick(roll)),
            Step::Activate => Move::Activate(field.owned_by(state.mover).pick(roll)),
            _ if is_plain => deactivation(&field.active),
            _ => deactivation(&state.movers_active_cells()),
        }
    }

    #[cold]
    fn draw_listed_move(&self, state: &State<N>, roll: u64) -> Move {
        let mut moves = Vec::new();
        self.list_moves(state, &mut moves);
        moves[((u128::from(roll) * moves.len() as u128) >> 64) as usize]
    }

    /// Says why a move is illegal, if it is.
    pub(super) fn check_move(&self, state: &State<N>, mv: Move) -> Result<()> {
        let (field, mover, name) = (&state.field, SEAT_NAMES[state.mover], |cell| self.shape.board.name(cell));
        let whose = |cell| field.owner(cell).map_or("free".to_owned(), |seat| format!("{}'s", SEAT_NAMES[seat]));
        match (state.step, mv) {
            (_, Move::Swap) if state.may_swap() => Ok(()),
            (_, Move::Swap) => refuse!("a swap needs the swap rule, and can only be White's first move"),
            (Step::Control, Move::Control(cell)) if !field.free.contains(cell) => {
                refuse!("{} is already {}, and only a free cell can be controlled", name(cell), whose(cell))
            }
            (Step::Control, Move::Control(cell)) if !self.controllable(state).contains(cell) => {
                refuse!("{} is further from the edge than this handicap allows", name(cell))
            }
            (Step::Activate, Move::Activate(cell)) if field.owner(cell) != Some(state.mover) => {
                refuse!("{} is {}, and {mover} can activate only {mover}'s cells", name(cell), whose(cell))
            }
            (Step::Deactivate, Move::Deactivate(cell, _)) if !field.active.contains(cell) => {
                refuse!("{} is not active, so {mover} cannot deactivate it", name(cell))
            }
            (Step::Deactivate, Move::Deactivate(cell, _)) if !state.movers_active_cells().contains(cell) => {
                refuse!("{} is {}, so {mover} cannot deactivate it", name(cell), whose(cell))
            }
            (Step::Control, Move::Control(_))
            | (Step::Activate, Move::Activate(_))
            | (Step::Deactivate, Move::Deactivate(..) | Move::Pass) => Ok(()),
            (Step::Control, _) => refuse!("{mover} must control a free cell now"),
            (Step::Activate, _) => refuse!("{mover} must activate a cell now"),
            (Step::Deactivate, _) => refuse!("{mover} must deactivate an active cell now, or pass with D-"),
            (Step::Deal | Step::Over, _) => refuse!("nobody is to move"),
        }
    }
}
