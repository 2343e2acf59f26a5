//! The tree search, which keeps a rule file's states where it would otherwise make the same moves again.

use quadrille_core::Result;
use quadrille_core::game::{Game, Rng, Seat, Seats, Turn};
use quadrille_core::search::{Bot, Budget, Mcts, Search, Thinking};
use quadrille_rules::{Move, RuleGame, State};

use crate::{game, library_file};

/// The same game, of which a search keeps no state.
struct Replayed(RuleGame);

macro_rules! delegate {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $type),*) -> $result {
            self.0.$name($($argument),*)
        })*
    };
}

impl Game for Replayed {
    type State = State;
    type Move = Move;
    type View = State;
    type Scene = quadrille_rules::Scene;

    delegate! {
        fn seat_names() -> &[impl AsRef<str>];
        fn start() -> State;
        fn turn(state: &State) -> Turn;
        fn read_move(text: &str) -> Result<Move>;
        fn write_move(mv: Move) -> String;
        fn check(state: &State, mv: Move) -> Result<()>;
        fn apply(state: &mut State, mv: Move) -> ();
        fn score(state: &State, seat: Seat) -> i64;
        fn winners(state: &State) -> Seats;
        fn view(state: &State, viewer: Option<Seat>) -> State;
        fn scene(view: &State) -> Self::Scene;
        fn diagram(view: &State) -> String;
        fn picture(view: &State) -> String;
    }
}

impl Search for Replayed {
    delegate! {
        fn moves(state: &State, moves: &mut Vec<Move>) -> ();
        fn play_at_random(state: &mut State, rng: &mut Rng, limit: usize) -> usize;
        fn sample(view: &State, rng: &mut Rng) -> State;
        fn roll(state: &mut State, rng: &mut Rng) -> ();
        fn moves_between_clock_readings() -> usize;
    }
}

/// The move, each seat's chances, and the generator as the search left it.
fn search<G: Search>(game: &G, view: &G::View, seat: Seat) -> (Vec<G::Move>, Vec<f32>, Rng) {
    let mut thinking = Thinking::new(Rng::new(1));
    let plan = Mcts::new(Budget::Sims(1500), 1.0).plan(game, view, seat, &mut thinking);
    (plan, thinking.chances, thinking.rng)
}

#[test]
fn a_search_is_the_same_with_kept_states_and_in_the_interpreter() {
    for (name, options) in
        [("fourinarow", "width=4 height=4"), ("yavalath", "size=3 players=3"), ("go", "size=2"), ("einstein", "")]
    {
        let (game, mut rng) = (game(library_file(name), options), Rng::new(2));
        let mut state = game.start();
        while game.turn(&state) == Turn::Chance {
            game.roll(&mut state, &mut rng);
        }
        while let Turn::Seat(seat) = game.turn(&state) {
            assert_eq!(search(&game, &state, seat), search(&Replayed(game.interpreted()), &state, seat), "{name}");
            game.play_at_random(&mut state, &mut rng, 5);
        }
    }
}
