//! Sparklies as a [`Game`] that bots can [`Search`].

use super::colour::Colour;
use super::engine::{Engine, SEAT_NAMES, State, Step};
use super::notation::Move;
use super::scene::Scene;
use super::setup::read_colours;
use super::{chain, drawing, save, shortcuts};
use crate::error::Result;
use crate::game::{Export, Game, Random, Rng, Seat, Turn};
use crate::search::{BotKind, Search};

impl<const N: usize> Game for Engine<N> {
    type State = State<N>;
    type Move = Move;
    type View = State<N>;
    type Scene = Scene;

    fn seat_names(&self) -> &[&'static str] {
        &SEAT_NAMES
    }

    fn start(&self) -> State<N> {
        self.first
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
        Move::read(text, &self.board)
    }

    fn write_move(&self, mv: Move) -> String {
        mv.write(&self.board)
    }

    fn check(&self, state: &State<N>, mv: Move) -> Result<()> {
        self.explain(state, mv)
    }

    #[inline(always)]
    fn apply(&self, state: &mut State<N>, mv: Move) {
        self.make(state, mv);
    }

    fn score(&self, state: &State<N>, seat: Seat) -> i64 {
        state.field.owned_by(seat).len().into()
    }

    fn view(&self, state: &State<N>, _: Option<Seat>) -> State<N> {
        *state
    }

    fn scene(&self, state: &State<N>) -> Scene {
        Scene::of(self, state)
    }

    fn diagram(&self, state: &State<N>) -> String {
        drawing::diagram(&self.board, &state.field)
    }

    fn picture(&self, state: &State<N>) -> String {
        drawing::picture(&self.board, &state.field)
    }

    fn draw_chance(&self, _: &State<N>, random: &mut dyn Random) -> String {
        self.board.cells().map(|_| Colour::ALL[random.below(Colour::ALL.len())].letter()).collect()
    }

    fn apply_chance(&self, state: &mut State<N>, outcome: &str) -> Result<()> {
        state.deal(&read_colours(outcome, &self.board)?);
        Ok(())
    }

    fn continues(&self, word: &str) -> bool {
        Move::is_step_letter(word)
    }

    fn expand(&self, state: &State<N>, text: &str) -> Option<Result<Vec<Move>>> {
        shortcuts::expand(self, state, text)
    }

    fn exports(&self, state: &State<N>) -> Vec<Export> {
        save::write(&self.board, state).map(|text| Export::new("Original save", text)).into_iter().collect()
    }

    /// Rotating a block across a large board takes many moves for each cell.
    fn move_cap(&self) -> usize {
        (200 * self.board.len()).max(10_000)
    }
}

impl<const N: usize> Search for Engine<N> {
    fn moves(&self, state: &State<N>, moves: &mut Vec<Move>) {
        Self::list_moves(state, moves);
    }

    #[inline(always)]
    fn random_move(&self, state: &State<N>, rng: &mut Rng) -> Move {
        Self::draw_move(state, rng)
    }

    fn sample(&self, state: &State<N>, _: &mut Rng) -> State<N> {
        *state
    }

    fn budget_spans_turn(&self) -> bool {
        true
    }

    fn end_turn(&self, state: &State<N>) -> Option<Move> {
        (state.step == Step::Deactivate).then_some(Move::Pass)
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        vec![chain::kind()]
    }
}
