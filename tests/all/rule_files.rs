//! Rule files through the command line. `lab/rule_files.rs` has their studies and tournaments.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json as value;
use tempfile::TempDir;

use crate::program::{PROGRAM, complaint, json, quadrille, text};

/// A folder with a copy of a game in it, and that file's path.
fn copy_of(game: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my own.game").to_str().unwrap().to_owned();
    text("new --from", &[game, &path]);
    (folder, path)
}

fn edit(path: &str, from: &str, to: &str) {
    let rules = fs::read_to_string(path).unwrap();
    assert!(rules.contains(from));
    fs::write(path, rules.replace(from, to)).unwrap();
}

#[test]
fn new_writes_a_file_that_checks_and_overwrites_nothing() {
    for game in ["starter", "HEX", "sparklies"] {
        let (_folder, path) = copy_of(game);
        assert_eq!(json("check", &[&path])["warnings"], value!([]));
        assert!(complaint("new", &[&path]).contains("is there already"));
    }
    let folder = TempDir::new().unwrap();
    let written = json("new", &[folder.path().join("plain").to_str().unwrap()]);
    assert!(written["file"].as_str().unwrap().ends_with("plain.game") && folder.path().join("plain.game").exists());
    assert!(complaint("new x.game --from hexx", &[]).contains("did you mean hex?"));
    assert!(complaint("check tictactoe", &[]).contains("not a rule file"));
    assert!(complaint("check nowhere.game", &[]).contains("nowhere.game"));
}

#[test]
fn a_changed_file_is_played_by_every_command() {
    let (folder, path) = copy_of("fourinarow");
    assert_eq!(json("show", &[&path])["game"], "fourinarow");
    edit(&path, "empty - step(empty, up)", "empty");
    assert_eq!(json("perft --depth 2 --set width=3", &[&path])["nodes"], 18 * 17);
    assert_eq!(json("games", &[&path])["options"][2]["name"], "line");
    assert_eq!(json("think --set line=2 --bot mcts:sims=500 --moves", &["a1 g6", &path])["scores"], value!([1, 0]));
    let picture = folder.path().join("board.svg");
    let shown =
        json("show --hint --set line=2 --set height=1 --moves", &["a1 g1", &path, "--svg", picture.to_str().unwrap()]);
    assert_eq!((&shown["hint"]["detail"]["moves"], &shown["cells"]["g1"]["owner"]), (&value!(["b1"]), &value!(1)));
    assert_eq!(fs::read_to_string(picture).unwrap().matches("rotate(0)").count(), 2);

    let mut engine =
        Command::new(PROGRAM).args(["ugi", &path]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let commands = "ugi\nsetoption name height value 1\nsetoption name line value 2\nposition startpos moves a1 g1\ngo nodes 500\n";
    engine.stdin.take().unwrap().write_all(commands.as_bytes()).unwrap();
    let said = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    assert!(said.contains("option name line type spin default 4") && said.ends_with("bestmove b1\n"), "{said}");
}

#[test]
fn a_record_replays_after_its_file_has_changed_or_gone() {
    let (folder, path) = copy_of("starter");
    let saved = folder.path().join("saved.txt").to_str().unwrap().to_owned();
    let first = json("show --set size=5 --moves", &["a1 b1 c1", &path, "--save", &saved]);
    edit(&path, "remove sandwiched(cell)", "");
    assert_ne!(json("show --set size=5 --moves", &["a1 b1 c1", &path])["cells"], first["cells"]);
    assert!(String::from_utf8(quadrille("show --from", &[&saved, &path]).stderr).unwrap().contains("keeps its own"));
    fs::remove_file(&path).unwrap();
    for game in [&[][..], &[&*path], &[first["game"].as_str().unwrap()]] {
        assert_eq!(json("show --from", &[&[&*saved], game].concat()), first);
    }
    assert!(complaint("show hex --from", &[&saved]).contains("this is a game of \"squeeze-"));
    text("new --from", &[&saved, &path]);
    assert_eq!(json("show", &[&path])["game"], first["game"]);
    edit(&saved, "choose cell in empty", "choose cell in emty");
    assert!(complaint("show --from", &[&saved]).contains("in the record's rules: line 19: `emty` is not known"));
}

#[test]
fn check_gives_its_warnings_as_json_and_takes_options() {
    let (_folder, path) = copy_of("fourinarow");
    let warnings = &json("check --set line=8", &[&path])["warnings"];
    assert_eq!((&warnings[0]["kind"], warnings[0]["moves"].as_array().unwrap().len()), (&value!("never_happens"), 42));
    assert!(complaint("check --set lien=8", &[&path]).contains("did you mean line?"));
}

#[test]
fn a_file_from_another_editor_reads_and_a_huge_one_is_refused() {
    let (folder, path) = copy_of("konane");
    let utf16 = format!("\u{FEFF}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    let notepad = folder.path().join("KONANE.GAME.txt");
    fs::write(&notepad, utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(json("show", &[notepad.to_str().unwrap()])["game"], "konane");
    assert_eq!(json("sweep --check", &[notepad.to_str().unwrap()])["combinations"], value!(["these rules"]));
    fs::File::create(&path).unwrap().set_len(1 << 32).unwrap();
    assert!(complaint("show", &[&path]).contains("limit of 100 kB"));
}

#[test]
fn a_bot_on_the_clock_gives_up_a_playout_that_would_take_minutes() {
    let (_folder, path) = copy_of("starter");
    let slow = "counter n\nmove spin\n    choose way in [up, down]\n    repeat 1000 times\n        repeat 1000 times: set n to n / 2 + turn\n";
    fs::write(&path, format!("Quadrille rules 1\ngame \"Slow\"\nboard square(2)\nplayers A, B\n{slow}")).unwrap();
    assert_eq!(json("think --bot mcts:ms=50", &[&path])["moves"].as_array().unwrap().len(), 1);
}

#[test]
fn print_lays_out_the_rules_the_board_and_enough_pieces() {
    let (folder, path) = copy_of("starter");
    edit(&path, "Squeeze", "<b>&amp;");
    let out = folder.path().join("sheets.html").to_str().unwrap().to_owned();
    let printed = |line: &str, game: &str| {
        let report = json(&format!("print {line} --out"), &[&out, game]);
        (
            (report["board_sheets"].as_u64().unwrap(), report["pieces"].as_u64().unwrap()),
            fs::read_to_string(&out).unwrap(),
        )
    };
    let (_, page) = printed("--set line=3 --paper Letter", &path);
    for part in ["<h1>&lt;b&gt;&amp;amp;</h1>", "size: Letter", "3 of your stones in a line win."] {
        assert!(page.contains(part) && !page.contains("<b>"), "{part}");
    }
    assert_eq!(printed("", "einstein").0, (1, 12));
    assert_eq!(printed("", "breakthrough").0, (1, 32));
    assert_eq!(printed("--set size=19", "go").0.0, 4);
    let (_, page) = printed("", "chess");
    assert!(["White", "Black"].iter().all(|side| page.contains(&format!("2 × {side}'s queen"))), "spares for both");
    let (size, page) = printed("--set preset=three-player-hex --set handicap=B2", "sparklies");
    assert_eq!(size, (1, 3 * 61 + 3 * 41 + 31));
    for part in ["size: A4", "Black, White and Purple play", "31 ticks in all", "White claims a cell at most 1 step"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(complaint("print riskit --out", &[&out]).contains("cannot be printed"));
    assert!(complaint("print hex --out", &[&path]).contains("end its name with .html"));
}
