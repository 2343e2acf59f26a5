//! How the nets are trained: on which games, and for how long.

use std::sync::Arc;

use quadrille_core::Result;
use quadrille_core::game::{Random, Seat};
use quadrille_core::registry::Kind;
use quadrille_core::search::learning::{
    ExampleSource, Inputs, Net, Trainer, TrainingPlan, TrainingTask, chance, chance_result, settings_of,
};
use quadrille_core::search::{Bot, Budget, Thinking};

use super::super::Sparklies;
use super::super::engine::{Engine, State};
use super::super::notation::Move;
use super::evaluator::{CELLS_PER_OUTPUT, Evaluator, margin};
use super::{Strong, choices, completed, features};

/// What one net learns from.
struct Task {
    file: &'static str,
    /// Boards that fit in two words. Repeating one makes it be played more often.
    variants: &'static [&'static str],
    /// Those of four words and of eleven, each with their games in a generation.
    larger: [(&'static [&'static str], u64); 2],
    /// The budget of self-play.
    sims: u64,
    plan: TrainingPlan,
}

const CLASSIC: TrainingPlan = TrainingPlan {
    generations: 16,
    games: 1000,
    rotations: 150,
    samples_per_example: 10,
    explore_one_in: 8,
    lambda: 0.6,
    move_cap: 20_000,
};
const ROUNDS: TrainingPlan = TrainingPlan {
    generations: 20,
    games: 400,
    rotations: 0,
    samples_per_example: 6,
    explore_one_in: 40,
    lambda: 0.85,
    move_cap: 20_000,
};
/// With ticks, a gain that is one move further off counts for this much.
const DISCOUNT: f32 = 0.997;

const TASKS: [Task; 4] = [
    Task {
        file: "classic-square",
        variants: &[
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
        larger: [(&[], 0); 2],
        sims: 1200,
        plan: CLASSIC,
    },
    Task {
        file: "classic-hex",
        variants: &[
            "board=hex",
            "board=hex",
            "board=hex size=3",
            "board=hex size=6",
            "board=hex players=3",
            "board=hex players=6",
        ],
        larger: [(&[], 0); 2],
        sims: 1000,
        plan: TrainingPlan { generations: 4, games: 500, rotations: 60, explore_one_in: 4, ..CLASSIC },
    },
    Task {
        file: "rounds-square",
        variants: &[
            "ticks=15",
            "ticks=15",
            "ticks=15",
            "ticks=15",
            "ticks=20",
            "ticks=8 size=5",
            "ticks=21 size=5",
            "ticks=9 size=7",
            "ticks=21 size=11",
            "ticks=35 opening=together",
            "ticks=15 board=wrap",
            "ticks=22 players=3",
            "ticks=21 players=5",
        ],
        larger: [(&["size=15 ticks=15", "size=15 ticks=35"], 10), (&["size=21 ticks=21", "size=21 ticks=51"], 2)],
        sims: 100,
        plan: ROUNDS,
    },
    Task {
        file: "rounds-hex",
        variants: &[
            "preset=three-player-hex",
            "preset=three-player-hex",
            "preset=two-player-hex",
            "preset=two-player-hex",
            "board=hex size=4 ticks=20",
            "board=hex size=6 ticks=25 players=4",
        ],
        larger: [
            (&["board=hex size=8 ticks=15", "board=hex size=7 ticks=31"], 10),
            (&["board=hex size=9 ticks=21"], 4),
        ],
        sims: 100,
        plan: TrainingPlan { generations: 14, games: 300, ..ROUNDS },
    },
];

struct Variants<const N: usize> {
    engines: Vec<Engine<N>>,
    budget: Budget,
}

impl<const N: usize> Variants<N> {
    fn new(variants: &[&str], sims: u64) -> Result<Self> {
        let engine = |variant: &&str| Ok(Engine::new(Sparklies.setup(&settings_of(&Sparklies.options(), variant)?)?));
        Ok(Self { engines: variants.iter().map(engine).collect::<Result<_>>()?, budget: Budget::Sims(sims) })
    }
}

/// Trains each of the game's nets that `trainer` wants.
pub fn train(trainer: &mut Trainer) -> Result<()> {
    for Task { file, variants, larger: [(middle, middle_games), (large, large_games)], sims, plan } in TASKS {
        let (middle, large) = (Variants::<4>::new(middle, sims)?, Variants::<11>::new(large, sims)?);
        let others: [(&dyn ExampleSource, _); 2] = [(&large, large_games), (&middle, middle_games)];
        trainer.train(
            &format!("sparklies/src/strong/weights/{file}.f32"),
            &Variants::<2>::new(variants, sims)?,
            &others,
            plan,
        )?;
    }
    Ok(())
}

impl<const N: usize> TrainingTask for Variants<N> {
    type Game = Engine<N>;

    fn variants(&self) -> &[Engine<N>] {
        &self.engines
    }

    fn learner(&self, net: &Arc<Net>) -> Box<dyn Bot<Engine<N>>> {
        Box::new(Strong::new(self.budget, Some(Arc::clone(net))))
    }

    fn explorer(&self, net: &Arc<Net>) -> Box<dyn Bot<Engine<N>>> {
        Box::new(Explorer(Arc::clone(net)))
    }

    fn inputs(&self, engine: &Engine<N>, state: &State<N>, seat: Seat) -> Option<Inputs> {
        (engine.players > 2 || seat == state.mover).then(|| features::of(engine, state, seat))
    }

    /// With ticks it is the lead in cells. A win comes too long after the moves that earn it to teach much.
    fn result(&self, engine: &Engine<N>, end: &State<N>, seat: Seat) -> f32 {
        if engine.is_classic() { chance_result(engine, end, seat) } else { margin(engine, end, seat) as f32 }
    }

    fn target(&self, engine: &Engine<N>, state: &State<N>, seat: Seat, result: &mut f32) -> f32 {
        if engine.is_classic() {
            return *result;
        }
        let lead = margin(engine, state, seat) as f32;
        *result = lead + DISCOUNT * (*result - lead);
        chance((*result - lead) / CELLS_PER_OUTPUT)
    }
}

/// Picks at random among the choices that `strong` would search.
struct Explorer(Arc<Net>);

impl<const N: usize> Bot<Engine<N>> for Explorer {
    fn plan(&mut self, engine: &Engine<N>, state: &State<N>, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let meter = Budget::Sims(1).start(thinking);
        let evaluator = Evaluator { engine, net: &self.0 };
        let mut choices = choices(evaluator, state, &meter, thinking);
        completed(evaluator, state, choices.swap_remove(thinking.rng.below(choices.len())).0)
    }
}
