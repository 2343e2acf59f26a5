//! The program, run as a script would run it.

use quadrille_games::testing::SAVES;
use serde_json::json;

use crate::program::{complaint, json, text};

#[test]
fn games_lists_games_options_and_bots() {
    assert_eq!(json("games", &[])["games"][0]["name"], "sparklies");
    let game = json("games Sparklies", &[]);
    assert!(game["options"].as_array().unwrap().iter().any(|option| option["name"] == "size" && option["max"] == 26));
    let bots: Vec<_> = game["bots"].as_array().unwrap().iter().map(|bot| bot["name"].clone()).collect();
    assert_eq!(json!(bots), json!(["random", "greedy", "mcts", "chain", "strong"]));
    assert!(text("games sparklies", &[]).contains("Douglas Reay and Alex Churchill"));
}

#[test]
fn show_gives_the_position() {
    let more = [SAVES[0], "--moves", "C h4 a E7 D e7b"];
    let shown = json("show sparklies --from", &more);
    assert_eq!([&shown["over"], &shown["to_move"], &shown["scores"]], [&json!(false), &json!(0), &json!([11, 4])]);
    assert_eq!(shown["cells"]["e6"], json!({"owner": 0, "colour": "R", "active": true}));
    assert_eq!(shown["cells"]["a1"], json!({"owner": null, "colour": "B", "active": false}));
    assert_eq!(shown["legal"].as_array().unwrap().len(), 13);
    insta::assert_snapshot!(text("show sparklies --from", &more));
}

#[test]
fn the_seed_deals_the_board() {
    let board = |seed| json("show sparklies --seed", &[seed])["cells"].clone();
    assert_eq!(board("5"), board("5"));
    assert_ne!(board("5"), board("6"));
}

#[test]
fn show_writes_a_picture_and_a_record_that_loads() {
    let folder = tempfile::tempdir().unwrap();
    let [svg, record] = ["board.svg", "game.txt"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let first = json("show sparklies --set size=4 --seed 3 --moves", &["Ca1 Aa1", "--svg", &svg, "--save", &record]);
    assert_eq!(std::fs::read_to_string(&svg).unwrap().matches("<g transform").count(), 16);
    assert_eq!(json("show sparklies --from", &[&record]), first);

    std::fs::write(&record, std::fs::read_to_string(&record).unwrap() + "Db2R\n").unwrap();
    assert!(
        complaint("show sparklies --from", &[&record])
            .contains("game.txt: line 7: move 3 (\"Db2R\"): b2 is not active")
    );
}

#[test]
fn perft_counts() {
    let counted = json("perft sparklies --depth 4 --from", &[SAVES[0]]);
    assert_eq!(counted["nodes"], 168_964);
    assert!(counted["seconds"].is_f64());
    assert_eq!(json("perft sparklies --depth 0", &[])["nodes"], 1);
}

#[test]
fn think_gives_a_whole_turn() {
    let thought = json("think sparklies --bot mcts:sims=500 --from", &[SAVES[2]]);
    assert_eq!(thought["simulations"], 500);
    let moves: Vec<_> = thought["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    assert_eq!(json("show sparklies --from", &[SAVES[2], "--moves", &moves.join(" ")])["to_move"], 1);
}

#[test]
fn arena_reports_and_keeps_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let line = "arena sparklies --set size=5 --bot chain:sims=200 --bot random --games 10 --threads 2 --out";
    let result = json(line, &[out]);
    assert_eq!(
        [&result["games"], &result["wins"], &result["seat_wins"]],
        [&json!(10), &json!([10, 0]), &json!([5, 5])]
    );
    assert!(result["length"]["sd"].is_f64() && result["draws"] == 0 && result["seconds"].is_f64());
    let last = json("show sparklies --from", &[&format!("{out}/game-9.txt")]);
    assert_eq!([&last["over"], &last["winners"]], [&json!(true), &json!([1])]);
    assert!(complaint(line, &[out]).contains("is there already"));
    assert!(text("arena sparklies --set size=4 --games 4", &[]).contains("Black"));
}

#[test]
fn a_game_with_eliminations_gets_a_knockout_table_and_a_report() {
    let [one, two] = ["1", "2"].map(|threads| {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_str().unwrap();
        let result = json("arena riskit --games 40 --max-moves 60 --threads", &[threads, "--out", out]);
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        (result["unfinished"].as_u64().unwrap(), read("knockouts.csv"), read("report.html"), read("game-00.txt"))
    });
    assert!(one == two, "the files must not depend on the threads");
    let (unfinished, table, report, first_game) = one;
    let mut lines = table.lines();
    assert_eq!(lines.next(), Some("game,turn,player,units,squares,attacker,defender"));
    let rows: Vec<Vec<u64>> = lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    assert!(rows.is_sorted_by_key(|row| (row[0], row[1], row[2])));
    // A finished game has three survivors, then two, then one.
    let finished = (0..40).filter(|&game| rows.iter().filter(|row| row[0] == game).count() == 6).count() as u64;
    assert!(unfinished > 0 && finished + unfinished == 40);

    // The table gives each stack as the knock-out left it, before the next player's turn adds to it.
    let game = quadrille_games::testing::load(&first_game);
    let moves = game.log().iter().enumerate().filter(|(_, entry)| entry.mover.seat().is_some());
    let next_move = moves.map(|(ply, _)| ply).nth(rows[0][1] as usize).unwrap();
    let frame = game.rewound(next_move).unwrap().position().frame(None);
    for row in &rows[..3] {
        let seat = row[2] as usize - 1;
        let grown = if frame.to_move == Some(seat) { row[4] } else { 0 };
        assert_eq!(
            (&frame.scene["players"][seat]["units"], frame.scores[seat]),
            (&json!(row[3] + grown), row[4] as i64)
        );
    }
    for part in
        ["Wins", "Finishing order", "Who made each knock-out", "Length of games", "Expected roll", "After move 5<"]
    {
        assert!(report.contains(part), "{part}");
    }
}

#[test]
fn show_gives_hints_and_exports_and_think_gives_reasons() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.mbf");
    let shown = json("show proximity --moves e5 --hint --export", &[file.to_str().unwrap()]);
    assert!(shown["hint"]["text"].as_str().unwrap().starts_with("The ") && shown["exports"] == json!([]));
    assert_eq!(json("show proximity --moves e5 --from", &[file.to_str().unwrap()])["rows"], shown["rows"]);
    assert_eq!(
        text("think tictactoe --bot rules --moves", &["a1"]),
        "b2  # centre; proved: a draw with perfect play\n"
    );
}

#[test]
fn bad_input_exits_2_and_says_what_is_wrong() {
    for (line, expected) in [
        ("show sparkles", "unknown game \"sparkles\" (did you mean sparklies?)"),
        ("show sparklies --set sise=5", "unknown option \"sise\" (did you mean size?)"),
        ("show sparklies --set size=27", "option size: expected a whole number from 2 to 26, not \"27\""),
        ("show sparklies --set size", "--set: expected KEY=VALUE"),
        ("show sparklies --set size=3 --set colours=RGBX", "option colours: cell a2 is \"X\", but must be R, G or B"),
        ("show sparklies --moves Aa1", "--moves: move 1 (\"Aa1\"): Black must control a free cell now"),
        ("show sparklies --from no-such-file.txt", "cannot read no-such-file.txt"),
        ("show sparklies --from 3:9:2:4:1:0:9", "--from: Sparklies save: the board (field 6): too short"),
        ("show sparklies --svg no-such-folder/board.svg", "cannot write no-such-folder/board.svg"),
        ("perft sparklies --depth 1000", "depth 1000 is over the limit of 64"),
        ("think sparklies --bot chian", "unknown bot \"chian\" (did you mean chain?)"),
        ("think sparklies --bot mcts:sim=5", "bot mcts: unknown option \"sim\" (did you mean sims?)"),
        ("think sparklies --bot mcts:sims=5:ms=5", "bot mcts: give sims or ms, not both"),
        ("think sparklies --bot random:sims=5", "bot random: unknown option \"sims\"; there are none"),
        ("think sparklies --set size=3 --set owners=111222111", "the game is over"),
        ("arena sparklies --bot random", "this game has 2 seats, so it needs 2 bots or more, not 1"),
        ("arena proximity --bot random --bot solver", "this game has 1 seat, so it needs 1 bot, not 2"),
        ("arena sparklies --sprt 5,0", "a lower and then a higher bound"),
        ("arena sparklies --sprt 0,5 --alpha 1", "must be above 0 and below 0.5, not 1"),
        ("arena riskit --sprt 0,5", "between two bots, in a game for two"),
        ("arena sparklies --advance 1", "need --format groups"),
        ("arena sparklies --format groups --advance 3", "from 1 to 2 can advance"),
        ("arena sparklies --bot random --bot ugi:cmd=./nothing", "the program \"./nothing\" was not found"),
        ("arena proximity --bot ugi:cmd=sh", "cannot play a game with secrets"),
        ("sweep nothing.toml --check", "cannot read nothing.toml"),
        ("sweep study.toml --out out --shard 2/2", "I counts from 0"),
        ("merge src --out out", "src holds no study"),
        ("arena sparklies --games 0", "games must be from 1 to"),
        ("arena sparklies --threads 0", "threads must be from 1 to"),
    ] {
        let message = complaint(line, &[]);
        assert!(message.contains(expected), "{line}: {message}");
    }
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let (script, mut commands) = (text("completions bash", &[]), vec![String::new()]);
    while let Some(command) = commands.pop() {
        let help = text(&format!("{command} --help"), &[]);
        assert!(help.contains("Example") && help.contains(&format!("quadrille{command} ")), "{command}");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        for name in listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
            assert!(script.contains(name));
            commands.extend((!["", "help"].contains(&name)).then(|| format!("{command} {name}")));
        }
    }
}

#[test]
fn a_game_and_flags_stand_for_a_study() {
    let folder = tempfile::TempDir::new().unwrap();
    let ask = |more: &str| {
        let line = format!("--json sweep tictactoe --set height=4 --vary width=3,4 --bot strong:sims=50 {more}");
        let output =
            std::process::Command::new(crate::program::PROGRAM).args(line.split(' ')).current_dir(&folder).output();
        serde_json::from_slice::<serde_json::Value>(&output.unwrap().stdout).unwrap()
    };
    let [first, again, other] = ["--games 20", "--games 20", "--games 10 --seed 18446744073709551615"].map(ask);
    assert!(
        first["findings"][0].as_str().unwrap().starts_with("As strong:sims=50 plays it, none of these is fair"),
        "{}",
        first["findings"]
    );
    assert!(first["report"] == again["report"] && first["report"] != other["report"]);
    assert!(folder.path().join(first["report"].as_str().unwrap()).is_file());
    assert!(complaint("sweep tictactoe --set widht=4", &[]).starts_with("error: unknown option"));
    assert!(complaint("sweep sparkles", &[]).contains("did you mean sparklies"));
    assert!(complaint("sweep study.toml --games 5", &[]).contains("say them in the file"));
}

#[test]
fn every_game_of_our_own_has_a_strong_bot_that_takes_a_budget() {
    for kind in quadrille::games::registry().kinds().filter(|kind| kind.rules().is_none()) {
        for budget in ["sims", "ms"] {
            let thought = json(&format!("think {} --bot strong:{budget}=20", kind.about().name), &[]);
            assert!(!thought["moves"].as_array().unwrap().is_empty());
        }
    }
}

#[test]
fn a_bot_that_lost_every_game_comes_last_with_no_rating() {
    let line =
        "arena sparklies --set size=5 --set ticks=9 --bot random --bot chain:sims=300 --bot strong:sims=300 --games 4";
    let table = text(line, &[]);
    let rows: Vec<_> = table.lines().skip_while(|line| !line.contains("Elo")).skip(1).take(3).collect();
    assert!(
        rows[2].contains("random") && rows[2].ends_with("lost every game") && !table.contains("or less"),
        "{table}"
    );
}
