//! What the games' options say of themselves to the app's forms.

use quadrille_core::game::{OptionKind, Record, Settings};
use quadrille_games::registry;
use quadrille_games::testing::start;

#[test]
fn every_option_and_choice_has_a_players_words() {
    for kind in registry().kinds() {
        let specs = kind.options();
        for spec in &specs {
            let (name, form) = (&spec.name, &spec.form);
            assert!(form.label.is_some(), "{name}");
            for other in form.replaces.iter().chain(&form.only_with) {
                assert!(other != name && specs.iter().any(|spec| spec.name == *other), "{name} names {other}");
            }
            if let OptionKind::Choice { choices, .. } = &spec.kind
                && *choices != ["no", "yes"]
            {
                let named = form.values.iter().map(|named| &named.value).filter(|value| !value.is_empty());
                assert!(named.eq(choices), "{name}");
            }
        }
    }
}

#[test]
fn every_handicap_in_the_menu_can_be_played() {
    let specs = registry().kind("sparklies").unwrap().options();
    for named in &specs.iter().find(|spec| spec.name == "handicap").unwrap().form.values[1..] {
        let record = Record::new("sparklies").with([("size", "26"), ("handicap", &named.value)]);
        assert!(registry().replay(&record).is_ok(), "{}", named.value);
    }
}

#[test]
fn giving_the_implied_values_changes_nothing() {
    let registry = registry();
    let mut cases = vec![
        ("sparklies".to_owned(), "schedule".to_owned(), "C1C2C3".to_owned()),
        ("sparklies".to_owned(), "handicap".to_owned(), "A2".to_owned()),
        ("hexeract".to_owned(), "widths".to_owned(), "5,3,3,2".to_owned()),
    ];
    for kind in registry.kinds() {
        for spec in kind.options().into_iter().filter(|spec| !spec.advanced) {
            let case = |value| (kind.about().name.to_string(), spec.name.to_string(), value);
            cases.extend(spec.form.values.iter().map(|named| case(named.value.to_string())));
        }
    }
    for (game, name, value) in &cases {
        let kind = registry.kind(game).unwrap();
        let mut options = vec![(name.as_str(), value.as_str())];
        let plain = start(game, &options);
        let implied = kind.implied(&Settings::read(&kind.options(), options.clone()).unwrap());
        options.extend(implied.iter().filter(|(other, _)| **other != **name).map(|(name, value)| (&**name, &**value)));
        assert_eq!(start(game, &options).position(), plain.position(), "{game} {options:?}");
    }
}
