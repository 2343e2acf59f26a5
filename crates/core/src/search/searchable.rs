//! What searching needs beyond the rules.

use super::BotKind;
use super::solver::{Guide, Key};
use crate::game::{Game, Random, Rng, Seat};

/// A game that bots can play.
pub trait Search: Game {
    /// Adds the legal moves of the seat to move to `moves`. There is always at least one.
    ///
    /// They must follow from that seat's view alone.
    fn moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>);

    /// Does any work that makes searching faster, before a bot's clock starts. It may be called many times.
    fn prepare(&self) {}

    /// One of [`Search::moves`], each as likely as another. Override this to avoid listing them.
    fn random_move(&self, state: &Self::State, rng: &mut Rng) -> Self::Move {
        let mut moves = Vec::new();
        self.moves(state, &mut moves);
        moves[rng.below(moves.len())]
    }

    /// While a seat is to move, makes up to `limit` random moves, and says how many it made.
    ///
    /// Override this to speed playouts up. It must reach each state with the same probability, and may let chance act.
    #[inline]
    fn play_at_random(&self, state: &mut Self::State, rng: &mut Rng, limit: usize) -> usize {
        random_moves(self, state, rng, limit)
    }

    /// A state that the viewer cannot tell from the true one, with its secrets drawn afresh.
    fn sample(&self, view: &Self::View, rng: &mut Rng) -> Self::State;

    /// Draws and applies one chance outcome. An override skips the text, but has the same result.
    fn roll(&self, state: &mut Self::State, rng: &mut Rng) {
        let outcome = self.draw_chance(state, rng);
        let applied = self.apply_chance(state, &outcome);
        debug_assert_eq!(applied, Ok(()), "a game must accept the outcomes that it draws");
    }

    /// Whether some view leaves something out.
    fn has_secrets(&self) -> bool {
        false
    }

    /// The moves and outcomes, hidden from `viewer`, that would have led to a [`Search::sample`], in order.
    ///
    /// A game with secrets needs this, so that a what-if can be played without giving them away.
    fn secrets_behind(&self, _sample: &Self::State, _viewer: Option<Seat>) -> Vec<String> {
        Vec::new()
    }

    /// Whether a bot's budget is for all its moves in a row, rather than for each of them.
    fn budget_spans_turn(&self) -> bool {
        false
    }

    /// The move that gives up the rest of a turn, where there is one. It lets a bot stop.
    fn end_turn(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }

    /// For a game whose moves can be slow: how many a playout may make before a bot looks at its clock.
    fn moves_between_clock_readings(&self) -> usize {
        usize::MAX
    }

    /// For a game without secrets whose moves take longer than copying a state: the bytes that this one fills.
    ///
    /// A search then keeps states, where it would otherwise make the same moves again.
    fn bytes_to_keep(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// For a game with too many moves to list: the ones that [`Search::moves`] leaves out, in a few words.
    fn unlisted_moves(&self) -> Option<&'static str> {
        None
    }

    /// Whether the seat that has just moved, and is to move again, is still in the same turn.
    #[doc(hidden)]
    #[inline]
    fn is_same_turn(&self, _after: &Self::State) -> bool {
        true
    }

    /// For the solver, where a seat is to move. Positions may share a key only if the game goes on alike from them.
    #[doc(hidden)]
    #[inline]
    fn key(&self, state: &Self::State) -> Key {
        Key::of(&self.view(state, None))
    }

    /// The least key of a position's mirror images.
    #[doc(hidden)]
    fn symmetric_key(&self, state: &Self::State) -> Key {
        self.key(state)
    }

    /// How many images a position has, itself among them.
    #[doc(hidden)]
    fn symmetries(&self) -> usize {
        1
    }

    /// About how many fifths of a microsecond the solver takes for a position.
    #[doc(hidden)]
    fn work_per_position(&self) -> u64 {
        1
    }

    /// Lends the solver a guide to the order of moves. It may first spend `work` on learning one, until it `is_late`.
    #[doc(hidden)]
    fn with_guide(&self, _work: u64, _is_late: &dyn Fn() -> bool, search: impl FnOnce(Guide<Self::State>)) {
        search(&mut |state, seat| margin(self, state, seat) as f32);
    }

    /// Bots written for this game alone.
    fn own_bots(&self) -> Vec<BotKind<Self>> {
        Vec::new()
    }
}

/// [`Search::play_at_random`], one move after another.
#[inline(always)]
#[doc(hidden)]
pub fn random_moves<G: Search>(game: &G, state: &mut G::State, rng: &mut Rng, limit: usize) -> usize {
    // A local copy lets the generator live in registers.
    let (mut local_rng, mut made) = (rng.clone(), 0);
    while made < limit && game.turn(state).seat().is_some() {
        let mv = game.random_move(state, &mut local_rng);
        game.apply(state, mv);
        made += 1;
    }
    *rng = local_rng;
    made
}

/// How far `seat` is ahead of its best rival.
pub(super) fn margin<G: Game>(game: &G, state: &G::State, seat: Seat) -> i64 {
    let rivals = (0..game.seat_names().len()).filter(|&other| other != seat);
    game.score(state, seat) - rivals.map(|rival| game.score(state, rival)).max().unwrap_or(0)
}
