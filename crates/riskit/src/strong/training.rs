//! How the net is trained: on which games, and for how long.

use std::sync::Arc;

use quadrille_core::Result;
use quadrille_core::game::Seat;
use quadrille_core::registry::Kind;
use quadrille_core::search::learning::{Inputs, Net, Trainer, TrainingPlan, TrainingTask, settings_of};
use quadrille_core::search::{Bot, Budget, RandomBot};

use super::super::RiskIt;
use super::super::engine::{Engine, State};
use super::{Strong, features};

const VARIANTS: [&str; 8] = ["", "", "", "", "", "players=3", "players=2", "ceded=kept roll=product"];
const PLAN: TrainingPlan = TrainingPlan {
    generations: 20,
    games: 1500,
    rotations: 200,
    samples_per_example: 10,
    explore_one_in: 20,
    lambda: 0.8,
    move_cap: 500,
};

struct Variants(Vec<Engine>);

/// Trains each of the game's nets that `trainer` wants.
pub fn train(trainer: &mut Trainer) -> Result<()> {
    let engines = VARIANTS.iter().map(|variant| Engine::read(&settings_of(&RiskIt.options(), variant)?));
    trainer.train("riskit/src/strong/weights.f32", &Variants(engines.collect::<Result<_>>()?), &[], PLAN)
}

impl TrainingTask for Variants {
    type Game = Engine;

    fn variants(&self) -> &[Engine] {
        &self.0
    }

    fn learner(&self, net: &Arc<Net>) -> Box<dyn Bot<Engine>> {
        Box::new(Strong { budget: Budget::Sims(1), net: Some(Arc::clone(net)), lookaheads: Vec::new() })
    }

    fn explorer(&self, _: &Arc<Net>) -> Box<dyn Bot<Engine>> {
        Box::new(RandomBot)
    }

    fn inputs(&self, engine: &Engine, state: &State, seat: Seat) -> Option<Inputs> {
        (!state.owned[seat].is_empty()).then(|| features::of(engine, state, seat))
    }
}

#[test]
fn training_gains_and_gives_the_same_net_on_any_number_of_threads() {
    let task = Variants(vec![Engine::read(&settings_of(&RiskIt.options(), "players=2").unwrap()).unwrap()]);
    let [alone, together] = [1, 3].map(|threads| {
        let mut progress = String::new();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let nets = pool.install(|| {
            let mut trainer = Trainer { wanted: "", report: &mut |line| progress.push_str(line), nets: Vec::new() };
            trainer
                .train("net", &task, &[], TrainingPlan { generations: 1, games: 40, rotations: 20, ..PLAN })
                .unwrap();
            trainer.nets
        });
        assert!(progress.ends_with("kept"), "{progress}");
        nets
    });
    assert!(alone == together);
}
