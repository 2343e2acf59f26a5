//! Tic Tac Toe as a [`Game`] that bots can [`Search`].

use quadrille_core::game::{Encoding, Game, Map, Random, Reporting, Rng, Seat, Turn};
use quadrille_core::grid::{Cell, Surface, Symmetry};
use quadrille_core::search::solver::{Guide, Key};
use quadrille_core::search::{BotKind, Search, random_moves};
use quadrille_core::{Result, refuse};

use super::engine::{Engine, SEAT_NAMES};
use super::scene::{self, Scene};
use super::state::State;
use super::{plays, strong};

impl<const N: usize> Game for Engine<N> {
    type State = State<N>;
    type Move = Cell;
    type View = State<N>;
    type Scene = Scene;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &SEAT_NAMES
    }

    fn start(&self) -> State<N> {
        self.empty()
    }

    #[inline]
    fn turn(&self, state: &State<N>) -> Turn {
        if state.won || state.free.is_empty() { Turn::Over } else { Turn::Seat(state.mover) }
    }

    fn read_move(&self, text: &str) -> Result<Cell> {
        self.board.read_cell(text)
    }

    fn write_move(&self, cell: Cell) -> String {
        self.board.name(cell)
    }

    fn check(&self, state: &State<N>, cell: Cell) -> Result<()> {
        match state.owner(cell) {
            Some(seat) => refuse!("{} already has an {}", self.board.name(cell), SEAT_NAMES[seat]),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn apply(&self, state: &mut State<N>, cell: Cell) {
        self.mark(state, cell);
    }

    fn score(&self, state: &State<N>, seat: Seat) -> i64 {
        (state.won && seat != state.mover).into()
    }

    fn view(&self, state: &State<N>, _: Option<Seat>) -> State<N> {
        *state
    }

    fn scene(&self, state: &State<N>) -> Scene {
        Scene::of(self, state)
    }

    fn diagram(&self, state: &State<N>) -> String {
        scene::diagram(self, state)
    }

    fn picture(&self, state: &State<N>) -> String {
        scene::picture(self, state)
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
        Some(Map::of(&self.board, Surface::Flat))
    }

    fn cell_taken(&self, cell: Cell) -> Option<u16> {
        Some(cell)
    }
}

impl<const N: usize> Search for Engine<N> {
    fn moves(&self, state: &State<N>, moves: &mut Vec<Cell>) {
        state.free.for_each(|cell| moves.push(cell));
    }

    #[inline(always)]
    fn random_move(&self, state: &State<N>, rng: &mut Rng) -> Cell {
        state.free.pick(rng.bits())
    }

    #[inline(always)]
    fn play_at_random(&self, state: &mut State<N>, rng: &mut Rng, max_moves: usize) -> usize {
        if N > 1 && max_moves >= self.board.cell_count() {
            return self.playout.run(state, rng);
        }
        random_moves(self, state, rng, max_moves)
    }

    fn sample(&self, state: &State<N>, _: &mut Rng) -> State<N> {
        *state
    }

    fn symmetric_key(&self, state: &State<N>) -> Key {
        let image = |symmetry: &Symmetry| {
            let [ours, theirs, free] = [state.ours, state.theirs, state.free].map(|cells| symmetry.of_set(cells));
            self.key(&State { ours, theirs, free, ..*state })
        };
        self.symmetries.iter().map(image).fold(self.key(state), Key::min)
    }

    fn work_per_position(&self) -> u64 {
        1 + self.lines.len() as u64 / 50
    }

    fn symmetries(&self) -> usize {
        1 + self.symmetries.len()
    }

    fn with_guide(&self, _: u64, _: &dyn Fn() -> bool, search: impl FnOnce(Guide<State<N>>)) {
        search(&mut |state, seat| self.lead(state) * if seat == state.mover { -1.0 } else { 1.0 });
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        vec![plays::kind(), strong::kind()]
    }
}
