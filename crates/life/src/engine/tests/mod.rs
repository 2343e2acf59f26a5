//! Checks every engine and kernel against a simple reference, and against each other.

mod twin;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use proptest::prelude::*;
use quadrille_core::game::{Random, Rng};

use super::{Engine, Settings, Universe};
use crate::kernel::Instructions;
use crate::samples::{self, States, pick};
use crate::{Cells, Count, Memory, Pattern, Rule};

const ENGINES: [Engine; 4] = [Engine::Dense, Engine::Sparse, Engine::Hash, Engine::Auto];
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn on(engine: Engine) -> Settings {
    Settings { engine, threads: NonZeroUsize::MIN, ..Settings::default() }
}

fn soup(width: u32, height: u32, rule: &str) -> Pattern {
    Pattern::new(Cells::soup(width, height, 0.4, 7, Memory::default()).unwrap(), rule.parse().unwrap())
}

fn after(pattern: &Pattern, generations: impl Into<Count>, settings: Settings) -> Cells {
    let mut universe = Universe::new(pattern.clone(), &settings).unwrap();
    universe.advance(&generations.into()).unwrap();
    assert_eq!(universe.population(), universe.cells().unwrap().population());
    universe.cells().unwrap()
}

/// Advances by each stride in turn on every engine and kernel, and compares the cells with the plain twin's.
fn check_against_the_twin(rule: &Rule, start: &States, first: u64, strides: &[u64]) {
    let (mut expected, mut generation) = (vec![start.clone()], first);
    for &stride in strides {
        let last = expected[expected.len() - 1].clone();
        expected
            .push((generation..generation + stride).fold(last, |states, at| twin::step(rule, &states, at % 2 == 1)));
        generation += stride;
    }
    let pattern = Pattern { generation: first.into(), ..Pattern::new(samples::cells(start), rule.clone()) };
    let expected: Vec<_> = expected[1..].iter().map(|states| (samples::cells(states), states.len() as u64)).collect();
    for (engine, instructions) in
        ENGINES.into_iter().flat_map(|engine| Instructions::available().into_iter().map(move |all| (engine, all)))
    {
        let mut universe = Universe::new(pattern.clone(), &Settings { instructions, ..on(engine) }).unwrap();
        for (&stride, (cells, population)) in strides.iter().zip(&expected) {
            universe.advance(&stride.into()).unwrap();
            let context =
                format!("{rule} on {engine} with {instructions:?} at {} of {strides:?}", universe.generation());
            assert_eq!(
                (&universe.cells().unwrap(), universe.population()),
                (cells, Count::from(*population)),
                "{context}"
            );
        }
    }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(160))]

    #[test]
    fn every_engine_and_kernel_matches_the_twin(seed: u64) {
        let rng = &mut Rng::new(seed);
        let rule = samples::rule(rng);
        let strides = [pick(rng, &[0, 1, 2, 3]), pick(rng, &[1, 4, 7, 8]), pick(rng, &[5, 16, 37])];
        check_against_the_twin(&rule, &samples::pattern(rng, &rule), rng.below(2) as u64, &strides);
    }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(24))]

    /// The runs are long enough for tiles to sleep and be pruned, rectangles to grow, and cycles to be skipped.
    #[test]
    fn the_engines_agree_over_long_runs(seed: u64) {
        let rng = &mut Rng::new(seed);
        let rule_text = pick(rng, &["B3/S23", "B36/S23", "LifeHistory", "23/3/3", "B3/S23/Ages9", "B0123478/S01234678", "B3/S2-i34q", "B01245/S0125"]);
        let side = |rng: &mut Rng| 40 + rng.below(110);
        let surface = [String::new(), format!(":T{},{}", side(rng), side(rng)), format!(":P{},{}", side(rng), side(rng))];
        let rule = format!("{rule_text}{}", surface[if rule_text == "B01245/S0125" { 1 + rng.below(2) } else { rng.below(3) }]).parse().unwrap();
        let (pattern, generations) = (Pattern::new(samples::cells(&samples::pattern(rng, &rule)), rule), 500 + rng.below(1500) as u64);
        let [dense, others @ ..] = ENGINES.map(|engine| after(&pattern, generations, on(engine)));
        others.iter().for_each(|cells| assert_eq!(*cells, dense, "{}", pattern.rule));
    }
}

#[test]
fn the_named_circuits_are_right_for_every_3_by_3_square() {
    for name in ["Life", "HighLife", "Day & Night", "Seeds", "B12345678/S012345678", "B8/S08", "B1/S7"] {
        let cell = |(square, bit): (i64, i64)| {
            (square >> bit & 1 == 1).then_some(((square % 32 * 4 + bit % 3, square / 32 * 4 + bit / 3), 1))
        };
        let squares: States =
            (0..512).flat_map(|square| (0..9).map(move |bit| (square, bit))).filter_map(cell).collect();
        // A circuit works on pairs of rows, so each square must come up in both.
        for down in 0..2 {
            let moved = squares.iter().map(|(&(x, y), &state)| ((x, y + down), state)).chain([((-9, -9), 1)]).collect();
            check_against_the_twin(&name.parse().unwrap(), &moved, 0, &[1]);
        }
    }
}

#[test]
fn threads_and_wide_rows_change_nothing() {
    for (width, height, rule) in [
        (2051, 1600, "B3/S23:T2051,1600"),
        (8200, 400, "B36/S23:P8200,400"),
        (1500, 1400, "/2/3"),
        (4096, 530, "B03/S23:T4096,530"),
    ] {
        let pattern = soup(width, height, rule);
        let threaded = Settings { threads: NonZeroUsize::new(3).unwrap(), ..on(Engine::Dense) };
        assert_eq!(after(&pattern, 43, threaded), after(&pattern, 43, on(Engine::Sparse)), "{rule}");
    }
}

#[test]
fn hashlife_collects_its_garbage_and_gets_the_same_answer() {
    let pattern = soup(300, 300, "B3/S23");
    let limited = Settings { memory: Memory::megabytes(1), ..on(Engine::Hash) };
    assert_eq!(after(&pattern, 3000, limited), after(&pattern, 3000, on(Engine::Sparse)));
}

#[test]
fn at_the_memory_cap_every_engine_keeps_its_last_generation() {
    let pattern = soup(20, 20, "Seeds");
    for engine in ENGINES {
        let mut universe =
            Universe::new(pattern.clone(), &Settings { memory: Memory::megabytes(1), ..on(engine) }).unwrap();
        let error = universe.advance(&1_000_000.into()).unwrap_err();
        assert!(error.to_string().contains("memory cap of 1 MB"), "{engine}: {error}");
        let reached = universe.generation().clone();
        assert!(reached > Count::from(100), "{engine}");
        assert_eq!(universe.population(), after(&pattern, reached, on(Engine::Dense)).population(), "{engine}");
    }
}

#[test]
fn a_stopped_run_carries_on() {
    let pattern = soup(700, 700, "B3/S23");
    let expected = after(&pattern, 3000, on(Engine::Dense));
    for engine in ENGINES {
        let mut universe = Universe::new(pattern.clone(), &on(engine)).unwrap();
        assert!(!universe.advance_watched(&3000.into(), |_| ControlFlow::Break(())).unwrap(), "{engine}");
        let left = 3000 - universe.generation().to_u64().unwrap();
        assert!(universe.advance_watched(&left.into(), |_| ControlFlow::Continue(())).unwrap());
        assert_eq!(universe.cells().unwrap(), expected, "{engine}");
    }
}

#[test]
fn auto_changes_engines_as_a_soup_settles() {
    for (rule, generations, last) in [("B3/S23:T512,512", 10_000, Engine::Sparse), ("B3/S23", 1 << 40, Engine::Hash)] {
        let mut universe = Universe::new(soup(512, 512, rule), &on(Engine::Auto)).unwrap();
        let engines = [100, generations].map(|generations| {
            universe.advance(&generations.into()).unwrap();
            universe.engine()
        });
        assert_eq!(engines, [Engine::Dense, last], "{rule}");
    }
}

#[test]
fn auto_switches_to_hashlife_over_many_short_runs() {
    let mut universe = Universe::new(GUN.parse().unwrap(), &on(Engine::Auto)).unwrap();
    (0..500).for_each(|_| universe.advance(&128.into()).unwrap());
    assert_eq!(universe.engine(), Engine::Hash);
}

#[test]
fn counts_are_exact_at_any_size() {
    let gun: Pattern = GUN.parse().unwrap();
    let periods: Count = "2^200".parse().unwrap();
    assert_eq!(after(&gun, Count(&periods.0 * 30u8), on(Engine::Auto)).population(), Count(periods.0 * 5u8 + 36u8));
    let glider: Pattern = "xq4_153".parse().unwrap();
    assert_eq!(after(&glider, "2^2000".parse::<Count>().unwrap(), on(Engine::Auto)).population(), Count::from(5));
}

#[test]
fn cycles_on_a_small_torus_are_skipped() {
    let glider: Pattern = "x = 3, y = 3, rule = B3/S23:T31,20\nbo$2bo$3o!".parse().unwrap();
    let far: Count = "10^30".parse().unwrap();
    let expected = after(&glider, Count(&far.0 % (4u32 * 31 * 20)), on(Engine::Dense));
    assert_eq!(after(&glider, far, on(Engine::Auto)), expected);
}
