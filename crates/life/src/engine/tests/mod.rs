//! Checks every engine and kernel against a simple reference, and against each other.

mod twin;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use proptest::prelude::*;
use quadrille_core::game::{Random, Rng};

use super::{Engine, Settings, Universe};
use crate::kernel::Instructions;
use crate::rule::Family;
use crate::samples::{self, States, pick};
use crate::{Cells, Count, Memory, Pattern, Rule};

const ENGINES: [Engine; 4] = [Engine::Dense, Engine::Sparse, Engine::Hash, Engine::Auto];
const LIFE_AT_RANGE_2: &str = "R2,C2,S2-3,B3,N@0399c0";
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
    let is_bit_sliced = !matches!(rule.family, Family::Super | Family::Table(_) | Family::Larger(_));
    let kernels = if is_bit_sliced { Instructions::available() } else { vec![Instructions::best()] };
    for (engine, &instructions) in
        ENGINES.into_iter().flat_map(|engine| kernels.iter().map(move |kernel| (engine, kernel)))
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

    #[test]
    fn a_rule_table_matches_the_twin_on_every_surface(seed: u64) {
        let rng = &mut Rng::new(seed);
        let rule = Rule { surface: format!("Life{}", samples::surface_text(rng)).parse::<Rule>().unwrap().surface, ..samples::table_rule(&samples::table_text(rng)) };
        check_against_the_twin(&rule, &samples::pattern(rng, &rule), 0, &[1, 3, 8]);
    }

    #[test]
    fn larger_than_life_matches_the_twin(seed: u64) {
        let rng = &mut Rng::new(seed);
        let rule = samples::larger_rule(rng);
        check_against_the_twin(&rule, &samples::pattern(rng, &rule), rng.below(2) as u64, &[1, 2]);
    }

    #[test]
    fn a_single_cells_next_state_matches_the_twin(seed: u64) {
        let rng = &mut Rng::new(seed);
        let rule = samples::rule(rng);
        for _ in 0..200 {
            let nine = std::array::from_fn(|_| if rng.below(2) == 0 { rng.below(2) } else { rng.below(usize::from(rule.last_state()) + 1) } as u8);
            prop_assert_eq!(rule.next_state(nine), twin::next_state(&rule, nine), "{} at {:?}", rule, nine);
        }
    }
}

#[test]
fn squares_of_every_size_and_counts_too_large_for_two_bytes_are_right() {
    // About half the cells of the soup have a count that is in these spans.
    let squares = (1..=10).chain([33, 127]).map(|range: u32| {
        let usual = (2 * range + 1).pow(2) * 2 / 5;
        format!("R{range},C2,S1-{usual},B{usual}-{}:T260,262", 2 * usual)
    });
    let large = ["R130,C2,S20000-27300,B27000-40000:T260,262", "R20,C2,S70000-80000,B76000-90000,NG:P45,40"];
    for rule in squares.chain(large.map(String::from)) {
        let (rule, rng) = (rule.parse::<Rule>().unwrap(), &mut Rng::new(1));
        let (Family::Larger(larger), rect) = (&rule.family, rule.surface.rect().unwrap()) else { unreachable!() };
        let start = soup(rect.width as u32, rect.height as u32, &rule.to_string());
        let (cells, next) = (samples::states(&start.cells), after(&start, 1, on(Engine::Auto)));
        assert!(!next.is_empty());
        for _ in 0..if larger.reach() > 10 { 20 } else { 500 } {
            let (x, y) =
                (rect.x + rng.below(rect.width as usize) as i64, rect.y + rng.below(rect.height as usize) as i64);
            let at = |dx: i32, dy: i32| {
                let place = [x + i64::from(dx), y + i64::from(dy)];
                u8::from(cells.contains_key(&rule.surface.source(place).unwrap_or(place).into()))
            };
            assert_eq!(next.state(x, y), larger.next_state(false, at), "{rule} at {x},{y}");
        }
    }
}

#[test]
fn ships_and_ants_cross_many_tiles_and_leave_none_behind() {
    let limited = |engine| Settings { memory: Memory::megabytes(3), ..on(engine) };
    let glider =
        |rule: &str| Pattern::read(&b"bo$2bo$3o!"[..], Some(&rule.parse().unwrap()), Memory::default()).unwrap();
    let far = after(&glider("Life"), 40_000, on(Engine::Hash));
    // The block keeps the whole pattern from repeating, which would be skipped.
    let with_block = |rule: &str| Pattern { rule: rule.parse().unwrap(), .."2o$2o5$6bo$7bo$5b3o!".parse().unwrap() };
    assert_eq!(
        after(&with_block(LIFE_AT_RANGE_2), 40_000, limited(Engine::Auto)),
        after(&with_block("Life"), 40_000, on(Engine::Hash))
    );
    let mut traceless = glider("LifeSuper");
    traceless.cells = traceless.cells.map_states(|_| 15);
    assert_eq!(after(&traceless, 40_000, limited(Engine::Sparse)), far.map_states(|_| 15));
    let ant: Pattern = "x = 1, y = 1, rule = Langton's Ant\nB!".parse().unwrap();
    let [sparse, others @ ..] =
        [Engine::Sparse, Engine::Hash, Engine::Auto].map(|engine| after(&ant, 200_000, on(engine)));
    assert_eq!(others, [sparse.clone(), sparse]);
    // Its road has a period of 104 steps, in which it turns 12 more cells black.
    let [early, late] =
        [11_000, 11_104].map(|steps| after(&ant, steps, on(Engine::Auto)).population().to_u64().unwrap());
    assert_eq!(late, early + 12);
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(24))]

    /// The runs are long enough for tiles to sleep and be pruned, rectangles to grow, and cycles to be skipped.
    #[test]
    fn the_engines_agree_over_long_runs(seed: u64) {
        let rng = &mut Rng::new(seed);
        let rule_text = pick(rng, &["B3/S23", "B36/S23", "LifeHistory", "23/3/3", "B3/S23/Ages9", "B0123478/S01234678", "B3/S2-i34q", "B01245/S0125", "LifeSuper", "B36/S125"]);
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
        (2048, 1100, "B2-a3/S12-k4:T2048,0"),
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
fn auto_tries_hashlife_early_on_a_table_whose_pattern_grows() {
    let rule = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n\
        var a={0,1,2}\nvar b=a\nvar c=a\nvar d=a\n0,1,a,b,c,1\n1,a,b,c,d,2\n2,a,b,c,d,0";
    let pattern = format!("x = 1, y = 1, rule = Spread\nA!\n{rule}").parse().unwrap();
    let mut universe = Universe::new(pattern, &on(Engine::Auto)).unwrap();
    universe.advance(&2000.into()).unwrap();
    // Two diamonds, of radius 2000 and 1999.
    assert_eq!((universe.engine(), universe.population()), (Engine::Hash, (4 * 3999).into()));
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

/// Their circuits have one gate or none, which a random table never has.
#[test]
fn rules_that_read_one_or_two_cells_match_the_twin() {
    use base64::Engine as _;
    let rng = &mut Rng::new(1);
    let singles = (0..9).flat_map(|cell| [(cell, cell, 0b1000), (cell, cell, 0b0001)]);
    let pairs: Vec<_> = (0..16).map(|truth| (rng.below(9), rng.below(9), truth)).collect();
    for (one, other, truth) in singles.chain(pairs) {
        let lives = |square: usize| truth >> (2 * (square >> one & 1) + (square >> other & 1)) & 1;
        let bytes: Vec<u8> = (0..64).map(|at| (0..8).fold(0, |byte, bit| byte << 1 | lives(8 * at + bit))).collect();
        let rule = format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes));
        let start = soup(20, 20, &rule);
        check_against_the_twin(&start.rule, &samples::states(&start.cells), 0, &[1, 4]);
    }
}

#[test]
fn larger_than_life_skips_the_periods_of_a_pattern_that_repeats() {
    let pattern = |cells: &str, rule: &str| Pattern { rule: rule.parse().unwrap(), ..cells.parse().unwrap() };
    let (glider, generations) = ("bo$2bo$3o!", 10u64.pow(15) + 7);
    for (cells, surface) in
        [(glider, ""), (glider, ":T20,13"), (glider, ":P30,30"), ("bo2bo$o$o3bo$4o!", ""), ("10o!", "")]
    {
        let [larger, life] = [LIFE_AT_RANGE_2, "Life"].map(|rule| pattern(cells, &format!("{rule}{surface}")));
        assert_eq!(
            after(&larger, generations, on(Engine::Auto)),
            after(&life, generations, on(Engine::Hash)),
            "{cells}{surface}"
        );
    }
    let mut universe = Universe::new(pattern(glider, LIFE_AT_RANGE_2), &on(Engine::Auto)).unwrap();
    assert!(universe.advance(&"2^70".parse().unwrap()).unwrap_err().to_string().contains("further than 2^61"));
}
