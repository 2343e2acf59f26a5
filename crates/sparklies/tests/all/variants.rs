//! Handicaps, the swap rule, presets, the scene's list of coming steps, and bots in every variant.

use quadrille_core::game::{Record, Rng, Turn};
use quadrille_core::registry::Match;
use quadrille_core::testing::{played, refusal, registry_of};
use quadrille_lab::Arena;
use quadrille_sparklies::Sparklies;
use serde_json::{Value, json};

use super::cells;

/// Options are written `key=value`, separated by spaces.
fn try_start(options: &str) -> quadrille_core::Result<Match> {
    registry_of(Sparklies)
        .replay(&Record::new("sparklies").with(options.split(' ').filter_map(|option| option.split_once('='))))
}

fn start(options: &str) -> Match {
    let mut game = try_start(options).unwrap();
    game.settle(&mut Rng::new(0)).unwrap();
    game
}

fn held_by(game: &Match, seat: usize) -> String {
    cells(game)
        .into_iter()
        .filter(|(_, cell)| cell["owner"] == seat)
        .map(|(name, _)| name)
        .collect::<Vec<_>>()
        .join(" ")
}

fn scene(game: &Match) -> Value {
    game.position().frame(None).scene
}

/// The next steps, as the designers write them.
fn ahead(game: &Match, count: usize) -> String {
    let written = |player_step: &Value| {
        format!(
            "{}{}",
            player_step["step"].as_str().unwrap()[..1].to_uppercase(),
            player_step["seat"].as_u64().unwrap() + 1
        )
    };
    scene(game)["ahead"].as_array().unwrap().iter().take(count).map(written).collect()
}

#[test]
fn handicap_a_gives_corners_and_then_middles() {
    assert_eq!(held_by(&start("handicap=A3"), 1), "a1 i1 a9");
    assert_eq!(held_by(&start("handicap=a8 weaker=0"), 0), "a1 e1 i1 a5 i5 a9 e9 i9");
    assert_eq!(held_by(&start("handicap=A6 size=4 weaker=white"), 1), "a1 b1 d1 a2 a4 d4");
    assert_eq!(held_by(&start("handicap=A8 board=hex size=3"), 1), "c1 d1 e1 b2 a3 e3 a5 c5");
}

#[test]
fn handicap_b_is_a_move_before_the_game_no_deeper_than_its_number() {
    let legal = |options| start(options).position().legal().len();
    assert_eq!(
        [legal("handicap=B1"), legal("handicap=B2"), legal("handicap=B5"), legal("handicap=B1 board=hex")],
        [32, 56, 81, 24]
    );
    let game = start("handicap=B1 ticks=4");
    assert_eq!(ahead(&game, 4), "C2C1C2A1");
    assert!(refusal(&game, "Cb2").contains("further from the edge"));
    assert_eq!(played(game, "Ca2").position().legal().len(), 80);
}

#[test]
fn a_one_off_handicap_doubles_one_step_of_the_first_round() {
    let movers = |options: &str, moves: &str| -> String {
        let game = played(start(&format!("size=3 colours=RRRRRRRRR {options}")), moves);
        game.log().iter().map(|entry| format!("{}{}", &entry.text[..1], entry.mover.seat().unwrap() + 1)).collect()
    };
    assert_eq!(movers("handicap=control", "Ca1 Aa1 D- Cb1 Cc1 Ab1 D- Ca2 Aa1 D- Cb2 Ab1"), "C1A1D1C2C2A2D2C1A1D1C2A2");
    assert_eq!(
        movers("handicap=activate ticks=2", "Ca1 Cb1 Aa1 Ab1 Ab1 D- D- Ca2 Cb2 Aa2 Ab2 D-"),
        "C1C2A1A2A2D1D2C1C2A1A2D1"
    );
    assert_eq!(
        movers("handicap=deactivate ticks=2 weaker=0", "Ca1 Cb1 Aa1 Ab1 D- D- D- Ca2 Cb2 Aa2 Ab2 D- D-"),
        "C1C2A1A2D1D1D2C1C2A1A2D1D2"
    );
}

#[test]
fn white_may_swap_once() {
    let classic = played(start("swap=yes"), "Ce5 Ae5 D-");
    assert!(refusal(&start("swap=yes"), "swap").contains("White's first move"));
    assert!(refusal(&classic, "Ca1 Aa1 D- Cb1 Ab1 D- swap").contains("White's first move"));
    let swapped = played(classic, "SWAP");
    assert_eq!((held_by(&swapped, 1), ahead(&swapped, 4)), ("e5".to_owned(), "C1A1D1C2".to_owned()));
    for order in ["ticks=3", "schedule=C1C2A1A2D1D2D1C2"] {
        assert_eq!(ahead(&played(start(&format!("swap=yes {order}")), "Ce5 swap"), 7), "C1A2A1D2D1D2C1", "{order}");
    }
}

#[test]
fn the_scene_counts_ticks_and_warns_of_a_repetition() {
    let game = played(start("preset=three-player-hex"), "Ce5 Ce1 Ca9 Ae5 Ae1 Aa9 D-");
    assert_eq!((ahead(&game, 4), &scene(&game)["round"]["ticks_left"]), ("D2D3D1D2".to_owned(), &json!(30)));
    let game = played(start("until=repetition"), "Ca1 Ci9 Aa1 Ai9 D-");
    assert_eq!(scene(&game)["round"]["repeated"], false);
    let game = played(game, "D-");
    assert_eq!(scene(&game)["round"]["repeated"], true);
    assert_eq!(scene(&played(game, "D- D-"))["round"]["number"], 2);
}

#[test]
fn a_preset_gives_way_to_any_option_that_is_set() {
    assert_eq!(cells(&start("preset=three-player-hex")).len(), 61);
    let game = start("preset=three-player-hex size=2 schedule=C3C1");
    assert_eq!((cells(&game).len(), ahead(&game, 3)), (7, "C3C1C3".to_owned()));
    for (options, may_swap) in [("", true), (" swap=no", false), (" handicap=control", false), (" schedule=C1C2", true)]
    {
        let game = played(start(&format!("preset=fair-5x5{options}")), "Cc3");
        let game = if game.position().turn() == Turn::Seat(0) { played(game, "Ac3 D-") } else { game };
        assert_eq!(game.position().legal().contains(&"swap".to_owned()), may_swap, "{options}");
    }
    assert_eq!(start("schedule=C1C2C3").position().seat_names().len(), 3);
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    for (options, words) in [
        ("board=wrap handicap=A1", "option handicap: a wrapping board has no corner"),
        ("board=hex size=2 handicap=A7", "does not have 7 free corners"),
        ("handicap=B6", "no free cell 5 steps from the edge"),
        ("handicap=A9", "expected A1 to A8"),
        ("handicap=A1 weaker=2", "option weaker: expected a seat from 0 to 1"),
        ("weaker=1", "no handicap to give"),
        ("swap=yes players=3", "option swap: it needs two players"),
        ("ticks=9 until=quiet", "options ticks and until"),
        ("leader=fewest", "option leader: it needs a game with ticks"),
        ("ticks=9,0", "option ticks: expected a whole number from 1 to 10000"),
        ("ticks=2 players=3 opening=together", "from 3 to 10000"),
        ("board=hex size=14", "option size: this board's side must be from 2 to 13"),
        ("players=2 schedule=C1C3", "option schedule: expected a player from 1 to 2, at character 4:\n  C1C3\n     ^"),
        ("active=a1", "option active: a1 is free"),
        ("step=deactivate", "no cell is active"),
        ("goal=chequer board=hex", "option goal: chequer needs a square board"),
        ("goal=a1", "option goal: expected quadrille"),
    ] {
        let message = try_start(options).unwrap_err().to_string();
        assert!(message.contains(words), "{options}: {message}");
    }
    assert!(refusal(&start("board=hex"), "Ca1").contains("outside the hexagon"));
    assert!(refusal(&start("ticks=4"), "Ca1 Cb1 Aa1 Ab1 Db1R").contains("b1 is White's, so Black cannot"));
    assert!(refusal(&start("ticks=4"), "Ca1 Cb1 Aa1 Ab1 cycle").contains("needs a classic turn"));
}

#[test]
fn a_rectangle_can_cross_the_seam_of_a_wrapping_board() {
    let game = start(
        "board=wrap size=4 colours=RRRRRRRRRRRRRRRR owners=1001010000001001 active=a1,d1,b2,a4,d4 step=deactivate",
    );
    let turned: Vec<_> = played(game, "rotate:d4-a1:RG").log().iter().map(|entry| entry.text.clone()).collect();
    assert_eq!(turned, ["Da1G", "Dd1G", "Da4G", "Dd4G"]);
}

const VARIANTS: [&str; 12] = [
    "board=wrap size=5",
    "board=hex size=3 players=6",
    "size=5 ticks=9,15 opening=together leader=fewest players=3",
    "size=5 until=agreement",
    "size=5 until=quiet leader=rotating",
    "board=hex size=3 until=repetition players=3",
    "preset=white-claims-first swap=yes",
    "size=4 schedule=D2A2C1",
    "size=5 swap=yes",
    "size=5 handicap=B2",
    "size=5 handicap=activate weaker=0",
    "size=5 handicap=control ticks=6",
];

#[test]
fn every_variant_conforms_and_every_bot_finishes_it() {
    for (seed, options) in (0..).zip(VARIANTS) {
        let game = try_start(options).unwrap();
        assert_eq!(registry_of(Sparklies).check_conformance(&game.record(), seed), Ok(()), "{options}");
        for bot in ["random", "greedy", "mcts:sims=10", "chain:sims=300"] {
            let bots = vec![bot; game.position().seat_names().len()];
            assert_eq!(Arena::new(game.clone(), bots, 6).run(|_| Ok(())).unwrap().unfinished, 0, "{bot} in {options}");
        }
    }
}

#[test]
fn chain_beats_greedy_in_ticks_and_on_hexagons() {
    for options in ["preset=ebb-and-flow", "preset=two-player-hex", "board=hex", "board=wrap until=quiet"] {
        let standings =
            Arena::new(try_start(options).unwrap(), ["chain:sims=300", "greedy"], 30).run(|_| Ok(())).unwrap();
        assert!(standings.win_shares[0].low > 0.5, "{options}: {standings:?}");
    }
}

#[test]
fn a_picture_of_more_than_two_players_gives_each_owners_initial() {
    let initials = |options| {
        let picture = start(options).position().picture(None);
        [">B<", ">P<"].map(|initial| picture.matches(initial).count())
    };
    assert_eq!(initials("board=hex size=2 players=3 owners=1330000"), [1, 2]);
    assert_eq!(initials("board=hex size=2 owners=1220000"), [0, 0]);
}
