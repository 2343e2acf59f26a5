//! Mistakes, and files that go past a limit.

use quadrille_core::registry::Kind;
use quadrille_rules::RuleFile;

use crate::{HEAD, PLACE, read};

fn error(text: &str) -> String {
    let error = RuleFile::read(text).map(drop).expect_err(text);
    assert!(error.is_bad_input());
    error.to_string()
}

fn with(lines: &str) -> String {
    error(&format!("{HEAD}{PLACE}{lines}\n"))
}

#[test]
fn each_mistake_is_shown_at_its_place_with_what_to_do() {
    let mistakes = [
        "win if lines(mien, 3)",
        "win if lines(mine)",
        "win if lines(3, mine)",
        "win if count(mine) = 3",
        "win if count(mine)",
        "win if mine > 3",
        "win if theirs is empty",
        "win if mine - rim & corners",
        "win if mine + theirs",
        "win if (mine & rim",
        "win when mine",
        "wim if mine",
        "win if mine 'Have a stone'",
        "win if mine \"Have a stone",
        "win if mine \"Line up {lenght}\"",
        "win if mine & j9",
        "win if random(1..6) is 6",
        "end if stuck",
        "    put stoen on a1",
        "    put stone a1",
        "    place stone on a1",
        "    remov a1",
        "        remove a1",
        "    else: remove a1",
        "    if turn > 2 then remove a1",
        "    then plase",
        "    let n = 0\n    add 1 to n",
        "    let far = cell\n    repeat 3 times: let far = step(far, up)",
        "    give cell to mine",
        "    shift cell by orthogonal",
        "    for each other in mine\n        choose target in empty",
        "    remove random(mine)\n    require mine",
        "    repeat turn times: remove a1",
        "    while mine: remove a1",
        "choose cell in empty",
        "setup: put stone on a1",
        "setup: put stone on a1 and b1 for Black",
        "piece king and queen",
        "setup: choose cell in empty",
        "define far = far | rim",
        "define unused(cell) = cell & emty",
        "define free = stuck\nwin if free",
        "piece stone",
        "piece rook, pawn with 0 in hand",
        "    remove a1, b1",
        "piece tower shaped castle",
        "option size = 2 in 3..9",
        "option size = 5",
        "option way = \"up\" in [\"up\", \"down\"]\nwin if way is \"dwon\"",
        "option never = no\nwin if never and count(stoen) > 1",
        "region front = mine as White",
        "hidden piece spy",
        "board graph(10)",
        "counter tally shaped star",
        "region top = edge(up) edged blak",
        "win if mine showing 3",
        "    win if mine showing mine",
        "warn if mine",
        "warn if stuck \"Stuck!\"",
    ];
    insta::assert_snapshot!(mistakes.map(with).join("\n\n"));
}

#[test]
fn an_example_does_not_displace_better_help() {
    let help = |line| with(line).lines().last().unwrap().split_once("^ ").unwrap().1.to_owned();
    assert_eq!(help("warn if mine | rim & centre \"Mind!\""), help("win if mine | rim & centre"));
}

#[test]
fn a_piece_after_its_owner_gets_advice() {
    assert!(with("win if my stone").contains("`mine & king`"));
}

#[test]
fn several_mistakes_are_shown_at_once_and_none_twice() {
    let text = format!(
        "{HEAD}move place\n    choose cell in (empty\n    put stone on cell\n    put stoen on a1\nwin if mien\nlose if 3\n"
    );
    let lines = |error: &str| {
        error
            .lines()
            .filter_map(|line| line.strip_prefix("line ")?.split(':').next()?.parse().ok())
            .collect::<Vec<u32>>()
    };
    assert_eq!(lines(&error(&text)), [7, 9, 10, 11]);
    let many = with(&"win if mien\n".repeat(50));
    assert!(lines(&many).len() == 12 && many.ends_with("Mend these first."));
}

#[test]
fn missing_parts_are_named() {
    let all = error("Quadrille rules 1\n");
    assert!(["no board", "no players", "no move", "no title"].iter().all(|part| all.contains(part)), "{all}");
    assert!(error("").contains("empty"));
    assert!(
        error(&HEAD.replace("Quadrille rules 1\n", "")).contains("start a rule file with the line `Quadrille rules 1`")
    );
    assert!(error(&HEAD.replace("rules 1", "rules 2")).contains("try a newer one"));
    assert!(with(HEAD).contains("a second game starts here"));
    assert!(error(&format!("{HEAD}{PLACE}").replace(", White", "")).contains("at least two players"));
}

#[test]
fn a_mistake_that_an_option_brings_names_the_option() {
    let file =
        read(&format!("{HEAD}{PLACE}option size = 4 in 2..30\nwin if mine & d4").replace("square(4)", "square(size)"));
    let error = |size| file.start(&file.settings([("size", size)]).unwrap()).unwrap_err().to_string();
    assert!(error("3").starts_with("with size=3: line 10: \"d4\" is off the board"));
    assert!(error("27").starts_with("with size=27: line 3: a side of this board must be from 1 to 26"));
}

#[test]
fn each_limit_has_its_refusal() {
    let numbered = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let doubling = numbered(40, &|n| format!("define twice{} = twice{n} | step(twice{n}, up)\n", n + 1));
    let chain = numbered(200, &|n| format!("define link{} = link{n}\n", n + 1));
    let choices =
        |count, from: &str| format!("move many\n{}", numbered(count, &|n| format!("    choose one{n} in {from}\n")));
    let loops = numbered(3, &|n| format!("{}repeat 1000 times\n", "    ".repeat(n + 1)));
    for (lines, complaint) in [
        (format!("#{}", "x".repeat(100_000)), "100 kB"),
        (format!("win if {}mine{}", "(".repeat(5000), ")".repeat(5000)), "limit of 40 deep"),
        (format!("win if {}mine", "not ".repeat(5000)), "limit of 40 deep"),
        (numbered(100, &|n| format!("{}if mine\n", " ".repeat(n + 4))), "limit of 40 deep"),
        (format!("define twice0 = mine\n{doubling}win if twice40"), "limit of 400000 operations"),
        (format!("define link0 = mine\n{chain}win if link200"), "limit of 120 deep"),
        (format!("define {} = mine", "n".repeat(41)), "limit of 40 letters"),
        (format!("move say: choose word in [\"{}\"]", "w".repeat(41)), "limit of 40 letters"),
        (numbered(61, &|n| format!("piece kind{n}\n")), "limit of 60 kinds of piece"),
        (numbered(61, &|n| format!("counter count{n}\n")), "limit of 60 counters"),
        (numbered(61, &|n| format!("region part{n} = a1\n")), "limit of 60 regions"),
        ("win if turn > 99999999999999999999".to_owned(), "limit of 1000000000"),
        (choices(6, "[up]"), "limit of 5 choices"),
        (choices(5, "board"), "limit of 1000000"),
        ("move many: choose n in 0..1001".to_owned(), "from 0 to 1000"),
        ("move many: choose n in 0..turn".to_owned(), "from 0 to 1000"),
        ("setup\n    repeat 1001 times: remove a1".to_owned(), "limit of 1000 times"),
        ("win if any(n > 0 for n in 1..1000000000)".to_owned(), "limit of 1000 times"),
        (format!("counter n\nsetup\n{loops}                add 1 to n"), "limit of 100000000"),
        ("setup\n    repeat 1000 times\n        repeat 5 times: remove random(board)".to_owned(), "limit of 4000"),
        (numbered(61, &|n| format!("move other{n}\n")), "limit of 60 kinds of move"),
        (numbered(61, &|n| format!("win if turn is {}\n", n + 2)), "limit of 60 endings"),
        (numbered(61, &|n| format!("mark flag{n}\n")), "limit of 60 marks"),
        (numbered(61, &|n| format!("option flag{n} = no\n")), "limit of 60 options"),
        (numbered(9, &|n| format!("number height{n} up to 3\n")), "limit of 8 numbers"),
        (format!("win if turn in [{}1]", "1, ".repeat(200)), "limit of 200 members"),
        ("win if step(mine, direction(27, 0))".to_owned(), "limit of 26 cells"),
    ] {
        assert!(with(&lines).contains(complaint), "{complaint}: {}", with(&lines));
    }
    let changed = |from, to| error(&format!("{HEAD}{PLACE}").replace(from, to));
    assert!(
        changed("square(4)", "square(27)").contains("from 1 to 26")
            && changed("square(4)", "hexagon(14)").contains("from 1 to 13")
    );
    assert!(changed("Black, White", "A, B, C, D, E, F, G").contains("limit of 6 players"));
}

#[test]
fn an_intersection_needs_brackets_only_after_a_union_or_a_difference() {
    read(&format!("{HEAD}{PLACE}win if not (turn > 2 and mine & rim or theirs & rim) and (mine & rim - a1)"));
    assert!(with("win if (turn > 2 and mine | a1 & rim)").contains("two ways"));
}

#[test]
fn a_long_line_is_not_a_deep_one() {
    read(&format!("{HEAD}{PLACE}win if mine{}", " | a1".repeat(15_000)));
    read(&format!("{HEAD}{PLACE}    if turn is 0: remove a1\n{}", "    else if turn is 2: remove a2\n".repeat(2_000)));
}

#[test]
fn a_file_that_is_accepted_can_be_read_again_as_it_is_stored() {
    let padded = |bytes: usize| format!("{HEAD}{PLACE}#{}", "x".repeat(bytes - HEAD.len() - PLACE.len() - 1));
    assert!(RuleFile::read(&padded(100_000)).is_err_and(|error| error.to_string().contains("100 kB")));
    let stored = RuleFile::read(&padded(99_999)).unwrap().rules().unwrap();
    assert_eq!((stored.len(), RuleFile::read(&stored).is_ok()), (100_000, true));
}
