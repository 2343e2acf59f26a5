//! `solve`, and the proofs in `think` and in a study.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::json;

use super::Workdir;

#[test]
fn solve_gives_the_result_and_a_line_that_shows_it() {
    let dir = Workdir::new();
    let solved = dir.run("solve tictactoe --moves 'a1 b1' --memory 20");
    assert_eq!((&solved["proved"], &solved["winner"]), (&json!(true), &json!(0)));
    let line: Vec<_> = solved["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    assert_eq!(dir.run(&format!("show tictactoe --moves 'a1 b1 {}'", line.join(" ")))["winners"], json!([0]));
    assert_eq!(dir.run("solve tictactoe").get("winner"), Some(&json!(null)));

    let open = dir.run("solve hex --seconds 0.2 --memory 20");
    assert!(open["proved"] == false && open.get("winner").is_none() && open["positions"].is_u64(), "{open}");
    dir.refuses("solve einstein", "chance");
    dir.refuses("solve riskit", "two players");
    dir.refuses("solve hex --seconds 0", "from 0.001");
}

#[test]
fn think_says_whether_the_result_is_proved() {
    let dir = Workdir::new();
    let proved = dir.run("think fourinarow --moves 'c1 c2 d1 d2'");
    assert_eq!((&proved["proved"], &proved["winner"]), (&json!(true), &json!(0)));
    assert!(proved.get("winner_after").is_none(), "{proved}");
    let mistake = dir.run("think tictactoe --moves 'a1 b1 a2 b2' --bot random --seed 2");
    assert_eq!(
        (&mistake["moves"], &mistake["winner"], &mistake["winner_after"]),
        (&json!(["c3"]), &json!(0), &json!(1))
    );
    for game in ["fourinarow", "einstein"] {
        let open = dir.run(&format!("think {game} --bot random"));
        assert!(open["proved"] == false && open.get("winner").is_none(), "{open}");
    }
}

#[test]
fn a_study_gives_the_proof_and_says_when_its_bots_contradict_it() {
    let dir = Workdir::new();
    let summary = dir.run("sweep tictactoe --vary width=3,4 --bot random --games 400 --out out");
    let [drawn, won] = [0, 1].map(|index| &summary["combinations"][index]);
    assert_eq!(
        (&drawn["proof"], &drawn["bots_verdict"]),
        (&json!({ "wins": [0, 0], "draws": 1 }), &json!({ "favours": ["X"] }))
    );
    assert_eq!((&won["proof"]["wins"], won.get("bots_verdict")), (&json!([1, 0]), None));
    let findings = summary["findings"].to_string();
    assert!(findings.contains("The proof contradicts the bots' games in 1 of 2 combinations (width=3)"), "{findings}");
    assert!(
        dir.read("out/summary.csv").contains("X wins")
            && dir.read("out/report.html").contains("with perfect play X wins")
    );

    // Bots that hardly think favour Red, but with none named the verdict is about the game itself.
    let weak =
        dir.run("sweep fourinarow --set width=5 --set height=2 --set line=3 --effort 0.001 --games 400 --out weak");
    let row = &weak["combinations"][0];
    assert_eq!((&row["bots_verdict"], &row["verdict"]), (&json!({ "favours": ["Red"] }), &json!("depends_on_skill")));

    let opened = dir.run("sweep tictactoe --bot random --games 10 --random-moves 2 --out opened");
    assert_eq!(opened["combinations"][0]["proof"], json!(null));
}

#[test]
fn what_strong_learns_is_stored_and_a_damaged_file_changes_nothing() {
    let dir = Workdir::new();
    let think = || {
        let output = dir
            .command("think hex --set size=4 --bot strong:sims=50:learn=0.85")
            .env("QUADRILLE_CACHE", dir.path("cache"))
            .output()
            .unwrap();
        let thought: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        (thought["moves"].clone(), thought["chances"].clone())
    };
    let (learned, files) =
        (think(), || Vec::from_iter(dir.path("cache").read_dir().unwrap().map(|file| file.unwrap().path())));
    let [file] = &files()[..] else { panic!("{:?}", files()) };
    let (stored, written) = (std::fs::read(file).unwrap(), || file.metadata().unwrap().modified().unwrap());
    let first_written = written();
    assert_eq!((think(), written()), (learned.clone(), first_written));
    std::fs::write(file, [&stored[..99], &[!stored[99]], &stored[100..]].concat()).unwrap();
    assert_eq!((think(), std::fs::read(file).unwrap()), (learned, stored));
}

#[test]
fn past_200_mb_of_learning_the_oldest_is_deleted_and_no_other_file() {
    let dir = Workdir::new();
    std::fs::create_dir(dir.path("cache")).unwrap();
    let files = [("notes.txt", 300), ("oldest.learned", 1), ("older.learned", 100), ("old.learned", 99)];
    for (seconds, (name, megabytes)) in (1..).zip(files) {
        let file = File::create(dir.path("cache").join(name)).unwrap();
        file.set_len(megabytes * 1_000_000).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    }
    let mut think = dir.command("think hex --set size=4 --bot strong:sims=50:learn=0.85");
    assert!(think.env("QUADRILLE_CACHE", dir.path("cache")).output().unwrap().status.success());
    assert_eq!(files.map(|(name, _)| dir.path("cache").join(name).exists()), [true, false, true, true]);
    assert_eq!(dir.path("cache").read_dir().unwrap().count(), 4);
}
