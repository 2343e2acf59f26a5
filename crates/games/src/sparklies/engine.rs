//! Making moves, on bit sets. One engine plays every variant, with the board and the order as data.

use quadrille_core::game::{Random, Record, Rng, Seat};
use quadrille_core::grid::{Bits, Lattice};
use quadrille_core::{Result, refuse};

use super::colour::Colour;
use super::field::{Field, Neighbours, SEAT_NAMES};
use super::goal::Goal;
use super::notation::Move;
use super::order::{Clock, Extra, Order, Slot, Step, next_seat};
use super::setup::Setup;
use super::shape::Shape;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct State<const N: usize> {
    pub(super) field: Field<N>,
    pub(super) mover: Seat,
    pub(super) step: Step,
    /// Only classic turns lie ahead, so the clock and the extra can be passed over.
    pub(super) is_plain: bool,
    pub(super) extra: Option<Extra>,
    pub(super) clock: Clock,
}

impl<const N: usize> State<N> {
    pub(super) fn slot(&self) -> Slot {
        Slot { seat: self.mover, step: self.step }
    }

    /// The cells that the mover could deactivate.
    #[inline]
    pub(super) fn awake(&self) -> Bits<N> {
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
    /// The cells off the edge, those in the middle half of each side, and those at the very centre.
    pub(super) inland: [Bits<N>; 3],
    /// One colour of a chessboard.
    pub(super) dark: Bits<N>,
    pub(super) players: usize,
    pub(super) order: Order,
    /// With a goal, Black has one turn in which to reach it, even on a full board.
    pub(super) goal: Option<Goal<N>>,
    opening: Slot,
    pub(super) first: State<N>,
    pub(super) move_cap: usize,
}

impl<const N: usize> Engine<N> {
    pub(super) fn new(setup: Setup) -> Self {
        let Setup { shape, players, order, extra, .. } = setup;
        let mut field = Field::new(shape.cells().zip(setup.owners));
        field.active = setup.active.into_iter().collect();
        let goal = setup.goal.map(|aim| Goal::new(&aim, &shape));
        let opening = setup.step.map_or(order.first(), |step| Slot { seat: 0, step });
        let first = State { field, mover: 0, step: Step::Deal, is_plain: false, extra, clock: Clock::default() };
        // Rotating a block across a large board takes many moves for each cell.
        let move_cap =
            (order.steps_a_control(players).max(200) * shape.cells().count()).clamp(10_000, Record::MAX_MOVES / 2);
        let (board, deepest) = (&shape.board, (shape.board.width() - 1) / 2);
        let lattice = Lattice::new(board, shape.surface);
        let inland = [1, deepest.div_ceil(2), deepest - deepest / 4]
            .map(|steps| shape.cells().filter(|&cell| shape.depth(cell) >= steps).collect());
        let dark =
            shape.cells().filter(|&cell| (board.coordinates(cell).0 + board.coordinates(cell).1) % 2 == 0).collect();
        let mut engine = Self {
            near: Neighbours::of(&shape),
            lattice,
            inland,
            dark,
            shape,
            players,
            order,
            goal,
            opening,
            first: first.clone(),
            move_cap,
        };
        if let Some(colours) = &setup.colours {
            let mut dealt = first;
            engine.deal(&mut dealt, colours);
            engine.first = dealt;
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
            _ => self.settle_on(state, self.opening),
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

    /// Random moves, for as long as the state stays plain or stays not. Each case gets a loop with
    /// nothing of the other's in it, which is a tenth quicker.
    #[inline(never)]
    pub(super) fn random_run<const PLAIN: bool>(&self, state: &mut State<N>, rng: &mut Rng, most: usize) -> usize {
        let (mut local_rng, mut left) = (rng.clone(), most);
        while left > 0 && state.step != Step::Over && (PLAIN || !state.is_plain) {
            self.make_as(PLAIN, state, self.draw_as(PLAIN, state, local_rng.bits()));
            left -= 1;
        }
        *rng = local_rng;
        most - left
    }

    #[inline(always)]
    fn make_as(&self, is_plain: bool, state: &mut State<N>, mv: Move) {
        let field = &mut state.field;
        match mv {
            Move::Control(cell) => {
                field.take(self.near.only(cell), state.mover);
                if is_plain {
                    return state.step = if field.free.is_empty() { Step::Over } else { Step::Activate };
                }
                if !field.free.is_empty() && self.open_on(state) {
                    return;
                }
            }
            Move::Activate(cell) => {
                field.active.insert(cell);
                if is_plain {
                    return state.step = Step::Deactivate;
                }
                if self.open_on(state) {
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
                if self.tick_on(state) {
                    return;
                }
            }
            Move::Pass if is_plain => return self.end_turn(state),
            Move::Pass if self.tick_on(state) => return,
            Move::Pass => {}
            Move::Swap => return self.swap(state),
        }
        self.move_on(state, mv == Move::Pass);
    }

    /// The quick way through a round's opening, in which what follows a control or an activation can always be played.
    #[inline(always)]
    fn open_on(&self, state: &mut State<N>) -> bool {
        let Order::Rounds(rounds) = &self.order else { return false };
        let next = rounds.opening_slot(state.clock.index + 1, &state.clock, self.players);
        let Some(slot) = next.filter(|_| state.extra.is_none()) else { return false };
        (state.clock.index, state.clock.passes) = (state.clock.index + 1, 0);
        (state.mover, state.step) = (slot.seat, slot.step);
        true
    }

    /// The quick way from one plain tick to the next that can be played. Says whether it found one.
    #[inline(always)]
    fn tick_on(&self, state: &mut State<N>) -> bool {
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

    /// The step that was White's is now Black's, who has changed places with White.
    #[cold]
    fn swap(&self, state: &mut State<N>) {
        state.field.swap_first_two();
        state.clock.swap();
        state.extra = None;
        self.settle_on(state, Slot { seat: 0, step: state.step });
    }

    #[inline]
    fn has_ended(&self, state: &State<N>) -> bool {
        self.goal.as_ref().map_or(state.field.free.is_empty(), |goal| goal.is_met(&state.field))
    }

    /// Finds who plays what next, after a move in anything but a plain classic turn.
    fn move_on(&self, state: &mut State<N>, passed: bool) {
        let done = state.slot();
        state.clock.passes = if passed { state.clock.passes + 1 } else { 0 };
        if self.has_ended(state) {
            return state.step = Step::Over;
        }
        if let Some(slot) = state.extra.and_then(|extra| self.use_extra(state, extra)) {
            return self.settle_on(state, slot);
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
        self.settle_on(state, next);
    }

    /// Spends the extra if the move just made was its moment, and gives any slot that it leads to.
    #[cold]
    fn use_extra(&self, state: &mut State<N>, extra: Extra) -> Option<Slot> {
        let (is_spent, slot) = match extra {
            Extra::Placement { .. } => (true, Some(self.opening)),
            Extra::Twice { .. } if state.clock.round > 0 => (true, None),
            // A classic turn has no limit on its deactivations, so one more is nothing.
            Extra::Twice { step: Step::Deactivate, .. } if self.is_classic() => (true, None),
            Extra::Twice { seat, step } => (state.slot() == Slot { seat, step }, Some(state.slot())),
            Extra::Swap => (state.may_swap(), None),
        };
        state.extra = state.extra.filter(|_| !is_spent);
        slot.filter(|_| is_spent)
    }

    /// Goes to `slot`, or on past it while there is no legal move. A skipped step counts as a pass.
    #[inline(always)]
    fn settle_on(&self, state: &mut State<N>, mut slot: Slot) {
        loop {
            let owned = *state.field.owned_by(slot.seat);
            match slot.step {
                Step::Activate if owned.is_empty() => {}
                Step::Deactivate if state.field.active.is_empty() => {
                    slot = self.order.skip_idle_ticks(slot, &mut state.clock, self.players)
                }
                Step::Deactivate if !state.field.active.meets(owned) => {}
                _ => break,
            }
            state.clock.passes += 1;
            slot = self.order.after(slot, &mut state.clock, &state.field, self.players);
        }
        (state.mover, state.step) = (slot.seat, slot.step);
        if self.is_classic() {
            state.is_plain = state.extra.is_none() && self.goal.is_none();
        }
    }

    /// This step and those after it, as far as they can be foreseen.
    pub(super) fn steps_ahead(&self, state: &State<N>) -> impl Iterator<Item = Slot> {
        let is_placing = matches!(state.extra, Some(Extra::Placement { .. }));
        let (first, mut extra) = (if is_placing { self.opening } else { state.slot() }, state.extra);
        let doubled = self.order.ahead(first, &state.clock, &state.field, self.players).flat_map(move |slot| {
            let is_twice = extra.take_if(|extra| *extra == Extra::Twice { seat: slot.seat, step: slot.step }).is_some();
            std::iter::repeat_n(slot, 1 + usize::from(is_twice))
        });
        let is_live = !matches!(state.step, Step::Deal | Step::Over);
        is_placing.then_some(state.slot()).into_iter().chain(doubled).take_while(move |_| is_live)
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
                for cell in state.awake() {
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
            Some((cell, slot)) => Move::Deactivate(cell, Colour::ALL[slot as usize]),
            None => Move::Pass,
        };
        match state.step {
            _ if !is_plain && state.extra.is_some() => self.draw_listed_move(state, roll),
            Step::Control => Move::Control(field.free.pick(roll)),
            Step::Activate => Move::Activate(field.owned_by(state.mover).pick(roll)),
            _ if is_plain => deactivation(&field.active),
            _ => deactivation(&state.awake()),
        }
    }

    #[cold]
    fn draw_listed_move(&self, state: &State<N>, roll: u64) -> Move {
        let mut moves = Vec::new();
        self.list_moves(state, &mut moves);
        moves[((u128::from(roll) * moves.len() as u128) >> 64) as usize]
    }

    /// Says why a move is illegal, if it is.
    pub(super) fn explain(&self, state: &State<N>, mv: Move) -> Result<()> {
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
            (Step::Deactivate, Move::Deactivate(cell, _)) if !state.awake().contains(cell) => {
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
