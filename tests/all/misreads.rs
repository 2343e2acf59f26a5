//! Small files and lists that are easy to misread. Each must be read correctly, or refused with the cause.

use serde_json::json;

use crate::program::{complaint, json, text};

fn input(name: &str) -> String {
    format!("{}/tests/data/inputs/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn patterns_run_as_in_golly() {
    for (name, generations, population) in [
        ("counted-first-row.txt", 0, "8"),
        ("golly-line.mcl", 40, "53"),
        ("board-without-wrap.mcl", 40, "4"),
        ("birth-only.lif", 40, "1468"),
    ] {
        let ran = json(&format!("life run --generations {generations}"), &[&input(name)]);
        assert_eq!(ran["population"], population, "{name}");
    }
}

#[test]
fn a_damaged_first_row_or_a_truncated_file_is_refused() {
    for (command, name, cause) in [
        ("life run", "spaced-first-row.cells", "line 1, column 2: "),
        ("life run", "cut-short.rle", "the file is cut short: it has no \"!\", and stops after 5 of its 9 rows"),
        ("life genetics", "lookalike-first-row.genetics.txt", "line 1: the parents are one or two of A, B and C"),
    ] {
        let said = complaint(command, &[&input(name)]);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_varied_list_is_split_as_it_was_meant_or_refused() {
    let sweep = "sweep sparklies --check --vary";
    assert!(complaint(sweep, &["ticks=8 9"]).contains("\"8 9\" is one value; to compare these, write ticks=8,9"));
    assert!(complaint(sweep, &["ticks=[9,15],20"]).contains("put ; between values that have commas"));
    assert!(text(sweep, &["ticks=9,15,21;20"]).contains("\n  ticks=9,15,21\n  ticks=20\n"));
    assert!(text(sweep, &["ticks=8, 9"]).contains("\n  ticks=8\n  ticks=9\n"));
}

#[test]
fn a_virus_keeps_its_spaces_and_its_accents() {
    let shown = |name: &str| json("virus show", &[name]).to_string();
    assert_eq!(shown(&input("spaces.virus")), shown("Blight"));
    assert_eq!(shown(&input("windows-1252.virus")), shown("Blight").replace("Blight", "Renée"));
}

#[test]
fn a_name_is_one_player_however_it_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    let mut logs = vec![input("oneil.log")];
    for (number, [first, second]) in
        [["Renée", "Rene\u{301}e"], ["Émile", "ÉMILE"], ["\"Al B\"", "\"al b\""]].iter().enumerate()
    {
        logs.push(folder.path().join(number.to_string()).display().to_string());
        std::fs::write(&logs[number + 1], format!("2022-03-28 {first}: register\n2022-03-29 {second}: move 011111"))
            .unwrap();
    }
    for log in logs {
        let report = json("hexeract report", &[&log]);
        let spaces: Vec<_> = report["players"].as_object().unwrap().values().map(|player| &player["space"]).collect();
        assert_eq!(json!([spaces, report["failed"]]), json!([[[0, 1, 1, 1, 1, 1]], []]), "{log}");
    }
}
