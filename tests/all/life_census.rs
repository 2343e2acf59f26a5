//! `quadrille life census`

use std::fs;
use std::process::Command;

use crate::program::{PROGRAM, complaint, eventually, json, text};

#[test]
fn threads_shards_and_a_resumed_run_all_give_the_same_counts() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let whole = json("life census --soups 60 --threads 1", &[]);
    assert_eq!((&whole["soups"], &whole["names"]["xs4_33"]), (&60.into(), &"block".into()));

    text("life census --soups 60 --shard 0/2 --out", &[&path("first")]);
    text("life census --soups 60 --shard 1/2 --out", &[&path("second")]);
    for other in [
        json("life census --soups 60 --threads 3", &[]),
        json("life census --merge", &[&path("second"), &path("first")]),
        json("life census --soups 60 --out", &[&path("second")]),
    ] {
        for field in ["soups", "objects", "samples"] {
            assert_eq!(other[field], whole[field]);
        }
    }
    assert!(complaint("life census --merge", &[&path("first"), &path("second")]).contains("counted twice"));
    assert!(complaint("life census --seed 2 --out", &[&path("first")]).contains("it has another census"));
}

#[test]
fn a_census_that_is_killed_keeps_what_it_had_counted() {
    let folder = tempfile::tempdir().unwrap();
    let mut endless =
        Command::new(PROGRAM).args(["life", "census", "--soups=10^12", "--out"]).arg(folder.path()).spawn().unwrap();
    eventually(|| folder.path().join("census.json").exists().then_some(()));
    endless.kill().unwrap();
    endless.wait().unwrap();
    let kept = json("life census --merge", &[folder.path().to_str().unwrap()]);
    assert_eq!(kept["objects"], json("life census --soups", &[&kept["soups"].to_string()])["objects"]);
}

#[test]
fn a_rare_finds_soup_leaves_it() {
    let folder = tempfile::tempdir().unwrap();
    let census = json("life census --soups 30 --out", &[folder.path().to_str().unwrap()]);
    let (code, _) = census["objects"].as_object().unwrap().iter().find(|(_, count)| *count == 1).unwrap();
    let soup = format!("soups/{}.rle", census["samples"][code][0]);
    // A glider that flies away makes the ash a list of objects, and not one still life or oscillator.
    let ash = text("life run --generations 40000 --out -", &[folder.path().join(&soup).to_str().unwrap()]);
    let file = folder.path().join("ash.rle");
    fs::write(&file, ash.replace('!', "30000$bo$2bo$3o!")).unwrap();
    let fate = json("life identify", &[file.to_str().unwrap()]);
    assert_eq!(fate["objects"][code], 1, "{code}: {fate}");
    let report = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(report.contains(code) && report.contains(&soup) && report.contains("<svg"));
}

#[test]
fn a_saved_census_opens_whole_and_its_soups_are_still_the_same() {
    let saved = json("life census --merge tests/data/census-1", &[]);
    let again = json("life census --soups 20 --rule HighLife --symmetry D2_x --side 12 --seed 7", &[]);
    for field in ["soups", "rule", "symmetry", "seed", "objects", "samples"] {
        assert_eq!(saved[field], again[field]);
    }
}

#[test]
fn soups_are_kept_for_the_2000_rarest_finds() {
    let folder = tempfile::tempdir().unwrap();
    let mut stored: serde_json::Value = serde_json::from_str(include_str!("../data/census-1/census.json")).unwrap();
    let find =
        |soup: u64| (format!("xs{soup}_33"), serde_json::json!({ "count": 1 + u64::from(soup == 7), "soups": [soup] }));
    stored["census"]["objects"] = (0..2001).map(find).collect();
    stored["census"]["soups"][0]["end"] = 10_000.into();
    fs::write(folder.path().join("census.json"), stored.to_string()).unwrap();
    let path = folder.path().to_str().unwrap();
    json("life census --merge", &[path, "--out", path]);
    assert_eq!(fs::read_dir(folder.path().join("soups")).unwrap().count(), 2000);
    assert!(!folder.path().join("soups/7.rle").exists());
}
