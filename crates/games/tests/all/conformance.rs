//! What every registered game must pass.

use quadrille_core::Name;
use quadrille_core::game::{Random, Record, Rng, Turn};
use quadrille_games::registry;
use quadrille_games::testing::{load, start};

/// Options to try beyond each game's defaults.
const VARIANTS: &[(&str, &[(&str, &str)])] = &[
    ("sparklies", &[("size", "3")]),
    ("sparklies", &[("size", "12")]),
    ("sparklies", &[("size", "17")]),
    ("tictactoe", &[("width", "1"), ("height", "1"), ("line", "1")]),
    ("tictactoe", &[("width", "13"), ("height", "6"), ("line", "7")]),
    ("tictactoe", &[("width", "19"), ("height", "19"), ("line", "5")]),
    ("proximity", &[("level", "intermediate"), ("start", "no-guess"), ("board", "hex")]),
    ("proximity", &[("level", "expert"), ("start", "safe"), ("board", "wrap")]),
    ("proximity", &[("width", "2"), ("height", "7"), ("mines", "3"), ("start", "blind"), ("board", "wrap")]),
    ("riskit", &[("players", "2"), ("roll", "product"), ("passing", "yes"), ("ties", "attacker"), ("ceded", "kept")]),
    (
        "riskit",
        &[("players", "3"), ("starts", "a1 h8 a8"), ("needs", "4"), ("advance", "all-but-one"), ("retreat", "half")],
    ),
    ("hexeract", &[("players", "1"), ("dimensions", "1"), ("win", "2")]),
    (
        "hexeract",
        &[("players", "6"), ("widths", "2,5,3"), ("wrap", "yes"), ("weeks", "20"), ("late", "3"), ("absent", "2")],
    ),
    ("hexeract", &[("dimensions", "3"), ("huge", "slice"), ("points", "yes"), ("gates", "yes"), ("reinforce", "yes")]),
    (
        "hexeract",
        &[("dimensions", "2"), ("income", "mines"), ("fences", "single"), ("claims", "yes"), ("tokens", "kept")],
    ),
    ("yavalath", &[("players", "3"), ("swap", "yes"), ("size", "3")]),
    ("hex", &[("size", "3"), ("swap", "yes")]),
    ("virus", &[("players", "4"), ("size", "32"), ("generations", "30")]),
    ("virus", &[("players", "3"), ("contest", "fight"), ("size", "65"), ("generations", "1")]),
];

#[test]
fn every_game_conforms() {
    let registry = registry();
    let defaults = registry.kinds().map(|kind| (kind.about().name, &[][..]));
    for (seed, (game, options)) in
        (0..).zip(defaults.chain(VARIANTS.iter().map(|&(game, options)| (game.into(), options))))
    {
        let record = Record::new(&game).with(options.iter().copied());
        assert_eq!(registry.check_conformance(&record, seed), Ok(()), "{game} {options:?}");
    }
}

/// One seeded random game each, kept as a snapshot: its start, its Record and its end.
#[test]
fn every_game_matches_its_golden_playthrough() {
    for name in registry().kinds().map(|kind| kind.about().name) {
        let (mut game, mut rng) = (start(&name, &[]), Rng::new(1));
        game.settle(&mut rng).unwrap();
        let first = game.position().diagram(None);
        while game.position().turn() != Turn::Over {
            let legal = game.position().legal();
            game.play(&legal[rng.below(legal.len())], &mut rng).unwrap();
        }
        let (record, end) = (game.record().to_string(), game.position());
        assert_eq!(load(&record), game);
        let winners: Vec<_> = end.winners().iter().collect();
        // The rules' own words may change.
        let record: String = record.split_inclusive('\n').filter(|line| !line.starts_with('|')).collect();
        let story = format!("{first}\n{record}\n{}\nscores {:?}, winners {winners:?}", end.diagram(None), end.scores());
        insta::assert_snapshot!(name.as_str(), story);
    }
}

/// People keep networks that they have trained, so a game's actions and planes are a stored format.
#[test]
fn every_game_keeps_its_actions_and_planes() {
    let describe = |name: Name| {
        let (mut game, mut rng, mut sum) = (start(&name, &[]), Rng::new(1), 0);
        let spaces = game.position().spaces().unwrap();
        game.settle(&mut rng).unwrap();
        while let (Turn::Seat(seat), ..200) = (game.position().turn(), game.log().len()) {
            let (legal, actions) = (game.position().legal(), game.position().legal_actions().unwrap());
            let values = game.position().observation(seat, &spaces).unwrap().into_iter().map(f32::to_bits);
            sum = Rng::stream(sum, &actions.into_iter().chain(values).map(u64::from).collect::<Vec<_>>()).bits();
            game.play(&legal[rng.below(legal.len())], &mut rng).unwrap();
        }
        let planes: Vec<_> = spaces.planes.iter().map(|plane| format!("{} {:?}", plane.name, plane.range)).collect();
        let (actions, shape, planes) = (spaces.action_count, spaces.plane_shape, planes.join(", "));
        format!("{name}: {actions} actions, checksum {sum:016x}, planes of {shape:?}: {planes}\n")
    };
    insta::assert_snapshot!(
        "encodings",
        registry().kinds().map(|kind| describe(kind.about().name)).collect::<String>()
    );
}

#[test]
fn stored_records_and_links_of_each_format_open() {
    for stored in
        [include_str!("../../../../tests/data/record-1.txt"), include_str!("../../../../tests/data/link-1.txt")]
    {
        let game = load(stored);
        assert_eq!((game.position().turn(), game.position().scores()), (Turn::Over, vec![5, 4]));
    }
}

/// Its rules use much of the language and the prelude, whose meaning must never change.
#[test]
fn a_record_and_a_link_that_hold_their_rules_open() {
    for stored in
        [include_str!("../../../../tests/data/record-2.txt"), include_str!("../../../../tests/data/link-2.txt")]
    {
        let game = load(stored);
        insta::assert_snapshot!("record-2", format!("{}{:?}", game.position().diagram(None), game.position().scores()));
    }
}
