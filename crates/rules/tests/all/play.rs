//! Notation, refusals, the order of play, pictures and the map of cells.

use std::time::Duration;

use quadrille_core::game::{Record, Rng, Turn};
use quadrille_core::registry::{Kind, Registry};
use quadrille_core::search::Thinking;
use quadrille_core::testing::{played, refusal};
use quadrille_core::work_limits;

use crate::{HEAD, PLACE, library_file, read, start};

#[test]
fn an_illegal_move_is_refused_with_the_rule_that_it_breaks() {
    let tries = [
        ("chess", "", "e2-e5"),
        ("chess", "", "e7-e5"),
        ("chess", "", "b1-b3"),
        ("chess", "", "e2"),
        ("chess", "", "e2-e4-queen"),
        ("chess", "", "e2e4"),
        ("chess", "", "e2-e9"),
        ("chess", "e2-e4 d7-d6 f1-b5", "a7-a6"),
        ("chess", "e2-e4 e7-e5 f1-e2 f8-e7", "e1-g1"),
        ("draughts", "c3-d4 f6-e5", "a3-b4"),
        ("hex", "a1", "a1"),
        ("hex", "a1", "swap"),
        ("yavalath", "", "a1"),
        ("go", "a2 i9 b1", "a1"),
        ("reversi", "", "pass"),
        ("amazons", "d1-d2", "a4-a5"),
        ("amazons", "", "shoot:d2"),
        ("pentago", "a1", "b2-left"),
    ];
    let refused = tries
        .map(|(name, before, mv)| format!("{name}: {}", refusal(&played(start(library_file(name), ""), before), mv)));
    insta::assert_snapshot!(refused.join("\n"));
}

#[test]
fn a_move_has_its_name_only_where_two_could_be_meant() {
    let file = read(&format!(
        "{HEAD}{PLACE}move burn\n    choose cell in a1 | theirs\n    remove cell\nmove pass\nmove say: choose word in [\"pass\", \"hi\"]"
    ));
    let game = played(start(&file, ""), "PLACE:B1");
    let legal = game.position().legal();
    assert_eq!([&legal[..2], &legal[15..]].concat(), ["place:a1", "c1", "burn:a1", "b1", "pass:", "say:pass", "hi"]);
    assert_eq!(game.log()[0].text, "b1");
    assert!(refusal(&game, "a1").ends_with("choose between place:a1 and burn:a1"));
    legal.iter().for_each(|mv| assert_eq!(played(game.clone(), mv).log()[1].text, *mv));
}

#[test]
fn a_refusal_is_about_the_kind_of_move_that_fits_what_was_written() {
    let game = start(
        &read(&format!("{HEAD}{PLACE}move fence\n    choose cell in corners\n    choose way in [right, down]")),
        "",
    );
    assert!(refusal(&game, "b2-right").contains("b2 cannot be chosen: fence needs one of `corners`"));
    assert!(refusal(&game, "a1-up").ends_with("a move is written like a1 or a1-right or a1-down"));
}

#[test]
fn dice_are_written_down_and_checked() {
    let file = read(&format!(
        "{HEAD}counter total\nmove roll: set total to random(1..6) + count(random(a1 | b1)) + random(3..3)\nscore total"
    ));
    let replay = |moves: &str| {
        Registry::default().with(file.clone()).replay(&Record { moves: moves.into(), ..Record::of(&file) })
    };
    assert_eq!(replay("roll @6,B1").unwrap().position().scores(), [10, 10]);
    for (moves, complaint) in [
        ("roll @7,a1", "7 cannot come up"),
        ("roll @6", "more draws here than these 1"),
        ("roll @6,a1,3", "1 more draws"),
        ("roll roll", "is missing"),
    ] {
        assert!(replay(moves).unwrap_err().to_string().contains(complaint), "{moves}");
    }
}

#[test]
fn events_run_in_their_order_and_a_turn_can_be_handed_over() {
    let note = |digit| format!("set trail to trail * 10 + {digit}");
    let rules = format!(
        "counter trail\nscore trail\nafter every turn: {}\nafter every move: {}\nbefore every turn: {}\nsetup: {}\n\
         move go\n    {}\n    again if move_in_turn is 1\n    hand over to Red if me is Black\n",
        note(5),
        note(4),
        note(2),
        note(1),
        note(3)
    );
    let game =
        played(start(&read(&format!("{HEAD}{rules}").replace("Black, White", "Black, White, Red")), ""), "go go");
    assert_eq!((game.position().scores()[0], game.position().turn()), (12_343_452, Turn::Seat(2)));
    assert_eq!(played(game, "go go").position().turn(), Turn::Seat(0));
}

#[test]
fn a_stuck_player_who_loses_is_passed_over() {
    let rules = format!("{HEAD}{}lose if stuck", PLACE.replace("move place", "move place if me is not White"))
        .replace("Black, White", "Black, White, Red");
    let game = played(start(&read(&rules), ""), "a1");
    assert_eq!((game.position().turn(), game.position().knocked_out().sole()), (Turn::Seat(2), Some(1)));
}

#[test]
fn variables_of_a_loop_can_change_places() {
    let rules = "counter a = 1, b = 2\nmove go\n    repeat turn % 1 + 3 times\n        let was = a\n        set a to b\n        set b to was\nscore 10 * a + b";
    assert_eq!(played(start(&read(&format!("{HEAD}{rules}")), ""), "go").position().scores()[0], 21);
}

#[test]
fn numbers_and_hands_stop_at_their_ends() {
    let rules = "number height up to 5\npiece cap with 1 in hand\nscore 100 * height(row(1)) + 10 * height(row(2)) + hand(cap)\n\
        move go\n    add 3 to height(a1 | b1)\n    subtract 1 from height(a2)\n    subtract 1 from hand(cap, everybody)";
    assert_eq!(played(start(&read(&format!("{HEAD}{rules}")), ""), "go go").position().scores(), [1000, 1000]);
}

#[test]
fn markup_in_a_title_stays_text() {
    let game = start(&read(&format!("{HEAD}{PLACE}").replace("Test", "</title><script>a&b")), "");
    assert!(game.position().picture(None).contains("<title>A position in &lt;/title&gt;&lt;script&gt;a&amp;b</title>"));
}

#[test]
fn two_rule_files_are_two_games() {
    let (one, mut other) =
        (start(&read(&format!("{HEAD}{PLACE}")), ""), start(&read(&format!("{HEAD}{PLACE}lose if stuck")), ""));
    assert_ne!(one.position(), other.position());
    let error = other.let_play(&mut one.position().player("random").unwrap(), &mut Thinking::new(Rng::new(0)), 1);
    assert!(error.unwrap_err().to_string().contains("made for another game"));
}

#[test]
fn running_out_of_time_is_blamed_on_the_rules_and_not_on_the_bot() {
    let mut game = start(&read(&format!("{HEAD}{PLACE}")), "");
    let mut player = game.position().player("random").unwrap();
    work_limits::start(Duration::ZERO);
    std::thread::sleep(Duration::from_millis(1));
    let error = game.let_play(&mut player, &mut Thinking::new(Rng::new(0)), 1).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().starts_with("these rules are too slow"), "{error}");
}

#[test]
fn the_map_has_just_the_symmetries_that_the_game_has() {
    for (name, options, classes) in [
        ("hex", "size=3", 5),
        ("y", "size=4", 3),
        ("yavalath", "size=3", 4),
        ("nogo", "size=3", 3),
        ("fourinarow", "width=5 height=5", 15),
        ("reversi", "size=4", 6),
        ("chess", "", 64),
    ] {
        let map = start(library_file(name), options).position().map().unwrap();
        assert_eq!(map.symmetry_classes().len(), classes, "{name}");
    }
}

#[test]
fn the_rules_text_follows_the_options() {
    let text = |options| start(library_file("hex"), options).position().rules_text().join("\n");
    assert!(
        text("size=5").contains("25 hexagons")
            && !text("").contains("take over")
            && text("swap=yes").contains("take over")
    );
    assert!(library_file("fourinarow").about().summary.contains("line up 4"));
    assert!(start(library_file("fourinarow"), "line=3").position().rules_text()[0].contains("line up 3"));
}
