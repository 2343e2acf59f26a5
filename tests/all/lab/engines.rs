//! UGI: our bots as engines, and outside engines in our games.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use super::Workdir;
use crate::program::{PROGRAM, eventually};

/// Our engine's answers, without its `info nodes` lines.
fn answers(line: &str, commands: &str) -> Vec<String> {
    let dir = Workdir::new();
    let mut engine = dir.command(&format!("ugi {line}")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(commands.replace("; ", "\r\n").as_bytes()).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .filter(|line| !line.starts_with("info nodes"))
        .map(str::to_owned)
        .collect()
}

#[test]
fn our_engine_answers_each_command() {
    let greeting = answers("tictactoe", "ugi; isready; quit; isready");
    assert!(
        greeting[0].starts_with("id name Quadrille")
            && greeting.contains(&"option name width type spin default 3 min 1 max 19".to_owned())
    );
    assert_eq!(greeting[greeting.len() - 2..], ["ugiok", "readyok"]);
    for limit in [
        "nodes 5000",
        "movetime 200",
        "depth 3",
        "p1time 6000 p2time 1 p1inc 0 p2inc 0",
        "wtime 6000 btime 1 winc 0 binc 0",
        "",
    ] {
        assert_eq!(
            answers("tictactoe --bot strong", &format!("position startpos moves a1 b1 a2 b2; go {limit}")),
            ["bestmove a3"]
        );
    }
    let queries = "query p1turn; query gameover; query result";
    assert_eq!(
        answers(
            "tictactoe",
            &format!(
                "position startpos moves a1; {queries}; setoption name Line value 2; position startpos moves a1 b1 a2; {queries}"
            )
        ),
        ["false", "false", "none", "false", "true", "p1win"].map(|answer| format!("response {answer}"))
    );
    let endless = answers("sparklies --bot mcts", "go infinite; isready; stop; isready");
    assert!(endless[0] == "readyok" && endless[1].starts_with("bestmove C") && endless[2] == "readyok", "{endless:?}");
}

#[test]
fn our_engine_says_what_is_wrong_and_goes_on() {
    let said = answers(
        "tictactoe",
        "hello; position startpos moves a1 a1; go; setoption name widht value 4; position; query result; position startpos; go nodes x; query p1turn",
    );
    let expected = [
        "unknown command \"hello\"",
        "move 2 (\"a1\")",
        "move 2",
        "bestmove none",
        "did you mean width?",
        "write position",
        "write position",
        "response none",
        "not \"x\"",
        "bestmove none",
        "response true",
    ];
    assert!(
        said.len() == expected.len() && said.iter().zip(expected).all(|(said, expected)| said.contains(expected)),
        "{said:#?}"
    );
}

#[test]
fn p1turn_shows_a_seat_moving_twice_whether_chance_is_given_or_drawn() {
    let deal = "@RGBRGBRGB";
    let fen = format!("fen quadrille=1&game=sparklies&size=3&moves={deal}");
    for origin in ["startpos moves".to_owned(), format!("startpos moves {deal}"), format!("{fen} moves")] {
        let commands = format!("position {origin} Cb2; query p1turn; position {origin} Cb2 Ab2 D-; query p1turn");
        assert_eq!(answers("sparklies --set size=3", &commands), ["response true", "response false"]);
    }
}

#[test]
fn our_engine_plays_in_our_arena() {
    let dir = Workdir::new();
    for (game, rivals) in
        [("sparklies --set size=5", "--bot random"), ("riskit --set players=3", "--bot random --bot random")]
    {
        let engine = format!("\"ugi:cmd='{PROGRAM}' ugi {} --bot strong:sims=100\"", game.split(' ').next().unwrap());
        let result = dir.run(&format!("arena {game} --bot {engine} {rivals} --games 6 --max-moves 300"));
        assert!(result["forfeits"][0] == 0 && result["wins"][0].as_u64() > Some(3), "{result}");
    }
    let thought = dir
        .run(&format!("think tictactoe --moves 'a1 b1 a2 b2' --bot \"ugi:cmd='{PROGRAM}' ugi tictactoe --bot rules\""));
    assert_eq!(thought["moves"], json!(["a3"]));
}

/// Writes `engine.sh`, an engine that runs the shell command `on_go` when it is asked for a move.
fn engine(dir: &Workdir, on_go: &str) {
    dir.write("engine.sh", format!("while read -r word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) {on_go};; esac; done"));
}

#[test]
fn an_engine_that_misbehaves_forfeits_and_the_run_goes_on() {
    for (on_go, reason) in [
        ("exit 3", "crashed or quit before saying bestmove"),
        ("sleep 600 & echo $! >> sleepers; wait", "hung: it did not say bestmove within 1500 ms"),
        ("yes info", "hung"),
        ("echo bestmove z9", "played the illegal move \"z9\""),
        ("echo bestmove", "played the illegal move \"\""),
        ("echo bestmove b2", "played the illegal move \"b2\": b2 already has"),
        ("yes | tr -d '\\n'", "a line is over the limit"),
    ] {
        let dir = Workdir::new();
        engine(&dir, on_go);
        let result =
            dir.run("arena tictactoe --bot 'ugi:cmd=sh engine.sh:timeout=1500' --bot random --games 2 --out out");
        assert_eq!([&result["wins"], &result["forfeits"]], [&json!([0, 2]), &json!([2, 0])], "{on_go}");
        assert!(dir.read("out/game-1.txt").contains(reason), "{}", dir.read("out/game-1.txt"));
        for sleeper in std::fs::read_to_string(dir.path("sleepers")).unwrap_or_default().lines() {
            let state = || std::fs::read_to_string(format!("/proc/{sleeper}/stat")).unwrap_or_default();
            eventually(|| (!state().contains("(sleep) S")).then_some(()));
        }
    }
}

#[test]
fn an_engine_is_restarted_after_a_crash_and_the_study_reports_it() {
    let dir = Workdir::with(
        "game = 'tictactoe'\nbots = ['ugi:cmd=sh engine.sh', 'random']\nfixed_seats = true\ngames = 5\nopening_games = 0\nskill_games = 0\n[set]\nline = 1",
    );
    engine(&dir, "if [ -e crashed ]; then echo bestmove a1; else : > crashed; exit; fi");
    let row = &dir.run("sweep study.toml --out out --threads 1 --allow-engines")["combinations"][0];
    assert_eq!(json!([row["games"], row["forfeits"], row["seat_wins"][0]["value"]]), json!([4, 1, 1.0]));
    assert!(dir.read("out/report.html").contains("1 game ended in a forfeit"));
}

#[test]
fn a_study_whose_every_game_is_forfeited_gives_no_verdict_and_runs_once_the_engine_is_mended() {
    for games in [3, 1000] {
        let dir = Workdir::new();
        let line =
            format!("sweep tictactoe --set line=1 --bot 'ugi:cmd=sh engine.sh:depth=1' --games {games} --out out");
        dir.write("engine.sh", "exit 1");
        dir.refuses(&line, "every game was forfeited, so there is nothing to say about the rules: ugi:cmd=sh");
        assert!(!dir.path("out/summary.csv").exists());
        engine(&dir, "echo bestmove a1");
        let row = &dir.run(&line)["combinations"][0];
        assert_eq!([&row["games"], &row["forfeits"]], [games, 0]);
    }
}

#[test]
fn a_studys_file_starts_no_program_unless_it_is_allowed_to() {
    let dir = Workdir::with(
        "game = 'tictactoe'\n[[case]]\n[[case]]\nname = 'b'\nbots = ['random', ' UGI:cmd=touch started']",
    );
    dir.refuses("sweep study.toml --out out", "add --allow-engines:\n  touch started");
    dir.refuses("sweep study.toml --out out --on slurm", "add --allow-engines");
    let piped = dir.command("sweep - --out out").stdin(std::fs::File::open(dir.path("study.toml")).unwrap()).output();
    assert_eq!(piped.unwrap().status.code(), Some(2));
    assert_eq!(dir.run("sweep study.toml --check")["programs"], json!(["touch started"]));
    assert!(!dir.path("started").exists() && !dir.path("out").exists());
}

#[test]
fn late_moves_are_counted_under_the_engines_name_and_survive_a_resume() {
    let dir = Workdir::new();
    engine(&dir, "sleep 0.2; echo bestmove a1");
    let line =
        "arena tictactoe --set line=1 --bot 'ugi:cmd=sh engine.sh:ms=5:name=Slow' --bot random --games 4 --out out";
    for _ in 0..2 {
        let result = dir.run(line);
        assert_eq!([&result["names"], &result["late_moves"]], [&json!(["Slow", "random"]), &json!([2, 0])]);
        assert!(dir.read("out/report.html").contains("Slow was late with 2 moves"));
        std::fs::remove_file(dir.path("out/summary.json")).unwrap();
        engine(&dir, "exit");
    }
}

#[test]
fn a_clock_runs_down_and_an_engine_that_overruns_it_loses() {
    let dir = Workdir::new();
    let line =
        |clock| format!("arena tictactoe --bot 'ugi:cmd=sh engine.sh:tc={clock}' --bot rules --games 1 --out {clock}");
    engine(&dir, "echo $rest >> told; sleep 0.1; echo bestmove a1");
    dir.run(&line("100+50"));
    let told = dir.read("told");
    let left: Vec<u64> = told.lines().map(|go| go.split(' ').nth(1).unwrap().parse().unwrap()).collect();
    assert!(told.starts_with("p1time 100000 p2time 100000 p1inc 50000 p2inc 50000\n"), "{told}");
    assert!((100_001..=149_900).contains(&left[1]), "{told}");
    engine(&dir, "sleep 600");
    assert_eq!(dir.run(&line("0.1"))["forfeits"], json!([1, 0]));
    assert!(dir.read("0.1/game-0.txt").contains("lost on time"));
}

#[test]
fn our_engine_keeps_every_limit_that_it_is_given() {
    let dir = Workdir::new();
    let mut engine =
        dir.command("ugi sparklies --bot mcts").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let mut ask = |command: &str| {
        writeln!(input, "{command}").unwrap();
        output.next().unwrap().unwrap()
    };
    // Each of these would take minutes if the engine ignored the tighter limit.
    for (limits, max_nodes) in [
        ("nodes 1000000000 movetime 20", 100_000_000),
        ("nodes 50 movetime 3600000", 50),
        ("movetime 3600000 wtime 600 btime 360000000", 100_000_000),
    ] {
        let info = ask(&format!("go {limits}"));
        assert!(info.split(' ').nth(2).unwrap().parse::<u64>().unwrap() <= max_nodes, "{info}");
        assert!(ask("").starts_with("bestmove C"));
    }
    assert_eq!(ask("setoption name Bot value random\ngo infinite\nisready"), "readyok");
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(ask("isready"), "readyok");
    assert!(ask("stop").starts_with("info nodes") && ask("quit").starts_with("bestmove C"));
    engine.wait().unwrap();
}

#[test]
fn two_copies_deal_each_new_game_the_same_new_board() {
    let games = |before: &str, between: &str| {
        let game = format!("uginewgame; {between}position startpos moves a1; query gameover; ");
        answers("proximity --set start=blind --set mines=40", &(before.to_owned() + &game.repeat(20)))
    };
    let hits = games("", "");
    assert_eq!(
        hits,
        games("setoption name Threads value 1; ", "isready; ")
            .into_iter()
            .filter(|line| line != "readyok")
            .collect::<Vec<_>>()
    );
    assert!(hits.iter().any(|hit| *hit != hits[0]), "{hits:?}");
    assert_ne!(hits, games("setoption name Seed value 1; ", ""));
}
