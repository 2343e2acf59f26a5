use proptest::prelude::*;
use quadrille_core::game::Rng;

use super::*;
use crate::samples;

const CONWAY_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_has_one_name() {
    let padded = format!("{CONWAY_MAP}==");
    let with_states = format!("{CONWAY_MAP}/3");
    for (name, spellings) in [
        (
            "B3/S23",
            &[
                "b3/s23",
                "23/3",
                "S23/B3",
                "B3S23",
                "B3_S23",
                " B3 / S23 ",
                "life",
                "\"B3/S23\"",
                "23/3/2",
                "B3/S23:T0,0",
                CONWAY_MAP,
                &padded,
            ][..],
        ),
        ("B36/S23", &["23/36", "HighLife", "B63/S32"]),
        ("B3678/S34678", &["Day & Night", "dayandnight"]),
        ("B2/S", &["/2", "B2/", "b2s", "B2aceikn/S"]),
        ("B2-a/S12", &["B2cekin/S12", "B2-A/S12", "12/2-a"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("/2/3", &["B2/S/C3", "B2/S/3", "B2/S/G3", "g3b2s", "Brian's Brain"]),
        ("23/3/3", &[&with_states]),
        ("12/2/256H", &["B2/S12H/256", "B2/S12/C256h"]),
        ("B13/S13V", &["FredkinV", "13/13v"]),
        ("B13/S13X", &["fredkinx"]),
        ("B03/S23", &["23/03"]),
        ("LifeHistory:T31,20", &["lifehistory:t31,20", "B3/S23History:T31,20"]),
        ("B2/S34HHistory", &["b2/s34hhistory"]),
        ("B3/S23:P8,8", &["Life:p8"]),
        ("B3/S23/Lifespan4", &["23/3/lifespan4"]),
        ("B6/S5,6,7/Layers", &["Two Layers"]),
        ("W30", &["w30"]),
    ] {
        for spelling in spellings.iter().chain([&name]) {
            assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), name, "{spelling}");
        }
    }
}

#[test]
fn unsupported_rules_are_refused_by_name() {
    for (text, cause) in [
        ("B3/S23:K30*,20", "Klein bottle"),
        ("B3/S23:C30,20", "cross-surface"),
        ("B3/S23:S30", "sphere"),
        ("B3/S23:T30+5,20", "shifted"),
        ("B3/S23:T0,20", "tube"),
        ("B3/S23:T2000000001,1", "up to 2000000000"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("5,34,45,34,58", "Larger than Life"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("LifeSuper", "Super"),
        ("B4/S345L", "triangular"),
        ("B2o/S2m34H", "non-totalistic"),
        ("WireWorld", "rule tables"),
        ("Langtons-Loops", "rule tables"),
        ("Banks-I", "rule tables"),
        ("", "such as B3/S23"),
        ("23", "such as B3/S23"),
        ("B3/B23", "not a count"),
        ("B9/S", "from 0 to 8"),
        ("B1a/S", "no arrangement 'a'"),
        ("B5/S1V", "4 neighbours"),
        ("23/3/257", "2 to 256"),
        ("23/03/3", "B0"),
        ("/2/3History", "two states"),
        ("W31", "even"),
        ("MAPabc", "base 64"),
        ("B6/S567/Layers", "commas"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(300))]

    #[test]
    fn a_rule_round_trips_through_its_string_and_its_file_form(seed: u64) {
        let rule = samples::rule(&mut Rng::new(seed));
        let again: Rule = rule.to_string().parse().unwrap();
        prop_assert_eq!(again.to_string(), rule.to_string());
        for again in [again, rule.for_files().to_string().parse().unwrap()] {
            prop_assert_eq!((again.table, again.family, again.surface), (rule.table, rule.family, rule.surface));
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "(B|S|MAP|W|g|History|Layers|é|[0-9/:,TPVHXacek-]){0,12}") {
        if let Ok(rule) = text.parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse::<Rule>().unwrap().table, rule.table);
        }
    }
}
