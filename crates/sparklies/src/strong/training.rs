//! How the nets are trained: on which games, and for how long.

use std::sync::Arc;

use quadrille_core::Result;
use quadrille_core::game::{Random, Seat};
use quadrille_core::registry::Kind;
use quadrille_core::search::learning::{Inputs, Net, Trainer, TrainingPlan, TrainingTask, settings_of};
use quadrille_core::search::{Bot, Budget, Thinking};

use super::super::Sparklies;
use super::super::engine::{Engine, State};
use super::super::notation::Move;
use super::evaluator::Evaluator;
use super::{Strong, choices, completed, features};

/// For each net: its file's name, the variants that it trains on, its self-play budget, and its training plan.
/// Repeating a variant makes it be played more often.
const TASKS: [(&str, &[&str], u64, TrainingPlan); 4] = [
    (
        "classic-square",
        &[
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "handicap=A2",
            "handicap=B2",
            "size=5",
            "size=7",
            "size=8",
            "size=10",
            "size=11",
            "board=wrap",
            "players=3",
            "players=3 size=7",
            "players=5",
        ],
        1200,
        TrainingPlan { generations: 16, games: 1000, rotations: 150, explore_one_in: 8, lambda: 0.6, move_cap: 20_000 },
    ),
    (
        "classic-hex",
        &[
            "board=hex",
            "board=hex",
            "board=hex size=3",
            "board=hex size=6",
            "board=hex players=3",
            "board=hex players=6",
        ],
        1000,
        TrainingPlan { generations: 4, games: 500, rotations: 60, explore_one_in: 4, lambda: 0.6, move_cap: 20_000 },
    ),
    (
        "rounds-square",
        &[
            "ticks=15",
            "ticks=15",
            "ticks=15",
            "ticks=15",
            "ticks=20",
            "ticks=20 size=5",
            "ticks=9 size=7",
            "ticks=21 size=11",
            "ticks=35 opening=together",
            "ticks=15 board=wrap",
            "ticks=22 players=3",
            "ticks=21 players=5",
        ],
        100,
        TrainingPlan { generations: 20, games: 500, rotations: 60, explore_one_in: 25, lambda: 0.85, move_cap: 20_000 },
    ),
    (
        "rounds-hex",
        &[
            "preset=three-player-hex",
            "preset=three-player-hex",
            "preset=two-player-hex",
            "preset=two-player-hex",
            "board=hex size=4 ticks=20",
            "board=hex size=6 ticks=25 players=4",
        ],
        100,
        TrainingPlan { generations: 14, games: 400, rotations: 50, explore_one_in: 25, lambda: 0.85, move_cap: 20_000 },
    ),
];

struct Variants {
    engines: Vec<Engine<2>>,
    budget: Budget,
}

/// Trains each of the game's nets that `trainer` wants.
pub fn train(trainer: &mut Trainer) -> Result<()> {
    for (name, variants, sims, training) in TASKS {
        let engine = |variant: &&str| Ok(Engine::new(Sparklies.setup(&settings_of(&Sparklies.options(), variant)?)?));
        let task =
            Variants { engines: variants.iter().map(engine).collect::<Result<_>>()?, budget: Budget::Sims(sims) };
        trainer.train(&format!("sparklies/src/strong/weights/{name}.f32"), &task, training)?;
    }
    Ok(())
}

impl TrainingTask for Variants {
    type Game = Engine<2>;

    fn variants(&self) -> &[Engine<2>] {
        &self.engines
    }

    fn learner(&self, net: &Arc<Net>) -> Box<dyn Bot<Engine<2>>> {
        Box::new(Strong::new(self.budget, Some(Arc::clone(net))))
    }

    fn explorer(&self, net: &Arc<Net>) -> Box<dyn Bot<Engine<2>>> {
        Box::new(Explorer(Arc::clone(net)))
    }

    fn inputs(&self, engine: &Engine<2>, state: &State<2>, seat: Seat) -> Option<Inputs> {
        (engine.players > 2 || seat == state.mover).then(|| features::of(engine, state, seat))
    }
}

/// Picks at random among the choices that `strong` would search.
struct Explorer(Arc<Net>);

impl Bot<Engine<2>> for Explorer {
    fn plan(&mut self, engine: &Engine<2>, state: &State<2>, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let meter = Budget::Sims(1).start(thinking);
        let evaluator = Evaluator { engine, net: &self.0 };
        let mut choices = choices(evaluator, state, &meter, thinking);
        completed(evaluator, state, choices.swap_remove(thinking.rng.below(choices.len())).0)
    }
}
