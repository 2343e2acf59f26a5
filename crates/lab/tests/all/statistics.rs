//! Elo and the SPRT, against fastchess's figures.

use proptest::prelude::*;
use quadrille_lab::{Elo, Scale, Sprt};
use serde_json::{Value, json};

#[test]
fn the_figures_are_those_of_fastchess() {
    let cases: Value = serde_json::from_str(include_str!("../../../../tests/data/statistics.json")).unwrap();
    for case in cases["cases"].as_array().unwrap() {
        let (input, counts) =
            (&case["input"], serde_json::from_value::<Vec<u64>>(case["input"]["counts"].clone()).unwrap());
        let mut test = Sprt::new(input["elo0"].as_f64().unwrap_or(0.0), input["elo1"].as_f64().unwrap_or(0.0));
        test.model = if input["model"] == "logistic" { Scale::Logistic } else { Scale::Normalized };
        let ours = match (case["kind"] == "elo", <[u64; 3]>::try_from(&counts[..])) {
            (true, Ok(games)) => json!(Elo::of_games(games)),
            (true, _) => json!(Elo::of_pairs(counts.try_into().unwrap())),
            (false, Ok(games)) => json!(test.of_games(games)),
            (false, _) => json!(test.of_pairs(counts.try_into().unwrap())),
        };
        for (name, expected) in
            case["expected"].as_object().unwrap().iter().filter(|(name, _)| *name != "llr_quadratic_shortcut")
        {
            assert!(
                (ours[name].as_f64().unwrap() - expected.as_f64().unwrap()).abs() < 1e-4,
                "{name} in {case}: {ours}"
            );
        }
    }
}

#[test]
fn one_sided_and_drawn_matches_make_sense() {
    assert_eq!(Elo::of_pairs([0, 0, 0, 0, 50]).to_string(), "+379 or more");
    assert_eq!(Elo::of_games([50, 0, 0]).to_string(), "-379 or less");
    let drawn = Elo::of_pairs([0, 0, 50, 0, 0]);
    assert_eq!((drawn.elo, drawn.los_percent, &*drawn.to_string()), (0.0, 50.0, "from -19 to +19"));
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(512))]

    #[test]
    fn no_match_gives_a_figure_that_is_not_a_number(
        counts in prop::array::uniform5(prop_oneof![Just(0_u64), 0_u64..4, 0_u64..500_000_000]),
        (elo0, gap, is_logistic) in (-200.0..199.0, 0.5..400.0, any::<bool>()),
    ) {
        let mut test = Sprt::new(elo0, f64::min(elo0 + gap, 200.0));
        test.model = if is_logistic { Scale::Logistic } else { Scale::Normalized };
        let games = [counts[0], counts[2], counts[4]];
        for (elo, result) in [(Elo::of_pairs(counts), test.of_pairs(counts)), (Elo::of_games(games), test.of_games(games))] {
            prop_assert!(!json!(elo).to_string().contains("null") && elo.low < elo.elo && elo.elo < elo.high, "{elo:?}");
            prop_assert!(result.llr.is_finite(), "{result:?}");
        }
    }
}
