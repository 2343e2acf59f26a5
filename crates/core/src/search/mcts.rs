//! The Monte Carlo tree search bot: how it shares its budget among its moves.

#![doc(hidden)]

use super::tree::Tree;
use super::{Bot, BotKind, Budget, Meter, Search, Thinking, vectorised};
use crate::game::{MAX_SEATS, OptionSpec, Seat, Turn};

/// A turn's length is not known in advance, so each move gets this fraction of what is left.
const SHARES: u32 = 3;
/// Keeps the tree's 32-bit counts from overflowing under a long time budget.
const MAX_SIMS_PER_PLAN: u64 = 1_000_000_000;

pub struct Mcts<G: Search> {
    budget: Budget,
    explore: f32,
    /// One for each thread. They are searched independently, and their visits are added up.
    trees: Vec<Tree<G>>,
    last_simulation: u64,
}

pub(super) fn kind<G: Search>() -> BotKind<G> {
    let mut options = Budget::options(10_000);
    options.push(
        OptionSpec::number("explore", 0.0..=100.0, "UCT's exploration constant, for rewards from -1 to 1")
            .default(std::f32::consts::SQRT_2),
    );
    BotKind::new("mcts", "Plain UCT with random playouts", options, |settings| {
        Ok(Box::new(Mcts::new(Budget::read(settings)?, settings.get("explore")?)))
    })
}

impl<G: Search> Bot<G> for Mcts<G> {
    fn plan(&mut self, game: &G, view: &G::View, seat: Seat, thinking: &mut Thinking) -> Vec<G::Move> {
        let meter = self.budget.start(thinking);
        self.last_simulation = thinking.simulations + MAX_SIMS_PER_PLAN;
        let threads = meter.threads(thinking);
        self.trees.resize_with(threads, || Tree::new(self.explore));
        self.trees.iter_mut().for_each(|tree| tree.restart(thinking.memory / threads));
        let plan = if game.budget_spans_turn() && !game.has_secrets() {
            let state = game.sample(view, &mut thinking.rng);
            self.plan_turn(game, state, seat, &meter, thinking)
        } else {
            vec![self.search(game, view, &meter, thinking)]
        };
        thinking.chances = self.chances(game.seat_names().len());
        plan
    }
}

impl<G: Search> Mcts<G> {
    pub fn new(budget: Budget, explore: f32) -> Self {
        Self { budget, explore, trees: Vec::new(), last_simulation: 0 }
    }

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
            self.trees.iter_mut().for_each(|tree| tree.advance(mv));
            plan.push(mv);
        }
        plan
    }

    /// Grows the trees until the meter runs out, and gives the most visited move at their root.
    fn search(&mut self, game: &G, view: &G::View, meter: &Meter, thinking: &mut Thinking) -> G::Move {
        let last = self.last_simulation;
        thinking.in_parallel(&mut self.trees, |tree, thinking| {
            vectorised(
                #[inline(always)]
                || {
                    while !meter.is_spent(thinking) && thinking.simulations < last {
                        tree.simulate(game, view, &mut thinking.rng, || meter.is_late(&thinking.stop));
                        thinking.simulations += 1;
                    }
                },
            )
        });
        let mut tried = self.trees[0].tried_moves();
        for (mv, visits, reward) in self.trees[1..].iter().flat_map(Tree::tried_moves) {
            if let Some(same) = tried.iter_mut().find(|other| other.0 == mv) {
                (same.1, same.2) = (same.1 + visits, same.2 + reward);
            }
        }
        tried.into_iter().max_by_key(|&(_, visits, reward)| (visits, reward)).map(|(mv, ..)| mv).unwrap_or_else(|| {
            let state = game.sample(view, &mut thinking.rng);
            game.end_turn(&state).unwrap_or_else(|| game.random_move(&state, &mut thinking.rng))
        })
    }

    /// Each seat's share of the playouts. With several seats, a playout with no sole winner is split between them.
    fn chances(&self, seats: usize) -> Vec<f32> {
        let wins = |seat: usize| self.trees.iter().map(|tree| tree.wins[seat] as f32).sum::<f32>();
        let (total, shared) = ((0..=MAX_SEATS).map(wins).sum::<f32>(), if seats > 1 { wins(MAX_SEATS) } else { 0.0 });
        (0..seats).filter(|_| total > 0.0).map(|seat| (wins(seat) + shared / seats as f32) / total).collect()
    }
}
