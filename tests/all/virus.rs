//! Virus from the command line. `scripts/measure-virus` has the longer trials.

use std::fs;

use quadrille_games::testing::load;
use serde_json::Value;
use tempfile::TempDir;

use crate::program::{complaint, json, text};

#[test]
fn three_ready_made_viruses_beat_each_other_in_a_circle() {
    for pair in ["Mould Blight", "Blight Lichen", "Lichen Mould"] {
        let wins = json(&format!("virus fight {pair} --fights 30"), &[])["wins"][0].as_u64().unwrap();
        assert!(wins >= 25, "{pair}: {wins}");
    }
    assert!(json("virus show", &[])["viruses"].as_array().unwrap().len() >= 8);
}

#[test]
fn a_stored_record_file_and_link_of_the_first_version_mean_the_same_for_good() {
    let game = load(include_str!("../data/virus-1/record.txt"));
    insta::assert_snapshot!(game.position().diagram(None));
    let word = |named: &str| json("virus show", &[named])["viruses"][0]["word"].take();
    let wanted = "Old_timer/B23/S3457/A3/R8/G8/L3/F1-2/X84e40";
    assert_eq!(
        [word("tests/data/virus-1/old.virus"), word(include_str!("../data/virus-1/link.txt").trim())],
        [wanted; 2]
    );
}

#[test]
fn a_championship_runs_over_a_folder_and_names_an_invalid_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().to_str().unwrap();
    let count = json("virus show --out", &[path])["viruses"].as_array().unwrap().len();
    fs::write(folder.path().join("notes.txt"), "Not a virus").unwrap();
    let play = |flags: &str| {
        let mut played = json(&format!("virus championship --generations 80 {flags}"), &[path]);
        played["seconds"].take();
        played
    };
    let played = play("--threads 1");
    assert_eq!((played["entrants"].as_array().unwrap().len(), &played), (count, &play("--threads 2")));
    assert_ne!(played["qualifiers"], play("--seed 1")["qualifiers"]);
    let ending = format!("{} is the champion.\n", played["winner"].as_str().unwrap());
    assert!(text("virus championship --generations 80", &[path]).ends_with(&ending));

    let file = folder.path().join("moss.virus");
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("aggressiveness: 1", "aggressiveness: 7")).unwrap();
    assert!(
        complaint("virus championship", &[path])
            .contains("moss.virus: \"Moss\" costs 130, which is 30 over the budget")
    );
    assert!(complaint("virus show --out", &[path]).contains("moss.virus already holds something else"));
    assert!(complaint("virus championship Moss", &[]).contains("2 to 256 viruses, not 1"));
    assert!(complaint("virus fight Moss Mosss", &[]).contains("unknown virus \"Mosss\""));
    assert!(complaint("virus fight Moss gone.virus", &[]).contains("cannot read gone.virus"));
    assert!(complaint("virus fight Moss Moss --size 100000", &[]).contains("from 32 to 128, not 100000"));
    assert!(complaint("virus fight Moss Moss --size 5", &[]).contains("size must be from 32 to 128"));
}

#[test]
fn viruses_with_one_name_are_numbered_and_a_pool_shows_the_area_that_breaks_its_ties() {
    let numbered = "Moss_(2)/B2/S/A8/R8/G8/L1/F1-1/X4ahaa";
    let fought = json("virus fight --fights 4 --generations 20 Moss Moss Moss", &[numbered]);
    assert_eq!(fought["names"], serde_json::json!(["Moss", "Moss (3)", "Moss (4)", "Moss (2)"]));
    let command = "virus championship --generations 20 Moss Moss Coral";
    let (summary, played) = (text(command, &[]), json(command, &[]));
    let copy = played["groups"][0]["table"].as_array().unwrap().iter().find(|row| row["virus"] == 1).unwrap();
    let row = summary.lines().find(|line| line.contains("Moss (2)")).unwrap();
    assert_eq!(row.split_whitespace().nth(6), Some(&*copy["area"].to_string()), "{summary}");
    assert!(summary.contains("A tie on points goes to the larger area"));
}

#[test]
fn evolve_breeds_a_counter_whatever_the_threads_and_saves_it() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("cure.virus");
    let breed = |threads: &str| {
        json(
            "virus evolve Moss --size 32 --generations 60 --rounds 4 --name Cure --threads",
            &[threads, "--out", file.to_str().unwrap()],
        )
    };
    let bred = breed("2");
    assert_eq!(bred["word"], breed("1")["word"]);
    let fought =
        json("virus fight --size 32 --generations 60 --seed 9 --fights 100", &[file.to_str().unwrap(), "Moss"]);
    let share = |result: &Value| result["wins"][0].as_f64().unwrap() / result["fights"].as_f64().unwrap();
    assert!(share(&bred) > 0.7 && share(&fought) > 0.7 && fought["names"][0] == "Cure", "{bred} {fought}");
}
