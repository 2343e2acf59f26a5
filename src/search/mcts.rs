//! The Monte Carlo tree search bot: how it shares its budget among its moves.

use super::tree::Tree;
use super::{Bot, BotKind, Budget, Meter, Search, Thinking};
use crate::game::{OptionSpec, Seat, Turn};

/// A turn's length is not known in advance, so each move gets this fraction of what is left.
const SHARES: u32 = 3;
/// Keeps the tree's 32-bit counts from overflowing under a long time budget.
const MAX_SIMS_A_PLAN: u64 = 2_000_000_000;

struct Mcts<G: Search> {
    budget: Budget,
    tree: Tree<G>,
    last_simulation: u64,
}

pub(super) fn kind<G: Search>() -> BotKind<G> {
    let mut options = Budget::options(10_000);
    options.push(
        OptionSpec::number("explore", 0.0..=100.0, "UCT's exploration constant, for rewards from -1 to 1")
            .default(std::f32::consts::SQRT_2),
    );
    BotKind::new("mcts", "Plain UCT with random playouts", options, |settings| {
        let (budget, tree) = (Budget::read(settings)?, Tree::new(settings.get("explore")?));
        Ok(Box::new(Mcts { budget, tree, last_simulation: 0 }))
    })
}

impl<G: Search> Bot<G> for Mcts<G> {
    fn plan(&mut self, game: &G, view: &G::View, seat: Seat, thinking: &mut Thinking) -> Vec<G::Move> {
        let meter = self.budget.start(thinking);
        self.last_simulation = thinking.simulations + MAX_SIMS_A_PLAN;
        self.tree.clear();
        self.tree.keep_within(thinking.memory);
        if game.budget_spans_turn() && !game.has_secrets() {
            let state = game.sample(view, &mut thinking.rng);
            self.plan_turn(game, state, seat, &meter, thinking)
        } else {
            vec![self.search(game, view, &meter, thinking)]
        }
    }
}

impl<G: Search> Mcts<G> {
    fn plan_turn(
        &mut self,
        game: &G,
        mut state: G::State,
        seat: Seat,
        meter: &Meter,
        thinking: &mut Thinking,
    ) -> Vec<G::Move> {
        let still_to_move = |state: &G::State| game.turn(state) == Turn::Seat(seat);
        let after = |state: &G::State, mv| {
            let mut next = state.clone();
            game.apply(&mut next, mv);
            next
        };
        let (mut plan, mut moves) = (Vec::new(), Vec::new());
        while still_to_move(&state) && plan.len() < game.move_cap() {
            let view = game.view(&state, Some(seat));
            moves.clear();
            game.moves(&state, &mut moves);
            let mut mv = match moves[..] {
                [forced] => forced,
                _ => self.search(game, &view, &meter.share(SHARES, thinking), thinking),
            };
            if !still_to_move(&after(&state, mv)) {
                // Nothing is saved for later turns, so think again with all that is left.
                mv = self.search(game, &view, meter, thinking);
            }
            game.apply(&mut state, mv);
            self.tree.advance(mv);
            plan.push(mv);
        }
        plan
    }

    /// Grows the tree until the meter runs out, and gives the best move at its root.
    fn search(&mut self, game: &G, view: &G::View, meter: &Meter, thinking: &mut Thinking) -> G::Move {
        while !meter.is_spent(thinking) && thinking.simulations < self.last_simulation {
            let state = game.sample(view, &mut thinking.rng);
            self.tree.simulate(game, state, &mut thinking.rng);
            thinking.simulations += 1;
        }
        self.tree.best_move().unwrap_or_else(|| {
            let state = game.sample(view, &mut thinking.rng);
            game.end_turn(&state).unwrap_or_else(|| game.random_move(&state, &mut thinking.rng))
        })
    }
}
