//! Sparklies as a [`Game`] that bots can [`Search`].

use quadrille_core::Result;
use quadrille_core::game::{Encoding, Export, Game, Kit, Map, Random, Reporting, Rng, Seat, Seats, Turn};
use quadrille_core::search::solver::{Guide, Key};
use quadrille_core::search::{BotKind, Search};

use super::colour::Colour;
use super::engine::{Engine, State};
use super::field::SEAT_NAMES;
use super::notation::Move;
use super::order::{RoundLength, Step};
use super::scene::Scene;
use super::setup::read_colours;
use super::{chain, drawing, kit, save, shortcuts, strong};

impl<const N: usize> Game for Engine<N> {
    type State = State<N>;
    type Move = Move;
    type View = State<N>;
    type Scene = Scene;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &SEAT_NAMES[..self.players]
    }

    fn start(&self) -> State<N> {
        self.initial.clone()
    }

    #[inline]
    fn turn(&self, state: &State<N>) -> Turn {
        match state.step {
            Step::Control | Step::Activate | Step::Deactivate => Turn::Seat(state.mover),
            Step::Deal => Turn::Chance,
            Step::Over => Turn::Over,
        }
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        Move::read(text, &self.shape)
    }

    fn write_move(&self, mv: Move) -> String {
        mv.write(&self.shape.board)
    }

    fn check(&self, state: &State<N>, mv: Move) -> Result<()> {
        self.check_move(state, mv)
    }

    #[inline(always)]
    fn apply(&self, state: &mut State<N>, mv: Move) {
        self.make(state, mv);
    }

    fn score(&self, state: &State<N>, seat: Seat) -> i64 {
        state.field.owned_by(seat).len().into()
    }

    fn winners(&self, state: &State<N>) -> Seats {
        match &self.goal {
            Some(goal) => goal.is_met(&state.field).then_some(0).into_iter().collect(),
            None => Seats::leading(self.players, |seat| self.score(state, seat)),
        }
    }

    fn view(&self, state: &State<N>, _: Option<Seat>) -> State<N> {
        state.clone()
    }

    fn scene(&self, state: &State<N>) -> Scene {
        Scene::of(self, state)
    }

    fn diagram(&self, state: &State<N>) -> String {
        drawing::diagram(self, &state.field)
    }

    fn picture(&self, state: &State<N>) -> String {
        drawing::picture(self, &state.field)
    }

    fn draw_chance(&self, _: &State<N>, random: &mut dyn Random) -> String {
        self.shape.cells().map(|_| Colour::ALL[random.below(Colour::ALL.len())].letter()).collect()
    }

    fn apply_chance(&self, state: &mut State<N>, outcome: &str) -> Result<()> {
        self.deal(state, &read_colours(outcome, &self.shape)?);
        Ok(())
    }

    fn continues(&self, word: &str) -> bool {
        Move::is_step_letter(word)
    }

    fn expand(&self, state: &State<N>, text: &str) -> Option<Result<Vec<Move>>> {
        shortcuts::expand(self, state, text)
    }

    fn exports(&self, state: &State<N>) -> Vec<Export> {
        save::write(self, state).map(|text| Export::new("Original save", text)).into_iter().collect()
    }

    fn kit(&self) -> Option<Kit> {
        Some(kit::kit(self))
    }

    fn move_cap(&self) -> usize {
        self.move_cap
    }

    fn as_view<'a>(&self, state: &'a State<N>) -> Option<&'a State<N>> {
        Some(state)
    }

    fn encoding(&self) -> Option<&dyn Encoding<Self>> {
        Some(self)
    }

    fn reporting(&self) -> &dyn Reporting<Self> {
        self
    }
}

impl<const N: usize> Reporting<Self> for Engine<N> {
    fn map(&self) -> Option<Map> {
        Some(Map::of(&self.shape.board, self.shape.surface))
    }

    fn cell_taken(&self, mv: Move) -> Option<u16> {
        if let Move::Control(cell) = mv { Some(cell) } else { None }
    }
}

impl<const N: usize> Search for Engine<N> {
    fn moves(&self, state: &State<N>, moves: &mut Vec<Move>) {
        self.list_moves(state, moves);
    }

    #[inline(always)]
    fn random_move(&self, state: &State<N>, rng: &mut Rng) -> Move {
        self.draw_move(state, rng)
    }

    fn play_at_random(&self, state: &mut State<N>, rng: &mut Rng, max_moves: usize) -> usize {
        let made = self.random_run::<false>(state, rng, max_moves);
        made + self.random_run::<true>(state, rng, max_moves - made)
    }

    fn sample(&self, state: &State<N>, _: &mut Rng) -> State<N> {
        state.clone()
    }

    fn budget_spans_turn(&self) -> bool {
        self.is_classic()
    }

    fn end_turn(&self, state: &State<N>) -> Option<Move> {
        // A round that lasts until no cell is active would never end for players who pass.
        (state.step == Step::Deactivate && self.order.open_end() != Some(&RoundLength::Quiet)).then_some(Move::Pass)
    }

    #[inline]
    fn key(&self, state: &State<N>) -> Key {
        self.solver_key(state, &state.field)
    }

    #[inline]
    fn is_same_turn(&self, _: &State<N>) -> bool {
        self.is_classic()
    }

    fn symmetric_key(&self, state: &State<N>) -> Key {
        let images =
            self.solver_symmetries().iter().map(|symmetry| self.solver_key(state, &state.field.image(symmetry)));
        images.fold(self.key(state), Key::min)
    }

    fn work_per_position(&self) -> u64 {
        N as u64
    }

    fn symmetries(&self) -> usize {
        1 + self.solver_symmetries().len()
    }

    fn with_guide(&self, _: u64, _: &dyn Fn() -> bool, search: impl FnOnce(Guide<State<N>>)) {
        search(&mut |state, seat| self.solver_guess(state, seat));
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        vec![chain::kind(), strong::kind()]
    }
}
