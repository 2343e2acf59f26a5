//! Sparklies and Risk It as rule files, against their own engines.

use quadrille_core::game::{Random, Record, Rng, Turn};
use quadrille_core::registry::{Match, Position};
use quadrille_core::search::Thinking;
use quadrille_games::registry;
use quadrille_games::rules::TEMPLATES;
use quadrille_games::testing::start;

fn template(name: &str, options: &[(&str, &str)]) -> Match {
    let rules = TEMPLATES.iter().find(|(known, _)| *known == name).map(|&(_, rules)| rules.into());
    registry().replay(&Record { rules, ..Record::new(name) }.with(options.iter().copied())).unwrap()
}

fn sorted(moves: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut moves: Vec<_> = moves.into_iter().collect();
    moves.sort();
    moves
}

fn public(position: &Position) -> impl PartialEq + std::fmt::Debug {
    (position.turn(), position.scores(), position.winners())
}

fn colour(letter: char) -> &'static str {
    ["red", "green", "blue"]["RGB".find(letter).unwrap()]
}

fn sparklies_move(text: &str) -> String {
    match text.split_at(1) {
        ("@", deal) => format!("@{}", deal.chars().map(colour).collect::<Vec<_>>().join(",")),
        ("D", "-") => "stop".to_owned(),
        ("D", rest) => format!("{}-{}", &rest[..rest.len() - 1], colour(rest.chars().next_back().unwrap())),
        (_, cell) => cell.to_owned(),
    }
}

#[test]
fn sparklies_is_the_same_move_for_move() {
    let mut captures = 0;
    for (seed, (board, size, players)) in (0..24)
        .zip([("square", "9", "2"), ("square", "3", "3"), ("wrap", "5", "2"), ("hex", "4", "6")].into_iter().cycle())
    {
        let mut engine = start("sparklies", &[("board", board), ("size", size), ("players", players)]);
        let mut file = template("sparklies", &[("grid", board), ("size", size), ("players", players)]);
        // Random play seldom makes a chain.
        let (mut bot, mut thinking) = (
            engine.position().player(["random", "chain:sims=50"][seed as usize / 12]).unwrap(),
            Thinking::new(Rng::new(seed)),
        );
        engine.settle(&mut Rng::new(seed)).unwrap();
        while engine.position().turn() != Turn::Over {
            engine.let_play(&mut bot, &mut thinking, usize::MAX).unwrap();
        }
        let mut twin = engine.rewound(0).unwrap();
        for entry in engine.log() {
            let before: i64 = twin.position().scores().iter().sum();
            twin.advance(&entry.text).unwrap();
            file.advance(&sparklies_move(&entry.text)).unwrap();
            let (ours, theirs) = (file.position(), twin.position());
            assert_eq!(public(ours), public(theirs));
            assert_eq!(sorted(ours.legal()), sorted(theirs.legal().iter().map(|mv| sparklies_move(mv))));
            captures += usize::from(entry.text.starts_with('D') && theirs.scores().iter().sum::<i64>() > before);
        }
        let (ours, theirs) = (file.position().frame(None).scene, twin.position().frame(None).scene);
        for (name, cell) in theirs["cells"].as_object().unwrap() {
            let own = &ours["cells"][name];
            assert_eq!(own["owner"], cell["owner"]);
            assert_eq!(own["marks"][0].as_str().unwrap()[..1], cell["colour"].as_str().unwrap()[..1].to_lowercase());
        }
    }
    assert!(captures > 100, "{captures}");
}

/// The file throws no more of a stack's dice after a zero, and their order does not matter.
fn riskit_entry(text: &str) -> String {
    let Some(stacks) = text.strip_prefix('@') else { return text.to_owned() };
    let thrown = stacks
        .split(|sign: char| !sign.is_ascii_digit())
        .flat_map(|dice| if dice.contains('0') { "0" } else { dice }.chars());
    format!("@{}", thrown.map(String::from).collect::<Vec<_>>().join(","))
}

#[test]
fn risk_it_is_the_same_under_the_same_dice() {
    let variants: [&[(&str, &str)]; 4] = [
        &[],
        &[("players", "2"), ("roll", "product"), ("passing", "yes"), ("ties", "attacker"), ("ceded", "kept")],
        &[("players", "3"), ("needs", "4"), ("retreat", "half"), ("growth", "2")],
        &[("surrender", "1.25")],
    ];
    for (seed, options) in (0..12).zip(variants.into_iter().cycle()) {
        let (mut engine, mut file, mut rng) = (start("riskit", options), template("riskit", options), Rng::new(seed));
        while engine.position().turn() != Turn::Over {
            let (legal, known) = (engine.position().legal(), engine.log().len());
            assert_eq!(sorted(file.position().legal()), sorted(legal.clone()));
            engine.play(&legal[rng.below(legal.len())], &mut rng).unwrap();
            engine.log()[known..].iter().for_each(|entry| file.advance(&riskit_entry(&entry.text)).unwrap());
            assert_eq!(
                (file.position().turn(), file.position().winners()),
                (engine.position().turn(), engine.position().winners())
            );
        }
        let (ours, theirs) = (file.position().frame(None).scene, engine.position().frame(None).scene);
        for (name, square) in theirs["cells"].as_object().unwrap() {
            assert_eq!(
                (&ours["cells"][name]["owner"], &ours["cells"][name]["numbers"]["units"]),
                (&square["owner"], &square["units"])
            );
        }
    }
}

/// Gives the digits of a number as dice.
struct Digits(usize);

impl Random for Digits {
    fn bits(&mut self) -> u64 {
        unreachable!("a die is drawn from its faces")
    }

    fn below(&mut self, faces: usize) -> usize {
        assert_eq!(faces, 10);
        let digit = self.0 % faces;
        self.0 /= faces;
        digit
    }
}

#[test]
fn risk_it_has_the_same_odds() {
    for (roll, attackers, defenders) in [("sum", 2, 1), ("sum", 3, 1), ("sum", 2, 2), ("product", 2, 2)] {
        let (first, neutral) = ((attackers - 1_u32).to_string(), defenders.to_string());
        let engine = start("riskit", &[("roll", roll), ("units", &first), ("neutral", &neutral)]);
        let file = template("riskit", &[("roll", roll), ("start_units", &first), ("neutral_units", &neutral)]);
        let rolls = 10_usize.pow(attackers + defenders);
        let is_won = |&dice: &usize| {
            let mut game = file.clone();
            game.play("c3-c4", &mut Digits(dice)).unwrap();
            game.position().scores()[0] == 2
        };
        let odds = engine.position().frame(None).scene["attacks"][0]["odds"].as_f64().unwrap();
        assert!(
            ((0..rolls).filter(is_won).count() as f64 / rolls as f64 - odds).abs() < 1e-9,
            "{roll} {attackers} {defenders}"
        );
    }
}

#[test]
fn risk_it_has_the_same_shares_of_wins() {
    const GAMES: usize = 400;
    let wins = |start: Match| {
        let (mut bot, mut thinking, mut dice) =
            (start.position().player("random").unwrap(), Thinking::new(Rng::new(1)), Rng::new(2));
        (0..GAMES).fold([0.0; 4], |mut wins, _| {
            let mut game = start.clone();
            while game.position().turn() != Turn::Over {
                game.let_play_turn(&mut bot, &mut thinking, &mut dice).unwrap();
            }
            wins[game.position().winners().sole().unwrap()] += 1.0 / GAMES as f64;
            wins
        })
    };
    // Three standard errors of the difference between two shares of about a quarter.
    let allowed = 3.0 * (2.0 * 0.25 * 0.75 / GAMES as f64).sqrt();
    let (ours, theirs) = (wins(template("riskit", &[])), wins(start("riskit", &[])));
    assert!(ours.iter().zip(theirs).all(|(one, other)| (one - other).abs() < allowed), "{ours:?} {theirs:?}");
}
